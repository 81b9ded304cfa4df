#include "model/compare/measurement.h"

#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/placement/trace_json.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program_edit.h"
#include "model/scenario/scenario_json.h"
#include "model/speed/block_cost.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

namespace warpfit {
namespace {

Scenario withoutWords(Scenario scenario)
{
    dropHostNames(scenario);
    scenario.name = scenario.note = scenario.view = scenario.gpu.name = {};
    for (Kernel& kernel : scenario.kernels) {
        kernel.name = {};
        kernel.partition = std::to_string(partitionOf(scenario, kernel));
        kernel.missing = kernel.estimated = {};
        kernel.spillBytes = kernel.maxThreads = 0;
        kernel.localBytes = {};
        kernel.recorded = {};
        kernel.mark = {};
        if (kernel.work) {
            kernel.blockNs = {};
            kernel.pattern = {.memory = kernel.pattern.memory == MemoryUse::Load ? MemoryUse::Load : MemoryUse::Copy,
                              .independent = operationsInFlight(kernel)};
        } else {
            kernel.pattern = {};
        }
    }
    for (Partition& partition : scenario.partitions)
        partition.name = {};
    return scenario;
}

int warpsOf(const Kernel& kernel)
{
    return divideUp(kernel.threadCount(), warpSize);
}

/// The list may stop early, and has null for a kernel without the figure.
void readDriverFigures(const JsonField& root, const char* key, std::optional<int> MeasuredLaunch::*member,
                       std::vector<MeasuredLaunch>& launches)
{
    const auto list = root.find(key);
    const std::vector<JsonField> items = list ? list->items() : std::vector<JsonField>();
    if (items.size() > launches.size())
        list->failExpecting(Text("one figure for each kernel"));
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!items[i].json().is_null())
            launches[i].*member = items[i].smallInteger(0, std::numeric_limits<int>::max());
    }
}

std::vector<std::uint8_t> readWarpSlots(const JsonField& list, std::size_t blocks, int warps)
{
    std::vector<std::uint8_t> slots;
    for (const JsonField& block : list.items()) {
        const std::vector<std::int64_t> ofBlock = block.integers(0, std::numeric_limits<std::uint8_t>::max());
        if (countOf(ofBlock) != warps)
            block.failExpecting(Text("a slot for each of the {}", warpsText(warps)));
        slots.insert(slots.end(), ofBlock.begin(), ofBlock.end());
    }
    if (list.json().size() != blocks)
        list.failExpecting(Text("a list for each of the {}", blocksText(static_cast<std::int64_t>(blocks))));
    return slots;
}

Measurement readMeasurement(const JsonField& root, Scenario scenario)
{
    if (root.find("simulated"))
        root.fail(Text("This trace was simulated, not measured."), Text("Record one with \"warpfit-cli probe\"."));
    const JsonField list = root.require("measured", Text("Record a trace with \"warpfit-cli probe FILE --json\"."));
    Measurement measurement{.scenario = std::move(scenario)};
    const std::vector<Kernel>& kernels = measurement.scenario.kernels;
    measurement.trace = readTrace(list, countOf(kernels));
    for (const JsonField& entry : list.items()) {
        const std::size_t index = measurement.launches.size();
        MeasuredLaunch& launch = measurement.launches.emplace_back();
        if (const auto field = entry.find("issued_us"))
            launch.issuedNs = field->microseconds();
        if (const auto field = entry.find("warp_slots"))
            launch.warpSlots = readWarpSlots(*field, measurement.trace[index].blocks.size(), warpsOf(kernels[index]));
    }
    readDriverFigures(root, "driver_blocks_per_sm", &MeasuredLaunch::driverBlocksPerSm, measurement.launches);
    readDriverFigures(root, "driver_active_clusters", &MeasuredLaunch::driverActiveClusters, measurement.launches);
    if (const auto field = root.find("device"))
        measurement.device = field->string();
    if (const auto field = root.find("driver_version"))
        measurement.driverVersion = field->string();
    if (const auto field = root.find("timer_resolution_ns"))
        measurement.timerResolutionNs = field->integer(0, never);
    if (const auto field = root.find("disturbed"))
        measurement.disturbed = field->boolean();
    if (const auto field = root.find("notes"))
        measurement.notes = field->strings();
    if (const auto field = root.find("measured_host"))
        measurement.host = readHostMeasurement(*field, countOf(measurement.scenario.host));
    if (const auto field = root.find("measured_in_turn_us"))
        measurement.inTurnNs = field->microseconds();
    if (const auto field = root.find("measured_deadlock_us"))
        measurement.deadlockNs = field->microseconds();
    if (const auto field = root.find("driver_partition_sms")) {
        for (const std::int64_t sms : field->integers(0, limits::sms))
            measurement.driverPartitionSms.push_back(static_cast<int>(sms));
    }
    return measurement;
}

