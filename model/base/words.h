#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpfit {

/// Without the white space at either end.
std::string_view withoutSpaces(std::string_view words);

/// No-break and ideographic spaces, and full-width digits, as their ASCII forms. Web pages and East Asian keyboards
/// give these, and the user cannot tell them from the plain ones.
std::string withPlainCharacters(std::string_view words);

/// That, and full-width letters and punctuation too. For one typed value: in a file they would become its separators.
std::string withHalfWidthCharacters(std::string_view words);

/// Each character's bytes.
std::vector<std::string_view> splitCharacters(std::string_view words);

/// The parts between any of the separators, without their spaces and without empty ones.
std::vector<std::string_view> splitList(std::string_view list, std::string_view separators);

/// ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view words);

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words);

} // namespace warpfit
