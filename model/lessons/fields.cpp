#include "model/lessons/fields.h"

#include "model/lessons/facts.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/pattern_json.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

struct LessonField {
    const char* key;
    const char* title;
    std::function<bool(const Kernel& a, const Kernel& b)> differs;
};

template <auto member>
bool patternsDiffer(const Kernel& a, const Kernel& b)
{
    return a.pattern.*member != b.pattern.*member;
}

const std::vector<LessonField>& lessonFields()
{
    static const std::vector<LessonField> all = [] {
        std::vector<LessonField> fields;
        for (const KernelField& field : kernelFieldsByRole()) {
            if (field.affectsOccupancy() || field.role == KernelField::Role::Timing ||
                field.role == KernelField::Role::Work)
                fields.push_back({field.key, field.title, std::bind_front(&KernelField::differs, &field)});
        }
        fields.insert(
            fields.end(),
            {{"memory", phrase("the memory use"), patternsDiffer<&Pattern::memory>},
             {"arithmetic", phrase("the FMA count"), patternsDiffer<&Pattern::arithmetic>},
             {"independent", phrase("the number of independent elements"), patternsDiffer<&Pattern::independent>},
             {"barrier", phrase("the barrier"), patternsDiffer<&Pattern::barrier>},
             {"branch_lanes", phrase("the branch"), patternsDiffer<&Pattern::branchLanes>},
             {"warps", phrase("the number of resident warps"), patternsDiffer<&Pattern::warps>},
             {"load_cycles", phrase("the load latency"), patternsDiffer<&Pattern::loadCycles>}});
        return fields;
    }();
    return all;
}

/// Launches by kernel, bytes by direction, and CPU time.
using HostWorkDone = std::map<std::pair<StepKind, std::string>, double>;

void addHostWork(HostWorkDone& work, const std::vector<HostStep>& steps, double times)
{
    for (const HostStep& step : steps) {
        if (step.kind == StepKind::Repeat)
            addHostWork(work, step.steps, times * static_cast<double>(step.repeats));
        else if (step.kind == StepKind::Graph)
            addHostWork(work, step.steps, times);
        else if (step.kind == StepKind::Launch)
            work[{step.kind, step.name}] += times;
        else if (step.kind == StepKind::Copy)
            work[{step.kind, step.toDevice ? "in" : "out"}] += times * static_cast<double>(step.bytes);
        else if (step.kind == StepKind::Cpu)
            work[{step.kind, ""}] += times * static_cast<double>(step.cpuNs);
    }
}

HostWorkDone hostWorkOf(const Scenario& scenario)
{
    HostWorkDone work;
    for (const HostThread& thread : scenario.host)
        addHostWork(work, thread.steps, 1);
    return work;
}

} // namespace

FieldName findField(std::string_view name, const Scenario& scenario, int selectedKernel)
{
    if (name == "gpu" || name == "host" || name == "partitions")
        return {-1, std::string(name)};
    const auto [kernel, key] = splitKernelLetter(name, scenario, selectedKernel);
    std::vector<std::string> keys;
    for (const LessonField& field : lessonFields())
        keys.emplace_back(field.key);
    if (std::ranges::count(keys, key) == 0)
        throw Error{"", Text("There is no field \"{}\".", shortened(key)),
                    Text("Did you mean \"{}\"?", nearestWord(key, keys))};
    return {kernel, key};
}

Scenario withFieldsSet(const Scenario& scenario, int selectedKernel, const JsonField& values)
{
    if (!values.json().is_object())
        values.failExpecting(Text("fields and their values, such as {}", "{\"regs\": 40}"));
    Json json = scenarioToJson(scenario);
    for (const auto& member : values.json().items()) {
        const FieldName field =
            orThrow(catchError([&] { return findField(member.key(), scenario, selectedKernel); }), values.place());
        Json* owner = field.kernel < 0 ? &json : &json["kernels"][field.kernel];
        if (field.kernel >= 0 && findKernelField(field.key) == nullptr) {
            owner = &(*owner)["pattern"];
            if (!owner->is_object())
                *owner = Json{{"base", patternToJson(scenario.kernels[field.kernel].pattern)}};
        }
        (*owner)[field.key] = member.value();
    }
    return orThrow(scenarioFromJson(json), values.place());
}

Text lockedChange(const Scenario& start, const Scenario& now, const std::vector<FieldName>& free)
{
    const auto isLocked = [&](int kernel, const char* key) {
        return std::ranges::count(free, FieldName{kernel, key}) == 0;
    };
    if (now.kernels.size() != start.kernels.size())
        return Text("The list of kernels is locked.");
    if (now.gpu != start.gpu && isLocked(-1, "gpu"))
        return Text("The GPU is locked.");
    if (now.partitions != start.partitions && isLocked(-1, "partitions"))
        return Text("The partitions are locked.");
    if (now.costs != start.costs)
        return Text("The host's costs are locked.");
    if ((now.host != start.host || now.blockingStreams != start.blockingStreams) && isLocked(-1, "host"))
        return Text("The host program is locked.");
    if (hostWorkOf(now) != hostWorkOf(start))
        return Text("The program must still do all its launches, copies and CPU work.");
    for (int kernel = 0; kernel < countOf(start.kernels); ++kernel) {
        for (const LessonField& field : lessonFields()) {
            if (field.differs(start.kernels[kernel], now.kernels[kernel]) && isLocked(kernel, field.key))
                return Text("For {}, {} is locked.", shortened(start.kernels[kernel].name, 32), Text(field.title));
        }
    }
    return {};
}

} // namespace warpfit
