#include "model/advice/advised_kernel.h"

#include "model/advice/gain.h"
#include "model/occupancy/summary.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/waiting.h"

#include <cmath>

namespace warpfit {
namespace {

Text placesText(const Gpu& gpu, const Kernel& kernel, AdviceTopic topic)
{
    const Occupancy then = occupancyOf(gpu, kernel);
    if (topic == AdviceTopic::Grid)
        return Text("That makes {}.", wavesText(wavesOf(gpu, kernel, then)));
    return Text(kernel.grid ? phrase("{} per SM, {} occupancy, {}.") : phrase("{0} per SM, {1} occupancy."),
                blocksText(then.blocksPerSm), formatPercent(then.fraction()), wavesText(wavesOf(gpu, kernel, then)));
}

Text timeGainText(const Prediction& before, const Prediction& after, double gain, double slowdown)
{
    const Text afterTime = predictedTimeText(after.timeNs, after.range);
    const std::string beforeTime = formatPredicted(before.timeNs);
    const long percent = std::lround(100 * gain);
    if (slowdown == 1)
        return Text("Predicted: {} instead of {}, which saves {}%.", afterTime, beforeTime, percent);
    return Text("Predicted: {} instead of {}. That saves {}%, if fewer registers make the code {}% slower.", afterTime,
                beforeTime, percent, std::max(1L, std::lround(100 * (slowdown - 1))));
}

} // namespace

AdvisedKernel::AdvisedKernel(const Scenario& scenario, int kernelIndex, const AdviceContext& context)
    : gpu(gpuOf(scenario, scenario.kernels[kernelIndex])), index(kernelIndex), kernel(scenario.kernels[kernelIndex]),
      now(occupancyOf(gpu, kernel)), source(context.sourceOf ? context.sourceOf(kernel) : std::nullopt),
      takesPartInWaits(warpfit::takesPartInWaits(scenario, kernelIndex))
{
    if (kernel.work && !kernel.grid && now.launches()) {
        kernel.grid = {blocks()};
        kernel.missing.erase("grid");
    }
    if (const int other = (context.neighbours ? context.neighbours : neighboursOf(scenario))->at(index); other >= 0)
        neighbour = &scenario.kernels[other];
}

Suggestion AdvisedKernel::suggest(AdviceTopic topic, Text action, const Kernel& changed, double slowdown) const
{
    Suggestion suggestion{topic, std::move(action), placesText(gpu, changed, topic)};
    suggestion.changes[index] = changed;
    const bool seeksGain = topic == AdviceTopic::GainBlock || topic == AdviceTopic::SaveWave ||
                           topic == AdviceTopic::BlockSize || topic == AdviceTopic::Grid;
    if (seeksGain)
        suggestion.gain = gainOf(gpu, kernel, changed, slowdown);
    if (const auto after = predictAlone(gpu, changed); after && suggestion.gain >= leastGain) {
        suggestion.predictedNs = after->timeNs;
        suggestion.outcome = Text("{} {}", timeGainText(*predictAlone(gpu, kernel), *after, suggestion.gain, slowdown),
                                  suggestion.outcome);
    }
    if (changed.carveoutPercent != kernel.carveoutPercent)
        suggestion.code.push_back(carveoutCall(changed));
    if (changed.dynamicSharedBytes != kernel.dynamicSharedBytes && needsSharedOptIn(gpu, changed))
        suggestion.code.push_back(attributeCall(changed, "MaxDynamicSharedMemorySize", changed.dynamicSharedBytes));
    if (changed.clusterSize() > portableClusterSize &&
        (topic == AdviceTopic::Launch || changed.regs < kernel.regs || !suggestion.code.empty()))
        suggestion.code.push_back(attributeCall(changed, "NonPortableClusterSizeAllowed", 1));
    return suggestion;
}

} // namespace warpfit
