#pragma once

#include "model/base/json.h"
#include "model/prediction/prediction.h"

namespace warpfit {

/// What one kernel's predicted time rests on. It must have `work`.
std::vector<Text> loneTimeNotes(const Gpu& gpu, const Kernel& kernel, const Prediction& prediction);

/// The answer of `occupancy --json`.
Json occupancyAndTimeToJson(const Gpu& gpu, const Kernel& kernel, const Text::Translate& translate = {});

} // namespace warpfit
