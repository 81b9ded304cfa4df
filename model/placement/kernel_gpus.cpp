#include "model/placement/kernel_gpus.h"

#include "model/gpu/catalogue.h"
#include "model/placement/chip.h"
#include "model/scenario/partition_sizes.h"

#include <numeric>

namespace warpfit {
namespace {

Gpu gpuOfPartition(const Gpu& whole, const Partition& partition, const SmGroups& groups)
{
    Gpu gpu = whole;
    gpu.sms = 0;
    gpu.smGroups.clear();
    for (const std::vector<int>& group : groups)
        gpu.sms += countOf(group);
    if (gpu.sms == 0 || gpu.sms == whole.sms)
        return whole;
    // When it checks a launch of clusters, the driver counts what it dealt first from each group as a group of its own.
    const int dealtFirst = partition.sms ? roundingOf(whole, partition).step : 0;
    for (const std::vector<int>& group : groups) {
        const int apart = std::min(dealtFirst, countOf(group));
        gpu.smGroups.insert(gpu.smGroups.end(), {apart, countOf(group) - apart});
    }
    std::erase(gpu.smGroups, 0);
    gpu.partOf = whole.name;
    gpu.name = gpuNameText(gpu).str();
    return gpu;
}

} // namespace

KernelGpus::KernelGpus(const Scenario& scenario) : m_scenario(&scenario)
{
    if (scenario.partitions.empty())
        return;
    const Chip chip(scenario.gpu, scenario.partitions);
    for (std::size_t index = 0; index < scenario.partitions.size(); ++index)
        m_partitions.push_back(gpuOfPartition(scenario.gpu, scenario.partitions[index], chip.partitionGroups[index]));
}

const Gpu& KernelGpus::of(const Kernel& kernel) const
{
    const int partition = partitionOf(*m_scenario, kernel);
    return partition < 0 ? m_scenario->gpu : m_partitions[partition];
}

Gpu gpuOf(const Scenario& scenario, const Kernel& kernel)
{
    return kernel.partition.empty() ? scenario.gpu : KernelGpus(scenario).of(kernel);
}

Text partitionSizesText(const Scenario& scenario)
{
    const std::vector<Partition>& partitions = scenario.partitions;
    const std::vector<int> sizes = partitionSizes(scenario.gpu, partitions);
    std::vector<Text> parts;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Partition& partition = partitions[index];
        const Text sms = plural(sizes[index], "{} SM", "{} SMs");
        parts.emplace_back(partition.sms.value_or(sizes[index]) == sizes[index]
                               ? phrase("{0} has {1}")
                               : phrase("{0} has {1} (the driver rounds {2} up)"),
                           shortened(partition.name, 32), sms, partition.sms.value_or(0));
    }
    return Text("Partitions: {}. They share the L2 cache and DRAM.", listText(parts));
}

Text unmeasuredPartitionsNote(const Scenario& scenario)
{
    if (scenario.partitions.empty())
        return {};
    if (scenario.partitions[0].kind == PartitionKind::Green)
        return scenario.gpu.cc.major == 9
                   ? Text()
                   : Text("Green contexts were measured only on Hopper. Here their sizes follow NVIDIA's "
                          "documentation, and which SMs they get is assumed.");
    const std::vector<int> sizes = partitionSizes(scenario.gpu, scenario.partitions);
    return Text(std::reduce(sizes.begin(), sizes.end()) > scenario.gpu.sms
                    ? phrase("MPS shares follow NVIDIA's documentation, and were not measured. These add up to more "
                             "than the GPU, and which SMs they have in common is assumed.")
                    : phrase("MPS shares follow NVIDIA's documentation, and were not measured. A share reserves "
                             "nothing; that these have no SM in common is assumed."));
}

} // namespace warpfit
