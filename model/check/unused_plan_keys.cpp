#include "model/check/unused_plan_keys.h"

#include "model/base/json_field.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace warpfit {
namespace {

/// The entries that an "overlaps" check simulates beside this one.
std::vector<int> overlapPartners(const CheckPlan& plan, int index)
{
    std::vector<int> partners = plan.kernels[index].expect.overlaps;
    for (int other = 0; other < countOf(plan.kernels); ++other) {
        if (std::ranges::count(plan.kernels[other].expect.overlaps, index) > 0)
            partners.push_back(other);
    }
    return partners;
}

void addEntryNotes(std::vector<Text>& notes, const CheckPlan& plan, int index, const std::vector<Kernel>& kernels)
{
    const CheckedKernel& entry = plan.kernels[index];
    const auto note = [&](const std::vector<std::string>& keys, const Text& why) {
        for (const std::string& key : keys) {
            if (entry.stated->contains(key))
                notes.emplace_back(phrase("{}: \"{}\" is not used: {}."), entry.place, key, why);
        }
    };
    const bool launched =
        std::ranges::any_of(kernels, [](const Kernel& kernel) { return !kernel.missing.contains("threads"); });
    if (!launched && !entry.expect.maxRegs && !entry.expect.maxSpillBytes) {
        notes.emplace_back(phrase("{}: nothing is checked for \"{}\". Give it \"expect\", or its \"threads\"."),
                           entry.place, shortened(entry.name));
        return;
    }
    const auto needsThreads = [](const KernelField& field) {
        return field.affectsOccupancy() && !field.is(KernelField::Compiled);
    };
    if (!launched)
        note(kernelKeysWhere(needsThreads), Text("the entry has no \"threads\""));

    const std::vector<int> partners = overlapPartners(plan, index);
    const auto estimatesLatency = [](const Kernel& kernel) { return kernel.work && !kernel.work->latencyNs; };
    if (partners.empty() || std::ranges::none_of(kernels, estimatesLatency))
        note(kernelKeysOf(KernelField::Role::Warps), Text("no check depends on it"));
    if (!partners.empty() && std::ranges::all_of(kernels, [](const Kernel& kernel) { return kernel.work.has_value(); }))
        note({"block_us"}, Text("the time follows from \"work\""));
    const auto takesTime = [](const KernelField& field) {
        return (field.role == KernelField::Role::Timing || field.role == KernelField::Role::Work) &&
               field.key != std::string_view("partition");
    };
    const bool runsInCompany = std::ranges::any_of(
        plan.kernels, [](const CheckedKernel& any) { return any.expect.noDeadlock || any.expect.allResident; });
    if (!runsInCompany && partners.empty())
        note(kernelKeysWhere(takesTime), Text("only \"overlaps\", \"no_deadlock\" and \"all_resident\" depend on it"));
    else if (!runsInCompany &&
             std::ranges::none_of(partners, [&](int other) { return plan.kernels[other].stated->contains("stream"); }))
        note({"stream"}, Text("the entry that it overlaps states none"));

    for (const KernelField& field : kernelFields()) {
        if (!field.is(KernelField::Compiled) || !entry.stated->contains(field.key))
            continue;
        const JsonField value(entry.stated->at(field.key));
        const auto stated = catchError([&] { return value.bytes(std::numeric_limits<int>::max()); });
        for (const Kernel& kernel : kernels) {
            if (const int built = fieldToJson(field, kernel); !stated || built != *stated) {
                note({field.key}, Text("the log gives {}", built));
                break;
            }
        }
    }
}

} // namespace

std::vector<Text> unusedKeyNotes(const CheckPlan& plan, const std::vector<std::vector<Kernel>>& kernels)
{
    std::vector<Text> notes = plan.notes;
    for (int index = 0; index < countOf(plan.kernels); ++index)
        addEntryNotes(notes, plan, index, kernels[index]);
    return notes;
}

} // namespace warpfit
