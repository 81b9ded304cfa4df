#pragma once

#include <string>
#include <string_view>

namespace warpfit {

/// What stays the same when an id or a name is typed again or passes through a spreadsheet: "00123", "'123" and "123.0"
/// are all "123", and case and spacing do not count. Students' sheets are drawn from it, so it must never change.
std::string comparableId(std::string_view id);

} // namespace warpfit
