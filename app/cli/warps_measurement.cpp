#include "app/cli/warps_measurement.h"

#include "app/cli/gpu_access.h"
#include "model/warps/explanation.h"

#if WARPFIT_LIVE
#include "live/record/attached_gpu.h"
#include "live/warps/curve_probe.h"
#endif

#include <nlohmann/json.hpp>

namespace warpfit::cli {

#if WARPFIT_LIVE

namespace {

void printMeasuredCurve(Console& console, const MeasuredCurve& curve, const Gpu& gpu)
{
    const Pattern& pattern = curve.shape.pattern;
    const std::vector<ThroughputPoint> simulated = simulatedBeside(curve, gpu);
    const double worst = worstError(simulated, curve.points);
    if (console.json) {
        Json json = measuredCurveToJson(curve);
        json["simulated"] = pointsToJson(pattern, simulated);
        json["worst_error"] = worst;
        return console.printJson(json);
    }
    console.print(
        Text("Measured on {} at {} MHz: {}", curve.device, std::llround(curve.clockMhz), patternText(pattern)));
    std::vector<std::vector<std::string>> rows{console.cells({{}, Text("warps"), Text("measured"), Text("simulated")})};
    for (std::size_t i = 0; i < simulated.size(); ++i)
        rows.push_back({"", formatCount(simulated[i].warps),
                        console.words(throughputValueText(pattern, curve.points[i].value)),
                        console.words(throughputValueText(pattern, simulated[i].value))});
    console.printTable(rows);
    console.print(Text("The simulation is off by at most {}.", formatPercent(worst)));
}

} // namespace

void measureWarpCurves(Console& console, int ordinal, const std::vector<ProbedShape>& shapes)
{
    withGpu(console, [&] {
        live::Device device(ordinal);
        const Gpu gpu = live::identifyGpu(device);
        for (const MeasuredCurve& curve : live::measureCurves(device, gpu, shapes))
            printMeasuredCurve(console, curve, gpu);
    });
}

#else

void measureWarpCurves(Console& console, int /*ordinal*/, const std::vector<ProbedShape>& /*shapes*/)
{
    withGpu(console, [] { throw builtWithoutLive(); });
}

#endif

} // namespace warpfit::cli
