#include "model/simulation/unused_keys.h"

#include "model/occupancy/occupancy.h"
#include "model/placement/rules.h"
#include "model/scenario/costs.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/program.h"
#include "model/scenario/statable_costs.h"
#include "model/scenario/view_names.h"

namespace warpfit {
namespace {

/// What the steps that run make use of.
struct StepUses {
    std::set<std::string> kernels;
    std::set<std::string> kernelsInOwnStream;
    std::set<int> launchStreams;
    std::set<int> workStreams;
    std::set<int> syncedStreams;
    std::set<std::string> recordedEvents;
    std::set<std::string> awaitedEvents;
    std::set<std::string> contexts;
    std::set<std::string> costs{"context_us", "context_mib", "launch_us", "sync_us"};
    std::vector<Text> emptyRepeats;
    std::vector<Text> unmadeContexts;
};

void addStepUses(const HostStep& step, const Kernel* launched, StepUses& uses)
{
    const int stream = streamOfStep(step, launched);
    if (launched != nullptr) {
        uses.kernels.insert(step.name);
        uses.launchStreams.insert(stream);
        if (stream == launched->stream)
            uses.kernelsInOwnStream.insert(step.name);
    } else if (step.kind == StepKind::Copy) {
        // A coarser cost stands in for the finer ones, so it counts as used with them.
        const std::string memory = step.pinned ? "pinned" : "pageable";
        uses.costs.insert({memory + "_gb_s", memory + (step.toDevice ? "_gb_s" : "_d2h_gb_s"), "duplex_gb_s"});
    } else if (step.kind == StepKind::Record) {
        uses.recordedEvents.insert(step.name);
    } else if (step.kind == StepKind::Wait) {
        uses.awaitedEvents.insert(step.name);
    } else {
        if (step.kind == StepKind::Graph)
            uses.costs.insert({graphLaunchKey, graphGapKey, graphDependentGapKey});
        if (step.kind == StepKind::Sync && step.stream)
            uses.syncedStreams.insert(stream);
        if (step.kind == StepKind::Push)
            uses.contexts.insert(step.name);
        if (step.kind == StepKind::Pop || step.kind == StepKind::Destroy)
            uses.contexts.insert(primaryContext);
        if (step.kind == StepKind::Destroy)
            uses.costs.insert({"destroy_us", "extra_context_us"});
        return;
    }
    uses.workStreams.insert(stream);
}

StepUses stepUsesOf(const Scenario& scenario)
{
    StepUses uses;
    const std::map<std::string, int> kernels = kernelsByName(scenario);
    for (int thread = 0; thread < countOf(scenario.host); ++thread) {
        const std::vector<ListedStep> listing = listSteps(scenario.host[thread]);
        bool callsCuda = false;
        for (int number = 0; number < countOf(listing); ++number) {
            const HostStep& step = *listing[number].step;
            if (listing[number].runs == 0)
                continue;
            if (step.kind == StepKind::Repeat && step.repeats == 0 && !step.steps.empty())
                uses.emptyRepeats.push_back(Text::verbatim(stepPlace(thread, listing, number)));
            const auto kernel = step.kind == StepKind::Launch ? kernels.find(step.name) : kernels.end();
            addStepUses(step,
                        kernel != kernels.end() && kernel->second >= 0 ? &scenario.kernels[kernel->second] : nullptr,
                        uses);
            callsCuda = callsCuda || (step.kind != StepKind::Cpu && step.kind != StepKind::Repeat);
        }
        if (const std::string& context = scenario.host[thread].context; callsCuda)
            uses.contexts.insert(context);
        else if (context != primaryContext)
            uses.unmadeContexts.push_back(threadText(scenario, thread));
    }
    if (uses.contexts.size() > 1)
        uses.costs.insert({"extra_context_us", "slice_us", "switch_us"});
    if (uses.costs.contains("duplex_gb_s"))
        uses.costs.insert("pinned_gb_s");
    return uses;
}

class UnusedKeyFinder {
public:
    explicit UnusedKeyFinder(const Scenario& scenario) : m_scenario(scenario) {}

