#pragma once

#include "app/cli/commands.h"

namespace warpfit::cli {

/// A flag as it is typed, or the word for an argument that has no flag.
Text argumentName(const CLI::Option& option);

/// What --help prints, in the console's language. CLI11's own pads by bytes, and has English built in.
std::string helpPage(const Console& console, const CLI::App& command, const std::string& fullName);

} // namespace warpfit::cli
