#include "model/exercises/kind_rules.h"

#include "model/occupancy/derivation.h"
#include "model/occupancy/summary.h"

#include <cmath>
#include <utility>

namespace warpfit {
namespace {

int drawThreads(const Gpu& gpu, SmResource limit, Dice& dice)
{
    if (limit == SmResource::Blocks)
        return 8 * dice.between(2, 4 * gpu.maxWarpsPerSm / gpu.maxBlocksPerSm);
    // Small blocks are the likelier, since they give many more answers than large ones.
    const int most = gpu.maxThreadsPerBlock / dice.pick({1, 2, 4});
    const int unit = dice.pick({warpSize, warpSize, 10});
    return unit * dice.between(divideUp(40, unit), most / unit);
}

} // namespace

const KindRules& rulesOf(ExerciseKind kind)
{
    constexpr std::array rules{blocksRules, occupancyRules, limitRules,   blockSizeRules,
                               wavesRules,  tailRules,      sharingRules, divergenceRules};
    static_assert(rules.size() == exerciseKinds.size());
    return rules[static_cast<std::size_t>(kind)]();
}

void drawKernel(Kernel& kernel, const Gpu& gpu, SmResource limit, Dice& dice)
{
    kernel.threads = {drawThreads(gpu, limit, dice)};
    // What each thread can have on a full SM. A toy GPU may have far fewer than a real one.
    const int evenRegs = std::clamp(gpu.regsPerSm / (gpu.maxWarpsPerSm * warpSize), 2, 64);
    kernel.regs = limit == SmResource::Registers ? dice.between(evenRegs + 1, std::min(168, 5 * evenRegs))
                                                 : dice.between(std::min(16, evenRegs / 2), std::min(64, 2 * evenRegs));
    const int mostKib = limit == SmResource::Shared ? gpu.maxSharedBytesPerBlock() / kib / dice.pick({2, 4, 8})
                                                    : std::min(12, gpu.sharedBytesPerSm / kib / 8);
    const int unitBytes = dice.pick({0, kib, kib, kib, 1000, 500});
    kernel.dynamicSharedBytes = unitBytes * dice.between(1, mostKib);
    kernel.barriers = limit == SmResource::Barriers ? dice.between(3, maxBarriersPerBlock) : 1;
}

bool hasSoleLimit(const Gpu& gpu, const Kernel& kernel, SmResource limit)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    // Some GPUs have one barrier for each block slot, so the two tie; the question then names no barriers.
    const bool unnamedTie =
        kernel.barriers <= 1 && limit == SmResource::Blocks && occupancy.isLimitedBy(SmResource::Barriers);
    return occupancy.launches() && occupancy.isLimitedBy(limit) &&
           std::ranges::count(occupancy.limits, occupancy.blocksPerSm) == (unnamedTie ? 2 : 1);
}

std::vector<std::pair<int, Slip>> miscountedBlocks(const Gpu& gpu, const Kernel& kernel)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    std::vector<std::pair<int, Slip>> counts;
    for (const SmResource resource : smResources) {
        auto others = occupancy.limits;
        others[static_cast<std::size_t>(resource)] = noLimit;
        counts.emplace_back(std::ranges::min(others), slipOfForgetting(resource));
    }
    counts.emplace_back(static_cast<int>(std::ceil(quotientWithout(gpu, kernel, {}))), Slip::RoundedUp);
    return counts;
}

Text kernelNeedsText(const Kernel& kernel, bool withThreads)
{
    const int bytes = kernel.sharedBytes();
    std::vector<Text> parts;
    if (withThreads)
        parts.push_back(Text("{} threads per block", kernel.threadCount()));
    parts.push_back(Text("{} registers per thread", kernel.regs));
    parts.push_back(bytes == 0 ? Text("no shared memory")
                               : Text("{} of shared memory per block",
                                      bytes % kib == 0 ? Text::verbatim(formatBytes(bytes)) : Text("{} bytes", bytes)));
    if (kernel.barriers > 1)
        parts.push_back(Text("{} named barriers", kernel.barriers));
    return listText(parts);
}

Text limitName(const Gpu& gpu, SmResource resource)
{
    return gpu.textbook && resource == SmResource::Warps ? Text("threads") : resourceText(resource);
}

std::vector<Text> limitLines(const Gpu& gpu, const Kernel& kernel)
{
    std::vector<Text> lines;
    for (const ResourceDerivation& part : derive(gpu, kernel).resources) {
        if (part.resource != SmResource::Barriers || kernel.barriers != 1 || part.limiting)
            lines.emplace_back(part.limiting ? phrase("{}: {} (the limit)") : phrase("{}: {}"), part.title,
                               joinedText(part.lines, phrase("{}; {}")));
    }
    return lines;
}

Text roundingHint(const Gpu& gpu)
{
    return gpu.textbook ? Text("Round a block up to whole warps of 32 threads. Its registers are those threads times "
                               "the registers per thread.")
                        : Text("Round a block's threads up to whole warps, and a warp's registers up to their unit. "
                               "Add any reserved shared memory to a block's own, then round that up to its unit.");
}

std::vector<Text> blocksHints(const Gpu& gpu)
{
    std::vector<Text> hints{Text("Take the SM's resources one at a time. How many blocks does each one allow?"),
                            roundingHint(gpu)};
    if (gpu.subPartitions > 1)
        hints.push_back(Text("For registers, first find how many whole warps fit in one sub-partition."));
    hints.push_back(Text("Round each result down to whole blocks. The smallest result decides."));
    return hints;
}

} // namespace warpfit
