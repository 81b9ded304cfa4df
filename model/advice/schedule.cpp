#include "model/advice/schedule.h"

#include "model/advice/clause_list.h"
#include "model/advice/gain.h"
#include "model/advice/launch_ways.h"
#include "model/advice/residency_advice.h"
#include "model/advice/safe_grid.h"
#include "model/base/pause.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/placement/rules.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/waiting.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

namespace warpfit {
namespace {

constexpr std::int64_t blocksToSimulateAFamily = 4'000'000;
constexpr int mostStreamsToPermute = 4;

/// A scenario, and how it came from the user's.
struct Schedule {
    Scenario scenario;
    std::vector<Text> actions;
    std::vector<std::string> code;
    Nanoseconds makespanNs = never;
    bool reorders = false;
};

std::vector<int> issueOrder(const Scenario& scenario)
{
    std::vector<int> order(scenario.kernels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) { return scenario.kernels[index].launchNs; });
    return order;
}

/// The first of several MPS shares in steps of 5%, with the last taking what is left.
std::vector<Schedule> otherShares(const Schedule& from)
{
    constexpr int step = 5;
    const std::vector<Partition>& shares = from.scenario.partitions;
    int free = 100;
    for (std::size_t index = 1; index + 1 < shares.size(); ++index)
        free -= static_cast<int>(std::ceil(shares[index].percent));
    std::vector<Schedule> schedules;
    for (int percent = step; percent < free; percent += step) {
        Schedule& split = schedules.emplace_back(from);
        split.scenario.partitions.front().percent = percent;
        split.scenario.partitions.back().percent = free - percent;
        split.actions.emplace_back(phrase("give {} a share of {}% and {} one of {}%"),
                                   shortened(shares.front().name, 30), percent, shortened(shares.back().name, 30),
                                   free - percent);
    }
    return schedules;
}

/// Every size of the first green context that has one, where another takes the rest or can give up what it gains.
std::vector<Schedule> otherSplits(const Schedule& from)
{
    const Scenario& scenario = from.scenario;
    const std::vector<Partition>& partitions = scenario.partitions;
    if (partitions.size() > 1 && partitions[0].kind == PartitionKind::Mps)
        return otherShares(from);
    const auto hasSize = [](const Partition& partition) { return partition.sms.has_value(); };
    const auto sized = std::ranges::find_if(partitions, hasSize) - partitions.begin();
    if (partitions.size() < 2 || sized == std::ssize(partitions))
        return {};
    const auto [least, step] = roundingOf(scenario.gpu, partitions[sized]);
    std::vector<Schedule> schedules;
    for (int sms = least; sms < scenario.gpu.sms; sms += step) {
        Schedule split = from;
        std::vector<Partition>& changed = split.scenario.partitions;
        changed[sized].sms = sms;
        if (std::ranges::all_of(partitions, hasSize))
            changed.back().sms.reset();
        const std::vector<int> sizes = partitionSizes(scenario.gpu, changed);
        if (std::ranges::count(sizes, 0) > 0)
            continue;
        const auto rest = std::ranges::find_if_not(changed, hasSize) - changed.begin();
        split.actions.emplace_back(phrase("give {} {}, which leaves {} for {}"), shortened(changed[sized].name, 30),
                                   plural(sms, "{} SM", "{} SMs"), sizes[rest], shortened(changed[rest].name, 30));
        schedules.push_back(std::move(split));
    }
    return schedules;
}

std::vector<Schedule> otherCarveouts(const Schedule& from)
{
    if (!from.scenario.gpu.hasCarveouts())
        return {};
    Schedule pinned = from;
    pinned.actions.emplace_back(phrase("set every kernel's carve-out to 100%"));
    for (Kernel& kernel : pinned.scenario.kernels) {
        if (std::exchange(kernel.carveoutPercent, 100) != 100)
            pinned.code.push_back(carveoutCall(kernel));
    }
    return {pinned};
}

std::vector<Schedule> otherConnections(const Schedule& from)
{
    if (from.scenario.host.empty() && countOf(streamsInOrder(from.scenario)) <= from.scenario.connections)
        return {};
    Schedule widened = from;
    widened.scenario.connections = maxConnections;
    widened.actions.emplace_back(phrase("give the streams {} hardware queues"), maxConnections);
    widened.code.push_back(fmt::format(R"(setenv("CUDA_DEVICE_MAX_CONNECTIONS", "{}", 1); )", maxConnections));
    return {widened};
}

std::vector<Schedule> otherPriorities(const Schedule& from)
{
    const Gpu& gpu = from.scenario.gpu;
    int first = 0;
    for (const Kernel& kernel : from.scenario.kernels)
        first = std::min(first, effectivePriority(gpu, kernel) - 1);
    first = std::max(first, placementRules(gpu).highestPriority);
    std::vector<Schedule> schedules;
    for (const int stream : streamsInOrder(from.scenario)) {
        const Kernel& member = *std::ranges::find(from.scenario.kernels, stream, &Kernel::stream);
        if (stream == defaultStream || effectivePriority(gpu, member) == first)
            continue;
        Schedule& raised = schedules.emplace_back(from);
        std::vector<Text> names;
        for (Kernel& kernel : raised.scenario.kernels) {
            if (kernel.stream == stream) {
                kernel.priority = first;
                names.push_back(Text::verbatim(shortened(kernel.name, 30)));
            }
        }
        raised.actions.emplace_back(phrase("give {} ({}) priority {}"), streamText(stream),
                                    names.size() > 2 ? Text("{} and others", names[0]) : listText(names), first);
        raised.code.push_back(
            fmt::format("cudaStreamCreateWithPriority(&stream{}, cudaStreamNonBlocking, {});", stream, first));
    }
    return schedules;
}

/// The host keeps its launch times and uses them for the streams in this order.
Schedule withStreamOrder(const Schedule& from, const std::vector<int>& streams)
{
    const std::vector<Kernel>& kernels = from.scenario.kernels;
    const std::vector<int> before = issueOrder(from.scenario);
    std::vector<int> after = before;
    std::ranges::stable_sort(after, {}, [&](int index) { return std::ranges::find(streams, kernels[index].stream); });
    Schedule schedule = from;
    schedule.reorders = true;
    std::vector<Text> names;
    Nanoseconds launchNs = 0;
    for (std::size_t turn = 0; turn < after.size(); ++turn) {
        // Equal times go in the file's order, so going against it takes a later time.
        const Nanoseconds gapNs = turn > 0 && after[turn] < after[turn - 1] ? 1000 : 0;
        launchNs = std::max(launchNs + gapNs, kernels[before[turn]].launchNs);
        schedule.scenario.kernels[after[turn]].launchNs = launchNs;
        names.push_back(Text::verbatim(shortened(kernels[after[turn]].name, 30)));
    }
    schedule.actions.emplace_back(phrase("launch in the order {}"), joinedText(names, phrase("{} → {}")));
    return schedule;
}

std::vector<Schedule> otherOrders(const Schedule& from)
{
    const std::vector<int> streams = streamsInOrder(from.scenario);
    // The default stream orders the others' work, so the program may depend on where its launches fall.
    // A host program's steps, not the kernels' times, give its order.
    if (std::ranges::find(streams, defaultStream) != streams.end() || !from.scenario.host.empty())
        return {};
    std::vector<Schedule> schedules;
    for (const std::vector<int>& order : streamOrders(streams, mostStreamsToPermute))
        schedules.push_back(withStreamOrder(from, order));
    return schedules;
}

class ScheduleSearch {
public:
    ScheduleSearch(const Scenario& scenario, std::stop_token stop)
        : m_now{scenario}, m_stop(std::move(stop)),
          m_trialsAFamily(blocksToSimulateAFamily / std::max<std::int64_t>(1, totalBlocks(scenario)))
    {
        time(m_now);
    }

