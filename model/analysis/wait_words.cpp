#include "model/analysis/wait_words.h"

#include "model/analysis/sm_contents.h"
#include "model/placement/blockage.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/kernel_label.h"
#include "model/simulation/deadlock.h"

namespace warpfit {
namespace {

bool isInQueue(const Wait& wait)
{
    return wait.reason == WaitReason::Queue || wait.reason == WaitReason::SpareSmsOnly;
}

Text workWords(const Scenario& scenario, const StreamWork& work)
{
    if (work.kind == WorkKind::Kernel)
        return Text::verbatim(nameOfLaunch(scenario, work));
    return Text(work.kind == WorkKind::Copy ? phrase("a copy") : phrase("an event"));
}

Text carveoutWaitText(const Scenario& scenario, const WaitMoment& moment, const Text& blocker)
{
    const Blockage& blockage = *moment.wait->blockage;
    const Demand demand = demandIn(scenario, moment.launch->kernel);
    const std::string name = nameOfLaunch(scenario, *moment.launch);
    const Shortage& shortage = blockage.shortage;
    const Text problem =
        shortage.carveoutTooSmall   ? Text("But {} needs {}.", name, formatBytes(demand.needsSharedBytes))
        : shortage.carveoutTooLarge ? Text("But {} asks for at most {}.", name, formatBytes(demand.mostSharedBytes))
                                    : Text("Too little of that is free for {}.", name);
    return Text("{} set these SMs to {} of shared memory (their carve-out). {} An SM can change its carve-out only "
                "when it is empty.",
                blocker, formatBytes(blockage.carveoutBytes), problem);
}

} // namespace

Text heldText(const Scenario& scenario, const HostRun& run, const StreamWork& launch)
{
    const Kernel& kernel = scenario.kernels[launch.kernel];
    if (launch.stuck && launch.stuck->heldBlocks > 0)
        return Text("{}.", holderText(scenario, run, launch));
    if (kernel.waitsFor.empty())
        return Text("Its blocks hold their places until {} ends.",
                    nameOfLaunch(scenario, run.work[launch.previousInStream]));
    std::vector<Text> names;
    names.reserve(kernel.waitsFor.size());
    for (const std::string& name : kernel.waitsFor)
        names.push_back(Text::verbatim(kernelLabel(name, 32)));
    return Text("Its blocks hold their places until every block of {} has started.", listText(names));
}

std::string nameOfLaunch(const Scenario& scenario, const StreamWork& launch)
{
    return kernelLabel(scenario.kernels[launch.kernel].name, 32);
}

std::optional<WaitMoment> waitAt(const StreamWork& launch, Nanoseconds timeNs)
{
    const auto wait =
        std::ranges::upper_bound(launch.waits, timeNs, {}, [](const Wait& each) { return each.time.toNs; });
    if (wait == launch.waits.end() || timeNs < launch.issuedNs)
        return std::nullopt;
    return WaitMoment{&launch, &*wait, timeNs};
}

const StreamWork* blockerOf(const HostRun& run, const WaitMoment& moment)
{
    const StreamWork* blocker = moment.wait->blocker < 0 ? nullptr : &run.work[moment.wait->blocker];
    while (isInQueue(*moment.wait)) {
        const auto ahead = waitAt(*blocker, moment.timeNs);
        if (!ahead || !isInQueue(*ahead->wait))
            break;
        blocker = &run.work[ahead->wait->blocker];
    }
    return blocker;
}

Text waitText(const Scenario& scenario, const HostRun& run, const WaitMoment& moment)
{
    const StreamWork* other = blockerOf(run, moment);
    const Text blocker = other != nullptr ? workWords(scenario, *other) : Text();
    const Blockage* blockage = moment.wait->blockage.get();
    const bool isFinal = moment.launch->stuck && moment.wait == &moment.launch->waits.back();
    switch (moment.wait->reason) {
    case WaitReason::Stream:
        return Text(other->kind == WorkKind::Kernel
                        ? phrase("Waits for {}: kernels in one stream run one after another.")
                        : phrase("Waits for {}: a stream does its work in order."),
                    blocker);
    case WaitReason::Event:
        return Text("Waits for an event, which comes after {} in {}.", blocker, streamText(other->stream));
    case WaitReason::DefaultStream:
        return Text("Waits for {} in {}: the default stream and blocking streams wait for each other.", blocker,
                    streamText(other->stream));
    case WaitReason::Connection:
        return Text(
            "Waits behind {} of {}, which cannot start yet. The streams share {}, and a kernel is waiting in each one.",
            blocker, streamText(other->stream),
            plural(scenario.connections, "{} hardware queue", "{} hardware queues"));
    case WaitReason::KernelLimit:
        return Text("Waits for a kernel to finish: this GPU runs at most {} at once.",
                    scenario.gpu.maxConcurrentKernels);
    case WaitReason::Queue:
        if (scenario.kernels[other->kernel].cooperative && !scenario.kernels[moment.launch->kernel].cooperative)
            return Text(
                "Waits behind {}: a cooperative launch has the highest priority, even while its grid does not fit.",
                blocker);
        return Text(
            other->priority < moment.launch->priority && !scenario.kernels[other->kernel].cooperative
                ? phrase("Waits behind {}, which has a higher priority. Only the first kernel in the queue can start "
                         "blocks.")
                : phrase(
                      "Waits behind {}, which was ready first. Only the first kernel in the queue can start blocks."),
            blocker);
    case WaitReason::SpareSmsOnly:
        return Text("Runs only on the SMs that the clusters of {} cannot use. That kernel gets the other SMs first.",
                    blocker);
    case WaitReason::OwnBlocks:
        return Text(isFinal
                        ? phrase("Its own blocks fill {}, {} at a time. They are waiting, so none of them ends.")
                        : phrase("Its own blocks fill {}, {} at a time. The next block starts when one of them ends."),
                    Text(scenario.kernels[moment.launch->kernel].partition.empty() ? phrase("the GPU")
                                                                                   : phrase("its partition")),
                    blockage->runningBlocks);
    case WaitReason::WholeGrid:
        return Text("A cooperative grid starts only when all of it fits. Beside {}, there is room for {} of its {}.",
                    blocker, blockage->fittingBlocks, blocksText(blockage->waitingBlocks));
    case WaitReason::Carveout:
        return carveoutWaitText(scenario, moment, blocker);
    case WaitReason::SubPartition:
        return Text("SM {} has enough room in total for its next block. But the warps are spread over {} "
                    "sub-partitions, and one of them is full. Smaller blocks or fewer registers would fit.",
                    blockage->sm, scenario.gpu.subPartitions);
    case WaitReason::Cluster:
        return Text(
            demandIn(scenario, moment.launch->kernel).blocksPerSm > 1
                ? phrase("Its next cluster waits for {} SMs with room in one group. They must be pairs of neighbours.")
                : phrase("Its next cluster waits for {} SMs with room in one group. Some SMs have room, but no group "
                         "has so many."),
            scenario.kernels[moment.launch->kernel].clusterSize());
    case WaitReason::Room:
        break;
    }
    return Text(
        scenario.kernels[moment.launch->kernel].partition.empty()
            ? phrase("No SM has room for its next block. On SM {1}, beside {0}, it needs {2}.")
            : phrase("No SM of its partition has room for its next block. On SM {1}, beside {0}, it needs {2}."),
        blocker, blockage->sm, shortageText(blockage->shortage));
}

} // namespace warpfit
