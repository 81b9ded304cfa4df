#include "model/simulation/simulation.h"

#include "model/base/limits.h"
#include "model/host/host_machine.h"
#include "model/host/idle.h"
#include "model/occupancy/launch_error.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/scenario_check.h"
#include "model/simulation/deadlock.h"
#include "model/simulation/results.h"
#include "model/simulation/workload.h"

namespace warpfit {
namespace {

/// Without a host program each kernel is issued at its own time, and time 0 is the first. Returns those refused.
std::set<int> issueKernels(const Scenario& scenario, HostRun& run, Engine& engine)
{
    std::set<int> refused;
    std::vector<int> order;
    for (int kernel = 0; kernel < countOf(scenario.kernels); ++kernel) {
        if (engine.refuses(kernel))
            refused.insert(kernel);
        else
            order.push_back(kernel);
    }
    std::ranges::stable_sort(order, {}, [&](int kernel) { return scenario.kernels[kernel].launchNs; });
    run.work.reserve(order.size());
    run.contexts.push_back({primaryContext, {0, 0}});
    engine.addContext();
    for (const int index : order) {
        const Kernel& kernel = scenario.kernels[index];
        const Nanoseconds issueNs = kernel.launchNs - scenario.kernels[order.front()].launchNs;
        while (engine.nowNs() < issueNs)
            engine.advance(issueNs);
        engine.issue(
            {.work = {.stream = kernel.stream, .kernel = index, .priority = effectivePriority(scenario.gpu, kernel)}});
    }
    while (!engine.isAtRest())
        engine.advance(never);
    return refused;
}

std::set<int> runHostProgram(const Scenario& scenario, HostRun& run, Engine& engine)
{
    HostMachine machine(scenario, run, engine);
    machine.run();
    return machine.refused();
}

void endDeadlock(HostRun& run, Engine& engine)
{
    const std::optional<Nanoseconds> endNs = engine.abandonStuckWork();
    if (!endNs)
        return;
    // Threads may have gone on with other things long after.
    run.deadlockNs = 0;
    for (const StreamWork& work : run.work) {
        if (work.kind == WorkKind::Kernel)
            run.deadlockNs = std::max(*run.deadlockNs, work.stuck ? work.stuck->sinceNs : work.endNs);
    }
    for (ThreadRun& thread : run.threads) {
        if (thread.isStuck)
            thread.spans.back().time.toNs = std::max(thread.endNs(), *endNs);
    }
}

void finishRun(HostRun& run, std::vector<TimeSlice> slices)
{
    for (const ThreadRun& thread : run.threads)
        run.endNs = std::max(run.endNs, thread.endNs());
    for (const StreamWork& work : run.work)
        run.endNs = std::max(run.endNs, work.endNs);
    run.slices = std::move(slices);
    if (!run.slices.empty())
        run.slices.back().time.toNs = run.endNs;
    findIdleStretches(run);
}

Simulation simulateOrThrow(const Scenario& scenario, const SimulateOptions& options)
{
    orThrow(checkScenario(scenario));
    Workload workload(scenario);
    const std::int64_t blocks = workload.totalBlocks();
    const bool keepsAll = options.record == TimeRange();
    if (keepsAll && blocks > limits::recordedBlocks)
        throw Error{"", Text("{} blocks are over the limit of {} recorded blocks.", blocks, limits::recordedBlocks),
                    Text("Ask for the summary alone, or use a smaller grid."), ErrorCode::OverLimit};
    orThrow(checkWorkload(scenario, workload));

    EngineOptions engineOptions{keepsAll, options.takesShortcuts, options.earlier, options.stop};
    if (options.progress)
        engineOptions.progress = [&](double started) { options.progress(std::min(1.0, ratio(started, blocks))); };
    const auto run = std::make_shared<HostRun>();
    Engine engine(scenario, std::move(workload.grids), std::move(workload.launches), run->work, engineOptions);
    const bool hasHost = !scenario.host.empty();
    const std::set<int> refused =
        hasHost ? runHostProgram(scenario, *run, engine) : issueKernels(scenario, *run, engine);
    endDeadlock(*run, engine);

    Simulation simulation{.trace = Trace(scenario.kernels.size()),
                          .host = hasHost ? run : nullptr,
                          .run = run,
                          .history = engine.takeHistory(),
                          .stall = run->deadlockNs ? std::optional(deadlockText(scenario, *run)) : std::nullopt};
    finishRun(*run, std::move(engine.slices()));
    summarize(scenario, engine.smActiveNs(), simulation);
    const KernelGpus gpus(scenario);
    for (const int kernel : refused)
        simulation.trace[kernel].error =
            explainLaunchError(gpus.of(scenario.kernels[kernel]), scenario.kernels[kernel])->message();
    if (keepsAll)
        addBlocks(*run, engine.keptBlocks(), simulation.trace);
    else if (options.record)
        simulation.trace = orThrow(recordStretch(simulation, *options.record, options.stop));
    return simulation;
}

} // namespace

Result<Simulation> simulate(const Scenario& scenario, const SimulateOptions& options)
{
    return catchError([&] { return simulateOrThrow(scenario, options); });
}

Result<Trace> recordStretch(const Simulation& simulation, TimeRange stretch, const std::stop_token& stop)
{
    if (!simulation.history || !simulation.run)
        return failure({"", Text("This simulation has not been run."), Text("Give one that simulate returned.")});
    return blocksDuring(*simulation.history, stretch, stop).map([&](std::vector<WorkBlocks> blocks) {
        Trace trace = traceWithoutBlocks(simulation);
        addBlocks(*simulation.run, blocks, trace);
        return trace;
    });
}

std::int64_t totalBlocks(const Scenario& scenario)
{
    return checkScenario(scenario) ? Workload(scenario).totalBlocks() : 0;
}

} // namespace warpfit
