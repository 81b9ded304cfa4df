#include "model/prediction/time_story.h"

#include "model/occupancy/summary.h"
#include "model/prediction/bound_words.h"

namespace warpfit {
namespace {

template <typename TimeOf>
int fewestBlocksNearBest(const std::vector<Prediction>& curve, const TimeOf& timeOf)
{
    const Nanoseconds bestNs = timeOf(*std::ranges::min_element(curve, {}, timeOf));
    const auto first =
        std::ranges::find_if(curve, [&](const Prediction& point) { return ratio(timeOf(point), bestNs) <= 1.1; });
    return static_cast<int>(first - curve.begin()) + 1;
}

Text fullestPartText(const Prediction& prediction)
{
    const Bound fullest =
        *std::ranges::max_element(sharedParts, {}, [&](Bound part) { return prediction.loads[part]; });
    const Bound part = prediction.bound == Bound::Latency ? fullest : prediction.bound;
    const Text load = Text("{}, at {} of the peak", boundText(part), formatLoad(prediction.loads[part]));
    if (prediction.bound != Bound::Latency)
        return Text("The fullest part: {}", load);
    return prediction.loads[part] < 0.005 ? Text("Nothing is full, so latency sets the time")
                                          : Text("Nothing is full, so latency sets the time. The fullest: {}", load);
}

} // namespace

std::vector<Text> timeLines(const Gpu& gpu, const Kernel& kernel, const Prediction& prediction)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    const std::string blockTime = formatPredicted(prediction.blockNs);
    std::vector<Text> lines{
        Text(kernel.work->latencyNs ? phrase("A block on an idle GPU: {}") : phrase("A block on an idle GPU: about {}"),
             formatPredicted(prediction.latencyNs))};
    if (prediction.blocksPerSm > 1)
        lines.emplace_back(phrase("A block among {} on its SM: {}"), prediction.blocksPerSm, blockTime);
    else if (prediction.busySms > 1)
        lines.emplace_back(phrase("A block on each of {} SMs: {}"), prediction.busySms, blockTime);
    lines.push_back(Text::meaning("blocks in waves", "{} in {}: {}", blocksText(gridBlocks(gpu, kernel, occupancy)),
                                  wavesText(wavesOf(gpu, kernel, occupancy)), formatPredicted(prediction.timeNs)));
    lines.push_back(isLimitedByGrid(gpu, prediction)
                        ? Text("The grid reaches only {} of {} SMs", prediction.busySms, gpu.sms)
                        : fullestPartText(prediction));
    return lines;
}

int enoughBlocksPerSm(const std::vector<Prediction>& curve)
{
    return fewestBlocksNearBest(curve, [](const Prediction& point) { return point.timeNs; });
}

Text enoughOccupancyText(const Gpu& gpu, const Kernel& kernel, const std::vector<Prediction>& curve)
{
    const int warps = occupancyOf(gpu, kernel).block.warps;
    const auto percent = [&](int blocks) { return formatPercent(ratio(blocks * warps, gpu.maxWarpsPerSm)); };
    const int most = countOf(curve);
    const int enough = enoughBlocksPerSm(curve);
    const Prediction& top = curve.back();
    if (most == 1)
        return Text("An SM has slots for only one block of this size, so its occupancy stays at {}.", percent(1));
    if (top.blocksPerSm < most && (top.bound == Bound::Latency || enough == top.blocksPerSm))
        return Text("More than {} occupancy cannot help: the grid has at most {} for each SM.",
                    percent(top.blocksPerSm), blocksText(top.blocksPerSm));
    if (enough == most || (top.bound == Bound::Latency && 4 * enough > 3 * most))
        return Text("More occupancy helps all the way to {}: more warps hide more of the waiting. At {} it takes {} "
                    "times as long.",
                    percent(most), percent(most / 2), formatDecimal(ratio(curve[most / 2 - 1].timeNs, top.timeNs), 1));
    const Text answer =
        top.bound == Bound::Latency
            ? Text("{} occupancy is enough for this grid. More warps would save under 10%.", percent(enough))
            : Text("{} occupancy is enough. From there the time is limited by {}, so more warps would save under 10%.",
                   percent(enough), boundText(top.bound));
    const int atWorst = fewestBlocksNearBest(
        curve, [](const Prediction& point) { return point.range ? point.range->toNs : point.timeNs; });
    return atWorst > enough ? Text("{} But the profile cannot rule out that it needs {}.", answer, percent(atWorst))
                            : answer;
}

} // namespace warpfit