    std::vector<Text> find()
    {
        findInKernels();
        findPriorities();
        findInLaunches();
        if (m_scenario.host.empty())
            findWithoutHost();
        else
            findInProgram(stepUsesOf(m_scenario));
        if (const std::string& view = m_scenario.view; !view.empty() && std::ranges::count(viewNames(), view) == 0)
            m_notes.emplace_back(phrase("\"view\" is not used, because no view is called \"{}\". Did you mean \"{}\"?"),
                                 shortened(view), nearestWord(view, viewNames()));
        return std::move(m_notes);
    }

private:
    /// The pattern's first argument names the first few items; nothing is noted where there are none.
    template <typename... Arguments>
    void note(std::vector<Text> items, const char* pattern, const Arguments&... arguments)
    {
        constexpr int mostNamed = 5;
        if (const int others = countOf(items) - mostNamed; others > 1) {
            items.resize(mostNamed);
            items.push_back(plural(others, "{} other", "{} others"));
        }
        if (!items.empty())
            m_notes.emplace_back(pattern, listText(items), arguments...);
    }

    template <typename Test>
    std::vector<Text> kernelsWhere(const Test& test) const
    {
        std::vector<Text> names;
        for (const Kernel& kernel : m_scenario.kernels) {
            if (test(kernel))
                names.push_back(Text::verbatim(shortened(kernel.name, 32)));
        }
        return names;
    }

    template <typename Test>
    std::vector<Text> costsWhere(const Test& test) const
    {
        std::vector<Text> keys;
        for (const auto& cost : m_scenario.costs) {
            if (cost.first != streamGapKey && cost.first != dependentGapKey && test(cost.first))
                keys.push_back(Text::verbatim(cost.first));
        }
        return keys;
    }

    static std::vector<Text> streamsNotIn(const std::set<int>& streams, const std::set<int>& used)
    {
        std::vector<Text> names;
        for (const int stream : streams) {
            if (!used.contains(stream))
                names.push_back(streamText(stream));
        }
        return names;
    }

    void findInKernels()
    {
        const Gpu& gpu = m_scenario.gpu;
        note(kernelsWhere([&](const Kernel& kernel) { return kernel.carveoutPercent && !gpu.hasCarveouts(); }),
             phrase("The \"carveout\" of {} is not used, because this GPU's shared memory has a fixed size."));
        // An import writes both.
        note(kernelsWhere([usual = Kernel().blockNs](const Kernel& kernel) {
                 return kernel.work && !kernel.work->profile && !kernel.estimated.contains("block_us") &&
                        kernel.blockNs != usual;
             }),
             phrase("The \"block_us\" of {} is not used, because the time follows from the \"work\". Remove one of the "
                    "two."));
        note(
            kernelsWhere([&](const Kernel& kernel) {
                if (kernel.work || kernel.blockNs.size() == 1)
                    return false;
                const Occupancy occupancy = occupancyOf(gpu, kernel);
                return occupancy.launches() && countOf(kernel.blockNs) > gridBlocks(gpu, kernel, occupancy);
            }),
            phrase("The last times in the \"block_us\" of {} are not used, because the list is longer than the grid."));
    }

    void findInLaunches()
    {
        const std::vector<Kernel>& kernels = m_scenario.kernels;
        const auto isDependent = [&](const Kernel& kernel) { return launchesDependently(m_scenario.gpu, kernel); };
        note(kernelsWhere([&](const Kernel& kernel) { return kernel.dependentLaunch && !isDependent(kernel); }),
             phrase("The \"dependent_launch\" of {} is not used, because it needs compute capability 9.0."));
        if (std::ranges::none_of(kernels, &Kernel::dependentLaunch))
            note(kernelsWhere([](const Kernel& kernel) { return kernel.triggerNs.has_value(); }),
                 phrase("The \"trigger_us\" of {} is not used, because no kernel has \"dependent_launch\"."));
        std::vector<Text> empty;
        for (const Partition& partition : m_scenario.partitions) {
            if (partition.sms && std::ranges::count(kernels, partition.name, &Kernel::partition) == 0)
                empty.emplace_back(phrase("\"{}\""), shortened(partition.name, 32));
        }
        note(std::move(empty), phrase("No kernel names {} as its \"partition\"."));
    }

