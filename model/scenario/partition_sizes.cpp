#include "model/scenario/partition_sizes.h"

#include "model/base/limits.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/program.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

std::string partitionPlace(std::size_t index)
{
    return fmt::format("partitions[{}]", index);
}

Text partitionTitle(const Scenario& scenario, int partition)
{
    return partition < 0 ? Text("the whole GPU")
                         : Text("partition \"{}\"", shortened(scenario.partitions[partition].name));
}

/// Calls visit(kernel, stream) for each launch that the scenario lists.
template <typename Visit>
void forEachListedLaunch(const Scenario& scenario, const Visit& visit)
{
    for (int kernel = 0; scenario.host.empty() && kernel < countOf(scenario.kernels); ++kernel)
        visit(kernel, scenario.kernels[kernel].stream);
    const std::map<std::string, int> kernels = kernelsByName(scenario);
    for (const HostThread& thread : scenario.host) {
        for (const ListedStep& listed : listSteps(thread)) {
            const auto found = listed.step->kind == StepKind::Launch ? kernels.find(listed.step->name) : kernels.end();
            if (found != kernels.end() && found->second >= 0)
                visit(found->second, streamOfStep(*listed.step, &scenario.kernels[found->second]));
        }
    }
}

std::optional<Error> mistakeIn(const std::vector<Partition>& partitions, std::size_t index)
{
    const Partition& partition = partitions[index];
    const auto earlier = [&](const auto& test) { return std::any_of(&partitions[0], &partition, test); };
    if (partition.name.empty() || earlier([&](const Partition& other) { return other.name == partition.name; }))
        return Error{"", Text("This partition has no name of its own."), Text("Give each partition another name.")};
    if (partition.kind != partitions[0].kind)
        return Error{"", Text("Green contexts and MPS shares cannot be mixed here."), Text("Use one kind.")};
    if (partition.kind == PartitionKind::Mps)
        return partition.percent > 0 && partition.percent <= 100
                   ? std::nullopt
                   : std::optional(Error{"", Text("This share is no part of the GPU."),
                                         Text("Give a \"percent\" above 0, and at most 100.")});
    if (partition.sms && (*partition.sms < 1 || *partition.sms > limits::sms))
        return Error{"", Text("{} does not fit here.", *partition.sms), Text("Give from 1 to {} SMs.", limits::sms)};
    if (!partition.sms && earlier([](const Partition& other) { return !other.sms; }))
        return Error{"", Text("Two partitions ask for the rest of the SMs."), Text("Give one of them a number.")};
    return std::nullopt;
}

Result<void> checkSizes(const Scenario& scenario)
{
    const std::vector<int> sizes = partitionSizes(scenario.gpu, scenario.partitions);
    int left = scenario.gpu.sms;
    for (std::size_t index = 0; index < sizes.size(); ++index)
        left -= scenario.partitions[index].sms ? sizes[index] : 0;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Partition& partition = scenario.partitions[index];
        if (sizes[index] > 0)
            continue;
        const Text fix = Text("Ask for fewer SMs. The driver rounds each size up to a multiple of {}.",
                              roundingOf(scenario.gpu, scenario.partitions[0]).step);
        return failure({partitionPlace(index),
                        partition.sms ? Text("\"{}\" asks for {} SMs, but only {} of this GPU's {} are left for it.",
                                             shortened(partition.name), *partition.sms, left, scenario.gpu.sms)
                                      : Text("The other partitions leave no SM for \"{}\".", shortened(partition.name)),
                        fix});
    }
    return {};
}

Result<void> checkStreams(const Scenario& scenario)
{
    const std::map<int, int> owners = partitionsOfStreams(scenario);
    Result<void> result;
    forEachListedLaunch(scenario, [&](int kernel, int stream) {
        const int partition = partitionOf(scenario, scenario.kernels[kernel]);
        const int owner = stream == defaultStream ? -1 : owners.at(stream);
        if (result && partition != owner)
            result =
                failure({fmt::format("kernels[{}]", kernel),
                         Text("{} runs in {}, but {} belongs to {}.", shortened(scenario.kernels[kernel].name),
                              partitionTitle(scenario, partition), streamText(stream), partitionTitle(scenario, owner)),
                         Text("Launch it in another stream: each partition has streams of its own.")});
    });
    return result;
}

} // namespace

