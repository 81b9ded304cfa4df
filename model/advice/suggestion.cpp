#include "model/advice/suggestion.h"

#include "model/scenario/kernel_json.h"
#include "model/scenario/kernel_search.h"
#include "model/scenario/partition_json.h"
#include "model/scenario/program_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cctype>

namespace warpfit {

Scenario applySuggestion(Scenario scenario, const Suggestion& suggestion)
{
    for (const auto& [index, kernel] : suggestion.changes) {
        if (index < countOf(scenario.kernels))
            scenario.kernels[index] = kernel;
        else
            scenario.kernels.push_back(kernel);
    }
    scenario.connections = suggestion.connections.value_or(scenario.connections);
    scenario.partitions = suggestion.partitions.value_or(scenario.partitions);
    scenario.host = suggestion.host.value_or(scenario.host);
    return scenario;
}

Text topicTitle(AdviceTopic topic)
{
    const std::array titles{Text("Make it launch"), Text("Gain a block"), Text("Save a wave"),     Text("Block size"),
                            Text("Grid"),           Text("Headroom"),     Text("Room beside it"),  Text("Overlap"),
                            Text("This kernel"),    Text("Limit"),        Text("Stop the spills"), Text("Stop a hang"),
                            Text("Idle GPU"),       Text("All at once")};
    return titles[static_cast<std::size_t>(topic)];
}

const char* topicKey(AdviceTopic topic)
{
    constexpr std::array keys{"launch",   "gain_block", "save_wave", "block_size", "grid", "headroom", "beside",
                              "schedule", "leave",      "limit",     "spill",      "hang", "idle",     "residency"};
    return keys[static_cast<std::size_t>(topic)];
}

Text occupancyCaveat()
{
    return Text("More occupancy is not always more speed: time the kernel before and after a change.");
}

Json suggestionToJson(const Suggestion& suggestion, const Text::Translate& translate)
{
    Json changes = Json::array();
    for (const auto& [index, kernel] : suggestion.changes)
        changes.push_back({{"index", index}, {"kernel", kernelToJson(kernel)}});
    Json program = Json::object();
    if (suggestion.host)
        writeHostProgram({.host = *suggestion.host}, program);
    return {{"topic", topicKey(suggestion.topic)},
            {"action", suggestion.action.str(translate)},
            {"outcome", suggestion.outcome.str(translate)},
            {"caution", suggestion.caution.empty() ? Json() : Json(suggestion.caution.str(translate))},
            {"code", suggestion.code},
            {"changes", changes},
            {"connections", suggestion.connections ? Json(*suggestion.connections) : Json()},
            {"partitions", suggestion.partitions ? partitionsToJson(*suggestion.partitions) : Json()},
            {"host", program["host"]},
            {"aside", suggestion.isAside},
            {"predicted_us", suggestion.predictedNs ? Json(toMicroseconds(*suggestion.predictedNs)) : Json()},
            {"time_gain", suggestion.predictedNs ? Json(suggestion.gain) : Json()},
            {"compiled", suggestion.compiled ? Json{{"regs", suggestion.compiled->regs},
                                                    {"spill_bytes", suggestion.compiled->spillBytes}}
                                             : Json()}};
}

std::string nameInCode(const Kernel& kernel)
{
    const std::string name = withoutSignature(kernel.name);
    const auto allowed = [](std::string_view punctuation) {
        return [punctuation](unsigned char letter) {
            return std::isalnum(letter) != 0 || punctuation.find(static_cast<char>(letter)) != std::string_view::npos;
        };
    };
    // Nsight Compute writes an anonymous namespace so.
    const bool isName = !name.empty() && name.find("<unnamed>") == std::string::npos &&
                        std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
                        std::ranges::all_of(name.substr(0, name.find('<')), allowed("_:")) &&
                        std::ranges::all_of(name, allowed("_:<>, "));
    constexpr std::size_t longestReadable = 80;
    return isName && name.size() <= longestReadable ? name : "kernel";
}

std::string attributeCall(const Kernel& kernel, std::string_view attribute, int value)
{
    return fmt::format("cudaFuncSetAttribute({}, cudaFuncAttribute{}, {});", nameInCode(kernel), attribute, value);
}

std::string carveoutCall(const Kernel& kernel)
{
    return attributeCall(kernel, "PreferredSharedMemoryCarveout", kernel.carveoutPercent.value_or(-1));
}

} // namespace warpfit
