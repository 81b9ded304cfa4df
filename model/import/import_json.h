#pragma once

#include "model/import/import.h"

namespace warpfit {

/// Writes the scenario on one line, with the import's notes. It goes a kernel at a time, since a document of
/// 100,000 would take several times the memory of the import itself.
void writeImportJson(std::ostream& out, const Import& import, const Text::Translate& translate = {});

Json idleTimeToJson(const IdleTime& idle, const Kernel& kernel, const Text::Translate& translate = {});

/// The kernel with those of the values, given as in a file, whose keys it is missing.
Result<Kernel> withSupplied(const Kernel& kernel, const Json& values);

} // namespace warpfit
