#pragma once

#include <string>
#include <string_view>

namespace warpfit::cli {

/// The columns that UTF-8 text takes in a terminal: two for a wide character, and none for a combining mark.
std::size_t displayWidth(std::string_view words);

/// With spaces after it, up to that many columns.
std::string paddedTo(std::size_t columns, std::string words);

} // namespace warpfit::cli
