#include "app/gui/slides/field_knobs.h"

#include "app/gui/panels/knob_states.h"
#include "model/gpu/catalogue.h"
#include "model/placement/kernel_gpus.h"
#include "model/placement/rules.h"
#include "model/scenario/editing.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <algorithm>
#include <map>

namespace warpfit {
namespace {

struct KernelKnob {
    QString title;
    std::function<KnobState(const Gpu&, const Kernel&)> read;
    std::function<void(Scenario&, int kernel, int value)> set;
    std::function<QString(qint64 value)> words;
};

QString knobCountWords(qint64 value)
{
    return toQString(formatCount(value));
}

QString knobByteWords(qint64 value)
{
    return toQString(formatBytes(value));
}

QString knobTimeWords(qint64 valueUs)
{
    return toQString(formatDuration(1000 * valueUs));
}

auto knobWordsExcept(qint64 special, const QString& words)
{
    return [=](qint64 value) { return value == special ? words : knobCountWords(value); };
}

auto onKnobKernel(const std::function<void(Kernel&, int)>& set)
{
    return [set](Scenario& scenario, int kernel, int value) { set(scenario.kernels[kernel], value); };
}

KernelKnob resourceSlideKnob(const QString& title, Knob knob)
{
    return {title, [knob](const Gpu& gpu, const Kernel& kernel) { return resourceKnobState(gpu, kernel, knob); },
            onKnobKernel([knob](Kernel& kernel, int value) { setKnob(kernel, knob, value); }),
            knob == Knob::Shared ? knobByteWords : knobCountWords};
}

KernelKnob patternSlideKnob(const QString& title, int Pattern::*member, int least, int most, const QString& none = {})
{
    return {title,
            [=](const Gpu&, const Kernel& kernel) {
                return KnobState{kernel.pattern.*member, least, most};
            },
            onKnobKernel([member](Kernel& kernel, int value) { kernel.pattern.*member = value; }),
            knobWordsExcept(0, none)};
}

KernelKnob switchSlideKnob(const QString& title, bool Kernel::*member)
{
    return {title,
            [member](const Gpu&, const Kernel& kernel) {
                return KnobState{kernel.*member ? 1 : 0, 0, 1};
            },
            onKnobKernel([member](Kernel& kernel, int value) { kernel.*member = value != 0; }),
            [](qint64 value) { return value != 0 ? SlideKnob::tr("on") : SlideKnob::tr("off"); }};
}

/// In microseconds.
KnobState timeSlideKnobState(Nanoseconds nowNs, Nanoseconds startNs, int least)
{
    const auto most = static_cast<int>(std::clamp<Nanoseconds>(4 * (startNs / 1000), 100, 1'000'000'000));
    return {nowNs / 1000, least, most, most, std::max(1, most / 100)};
}

std::map<std::string, KernelKnob> kernelKnobs(const Scenario& scenario, const Kernel& start)
{
    const int streams = std::max(countOf(scenario.kernels), std::min(start.stream, 100));
    const Nanoseconds blockNs = start.blockNs.front();
    const Nanoseconds launchNs = std::max(start.launchNs, blockNs);
    return {
        {"threads", resourceSlideKnob(SlideKnob::tr("Threads per block"), Knob::Threads)},
        {"regs", resourceSlideKnob(SlideKnob::tr("Registers per thread"), Knob::Registers)},
        {"dynamic_smem", resourceSlideKnob(SlideKnob::tr("Shared memory"), Knob::Shared)},
        {"grid",
         {SlideKnob::tr("Blocks in the grid"), gridKnobState, onKnobKernel([](Kernel& kernel, int blocks) {
              kernel.grid = blocks == 0 ? std::nullopt : std::optional(Dim3{blocks});
          }),
          knobWordsExcept(0, SlideKnob::tr("1 wave"))}},
        {"static_smem",
         {SlideKnob::tr("Static shared memory"), staticSharedKnobState,
          onKnobKernel([](Kernel& kernel, int bytes) { kernel.staticSharedBytes = bytes; }), knobByteWords}},
        {"barriers",
         {SlideKnob::tr("Barriers"), barriersKnobState,
          onKnobKernel([](Kernel& kernel, int count) { kernel.barriers = count; }), knobCountWords}},
        {"carveout",
         {SlideKnob::tr("Carve-out, %"), carveoutKnobState, onKnobKernel([](Kernel& kernel, int percent) {
              kernel.carveoutPercent = percent < 0 ? std::nullopt : std::optional(percent);
          }),
          knobWordsExcept(-1, SlideKnob::tr("automatic"))}},
        {"cluster",
         {SlideKnob::tr("Blocks per cluster"), clusterKnobState,
          onKnobKernel([](Kernel& kernel, int blocks) { kernel.cluster = {blocks}; }), knobCountWords}},
        {"stream",
         {SlideKnob::tr("Stream"),
          [streams](const Gpu&, const Kernel& kernel) {
              return KnobState{kernel.stream, defaultStream, streams};
          },
          setStream, knobWordsExcept(defaultStream, SlideKnob::tr("default"))}},
        {"priority",
         {SlideKnob::tr("Priority (lower runs first)"),
          [](const Gpu& gpu, const Kernel& kernel) {
              const int highest = kernel.stream == defaultStream ? 0 : placementRules(gpu).highestPriority;
              return KnobState{effectivePriority(gpu, kernel), highest, 0};
          },
          setStreamPriority, knobCountWords}},
        {"launch_us",
         {SlideKnob::tr("Launched at"),
          [launchNs](const Gpu&, const Kernel& kernel) { return timeSlideKnobState(kernel.launchNs, launchNs, 0); },
          onKnobKernel([](Kernel& kernel, int timeUs) { kernel.launchNs = 1000LL * timeUs; }), knobTimeWords}},
        {"block_us",
         {SlideKnob::tr("Block time"),
          [blockNs](const Gpu&, const Kernel& kernel) { return timeSlideKnobState(kernel.blockNs[0], blockNs, 1); },
          onKnobKernel([](Kernel& kernel, int timeUs) { kernel.blockNs = {1000LL * timeUs}; }), knobTimeWords}},
        {"cooperative", switchSlideKnob(SlideKnob::tr("Cooperative launch"), &Kernel::cooperative)},
        {"dependent_launch", switchSlideKnob(SlideKnob::tr("Dependent launch"), &Kernel::dependentLaunch)},
        {"tmem_columns",
         {SlideKnob::tr("Tensor memory, columns"), tensorMemoryKnobState,
          onKnobKernel([](Kernel& kernel, int columns) { kernel.tmemColumns = columns; }), knobCountWords}},
        {"arithmetic", patternSlideKnob(SlideKnob::tr("FMAs per step"), &Pattern::arithmetic, 1, maxArithmetic, "0")},
        {"independent",
         patternSlideKnob(SlideKnob::tr("Independent elements"), &Pattern::independent, 1, maxIndependent)},
        {"branch_lanes", patternSlideKnob(SlideKnob::tr("Lanes that take the if"), &Pattern::branchLanes, 0, warpSize,
                                          SlideKnob::tr("no branch"))},
        {"warps", patternSlideKnob(SlideKnob::tr("Warps on the SM"), &Pattern::warps, 0, scenario.gpu.maxWarpsPerSm,
                                   SlideKnob::tr("as launched"))},
        {"load_cycles", patternSlideKnob(SlideKnob::tr("Cycles per load"), &Pattern::loadCycles, 0, maxLoadCycles,
                                         SlideKnob::tr("as on this GPU"))},
    };
}

/// From the oldest to the newest.
FieldKnob gpuFieldKnob(const Gpu& own)
{
    std::vector<Gpu> gpus(gpuCatalogue().begin(), gpuCatalogue().begin() + featuredGpuCount);
    if (std::ranges::count(gpus, own) == 0)
        gpus.push_back(own);
    std::ranges::stable_sort(gpus, {}, &Gpu::cc);
    return {[gpus](const Scenario& scenario) {
                return SlideKnobState{SlideKnob::tr("GPU"),
                                      toQString(gpuTitle(scenario.gpu)),
                                      {std::ranges::find(gpus, scenario.gpu) - gpus.begin(), 0, countOf(gpus) - 1}};
            },
            [gpus](Scenario& scenario, int index) { scenario.gpu = gpus[index]; }};
}

/// The size of the first partition that has one.
std::optional<FieldKnob> partitionFieldKnob(const std::vector<Partition>& partitions)
{
    const auto sized = std::ranges::find_if(
        partitions, [](const Partition& each) { return each.sms || each.kind == PartitionKind::Mps; });
    if (sized == partitions.end())
        return {};
    const auto index = static_cast<int>(sized - partitions.begin());
    const QString title =
        toQString(Text(sized->sms ? phrase("SMs for {}") : phrase("Percent for {}"), shortened(sized->name, 24)));
    return FieldKnob{[index, title](const Scenario& scenario) {
                         const KnobState state =
                             index < countOf(scenario.partitions) ? partitionKnobState(scenario, index) : KnobState();
                         return SlideKnobState{title, knobCountWords(state.value), state};
                     },
                     [index](Scenario& scenario, int size) {
                         if (index < countOf(scenario.partitions))
                             sizePartition(scenario, index, size);
                     }};
}

} // namespace

std::optional<FieldKnob> fieldKnob(const FieldName& field, const Scenario& start)
{
    if (field.key == "gpu")
        return gpuFieldKnob(start.gpu);
    if (field.key == "partitions")
        return partitionFieldKnob(start.partitions);
    if (field.kernel < 0 || field.kernel >= countOf(start.kernels))
        return {};
    const auto knobs = kernelKnobs(start, start.kernels[field.kernel]);
    if (!knobs.contains(field.key))
        return {};
    const KernelKnob& knob = knobs.at(field.key);
    return FieldKnob{[knob, field](const Scenario& scenario) {
                         const Kernel& kernel = scenario.kernels[field.kernel];
                         KnobState state = knob.read(gpuOf(scenario, kernel), kernel);
                         state.color = kernelColor(scenario.markOf(field.kernel));
                         return SlideKnobState{knob.title, knob.words(state.value), state,
                                               scenario.kernels.size() > 1 ? scenario.markOf(field.kernel) : -1};
                     },
                     [knob, field](Scenario& scenario, int value) {
                         knob.set(scenario, field.kernel, value);
                         markStated(scenario.kernels[field.kernel], field.key);
                     }};
}

} // namespace warpfit
