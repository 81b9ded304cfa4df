#include "model/placement/rules.h"

#include "model/base/json.h"
#include "model/base/resources.h"

#include <nlohmann/json.hpp>

#include <map>

namespace warpfit {
namespace {

PlacementRules readRules(Json entry, const Json& changes)
{
    entry.update(changes);
    PlacementRules rules{.evenSmsFirst = entry["ties"] == "even_first",
                         .measured = entry.value("measured", std::set<std::string>()),
                         .published = entry.value("published", std::set<std::string>()),
                         .highestPriority = entry["highest_priority"],
                         .prioritiesAssumed = !changes.contains("highest_priority"),
                         .refillNs = entry["refill_ns"],
                         .nextKernelNs = entry["next_kernel_ns"],
                         .dependentKernelNs = entry["dependent_kernel_ns"],
                         .graphKernelNs = entry["graph_kernel_ns"],
                         .graphDependentKernelNs = entry["graph_dependent_kernel_ns"],
                         .graphLaunchNs = entry["graph_launch_ns"],
                         .triggerNs = entry["trigger_ns"],
                         .settlingWaves = entry["settling_waves"]};
    rules.carveoutByPair = entry.value("carveout_by_pair", false);
    const Json& fit = entry["carveout_fit"];
    rules.carveoutFit = {fit["large_block_warps"], fit["most_kib"].get<int>() * kib, fit["blocks_without_shared"]};
    if (const auto steps = entry.find("report_steps"); steps != entry.end())
        rules.reportSteps = {steps->at("far_groups"), steps->at("whole_blocks"), steps->at("early_warps"),
                             steps->at("first_look"), steps->at("next_look"),    steps->at("by_level")};
    return rules;
}

/// By compute capability; the common rules are under the empty name.
std::map<std::string, PlacementRules> loadRules()
{
    const Json file = parseJson(resource("gpus/placement.json")).value();
    std::map<std::string, PlacementRules> rules{{"", readRules(file["common"], Json::object())}};
    for (const auto& architecture : file["architectures"].items())
        rules[architecture.key()] = readRules(file["common"], architecture.value());
    return rules;
}

} // namespace

const PlacementRules& placementRules(const Gpu& gpu)
{
    static const std::map<std::string, PlacementRules> rules = loadRules();
    const auto found = rules.find(gpu.cc.str());
    return found == rules.end() ? rules.at("") : found->second;
}

int effectivePriority(const Gpu& gpu, const Kernel& kernel)
{
    if (kernel.stream == defaultStream || kernel.priority >= 0)
        return 0;
    return std::max(kernel.priority, placementRules(gpu).highestPriority);
}

std::map<int, int> streamPriorities(const Scenario& scenario)
{
    std::map<int, int> priorities;
    for (const Kernel& kernel : scenario.kernels)
        priorities.try_emplace(kernel.stream, effectivePriority(scenario.gpu, kernel));
    return priorities;
}

Text priorityRangeText(const Gpu& gpu)
{
    const PlacementRules& rules = placementRules(gpu);
    return Text(
        rules.prioritiesAssumed
            ? phrase("This GPU's priorities are assumed to go from 0 (lowest) to {} (highest), as an H100's do.")
            : phrase("This GPU's priorities go from 0 (lowest) to {} (highest)."),
        rules.highestPriority);
}

std::vector<RuleEvidence> ruleEvidence(const Gpu& gpu)
{
    const PlacementRules& rules = placementRules(gpu);
    std::vector<RuleEvidence> list;
    const auto add = [&](const std::string& key, Text name, Text rule) {
        const Evidence evidence = rules.measured.contains(key)    ? Evidence::Measured
                                  : rules.published.contains(key) ? Evidence::Published
                                                                  : Evidence::CarriedOver;
        list.push_back({key, std::move(name), std::move(rule), evidence});
    };
    add("in_order", Text("queue order"),
        Text("Ready kernels queue by priority, then by age, and only the first hands out blocks."));
    add("connections", Text("hardware queues"),
        Text("Streams share 8 hardware queues. Once a launch waits in each, a new one stands behind one of them."));
    add("most_room", Text("most room"), Text("A block goes to the SM that could take the most blocks of its kernel."));
    add("ties", Text("ties"),
        Text(rules.evenSmsFirst ? phrase("Ties go to even SMs first, then to odd ones.")
                                : phrase("Ties go to the lowest SM.")));
    if (rules.reportSteps)
        add("refill_race", Text("refill race"),
            Text("SMs that free up together report one after another, warps before shared memory, and the early ones "
                 "get more of the last wave."));
    if (gpu.hasCarveouts())
        add("carveout", Text("carve-outs"),
            Text("An SM keeps its carve-out until it drains, and a kernel joins only where that suits it."));
    if (rules.carveoutByPair)
        add("carveout_by_pair", Text("paired carve-outs"),
            Text("Two neighbouring SMs have one carve-out between them."));
    add("sub_partitions", Text("sub-partitions"),
        Text("Warps are dealt round the sub-partitions, and dealing stops at the first full one."));
    add("shared_ring", Text("shared memory holes"),
        Text("Shared memory is a ring, and a block takes the first hole that holds it whole."));
    add("kernel_limit", Text("kernel limit"), Text("At most {} kernels run at once.", gpu.maxConcurrentKernels));
    if (gpu.maxClusterSize > 1)
        add("clusters", Text("clusters"), Text("A cluster starts whole, inside one group of SMs, one block to an SM."));
    return list;
}

Text evidenceText(Evidence evidence)
{
    return Text(evidence == Evidence::Measured    ? phrase("measured")
                : evidence == Evidence::Published ? phrase("published")
                                                  : phrase("carried over"));
}

Text evidenceSummary(const Gpu& gpu)
{
    std::map<Evidence, std::vector<Text>> names;
    for (const RuleEvidence& rule : ruleEvidence(gpu))
        names[rule.evidence].push_back(rule.name);
    const std::vector<Text>& measured = names[Evidence::Measured];
    const std::vector<Text>& published = names[Evidence::Published];
    if (published.empty() && names[Evidence::CarriedOver].empty())
        return Text("Every placement rule was measured on this architecture ({}).", gpu.cc.str());
    if (published.empty() && measured.empty())
        return Text("No placement rule was measured on this architecture ({}); all are carried over from an H100.",
                    gpu.cc.str());
    const Text known = measured.empty() ? Text("published: {}", listText(published))
                       : published.empty()
                           ? Text("measured: {}", listText(measured))
                           : Text("measured: {}; published: {}", listText(measured), listText(published));
    return Text("Placement rules for this architecture ({}), {}. The others are carried over from an H100.",
                gpu.cc.str(), known);
}

} // namespace warpfit
