#include "model/analysis/waits.h"

#include "model/analysis/turns.h"
#include "model/placement/blockage.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/kernel_label.h"

namespace warpfit {
namespace {

/// Shorter waits are the hardware's own latency.
constexpr Nanoseconds noticeableNs = 5000;

KernelPhase phaseOf(WaitReason reason)
{
    if (reason <= WaitReason::DefaultStream)
        return KernelPhase::WaitsForStream;
    if (reason == WaitReason::KernelLimit)
        return KernelPhase::WaitsForKernelSlot;
    if (reason <= WaitReason::SpareSmsOnly)
        return KernelPhase::WaitsInQueue;
    return reason == WaitReason::Carveout ? KernelPhase::WaitsForCarveout : KernelPhase::WaitsForRoom;
}

KernelStatus statusOf(const Snapshot& snapshot, const WaitMoment& moment)
{
    const HostRun& run = *snapshot.simulation.run;
    const StreamWork* blocker = blockerOf(run, moment);
    return {
        phaseOf(moment.wait->reason), waitText(snapshot.scenario, run, moment),
        blocker != nullptr ? blocker->kernel : -1,
        cureOf(snapshot.scenario, run, moment, snapshot.recorded.contains(moment.timeNs) ? &snapshot.index : nullptr)};
}

KernelStatus stuckStatus(const Snapshot& snapshot, const StreamWork& launch, const std::optional<WaitMoment>& moment)
{
    const HostRun& run = *snapshot.simulation.run;
    KernelStatus status = moment ? statusOf(snapshot, *moment)
                                 : KernelStatus{KernelPhase::HoldsPlaces, heldText(snapshot.scenario, run, launch)};
    if (moment)
        status.text = Text("{} can never start. {}", blocksText(launch.stuck->unstartedBlocks), status.text);
    status.cure = snapshot.deadlockCure;
    return status;
}

/// A little way into the wait, when the blocks that began with it have settled.
WaitMoment momentIn(const StreamWork& launch, const Wait& wait)
{
    return {&launch, &wait, wait.time.fromNs + std::min(noticeableNs, wait.time.lengthNs()) / 2};
}

/// Before its first block. A wait that begins once its stream has let it go is the less expected, so that comes first.
std::optional<WaitMoment> startWaitOf(const StreamWork& launch)
{
    const Wait* chosen = nullptr;
    for (const Wait& wait : launch.waits) {
        if (std::min(wait.time.toNs, launch.startNs) - wait.time.fromNs > noticeableNs &&
            (chosen == nullptr || phaseOf(chosen->reason) == KernelPhase::WaitsForStream))
            chosen = &wait;
    }
    return chosen != nullptr ? std::optional(momentIn(launch, *chosen)) : std::nullopt;
}

/// After its first block: the first wait that another launch causes, or else that of its own waves.
std::optional<WaitMoment> laterWaitOf(const StreamWork& launch)
{
    const Wait* chosen = nullptr;
    for (const Wait& wait : launch.waits) {
        if (wait.time.toNs - std::max(wait.time.fromNs, launch.startNs) > noticeableNs &&
            (chosen == nullptr || (chosen->reason == WaitReason::OwnBlocks && wait.reason != WaitReason::OwnBlocks)))
            chosen = &wait;
    }
    return chosen != nullptr ? std::optional(momentIn(launch, *chosen)) : std::nullopt;
}

Text reportLine(const Scenario& scenario, const Simulation& simulation, const WaitMoment& moment)
{
    const HostRun& run = *simulation.run;
    const StreamWork& launch = *moment.launch;
    const Kernel& kernel = scenario.kernels[launch.kernel];
    const Text name =
        launch.stream == kernel.stream
            ? Text::verbatim(kernelLabel(kernel.name))
            : Text::meaning("work in a stream", "{} in {}", kernelLabel(kernel.name), streamText(launch.stream));
    const Blockage* blockage = moment.wait->blockage.get();
    const Text what =
        moment.timeNs < launch.startNs
            ? Text("{} starts {} after its launch.", name, formatDuration(launch.startNs - launch.issuedNs))
        : blockage != nullptr
            ? Text::counted(blockage->waitingBlocks, "At {}, {} of the {} blocks of {} still waits.",
                            "At {}, {} of the {} blocks of {} still wait.", formatDuration(moment.wait->time.fromNs),
                            blockage->waitingBlocks, launch.blockCount, name)
            : Text("At {}, the other blocks of {} must wait.", formatDuration(moment.wait->time.fromNs), name);
    Text line = Text::meaning("two sentences", "{} {}", what, waitText(scenario, run, moment));

    Result<Trace> running = recordStretch(simulation, {moment.timeNs - noticeableNs, moment.timeNs + 1});
    if (!running)
        return line;
    cutIntoTurns(run, *running);
    const TraceIndex index(scenario, *running);
    const std::optional<WaitCure> cure = cureOf(scenario, run, moment, &index);
    if (!cure)
        return line;
    return Text(cure->caution.empty() ? phrase("{} Try this: {}.") : phrase("{} Try this: {}. {}"), line, cure->label,
                cure->caution);
}

} // namespace

KernelStatus kernelStatusAt(const Snapshot& snapshot, int kernel, Nanoseconds timeNs)
{
    if (const auto& error = snapshot.simulation.trace[kernel].error)
        return {KernelPhase::Refused, Text("Cannot launch. {}", *error)};
    const std::span<const int> launches = snapshot.launchesOf(kernel);
    if (launches.empty())
        return {KernelPhase::NotLaunched, snapshot.simulation.stall.value_or(Text("It is never launched."))};
    const int index = snapshot.launchAt(kernel, timeNs);
    if (index < 0)
        return {KernelPhase::Finished,
                Text("Finished at {}.", formatDuration(snapshot.simulation.kernels[kernel].endNs))};
    return launchStatusAt(snapshot, index, timeNs);
}

KernelStatus launchStatusAt(const Snapshot& snapshot, int index, Nanoseconds timeNs)
{
    const HostRun& run = *snapshot.simulation.run;
    const StreamWork& launch = run.work[index];
    const std::span<const int> launches = snapshot.launchesOf(launch.kernel);
    timeNs = launch.stuck ? std::min(timeNs, launch.endNs - 1) : timeNs;
    if (timeNs >= launch.endNs)
        return {KernelPhase::Finished, Text("Finished at {}.", formatDuration(launch.endNs))};
    if (timeNs < launch.issuedNs)
        return {KernelPhase::NotLaunched, Text(index == launches.front() ? phrase("The host launches it at {}.")
                                                                         : phrase("The host launches it again at {}."),
                                               formatDuration(launch.issuedNs))};
    if (const auto slice = run.firstSliceEndingAfter(timeNs);
        timeNs >= launch.readyNs && (slice->context != launch.context || !slice->time.contains(timeNs)))
        return {KernelPhase::WaitsInQueue,
                Text("Waits for its context's turn: kernels of different contexts never run together.")};
    const bool holds = TimeRange{launch.startNs, launch.beginNs}.contains(timeNs);
    const auto moment = waitAt(launch, timeNs);
    if (launch.stuck && timeNs >= *run.deadlockNs)
        return stuckStatus(snapshot, launch, moment);
    if (moment)
        return statusOf(snapshot, *moment);
    if (holds)
        return {KernelPhase::HoldsPlaces, heldText(snapshot.scenario, run, launch)};
    if (launches.size() > 1)
        return {KernelPhase::Running, Text("Running: launch {} of {}.",
                                           std::ranges::find(launches, index) - launches.begin() + 1, launches.size())};
    return {KernelPhase::Running,
            plural(launch.blockCount, "Running: its {} block has started.", "Running: all {} blocks have started.")};
}

std::optional<KernelStatus> firstWaitOf(const Snapshot& snapshot, int kernel)
{
    const std::span<const int> launches = snapshot.launchesOf(kernel);
    const auto moment = launches.empty() ? std::nullopt : startWaitOf(snapshot.simulation.run->work[launches.front()]);
    return moment ? std::optional(statusOf(snapshot, *moment)) : std::nullopt;
}

std::vector<Text> waitReport(const Scenario& scenario, const Simulation& simulation)
{
    constexpr std::size_t mostLines = 8;
    // One for each kernel and reason, however often it is launched.
    std::set<std::pair<int, WaitReason>> seen;
    std::vector<WaitMoment> moments;
    for (const StreamWork& work : simulation.run->work) {
        for (const auto& moment : {startWaitOf(work), laterWaitOf(work)}) {
            if (moment && work.blockCount > 0 && !work.stuck && seen.emplace(work.kernel, moment->wait->reason).second)
                moments.push_back(*moment);
        }
    }
    // Where there are many, stream order and a kernel's own waves are the first to go: users expect those.
    const auto isExpected = [](const WaitMoment& moment) {
        return moment.wait->reason == WaitReason::Stream || moment.wait->reason == WaitReason::OwnBlocks;
    };
    if (moments.size() > mostLines)
        std::ranges::stable_sort(moments, {}, isExpected);
    std::vector<Text> lines;
    for (const StreamWork& work : simulation.run->work) {
        if (work.stuck && work.stuck->unstartedBlocks > 0 && !work.waits.empty() && lines.size() < mostLines)
            lines.emplace_back(phrase("{}: {}"), nameOfLaunch(scenario, work),
                               waitText(scenario, *simulation.run, {&work, &work.waits.back(), work.endNs - 1}));
    }
    for (std::size_t line = 0; line < std::min(mostLines, moments.size()); ++line)
        lines.push_back(reportLine(scenario, simulation, moments[line]));
    if (moments.size() > mostLines)
        lines.push_back(plural(static_cast<std::int64_t>(moments.size() - mostLines),
                               "{} more wait is not shown; --json has each kernel's totals.",
                               "{} more waits are not shown; --json has each kernel's totals."));
    return lines;
}

} // namespace warpfit
