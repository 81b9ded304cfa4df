#pragma once

#include "app/cli/commands.h"

namespace warpfit::cli {

/// Why the parser stopped, found from the kind of error and from what it had read, since its own message is English.
Text usageErrorText(const CLI::ParseError& error, const CLI::App& app, const std::vector<std::string>& arguments);

} // namespace warpfit::cli
