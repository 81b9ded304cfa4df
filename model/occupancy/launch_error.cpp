#include "model/occupancy/launch_error.h"

#include "model/occupancy/curves.h"
#include "model/occupancy/warpgroups.h"

#include <utility>

namespace warpfit {
namespace {

Text shapeText(const Dim3& size)
{
    return size.x == size.count() ? Text("{}", size.x) : Text("{} × {} × {}", size.x, size.y, size.z);
}

Text blockExceedsSmText(const Gpu& gpu, const Occupancy& occupancy)
{
    const BlockFootprint& block = occupancy.block;
    if (occupancy.limit(SmResource::Warps) == 0)
        return Text("A block has {}, but an SM has room for only {}.", warpsText(block.warps), gpu.maxWarpsPerSm);
    if (occupancy.limit(SmResource::Registers) == 0)
        return Text("A block needs {} registers, but an SM has only {}.",
                    block.regsPerWarp * roundUp(block.warps, gpu.subPartitions), gpu.regsPerSm);
    if (occupancy.limit(SmResource::Shared) == 0)
        return Text("A block needs {} of shared memory, but an SM has only {}.", formatBytes(block.sharedBytes),
                    formatBytes(gpu.sharedBytesPerSm));
    return Text("A block needs {} barriers, but an SM has only {}.", block.barriers, gpu.barriersPerSm);
}

Text cooperativeGridText(const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    const std::int64_t limit = cooperativeLimit(gpu, kernel, occupancy);
    const int size = kernel.clusterSize();
    return Text(
        "A cooperative grid must fit all at once. This one has {}, but there is room for only {} ({}).",
        blocksText(gridBlocks(gpu, kernel, occupancy)), limit,
        size > 1 ? Text::counted(limit / size, "{} cluster of {}", "{} clusters of {}", limit / size, size)
                 : Text("{} × {} per SM", plural(gpu.sms, "{} SM", "{} SMs"), blocksText(occupancy.fittingBlocks())));
}

Text faultText(const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    const auto tooMuchShared = [](const char* pattern, int bytes, int limit) {
        return Text(pattern, formatBytes(bytes), formatBytes(bytes - limit), formatBytes(limit));
    };
    switch (occupancy.fault) {
    case LaunchFault::ThreadsPerBlock:
        return Text("A block has {} threads, which is {} over the limit of {}.", kernel.threadCount(),
                    kernel.threadCount() - gpu.maxThreadsPerBlock, gpu.maxThreadsPerBlock);
    case LaunchFault::BlockDepth:
        return Text("A block has {} threads along z, which is {} over the limit of {}.", kernel.threads.z,
                    kernel.threads.z - maxBlockDepth, maxBlockDepth);
    case LaunchFault::RegistersPerThread: {
        const int limit = knobRange(gpu, Knob::Registers).max;
        return Text("A thread has {} registers, which is {} over the limit of {}.", kernel.regs, kernel.regs - limit,
                    limit);
    }
    case LaunchFault::RegistersPerBlock: {
        const std::int64_t needed = checkedRegsPerBlock(gpu, occupancy.block);
        const std::int64_t warps = needed / occupancy.block.regsPerWarp;
        return Text(
            warps == occupancy.block.warps
                ? phrase("A block needs {0} registers ({1} × {2}), which is {3} over the limit of {4} per block.")
                : phrase("A block needs {0} registers, which is {3} over the limit of {4} per block. The GPU counts "
                         "its {1} as {5}, with {2} registers each."),
            needed, warpsText(occupancy.block.warps), occupancy.block.regsPerWarp, needed - gpu.regsPerBlock,
            gpu.regsPerBlock, warps);
    }
    case LaunchFault::StaticShared:
        return tooMuchShared(
            kernel.staticSharedBytes > gpu.maxSharedBytesPerBlock()
                ? phrase("A block has {} of static shared memory, which is {} over the limit of {}.")
            : gpu.cc >= firstSpecificTarget
                ? phrase(
                      "A block has {} of static shared memory, which is {} over the limit of {}. To have more, make it "
                      "dynamic, or compile for a target that ends in \"a\", as sm_90a does.")
                : phrase(
                      "A block has {} of static shared memory, which is {} over the limit of {}. Only dynamic shared "
                      "memory can be larger."),
            kernel.staticSharedBytes, maxStaticSharedBytes(gpu, kernel));
    case LaunchFault::SharedPerBlock:
        return tooMuchShared(phrase("A block has {} of shared memory, which is {} over the limit of {} per block."),
                             kernel.sharedBytes(), gpu.maxSharedBytesPerBlock());
    case LaunchFault::GridSize:
        return Text("A grid of {} is over the limit of {}.", shapeText(kernel.grid.value_or(Dim3())),
                    shapeText(maxGrid));
    case LaunchFault::ClusterSize:
        if (gpu.maxClusterSize <= 1)
            return Text("Clusters need compute capability 9.0, but this GPU has {}.", gpu.cc.str());
        return Text("A cluster has {} blocks, which is {} over the limit of {}.", kernel.clusterSize(),
                    kernel.clusterSize() - gpu.maxClusterSize, gpu.maxClusterSize);
    case LaunchFault::ClusterGrid:
        return Text("A grid of {} is not a whole number of clusters of {}.", shapeText(kernel.grid.value_or(Dim3())),
                    shapeText(kernel.cluster));
    case LaunchFault::ClusterRoom:
        return Text("A cluster of {0} blocks needs {0} SMs in one group, but the largest group has only {1}.",
                    kernel.clusterSize(), std::ranges::max(smGroupSizes(gpu)));
    case LaunchFault::TensorMemory:
        return Text(gpu.tmemColumnsPerSm == 0
                        ? phrase("A block needs {0} columns of tensor memory, but this GPU has none.")
                        : phrase("A block needs {0} columns of tensor memory, but an SM has only {1}."),
                    kernel.tmemColumns, gpu.tmemColumnsPerSm);
    case LaunchFault::CooperativeGrid:
        return cooperativeGridText(gpu, kernel, occupancy);
    case LaunchFault::WarpgroupInstruction:
    case LaunchFault::WarpgroupCount:
    case LaunchFault::WarpgroupPool:
        return warpgroupFaultText(gpu, kernel, occupancy);
    case LaunchFault::BlockExceedsSm:
    case LaunchFault::None:
        break;
    }
    return blockExceedsSmText(gpu, occupancy);
}

Text symptomText(LaunchFault fault)
{
    const auto reports = [](const char* error, const char* words) {
        return Text("CUDA reports {} (\"{}\").", error, words);
    };
    switch (fault) {
    case LaunchFault::ThreadsPerBlock:
    case LaunchFault::BlockDepth:
    case LaunchFault::GridSize:
        return reports("cudaErrorInvalidConfiguration", "invalid configuration argument");
    case LaunchFault::RegistersPerThread:
        return Text("The compiler never gives a thread more. It would keep the rest in slow local memory.");
    case LaunchFault::StaticShared:
        return Text("The compiler stops with \"uses too much shared data\".");
    case LaunchFault::SharedPerBlock:
        return reports("cudaErrorInvalidValue", "invalid argument");
    case LaunchFault::ClusterSize:
    case LaunchFault::ClusterGrid:
    case LaunchFault::ClusterRoom:
        return reports("cudaErrorInvalidClusterSize",
                       "a kernel launch error has occurred due to cluster misconfiguration");
    case LaunchFault::CooperativeGrid:
        return reports("cudaErrorCooperativeLaunchTooLarge", "too many blocks in cooperative launch");
    case LaunchFault::TensorMemory:
        return Text("The allocation can never be granted.");
    case LaunchFault::WarpgroupInstruction:
        return Text("The compiler refuses it.");
    case LaunchFault::WarpgroupCount:
        return Text("The pool cannot be checked without one count for each.");
    case LaunchFault::WarpgroupPool:
        return Text("CUDA reports nothing: setmaxnreg waits for those registers for ever, so the kernel hangs.");
    default:
        return reports("cudaErrorLaunchOutOfResources", "too many resources requested for launch");
    }
}

/// Cuts registers or threads, whichever loses the smaller share, until a block fits.
Text shrinkBlock(const Gpu& gpu, Kernel& kernel)
{
    // Without the faults that later rounds mend.
    const Kernel block{.threads = {kernel.threadCount()}, .regs = kernel.regs, .barriers = 0};
    std::optional<std::pair<Knob, int>> best;
    const auto kept = [&](Knob knob, int value) { return ratio(value, knobValue(kernel, knob)); };
    for (const Knob knob : {Knob::Registers, Knob::Threads}) {
        const auto value = largestValueGiving(gpu, block, knob, 1);
        if (value && (!best || kept(knob, *value) > kept(best->first, best->second)))
            best = {knob, *value};
    }
    const auto [knob, value] = best.value_or(std::pair(Knob::Threads, std::min(warpSize, kernel.threadCount())));
    setKnob(kernel, knob, value);
    return knobText(knob, value);
}

/// Mends one fault, and says what it changed.
Text mendFault(const Gpu& gpu, Kernel& kernel, const Occupancy& occupancy)
{
    const auto set = [&](Knob knob, int value) {
        setKnob(kernel, knob, value);
        return knobText(knob, value);
    };
    const Dim3 grid = kernel.grid.value_or(Dim3());
    switch (occupancy.fault) {
    case LaunchFault::ThreadsPerBlock:
        return set(Knob::Threads, gpu.maxThreadsPerBlock);
    case LaunchFault::BlockDepth:
        kernel.threads = {kernel.threadCount()};
        return Text("the same threads along x");
    case LaunchFault::RegistersPerThread:
        return set(Knob::Registers, knobRange(gpu, Knob::Registers).max);
    case LaunchFault::StaticShared:
        if (maxStaticSharedBytes(gpu, kernel) > gpu.sharedBytesPerBlock)
            return set(Knob::Shared, gpu.maxSharedBytesPerBlock());
        kernel.dynamicSharedBytes += std::exchange(kernel.staticSharedBytes, 0);
        return Text("the static shared memory made dynamic");
    case LaunchFault::SharedPerBlock:
        return set(Knob::Shared, gpu.maxSharedBytesPerBlock());
    case LaunchFault::GridSize:
        kernel.grid = {std::min(grid.count(), maxGrid.x)};
        return Text("a grid of {}", shapeText(*kernel.grid));
    case LaunchFault::ClusterSize:
    case LaunchFault::ClusterRoom:
        kernel.cluster = {std::clamp(gpu.maxClusterSize, 1, std::ranges::max(smGroupSizes(gpu)))};
        return kernel.clusterSize() == 1 ? Text("no clusters") : Text("clusters of {}", kernel.clusterSize());
    case LaunchFault::ClusterGrid: {
        const Dim3 unit = grid.x == grid.count() ? Dim3{kernel.clusterSize()} : kernel.cluster;
        const auto fit = [](std::int64_t side, std::int64_t step, std::int64_t max) {
            return std::min(roundUp(side, step), max / step * step);
        };
        kernel.grid = {fit(grid.x, unit.x, maxGrid.x), fit(grid.y, unit.y, maxGrid.y), fit(grid.z, unit.z, maxGrid.z)};
        return Text("a grid of {}", shapeText(*kernel.grid));
    }
    case LaunchFault::TensorMemory:
        kernel.tmemColumns = gpu.tmemColumnsPerSm - gpu.tmemColumnsPerSm % tmemColumnUnit;
        return Text(kernel.tmemColumns == 0 ? phrase("no tensor memory") : phrase("{} columns of tensor memory"),
                    kernel.tmemColumns);
    case LaunchFault::CooperativeGrid:
        kernel.grid = {cooperativeLimit(gpu, kernel, occupancy)};
        return Text("a grid of {}", shapeText(*kernel.grid));
    case LaunchFault::WarpgroupInstruction:
    case LaunchFault::WarpgroupCount:
    case LaunchFault::WarpgroupPool:
        return mendWarpgroups(gpu, kernel, occupancy);
    default:
        break;
    }
    if (occupancy.limit(SmResource::Barriers) == 0)
        return plural(kernel.barriers = gpu.barriersPerSm, "{} barrier", "{} barriers");
    if (occupancy.limit(SmResource::Shared) == 0)
        return set(Knob::Shared,
                   std::max(0, kernel.sharedBytes() - (occupancy.block.sharedBytes - gpu.sharedBytesPerSm) -
                                   gpu.sharedUnitBytes));
    return shrinkBlock(gpu, kernel);
}

} // namespace

Text LaunchError::message() const
{
    return joinedText(cure.empty() ? std::vector{cause, symptom} : std::vector{cause, symptom, cure}, phrase("{} {}"));
}

Text launchFaultText(const Gpu& gpu, const Kernel& kernel)
{
    return faultText(gpu, kernel, occupancyOf(gpu, kernel));
}

std::optional<LaunchError> explainLaunchError(const Gpu& gpu, const Kernel& kernel)
{
    Occupancy occupancy = occupancyOf(gpu, kernel);
    if (occupancy.launches())
        return std::nullopt;
    LaunchError error{faultText(gpu, kernel, occupancy), symptomText(occupancy.fault)};
    Kernel mended = kernel;
    std::vector<Text> changes;
    // Bounded, because a toy GPU may run nothing at all.
    constexpr int mostFaults = 12;
    while (!occupancy.launches() && countOf(changes) < mostFaults) {
        changes.push_back(mendFault(gpu, mended, occupancy));
        occupancy = occupancyOf(gpu, mended);
    }
    if (occupancy.launches()) {
        error.nearest = mended;
        error.cure = Text("It runs with {}.", listText(changes));
        if (mended.clusterSize() > portableClusterSize)
            error.cure =
                Text("{} Clusters of more than {} blocks also need cudaFuncAttributeNonPortableClusterSizeAllowed.",
                     error.cure, portableClusterSize);
    }
    return error;
}

} // namespace warpfit
