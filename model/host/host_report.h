#pragma once

#include "model/base/json.h"
#include "model/host/host_run.h"

namespace warpfit {

/// "The SMs idle for 45% of the time: CPU work 30%, and launch overhead 15%."
Text idleSummary(const HostRun& run);

/// The summary, and the cure for the largest cause where that is worth curing, or else for a stall.
Text idleAdvice(const Scenario& scenario, const HostRun& run);

/// What `simulate` prints for a host program: why the SMs idle, each error and note, and which costs are assumed.
std::vector<Text> hostReport(const Scenario& scenario, const HostRun& run);

/// Adds "idle_us", "host_errors" and the notes to the answer of `simulate --json`.
void writeHostResults(const Scenario& scenario, const HostRun& run, Json& json, const Text::Translate& translate = {});

} // namespace warpfit
