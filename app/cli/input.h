#pragma once

#include "app/cli/console.h"

namespace warpfit::cli {

/// A file that the user named. A pipe can be read only once, so its bytes are kept.
struct Input {
    std::string path;
    std::optional<std::string> piped;
    bool isToolOutput = false; ///< Not Warpfit's own JSON, but a profile, a build log or source
    bool isBlank = false;      ///< Counts as tool output, which most often went to standard error

    EnglishText name() const { return inputName(path); }
};

// Both report their own failure.
std::optional<Input> openInput(Console& console, const std::string& path);
std::optional<std::string> takeBytes(Console& console, Input& input);

} // namespace warpfit::cli
