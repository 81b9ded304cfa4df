#include "model/sweep/sweep.h"

#include "model/base/pause.h"
#include "model/base/words.h"
#include "model/occupancy/launch_error.h"
#include "model/scenario/editing.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/scenario_check.h"
#include "model/sweep/plan_reading.h"
#include "model/sweep/sweep_formulas.h"
#include "model/sweep/sweep_work.h"

#include <cmath>

namespace warpfit {
namespace {

/// The GPUs, and what of the kernel no formula replaces.
Result<void> checkUnswept(const SweepPlan& plan)
{
    Kernel kernel = detached(plan.kernel);
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key) {
        if (!withoutSpaces(plan.formulas[key]).empty())
            findKernelField(sweptKeyNames[key])->copy(Kernel(), kernel);
    }
    Result<void> sound = checkKernel(kernel);
    for (const Gpu& gpu : plan.gpus)
        sound = sound ? checkGpu(gpu) : sound;
    // Only a scenario's check asks for the GPU's rates.
    kernel.work.emplace();
    for (const Gpu& gpu : plan.gpus)
        sound = sound && plan.hasWork() ? checkScenario({.gpu = gpu, .kernels = {kernel}}) : sound;
    return sound;
}

Result<void> checkSweepSize(const SweepPlan& plan, std::int64_t combinations)
{
    const std::int64_t rows = combinations * countOf(plan.gpus);
    if (rows > mostSweepRows)
        return failure({"parameters", Text("The values and GPUs make more than the limit of {} rows.", mostSweepRows),
                        Text("Use fewer of them, or split the sweep.")});
    if (countOf(plan.columns) > mostDerivedColumns || rows * countOf(plan.columns) > mostDerivedValues)
        return failure({"columns",
                        Text("This is over the limit of {} derived columns, or of {} values in them.",
                             mostDerivedColumns, mostDerivedValues),
                        Text("Use fewer columns, or split the sweep.")});
    return {};
}

void fillRow(SweepRow& row, const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    row.threads = kernel.threadCount();
    row.regs = kernel.regs;
    row.staticSharedBytes = kernel.staticSharedBytes;
    row.dynamicSharedBytes = kernel.dynamicSharedBytes;
    row.gridBlocks = kernel.grid ? kernel.grid->count() : 0;
    row.blocksPerWave = blocksPerWave(gpu, kernel, occupancy);
    row.blocksPerSm = occupancy.blocksPerSm;
    row.warpsPerSm = occupancy.warpsPerSm();
    for (const SmResource resource : everySmResource) {
        if (occupancy.isLimitedBy(resource))
            row.limitedBy |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(resource));
    }
}

} // namespace

Result<Sweep> Sweep::run(SweepPlan plan, const std::stop_token& stop, const std::function<void(double share)>& progress)
{
    if (plan.gpus.empty())
        return failure({"gpu", Text("The sweep has no GPU."), Text("Name some, such as a100,h100-sxm, or all.")});
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key) {
        // A parameter named after a key stands for it.
        if (plan.hasParameter(sweptKeyNames[key]) && withoutSpaces(plan.formulas[key]).empty())
            plan.formulas[key] = sweptKeyNames[key];
        if (!withoutSpaces(plan.formulas[key]).empty())
            plan.kernel.missing.erase(sweptKeyNames[key]);
    }
    if (plan.kernel.missing.contains("threads"))
        return failure({"threads", Text("The sweep has no block size."), Text("Give one, such as 256 or 32*warps.")});
    if (const Result<void> sound = checkUnswept(plan); !sound)
        return failure(sound.error());

    Sweep sweep;
    sweep.m_strides.resize(plan.parameters.size());
    std::int64_t combinations = 1;
    for (int i = countOf(plan.parameters) - 1; i >= 0 && combinations <= mostSweepRows; --i) {
        sweep.m_strides[i] = static_cast<int>(combinations);
        combinations *= countOf(plan.parameters[i].values);
    }
    if (const Result<void> size = checkSweepSize(plan, combinations); !size)
        return failure(size.error());
    const auto formulas = catchError([&] { return std::make_shared<SweepFormulas>(plan); });
    if (!formulas)
        return failure(formulas.error());
    sweep.m_formulas = *formulas;
    sweep.m_planNotes = readingNotes(plan);
    for (const SweepParameter& parameter : plan.parameters) {
        if (sweep.m_formulas->usedNames().contains(parameter.name))
            continue;
        const Error unused = unusedParameter(parameter, sweep.m_formulas->usedNames());
        if (parameter.mustBeUsed)
            return failure(unused);
        sweep.m_planNotes.emplace_back(phrase("{} {}"), unused.cause, unused.fix);
    }
    if (plan.hasWork())
        std::ranges::move(sweptWorkNotes(plan), std::back_inserter(sweep.m_planNotes));
    sweep.m_plan = std::move(plan);
    sweep.rows.reserve(combinations * sweep.m_plan.gpus.size());
    for (int combination = 0; combination < combinations; ++combination) {
        if (mustStop(stop))
            return failure({"", Text("The sweep was stopped."), {}, ErrorCode::Stopped});
        sweep.addRows(combination);
        if (progress)
            progress(ratio(combination + 1, combinations));
    }
    sweep.noteUnequalWork();
    return sweep;
}

