#include "model/scenario/program_json.h"

#include "model/scenario/costs.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/program.h"
#include "model/scenario/statable_costs.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

/// By StepKind. The first key of each says what the step does.
const std::vector<std::vector<std::string>>& stepKeys()
{
    static const std::vector<std::vector<std::string>> keys{{"launch", "stream"},
                                                            {"copy", "bytes", "pinned", "stream"},
                                                            {"cpu_us"},
                                                            {"sync"},
                                                            {"record", "stream"},
                                                            {"wait", "stream"},
                                                            {"init"},
                                                            {"push"},
                                                            {"pop"},
                                                            {"destroy"},
                                                            {"repeat", "steps"},
                                                            {"graph"}};
    return keys;
}

StepKind readStepKind(const JsonField& object)
{
    static const std::vector<std::string> anyKey = [] {
        std::vector<std::string> all;
        for (const auto& keys : stepKeys())
            all.insert(all.end(), keys.begin(), keys.end());
        return all;
    }();
    object.allowKeys(anyKey);
    const auto isNamed = [&](const std::vector<std::string>& keys) { return object.json().contains(keys[0]); };
    const auto keys = std::ranges::find_if(stepKeys(), isNamed);
    if (keys == stepKeys().end())
        object.fail(Text("This step does not say what it does."),
                    Text("Give it one of launch, copy, cpu_us, sync, record, wait, init, push, pop, destroy, repeat "
                         "and graph."));
    if (const auto other = std::find_if(keys + 1, stepKeys().end(), isNamed); other != stepKeys().end())
        object.fail(Text("This step has both \"{}\" and \"{}\".", keys->front(), other->front()),
                    Text("Make two steps of it."));
    for (const auto& member : object.json().items()) {
        if (std::ranges::find(*keys, member.key()) == keys->end())
            object.fail(Text("A \"{}\" step takes no \"{}\".", keys->front(), member.key()),
                        keys->front() == "sync" ? Text("To wait for one stream, write \"sync\": 1.")
                                                : Text("Remove it."));
    }
    return static_cast<StepKind>(keys - stepKeys().begin());
}

std::string readContextName(const JsonField& field)
{
    if (field.string().empty())
        field.failExpecting(Text("a context's name, such as \"primary\""));
    return foldUsersName(field.string()) == primaryContext ? primaryContext : field.string();
}

std::optional<int> readSyncTarget(const JsonField& field)
{
    const std::string word = field.json().is_string() ? foldName(field.string()) : "";
    if (word == "device")
        return std::nullopt;
    if (word != "default" && !field.json().is_number())
        field.failExpecting(Text("\"device\", a stream's number, or \"default\""));
    return readStream(field);
}

std::vector<HostStep> readSteps(const JsonField& owner);

HostStep readStep(const JsonField& object)
{
    HostStep step{.kind = readStepKind(object)};
    const std::string& key = stepKeys()[static_cast<int>(step.kind)][0];
    const JsonField value(object.json()[key], object.place() + "." + key);
    if (const auto stream = object.find("stream"))
        step.stream = readStream(*stream);
    switch (step.kind) {
    case StepKind::Launch:
    case StepKind::Record:
    case StepKind::Wait:
        step.name = value.string();
        break;
    case StepKind::Copy:
        step.toDevice = value.choice({"h2d", "d2h"}) == 0;
        step.bytes = object.require("bytes", Text("Give the size, such as \"64M\".")).bytes(limits::copyBytes);
        if (const auto pinned = object.find("pinned"))
            step.pinned = pinned->boolean();
        break;
    case StepKind::Cpu:
        step.cpuNs = value.microseconds();
        break;
    case StepKind::Sync:
        step.stream = readSyncTarget(value);
        break;
    case StepKind::Push:
    case StepKind::Destroy:
        step.name = readContextName(value);
        break;
    case StepKind::Init:
    case StepKind::Pop:
        if (value.json() == false || (value.json().is_number() && value.json() != 1))
            value.failExpecting(Text("true, or remove the step"));
        break;
    case StepKind::Repeat:
        step.repeats = value.integer(0, never);
        step.steps = readSteps(object);
        break;
    case StepKind::Graph:
        std::ranges::transform(value.items(), std::back_inserter(step.steps), readStep);
        break;
    }
    return step;
}

