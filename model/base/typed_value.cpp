#include "model/base/typed_value.h"

#include "model/base/decimal.h"
#include "model/base/json_field.h"
#include "model/base/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace warpfit {
namespace {

constexpr int largestBareKib = 256;

/// "16,384", "-1,000" or "2,500.5 µs", but not "0,500" or "1024,768".
bool groupsThousands(std::string_view number)
{
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::string_view whole = number.substr(0, number.find_first_not_of("0123456789,"));
    if (whole.starts_with('0') || whole.size() % 4 == 0 || number.find(',', whole.size()) != std::string_view::npos)
        return false;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        if ((whole[at] == ',') != ((whole.size() - at) % 4 == 0))
            return false;
    }
    return true;
}

/// "16.384" and "1.000.000", which are whole numbers in much of the world.
bool dotsMayGroupThousands(std::string number)
{
    if (number.find('.') == std::string::npos || number.find_first_not_of("0123456789.") != std::string::npos)
        return false;
    std::ranges::replace(number, '.', ',');
    return groupsThousands(number);
}

/// Empty where the number has no such dot.
Text dotReading(std::string_view typed)
{
    std::string number(withoutSpaces(withHalfWidthCharacters(typed)));
    if (!dotsMayGroupThousands(number))
        return {};
    std::erase(number, '.');
    return Text("{} has a dot, which is read as a decimal point. For thousands, write {}.", shortened(typed),
                shortened(number));
}

bool hasTimeUnit(std::string_view word)
{
    return !typedNumber(word) && typedMicroseconds(word);
}

/// In "1 2 ms", the 1 could be of either unit.
bool mixesTimeUnits(const std::vector<std::string>& words)
{
    const auto isBare = [](const std::string& word) { return typedNumber(word).has_value(); };
    return std::ranges::any_of(words, hasTimeUnit) && std::ranges::any_of(words, isBare);
}

/// "3 ms 5 ms" as "3ms 5ms", so that a space is left only between times.
std::string withUnitsJoined(std::string_view times)
{
    std::string joined;
    for (const std::string_view word : splitList(times, " "))
        joined.append(word.find_first_of("0123456789.,+-") == 0 ? " " : "").append(word);
    return joined;
}

/// People mean two sides by 128,128 and two times by 100,200, although each could be one number.
bool looksLikeSeveral(const std::vector<std::string_view>& parts, TypedAs kind)
{
    if (kind == TypedAs::Times)
        return std::ranges::all_of(parts, [](std::string_view part) { return part.ends_with('0'); });
    return std::all_of(parts.begin() + 1, parts.end(), [&](std::string_view part) {
        return part == parts[0] || part == "128" || part == "256" || part == "512";
    });
}

/// With a semicolon for everything that separates numbers beyond doubt.
std::string withSemicolons(std::string_view typed, TypedAs kind)
{
    std::string text(withoutSpaces(withHalfWidthCharacters(typed)));
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
        text = text.substr(1, text.size() - 2);
        std::ranges::replace(text, ',', ';');
    }
    if (kind == TypedAs::Times)
        text = withUnitsJoined(text);
    using Separators = std::vector<std::string_view>;
    for (const std::string_view separator :
         kind == TypedAs::Shape ? Separators{", ", "x", "X", "×"} : Separators{", ", " "}) {
        std::string replaced;
        std::size_t from = 0;
        for (std::size_t at = 0; (at = text.find(separator, from)) != std::string::npos; from = at + separator.size())
            replaced.append(text, from, at - from).push_back(';');
        text = replaced.append(text, from);
    }
    return text;
}

