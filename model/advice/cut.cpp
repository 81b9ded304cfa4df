#include "model/advice/cut.h"

#include "model/advice/clause_list.h"
#include "model/occupancy/curves.h"

namespace warpfit {

std::optional<Kernel> smallestCut(const Gpu& gpu, const Kernel& kernel, int blocksPerSm)
{
    Kernel cut = kernel;
    const auto lacks = [&](SmResource resource) { return occupancyOf(gpu, cut).limit(resource) < blocksPerSm; };
    if (lacks(SmResource::Warps) || lacks(SmResource::Blocks))
        return std::nullopt;
    while (cut.barriers > 1 && lacks(SmResource::Barriers))
        --cut.barriers;
    // A larger carve-out costs only L1, so it comes before any cut in shared memory.
    while (cut.carveoutPercent && *cut.carveoutPercent < 100 && lacks(SmResource::Shared))
        ++*cut.carveoutPercent;
    for (const auto& [knob, resource] :
         {std::pair{Knob::Registers, SmResource::Registers}, {Knob::Shared, SmResource::Shared}}) {
        if (!lacks(resource))
            continue;
        // With two limits at once, each is searched with the other out of the way.
        Kernel alone = cut;
        setKnob(alone, knob == Knob::Shared ? Knob::Registers : Knob::Shared, 0);
        const auto value = largestValueGiving(gpu, alone, knob, blocksPerSm);
        if (!value)
            return std::nullopt;
        setKnob(cut, knob, *value);
    }
    return occupancyOf(gpu, cut).blocksPerSm >= blocksPerSm ? std::optional(cut) : std::nullopt;
}

Text cutText(const Kernel& before, const Kernel& after)
{
    std::vector<Text> cuts;
    if (after.regs != before.regs)
        cuts.emplace_back(phrase("registers from {} to {}"), before.regs, after.regs);
    if (after.sharedBytes() != before.sharedBytes())
        cuts.emplace_back(phrase("shared memory from {} to {}"), formatBytes(before.sharedBytes()),
                          formatBytes(after.sharedBytes()));
    if (after.barriers != before.barriers)
        cuts.emplace_back(phrase("barriers from {} to {}"), before.barriers, after.barriers);
    if (after.carveoutPercent == before.carveoutPercent)
        // Translators: the argument is one or more of "registers from 72 to 64" and its like.
        return Text("Cut {}", clauseListText(cuts));
    const int percent = after.carveoutPercent.value_or(100);
    return cuts.empty() ? Text("Raise the carve-out to {}%", percent)
                        : Text("Raise the carve-out to {}%, and cut {}", percent, clauseListText(cuts));
}

} // namespace warpfit
