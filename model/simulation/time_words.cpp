#include "model/simulation/time_words.h"

#include "model/placement/kernel_gpus.h"
#include "model/prediction/bound_words.h"
#include "model/simulation/timing_summary.h"

namespace warpfit {
namespace {

std::vector<Text> withLoadCells(std::vector<Text> row, const ByPart& loads, bool knowsArithmetic)
{
    for (const Bound part : sharedParts)
        row.push_back(Text::verbatim(part == Bound::Arithmetic && !knowsArithmetic ? "-" : formatLoad(loads[part])));
    return row;
}

/// A profile tells its arithmetic units' load only where they are busier than the issue slots.
bool tellsArithmetic(const Kernel& kernel)
{
    return !kernel.work || !kernel.work->profile || kernel.work->profile->unitUs > 0;
}

} // namespace

Text predictedRunText(const Scenario& scenario, const Simulation& simulation, const std::stop_token& stop)
{
    const Text time = predictedTimeText(simulation.makespanNs, makespanRange(scenario, simulation, stop));
    if (const std::optional<Nanoseconds> inTurn = inTurnNs(scenario, simulation))
        return Text("Predicted {} together, against {} in turn", time, formatPredicted(*inTurn));
    const bool allStateWork =
        std::ranges::all_of(scenario.kernels, [](const Kernel& kernel) { return kernel.work.has_value(); });
    return Text(allStateWork ? phrase("Predicted {} in all")
                             : phrase("Predicted {} in all, with some block times fixed"),
                time);
}

std::string formatRunLength(const Scenario& scenario, const Simulation& simulation)
{
    return anyStatesWork(scenario) ? formatPredicted(simulation.makespanNs) : formatDuration(simulation.makespanNs);
}

std::vector<std::vector<Text>> timeTable(const Scenario& scenario, const Simulation& simulation, int mostKernels)
{
    const MeanLoads loads = meanLoads(scenario, simulation);
    std::vector<std::vector<Text>> rows{{Text("Kernel"), Text("Alone"), Text("Limited by")}};
    for (const Bound part : sharedParts)
        rows[0].push_back(partName(part));
    for (const auto& [index, ownLoads] : loads.byKernel) {
        const Kernel& kernel = scenario.kernels[index];
        const std::optional<Bound> bound = simulation.kernels[index].bound;
        if (index >= mostKernels || !bound)
            continue;
        const Gpu gpu = gpuOf(scenario, kernel);
        const Prediction alone = *predictAlone(gpu, kernel);
        const Text limit = *bound == alone.bound ? briefLimitText(gpu, alone) : boundText(*bound);
        rows.push_back(
            withLoadCells({Text::verbatim(shortened(kernel.name)), predictedTimeText(alone.timeNs, alone.range), limit},
                          ownLoads, tellsArithmetic(kernel)));
    }
    if (rows.size() == 1)
        return {};
    if (scenario.kernels.size() > 1)
        rows.push_back(withLoadCells({Text("The whole run"), Text(), Text()}, loads.whole,
                                     std::ranges::all_of(scenario.kernels, tellsArithmetic)));
    return rows;
}

Text timeTableCaption()
{
    return Text(
        "Each kernel's time alone; then, in this run, its limit and the share of each part's peak that it used:");
}

} // namespace warpfit
