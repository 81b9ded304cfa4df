#include "model/scenario/scenario_json.h"

#include "model/base/limits.h"
#include "model/gpu/gpu_json.h"
#include "model/scenario/editing.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/partition_json.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program_json.h"
#include "model/scenario/waiting.h"

#include <nlohmann/json.hpp>

#include <map>

namespace warpfit {
namespace {

const std::vector<std::string>& scenarioKeys()
{
    static const std::vector<std::string> keys{
        "format", "name", "note", "view", "gpu", "kernels", "connections", "partitions",
        // A host program, and what `simulate` and `probe` add for one
        "host", "blocking_streams", "costs", "host_errors", "idle_us", "measured_host",
        // What `simulate --blocks` adds
        "simulated", "makespan_us", "gpu_busy", "sm_active", "achieved_occupancy", "active_sm_occupancy", "notes",
        "deadlock", "deadlock_us",
        // What `import` adds
        "missing",
        // What `simulate` adds where kernels state their work
        "in_turn_us", "makespan_range_us", "loads",
        // What `probe` adds
        "measured", "device", "driver_blocks_per_sm", "driver_active_clusters", "measured_in_turn_us", "driver_version",
        "timer_resolution_ns", "disturbed", "recorded_for", "measured_deadlock_us", "driver_partition_sms"};
    return keys;
}

/// `simulate --blocks` writes each kernel's results among its settings.
const std::vector<std::string>& tracedKernelKeys()
{
    static const std::vector<std::string> keys = [] {
        std::vector<std::string> all = kernelKeys();
        all.insert(all.end(),
                   {"start_us", "last_start_us", "end_us", "peak_blocks_per_sm", "launch_error", "wait_us", "launches",
                    "bound", "loads", "alone_us", "held_blocks", "held_sms", "unstarted_blocks"});
        return all;
    }();
    return keys;
}

Gpu readGpuKey(const JsonField& root)
{
    return readGpu(root.require("gpu", Text("Name a GPU, such as \"gpu\": \"a100\".")));
}

/// A priority belongs to the stream, so one kernel may state it for all.
void sharePriorities(std::vector<Kernel>& kernels, const std::vector<JsonField>& fields)
{
    const auto streamOf = [](const Kernel& kernel) { return std::pair(kernel.stream, kernel.partition); };
    std::map<std::pair<int, std::string>, const Kernel*> stated;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        const auto field = fields[i].find("priority");
        if (!field)
            continue;
        const Kernel& first = *stated.try_emplace(streamOf(kernels[i]), &kernels[i]).first->second;
        if (first.priority != kernels[i].priority)
            field->fail(Text("A stream has one priority, and \"{}\" already gave {} priority {}.",
                             shortened(first.name), streamText(first.stream), first.priority),
                        Text("Use the same priority, or another stream."));
    }
    for (Kernel& kernel : kernels) {
        if (const auto found = stated.find(streamOf(kernel)); found != stated.end())
            kernel.priority = found->second->priority;
    }
}

/// An imported GPU comes with no kernels, and a default one stands in.
bool isListedMissing(const JsonField& root, const std::string& key)
{
    const auto missing = root.find("missing");
    return missing && std::ranges::count(missing->strings(), key) > 0;
}

std::vector<Kernel> readKernels(const JsonField& root)
{
    const JsonField list =
        root.require("kernels", Text("List at least one, such as \"kernels\": [{\"threads\": 256}]."));
    if (list.json().size() > limits::kernels)
        list.fail(Text("{} kernels are over the limit of {} kernels.", list.json().size(), limits::kernels),
                  Text("Split the scenario."));
    const std::vector<JsonField> fields = list.items();
    if (fields.empty() && isListedMissing(root, "kernels")) {
        const std::vector<std::string> unstated = kernelKeysOf(KernelField::Role::Resource);
        return {{.name = "kernel 1", .missing = {unstated.begin(), unstated.end()}}};
    }
    if (fields.empty())
        list.failExpecting(Text("at least one kernel"));
    std::vector<Kernel> kernels;
    kernels.reserve(fields.size());
    for (const JsonField& field : fields) {
        const bool traced = field.json().contains("peak_blocks_per_sm");
        field.allowKeys(traced ? tracedKernelKeys() : kernelKeys());
        kernels.push_back(readKernel(field, countOf(kernels) + 1));
    }
    sharePriorities(kernels, fields);
    return kernels;
}

} // namespace

void checkFormat(const JsonField& root)
{
    const auto field = root.find("format");
    if (const std::int64_t format = field ? field->integer(1, std::numeric_limits<int>::max()) : 1; format > fileFormat)
        field->fail(
            Text("This file has format {}, and this version of Warpfit reads up to format {}.", format, fileFormat),
            Text("Open it with a newer Warpfit."));
}

Result<Scenario> scenarioFromJson(const Json& json)
{
    return catchError([&] {
        const JsonField root(json);
        // First, because a newer format will also have keys that this version does not know.
        checkFormat(root);
        if (json.is_object() && json.contains("lesson"))
            root.fail(Text("This is a lesson, not a scenario."),
                      Text("Play it with \"warpfit --lesson FILE\", or check it with \"warpfit-cli lessons FILE\"."));
        if (json.is_object() && json.contains("lesson_answers"))
            root.fail(Text("These are a student's lesson answers, not a scenario."),
                      Text("Mark them with \"warpfit-cli mark FILE\", or on the Marking page of Teach > Exercises."));
        root.allowKeys(scenarioKeys());
        const auto optionalText = [&](const char* key) {
            const auto field = root.find(key);
            return field ? field->string() : std::string();
        };
        Scenario scenario{.name = optionalText("name"), .note = optionalText("note"), .view = optionalText("view")};
        scenario.gpu = readGpuKey(root);
        scenario.kernels = readKernels(root);
        settleMarks(scenario);
        if (const auto connections = root.find("connections"))
            scenario.connections = connections->smallInteger(1, maxConnections);
        readHostProgram(root, scenario);
        scenario.partitions = readPartitions(root);
        orThrow(checkPartitionNames(scenario));
        orThrow(checkWaits(scenario));
        separateStreams(scenario);
        return scenario;
    });
}

Json scenarioToJson(const Scenario& scenario)
{
    Json json{{"format", fileFormat}};
    for (const auto& [key, words] :
         {std::pair{"name", &scenario.name}, {"note", &scenario.note}, {"view", &scenario.view}}) {
        if (!words->empty())
            json[key] = *words;
    }
    json["gpu"] = gpuToJson(scenario.gpu);
    if (scenario.connections != defaultConnections)
        json["connections"] = scenario.connections;
    if (!scenario.partitions.empty())
        json["partitions"] = partitionsToJson(scenario.partitions);
    Json& kernels = json["kernels"] = Json::array();
    std::ranges::transform(scenario.kernels, std::back_inserter(kernels), kernelToJson);
    writeHostProgram(scenario, json);
    return json;
}

Result<Scenario> parseScenario(std::string_view source)
{
    return parseJson(source).and_then(scenarioFromJson);
}

Result<Scenario> queryFromJson(const Json& json)
{
    return catchError([&] {
        const JsonField root(json);
        std::vector<std::string> keys = kernelKeys();
        keys.emplace_back("gpu");
        root.allowKeys(keys);
        Scenario scenario;
        scenario.gpu = readGpuKey(root);
        scenario.kernels = {readKernel(root, 1)};
        return scenario;
    });
}

} // namespace warpfit
