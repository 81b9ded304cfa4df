#include "model/compare/comparison.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

Json numberOrNull(const std::optional<int>& value)
{
    return value ? Json(*value) : Json();
}

Json figuresToJson(const RunFigures& figures, int sms)
{
    const auto time = [&](Nanoseconds timeNs) { return figures.blocks > 0 ? microsecondsJson(timeNs) : Json(); };
    return {{"refused", figures.refused},
            {"blocks", figures.blocks},
            {"peak_blocks_per_sm", figures.peakBlocksPerSm()},
            {"mean_blocks_per_sm", figures.meanBlocksPerSm()},
            {"start_us", time(figures.startNs)},
            {"end_us", time(figures.endNs)},
            {"sharing_us", microsecondsJson(static_cast<Nanoseconds>(figures.sharedNs / sms))},
            {"sharing", figures.sharedFraction()}};
}

Json differenceToJson(const Difference& difference, const Text::Translate& translate)
{
    return {{"aspect", difference.aspect == Aspect::Residency ? "residency" : "timing"},
            {"time_us", microsecondsJson(difference.timeNs)},
            {"kernel", difference.kernel},
            {"text", difference.text.str(translate)}};
}

void addPrediction(const Comparison& comparison, Json& json)
{
    json["tolerance_percent"] = 100 * tolerance::ofPrediction;
    json["makespan_error_percent"] = 100 * *comparison.totalError;
    if (comparison.measuredInTurnNs) {
        json["simulated_in_turn_us"] = microsecondsJson(*comparison.simulatedInTurnNs);
        json["measured_in_turn_us"] = microsecondsJson(*comparison.measuredInTurnNs);
    }
    for (std::size_t i = 0; i < comparison.kernels.size(); ++i) {
        const std::optional<double>& error = comparison.kernels[i].endError;
        json["kernels"][i]["end_error_percent"] = error ? Json(100 * *error) : Json();
    }
}

} // namespace

Json comparisonToJson(const Measurement& measurement, const Comparison& comparison, const Text::Translate& translate)
{
    Json json{{"name", measurement.scenario.name},
              {"agrees", comparison.agrees()},
              {"residency_agrees", comparison.agreesIn(Aspect::Residency)},
              {"timing_agrees", comparison.agreesIn(Aspect::Timing)},
              {"device", measurement.device},
              {"disturbed", measurement.disturbed},
              {"tolerance_us", microsecondsJson(comparison.toleranceNs)},
              {"starts_on_time", comparison.startsOnTime},
              {"simulated_makespan_us", microsecondsJson(comparison.simulatedNs)},
              {"measured_makespan_us", microsecondsJson(comparison.measuredNs)},
              {"simulated_kernels_at_once", comparison.simulatedKernelsAtOnce},
              {"measured_kernels_at_once", comparison.measuredKernelsAtOnce},
              {"simulated_deadlock", comparison.simulatedHangs},
              {"measured_deadlock", comparison.measuredHangs},
              {"notes", Json::array()},
              {"differences", Json::array()},
              {"kernels", Json::array()}};
    for (const Text& note : recordingNotes(measurement))
        json["notes"].push_back(note.str(translate));
    for (const Text& note : comparison.notes)
        json["notes"].push_back(note.str(translate));
    for (const Difference& difference : comparison.differences)
        json["differences"].push_back(differenceToJson(difference, translate));
    for (std::size_t i = 0; i < comparison.kernels.size(); ++i) {
        const KernelComparison& kernel = comparison.kernels[i];
        json["kernels"].push_back(
            {{"name", measurement.scenario.kernels[i].name},
             {"model_blocks_per_sm", kernel.modelBlocksPerSm},
             {"driver_blocks_per_sm", numberOrNull(measurement.launches[i].driverBlocksPerSm)},
             {"measured_peak_blocks_per_sm", kernel.measured.peakBlocksPerSm()},
             {"model_active_clusters", numberOrNull(kernel.modelActiveClusters)},
             {"driver_active_clusters", numberOrNull(measurement.launches[i].driverActiveClusters)},
             {"starts_on_time", kernel.startsOnTime},
             {"ends_on_time", kernel.endsOnTime},
             {"largest_start_gap_us", microsecondsJson(kernel.largestStartGapNs)},
             {"simulated", figuresToJson(kernel.simulated, measurement.scenario.gpu.sms)},
             {"measured", figuresToJson(kernel.measured, measurement.scenario.gpu.sms)}});
    }
    if (comparison.totalError)
        addPrediction(comparison, json);
    return json;
}

} // namespace warpfit
