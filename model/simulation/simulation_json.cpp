#include "model/simulation/simulation.h"

#include "model/host/host_report.h"
#include "model/placement/kernel_gpus.h"
#include "model/placement/trace_json.h"
#include "model/prediction/prediction.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/scenario_json.h"
#include "model/scenario/work_json.h"
#include "model/simulation/notes.h"
#include "model/simulation/timing_summary.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

/// Each kernel's waits, summed over its launches by reason. A host program's kernels also list their launches.
void writeLaunches(const HostRun& run, Json& kernels)
{
    std::map<std::pair<int, WaitReason>, Nanoseconds> waitedNs;
    std::map<int, Nanoseconds> heldNs;
    for (const StreamWork& work : run.work) {
        if (work.blockCount == 0)
            continue;
        for (const Wait& wait : work.waits)
            waitedNs[{work.kernel, wait.reason}] += wait.time.lengthNs();
        if (work.beginNs > work.startNs)
            heldNs[work.kernel] += work.beginNs - work.startNs;
        if (work.thread >= 0)
            kernels[work.kernel]["launches"].push_back(
                {{"thread", work.thread},
                 {"issued_us", microsecondsJson(work.issuedNs)},
                 {"start_us", work.startNs < work.endNs ? microsecondsJson(work.startNs) : Json()},
                 {"end_us", work.stuck ? Json() : microsecondsJson(work.endNs)}});
    }
    for (const auto& [which, timeNs] : waitedNs)
        kernels[which.first]["wait_us"][waitReasonKey(which.second)] = microsecondsJson(timeNs);
    for (const auto& [kernel, timeNs] : heldNs)
        kernels[kernel]["wait_us"]["held"] = microsecondsJson(timeNs);
}

/// A run that never ends has no length, and a stuck kernel no end.
void writeDeadlock(const Simulation& simulation, Json& json)
{
    json["makespan_us"] = nullptr;
    json["deadlock_us"] = microsecondsJson(*simulation.run->deadlockNs);
    std::map<int, std::pair<std::int64_t, std::set<int>>> held; // By kernel: blocks and SMs
    for (const StreamWork& work : simulation.run->work) {
        if (work.stuck && work.kernel >= 0) {
            held[work.kernel].first += work.stuck->heldBlocks;
            held[work.kernel].second.insert(work.stuck->sms.begin(), work.stuck->sms.end());
        }
    }
    for (const auto& [index, holding] : held) {
        const KernelRun& run = simulation.kernels[index];
        Json& kernel = json["kernels"][index];
        kernel.update({{"end_us", nullptr},
                       {"held_blocks", holding.first},
                       {"held_sms", holding.second},
                       {"unstarted_blocks", run.unstartedBlocks}});
        if (run.unstartedBlocks > 0)
            kernel["last_start_us"] = nullptr;
        if (run.unstartedBlocks == run.blockCount)
            kernel["start_us"] = nullptr;
    }
}

/// A trace is also a scenario, so there each keeps what it asked for.
void writePartitionSizes(const Scenario& scenario, bool isTrace, Json& json)
{
    const std::vector<int> sizes = partitionSizes(scenario.gpu, scenario.partitions);
    if (!json.contains("partitions"))
        json["partitions"] = Json::array();
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        Json& partition = json["partitions"][index];
        partition["name"] = scenario.partitions[index].name;
        if (isTrace)
            partition["asked_sms"] = partition.value("sms", Json(sizes[index]));
        partition["sms"] = sizes[index];
    }
}

/// Over the whole run for the scenario, and for each kernel while it ran.
void writeLoads(const Scenario& scenario, const Simulation& simulation, Json& json)
{
    const auto write = [](const ByPart& loads, Json& owner) {
        for (const Bound part : sharedParts)
            owner["loads"][boundKey(part)] = loads[part];
    };
    const MeanLoads means = meanLoads(scenario, simulation);
    write(means.whole, json);
    for (const auto& [kernel, loads] : means.byKernel)
        write(loads, json["kernels"][kernel]);
}

void writePredictions(const Scenario& scenario, const Simulation& simulation, Json& json)
{
    const KernelGpus gpus(scenario);
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        const Kernel& kernel = scenario.kernels[i];
        if (const std::optional<Bound> bound = simulation.kernels[i].bound) {
            json["kernels"][i]["bound"] = boundKey(*bound);
            json["kernels"][i]["alone_us"] = microsecondsJson(predictAlone(gpus.of(kernel), kernel)->timeNs);
        }
    }
    writeLoads(scenario, simulation, json);
    if (const auto timeNs = inTurnNs(scenario, simulation))
        json["in_turn_us"] = microsecondsJson(*timeNs);
    if (const auto range = makespanRange(scenario, simulation))
        json["makespan_range_us"] = timeRangeToJson(*range);
}

} // namespace

Json simulationToJson(const Scenario& scenario, const Simulation& simulation, bool withBlocks,
                      const Text::Translate& translate)
{
    Json json = withBlocks ? scenarioToJson(scenario) : Json::object();
    json["makespan_us"] = microsecondsJson(simulation.makespanNs);
    json["gpu_busy"] = simulation.gpuBusy;
    json["sm_active"] = simulation.smActive;
    json["achieved_occupancy"] = simulation.achievedOccupancy;
    json["active_sm_occupancy"] = simulation.activeSmOccupancy();
    json["deadlock"] = simulation.stall ? Json(simulation.stall->str(translate)) : Json();
    json["notes"] = Json::array();
    for (const Text& note : simulationNotes(scenario, simulation))
        json["notes"].push_back(note.str(translate));
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        const KernelRun& run = simulation.kernels[i];
        const std::optional<EnglishText>& error = simulation.trace[i].error;
        Json& kernel = json["kernels"][i];
        kernel["name"] = scenario.kernels[i].name;
        kernel["start_us"] = run.launched() ? microsecondsJson(run.startNs) : Json();
        kernel["last_start_us"] = run.launched() ? microsecondsJson(run.lastStartNs) : Json();
        kernel["end_us"] = run.launched() ? microsecondsJson(run.endNs) : Json();
        kernel["peak_blocks_per_sm"] = run.peakBlocksPerSm;
        kernel["launch_error"] = error ? Json(error->text().str(translate)) : Json();
    }
    writeLaunches(*simulation.run, json["kernels"]);
    writePartitionSizes(scenario, withBlocks, json);
    if (simulation.stall)
        writeDeadlock(simulation, json);
    if (anyStatesWork(scenario))
        writePredictions(scenario, simulation, json);
    if (simulation.host)
        writeHostResults(scenario, *simulation.host, json, translate);
    if (withBlocks)
        json["simulated"] = traceToJson(simulation.trace, translate);
    return json;
}

} // namespace warpfit