    void findPriorities()
    {
        std::vector<Text> clamped;
        std::set<int> seen{defaultStream};
        for (const Kernel& kernel : m_scenario.kernels) {
            const int priority = effectivePriority(m_scenario.gpu, kernel);
            if (priority != kernel.priority && seen.insert(kernel.stream).second)
                clamped.emplace_back(phrase("{} from {} to {}"), streamText(kernel.stream), kernel.priority, priority);
        }
        note(std::move(clamped), phrase("CUDA clamps the priority of {}. {}"), priorityRangeText(m_scenario.gpu));
        note(
            kernelsWhere([](const Kernel& kernel) { return kernel.stream == defaultStream && kernel.priority != 0; }),
            phrase("The \"priority\" of {} is not used, because the default stream cannot be given one. Use a numbered "
                   "stream."));
    }

    void findWithoutHost()
    {
        note(
            costsWhere([](const std::string&) { return true; }),
            phrase("The \"costs\" ({}) are not used, because there is no host program. Add \"host\", or remove them."));
        if (!m_scenario.blockingStreams.empty())
            m_notes.emplace_back(phrase(
                "\"blocking_streams\" is not used, because there is no host program. Add \"host\", or remove it."));
    }

    void findInProgram(const StepUses& uses)
    {
        const auto isLaunched = [&](const Kernel& kernel) { return uses.kernels.contains(kernel.name); };
        note(kernelsWhere(std::not_fn(isLaunched)), phrase("No step of the host program launches {}."));
        note(kernelsWhere([&](const Kernel& kernel) { return isLaunched(kernel) && kernel.launchNs != 0; }),
             phrase("The \"launch_us\" of {} is not used, because the host program's steps say when. Use a \"cpu_us\" "
                    "step."));
        note(
            kernelsWhere([&](const Kernel& kernel) {
                const bool lendsPriority = kernel.priority != 0 && uses.launchStreams.contains(kernel.stream);
                return isLaunched(kernel) && !uses.kernelsInOwnStream.contains(kernel.name) && !lendsPriority &&
                       (kernel.stream != 0 || kernel.priority != 0);
            }),
            phrase(
                "The \"stream\" and \"priority\" of {} are not used, because every launch step names another stream."));
        note(streamsNotIn(m_scenario.blockingStreams, uses.workStreams),
             phrase("\"blocking_streams\" lists {}, where no step puts any work."));
        // The default stream also waits for the blocking ones.
        std::set<int> awaitable = uses.workStreams;
        if (!m_scenario.blockingStreams.empty())
            awaitable.insert(defaultStream);
        note(streamsNotIn(uses.syncedStreams, awaitable),
             phrase("A step synchronizes {}, where no step puts any work."));
        std::vector<Text> events;
        for (const std::string& event : uses.recordedEvents) {
            if (!uses.awaitedEvents.contains(event))
                events.emplace_back(phrase("\"{}\""), shortened(event, 32));
        }
        note(std::move(events), phrase("No step waits for {}, so recording it orders nothing."));
        note(uses.emptyRepeats, phrase("The steps in {} never run, because \"repeat\" is 0."));
        note(uses.unmadeContexts, phrase("The \"context\" of {} is not used, because no step there calls CUDA."));
        // A whole set describes a machine, as `probe` writes it, and no program needs all of that.
        if (m_scenario.costs.size() < costFigures(m_scenario.gpu, {}).size())
            note(costsWhere([&](const std::string& key) { return !uses.costs.contains(key); }),
                 phrase("Some \"costs\" ({}) are not used, because no step does what they time."));
    }

    const Scenario& m_scenario;
    std::vector<Text> m_notes;
};

} // namespace

std::vector<Text> unusedKeyNotes(const Scenario& scenario)
{
    return UnusedKeyFinder(scenario).find();
}

} // namespace warpfit
