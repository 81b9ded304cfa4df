#include "model/warps/timing.h"

#include "model/base/json.h"
#include "model/base/resources.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/peak_rates.h"
#include "model/gpu/textbook.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {

WarpTiming warpTimingOf(const Gpu& gpu, const Pattern& pattern)
{
    static const Json data = parseJson(resource("gpus/warp_timing.json")).value();
    WarpTiming timing{.schedulers = schedulerCount(gpu)};
    Json figures = data["common"];
    for (const Json& entry :
         {data["architectures"].value(gpu.cc.str(), Json::object()), data["products"].value(gpu.id, Json::object())}) {
        figures.update(entry);
        for (const auto& member : entry.items())
            timing.measured.erase(member.key());
        timing.measured.merge(entry.value("measured", std::set<std::string>()));
    }
    timing.fmaCycles = figures["fma_cycles"];
    timing.fmaIssueCycles = figures["fma_issue_cycles"];
    timing.barrierCycles = figures["barrier_cycles"];
    timing.clockGhz = gpu.clockMhz / 1000;
    timing.loadCycles = std::max(1, static_cast<int>(std::lround(gpu.loadNs * timing.clockGhz)));
    timing.capGbPerS = gpu.memoryGbPerS * figures["usable_bandwidth"].get<double>();
    timing.channelBusy = figures["channel_busy"];
    timing.smBytesPerCycle = smPortBytesPerClock;

    const Gpu preset = findGpu(gpu.id).value();
    if (pattern.loadCycles > 0)
        timing.loadCycles = pattern.loadCycles;
    if (pattern.loadCycles > 0 || gpu.loadNs != preset.loadNs || gpu.clockMhz != preset.clockMhz)
        timing.chosen.insert("load_ns");
    if (gpu.memoryGbPerS != preset.memoryGbPerS)
        timing.chosen.insert("usable_bandwidth");
    return timing;
}

std::vector<TimingFigure> timingFigures(const WarpTiming& timing, const Pattern& pattern)
{
    const auto sourceOf = [&](const char* key) {
        if (timing.chosen.contains(key))
            return FigureSource::Chosen;
        return timing.measured.contains(key) ? FigureSource::Measured : FigureSource::Assumed;
    };
    std::vector<TimingFigure> figures;
    const auto addCycles = [&](const char* key, const char* dataKey, const char* title, int cycles) {
        figures.push_back({key, static_cast<double>(cycles), Text(title), plural(cycles, "{} cycle", "{} cycles"),
                           sourceOf(dataKey)});
    };
    if (pattern.arithmetic > 0) {
        addCycles("fma_cycles", "fma_cycles", phrase("FMA latency"), timing.fmaCycles);
        addCycles("fma_issue_cycles", "fma_issue_cycles", phrase("FMA issue interval"), timing.fmaIssueCycles);
    }
    if (pattern.memory != MemoryUse::None) {
        addCycles("load_cycles", "load_ns", phrase("Load latency"), timing.loadCycles);
        const std::int64_t cap = std::llround(timing.capGbPerS);
        figures.push_back({"bandwidth_cap_gb_s", static_cast<double>(cap), Text("Bandwidth cap"), Text("{} GB/s", cap),
                           sourceOf("usable_bandwidth")});
    }
    if (pattern.barrier)
        addCycles("barrier_cycles", "barrier_cycles", phrase("Barrier"), timing.barrierCycles);
    return figures;
}

Text sourceText(FigureSource source)
{
    constexpr const char* words[] = {phrase("measured"), phrase("assumed"), phrase("set here"), phrase("estimated")};
    return Text(words[static_cast<std::size_t>(source)]);
}

} // namespace warpfit
