#pragma once

#include "model/check/check_plan.h"
#include "model/import/import.h"

namespace warpfit {

/// One expectation, for one kernel on one GPU.
struct CheckResult {
    std::string kernel;
    std::string gpu;
    std::string expectation; ///< Its key in the file, or "launches"
    double expected = 0;
    double actual = 0;
    bool passed = false;
    Text message; ///< For a failure, also the cause and what would pass
};

/// `build` is the log, imported for this GPU; without one, the plan must state the registers itself. It is an error,
/// never a pass, where a kernel or a figure that an expectation needs is missing. `notes` gains a line for what the
/// plan states and no check uses.
Result<std::vector<CheckResult>> checkBuild(const CheckPlan& plan, const Gpu& gpu, const Import* build,
                                            std::vector<Text>* notes = nullptr);

Json checkResultToJson(const CheckResult& result, const Text::Translate& translate = {});

} // namespace warpfit
