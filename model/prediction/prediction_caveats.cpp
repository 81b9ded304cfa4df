#include "model/prediction/prediction_caveats.h"

#include "model/gpu/catalogue.h"
#include "model/prediction/bound_words.h"
#include "model/speed/block_cost.h"

namespace warpfit {
namespace {

bool restsOnUnverifiedRate(const Gpu& gpu, const BlockWork& work)
{
    const auto isUnverified = [&](const std::string& key) { return gpu.unverified.contains(key); };
    const bool hasTraffic = work.dramBytes > 0 || work.l2Bytes > 0;
    const MathUnit unit = flopsPerClock(gpu, work.unit) > 0 ? work.unit : MathUnit::Fp32;
    // On the GPU that was profiled, the rates cancel out.
    if (work.profile && work.profile->gpu == gpu.id)
        return false;
    return isUnverified("clock_mhz") ||
           ((work.flops > 0 || work.profile) &&
            isUnverified(std::string(mathUnitKeys[static_cast<std::size_t>(unit)]) + "_flops_per_clock")) ||
           (work.dramBytes > 0 && isUnverified("mem_bandwidth_gb_s")) ||
           (hasTraffic && (isUnverified("l2_bandwidth_gb_s") || isUnverified("load_ns")));
}

/// Empty where none passes the test.
template <typename Test>
Text gpusWhere(std::span<const Gpu> gpus, const Test& test)
{
    constexpr int mostNamed = 4;
    std::vector<Text> titles;
    for (const Gpu& gpu : gpus) {
        if (test(gpu))
            titles.push_back(gpuTitle(gpu));
    }
    if (titles.empty())
        return {};
    return countOf(titles) > mostNamed ? Text("{} of these GPUs", titles.size())
                                       : Text::meaning("names of GPUs", "the {}", listText(titles));
}

} // namespace

Text predictionSentence(const Gpu& gpu, const Prediction& prediction)
{
    return Text("Predicted time: {}, {}.", predictedTimeText(prediction.timeNs, prediction.range),
                limitText(gpu, prediction));
}

std::vector<Text> predictionCaveats(std::span<const Gpu> gpus, const BlockWork& work)
{
    std::vector<Text> caveats;
    if (!work.latencyNs)
        caveats.emplace_back(phrase("A block's latency is estimated, because the work has no latency_us."));
    const auto lacksUnit = [&](const Gpu& gpu) { return flopsPerClock(gpu, work.unit) == 0; };
    if (const Text lacking = gpusWhere(gpus, lacksUnit); !lacking.empty())
        caveats.emplace_back(phrase("There are no {} units on {}, so the FP32 rate is used."),
                             mathUnitKeys[static_cast<std::size_t>(work.unit)], lacking);
    const auto wasNotProfiled = [&](const Gpu& gpu) { return work.profile && work.profile->gpu != gpu.id; };
    if (const Text others = gpusWhere(gpus, wasNotProfiled); !others.empty())
        caveats.emplace_back(phrase("For {}, another GPU's profile is scaled by peak rates, which is rough."), others);
    const auto isAssumed = [&](const Gpu& gpu) { return restsOnUnverifiedRate(gpu, work); };
    if (const Text assumed = gpusWhere(gpus, isAssumed); !assumed.empty())
        caveats.emplace_back(phrase("Some peak rates are unverified for {}."), assumed);
    return caveats;
}

} // namespace warpfit