void addTypedNumbers(TypedNumbers& read, std::string_view piece, TypedAs kind)
{
    const std::vector<std::string_view> parts = splitList(piece, ",");
    const bool decimal = kind == TypedAs::Times && parts.size() <= 2 && piece.find('.') == std::string_view::npos &&
                         (parts.size() < 2 || !hasTimeUnit(parts[0]));
    const bool canBeOne = groupsThousands(piece) || decimal;
    // No side or time starts like the "024" of 1,024, or is the "0" of 0,5.
    const bool canBeSeveral = parts.size() > 1 && std::ranges::none_of(parts, [](std::string_view part) {
                                  return part.starts_with('0') && !part.starts_with("0.");
                              });
    const bool several = !canBeOne || (canBeSeveral && looksLikeSeveral(parts, kind));
    if (several)
        read.numbers.insert(read.numbers.end(), parts.begin(), parts.end());
    else
        read.numbers.push_back(plainNumber(piece));
    if (kind == TypedAs::Shape && parts.size() == 2 && (parts[1] == "5" || parts[1] == "25" || parts[1] == "75"))
        read.reading = Text("{0} is read as the sides {1}x{2}, since a count has no fraction.", shortened(piece),
                            shortened(parts[0]), shortened(parts[1]));
    if (Text dot = dotReading(piece); kind == TypedAs::Shape && !dot.empty())
        read.reading = std::move(dot);
    if (kind == TypedAs::Shape && several && parts.size() > 1 && !canBeSeveral && read.reading.empty())
        read.reading = Text("{} is read as the sides {}. Where a side has a comma, write an x between the sides.",
                            shortened(piece), shortened(fmt::to_string(fmt::join(parts, "x"))));
    if (!canBeOne || !canBeSeveral)
        return;
    const std::string apart = shortened(fmt::to_string(fmt::join(parts, kind == TypedAs::Shape ? "x" : " ")));
    const char* pattern = kind == TypedAs::Shape
                              ? (several ? phrase("{0} is read as the sides {2}. For one number, write {1}.")
                                         : phrase("{0} is read as the one number {1}. For sides, write {2}."))
                              : (several ? phrase("{0} is read as the times \"{2}\". For one time, write {1}.")
                                         : phrase("{0} is read as the one time {1}. For several, write \"{2}\"."));
    read.reading = Text(pattern, shortened(piece), shortened(plainNumber(piece)), apart);
}

} // namespace

std::string plainNumber(std::string_view typed)
{
    std::string number(withoutSpaces(withHalfWidthCharacters(typed)));
    if (groupsThousands(number))
        std::erase(number, ',');
    std::ranges::replace(number, ',', '.');
    return number;
}

std::optional<double> typedNumber(std::string_view typed)
{
    const std::string number = plainNumber(typed.substr(typed.starts_with('+') ? 1 : 0));
    double value = 0;
    const auto [end, fault] = readDecimal(number, value);
    const bool isNumber = fault == std::errc() && end == number.data() + number.size() && std::isfinite(value);
    return isNumber ? std::optional(value) : std::nullopt;
}

std::optional<double> typedMicroseconds(std::string_view typed)
{
    // The micro sign and the Greek letter look alike.
    static const std::map<std::string, double> unitsNs{
        {"", 1e3},   {"ns", 1},  {"u", 1e3},  {"us", 1e3},   {"\u00B5", 1e3}, {"\u00B5s", 1e3}, {"\u03BCs", 1e3},
        {"ms", 1e6}, {"s", 1e9}, {"纳秒", 1}, {"微秒", 1e3}, {"毫秒", 1e6},   {"秒", 1e9}};
    const std::string plain = withHalfWidthCharacters(typed);
    const std::size_t unitAt = plain.find_last_of("0123456789.") + 1;
    const auto unit = unitsNs.find(lowerCase(withoutSpaces(plain.substr(unitAt))));
    const auto number = typedNumber(plain.substr(0, unitAt));
    if (!number || unit == unitsNs.end())
        return std::nullopt;
    const double timeUs = unit->second == 1e3 ? *number : *number * unit->second / 1e3;
    return std::isfinite(timeUs) ? std::optional(timeUs) : std::nullopt;
}

