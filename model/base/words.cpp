#include "model/base/words.h"

#include <algorithm>

namespace warpfit {

std::string_view withoutSpaces(std::string_view words)
{
    words.remove_prefix(std::min(words.size(), words.find_first_not_of(" \t\r\n")));
    return words.substr(0, words.find_last_not_of(" \t\r\n") + 1);
}

std::string withPlainCharacters(std::string_view words)
{
    constexpr std::string_view fullWidthZero = "\uFF10";
    constexpr std::string_view fullWidthNine = "\uFF19";
    std::string plain;
    while (!words.empty()) {
        std::string_view taken = words.substr(0, words.starts_with("\u00A0") ? 2 : 3);
        if (taken == "\u00A0" || taken == "\u202F" || taken == "\u3000") {
            plain += ' ';
        } else if (taken >= fullWidthZero && taken <= fullWidthNine) {
            plain += static_cast<char>('0' + (taken.back() - fullWidthZero.back()));
        } else {
            taken = words.substr(0, 1);
            plain += taken;
        }
        words.remove_prefix(taken.size());
    }
    return plain;
}

std::string withHalfWidthCharacters(std::string_view words)
{
    const std::string plain = withPlainCharacters(words);
    std::string narrow;
    for (const std::string_view character : splitCharacters(plain)) {
        // U+FF01 to U+FF5E follow the order of ASCII, from "!".
        if (character.size() == 3 && character >= "\uFF01" && character <= "\uFF5E")
            narrow += static_cast<char>(' ' + (character[1] & 1) * 64 + (character[2] & 63));
        else
            narrow += character == "。" ? "." : character == "、" ? "," : character;
    }
    return narrow;
}

std::vector<std::string_view> splitCharacters(std::string_view words)
{
    std::vector<std::string_view> characters;
    while (!words.empty()) {
        std::size_t size = 1;
        while (size < words.size() && (static_cast<unsigned char>(words[size]) & 0xC0U) == 0x80U)
            ++size;
        characters.push_back(words.substr(0, size));
        words.remove_prefix(size);
    }
    return characters;
}

std::vector<std::string_view> splitList(std::string_view list, std::string_view separators)
{
    std::vector<std::string_view> parts;
    for (std::size_t from = 0; from < list.size();) {
        const std::size_t to = std::min(list.find_first_of(separators, from), list.size());
        if (const std::string_view part = withoutSpaces(list.substr(from, to - from)); !part.empty())
            parts.push_back(part);
        from = to + 1;
    }
    return parts;
}

std::string lowerCase(std::string_view words)
{
    std::string lower(words);
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

} // namespace warpfit
