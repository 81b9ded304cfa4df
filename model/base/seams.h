#pragma once

#include <string>
#include <string_view>

namespace warpfit {

/// Stands on each side of an argument while a sentence is put together. UTF-8 never has this byte.
constexpr char seamMark = '\xFF';

/// Takes the marks out. Chinese wants a space between a character and a Latin word, and none beside its own
/// punctuation; a translator cannot know which of these an argument will begin or end with.
std::string withSeamsClosed(std::string_view marked);

} // namespace warpfit
