#pragma once

#include "model/base/json.h"
#include "model/occupancy/occupancy.h"

namespace warpfit {

/// "shared", as JSON names it.
const char* resourceKey(SmResource resource);
/// "shared memory"
Text resourceText(SmResource resource);
/// "registers and shared memory"
Text limitingResourcesText(const Occupancy& occupancy);
/// The same, but a textbook's GPU counts threads and not warp slots.
Text limitingResourcesText(const Gpu& gpu, const Occupancy& occupancy);

/// "46% of a wave", "1 wave", "2.5 waves"; never rounded to a whole number that it is not.
Text wavesText(double waves);

/// "3 blocks per SM · 37.5% occupancy · limited by shared memory · 1 wave", as its parts.
std::vector<Text> headlineParts(const Gpu& gpu, const Kernel& kernel);
Text headlineText(const Gpu& gpu, const Kernel& kernel);

/// What else the user must know: a needed opt-in, assumed values, spills, the clusters that fit.
std::vector<Text> occupancyNotes(const Gpu& gpu, const Kernel& kernel);

/// The answer of `occupancy --json`.
Json occupancyToJson(const Gpu& gpu, const Kernel& kernel, const Text::Translate& translate = {});

/// "Cannot launch", or that it hangs. It must have a fault.
Text refusalText(const Occupancy& occupancy);

/// Says that its limit is unmeasured; empty where the kernel gets no tensor memory.
Text tensorMemoryNote(const Gpu& gpu, const Kernel& kernel);

} // namespace warpfit
