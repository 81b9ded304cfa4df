#include "model/simulation/workload.h"

#include "model/engine/engine.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/prediction.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program.h"

#include <cmath>

namespace warpfit {

Workload::Workload(const Scenario& scenario) : launches(scenario.kernels.size(), scenario.host.empty() ? 1 : 0)
{
    grids.reserve(scenario.kernels.size());
    const KernelGpus gpus(scenario);
    for (const Kernel& kernel : scenario.kernels)
        grids.push_back(gridOf(gpus.of(kernel), kernel, partitionOf(scenario, kernel)));
    if (scenario.host.empty())
        return;
    const std::map<std::string, int> kernels = kernelsByName(scenario);
    for (const HostThread& thread : scenario.host) {
        for (const ListedStep& listed : listSteps(thread)) {
            const auto found = listed.step->kind == StepKind::Launch ? kernels.find(listed.step->name) : kernels.end();
            if (found != kernels.end() && found->second >= 0)
                launches[found->second] += listed.runs;
        }
    }
}

std::int64_t Workload::totalBlocks() const
{
    std::int64_t total = 0;
    for (std::size_t kernel = 0; kernel < grids.size(); ++kernel) {
        if (grids[kernel] && launches[kernel] > 0)
            total += launches[kernel] * std::min((never - total) / launches[kernel], grids[kernel]->blockCount);
    }
    return total;
}

Result<void> checkWorkload(const Scenario& scenario, const Workload& workload)
{
    const Nanoseconds refillNs = placementRules(scenario.gpu).refillNs;
    const KernelGpus gpus(scenario);
    double totalNs = 0;
    double unevenBlocks = 0;
    for (std::size_t index = 0; index < scenario.kernels.size(); ++index) {
        const Kernel& kernel = scenario.kernels[index];
        const GridPtr& grid = workload.grids[index];
        if (!grid || workload.launches[index] == 0)
            continue;
        const Gpu& gpu = gpus.of(kernel);
        totalNs += kernel.work ? static_cast<double>(predictAlone(gpu, kernel)->timeNs)
                               : std::ceil(wavesOf(gpu, kernel, occupancyOf(gpu, kernel))) *
                                     static_cast<double>(std::ranges::max(grid->blockNs) + refillNs);
        if (totalNs > static_cast<double>(maxSimulatedNs))
            return failure({"",
                            Text("With {} the scenario would run for over {} years, which is the limit.",
                                 shortened(kernel.name), maxSimulatedYears),
                            Text(kernel.work ? phrase("Use a smaller grid or less \"work\".")
                                             : phrase("Use a smaller grid or a shorter \"block_us\".")),
                            ErrorCode::OverLimit});
        if (!grid->isEven())
            unevenBlocks += static_cast<double>(workload.launches[index]) * static_cast<double>(grid->blockCount) *
                            (kernel.clusterSize() > 1 ? costOfClusteredBlock : 1);
        if (unevenBlocks > maxUnevenBlocks)
            return failure(
                {"",
                 Text("With {} the scenario is over the limit of {} blocks of uneven length, or {} in clusters.",
                      shortened(kernel.name), maxUnevenBlocks, maxUnevenBlocks / costOfClusteredBlock),
                 Text("Use fewer blocks, or one number for \"block_us\": equal blocks have no limit."),
                 ErrorCode::OverLimit});
    }
    return {};
}

} // namespace warpfit