TypedNumbers splitTyped(std::string_view typed, TypedAs kind)
{
    TypedNumbers read;
    if (kind == TypedAs::Counts) {
        const std::string plain = withHalfWidthCharacters(typed);
        for (const std::string_view word : splitList(plain, ",; /+[]()"))
            read.numbers.emplace_back(word);
        return read;
    }
    if (kind != TypedAs::Shape && kind != TypedAs::Times) {
        read.numbers = {plainNumber(typed)};
        const std::string& number = read.numbers[0];
        if (std::ranges::count(number, '.') > std::ranges::count(withHalfWidthCharacters(typed), '.'))
            read.reading = Text("{} is read as {}, with a decimal comma.", shortened(typed), shortened(number));
        else if (kind != TypedAs::Time)
            read.reading = dotReading(typed);
        if (const double bytes = typedNumber(number).value_or(0);
            kind == TypedAs::Size && read.reading.empty() && bytes > 0 && bytes <= largestBareKib)
            read.reading = Text("{0} is read as {0} bytes. For KiB, write {0}K.", shortened(number));
        return read;
    }
    const std::string text = withSemicolons(typed, kind);
    // "16x" lacks a side; it is not 16.
    if (kind == TypedAs::Shape && (text.starts_with(';') || text.ends_with(';') || text.ends_with(',')))
        return {{std::string(typed)}};
    for (const std::string_view piece : splitList(text, ";"))
        addTypedNumbers(read, piece, kind);
    if (kind == TypedAs::Times && mixesTimeUnits(read.numbers))
        return {{std::string(typed)},
                Text("{} has times with and without a unit. Give each its unit.", shortened(typed))};
    return read;
}

Json typedValue(const std::string& typed, TypedAs kind)
{
    if (Result<Json> json = parseJson(typed))
        return *std::move(json);
    Json numbers = Json::array();
    for (const std::string& word : splitTyped(typed, kind).numbers) {
        const bool isTime = kind == TypedAs::Time || kind == TypedAs::Times;
        const auto number = isTime ? typedMicroseconds(word) : typedNumber(word);
        // A name, or a size with its unit. Whatever else it is, the message should show it as it was typed.
        if (!number)
            return (kind == TypedAs::Number || kind == TypedAs::Size) && parseSize(word) ? word : typed;
        numbers.push_back(parseJson(word).value_or(*number));
    }
    return numbers.empty() ? Json(typed) : numbers.size() == 1 ? numbers[0] : numbers;
}

Result<double> boxNumber(std::string_view typed, TypedAs kind)
{
    const auto refuse = [&](const char* cause, const char* fix) {
        return failure({"", Text(cause, shortened(withoutSpaces(typed), 30)), Text(fix)});
    };
    if (kind == TypedAs::Time || kind == TypedAs::Times) {
        if (const auto timeUs = typedMicroseconds(typed))
            return *timeUs;
        return refuse(phrase("\"{}\" is not a time."),
                      phrase("Type microseconds, or add a unit: 500 ns, 250 µs, 3 ms or 2 s."));
    }
    const std::vector<std::string> words = splitTyped(typed, kind).numbers;
    // A box has no room for a note, and "16,384" has lost its comma by now.
    if (withHalfWidthCharacters(typed).find('.') != std::string::npos &&
        std::ranges::any_of(words, dotsMayGroupThousands))
        return refuse(phrase("In \"{}\", the dot could be a decimal point or a mark for thousands."),
                      kind == TypedAs::Size
                          ? phrase("Type bytes with no dot, such as 16384 B, or add a unit, such as 1.5K.")
                          : phrase("Type the number with no dot."));
    if (kind == TypedAs::Size) {
        const auto bare = typedNumber(words[0]);
        if (bare && *bare <= largestBareKib)
            return std::round(*bare * kib);
        if (const auto bytes = bare ? std::round(*bare) : std::optional<double>(parseSize(words[0])))
            return *bytes;
        return refuse(phrase("\"{}\" is not a size."), phrase("Type a size such as 48K or 30740 B."));
    }
    const auto isWhole = [&](const std::string& word) {
        const auto number = typedNumber(word);
        return number && *number == std::floor(*number) && (words.size() == 1 || *number > 0);
    };
    if (words.empty() || words.size() > 3 || !std::ranges::all_of(words, isWhole))
        return refuse(phrase("\"{}\" is not a whole number."),
                      kind == TypedAs::Shape ? phrase("Type a count such as 512, or sides such as 16x32.")
                                             : phrase("Type it in digits, with no unit."));
    double product = 1;
    for (const std::string& word : words)
        product *= typedNumber(word).value_or(1);
    return product;
}

} // namespace warpfit
