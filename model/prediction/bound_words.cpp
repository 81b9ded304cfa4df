#include "model/prediction/bound_words.h"

#include <cmath>

namespace warpfit {

Text boundText(Bound bound)
{
    constexpr std::array words{
        phrase("the arithmetic units"), phrase("instruction issue"), phrase("L1 and shared-memory bandwidth"),
        phrase("L2 bandwidth"),         phrase("DRAM bandwidth"),    phrase("latency")};
    return Text(words[static_cast<std::size_t>(bound)]);
}

Text partName(Bound part)
{
    constexpr std::array words{phrase("Arithmetic"), phrase("Issue slots"), phrase("L1 and shared"),
                               phrase("L2"),         phrase("DRAM"),        phrase("Latency")};
    return Text(words[static_cast<std::size_t>(part)]);
}

Text unitText(MathUnit unit)
{
    constexpr std::array words{phrase("FP32"), phrase("FP64"), phrase("TF32 tensor"), phrase("16-bit tensor"),
                               phrase("8-bit tensor")};
    return Text(words[static_cast<std::size_t>(unit)]);
}

std::string formatLoad(double load)
{
    return std::to_string(std::lround(100 * load)) + "%";
}

std::string formatPredicted(Nanoseconds timeNs)
{
    Nanoseconds unitNs = 1;
    while (timeNs / unitNs >= 1000)
        unitNs *= 10;
    return formatDuration((timeNs + unitNs / 2) / unitNs * unitNs);
}

Text predictedTimeText(Nanoseconds timeNs, const std::optional<TimeRange>& range)
{
    if (!range)
        return Text::verbatim(formatPredicted(timeNs));
    return Text("{} ({} to {})", formatPredicted(timeNs), formatPredicted(range->fromNs), formatPredicted(range->toNs));
}

bool isLimitedByGrid(const Gpu& gpu, const Prediction& prediction)
{
    return 4 * prediction.busySms < 3 * gpu.sms && !servesWholeGpu(prediction.bound);
}

Text briefLimitText(const Gpu& gpu, const Prediction& prediction)
{
    return isLimitedByGrid(gpu, prediction) ? Text("its small grid") : boundText(prediction.bound);
}

Text limitText(const Gpu& gpu, const Prediction& prediction)
{
    if (isLimitedByGrid(gpu, prediction))
        return Text("limited by its small grid, which uses {} of {} SMs", prediction.busySms, gpu.sms);
    if (prediction.bound == Bound::Latency)
        return Text("limited by latency: its warps mostly wait");
    return Text("limited by {} ({} of the peak)", boundText(prediction.bound),
                formatLoad(prediction.loads[prediction.bound]));
}

} // namespace warpfit
