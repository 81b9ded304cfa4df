#include "model/base/text.h"

#include "model/base/language.h"
#include "model/base/seams.h"
#include "model/base/words.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace warpfit {
namespace {

bool isBeyondAscii(char byte)
{
    return static_cast<unsigned char>(byte) >= 0x80U;
}

/// Two letters that changed places count as one edit.
std::size_t editDistance(const std::vector<std::string_view>& from, const std::vector<std::string_view>& to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    for (std::size_t at = 0; at < from.size(); ++at) {
        const std::vector<std::size_t> twoAbove = std::exchange(above, row);
        ++row[0];
        for (std::size_t i = 1; i < row.size(); ++i) {
            row[i] = std::min({above[i - 1] + (from[at] == to[i - 1] ? 0 : 1), above[i] + 1, row[i - 1] + 1});
            if (at > 0 && i > 1 && from[at] == to[i - 2] && from[at - 1] == to[i - 1])
                row[i] = std::min(row[i], twoAbove[i - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

Text Text::verbatim(std::string_view words)
{
    Text text;
    text.m_verbatim = words;
    return text;
}

Text Text::number(std::int64_t value)
{
    return verbatim(formatCount(value));
}

std::string Text::patternIn(const Translate& translate) const
{
    const char* english = m_many != nullptr && m_count != 1 ? m_many : m_pattern;
    if (const auto* language = translate.target<Language>()) {
        const std::string_view context = m_context != nullptr ? m_context : "";
        return std::string(language->find(m_pattern, context, m_count).value_or(english));
    }
    return translate ? translate(english) : english;
}

std::string Text::str(const Translate& translate) const
{
    if (m_pattern == nullptr)
        return m_verbatim;
    std::string pattern = patternIn(translate);
    if (m_arguments.empty())
        return pattern;
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    const auto* language = translate.target<Language>();
    const bool hasSeams = language != nullptr && !language->isEnglish();
    for (const Text& argument : m_arguments)
        arguments.push_back(hasSeams ? seamMark + argument.str(translate) + seamMark : argument.str(translate));
    return hasSeams ? withSeamsClosed(fmt::vformat(pattern, arguments)) : fmt::vformat(pattern, arguments);
}

bool Text::operator==(const Text& other) const
{
    const auto same = [&](const char* Text::*words) {
        const auto view = [&](const Text& text) { return std::string_view(text.*words != nullptr ? text.*words : ""); };
        return view(*this) == view(other);
    };
    return same(&Text::m_pattern) && same(&Text::m_context) && same(&Text::m_many) && m_count == other.m_count &&
           m_verbatim == other.m_verbatim && m_arguments == other.m_arguments;
}

Text plural(std::int64_t count, const char* one, const char* many)
{
    return Text::counted(count, one, many, count);
}

Text blocksText(std::int64_t count)
{
    return plural(count, "{} block", "{} blocks");
}

Text warpsText(std::int64_t count)
{
    return plural(count, "{} warp", "{} warps");
}

Text listText(const std::vector<Text>& items)
{
    Text list;
    for (std::size_t i = 0; i < items.size(); ++i) {
        list = i == 0                  ? items[i]
               : i + 1 == items.size() ? Text("{} and {}", list, items[i])
                                       : Text::meaning("items of a list", "{}, {}", list, items[i]);
    }
    return list;
}

Text joinedText(const std::vector<Text>& items, const char* pattern)
{
    Text joined;
    for (std::size_t i = 0; i < items.size(); ++i)
        joined = i == 0 ? items[i] : Text(pattern, joined, items[i]);
    return joined;
}

std::string formatCount(std::int64_t value)
{
    std::string digits = std::to_string(value);
    for (int at = countOf(digits) - 3; at > (value < 0 ? 1 : 0); at -= 3)
        digits.insert(at, 1, ',');
    return digits;
}

std::string formatDecimal(double value, int decimals)
{
    std::string digits = fmt::format("{:.{}f}", value, decimals);
    if (decimals > 0)
        digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.'))
        digits.pop_back();
    return digits;
}

std::string formatBytes(std::int64_t bytes)
{
    if (bytes < kib || bytes % (kib / 4) != 0)
        return formatCount(bytes) + " B";
    if (constexpr int mib = kib * kib; bytes % mib == 0)
        return formatCount(bytes / mib) + " MiB";
    return formatDecimal(ratio(bytes, kib), 2) + " KiB";
}

std::string formatRoundedBytes(std::int64_t bytes)
{
    auto value = static_cast<double>(bytes);
    const char* unit = "B";
    for (const char* larger : {"KiB", "MiB", "GiB"}) {
        if (value < kib)
            break;
        value /= kib;
        unit = larger;
    }
    return formatDecimal(value, 2) + " " + unit;
}

std::string formatDuration(Nanoseconds timeNs)
{
    auto value = static_cast<double>(timeNs);
    const char* unit = "ns";
    for (const char* larger : {"µs", "ms", "s"}) {
        if (std::abs(value) < 1000)
            break;
        value /= 1000;
        unit = larger;
    }
    return formatDecimal(value, std::abs(value) < 100 ? 2 : 1) + " " + (timeNs == 0 ? "µs" : unit);
}

std::string formatPercent(double fraction)
{
    return formatDecimal(100 * fraction, fraction < 0.001 ? 3 : 1) + "%";
}

std::string foldName(std::string_view name)
{
    std::string folded = foldUsersName(name);
    std::erase_if(folded, isBeyondAscii);
    return folded;
}

std::string foldUsersName(std::string_view name)
{
    std::string folded =
        std::ranges::any_of(name, isBeyondAscii) ? lowerCase(withHalfWidthCharacters(name)) : lowerCase(name);
    std::erase_if(folded, [](char byte) { return !isBeyondAscii(byte) && std::isalnum(byte) == 0; });
    return folded;
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates)
{
    const std::string folded = foldUsersName(shortened(word, 100));
    const auto distance = [&](const std::string& candidate) {
        const std::string other = foldUsersName(candidate);
        // "smem" is a slip for "static_smem", however many edits lie between them.
        const bool contained = std::min(folded.size(), other.size()) >= 3 &&
                               (other.find(folded) != std::string::npos || folded.find(other) != std::string::npos);
        const std::size_t edits = editDistance(splitCharacters(folded), splitCharacters(other));
        return std::pair(contained ? std::min<std::size_t>(edits, 2) : edits, edits);
    };
    return candidates.empty() ? std::string() : *std::ranges::min_element(candidates, {}, distance);
}

std::string shortened(std::string_view words, std::size_t maxBytes)
{
    std::size_t used = 0;
    for (std::size_t start = 0, end = 0; start < words.size(); start = end) {
        constexpr std::size_t longestCharacter = 4;
        for (++end; end < std::min(words.size(), start + longestCharacter) &&
                    (static_cast<unsigned char>(words[end]) & 0xC0U) == 0x80U;)
            ++end;
        used += std::min<std::size_t>(end - start, 2);
        if (used > maxBytes)
            return std::string(words.substr(0, start)) + "…";
    }
    return std::string(words);
}

} // namespace warpfit
