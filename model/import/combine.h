#pragma once

#include "model/import/import.h"
#include "model/import/tool_report.h"

namespace warpfit::importing {

struct NamedReport {
    EnglishText name;
    ToolReport report;
};

/// As assemble, for several files. Throws Error, with the file as its place, or where no one GPU suits them all.
Import combine(const std::vector<NamedReport>& files, const ImportOptions& options);

} // namespace warpfit::importing
