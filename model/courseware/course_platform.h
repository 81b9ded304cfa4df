#pragma once

#include <cstdint>

namespace warpfit {

enum class CoursePlatform : std::uint8_t { Moodle, Canvas };

} // namespace warpfit
