#include "model/check/change_verdict.h"

#include "model/import/idle_time.h"
#include "model/occupancy/curves.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/summary.h"

namespace warpfit {
namespace {

enum class Trend : std::uint8_t { Worse, Same, Better };

Trend trendOfCost(std::int64_t before, std::int64_t after)
{
    return after > before ? Trend::Worse : after < before ? Trend::Better : Trend::Same;
}

/// The last values that kept the old blocks per SM.
std::vector<Text> crossedCliffs(const BuiltKernel& before, const BuiltKernel& after, const Gpu& gpu)
{
    std::vector<Text> cliffs;
    for (const Knob knob : {Knob::Registers, Knob::Shared}) {
        const auto most = largestValueGiving(gpu, before.kernel, knob, before.occupancy.blocksPerSm);
        if (most && knobValue(after.kernel, knob) > *most)
            cliffs.push_back(knobText(knob, *most));
    }
    return cliffs;
}

/// The files do not say which size is launched, so the verdict for one size could hide a loss at another.
Text lossAtAnotherSize(Kernel before, Kernel after, const Gpu& gpu)
{
    for (const int threads : {128, 512, 1024, 64}) {
        before.threads = after.threads = {threads};
        const int was = occupancyOf(gpu, before).blocksPerSm;
        if (const int is = occupancyOf(gpu, after).blocksPerSm; is < was)
            return Text("With {} per block, an SM would hold {} instead of {}.",
                        plural(threads, "{} thread", "{} threads"), blocksText(is), was);
    }
    return {};
}

/// A supplied block size gives way to a bound that is lower, which must not hide that the launch now fails.
bool isRefusedByNewBound(const Kernel& before, const Kernel& after)
{
    return after.maxThreads > 0 && after.estimated.contains("threads") && !before.estimated.contains("threads") &&
           before.threadCount() > after.maxThreads;
}

/// By warps, since half as many blocks of twice the size are no loss.
Trend judgeOccupancy(const BuiltKernel& before, const BuiltKernel& after, const Gpu& gpu, std::vector<Text>& reasons)
{
    if (isRefusedByNewBound(before.kernel, after.kernel)) {
        reasons.emplace_back(phrase("Its __launch_bounds__ now allow {}, so CUDA refuses a launch with {}."),
                             plural(after.kernel.maxThreads, "{} thread", "{} threads"), before.kernel.threadCount());
        return Trend::Worse;
    }
    if (after.kernel.maxThreads > 0 && after.kernel.maxThreads < before.kernel.maxThreads)
        reasons.emplace_back(phrase("Its launch bound fell from {} to {}."), before.kernel.maxThreads,
                             plural(after.kernel.maxThreads, "{} thread", "{} threads"));
    if (before.kernel.missing.contains("regs") != after.kernel.missing.contains("regs") && after.occupancy.launches())
        return Trend::Same;
    const Trend trend = trendOfCost(after.occupancy.warpsPerSm(), before.occupancy.warpsPerSm());
    if (trend != Trend::Worse && after.kernel.missing.contains("threads")) {
        if (Text loss = lossAtAnotherSize(before.kernel, after.kernel, gpu); !loss.empty())
            reasons.push_back(std::move(loss));
    }
    if (!before.occupancy.launches() && !after.occupancy.launches())
        reasons.emplace_back(phrase("It cannot launch, before or after."));
    if (trend == Trend::Same)
        return trend;
    if (const auto error = explainLaunchError(gpu, after.kernel)) {
        reasons.emplace_back(phrase("It can no longer launch. {}"), error->message());
        return trend;
    }
    const std::string was = formatPercent(before.occupancy.fraction());
    const std::string is = formatPercent(after.occupancy.fraction());
    const bool sameBlock = before.kernel.threadCount() == after.kernel.threadCount();
    const std::vector<Text> cliffs = sameBlock ? crossedCliffs(before, after, gpu) : std::vector<Text>();
    if (trend == Trend::Better)
        reasons.emplace_back(phrase("Occupancy rose from {} to {}."), was, is);
    else if (cliffs.empty())
        reasons.emplace_back(phrase("Occupancy fell from {} to {}, limited by {}."), was, is,
                             limitingResourcesText(after.occupancy));
    else
        reasons.emplace_back(phrase("Occupancy fell from {} to {}. For {} per SM, it may use at most {}."), was, is,
                             blocksText(before.occupancy.blocksPerSm), listText(cliffs));
    const BuiltKernel& tighter = trend == Trend::Worse ? after : before;
    if (!tighter.kernel.grid || !tighter.occupancy.launches() ||
        tighter.kernel.grid->count() > blocksPerWave(gpu, tighter.kernel, tighter.occupancy))
        return trend;
    reasons.emplace_back(phrase("Its grid fits in one wave either way."));
    return Trend::Same;
}

/// A binary does not tell spills apart from arrays and calls.
Trend judgeLocalMemory(const Kernel& before, const Kernel& after, std::vector<Text>& reasons)
{
    if (!before.localBytes || !after.localBytes || before.localBytes == after.localBytes)
        return Trend::Same;
    reasons.emplace_back(phrase("Each thread has {} of local memory instead of {}, for spills, arrays or calls."),
                         formatBytes(*after.localBytes), formatBytes(*before.localBytes));
    return trendOfCost(*before.localBytes, *after.localBytes);
}

Trend judgeSpills(const BuiltKernel& before, const BuiltKernel& after, std::vector<Text>& reasons)
{
    if (!before.spillBytes || !after.spillBytes)
        return judgeLocalMemory(before.kernel, after.kernel, reasons);
    if (before.spillBytes == after.spillBytes)
        return Trend::Same;
    if (*after.spillBytes == 0)
        reasons.emplace_back(phrase("It no longer spills."));
    else if (*before.spillBytes == 0)
        reasons.emplace_back(phrase("It now spills {} to local memory."), formatBytes(*after.spillBytes));
    else
        reasons.emplace_back(phrase("It spills {} instead of {}."), formatBytes(*after.spillBytes),
                             formatBytes(*before.spillBytes));
    return trendOfCost(*before.spillBytes, *after.spillBytes);
}

Trend judgeTime(const BuiltKernel& before, const BuiltKernel& after, std::vector<Text>& reasons)
{
    if (!before.timeNs || !after.timeNs)
        return Trend::Same;
    const Nanoseconds differenceNs = std::abs(*after.timeNs - *before.timeNs);
    const double share = ratio(differenceNs, *before.timeNs);
    if (differenceNs <= noticedTimeNs || share <= noticedTimeShare)
        return Trend::Same;
    const Trend trend = trendOfCost(*before.timeNs, *after.timeNs);
    reasons.emplace_back(trend == Trend::Worse ? phrase("A launch took {} longer, on average.")
                                               : phrase("A launch took {} less time, on average."),
                         formatPercent(share));
    if (before.launches == after.launches)
        return trend;
    const auto totalNs = [](const BuiltKernel& built) {
        return static_cast<double>(*built.timeNs) * static_cast<double>(built.launches);
    };
    reasons.emplace_back(phrase("It ran {} instead of {}, for {} in all instead of {}."),
                         plural(after.launches, "{} time", "{} times"), before.launches,
                         formatTotalTime(totalNs(after)), formatTotalTime(totalNs(before)));
    // More launches that are each shorter may be the same work in pieces, and fewer that are longer the same work
    // joined.
    return (trend == Trend::Worse) == (totalNs(after) > totalNs(before)) ? trend : Trend::Same;
}

bool statedFiguresDiffer(const Kernel& before, const Kernel& after)
{
    const auto differs = [&](const char* key, int was, int is) {
        return was != is && !before.missing.contains(key) && !after.missing.contains(key);
    };
    // One tool rounds shared memory, and another gives only the sum of both kinds.
    const auto isRounded = [](const Kernel& kernel) {
        return kernel.estimated.contains("static_smem") || kernel.estimated.contains("dynamic_smem");
    };
    return differs("threads", before.threadCount(), after.threadCount()) || differs("regs", before.regs, after.regs) ||
           (isRounded(before) == isRounded(after) && differs("static_smem", before.sharedBytes(), after.sharedBytes()));
}

} // namespace

bool judgeChange(KernelChange& change, const Gpu& gpu)
{
    if (!change.before || !change.after) {
        change.verdict = change.after ? ChangeVerdict::Added : ChangeVerdict::Removed;
        if (change.after && change.after->spillBytes > 0)
            change.reasons.emplace_back(phrase("It spills {} to local memory."),
                                        formatBytes(*change.after->spillBytes));
        return true;
    }
    const BuiltKernel& before = *change.before;
    const BuiltKernel& after = *change.after;
    const Trend time = judgeTime(before, after, change.reasons);
    const Trend occupancy = judgeOccupancy(before, after, gpu, change.reasons);
    const Trend spills = judgeSpills(before, after, change.reasons);
    // Occupancy and spills only hint at speed, so a measured change of time overrules them.
    const Trend trend = time != Trend::Same                                   ? time
                        : occupancy == Trend::Worse || spills == Trend::Worse ? Trend::Worse
                                                                              : std::max(occupancy, spills);
    change.verdict = trend == Trend::Worse    ? ChangeVerdict::Worse
                     : trend == Trend::Better ? ChangeVerdict::Better
                                              : ChangeVerdict::Changed;
    if (change.reasons.empty() && !statedFiguresDiffer(before.kernel, after.kernel))
        return false;
    if (before.kernel.name != after.kernel.name)
        change.reasons.emplace_back(phrase("It was {}."), shortened(before.kernel.name, 200));
    return true;
}

} // namespace warpfit
