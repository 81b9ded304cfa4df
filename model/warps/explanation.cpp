#include "model/warps/explanation.h"

#include "model/prediction/bound_words.h"
#include "model/scenario/pattern_json.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

constexpr double atThePeak = 0.93;

WarpState longestStall(const WarpThroughput& throughput)
{
    return std::ranges::max(std::array{WarpState::Arithmetic, WarpState::Memory, WarpState::Barrier}, {},
                            [&](WarpState state) { return throughput.share(state); });
}

std::string wholePercent(double fraction)
{
    return formatDecimal(100 * fraction, fraction < 0.01 ? 1 : 0) + "%";
}

double fourDecimals(double value)
{
    return std::round(value * 1e4) / 1e4;
}

Text independentText(const Pattern& pattern)
{
    return plural(pattern.independent, "{} element per thread", "{} independent elements per thread");
}

const char* keyOfUnit(ThroughputUnit unit)
{
    return std::array{"issued_per_cycle", "gb_s", "blocks_per_us"}[static_cast<std::size_t>(unit)];
}

Text stateShareText(WarpState state, const Text& share)
{
    constexpr std::array patterns{phrase("a warp issues {} of the time"), phrase("a warp is ready {} of the time"),
                                  phrase("a warp waits for an FMA {} of the time"),
                                  phrase("a warp waits for memory {} of the time"),
                                  phrase("a warp waits at the barrier {} of the time")};
    return Text(patterns[static_cast<std::size_t>(state)], share);
}

Text stateAtCycleText(WarpState state, int cycle, const Text& warp)
{
    constexpr std::array patterns{phrase("Cycle {}: {} issues."), phrase("Cycle {}: {} is ready."),
                                  phrase("Cycle {}: {} waits for an FMA."), phrase("Cycle {}: {} waits for memory."),
                                  phrase("Cycle {}: {} waits at the barrier.")};
    return Text(patterns[static_cast<std::size_t>(state)], cycle, warp);
}

Text enoughOnOwnCurve(const ThroughputCurve& curve)
{
    if (curve.enoughWarps)
        return Text("More than {} add almost no speed.", warpsText(*curve.enoughWarps));
    const Text most = warpsText(curve.points.back().warps);
    if (curve.endsWithGrid)
        return Text("The grid gives an SM only {}.", most);
    if (curve.isPredicted && curve.points.size() == 1)
        return Text("An SM has slots for only one block of this size.");
    return Text(curve.isPredicted ? phrase("Each extra warp adds speed, up to {}.")
                                  : phrase("Even {} are too few to hide the waiting."),
                most);
}

} // namespace

Text throughputHeadline(const WarpWorkload& workload, const WarpThroughput& throughput)
{
    const Text rate = throughput.unit == ThroughputUnit::IssuedPerCycle
                          ? Text("{} of {} instructions per cycle", formatDecimal(throughput.issuedPerCycle, 2),
                                 workload.timing.schedulers)
                          : throughputValueText(throughput.unit, throughput.value());
    const std::optional<Prediction>& prediction = throughput.prediction;
    const Text result = prediction ? Text("predicted {}", predictedTimeText(prediction->timeNs, prediction->range))
                                   : Text("{} of the peak", wholePercent(throughput.ofPeak));
    // A divergent warp issues as many instructions per cycle as any other, so that rate hides what a branch costs.
    if (!prediction && workload.pattern.branchLanes > 0 && workload.blockThreads % warpSize == 0)
        return Text("{} · a step takes {} cycles · {} of lanes work", warpsText(throughput.warps),
                    formatDecimal(cyclesPerStep(workload.pattern, throughput), 0), wholePercent(throughput.laneUse));
    const Text headline = Text("{} · {} · {}", warpsText(throughput.warps), rate, result);
    return throughput.laneUse < 1 ? Text("{} · {} of the lanes work", headline, wholePercent(throughput.laneUse))
                                  : headline;
}

Text bottleneckText(const WarpWorkload& workload, const WarpThroughput& throughput)
{
    if (!workload.timed || !throughput.prediction)
        return bottleneckText(throughput);
    return Text("The kernel is {}.", limitText(workload.timed->gpu, *throughput.prediction));
}

Text bottleneckText(const WarpThroughput& throughput)
{
    if (throughput.ofPeak >= atThePeak) {
        constexpr const char* ceilings[] = {phrase("Latency is hidden: the issue slots are full."),
                                            phrase("Latency is hidden: the FMA units are full."),
                                            phrase("Latency is hidden: the memory bandwidth is used up."),
                                            phrase("Latency is hidden: the L1 bandwidth is used up."),
                                            phrase("Latency is hidden: the L2 bandwidth is used up.")};
        return Text(ceilings[static_cast<std::size_t>(throughput.ceiling)]);
    }
    const WarpState stall = longestStall(throughput);
    const double share = throughput.share(stall);
    // A warp that waited 100% of the time would never issue.
    return Text("The schedulers often have nothing to issue, because {}.",
                stateShareText(stall, share > 0.99 ? Text("over 99%") : Text::verbatim(wholePercent(share))));
}

