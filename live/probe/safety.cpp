#include "live/probe/safety.h"

#include "live/probe/meeting.h"
#include "model/base/limits.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/prediction.h"
#include "model/scenario/scenario_check.h"
#include "model/scenario/waiting.h"
#include "model/scenario/work_fields.h"
#include "model/simulation/timing_summary.h"

#include <cmath>

namespace warpfit::live {
namespace {

/// 2, 5, 10, 20, 50 and so on, which keep the times readable.
std::int64_t roundDivisor(double atLeast)
{
    for (std::int64_t power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (static_cast<double>(power * digit) >= atLeast)
                return power * digit;
        }
    }
}

Nanoseconds longestRunOn(bool hasWatchdog)
{
    return hasWatchdog ? longestRunWithDisplayNs : longestRunNs;
}

void divideWork(BlockWork& work, std::int64_t divisor)
{
    for (const auto& count : workCounts)
        work.*count.member = std::round(ratio(work.*count.member, divisor));
    if (work.latencyNs)
        *work.latencyNs /= divisor;
    if (!work.profile)
        return;
    ProfiledWork& profile = *work.profile;
    for (double* timeUs : {&profile.issueUs, &profile.unitUs, &profile.l1Us, &profile.l2Us})
        *timeUs = ratio(*timeUs, divisor);
    if (profile.latencyRange)
        profile.latencyRange = {profile.latencyRange->fromNs / divisor, profile.latencyRange->toNs / divisor};
}

/// Returns how long its shortest block is then.
Nanoseconds divideKernel(const Gpu& gpu, Kernel& kernel, std::int64_t divisor)
{
    kernel.launchNs /= divisor;
    if (kernel.triggerNs)
        *kernel.triggerNs /= divisor;
    if (kernel.work) {
        divideWork(*kernel.work, divisor);
        const std::optional<Prediction> alone = predictAlone(gpu, kernel);
        return alone ? alone->blockNs : never;
    }
    for (Nanoseconds& blockNs : kernel.blockNs)
        blockNs /= divisor;
    return std::ranges::min(kernel.blockNs);
}

} // namespace

Dim3 launchGrid(const Scenario& scenario, const Kernel& kernel)
{
    if (kernel.grid)
        return *kernel.grid;
    const Gpu gpu = gpuOf(scenario, kernel);
    // Where the model expects a refusal there is no wave, but the driver still gets its say.
    const std::int64_t wave = blocksPerWave(gpu, kernel, occupancyOf(gpu, kernel));
    return {std::max<std::int64_t>(wave, kernel.clusterSize())};
}

Kernel functionOf(const Scenario& scenario, int index)
{
    const Kernel& kernel = scenario.kernels[index];
    // Only whether it meets others, and whether it triggers, is compiled in.
    return {.threads = kernel.threads,
            .regs = kernel.regs,
            .staticSharedBytes = kernel.staticSharedBytes,
            .dynamicSharedBytes = kernel.dynamicSharedBytes,
            .barriers = kernel.barriers,
            .carveoutPercent = kernel.carveoutPercent,
            .cluster = kernel.cluster,
            .pattern = kernel.work ? kernel.pattern : Pattern(),
            .work = kernel.work,
            .cooperative = kernel.cooperative,
            .waitsFor = std::vector<std::string>(takesPartInWaits(scenario, index) ? 1 : 0),
            .dependentLaunch = kernel.dependentLaunch,
            .triggerNs = kernel.triggerNs ? std::optional<Nanoseconds>(0) : std::nullopt};
}

