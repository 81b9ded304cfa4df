#include "model/advice/residency_advice.h"

#include "model/advice/safe_grid.h"
#include "model/advice/schedule.h"
#include "model/base/pause.h"
#include "model/host/host_run.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/editing.h"
#include "model/scenario/kernel_label.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program_edit.h"
#include "model/scenario/waiting.h"

namespace warpfit {
namespace {

std::string labelOf(const Scenario& scenario, int kernel)
{
    return kernelLabel(scenario.kernels[kernel].name, 32);
}

bool launchesAll(const Scenario& scenario)
{
    const KernelGpus gpus(scenario);
    return std::ranges::all_of(scenario.kernels,
                               [&](const Kernel& kernel) { return occupancyOf(gpus.of(kernel), kernel).launches(); });
}

Suggestion pinnedCarveouts(const Scenario& scenario)
{
    Suggestion pinned{AdviceTopic::Hang, Text("Set every kernel's carve-out to 100%")};
    for (int index = 0; index < countOf(scenario.kernels) && scenario.gpu.hasCarveouts(); ++index) {
        if (Kernel kernel = scenario.kernels[index]; std::exchange(kernel.carveoutPercent, 100) != 100) {
            pinned.code.push_back(carveoutCall(kernel));
            pinned.changes[index] = std::move(kernel);
        }
    }
    return pinned;
}

Suggestion cooperativeLaunches(const Scenario& scenario)
{
    Suggestion suggestion{AdviceTopic::Hang};
    std::vector<Text> names;
    const KernelGpus gpus(scenario);
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        Kernel kernel = scenario.kernels[index];
        if (!std::exchange(kernel.cooperative, true) && kernel.waitsFor == std::vector{kernel.name} &&
            occupancyOf(gpus.of(kernel), kernel).launches()) {
            names.push_back(Text::verbatim(labelOf(scenario, index)));
            suggestion.changes[index] = std::move(kernel);
        }
    }
    suggestion.action =
        Text("Launch {} cooperatively, so that a grid starts only when all of it fits", listText(names));
    return suggestion;
}

/// Each of these leaves the kernels' work as it is. They are not yet checked.
std::vector<Suggestion> changesOfLaunch(const Scenario& scenario, const HostRun& run)
{
    std::vector<Suggestion> changes;
    std::set<int> awaited;
    for (const StreamWork& work : run.work) {
        if (work.stuck)
            awaited.insert(work.stuck->awaitedKernels.begin(), work.stuck->awaitedKernels.end());
    }
    for (const StreamWork& work : run.work) {
        if (!work.stuck || work.waits.empty() || work.waits.back().reason > WaitReason::DefaultStream ||
            awaited.erase(work.kernel) == 0)
            continue;
        Suggestion& moved = changes.emplace_back(
            Suggestion{AdviceTopic::Hang, Text("Give {} a stream of its own", labelOf(scenario, work.kernel))});
        if (work.thread >= 0)
            stepAt(moved.host.emplace(scenario.host)[work.thread], work.step).stream = unusedStream(scenario);
        else
            (moved.changes[work.kernel] = scenario.kernels[work.kernel]).stream = unusedStream(scenario);
    }
    for (int thread = 0; thread < countOf(run.threads); ++thread) {
        std::vector<HostThread> host = scenario.host;
        if (run.threads[thread].isStuck &&
            stepAt(host[thread], run.threads[thread].spans.back().step).kind == StepKind::Sync) {
            removeStep(host[thread], run.threads[thread].spans.back().step);
            changes.push_back({.topic = AdviceTopic::Hang,
                               .action = Text("Remove the synchronize that comes before the launch"),
                               .host = std::move(host)});
        }
    }
    if (scenario.connections < maxConnections)
        changes.push_back({.topic = AdviceTopic::Hang,
                           .action = Text("Set CUDA_DEVICE_MAX_CONNECTIONS to {}", maxConnections),
                           .connections = maxConnections});
    changes.insert(changes.end(), {pinnedCarveouts(scenario), cooperativeLaunches(scenario)});
    return changes;
}

/// The nearest size of any green context with which no launch order hangs. It cannot be applied where there is none.
Suggestion safeSplit(const Scenario& scenario, const std::stop_token& stop)
{
    const std::vector<int> sizes = partitionSizes(scenario.gpu, scenario.partitions);
    std::multimap<int, std::pair<int, int>> candidates; // By how far it moves: a partition and its SMs
    for (int index = 0; index < countOf(sizes); ++index) {
        const auto [least, step] = roundingOf(scenario.gpu, scenario.partitions[index]);
        const int most = scenario.partitions[index].sms ? mostSmsFor(scenario.gpu, scenario.partitions, index) : 0;
        for (int sms = least; sms <= most; sms += step)
            candidates.emplace(std::abs(sms - sizes[index]), std::pair(index, sms));
    }
    for (const auto& [distance, candidate] : candidates) {
        Scenario split = scenario;
        sizePartition(split, candidate.first, candidate.second);
        if (distance > 0 && launchesAll(split) && safeOrders(split, stop))
            return {.topic = AdviceTopic::Hang,
                    .action = Text("Give {} {} instead of {}", shortened(split.partitions[candidate.first].name, 32),
                                   plural(candidate.second, "{} SM", "{} SMs"), sizes[candidate.first]),
                    .partitions = split.partitions};
    }
    return {};
}

std::vector<Suggestion> curesOfDeadlock(const Scenario& scenario, const OrderTrial& hang, const std::stop_token& stop)
{
    const Result<Simulation> simulation = simulate(scenario, {.stop = stop});
    if (!simulation)
        return {};
    const Text now = hang.order.empty() ? Text("As it stands, the run never ends.")
                                        : Text("As it stands, it hangs in the launch order {}.", hang.order);
    std::vector<Suggestion> cures;
    std::vector<Suggestion> changes = changesOfLaunch(scenario, *simulation->run);
    changes.push_back(safeSplit(scenario, stop));
    for (Suggestion& change : changes) {
        const auto trial = change.canBeApplied() ? safeOrders(applySuggestion(scenario, change), stop) : std::nullopt;
        if (trial) {
            change.outcome = Text("{} With this, the simulation does not hang {}.", now, trial->scopeText());
            cures.push_back(std::move(change));
        }
    }
    if (const auto cut = smallestSafeCut(scenario, stop))
        cures.emplace_back(safeGridSuggestion(scenario, *cut, AdviceTopic::Hang)).outcome =
            Text("{} This is the largest grid whose simulation does not hang {}.", now, cut->trial.scopeText());
    if (cures.empty())
        cures.push_back({AdviceTopic::Hang, Text("No single change to a launch or a grid is enough"),
                         Text("{} {}", now, *hang.deadlock),
                         Text("Kernels that wait for each other must all fit at once. Make several of them smaller.")});
    return cures;
}

/// The largest of the grids is the one that an author sizes to the GPU.
Suggestion headroomOfSafeRun(const Scenario& scenario, const OrderTrial& trial, const std::stop_token& stop)
{
    Suggestion safe{AdviceTopic::Residency, Text("It does not hang {}", trial.scopeText())};
    std::optional<SafeGrid> largest;
    for (int kernel = 0; kernel < countOf(scenario.kernels); ++kernel) {
        const auto grid =
            scenario.kernels[kernel].waitsFor.empty() ? std::nullopt : largestSafeGrid(scenario, kernel, stop);
        if (grid && grid->blocks >= grid->blocksNow && (!largest || grid->blocksNow > largest->blocksNow))
            largest = grid;
    }
    safe.outcome = largest ? Text("The largest grid of one wave that is safe has {}.", safeGridText(scenario, *largest))
                           : Text("That is by simulation.");
    return safe;
}

/// Blocks that never end would fit together exactly where kernels that wait for each other do not hang.
std::vector<Suggestion> marginAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    // A deeper cut is no margin, but another plan.
    constexpr double leastKept = 0.75;
    const int count = countOf(scenario.kernels);
    if (!scenario.host.empty() || count < 2 || count > mostStreamsInEveryOrder ||
        countOf(streamsInOrder(scenario)) < count)
        return {};
    Scenario waiting = scenario;
    const KernelGpus gpus(scenario);
    for (int index = 0; index < count; ++index) {
        Kernel& kernel = waiting.kernels[index];
        const Occupancy occupancy = occupancyOf(gpus.of(kernel), kernel);
        if (!occupancy.launches() || wavesOf(gpus.of(kernel), kernel, occupancy) > 1)
            return {};
        kernel.name = std::to_string(index);
        for (int other = 0; other < count; ++other)
            kernel.waitsFor.push_back(std::to_string(other));
    }
    const Result<OrderTrial> now = tryLaunchOrders(waiting, stop);
    const auto cut = now && now->deadlock ? smallestSafeCut(waiting, stop) : std::nullopt;
    if (!cut || ratio(cut->blocks, cut->blocksNow) < leastKept)
        return {};
    Suggestion suggestion = safeGridSuggestion(scenario, *cut, AdviceTopic::Residency);
    suggestion.outcome =
        Text(now->order.empty()
                 ? phrase("Now some blocks find no room beside the others. With this grid, none is left out {}.")
                 : phrase("All blocks fit now, but not in another launch order. With this grid, none is left out {}."),
             cut->trial.scopeText());
    return {suggestion};
}

