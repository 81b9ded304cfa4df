#pragma once

#include "model/import/tool_report.h"

namespace warpfit::importing {

/// The GPU that a file describes, as nearly as the catalogue allows.
struct GpuChoice {
    Gpu gpu;
    bool assumed = false; ///< The file settles neither the product nor the architecture
    bool settled = false; ///< It settles the SM count too
    Text note;            ///< What stands in for what the file does not say
};

/// Goes by the device's capability, SM count and name, and failing those by what the launches imply. An error where
/// its capability is older or newer than every preset's.
Result<GpuChoice> chooseGpu(const Device& device, const std::vector<Record>& records,
                            const Text::Translate& translate = {});

} // namespace warpfit::importing