Text enoughWarpsText(const ThroughputCurve& curve, const ThroughputCurve& contrast)
{
    if (curve.points.empty())
        return {};
    Text own = enoughOnOwnCurve(curve);
    if (!contrast.enoughWarps || contrast.enoughWarps == curve.enoughWarps)
        return own;
    return Text("{} With {}, the SM needs {}.", own, independentText(contrast.pattern),
                warpsText(*contrast.enoughWarps));
}

Text idleLanesText(const WarpWorkload& workload, const WarpThroughput& throughput)
{
    if (throughput.warps == 0)
        return {};
    std::vector<Text> reasons;
    if (const int last = workload.blockThreads % warpSize; last != 0 && workload.warps >= workload.blockWarps())
        reasons.emplace_back(phrase("a block of {} leaves {} of its last warp without a thread"),
                             plural(workload.blockThreads, "{} thread", "{} threads"),
                             plural(warpSize - last, "{} lane", "{} lanes"));
    const Pattern& pattern = workload.pattern;
    if (pattern.arithmetic > 0 && pattern.branchLanes > 0 &&
        pattern.branchLanes < std::min(warpSize, workload.blockThreads))
        reasons.emplace_back(phrase("a warp runs the two sides of the branch one after the other"));
    return reasons.empty() ? Text() : Text("Some lanes are idle, because {}.", listText(reasons));
}

Text patternText(const Pattern& pattern)
{
    std::vector<Text> parts;
    const Text fmas = plural(pattern.arithmetic, "{} FMA", "{} FMAs");
    if (pattern.memory != MemoryUse::None)
        parts.push_back(Text("load"));
    if (pattern.arithmetic > 0)
        parts.push_back(pattern.branchLanes > 0 ? Text("if (lane < {0}) {1} else {1}", pattern.branchLanes, fmas)
                                                : fmas);
    if (pattern.memory == MemoryUse::Copy)
        parts.push_back(Text("store"));
    if (pattern.barrier)
        parts.push_back(Text("barrier"));
    const Text step = joinedText(parts, phrase("{} → {}"));
    return pattern.independent > 1 ? Text("{}, on {}", step, independentText(pattern)) : step;
}

Text stepText(const WarpWorkload& workload)
{
    const Text step = patternText(workload.pattern);
    return workload.timed ? Text("{} (derived from its work)", step) : step;
}

Text curveName(const ThroughputCurve& curve, const ThroughputCurve& contrast)
{
    return contrast.points.empty() ? Text("predicted") : Text("{} at once per thread", curve.pattern.independent);
}

Text throughputValueText(ThroughputUnit unit, double value)
{
    if (unit == ThroughputUnit::IssuedPerCycle)
        return Text("{} per cycle", formatDecimal(value, 2));
    const int decimals = value > 0 && value < 0.1 && unit == ThroughputUnit::BlocksPerUs ? 5 : 2;
    return Text(unit == ThroughputUnit::GbPerS ? phrase("{} GB/s") : phrase("{} blocks per µs"),
                value < 10 ? formatDecimal(value, decimals) : formatCount(std::llround(value)));
}

Text throughputValueText(const Pattern& pattern, double value)
{
    return throughputValueText(throughputUnit(pattern), value);
}

Text warpStateText(WarpState state)
{
    constexpr const char* words[] = {phrase("issues"), phrase("is ready"), phrase("waits for an FMA"),
                                     phrase("waits for memory"), phrase("waits at the barrier")};
    return Text(words[static_cast<std::size_t>(state)]);
}

Text instructionText(const Instruction& instruction)
{
    constexpr const char* opcodes[] = {phrase("load"), phrase("FMA"), phrase("store"), phrase("barrier")};
    constexpr const char* sides[] = {phrase("{} on {} of 32 lanes"), phrase("{} (if side) on {} of 32 lanes"),
                                     phrase("{} (else side) on {} of 32 lanes")};
    return Text(sides[static_cast<std::size_t>(instruction.side)],
                Text(opcodes[static_cast<std::size_t>(instruction.opcode)]), instruction.laneCount());
}