void Sweep::addRows(int combination)
{
    setVariables(combination);
    SweepFormulas& formulas = *m_formulas;
    if (!formulas.startCombination())
        return;
    for (int index = 0; index < countOf(m_plan.gpus); ++index) {
        const Gpu& gpu = m_plan.gpus[index];
        if (!formulas.finishOn(gpu))
            continue;
        SweepRow& row = rows.emplace_back(SweepRow{.combination = combination, .gpu = index, .number = countOf(rows)});
        if (formulas.hasKernel())
            fillRow(row, gpu, formulas.kernel(), formulas.occupancy());
        if (formulas.kernel().work)
            addTime();
        for (const double value : formulas.columns())
            m_derivedValues.push_back(value);
    }
}

void Sweep::addTime()
{
    SweepTime& time = m_times.emplace_back();
    if (const std::optional<Prediction>& prediction = m_formulas->prediction()) {
        time = {prediction->timeNs, prediction->range, prediction->bound};
        m_leastWork = std::min(m_leastWork, m_formulas->totalWork());
        m_mostWork = std::max(m_mostWork, m_formulas->totalWork());
    }
}

/// Otherwise the row that does least would pass for the best.
void Sweep::noteUnequalWork()
{
    if (const double spread = m_mostWork / m_leastWork; std::isfinite(spread) && spread > 1.1)
        m_planNotes.emplace_back(phrase("Work is per block, and some rows do {} times as much in all as others."),
                                 formatDecimal(spread, 1));
}

void Sweep::setVariables(int combination) const
{
    const std::span<double> values = m_formulas->parameters();
    for (int parameter = 0; parameter < countOf(values); ++parameter)
        values[parameter] = parameterValue({combination}, parameter);
}

double Sweep::parameterValue(const SweepRow& row, int parameter) const
{
    const std::vector<double>& values = m_plan.parameters[parameter].values;
    return values[row.combination / m_strides[parameter] % countOf(values)];
}

std::optional<double> Sweep::derivedValue(const SweepRow& row, int column) const
{
    const double value = m_derivedValues[row.number * m_plan.columns.size() + column];
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

const SweepTime* Sweep::time(const SweepRow& row) const
{
    return row.launches() && !m_times.empty() ? &m_times[row.number] : nullptr;
}

tl::expected<Kernel, Text> Sweep::kernel(const SweepRow& row) const
{
    setVariables(row.combination);
    m_formulas->startCombination();
    m_formulas->finishOn(m_plan.gpus[row.gpu]);
    if (!m_formulas->hasKernel())
        return tl::unexpected<Text>(m_formulas->problem());
    return m_formulas->kernel();
}

Text Sweep::problem(const SweepRow& row) const
{
    if (row.launches())
        return {};
    const auto launch = kernel(row);
    return launch ? launchFaultText(m_plan.gpus[row.gpu], *launch) : launch.error();
}

} // namespace warpfit
