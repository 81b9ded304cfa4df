#include "model/check/check_plan.h"

#include "model/gpu/gpu_list.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/partition_json.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

std::vector<int> readOverlaps(const JsonField& field, const std::vector<std::string>& names, int own)
{
    std::vector<int> others;
    for (const JsonField& item : field.oneOrMany()) {
        const auto other = static_cast<int>(std::ranges::find(names, item.string()) - names.begin());
        if (other == countOf(names))
            item.fail(Text("No entry of this file is named \"{}\".", shortened(item.string())),
                      Text("Add one that says how it is launched. Did you mean \"{}\"?",
                           shortened(nearestWord(item.string(), names))));
        if (other == own)
            item.fail(Text("A kernel cannot overlap itself."), Text("Name another entry."));
        if (std::ranges::find(others, other) == others.end())
            others.push_back(other);
    }
    return others;
}

Expectations readExpectations(const JsonField& object, const std::vector<std::string>& names, int own)
{
    constexpr int huge = 1'000'000'000;
    object.allowKeys({"min_blocks_per_sm", "min_occupancy", "max_regs", "no_spills", "max_spill_bytes", "max_waves",
                      "overlaps", "no_deadlock", "all_resident"});
    Expectations expect;
    if (const auto field = object.find("min_blocks_per_sm"))
        expect.minBlocksPerSm = field->smallInteger(1, huge);
    if (const auto field = object.find("min_occupancy"))
        expect.minOccupancy = field->number(0, 1);
    if (const auto field = object.find("max_regs"))
        expect.maxRegs = field->smallInteger(1, huge);
    if (const auto field = object.find("max_spill_bytes"))
        expect.maxSpillBytes = static_cast<int>(field->bytes(huge));
    if (const auto field = object.find("no_spills"); field && field->boolean())
        expect.maxSpillBytes = 0;
    if (const auto field = object.find("max_waves"))
        expect.maxWaves = field->number(0, huge);
    if (const auto field = object.find("overlaps"))
        expect.overlaps = readOverlaps(*field, names, own);
    if (const auto field = object.find("no_deadlock"))
        expect.noDeadlock = field->boolean();
    if (const auto field = object.find("all_resident"))
        expect.allResident = field->boolean();
    return expect;
}

} // namespace

Result<CheckPlan> checkPlanFromJson(const Json& json)
{
    return catchError([&] {
        const JsonField root(json);
        checkFormat(root);
        root.allowKeys({"format", "name", "note", "gpu", "kernels", "partitions", "connections"});
        CheckPlan plan{readGpuList(root.require("gpu", Text("Name one GPU or a list, such as \"gpu\": \"a100\".")))};
        plan.partitions = readPartitions(root);
        if (const auto connections = root.find("connections"))
            plan.connections = connections->smallInteger(1, maxConnections);
        const JsonField list = root.require("kernels", Text("List the kernels to check, each with \"expect\"."));
        const std::vector<JsonField> entries = list.items();
        if (entries.empty() || countOf(entries) > mostCheckedKernels)
            list.failExpecting(Text("1 to {} kernels", mostCheckedKernels));
        std::vector<std::string> keys = kernelKeys();
        keys.emplace_back("expect");
        std::vector<std::string> names;
        for (const JsonField& entry : entries) {
            entry.allowKeys(keys);
            names.push_back(
                entry.require("name", Text("Name the kernel as the source does, or use \"*\" for all.")).string());
        }
        for (int index = 0; index < countOf(entries); ++index) {
            Json stated = Json::object();
            for (const std::string& key : kernelKeys()) {
                if (const auto field = entries[index].find(key))
                    stated[key] = field->json();
            }
            const auto expect = entries[index].find("expect");
            plan.kernels.push_back({names[index], entries[index].place(), std::make_shared<const Json>(stated),
                                    expect ? readExpectations(*expect, names, index) : Expectations()});
            if (expect && expect->find("max_spill_bytes") && expect->json().value("no_spills", Json()) == true)
                plan.notes.emplace_back(phrase("{}: \"max_spill_bytes\" is not used: \"no_spills\" allows none."),
                                        expect->place());
        }
        return plan;
    });
}

} // namespace warpfit
