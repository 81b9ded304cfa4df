#pragma once

#include "model/base/error.h"

#include <nlohmann/json_fwd.hpp>

namespace warpfit {

using Json = nlohmann::ordered_json;

/// One JSON value, with comments allowed. A syntax error's place counts lines from firstLine.
Result<Json> parseJson(std::string_view source, int firstLine = 1);

/// Calls visit for the file's one value, or for each line of JSON Lines, so that a bad line spoils no other.
/// `line` is 0 where the file is one value. Visiting stops when visit returns false.
void forEachJson(std::string_view source, const std::function<bool(const Result<Json>& json, int line)>& visit);

/// Whether forEachJson passes over such a line.
bool isBlankOrComment(std::string_view line);

/// "line 3", and nothing for line 0.
EnglishText linePlace(int line);

/// On one line. Bytes that are not UTF-8 are replaced.
std::string jsonLine(const Json& json);

/// For a file that people edit: one line for each key, and for each object in a list.
std::string jsonDocument(const Json& json);

/// A time in microseconds, as an integer where it is whole.
Json microsecondsJson(Nanoseconds timeNs);

/// An integer where it is whole.
Json numberJson(double value);

} // namespace warpfit
