#include "model/base/json_field.h"

#include "model/base/decimal.h"
#include "model/base/limits.h"
#include "model/base/words.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace warpfit {
namespace {

std::optional<std::int64_t> wholeNumber(const Json& json)
{
    constexpr double beyondInt64 = 9.2e18;
    if (!json.is_number() || std::abs(json.get<double>()) > beyondInt64)
        return std::nullopt;
    if (json.is_number_float() && json.get<double>() != std::floor(json.get<double>()))
        return std::nullopt;
    return json.get<std::int64_t>();
}

/// The usual other words for a key are often further from it, in letters, than another key is.
std::string meantKey(const std::string& key, const std::vector<std::string>& known)
{
    static const std::map<std::string, std::string> synonyms{
        {"registers", "regs"},         {"block", "threads"},       {"blocksize", "threads"},
        {"blockdim", "threads"},       {"blocks", "grid"},         {"numblocks", "grid"},
        {"shared", "dynamic_smem"},    {"duration", "block_us"},   {"sharedmemory", "dynamic_smem"},
        {"sharedmem", "dynamic_smem"}, {"durationus", "block_us"}, {"title", "name"},
        {"comment", "note"},           {"description", "note"},    {"remarks", "note"}};
    const auto found = synonyms.find(foldName(key));
    const bool fits = found != synonyms.end() && std::ranges::count(known, found->second) > 0;
    return fits ? found->second : nearestWord(key, known);
}

} // namespace

void JsonField::fail(Text cause, Text fix) const
{
    throw Error{m_place, std::move(cause), std::move(fix)};
}

void JsonField::failExpecting(const Text& wanted) const
{
    fail(Text("{} does not fit here.", shortened(jsonLine(*m_json), 40)),
         Text::meaning("the kind of value that is wanted", "Give {}.", wanted));
}

void JsonField::allowKeys(const std::vector<std::string>& known) const
{
    if (!m_json->is_object())
        failExpecting(Text("an object, in curly brackets"));
    for (const auto& member : m_json->items()) {
        const bool forEditors = m_place.empty() && member.key() == "$schema";
        if (!forEditors && std::ranges::find(known, member.key()) == known.end())
            fail(Text("Unknown key \"{}\".", shortened(member.key())),
                 Text("Did you mean \"{}\"?", meantKey(member.key(), known)));
    }
}

std::optional<JsonField> JsonField::find(std::string_view key) const
{
    const auto found = m_json->find(std::string(key));
    if (found == m_json->end() || found->is_null())
        return std::nullopt;
    // In one allocation, since a large profile has millions of keys.
    std::string place;
    place.reserve(m_place.size() + 1 + key.size());
    place.append(m_place).append(m_place.empty() ? "" : ".").append(key);
    return JsonField(*found, std::move(place));
}

JsonField JsonField::require(std::string_view key, const Text& fix) const
{
    const auto found = find(key);
    if (!found)
        fail(Text("\"{}\" is missing.", key), fix);
    return *found;
}

JsonField JsonField::item(std::size_t index) const
{
    return JsonField((*m_json)[index], m_place + "[" + std::to_string(index) + "]");
}

std::vector<JsonField> JsonField::items() const
{
    if (!m_json->is_array())
        failExpecting(Text("a list, in square brackets"));
    std::vector<JsonField> fields;
    fields.reserve(m_json->size());
    for (std::size_t i = 0; i < m_json->size(); ++i)
        fields.push_back(item(i));
    return fields;
}

std::vector<JsonField> JsonField::oneOrMany() const
{
    return m_json->is_array() ? items() : std::vector{*this};
}

bool JsonField::boolean() const
{
    if (!m_json->is_boolean())
        failExpecting(Text("true or false"));
    return m_json->get<bool>();
}

std::string JsonField::string() const
{
    if (!m_json->is_string())
        failExpecting(Text("text, in double quotes"));
    return m_json->get<std::string>();
}

std::vector<std::string> JsonField::strings() const
{
    std::vector<std::string> all;
    for (const JsonField& field : items())
        all.push_back(field.string());
    return all;
}

int JsonField::choice(const std::vector<std::string>& choices) const
{
    const auto found = std::ranges::find(choices, m_json->is_string() ? foldName(string()) : "", foldName);
    if (found != choices.end())
        return static_cast<int>(found - choices.begin());
    failExpecting(Text("one of {}", jsonLine(choices)));
}

double JsonField::number(double min, double max) const
{
    if (!m_json->is_number() || m_json->get<double>() < min || m_json->get<double>() > max)
        failExpecting(Text("a number from {} to {}", formatDecimal(min, 6), formatDecimal(max, 6)));
    return m_json->get<double>();
}

std::int64_t JsonField::integer(std::int64_t min, std::int64_t max) const
{
    const auto value = wholeNumber(*m_json);
    // A maximum that only guards the arithmetic would distract.
    if (value && *value < min && max > std::numeric_limits<int>::max())
        failExpecting(Text("a whole number from {} up", min));
    if (!value || *value < min || *value > max)
        failExpecting(Text(m_json->is_string() ? phrase("a whole number from {} to {}, without quotes or a unit")
                                               : phrase("a whole number from {} to {}"),
                           min, max));
    return *value;
}

std::vector<std::int64_t> JsonField::integers(std::int64_t min, std::int64_t max) const
{
    if (!m_json->is_array())
        failExpecting(Text("a list of whole numbers"));
    std::vector<std::int64_t> values;
    values.reserve(m_json->size());
    for (const Json& element : *m_json) {
        const auto value = wholeNumber(element);
        values.push_back(value && *value >= min && *value <= max ? *value : item(values.size()).integer(min, max));
    }
    return values;
}

std::int64_t JsonField::bytes(std::int64_t max) const
{
    const auto value = m_json->is_string() ? parseSize(string()) : wholeNumber(*m_json);
    if (!value || *value < 0 || *value > max)
        failExpecting(Text("a size from 0 to {} bytes, such as 49152 or \"48K\"", max));
    return *value;
}

Nanoseconds JsonField::microseconds(Nanoseconds minNs) const
{
    return std::llround(1000 * number(toMicroseconds(minNs), toMicroseconds(limits::statedTimeNs)));
}

std::optional<std::int64_t> parseSize(std::string_view size)
{
    static const std::map<std::string, int> powers{{"", 0},    {"b", 0},    {"byte", 0}, {"bytes", 0}, {"k", 10},
                                                   {"kb", 10}, {"kib", 10}, {"m", 20},   {"mb", 20},   {"mib", 20},
                                                   {"g", 30},  {"gb", 30},  {"gib", 30}, {"字节", 0}};
    const std::string plain = withHalfWidthCharacters(size);
    size = withoutSpaces(plain);
    double count = 0;
    const auto [end, fault] = readDecimal(size, count, std::chars_format::fixed);
    const auto power = powers.find(lowerCase(withoutSpaces(size.substr(end - size.data()))));
    if (fault != std::errc() || power == powers.end())
        return std::nullopt;
    // "49.152" is 49152 in some locales, so a fraction needs a unit.
    if (power->second == 0 && size.find('.') != std::string_view::npos)
        return std::nullopt;
    const double bytes = std::ldexp(count, power->second);
    return bytes >= 0 && bytes < 9e18 ? std::optional(std::llround(bytes)) : std::nullopt;
}

} // namespace warpfit
