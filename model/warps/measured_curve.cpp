#include "model/warps/measured_curve.h"

#include "model/base/resources.h"
#include "model/scenario/pattern_json.h"
#include "model/warps/explanation.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

MeasuredCurve readMeasuredCurve(const JsonField& root)
{
    const Text fix = Text("Use the output of \"warpfit-cli warps --measure --json\".");
    MeasuredCurve curve{.device = root.require("device", fix).string(), .gpuId = root.require("gpu", fix).string()};
    curve.shape.pattern = readPattern(root.require("pattern", fix));
    if (const auto threads = root.find("threads"))
        curve.shape.blockThreads = threads->smallInteger(1, maxPatternWarps * warpSize);
    curve.clockMhz = root.require("clock_mhz", fix).number(0, 1e6);
    for (const JsonField& point : root.require("measured", fix).items())
        curve.points.push_back({point.require("warps", fix).smallInteger(1, maxPatternWarps),
                                point.require(throughputKey(curve.shape.pattern), fix).number(1e-4, 1e9)});
    if (curve.points.empty())
        throw Error{"measured", Text("The curve has no points."), fix};
    return curve;
}

} // namespace

ProbedShape probedShape(Pattern pattern, int blockThreads)
{
    pattern.warps = 0;
    pattern.loadCycles = 0;
    return {pattern, pattern.barrier || blockThreads % warpSize != 0 ? blockThreads : 0};
}

Json measuredCurveToJson(const MeasuredCurve& curve)
{
    Json json{{"device", curve.device}, {"gpu", curve.gpuId}, {"pattern", patternToJson(curve.shape.pattern)}};
    if (curve.shape.blockThreads > 0)
        json["threads"] = curve.shape.blockThreads;
    json["clock_mhz"] = std::llround(curve.clockMhz);
    json["measured"] = pointsToJson(curve.shape.pattern, curve.points);
    return json;
}

Result<std::vector<MeasuredCurve>> parseMeasuredCurves(std::string_view source)
{
    Result<std::vector<MeasuredCurve>> curves;
    forEachJson(source, [&](const Result<Json>& json, int line) {
        const auto curve = json.and_then(
            [](const Json& value) { return catchError([&] { return readMeasuredCurve(JsonField(value)); }); });
        if (curve)
            curves->push_back(*curve);
        else
            curves = failure(curve.error().within(json ? linePlace(line) : ""));
        return curve.has_value();
    });
    return curves;
}

const std::vector<MeasuredCurve>& recordedCurves()
{
    static const auto curves = parseMeasuredCurves(resource("gpus/warp_curves.jsonl")).value();
    return curves;
}

const MeasuredCurve* findCurve(const std::vector<MeasuredCurve>& curves, const std::string& gpuId,
                               const ProbedShape& shape)
{
    const auto found = std::ranges::find_if(
        curves, [&](const MeasuredCurve& curve) { return curve.gpuId == gpuId && curve.shape == shape; });
    return found == curves.end() ? nullptr : &*found;
}

std::vector<ThroughputPoint> simulatedBeside(const MeasuredCurve& curve, const Gpu& gpu)
{
    WarpWorkload workload{.timing = warpTimingOf(gpu, curve.shape.pattern),
                          .pattern = curve.shape.pattern,
                          .blockThreads = curve.shape.blockThreads > 0 ? curve.shape.blockThreads : warpSize,
                          .busySms = gpu.sms};
    std::vector<ThroughputPoint> points;
    for (const ThroughputPoint& measured : curve.points) {
        workload.warps = measured.warps;
        points.push_back({measured.warps, throughputValue(workload.pattern, simulateThroughput(workload))});
    }
    return points;
}

double worstError(const std::vector<ThroughputPoint>& simulated, const std::vector<ThroughputPoint>& measured)
{
    double worst = 0;
    for (std::size_t i = 0; i < measured.size(); ++i)
        worst = std::max(worst, std::abs(simulated[i].value / measured[i].value - 1));
    return worst;
}

} // namespace warpfit