std::vector<Text> warpAtCycleText(const WarpSchedule& schedule, int warp, int cycle)
{
    const WarpWorkload& workload = schedule.workload();
    const Issue& issue = schedule.issueAt(warp, cycle);
    const WarpState state = schedule.stateAt(warp, cycle);
    std::vector<Text> lines{stateAtCycleText(
        state, cycle,
        Text("warp {} (block {}, scheduler {})", warp, warp / workload.blockWarps(), workload.schedulerOf(warp)))};
    if (state == WarpState::Issued) {
        lines.emplace_back(phrase("Instruction: {}."), instructionText(issue.instruction));
        return lines;
    }
    if (state != WarpState::Ready)
        lines.emplace_back(phrase("It waits for {} in all."),
                           plural(issue.readyCycle - issue.sinceCycle, "{} cycle", "{} cycles"));
    else if (schedule.slotAt(workload.schedulerOf(warp), cycle) == SlotUse::UnitBusy)
        lines.emplace_back(phrase("The FMA unit is still busy."));
    else
        lines.emplace_back(phrase("Its scheduler chose another warp."));
    lines.emplace_back(phrase("Next, in cycle {}: {}."), issue.cycle, instructionText(issue.instruction));
    return lines;
}

Text slotAtCycleText(const WarpSchedule& schedule, int scheduler, int cycle)
{
    const WarpWorkload& workload = schedule.workload();
    for (int warp = scheduler; warp < workload.warps; warp += workload.timing.schedulers) {
        if (const Issue& issue = schedule.issueAt(warp, cycle); issue.cycle == cycle)
            return Text("Cycle {}: scheduler {} issues for warp {}: {}.", cycle, scheduler, warp,
                        instructionText(issue.instruction));
    }
    if (schedule.slotAt(scheduler, cycle) == SlotUse::UnitBusy)
        return Text("Cycle {}: scheduler {} waits for its FMA unit, which takes {} cycles for a warp's 32 lanes.",
                    cycle, scheduler, workload.timing.fmaIssueCycles);
    return Text(scheduler < workload.warps
                    ? phrase("Cycle {}: scheduler {} issues nothing, because all its warps are waiting.")
                    : phrase("Cycle {}: scheduler {} issues nothing, because it has no warp."),
                cycle, scheduler);
}

std::vector<TimingFigure> figuresBehind(const WarpWorkload& workload)
{
    if (!workload.timed)
        return timingFigures(workload.timing, workload.pattern);
    const auto& [gpu, kernel] = *workload.timed;
    const Nanoseconds latencyNs = predictAlone(gpu, kernel)->latencyNs;
    const bool isStated = kernel.work->latencyNs && !kernel.work->profile;
    return {{"lone_block_us", toMicroseconds(latencyNs), Text("One block on an idle GPU"),
             Text::verbatim(formatPredicted(latencyNs)), isStated ? FigureSource::Chosen : FigureSource::Estimated}};
}

Json throughputToJson(const WarpWorkload& workload, const WarpThroughput& throughput)
{
    constexpr const char* stateKeys[] = {"issued", "ready", "arithmetic", "memory", "barrier"};
    constexpr const char* ceilingKeys[] = {"issue_slots", "fma_units", "bandwidth", "l1", "l2"};
    constexpr const char* sourceKeys[] = {"measured", "assumed", "set", "estimated"};
    Json json{{"pattern", patternToJson(workload.pattern)},
              {"warps", throughput.warps},
              {"issued_per_cycle", fourDecimals(throughput.issuedPerCycle)},
              {"gb_s", fourDecimals(throughput.gbPerS)},
              {"of_peak", fourDecimals(throughput.ofPeak)},
              {"ceiling", ceilingKeys[static_cast<std::size_t>(throughput.ceiling)]},
              {"lane_use", fourDecimals(throughput.laneUse)}};
    for (int state = 0; state < warpStateCount; ++state)
        json["states"][stateKeys[state]] = fourDecimals(throughput.stateShares[state]);
    for (const TimingFigure& figure : figuresBehind(workload))
        json["figures"][figure.key] = {{"value", figure.value},
                                       {"source", sourceKeys[static_cast<std::size_t>(figure.source)]}};
    if (throughput.prediction)
        json.update({{"derived", true},
                     {"bound", boundKey(throughput.prediction->bound)},
                     {"alone_us", microsecondsJson(throughput.prediction->timeNs)},
                     {"blocks_per_us", throughput.blocksPerUs}});
    return json;
}

const char* throughputKey(const Pattern& pattern)
{
    return keyOfUnit(throughputUnit(pattern));
}

Json pointsToJson(ThroughputUnit unit, const std::vector<ThroughputPoint>& points)
{
    Json list = Json::array();
    for (const ThroughputPoint& point : points)
        list.push_back(
            {{"warps", point.warps},
             {keyOfUnit(unit), unit == ThroughputUnit::BlocksPerUs ? point.value : fourDecimals(point.value)}});
    return list;
}

Json pointsToJson(const Pattern& pattern, const std::vector<ThroughputPoint>& points)
{
    return pointsToJson(throughputUnit(pattern), points);
}

} // namespace warpfit
