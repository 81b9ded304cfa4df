#include "model/analysis/sm_contents.h"

#include "model/host/host_run.h"
#include "model/occupancy/launch_error.h"
#include "model/placement/chip.h"
#include "model/placement/kernel_gpus.h"
#include "model/placement/rules.h"
#include "model/scenario/partition_sizes.h"

#include <utility>

namespace warpfit {
namespace {

/// A block that the GPU refuses still gets drawn over the resources that it lacks.
Shortage refusedShortage(const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    const BlockFootprint& block = occupancy.block;
    const std::array<std::int64_t, everySmResource.size()> excess{
        block.warps - std::min(gpu.maxWarpsPerSm, gpu.maxThreadsPerBlock / warpSize),
        0,
        checkedRegsPerBlock(gpu, block) - std::min(gpu.regsPerBlock, gpu.regsPerSm),
        kernel.sharedBytes() - gpu.maxSharedBytesPerBlock(),
        block.barriers - gpu.barriersPerSm,
        block.tmemColumns - gpu.tmemColumnsPerSm};
    Shortage shortage;
    for (std::size_t i = 0; i < excess.size(); ++i)
        shortage.lacking[i] = occupancy.limit(everySmResource[i]) == 0
                                  ? static_cast<int>(std::clamp<std::int64_t>(excess[i], 0, noLimit))
                                  : 0;
    return shortage;
}

Text roomText(const Snapshot& snapshot, Nanoseconds timeNs, int kernel, int room)
{
    const Text fit = plural(room, "{} more block would fit", "{} more blocks would fit");
    const int launch = snapshot.launchAt(kernel, timeNs);
    if (launch < 0)
        return Text(snapshot.launchesOf(kernel).empty() ? phrase("{}.") : phrase("{}, but the kernel has finished."),
                    fit);
    const StreamWork& work = snapshot.simulation.run->work[launch];
    if (timeNs >= work.lastStartNs)
        return Text("{}, but every block of the grid has already started.", fit);
    return Text(timeNs < work.issuedNs ? phrase("{}, but the kernel is not launched yet.")
                                       : phrase("{}, but the kernel is waiting."),
                fit);
}

bool isOpenTo(const Scenario& scenario, int kernel, int sm)
{
    const int partition = partitionOf(scenario, scenario.kernels[kernel]);
    return partition < 0 ||
           std::ranges::any_of(Chip(scenario.gpu, scenario.partitions).partitionGroups[partition],
                               [&](const std::vector<int>& group) { return std::ranges::count(group, sm) > 0; });
}

/// The resource must be lacking.
Text needText(const Shortage& shortage, SmResource resource)
{
    const int needed = shortage.needed[static_cast<std::size_t>(resource)];
    const int unused = shortage.unused[static_cast<std::size_t>(resource)];
    const int usable = needed - shortage.of(resource);
    const bool isShared = resource == SmResource::Shared;
    const Text need = isShared                               ? Text("{} of shared memory", formatBytes(needed))
                      : resource == SmResource::Registers    ? plural(needed, "{} register", "{} registers")
                      : resource == SmResource::Warps        ? plural(needed, "{} warp slot", "{} warp slots")
                      : resource == SmResource::Blocks       ? Text("a block slot")
                      : resource == SmResource::TensorMemory ? Text("{} columns of tensor memory", needed)
                                                             : plural(needed, "{} barrier", "{} barriers");
    if (unused == 0)
        return Text("{}, but none is free", need);
    if (isShared && usable < unused)
        return Text("{} in one piece, but the largest piece of the {} that are free is {}", need, formatBytes(unused),
                    formatBytes(usable));
    if (isShared)
        return Text::meaning("bytes", "{}, but only {} are free", need, formatBytes(unused));
    if (usable < unused)
        return Text("{}. The SM has {} free, but too few in the sub-partitions that its warps would go to", need,
                    unused);
    // Registers are drawn on several bars, so their shortfall cannot be read off the picture.
    if (resource == SmResource::Registers)
        return Text("{}, but only {} are free ({} short)", need, unused, needed - unused);
    return Text::counted(unused, "{}, but only {} is free", "{}, but only {} are free", need, unused);
}

} // namespace

Demand demandIn(const Scenario& scenario, int kernel)
{
    return demandOf(scenario.gpu, scenario.kernels[kernel], occupancyOf(scenario.gpu, scenario.kernels[kernel]));
}

SmState smStateAt(const TraceIndex& index, Moment moment)
{
    const Gpu& gpu = index.scenario().gpu;
    const auto withBlocksOf = [&](int sm) {
        SmState state(gpu);
        int kernel = -1;
        Demand demand;
        for (const BlockRef ref : index.blocksAt(sm, moment.timeNs)) {
            if (std::exchange(kernel, ref.kernel) != ref.kernel)
                demand = demandIn(index.scenario(), kernel);
            state.add(demand, index.block(ref).layout);
        }
        return state;
    };
    SmState state = withBlocksOf(moment.sm);
    if (const int mate = placementRules(gpu).carveoutMateOf(moment.sm, gpu.sms); mate >= 0)
        state.followCarveoutOf(withBlocksOf(mate));
    return state;
}

SmContents smContentsAt(const Snapshot& snapshot, Moment moment, int kernel)
{
    const Scenario& scenario = snapshot.scenario;
    const Gpu gpu = gpuOf(scenario, scenario.kernels[kernel]);
    const Occupancy occupancy = occupancyOf(gpu, scenario.kernels[kernel]);
    SmContents contents{.carveoutBytes = scenario.gpu.sharedBytesPerSm, .kernel = kernel, .next = occupancy.block};
    for (const BlockRef ref : snapshot.index.blocksAt(moment.sm, moment.timeNs))
        contents.blocks.push_back({ref.kernel, snapshot.index.numberInGrid(ref), demandIn(scenario, ref.kernel).block,
                                   snapshot.index.block(ref).layout});
    contents.residentCount = countOf(contents.blocks);

    if (const auto error = explainLaunchError(gpu, scenario.kernels[kernel])) {
        contents.shortage = refusedShortage(scenario.gpu, scenario.kernels[kernel], occupancy);
        contents.nextWarps = SmState(scenario.gpu).dealWarps(occupancy.block.warps);
        contents.verdict = Text::meaning("two sentences", "{} {}", error->cause, error->cure);
    } else if (!isOpenTo(scenario, kernel, moment.sm)) {
        contents.verdict = Text("This SM is outside the partition \"{}\", so it takes no block of this kernel.",
                                shortened(scenario.kernels[kernel].partition, 32));
    } else {
        const Demand demand = demandIn(scenario, kernel);
        SmState state = smStateAt(snapshot.index, moment);
        while (state.room(demand) > 0) {
            contents.blocks.push_back({kernel, std::nullopt, demand.block, state.nextLayout(demand)});
            state.add(demand, contents.blocks.back().layout);
        }
        contents.shortage = state.shortage(demand);
        const int room = countOf(contents.blocks) - contents.residentCount;
        contents.nextWarps = state.dealWarps(demand.block.warps);
        contents.room = room == 0 ? Text() : roomText(snapshot, moment.timeNs, kernel, room);
        contents.verdict = verdictOf(contents);
    }
    if (!contents.blocks.empty())
        contents.carveoutBytes = contents.blocks[0].layout.carveoutBytes;
    return contents;
}

Text verdictOf(const SmContents& contents)
{
    const Text needs = shortageText(contents.shortage);
    return contents.room.empty() ? Text("The next block needs {}.", needs)
                                 : Text("{} After that, the next block needs {}.", contents.room, needs);
}

Text shortageText(const Shortage& shortage)
{
    std::vector<Text> parts;
    for (const SmResource resource : everySmResource) {
        if (shortage.of(resource) > 0 && !(resource == SmResource::Shared && shortage.sharedIsNoCause))
            parts.push_back(needText(shortage, resource));
    }
    if (shortage.of(SmResource::Shared) == 0 && (shortage.carveoutTooSmall || shortage.carveoutTooLarge))
        parts.emplace_back(shortage.carveoutTooSmall
                               ? phrase("an SM with a larger carve-out")
                               : phrase("an SM whose carve-out is no larger than the kernel asks for"));
    return parts.empty() ? Text("a place for a block of a cluster, but none is free")
                         : joinedText(parts, phrase("{}. It also needs {}"));
}

} // namespace warpfit
