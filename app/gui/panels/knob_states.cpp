#include "app/gui/panels/knob_states.h"

#include "model/scenario/partition_sizes.h"
#include "widgets/common/strings.h"

#include <map>

namespace warpfit {
namespace {

QStringList blocksInWords(int blocksPerSm)
{
    if (blocksPerSm == 0)
        return toQStrings({Text("cannot launch"), blocksText(0)});
    return toQStrings({plural(blocksPerSm, "{} block per SM", "{} blocks per SM"),
                       plural(blocksPerSm, "{} block/SM", "{} blocks/SM"), blocksText(blocksPerSm)});
}

void extendStretches(std::vector<SliderStretch>& stretches, int to, int blocksPerSm)
{
    const QString label = QString::number(blocksPerSm);
    if (!stretches.empty() && stretches.back().label == label)
        stretches.back().to = to;
    else
        stretches.push_back({to, label, blocksPerSm == 0, blocksInWords(blocksPerSm)});
}

template <typename Set>
KnobState scannedKnobState(const Gpu& gpu, Kernel kernel, KnobState state, const Set& set)
{
    for (int value = state.min; value <= state.sliderMax; value += state.step) {
        set(kernel, value);
        extendStretches(state.stretches, value, occupancyOf(gpu, kernel).blocksPerSm);
    }
    return state;
}

} // namespace

KnobState resourceKnobState(const Gpu& gpu, const Kernel& kernel, Knob knob)
{
    const KnobRange range = knobRange(gpu, knob);
    KnobState state{knobValue(kernel, knob), range.min, range.max, 4LL * range.max,
                    knob == Knob::Shared ? kib : range.step};
    for (const CurveStep& step : occupancyCurve(gpu, kernel, knob))
        extendStretches(state.stretches, step.to, step.blocksPerSm);
    return state;
}

KnobState gridKnobState(const Gpu& gpu, const Kernel& kernel)
{
    constexpr int wavesOnSlider = 4;
    const auto wave = static_cast<int>(blocksPerWave(gpu, kernel, occupancyOf(gpu, kernel)));
    const qint64 blocks = kernel.grid ? kernel.grid->count() : 0;
    const qint64 reach = std::max<qint64>(wavesOnSlider * std::max(wave, gpu.sms), blocks);
    KnobState state{blocks, 0, static_cast<int>(std::min<qint64>(reach, maxGrid.x / 2)), maxGrid.x,
                    kernel.clusterSize()};
    constexpr int mostTicks = 24;
    for (int waves = 1; wave > 0 && waves <= mostTicks && (waves - 1) * wave < state.sliderMax; ++waves) {
        state.stretches.push_back({std::min(waves * wave, state.sliderMax), QString::number(waves), false,
                                   toQStrings({plural(waves, "{} wave", "{} waves")})});
    }
    if (state.stretches.empty() || state.stretches.back().to < state.sliderMax)
        state.stretches = {{state.sliderMax}};
    return state;
}

KnobState staticSharedKnobState(const Gpu& gpu, const Kernel& kernel)
{
    return scannedKnobState(
        gpu, kernel,
        {kernel.staticSharedBytes, 0, maxStaticSharedBytes(gpu, kernel), 4LL * maxStaticSharedBytes(gpu, kernel), kib},
        [](Kernel& trial, int bytes) { trial.staticSharedBytes = bytes; });
}

KnobState barriersKnobState(const Gpu& gpu, const Kernel& kernel)
{
    return scannedKnobState(gpu, kernel, {kernel.barriers, 0, maxBarriersPerBlock},
                            [](Kernel& trial, int count) { trial.barriers = count; });
}

KnobState carveoutKnobState(const Gpu& gpu, const Kernel& kernel)
{
    return scannedKnobState(gpu, kernel, {kernel.carveoutPercent.value_or(-1), -1, 100},
                            [](Kernel& trial, int percent) {
                                trial.carveoutPercent = percent < 0 ? std::nullopt : std::optional(percent);
                            });
}

KnobState clusterKnobState(const Gpu& gpu, const Kernel& kernel)
{
    return {kernel.clusterSize(), 1, gpu.maxClusterSize};
}

KnobState tensorMemoryKnobState(const Gpu& gpu, const Kernel& kernel)
{
    const int most = std::max(gpu.tmemColumnsPerSm, kernel.tmemColumns);
    return scannedKnobState(gpu, kernel, {kernel.tmemColumns, 0, most, most, tmemColumnUnit},
                            [](Kernel& trial, int columns) { trial.tmemColumns = columns; });
}

KnobState partitionKnobState(const Scenario& scenario, int partition)
{
    const Partition& own = scenario.partitions[partition];
    if (own.kind == PartitionKind::Mps)
        return {qRound(own.percent), 1, 100};
    const auto [least, step] = roundingOf(scenario.gpu, own);
    const int most = mostSmsFor(scenario.gpu, scenario.partitions, partition);
    return {own.sms.value_or(0), std::min(least, most), most, most, step};
}

QString assumedLabel(const std::string& key, const QString& title)
{
    const std::map<std::string, QString> labels{{"threads", KnobControl::tr("Threads (assumed)")},
                                                {"regs", KnobControl::tr("Registers (assumed)")},
                                                {"dynamic_smem", KnobControl::tr("Shared (assumed)")},
                                                {"static_smem", KnobControl::tr("Static (assumed)")},
                                                {"grid", KnobControl::tr("Blocks (assumed)")}};
    return labels.contains(key) ? labels.at(key) : KnobControl::tr("%1 (assumed)").arg(title);
}

} // namespace warpfit
