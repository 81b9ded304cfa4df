#pragma once

#include "model/base/json_field.h"
#include "model/placement/trace.h"

namespace warpfit {

/// The list under "measured" or "simulated", which must have that many entries. Throws Error.
Trace readTrace(const JsonField& list, int kernelCount);

Json traceToJson(const Trace& trace, const Text::Translate& translate = {});

} // namespace warpfit
