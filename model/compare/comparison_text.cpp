#include "model/compare/comparison.h"

#include <cmath>

namespace warpfit {
namespace {

Text savingText(Nanoseconds togetherNs, Nanoseconds inTurnNs)
{
    const double percent = std::round(100 * ratio(inTurnNs - togetherNs, inTurnNs));
    // Up to 1% hardly shows in the two times.
    if (100 * std::abs(inTurnNs - togetherNs) <= inTurnNs)
        return Text("{} together and {} in turn, so overlap saves nothing.", formatDuration(togetherNs),
                    formatDuration(inTurnNs));
    return Text(percent > 0 ? phrase("{} together and {} in turn, so overlap saves {}%.")
                            : phrase("{} together and {} in turn, so overlap costs {}% more."),
                formatDuration(togetherNs), formatDuration(inTurnNs), formatDecimal(std::abs(percent), 0));
}

} // namespace

Text verdictText(const Comparison& comparison)
{
    if (comparison.anyHangs())
        return comparison.agrees()
                   ? Text("The GPU agrees with the simulation: both hang, with as many blocks started.")
                   : Text("The GPU differs from the simulation. {}", comparison.differences.front().text);
    if (!comparison.agrees()) {
        const Difference& first = comparison.differences.front();
        if (comparison.totalError && first.aspect == Aspect::Timing)
            return Text("The GPU differs from the prediction. {}", first.text);
        return Text("The GPU and the simulation part at {}. {}", formatDuration(first.timeNs), first.text);
    }
    if (comparison.measuredNs == 0)
        return Text("The GPU agrees with the simulation: the driver refused the launch.");
    if (comparison.totalError)
        return Text("The GPU agrees with the prediction: the run took {} against {} predicted ({}). It and each "
                    "kernel's end are within {} or {}.",
                    formatDuration(comparison.measuredNs), formatDuration(comparison.simulatedNs),
                    formatError(*comparison.totalError), formatPercent(tolerance::ofPrediction),
                    formatDuration(tolerance::leastNs));
    return Text("The GPU agrees with the simulation: {} of blocks started on time, and the run took {} against {}.",
                formatPercent(comparison.startsOnTime), formatDuration(comparison.measuredNs),
                formatDuration(comparison.simulatedNs));
}

std::string formatError(double error)
{
    const double percent = std::round(1000 * error) / 10;
    return (percent > 0 ? "+" : percent < 0 ? "−" : "") + formatDecimal(std::abs(percent), 1) + "%";
}

Text overlapText(const Comparison& comparison)
{
    if (!comparison.measuredInTurnNs)
        return {};
    return Text("Measured: {} Predicted: {}", savingText(comparison.measuredNs, *comparison.measuredInTurnNs),
                savingText(comparison.simulatedNs, *comparison.simulatedInTurnNs));
}

} // namespace warpfit
