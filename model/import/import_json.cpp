#include "model/import/import_json.h"

#include "model/import/launch_bounds.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <ostream>

namespace warpfit {

void writeImportJson(std::ostream& out, const Import& import, const Text::Translate& translate)
{
    const Scenario& scenario = import.scenario;
    Json head = scenarioToJson({.name = scenario.name,
                                .note = scenario.note,
                                .gpu = scenario.gpu,
                                .costs = scenario.costs,
                                .connections = scenario.connections});
    head.erase("kernels");
    if (head["gpu"].is_object() && !import.gpuAssumed)
        head["gpu"]["sms"] = scenario.gpu.sms;
    if (import.gpuAssumed)
        head["missing"].push_back("gpu");
    if (scenario.kernels.empty())
        head["missing"].push_back("kernels");
    head["notes"] = Json::array();
    for (const Text& note : import.notes)
        head["notes"].push_back(note.str(translate));

    std::string opening = jsonLine(head);
    opening.pop_back();
    out << opening << ",\"kernels\":[";
    for (const Kernel& kernel : scenario.kernels) {
        Json json = kernelToJson(kernel);
        // Even where it is 0: a baseline must tell no spills from unknown ones.
        if (import.statesSpills)
            json["spill_bytes"] = kernel.spillBytes;
        out << (&kernel == scenario.kernels.data() ? "" : ",") << jsonLine(json);
    }
    out << "]}\n";
}

Json idleTimeToJson(const IdleTime& idle, const Kernel& kernel, const Text::Translate& translate)
{
    return {{"name", kernel.name},
            {"launches", idle.launches},
            {"duration_us", idle.durationNs / 1000},
            {"idle_sm_us", std::round(idle.idleSmNs) / 1000},
            {"idle_share", idle.idleShare},
            {"cause", underuseCauseKey(idle.cause)},
            {"explanation", idle.explanation.str(translate)}};
}

Result<Kernel> withSupplied(const Kernel& kernel, const Json& values)
{
    if (values.empty())
        return kernel;
    const Kernel open = withoutBoundAsThreads(kernel);
    Json json = kernelToJson(open);
    for (const auto& value : values.items()) {
        if (open.missing.contains(value.key()))
            json[value.key()] = value.value();
    }
    return catchError([&] {
        Kernel supplied = readKernel(JsonField(json), 1);
        settleOnLaunchBound(supplied);
        return supplied;
    });
}

} // namespace warpfit
