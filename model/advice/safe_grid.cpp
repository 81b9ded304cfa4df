#include "model/advice/safe_grid.h"

#include "model/advice/division.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/kernel_label.h"
#include "model/scenario/waiting.h"

namespace warpfit {
namespace {

Kernel withGridOf(Kernel kernel, std::int64_t blocksNow, std::int64_t blocks)
{
    kernel.grid = kernel.grid.value_or(Dim3{blocksNow});
    return withBlockCount(std::move(kernel), blocks);
}

/// Nothing where blocks share SMs, since a smaller grid then frees none whole.
std::optional<std::int64_t> smMargin(const Scenario& scenario, const SafeGrid& grid)
{
    const Kernel& kernel = scenario.kernels[grid.kernel];
    const Gpu gpu = gpuOf(scenario, kernel);
    return occupancyOf(gpu, kernel).blocksPerSm == 1 ? std::optional(gpu.sms - grid.blocks) : std::nullopt;
}

/// A collective that does not name itself seems to get by on one SM, since its blocks may then take turns.
Text cautionOfCut(const Scenario& scenario, int cut)
{
    const std::vector<std::vector<int>> awaited = awaitedKernels(scenario);
    for (const int other : awaited[cut]) {
        if (!awaited[other].empty() && std::ranges::count(awaited[other], other) == 0)
            return Text("Only if the blocks of {} may take turns. If not, let it wait for itself too.",
                        kernelLabel(scenario.kernels[other].name, 32));
    }
    return Text("Each block then does more work.");
}

} // namespace

std::optional<OrderTrial> safeOrders(const Scenario& scenario, const std::stop_token& stop)
{
    const Result<OrderTrial> trial = tryLaunchOrders(scenario, stop);
    return trial && !trial->deadlock ? std::optional(*trial) : std::nullopt;
}

std::optional<SafeGrid> largestSafeGrid(const Scenario& scenario, int index, const std::stop_token& stop)
{
    const Kernel& kernel = scenario.kernels[index];
    const Gpu gpu = gpuOf(scenario, kernel);
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    if (!occupancy.launches())
        return std::nullopt;
    const std::int64_t blocksNow = gridBlocks(gpu, kernel, occupancy);
    const int unit = kernel.clusterSize();
    Scenario changed = scenario;
    std::optional<SafeGrid> largest;
    for (std::int64_t low = 1, high = blocksPerWave(gpu, kernel, occupancy) / unit; low <= high;) {
        const std::int64_t middle = (low + high) / 2;
        changed.kernels[index] = withGridOf(kernel, blocksNow, middle * unit);
        if (const auto trial = safeOrders(changed, stop)) {
            largest = {index, middle * unit, blocksNow, *trial};
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    return largest;
}

std::optional<SafeGrid> smallestSafeCut(const Scenario& scenario, const std::stop_token& stop)
{
    const auto keptShare = [](const SafeGrid& grid) { return ratio(grid.blocks, grid.blocksNow); };
    std::optional<SafeGrid> best;
    for (int kernel = 0; kernel < countOf(scenario.kernels); ++kernel) {
        const auto grid = takesPartInWaits(scenario, kernel) ? largestSafeGrid(scenario, kernel, stop) : std::nullopt;
        if (grid && grid->blocks < grid->blocksNow && (!best || keptShare(*grid) > keptShare(*best)))
            best = grid;
    }
    return best;
}

Text safeGridText(const Scenario& scenario, const SafeGrid& grid)
{
    const std::optional<std::int64_t> margin = smMargin(scenario, grid);
    const Text blocks = Text::meaning("blocks of a kernel", "{} of {}", blocksText(grid.blocks),
                                      kernelLabel(scenario.kernels[grid.kernel].name, 32));
    return margin > 0 ? Text("{}, a margin of {}", blocks, plural(*margin, "{} SM", "{} SMs")) : blocks;
}

Suggestion safeGridSuggestion(const Scenario& scenario, const SafeGrid& grid, AdviceTopic topic)
{
    const Kernel& kernel = scenario.kernels[grid.kernel];
    return {.topic = topic,
            .action = Text(smMargin(scenario, grid) > 0 ? phrase("Launch {}, instead of {}")
                                                        : phrase("Launch {} instead of {}"),
                           safeGridText(scenario, grid), grid.blocksNow),
            .caution = cautionOfCut(scenario, grid.kernel),
            .changes = {{grid.kernel, withGridOf(kernel, grid.blocksNow, grid.blocks)}}};
}

} // namespace warpfit
