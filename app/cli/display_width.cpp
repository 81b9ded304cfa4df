#include "app/cli/display_width.h"

#include <fmt/format.h>

#include <algorithm>

namespace warpfit::cli {
namespace {

/// {fmt} gives these a column of their own. UTF-8 sorts as its code points do.
bool takesNoColumn(std::string_view character)
{
    static constexpr std::pair<std::string_view, std::string_view> ranges[] = {
        {"\u0300", "\u036F"}, {"\u0483", "\u0489"}, {"\u1160", "\u11FF"}, {"\u1AB0", "\u1AFF"},
        {"\u1DC0", "\u1DFF"}, {"\u200B", "\u200D"}, {"\u20D0", "\u20FF"}, {"\u302A", "\u302D"},
        {"\u3099", "\u309A"}, {"\uFE00", "\uFE0F"}, {"\uFE20", "\uFE2F"}, {"\U000E0100", "\U000E01EF"}};
    return std::ranges::any_of(
        ranges, [&](const auto& range) { return range.first <= character && character <= range.second; });
}

std::size_t characterWidth(std::string_view character)
{
    if (character.size() == 1)
        return 1;
    if (takesNoColumn(character))
        return 0;
    return fmt::formatted_size("{:2}", character) == character.size() ? 2 : 1;
}

} // namespace

std::size_t displayWidth(std::string_view words)
{
    std::size_t columns = 0;
    while (!words.empty()) {
        std::size_t bytes = 1;
        while (bytes < words.size() && (static_cast<unsigned char>(words[bytes]) & 0xC0U) == 0x80U)
            ++bytes;
        columns += characterWidth(words.substr(0, bytes));
        words.remove_prefix(bytes);
    }
    return columns;
}

std::string paddedTo(std::size_t columns, std::string words)
{
    words.append(columns - std::min(columns, displayWidth(words)), ' ');
    return words;
}

} // namespace warpfit::cli
