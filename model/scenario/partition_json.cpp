#include "model/scenario/partition_json.h"

#include "model/base/limits.h"
#include "model/scenario/editing.h"
#include "model/scenario/program.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

std::optional<int> readSmCount(const JsonField& field)
{
    if (field.json().is_string() && foldName(field.string()) == "rest")
        return std::nullopt;
    if (!field.json().is_number())
        field.failExpecting(Text("a number of SMs without quotes, or \"rest\""));
    return field.smallInteger(1, limits::sms);
}

Partition readPartition(const JsonField& object)
{
    // `simulate --blocks` gives the SMs that each got under "sms", and what it asked for under "asked_sms".
    object.allowKeys({"name", "kind", "sms", "ignore_coscheduling", "percent", "asked_sms"});
    Partition partition{.name = object.require("name", Text("Name it, so that kernels can choose it.")).string()};
    const auto kind = object.find("kind");
    if (kind && kind->json() == "mig")
        kind->fail(Text("A MIG slice is a GPU of its own."),
                   Text("Give one such as \"h100-sxm-3g.40gb\" as the \"gpu\"."));
    const bool isMps = kind ? kind->choice({"green", "mps"}) == 1 : object.find("percent").has_value();
    const auto refuse = [&](const char* key, const Text& fix) {
        if (const auto field = object.find(key))
            field->fail(
                Text(isMps ? phrase("An MPS share takes no \"{}\".") : phrase("A green context takes no \"{}\"."), key),
                fix);
    };
    const auto asked = object.find("asked_sms");
    if (isMps) {
        if (!asked)
            refuse("sms", Text("Give its \"percent\"."));
        refuse("ignore_coscheduling", Text("Remove it."));
        partition.kind = PartitionKind::Mps;
        partition.percent = object.require("percent", Text("Give its share of the GPU, such as 50.")).number(0, 100);
        return partition;
    }
    refuse("percent", Text("Give its \"sms\", or make its \"kind\" \"mps\"."));
    partition.sms = readSmCount(asked ? *asked : object.require("sms", Text("Give a number of SMs, or \"rest\".")));
    if (const auto field = object.find("ignore_coscheduling"))
        partition.ignoresCoscheduling = field->boolean();
    return partition;
}

} // namespace

std::vector<Partition> readPartitions(const JsonField& root)
{
    std::vector<Partition> partitions;
    if (const auto list = root.find("partitions"))
        std::ranges::transform(list->items(), std::back_inserter(partitions), readPartition);
    return partitions;
}

Json partitionsToJson(const std::vector<Partition>& partitions)
{
    Json list = Json::array();
    for (const Partition& partition : partitions) {
        const bool isMps = partition.kind == PartitionKind::Mps;
        Json json{{"name", partition.name}, {"kind", isMps ? "mps" : "green"}};
        if (isMps)
            json["percent"] = numberJson(partition.percent);
        else
            json["sms"] = partition.sms ? Json(*partition.sms) : Json("rest");
        if (partition.ignoresCoscheduling)
            json["ignore_coscheduling"] = true;
        list.push_back(std::move(json));
    }
    return list;
}

void separateStreams(Scenario& scenario)
{
    if (scenario.partitions.empty())
        return;
    std::set<int> named = scenario.blockingStreams;
    for (const HostThread& thread : scenario.host) {
        for (const ListedStep& listed : listSteps(thread)) {
            const StepKind kind = listed.step->kind;
            if (listed.step->stream || kind == StepKind::Copy || kind == StepKind::Record || kind == StepKind::Wait)
                named.insert(streamOfStep(*listed.step));
        }
    }
    std::map<int, std::string> owners{{defaultStream, ""}};
    std::map<std::pair<int, std::string>, int> renumbered;
    for (Kernel& kernel : scenario.kernels) {
        if (owners.try_emplace(kernel.stream, kernel.partition).first->second == kernel.partition ||
            named.contains(kernel.stream))
            continue;
        const std::pair key(kernel.stream, kernel.partition);
        if (!renumbered.contains(key))
            renumbered[key] = unusedStream(scenario);
        kernel.stream = renumbered[key];
    }
}

} // namespace warpfit