std::vector<HostStep> readSteps(const JsonField& owner)
{
    std::vector<HostStep> steps;
    for (const JsonField& item : owner.require("steps", Text("List them, such as [{\"cpu_us\": 50}].")).items())
        steps.push_back(readStep(item));
    return steps;
}

HostThread readThread(const JsonField& object)
{
    object.allowKeys({"name", "context", "steps"});
    HostThread thread{.steps = readSteps(object)};
    if (const auto name = object.find("name"))
        thread.name = name->string();
    if (const auto context = object.find("context"))
        thread.context = readContextName(*context);
    return thread;
}

StatedCosts readCosts(const JsonField& object, const Gpu& gpu)
{
    const std::vector<CostFigure> figures = statableCosts(gpu);
    std::vector<std::string> keys;
    std::ranges::transform(figures, std::back_inserter(keys), &CostFigure::key);
    object.allowKeys(keys);
    StatedCosts costs;
    for (const CostFigure& figure : figures) {
        if (const auto field = object.find(figure.key))
            costs[figure.key] = field->number(figure.min, figure.max);
    }
    return costs;
}

Json copySizeToJson(std::int64_t bytes)
{
    constexpr int mib = kib * kib;
    return bytes > 0 && bytes % mib == 0 ? Json(std::to_string(bytes / mib) + "M") : Json(bytes);
}

Json stepsToJson(const std::vector<HostStep>& steps)
{
    Json list = Json::array();
    for (const HostStep& step : steps) {
        const std::string& key = stepKeys()[static_cast<int>(step.kind)][0];
        Json json{{key, step.name}};
        if (step.kind == StepKind::Copy)
            json = {
                {key, step.toDevice ? "h2d" : "d2h"}, {"bytes", copySizeToJson(step.bytes)}, {"pinned", step.pinned}};
        else if (step.kind == StepKind::Cpu)
            json[key] = microsecondsJson(step.cpuNs);
        else if (step.kind == StepKind::Sync)
            json[key] = step.stream ? streamToJson(*step.stream) : Json("device");
        else if (step.kind == StepKind::Init || step.kind == StepKind::Pop)
            json[key] = true;
        else if (step.kind == StepKind::Repeat)
            json = {{key, step.repeats}, {"steps", stepsToJson(step.steps)}};
        else if (step.kind == StepKind::Graph)
            json[key] = stepsToJson(step.steps);
        if (step.stream && step.kind != StepKind::Sync)
            json["stream"] = streamToJson(*step.stream);
        list.push_back(std::move(json));
    }
    return list;
}

} // namespace

void readHostProgram(const JsonField& root, Scenario& scenario)
{
    if (const auto costs = root.find("costs"))
        scenario.costs = readCosts(*costs, scenario.gpu);
    // `probe --describe` writes a machine's costs into its preset.
    if (const auto costs = root.require("gpu", {}).find("costs"))
        scenario.costs = overlaid(readCosts(*costs, scenario.gpu), scenario.costs);
    if (const auto streams = root.find("blocking_streams")) {
        for (const std::int64_t stream : streams->integers(0, std::numeric_limits<int>::max()))
            scenario.blockingStreams.insert(static_cast<int>(stream));
    }
    const auto host = root.find("host");
    if (!host)
        return;
    std::ranges::transform(host->items(), std::back_inserter(scenario.host), readThread);
    if (scenario.host.empty())
        host->failExpecting(Text("at least one thread, or leave \"host\" out"));
    orThrow(checkHostProgram(scenario));
}

void writeHostProgram(const Scenario& scenario, Json& json)
{
    for (const HostThread& thread : scenario.host) {
        Json entry = thread.name.empty() ? Json::object() : Json{{"name", thread.name}};
        entry["context"] = thread.context;
        entry["steps"] = stepsToJson(thread.steps);
        json["host"].push_back(std::move(entry));
    }
    if (!scenario.blockingStreams.empty())
        json["blocking_streams"] = scenario.blockingStreams;
    if (!scenario.costs.empty())
        json["costs"] = costsToJson(scenario.costs);
}

Json costsToJson(const StatedCosts& costs)
{
    Json json = Json::object();
    for (const auto& [key, value] : costs)
        json[key] = numberJson(value);
    return json;
}

} // namespace warpfit
