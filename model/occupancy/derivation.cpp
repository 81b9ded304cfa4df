#include "model/occupancy/derivation.h"

#include "model/occupancy/curves.h"
#include "model/occupancy/warpgroups.h"

namespace warpfit {
namespace {

/// Cut, not rounded, and with enough digits that a quotient with a remainder never looks whole.
std::string cutQuotient(std::int64_t pool, std::int64_t each)
{
    int decimals = 1;
    std::int64_t scale = 10;
    for (; pool % each != 0 && pool % each * scale < each; scale *= 10)
        ++decimals;
    return formatDecimal(ratio(pool * scale / each, scale), decimals);
}

/// "164 KiB ÷ 49 KiB = 3.3, rounded down to 3 blocks", where `whole` is "3 blocks".
Text divisionText(const Text& division, std::int64_t pool, std::int64_t each, const Text& whole)
{
    return pool % each == 0 ? Text("{} = {}", division, whole)
                            : Text("{} = {}, rounded down to {}", division, cutQuotient(pool, each), whole);
}

Text blocksDivision(const Text& division, std::int64_t pool, std::int64_t perBlock)
{
    return divisionText(division, pool, perBlock, blocksText(pool / perBlock));
}

void setPlainDivision(ResourceDerivation& part, std::int64_t pool, std::int64_t perBlock, const Text& division)
{
    part.textbookBlocks = perBlock == 0 ? noLimit : static_cast<int>(pool / perBlock);
    part.textbookLine =
        perBlock == 0 ? Text("The kernel uses none, so there is no limit") : blocksDivision(division, pool, perBlock);
}

void noteRules(ResourceDerivation& part, const std::vector<Text>& rules)
{
    if (part.blocks != part.textbookBlocks)
        part.difference = Text("They differ because {}.", listText(rules));
}

void deriveWarps(ResourceDerivation& part, const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    const int threads = kernel.threadCount();
    const int warps = occupancy.block.warps;
    const int pool = gpu.maxWarpsPerSm * warpSize;
    const bool hasWholeWarps = threads % warpSize == 0;
    const bool tooLarge = threads > gpu.maxThreadsPerBlock;
    const Text asked = knobText(Knob::Threads, threads);
    part.title = Text(gpu.textbook ? phrase("Threads") : phrase("Warp slots"));
    if (gpu.textbook && !hasWholeWarps)
        part.lines.emplace_back(phrase("Warps have 32 threads, so a block of {} counts as {}"), asked,
                                warps * warpSize);
    else if (!hasWholeWarps)
        part.lines.emplace_back(phrase("{} ÷ 32 = {}, rounded up to {} per block"), asked,
                                cutQuotient(threads, warpSize), warpsText(warps));
    else if (!gpu.textbook)
        part.lines.emplace_back(phrase("{} ÷ 32 = {} per block"), asked, warpsText(warps));

    if (tooLarge)
        part.lines.emplace_back(phrase("A block can have at most {} threads"), gpu.maxThreadsPerBlock);
    else
        part.lines.push_back(blocksDivision(gpu.textbook
                                                ? Text("{} threads per SM ÷ {} threads", pool, warps * warpSize)
                                                : Text("{} warp slots ÷ {}", gpu.maxWarpsPerSm, warpsText(warps)),
                                            gpu.maxWarpsPerSm, warps));
    setPlainDivision(part, pool, threads, Text("{} threads per SM ÷ {}", pool, asked));
    noteRules(part,
              {tooLarge ? Text("one block may not have so many threads") : Text("threads come in whole warps of 32")});
}

void addSubPartitionLines(std::vector<Text>& lines, const Gpu& gpu, const BlockFootprint& block)
{
    const int perPartition = gpu.regsPerSm / gpu.subPartitions;
    const int warps = perPartition / block.regsPerWarp;
    lines.emplace_back(phrase("The SM has {} sub-partitions, each with {} registers"), gpu.subPartitions, perPartition);
    lines.push_back(divisionText(Text("{} ÷ {}", perPartition, block.regsPerWarp), perPartition, block.regsPerWarp,
                                 plural(warps, "{} warp in each", "{} warps in each")));
    lines.push_back(blocksDivision(Text("{} × {} ÷ {}", gpu.subPartitions, warpsText(warps), warpsText(block.warps)),
                                   std::int64_t{warps} * gpu.subPartitions, block.warps));
}

void deriveRegisters(ResourceDerivation& part, const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy,
                     FinerRules shown)
{
    const BlockFootprint& block = occupancy.block;
    const int asked = kernel.regs * warpSize;
    const std::int64_t perBlock = std::int64_t{block.regsPerWarp} * block.warps;
    const std::int64_t inOnePool = gpu.regsPerSm / perBlock;
    const int inPartitions = gpu.regsPerSm / gpu.subPartitions / block.regsPerWarp * gpu.subPartitions / block.warps;
    const bool refused = part.blocks == 0 && inPartitions > 0;
    const Text regs = knobText(Knob::Registers, kernel.regs);
    part.title = Text("Registers");
    if (gpu.textbook)
        part.lines.emplace_back(phrase("{} × {} threads = {} registers per block"), regs,
                                std::int64_t{block.warps} * warpSize, perBlock);
    else
        part.lines.emplace_back(phrase("{} × 32 threads = {} registers per warp"), regs, asked);
    if (asked != block.regsPerWarp)
        part.lines.emplace_back(phrase("The GPU rounds that up to {}, a multiple of {}"), block.regsPerWarp,
                                gpu.regUnitPerWarp);
    if (!kernel.warpgroupRegs.empty())
        std::ranges::move(registerPoolSums(kernel, block), std::back_inserter(part.lines));
    if (inPartitions < inOnePool || (shown == FinerRules::All && gpu.subPartitions > 1)) {
        addSubPartitionLines(part.lines, gpu, block);
    } else {
        if (!gpu.textbook && block.warps > 1)
            part.lines.emplace_back(phrase("{} × {} = {} per block"), block.regsPerWarp, warpsText(block.warps),
                                    perBlock);
        part.lines.push_back(blocksDivision(Text("{} per SM ÷ {}", gpu.regsPerSm, perBlock), gpu.regsPerSm, perBlock));
    }
    if (refused)
        part.lines.emplace_back(phrase("But one thread or one block may not have so many registers"));

    setPlainDivision(part, gpu.regsPerSm, std::int64_t{kernel.regs} * kernel.threadCount(),
                     Text("{} ÷ ({} × {})", gpu.regsPerSm, kernel.threadCount(), kernel.regs));
    // Each rule is named only where it costs a block.
    const std::int64_t wholeWarps = gpu.regsPerSm / (std::int64_t{asked} * block.warps);
    std::vector<Text> rules;
    if (wholeWarps < part.textbookBlocks)
        rules.emplace_back(phrase("a warp takes registers for 32 threads, even if it has fewer"));
    if (inOnePool < wholeWarps)
        rules.emplace_back(phrase("a warp gets registers in units of {}"), gpu.regUnitPerWarp);
    if (inPartitions < inOnePool)
        rules.emplace_back(phrase("the {} sub-partitions cannot share their registers"), gpu.subPartitions);
    if (refused)
        rules.emplace_back(phrase("one thread or one block may not have so many registers"));
    noteRules(part, rules);
}

void deriveShared(ResourceDerivation& part, const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy,
                  FinerRules shown)
{
    const int own = kernel.sharedBytes();
    const int reserved = own + gpu.reservedSharedBytes;
    const int taken = occupancy.block.sharedBytes;
    const int pool = occupancy.sharedPoolBytes;
    const int all = gpu.sharedBytesPerSm;
    part.title = Text("Shared memory");
    if (reserved != own)
        part.lines.emplace_back(phrase("{} + {} for the driver = {} per block"), formatBytes(own),
                                formatBytes(gpu.reservedSharedBytes), formatBytes(reserved));
    if (taken != reserved)
        part.lines.emplace_back(phrase("The GPU rounds {} up to {}"), formatBytes(reserved), formatBytes(taken));
    if (pool != all)
        part.lines.emplace_back(
            phrase("With a {}% carve-out, {} of the SM's {} are shared memory, and the rest is L1 cache"),
            kernel.carveoutPercent.value_or(100), formatBytes(pool), formatBytes(all));
    part.lines.push_back(blocksDivision(Text("{} ÷ {}", formatBytes(pool), formatBytes(taken)), pool, taken));
    if (part.blocks < pool / taken)
        part.lines.emplace_back(phrase("But one block may not have so much shared memory"));
    else if (shown == FinerRules::All && gpu.hasCarveouts() && !kernel.carveoutPercent)
        part.lines.emplace_back(
            phrase("The driver sets aside enough of the {} for the blocks (the carve-out), and the rest "
                   "is L1 cache"),
            formatBytes(all));

    setPlainDivision(part, all, own, Text("{} ÷ {}", formatBytes(all), formatBytes(own)));
    std::vector<Text> rules;
    if (all / reserved < part.textbookBlocks)
        rules.emplace_back(phrase("the driver reserves {} for each block"), formatBytes(gpu.reservedSharedBytes));
    if (all / taken < all / reserved)
        rules.emplace_back(phrase("shared memory comes in units of {}"), formatBytes(gpu.sharedUnitBytes));
    if (pool / taken < all / taken)
        rules.emplace_back(phrase("the carve-out gives part of the memory to the L1 cache"));
    if (part.blocks < pool / taken)
        rules.emplace_back(phrase("one block may not have so much shared memory"));
    noteRules(part, rules);
}

/// A limit that comes only from the driver's reserve, or from the one barrier that every kernel has.
bool isIncidental(const Kernel& kernel, SmResource resource)
{
    return (resource == SmResource::Shared && kernel.sharedBytes() == 0) ||
           (resource == SmResource::Barriers && kernel.barriers <= 1);
}

Text conclusionText(const Gpu& gpu, const Occupancy& occupancy)
{
    const Text blocks = blocksText(occupancy.blocksPerSm);
    const std::string share = formatPercent(occupancy.fraction());
    if (gpu.textbook)
        return Text("{} × {} threads = {} of the SM's {} threads = {}", blocks,
                    std::int64_t{occupancy.block.warps} * warpSize, occupancy.warpsPerSm() * warpSize,
                    gpu.maxWarpsPerSm * warpSize, share);
    return Text("{} × {} = {} of the SM's {} warps = {}", blocks, warpsText(occupancy.block.warps),
                occupancy.warpsPerSm(), gpu.maxWarpsPerSm, share);
}

ResourceDerivation deriveResource(const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy, SmResource resource,
                                  FinerRules shown)
{
    ResourceDerivation part{
        .resource = resource, .blocks = occupancy.limit(resource), .limiting = occupancy.isLimitedBy(resource)};
    switch (resource) {
    case SmResource::Warps:
        deriveWarps(part, gpu, kernel, occupancy);
        break;
    case SmResource::Registers:
        deriveRegisters(part, gpu, kernel, occupancy, shown);
        break;
    case SmResource::Shared:
        deriveShared(part, gpu, kernel, occupancy, shown);
        break;
    case SmResource::Blocks:
        part.title = Text("Block slots");
        part.lines = {Text("An SM holds at most {}", blocksText(part.blocks))};
        part.textbookBlocks = part.blocks;
        part.textbookLine = blocksText(part.blocks);
        break;
    case SmResource::Barriers:
        part.title = Text("Barriers");
        part.lines = {blocksDivision(Text("{} barriers per SM ÷ {} per block", gpu.barriersPerSm, kernel.barriers),
                                     gpu.barriersPerSm, kernel.barriers)};
        part.textbookLine = Text("Barriers are not counted");
        if (part.limiting)
            noteRules(part, {Text("barriers limit the blocks on compute capability 9.0 and later")});
        break;
    case SmResource::TensorMemory:
        part.title = Text("Tensor memory");
        part.textbookLine =
            blocksDivision(Text("{} columns per SM ÷ {} per block", gpu.tmemColumnsPerSm, occupancy.block.tmemColumns),
                           gpu.tmemColumnsPerSm, occupancy.block.tmemColumns);
        part.textbookBlocks = part.blocks;
        if (occupancy.block.tmemColumns != kernel.tmemColumns)
            part.lines.emplace_back(phrase("The GPU rounds {} columns up to {}"), kernel.tmemColumns,
                                    occupancy.block.tmemColumns);
        part.lines.push_back(part.textbookLine);
        break;
    }
    return part;
}

Text nextBlockText(const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    if (occupancy.isLimitedBy(SmResource::Warps) || occupancy.isLimitedBy(SmResource::Blocks))
        return {};
    // With two limits at once, neither cut gains a block alone.
    Kernel cut = kernel;
    std::vector<Text> cuts;
    for (const auto& [knob, resource] :
         {std::pair{Knob::Shared, SmResource::Shared}, {Knob::Registers, SmResource::Registers}}) {
        if (!occupancy.isLimitedBy(resource))
            continue;
        Kernel alone = kernel;
        setKnob(alone, knob == Knob::Shared ? Knob::Registers : Knob::Shared, 0);
        const auto value = largestValueGiving(gpu, alone, knob, occupancy.blocksPerSm + 1);
        if (!value || *value > knobValue(kernel, knob))
            return {};
        setKnob(cut, knob, *value);
        cuts.push_back(knobText(knob, *value));
    }
    const int blocks = occupancyOf(gpu, cut).blocksPerSm;
    return blocks > occupancy.blocksPerSm ? Text("With {}, an SM would hold {}.", listText(cuts), blocksText(blocks))
                                          : Text();
}

} // namespace

Derivation derive(const Gpu& gpu, const Kernel& kernel)
{
    return derive(gpu, kernel, FinerRules::WhereTheyMatter);
}

Derivation derive(const Gpu& gpu, const Kernel& kernel, FinerRules rules)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    Derivation derivation{.textbookBlocks = noLimit};
    for (const SmResource resource : {SmResource::Warps, SmResource::Registers, SmResource::Shared, SmResource::Blocks,
                                      SmResource::Barriers, SmResource::TensorMemory}) {
        const bool matters = !isIncidental(kernel, resource) || occupancy.isLimitedBy(resource);
        if (occupancy.limit(resource) == noLimit || (!matters && rules != FinerRules::All))
            continue;
        derivation.resources.push_back(deriveResource(gpu, kernel, occupancy, resource, rules));
        derivation.textbookBlocks = std::min(derivation.textbookBlocks, derivation.resources.back().textbookBlocks);
    }
    derivation.conclusion = conclusionText(gpu, occupancy);
    derivation.textbookConclusion = derivation.textbookBlocks == occupancy.blocksPerSm
                                        ? Text("Plain division also gives {}.", blocksText(occupancy.blocksPerSm))
                                        : Text("Plain division gives {}, but this GPU holds {}.",
                                               blocksText(derivation.textbookBlocks), occupancy.blocksPerSm);
    if (occupancy.launches())
        derivation.nextBlock = nextBlockText(gpu, kernel, occupancy);
    return derivation;
}

} // namespace warpfit
