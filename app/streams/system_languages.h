#pragma once

#include <string>
#include <vector>

namespace warpfit {

/// The languages in which the user wants messages, the best first, as the system spells them.
std::vector<std::string> systemLanguages();

} // namespace warpfit