SmRounding roundingOf(const Gpu& gpu, const Partition& partition)
{
    // From the notes on green contexts in cuda.h. SMs come in pairs, so nothing is finer.
    if (partition.kind == PartitionKind::Mps || partition.ignoresCoscheduling || gpu.cc.major < 8)
        return {2, 2};
    return gpu.cc.major == 8 ? SmRounding{4, 2} : SmRounding{8, 8};
}

std::vector<int> partitionSizes(const Gpu& gpu, const std::vector<Partition>& partitions)
{
    std::vector<int> sizes(partitions.size());
    int left = gpu.sms;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Partition& partition = partitions[index];
        const auto [least, step] = roundingOf(gpu, partition);
        if (partition.kind == PartitionKind::Mps) {
            const auto share = static_cast<int>(gpu.sms * partition.percent / 100);
            sizes[index] = share == gpu.sms ? share : std::min(gpu.sms, std::max(least, share - share % step));
        } else if (partition.sms && *partition.sms <= left) {
            left -= sizes[index] = std::min(left, std::max(least, roundUp(*partition.sms, step)));
        }
    }
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (partitions[index].kind == PartitionKind::Green && !partitions[index].sms)
            sizes[index] = left;
    }
    return sizes;
}

int mostSmsFor(const Gpu& gpu, const std::vector<Partition>& partitions, int partition)
{
    const std::vector<int> sizes = partitionSizes(gpu, partitions);
    int free = gpu.sms;
    for (int other = 0; other < countOf(partitions); ++other)
        free -= other == partition ? 0 : partitions[other].sms ? sizes[other] : 1;
    const int step = roundingOf(gpu, partitions[partition]).step;
    return std::max(1, free - free % step);
}

int partitionOf(const Scenario& scenario, const Kernel& kernel)
{
    const auto found = std::ranges::find(scenario.partitions, kernel.partition, &Partition::name);
    return found == scenario.partitions.end() ? -1 : static_cast<int>(found - scenario.partitions.begin());
}

Result<void> checkPartitionNames(const Scenario& scenario)
{
    if (countOf(scenario.partitions) > limits::partitions)
        return failure({"partitions", Text("This is over the limit of {} partitions.", limits::partitions),
                        Text("Use fewer."), ErrorCode::OverLimit});
    std::vector<std::string> names;
    for (std::size_t index = 0; index < scenario.partitions.size(); ++index) {
        if (const auto mistake = mistakeIn(scenario.partitions, index))
            return failure(mistake->within(partitionPlace(index)));
        names.push_back(scenario.partitions[index].name);
    }
    for (std::size_t index = 0; index < scenario.kernels.size(); ++index) {
        const Kernel& kernel = scenario.kernels[index];
        if (!kernel.partition.empty() && partitionOf(scenario, kernel) < 0)
            return failure({fmt::format("kernels[{}].partition", index),
                            Text("No partition is named \"{}\".", shortened(kernel.partition)),
                            names.empty()
                                ? Text("List it under \"partitions\", with its \"name\" and \"sms\".")
                                : Text("Did you mean \"{}\"?", shortened(nearestWord(kernel.partition, names)))});
    }
    return {};
}

Result<void> checkPartitions(const Scenario& scenario)
{
    if (Result<void> names = checkPartitionNames(scenario); !names || scenario.partitions.empty())
        return names;
    return checkSizes(scenario).and_then([&] { return checkStreams(scenario); });
}

std::map<int, int> partitionsOfStreams(const Scenario& scenario)
{
    std::map<int, int> owners;
    forEachListedLaunch(scenario, [&](int kernel, int stream) {
        owners.try_emplace(stream, partitionOf(scenario, scenario.kernels[kernel]));
    });
    return owners;
}

} // namespace warpfit