    std::vector<Suggestion> advise()
    {
        if (m_now.makespanNs == never)
            return {};
        std::vector<Schedule> found;
        Schedule together = m_now;
        for (const auto family : {otherSplits, otherConnections, otherCarveouts, otherOrders, otherPriorities}) {
            const Schedule alone = best(m_now, family(m_now));
            if (!alone.actions.empty())
                found.push_back(alone);
            together = together.actions.empty() ? alone : best(together, family(together));
        }
        // An order or a priority may pay only once the kernels can share an SM.
        for (const Schedule& pinned : otherCarveouts(m_now)) {
            for (const auto family : {otherOrders, otherPriorities})
                together = best(together, family(pinned));
        }
        if (std::ranges::all_of(found, [&](const Schedule& alone) { return beats(together, alone); }) &&
            beats(together, m_now))
            found.push_back(together);
        std::ranges::stable_sort(found, {}, &Schedule::makespanNs);
        std::vector<Suggestion> suggestions;
        std::ranges::transform(found, std::back_inserter(suggestions),
                               [this](const Schedule& schedule) { return toSuggestion(schedule); });
        if (suggestions.empty())
            suggestions.push_back(
                {AdviceTopic::Schedule,
                 Text(otherSplits(m_now).empty() ? phrase("Keep the order, priorities and carve-outs")
                                                 : phrase("Keep the split, order, priorities and carve-outs")),
                 Text(isPredicted()
                          ? phrase("None of {} finishes 5% sooner than the predicted {}.")
                          : phrase("None of {} finishes 5% sooner than the simulated {}, with block times held fixed."),
                      plural(m_trials, "{} other plan", "{} other plans"), timeText(m_now))});
        return mustStop(m_stop) ? std::vector<Suggestion>() : suggestions;
    }

private:
    static bool beats(const Schedule& one, const Schedule& other)
    {
        return ratio(one.makespanNs, other.makespanNs) <= 1 - leastGain && other.makespanNs > 0;
    }

