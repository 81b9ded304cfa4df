#pragma once

#include <optional>
#include <string_view>

namespace warpfit {

/// The number in "3", "3.0", "3,0" or "3 blocks (registers)"; nothing for "3 or 4", "≥3", "3 per GPU" or "03-Apr".
std::optional<double> parseAnswer(std::string_view cell);

} // namespace warpfit