Nanoseconds deadlineFor(Nanoseconds expectedNs, bool hasWatchdog)
{
    // The model may be wrong, and another process may take its turns. A host program may outlast a display's limit,
    // since its CPU's time counts too.
    const Nanoseconds longestNs = longestRunOn(hasWatchdog);
    return std::min(4 * expectedNs + 1'000'000'000, std::max(expectedNs, longestNs) + longestNs * 8 / 10);
}

GpuError pastDeadline(Nanoseconds deadlineNs, Nanoseconds expectedNs)
{
    return {Text("The run was stopped at its deadline of {}; the simulation needs {}.", formatDuration(deadlineNs),
                 formatDuration(expectedNs)),
            Text("Another process may be keeping the GPU busy: check nvidia-smi.")};
}

Result<void> checkRecordable(const Scenario& scenario, bool withWarpSlots)
{
    const auto refuse = [](const Text& what, const Text& fix) {
        return failure({"", Text("Refused as too large to record: it has more than {}.", what), fix});
    };
    std::int64_t blocks = 0;
    std::int64_t warps = 0;
    std::set<int> streams;
    std::vector<Kernel> functions;
    if (!scenario.partitions.empty() && scenario.partitions[0].kind == PartitionKind::Mps)
        return failure({"partitions",
                        Text("The probe cannot run MPS shares, since they need several processes and a server."),
                        Text("Make them green contexts to measure a like split.")});
    if (std::ranges::any_of(scenario.partitions, &Partition::ignoresCoscheduling) &&
        std::ranges::any_of(scenario.partitions,
                            [](const Partition& each) { return each.sms && !each.ignoresCoscheduling; }))
        return failure({"partitions", Text("The probe makes all green contexts with one split, so they must be alike."),
                        Text("Give \"ignore_coscheduling\" to all that have a size, or to none.")});
    if (Result<void> sound = checkScenario(scenario); !sound)
        return sound;
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        const Kernel& kernel = scenario.kernels[index];
        const std::int64_t grid = launchGrid(scenario, kernel).count();
        if (grid > limits::recordedBlocks - blocks)
            return refuse(blocksText(limits::recordedBlocks), Text("Use a smaller grid: a few waves show the same."));
        blocks += grid;
        warps += grid * divideUp(kernel.threadCount(), warpSize);
        if (withWarpSlots && warps > mostRecordedWarps)
            return refuse(warpsText(mostRecordedWarps), Text("Leave out --warp-slots, or use a smaller grid."));
        if (streams.insert(kernel.stream); countOf(streams) > mostProbeStreams)
            return refuse(plural(mostProbeStreams, "{} stream", "{} streams"), Text("Let kernels share streams."));
        if (Kernel function = functionOf(scenario, index); std::ranges::find(functions, function) == functions.end())
            functions.push_back(std::move(function));
        if (countOf(functions) > mostProbeFunctions)
            return refuse(Text("{} different kernels", mostProbeFunctions), Text("Split the scenario."));
    }
    return {};
}

Result<TimeBudget> fitTimeBudget(Scenario& scenario, bool hasWatchdog)
{
    const Result<Simulation> simulation = simulate(scenario);
    if (!simulation)
        return failure(simulation.error());
    const Nanoseconds longestNs = longestRunOn(hasWatchdog);
    const Text limit = Text(hasWatchdog ? phrase("a GPU that drives a display is kept busy for at most {}")
                                        : phrase("a probe runs for at most {}"),
                            formatDuration(longestNs));
    // Where blocks wait, the run may hang until they give up, whatever the simulation says.
    const Nanoseconds lengthNs = simulation->makespanNs + (anyWaits(scenario) ? patienceFor(scenario).value_or(0) : 0);
    const std::int64_t divisor = roundDivisor(ratio(lengthNs, longestNs));
    TimeBudget budget{.expectedNs = lengthNs / divisor};
    if (const auto turnsNs = inTurnNs(scenario, *simulation); turnsNs && *turnsNs / divisor <= longestNs)
        budget.inTurnNs = *turnsNs / divisor;
    if (divisor == 1)
        return budget;

    for (Kernel& kernel : scenario.kernels) {
        if (divideKernel(scenario.gpu, kernel, divisor) < shortestScaledBlockNs)
            return failure({"",
                            Text("Refused as too long: it would take {}, and {}. Scaled down, the blocks of {} "
                                 "would be too short to measure.",
                                 formatDuration(lengthNs), limit, shortened(kernel.name)),
                            Text("Use smaller grids, or launch times closer together.")});
    }
    budget.note = Text(
        anyStatesWork(scenario)
            ? phrase("Scaled down: all work and every time were divided by {}, since the run would take {} and {}.")
            : phrase("Scaled down: every time was divided by {}, since the run would take {} and {}."),
        divisor, formatDuration(lengthNs), limit);
    return budget;
}

} // namespace warpfit::live
