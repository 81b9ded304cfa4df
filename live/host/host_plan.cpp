#include "live/host/host_plan.h"

#include "live/probe/meeting.h"
#include "live/probe/safety.h"
#include "model/base/limits.h"
#include "model/scenario/program.h"
#include "model/scenario/waiting.h"
#include "model/simulation/simulation.h"

namespace warpfit::live {
namespace {

void planLaunch(const Scenario& scenario, int index, PlannedCall& call, ContextNeeds& needs)
{
    const Kernel& kernel = scenario.kernels[index];

    call.kernel = index;
    call.stream = streamOfStep(*call.step, &kernel);
    call.grid = launchGrid(scenario, kernel);
    call.launch = needs.launches[index]++;
    call.firstRecord = std::exchange(needs.blocks, needs.blocks + call.grid.count());
    needs.kernels.insert(index);
}

/// As in the simulator: the waiting context's own event of that name, or else another context's.
int ownerOfEvent(const HostRun& run, int waiting, const std::string& name)
{
    const auto records = [&](int context) {
        return std::ranges::any_of(run.contexts[context].possessions, [&](const Possession& owned) {
            return owned.kind == Possession::Kind::Event && owned.name == name;
        });
    };
    for (int context = 0; context < countOf(run.contexts) && !records(waiting); ++context) {
        if (records(context))
            return context;
    }
    return waiting;
}

void planCall(const Scenario& scenario, const HostRun& run, const std::map<std::string, int>& kernels,
              PlannedCall& call, HostPlan& plan)
{
    const HostStep& step = *call.step;
    ContextNeeds& needs = plan.contexts[call.context];
    call.stream = streamOfStep(step);
    if (step.kind == StepKind::Launch) {
        planLaunch(scenario, kernels.at(step.name), call, needs);
    } else if (step.kind == StepKind::Copy) {
        std::int64_t& largest = plan.largestCopies[{step.pinned, step.toDevice}];
        largest = std::max(largest, step.bytes);
        needs.copyBytes = std::max(needs.copyBytes, step.bytes);
        std::int64_t& hostBytes = step.pinned ? needs.pinnedBytes : plan.pageableBytes;
        hostBytes = std::max(hostBytes, step.bytes);
    } else if (step.kind == StepKind::Record || step.kind == StepKind::Wait) {
        call.eventContext = ownerOfEvent(run, call.context, step.name);
        plan.contexts[call.eventContext].events.insert(step.name);
    } else if (!step.stream) {
        return;
    }
    needs.streams.insert(call.stream);
}

Result<void> planGraph(const Scenario& scenario, const HostRun& run, const std::map<std::string, int>& kernels,
                       const std::vector<ListedStep>& listing, int graph, PlannedCall& call, HostPlan& plan)
{
    std::vector<PlannedCall> nodes;
    for (const int number : unrollStep(listing, graph)) {
        if (number != graph)
            planCall(scenario, run, kernels,
                     nodes.emplace_back(PlannedCall{Activity::Calling, listing[number].step, call.context}), plan);
    }
    std::vector<std::vector<PlannedCall>>& graphs = plan.contexts[call.context].graphs;
    call.graph = countOf(graphs);
    graphs.push_back(std::move(nodes));
    if (countOf(graphs) > mostProbeGraphs)
        return failure({"host",
                        Text("Refused as too large to record: it launches more than {} graphs.", mostProbeGraphs),
                        Text("Repeat less often.")});
    return {};
}

/// A capture cannot wait for work outside it, nor the other way round.
bool eventCrossesAGraph(const Scenario& scenario)
{
    std::map<std::string, std::set<std::pair<int, int>>> places; // By event: threads and their graphs
    for (int thread = 0; thread < countOf(scenario.host); ++thread) {
        for (const ListedStep& listed : listSteps(scenario.host[thread])) {
            const HostStep& step = *listed.step;
            const std::pair place(listed.graph < 0 ? -1 : thread, listed.graph);
            if (step.kind == StepKind::Wait && listed.graph >= 0 && !places[step.name].contains(place))
                return true;
            if (listed.runs > 0 && (step.kind == StepKind::Record || step.kind == StepKind::Wait))
                places[step.name].insert(place);
        }
    }
    return std::ranges::any_of(places, [](const auto& event) {
        return event.second.size() > 1 && event.second.contains({-1, -1});
    });
}

Result<void> checkLaunchKinds(const Scenario& scenario, const HostRun& run)
{
    if (eventCrossesAGraph(scenario))
        return failure({"host", Text("The probe cannot run a graph that shares an event with steps outside it."),
                        Text("Record the event and wait for it within one graph, or both outside.")});
    const bool onlyPrimary = run.contexts.size() == 1 && run.contexts[0].name == primaryContext;
    if ((anyWaits(scenario) || !scenario.partitions.empty()) && !onlyPrimary)
        return failure({"host", Text("The probe runs waiting kernels and partitions only in the primary context."),
                        Text("Let all threads use it, and do not destroy it.")});
    return {};
}

Result<void> checkSafeToRun(const Device& device, const Simulation& simulation, Nanoseconds patienceNs)
{
    const HostRun& run = *simulation.host;
    if (!run.errors.empty())
        return failure(run.errors.front().what);
    const Text shorten = Text("Use shorter times, or repeat less often.");
    if (run.endNs + patienceNs > longestRunNs)
        return failure({"host",
                        Text("Refused as too long: it would take {}, and a probe runs for at most {}.",
                             formatDuration(run.endNs + patienceNs), formatDuration(longestRunNs)),
                        shorten});
    if (device.hasWatchdog() &&
        simulation.gpuBusy * static_cast<double>(run.endNs) > static_cast<double>(longestRunWithDisplayNs - patienceNs))
        return failure({"host",
                        Text("Refused as too long: a GPU that drives a display is kept busy for at most {}.",
                             formatDuration(longestRunWithDisplayNs)),
                        shorten});
    std::set<std::pair<int, int>> streams;
    for (const StreamWork& work : run.work)
        streams.emplace(work.context, work.stream);
    if (countOf(streams) > mostProbeStreams)
        return failure({"host", Text("Refused as too large to record: it has more than {} streams.", mostProbeStreams),
                        Text("Let steps share streams.")});
    return {};
}

} // namespace

Result<HostPlan> planHostProgram(const Device& device, const Scenario& scenario)
{
    if (totalBlocks(scenario) > limits::recordedBlocks)
        return failure({"host", Text("Its launches are over the limit of {} recorded blocks.", limits::recordedBlocks),
                        Text("Use smaller grids, or repeat less often.")});
    const Result<Simulation> simulation = simulate(scenario);
    if (!simulation)
        return failure(simulation.error());
    const HostRun& run = *simulation->host;
    const Nanoseconds patienceNs = anyWaits(scenario) ? patienceFor(scenario).value_or(0) : 0;
    for (const Result<void>& check :
         {checkSafeToRun(device, *simulation, patienceNs), checkLaunchKinds(scenario, run)}) {
        if (!check)
            return failure(check.error());
    }

    HostPlan plan{.lengthNs = run.endNs + patienceNs};
    for (const ContextRun& context : run.contexts)
        plan.contexts.push_back({context.name});
    const std::map<std::string, int> kernels = kernelsByName(scenario);
    for (int thread = 0; thread < countOf(run.threads); ++thread) {
        const std::vector<ListedStep> listing = listSteps(scenario.host[thread]);
        for (int step = 0; step < countOf(listing); ++step) {
            if (listing[step].runs > 0 && listing[step].step->bytes > largestProbeCopyBytes)
                return failure({stepPlace(thread, listing, step),
                                Text("The probe copies at most {} at once.", formatRoundedBytes(largestProbeCopyBytes)),
                                Text("Repeat a smaller copy.")});
        }
        plan.threads.emplace_back();
        for (const ThreadSpan& span : run.threads[thread].spans) {
            // A reset of a primary context that is not in use.
            if (span.activity == Activity::Calling && span.context < 0)
                continue;
            PlannedCall call{span.activity, listing[span.step].step, span.context};
            if (call.step->kind == StepKind::Graph && span.activity == Activity::Calling) {
                if (const Result<void> planned = planGraph(scenario, run, kernels, listing, span.step, call, plan);
                    !planned)
                    return failure(planned.error());
            } else if (span.activity == Activity::Calling || span.activity == Activity::Synchronizing) {
                planCall(scenario, run, kernels, call, plan);
            }
            // The real calls block by themselves.
            if (span.activity != Activity::Staging && span.activity != Activity::QueueFull)
                plan.threads.back().push_back(call);
        }
    }
    return plan;
}

} // namespace warpfit::live