    /// A plan that drops a kernel, or could hang, is no gain.
    void time(Schedule& schedule)
    {
        schedule.makespanNs = never;
        const auto run = simulate(schedule.scenario, {.stop = m_stop});
        if (!run || run->stall)
            return;
        const auto launched = std::ranges::count_if(run->kernels, &KernelRun::launched);
        m_launched = &schedule == &m_now ? launched : m_launched;
        const bool isSound =
            launched >= m_launched && (!anyWaits(schedule.scenario) || safeOrders(schedule.scenario, m_stop));
        schedule.makespanNs = isSound ? run->makespanNs : never;
    }

    /// The soonest of the candidates, or the holder where none is clearly sooner.
    Schedule best(const Schedule& holder, std::vector<Schedule> candidates)
    {
        std::erase_if(candidates, [&](const Schedule& other) { return other.scenario == m_now.scenario; });
        candidates.resize(std::min<std::size_t>(candidates.size(), m_trialsAFamily));
        for (Schedule& candidate : candidates)
            time(candidate);
        m_trials += countOf(candidates);
        const auto soonest = std::ranges::min_element(candidates, {}, &Schedule::makespanNs);
        return soonest != candidates.end() && beats(*soonest, holder) ? *soonest : holder;
    }

    bool isPredicted() const
    {
        return std::ranges::all_of(m_now.scenario.kernels,
                                   [](const Kernel& kernel) { return kernel.work.has_value(); });
    }

    std::string timeText(const Schedule& schedule) const
    {
        return (isPredicted() ? formatPredicted : formatDuration)(schedule.makespanNs);
    }