void writeDriverFigures(Json& json, const char* key, std::optional<int> MeasuredLaunch::*member,
                        const std::vector<MeasuredLaunch>& launches)
{
    if (std::ranges::none_of(launches, [&](const MeasuredLaunch& launch) { return (launch.*member).has_value(); }))
        return;
    Json& list = json[key];
    for (const MeasuredLaunch& launch : launches)
        list.push_back(launch.*member ? Json(*(launch.*member)) : Json());
}

Json measuredEntries(const Measurement& measurement)
{
    Json entries = traceToJson(measurement.trace);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const MeasuredLaunch& launch = measurement.launches[i];
        if (launch.issuedNs)
            entries[i]["issued_us"] = microsecondsJson(*launch.issuedNs);
        const int warps = warpsOf(measurement.scenario.kernels[i]);
        for (auto block = launch.warpSlots.begin(); block != launch.warpSlots.end(); block += warps)
            entries[i]["warp_slots"].push_back(std::vector<int>(block, block + warps));
    }
    return entries;
}

} // namespace

bool isStale(const Measurement& measurement, const Scenario& scenario)
{
    return withoutWords(measurement.scenario) != withoutWords(scenario);
}

Text deviceText(const Measurement& measurement)
{
    const Text device = measurement.device.empty() ? Text("an unnamed GPU") : Text::verbatim(measurement.device);
    return measurement.driverVersion.empty() ? device : Text("{}, CUDA {} driver", device, measurement.driverVersion);
}

Text otherGpuNote(const Gpu& named, const std::string& device)
{
    return Text("The scenario names {}; it was run and compared for the attached {}.", gpuTitle(named), device);
}

std::vector<Text> recordingNotes(const Measurement& measurement)
{
    std::vector<Text> notes;
    std::ranges::transform(measurement.notes, std::back_inserter(notes),
                           [](const std::string& note) { return Text::verbatim(note); });
    for (const Gpu& preset : notes.empty() ? std::span<const Gpu>() : gpuCatalogue()) {
        const Text known = otherGpuNote(preset, measurement.device);
        if (const auto stored = std::ranges::find(measurement.notes, known.str()); stored != measurement.notes.end())
            notes[stored - measurement.notes.begin()] = known;
    }
    return notes;
}

bool hasMeasurement(const Json& json)
{
    return json.is_object() && JsonField(json).find("measured").has_value();
}

Result<Measurement> measurementFromJson(const Json& json)
{
    return scenarioFromJson(json).and_then([&](Scenario scenario) {
        return catchError([&] {
            const JsonField root(json);
            if (const auto field = root.find("recorded_for"))
                scenario = orThrow(scenarioFromJson(field->json()), field->place());
            return readMeasurement(root, std::move(scenario));
        });
    });
}

Json measurementToJson(const Measurement& measurement, const Scenario& scenario)
{
    Json json = scenarioToJson(scenario);
    if (isStale(measurement, scenario))
        json["recorded_for"] = scenarioToJson(measurement.scenario);
    if (!measurement.device.empty())
        json["device"] = measurement.device;
    if (!measurement.driverVersion.empty())
        json["driver_version"] = measurement.driverVersion;
    if (measurement.timerResolutionNs > 0)
        json["timer_resolution_ns"] = measurement.timerResolutionNs;
    json["disturbed"] = measurement.disturbed;
    json["notes"] = measurement.notes;
    writeDriverFigures(json, "driver_blocks_per_sm", &MeasuredLaunch::driverBlocksPerSm, measurement.launches);
    writeDriverFigures(json, "driver_active_clusters", &MeasuredLaunch::driverActiveClusters, measurement.launches);
    if (measurement.host)
        json["measured_host"] = hostMeasurementToJson(*measurement.host);
    if (measurement.inTurnNs)
        json["measured_in_turn_us"] = microsecondsJson(*measurement.inTurnNs);
    if (measurement.deadlockNs)
        json["measured_deadlock_us"] = microsecondsJson(*measurement.deadlockNs);
    if (!measurement.driverPartitionSms.empty())
        json["driver_partition_sms"] = measurement.driverPartitionSms;
    json["measured"] = measuredEntries(measurement);
    return json;
}

} // namespace warpfit
