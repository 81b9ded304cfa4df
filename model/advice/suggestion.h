#pragma once

#include "model/base/json.h"
#include "model/scenario/scenario.h"

#include <map>

namespace warpfit {

enum class AdviceTopic : std::uint8_t {
    Launch,
    GainBlock,
    SaveWave,
    BlockSize,
    Grid,
    Headroom,
    Beside,
    Schedule,
    Leave,
    Limit,
    Spill,
    Hang,
    Idle,
    Residency
};

/// What the compiler reported for a suggested launch bound.
struct CompiledFigures {
    int regs = 0;
    int spillBytes = 0;
};

/// One thing to change, or to know. Its figures come from running the model on the changed kernels.
struct Suggestion {
    AdviceTopic topic = AdviceTopic::Headroom;
    Text action;  ///< "Cut registers from 72 to 64"
    Text outcome; ///< What the model gives then
    Text caution;
    std::vector<std::string> code; ///< Lines of CUDA to paste
    std::map<int, Kernel> changes; ///< By index; one past the last adds a kernel. Empty where nothing is to change.
    /// With `work`, the share of the time that it saves. Without, the share of the filled warp slots that it adds.
    double gain = 0;
    std::optional<Nanoseconds> predictedNs; ///< After the change; only with `work`
    std::optional<CompiledFigures> compiled;
    bool isAside = false;           ///< Good to know, but no reason to change anything
    std::optional<int> connections; ///< Where it changes the scenario's; likewise the next two
    std::optional<std::vector<Partition>> partitions;
    std::optional<std::vector<HostThread>> host;

    bool canBeApplied() const { return !changes.empty() || connections || partitions || host; }
};

Scenario applySuggestion(Scenario scenario, const Suggestion& suggestion);

Text topicTitle(AdviceTopic topic);
/// As JSON names it.
const char* topicKey(AdviceTopic topic);

/// What every list of suggestions ends with.
Text occupancyCaveat();

Json suggestionToJson(const Suggestion& suggestion, const Text::Translate& translate = {});

/// The kernel's name as CUDA code would write it, or "kernel" where it is not a C++ name.
std::string nameInCode(const Kernel& kernel);
std::string attributeCall(const Kernel& kernel, std::string_view attribute, int value);
std::string carveoutCall(const Kernel& kernel);

} // namespace warpfit