    Suggestion toSuggestion(const Schedule& schedule) const
    {
        Suggestion suggestion{.topic = AdviceTopic::Schedule, .code = schedule.code};
        const Text times = Text("{} instead of {}", timeText(schedule), timeText(m_now));
        if (isPredicted()) {
            suggestion.gain = 1 - ratio(schedule.makespanNs, m_now.makespanNs);
            suggestion.predictedNs = schedule.makespanNs;
            suggestion.action =
                Text("To finish {}% sooner, {}", std::lround(100 * suggestion.gain), clauseListText(schedule.actions));
            suggestion.outcome = Text("Predicted: {}.", times);
        } else {
            suggestion.action = Text("To overlap more, {}", clauseListText(schedule.actions));
            suggestion.outcome = Text("With block times held fixed, it takes {}. Real kernels slow each other and may "
                                      "gain nothing; with each one's \"work\", the gain is predicted.",
                                      times);
        }
        std::vector<Text> cautions;
        if (schedule.scenario.connections != m_now.scenario.connections) {
            suggestion.connections = schedule.scenario.connections;
            cautions.emplace_back(phrase("Set the variable before any CUDA call."));
        }
        if (schedule.scenario.partitions != m_now.scenario.partitions)
            suggestion.partitions = schedule.scenario.partitions;
        if (schedule.reorders)
            cautions.emplace_back(phrase("This is right only if no stream needs another's results."));
        suggestion.caution = joinedText(cautions, phrase("{} {}"));
        for (int index = 0; index < countOf(schedule.scenario.kernels); ++index) {
            const Kernel& kernel = schedule.scenario.kernels[index];
            // With another split, a grid that was not stated must stay as it was.
            if (kernel != m_now.scenario.kernels[index] || (suggestion.partitions && !kernel.partition.empty()))
                suggestion.changes[index] = kernel;
        }
        return suggestion;
    }

    Schedule m_now;
    std::stop_token m_stop;
    std::int64_t m_trialsAFamily;
    int m_trials = 0;
    std::int64_t m_launched = 0;
};

/// A grid of "one full wave" would grow with its carve-out or its partition, and the plans would no longer do the same
/// work.
Scenario withStatedGrids(Scenario scenario)
{
    const KernelGpus gpus(scenario);
    for (Kernel& kernel : scenario.kernels) {
        const Occupancy occupancy = occupancyOf(gpus.of(kernel), kernel);
        if ((kernel.carveoutPercent || !kernel.partition.empty()) && occupancy.launches() && !kernel.grid)
            kernel.grid = {gridBlocks(gpus.of(kernel), kernel, occupancy)};
    }
    return scenario;
}

std::vector<Suggestion> overlapAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    const auto inFirstStream = [&](const Kernel& kernel) { return kernel.stream == scenario.kernels[0].stream; };
    if (scenario.kernels.size() < 2 || (scenario.host.empty() && std::ranges::all_of(scenario.kernels, inFirstStream)))
        return {};
    if (countOf(scenario.kernels) > mostKernelsToSchedule || totalBlocks(scenario) > mostBlocksToSchedule)
        return {{.topic = AdviceTopic::Schedule,
                 .action = Text("Too large to search for a better order"),
                 .outcome =
                     Text("The search takes up to {} kernels and {} blocks. Keep only the kernels that should overlap.",
                          mostKernelsToSchedule, mostBlocksToSchedule),
                 .isAside = true}};
    return ScheduleSearch(withStatedGrids(scenario), stop).advise();
}

} // namespace

std::vector<Suggestion> scheduleAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    std::vector<Suggestion> suggestions = residencyAdvice(scenario, stop);
    if (!suggestions.empty() && suggestions[0].topic == AdviceTopic::Hang)
        return suggestions;
    for (const auto adviser : {launchWayAdvice, overlapAdvice})
        std::ranges::move(adviser(scenario, stop), std::back_inserter(suggestions));
    return mustStop(stop) ? std::vector<Suggestion>() : std::move(suggestions);
}

} // namespace warpfit