bool isTooLargeToSearch(const Scenario& scenario)
{
    return countOf(scenario.kernels) > mostKernelsToSchedule || totalBlocks(scenario) > mostBlocksToSchedule;
}

std::vector<Suggestion> uncheckedResidencyAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    if (!anyWaits(scenario))
        return marginAdvice(scenario, stop);
    if (isTooLargeToSearch(scenario))
        return {
            {AdviceTopic::Residency, Text("Too large to search for a deadlock in other launch orders"),
             Text("The search takes up to {} kernels and {} blocks. Keep only those that run with the waiting ones.",
                  mostKernelsToSchedule, mostBlocksToSchedule)}};
    const Result<OrderTrial> trial = tryLaunchOrders(scenario, stop);
    if (!trial)
        return {};
    return trial->deadlock ? curesOfDeadlock(scenario, *trial, stop)
                           : std::vector{headroomOfSafeRun(scenario, *trial, stop)};
}

} // namespace

std::vector<Suggestion> residencyAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    std::vector<Suggestion> suggestions = uncheckedResidencyAdvice(scenario, stop);
    return mustStop(stop) ? std::vector<Suggestion>() : std::move(suggestions);
}

Text otherOrderWarning(const Scenario& scenario, const std::stop_token& stop)
{
    if (!anyWaits(scenario) || isTooLargeToSearch(scenario))
        return {};
    const Result<OrderTrial> trial = tryLaunchOrders(scenario, stop);
    return trial && !trial->order.empty() ? Text("It would hang in the launch order {}.", trial->order) : Text();
}

} // namespace warpfit
