#include "model/import/lines.h"

#include <algorithm>
#include <array>

namespace warpfit::importing {
namespace {

/// The length of the text's start that has the shape, or 0. In a shape, 9 is a run of digits and ~ is a timestamp's
/// fraction and zone, if it has them.
std::size_t matchShape(std::string_view text, std::string_view shape)
{
    std::size_t at = 0;
    for (const char wanted : shape) {
        if (wanted == '~') {
            at = std::min(text.size(), text.find_first_not_of("0123456789.:+-Z", at));
            continue;
        }
        const std::string_view rest = text.substr(at);
        const std::size_t length = wanted == '9' ? leadingDigits(rest).size() : std::size_t{rest.starts_with(wanted)};
        if (length == 0)
            return 0;
        at += length;
    }
    return at;
}

std::size_t prefixLength(std::string_view line)
{
    constexpr std::array shapes{"9>",       "9-9-9T9:9~ ",    "9-9-9 9:9~ ",    "9:9:9~ ",
                                "[9:9~] ",  "[9-9-9T9:9~] ",  "[9-9-9 9:9~] ",  "#9 9.9 ",
                                "[build] ", "[9,9]<stdout>:", "[9,9]<stderr>:", "[rank9]:",
                                "9: "};
    if (const std::size_t quote = line.find_first_not_of(' '); quote != std::string_view::npos && line[quote] == '>')
        return quote + (line.substr(quote).starts_with("> ") ? 2 : 1);
    for (const std::string_view shape : shapes) {
        if (const std::size_t length = matchShape(line, shape); length > 0)
            return length;
    }
    return 0;
}

/// Whether a Chinese word touches that place, with no separator of any tool between them.
bool isInChineseName(std::string_view bytes, std::size_t at)
{
    constexpr std::size_t reach = 100;
    constexpr std::string_view separators = " \t\r\n,;|\"'";
    const std::string_view left = bytes.substr(at - std::min(at, reach), std::min(at, reach));
    const auto hasIdeograph = [](std::string_view part) {
        // The first bytes of U+4000 to U+9FFF.
        return std::ranges::any_of(part, [](unsigned char byte) { return byte >= 0xE4 && byte <= 0xE9; });
    };
    const std::string_view right = bytes.substr(at, reach);
    return hasIdeograph(left.substr(left.find_last_of(separators) + 1)) ||
           hasIdeograph(right.substr(0, right.find_first_of(separators)));
}

/// Such a name keeps its own punctuation, which as ASCII would split a row or start a signature.
bool isPunctuationOfName(std::string_view bytes, std::size_t at)
{
    constexpr std::array<std::string_view, 5> marks{"（", "）", "，", "：", "；"};
    return std::ranges::count(marks, bytes.substr(at, 3)) > 0 && isInChineseName(bytes, at);
}

/// Appends the ASCII for the character at the text's start, or else its first byte. Returns the bytes taken.
std::size_t appendPlainCharacter(std::string& plain, std::string_view text)
{
    constexpr std::pair<std::string_view, std::string_view> lookalikes[] = {
        {"\u00A0", " "}, {"\u3000", " "}, {"‘", "'"},  {"’", "'"},   {"‚", "'"},  {"“", "\""},
        {"”", "\""},     {"„", "\""},     {"–", "--"}, {"—", "---"}, {"…", "..."}};
    for (const auto& [from, to] : lookalikes) {
        if (text.starts_with(from)) {
            plain += to;
            return from.size();
        }
    }
    // The full-width forms are in ASCII's order, from "!" to "~".
    if (const std::string_view wide = text.substr(0, 3); wide.size() == 3 && wide >= "\uFF01" && wide <= "\uFF5E") {
        plain += static_cast<char>(' ' + (wide[1] & 1) * 64 + (wide[2] & 63));
        return wide.size();
    }
    plain += text[0];
    return 1;
}

} // namespace

std::optional<Line> Lines::next()
{
    if (m_rest.empty())
        return std::nullopt;
    const std::string_view text = m_rest.substr(0, m_rest.find('\n'));
    const bool ended = text.size() < m_rest.size();
    m_rest.remove_prefix(text.size() + (ended ? 1 : 0));
    return Line{text, m_number++, ended};
}

std::string plainText(std::string_view bytes)
{
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '\x1B' && bytes.substr(at + 1).starts_with('[')) {
            at = std::min(bytes.size(), bytes.find_first_not_of("0123456789;?", at + 2));
        } else if (bytes[at] == '\r') {
            // A Windows program's output that went through a second text-mode stream ends its lines with \r\r\n.
            if (!bytes.substr(at + 1).starts_with('\n') && !bytes.substr(at + 1).starts_with("\r\n"))
                text += '\n';
        } else if (static_cast<unsigned char>(bytes[at]) >= 0xC2 && !isPunctuationOfName(bytes, at)) {
            at += appendPlainCharacter(text, bytes.substr(at)) - 1;
        } else {
            text += bytes[at];
        }
    }
    return text;
}

std::string withoutPrefixes(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    for (Lines lines(text); const auto line = lines.next();) {
        std::string_view rest = line->text;
        while (const std::size_t length = prefixLength(rest))
            rest.remove_prefix(length);
        result.append(rest.starts_with("```") ? "" : rest).append(line->ended ? "\n" : "");
    }
    return result;
}

bool hasSpoiltByte(std::string_view text)
{
    return std::ranges::any_of(text, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte > '~'; });
}

std::string_view leadingDigits(std::string_view text)
{
    return text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
}

std::string withoutExponent(std::string_view figure)
{
    // One digit, perhaps a fraction, and then "E+03".
    const std::size_t letter = figure.find_first_of("eE");
    if (letter == std::string_view::npos || leadingDigits(figure).size() != 1)
        return std::string(figure);
    const char mark = letter == 1 ? '.' : figure[1];
    const std::string_view fraction = letter == 1 ? "" : figure.substr(2, letter - 2);
    std::string_view power = figure.substr(letter + 1);
    const bool negative = power.starts_with('-');
    power.remove_prefix(negative || power.starts_with('+') ? 1 : 0);
    if ((mark != '.' && mark != ',') || leadingDigits(fraction) != fraction || power.empty() || power.size() > 2 ||
        leadingDigits(power) != power)
        return std::string(figure);
    const std::size_t shift = std::stoul(std::string(power));
    if (!negative && shift > fraction.size())
        return std::string(figure);
    std::string plain = std::string(negative ? shift : 0, '0').append(1, figure[0]).append(fraction);
    plain.insert(negative ? 1 : 1 + shift, 1, mark);
    // Padding says nothing of how exact the tool's figure was.
    plain.erase(plain.find_last_not_of('0') + 1);
    return plain.ends_with(mark) ? plain.substr(0, plain.size() - 1) : plain;
}

int lineOf(std::string_view text, std::string_view part)
{
    return 1 + static_cast<int>(std::count(text.data(), part.data(), '\n'));
}

std::string jsonPart(std::string_view text)
{
    std::string_view above = before(text, "{");
    if (withoutSpaces(above).ends_with('['))
        above = above.substr(0, above.rfind('['));
    return std::string(std::ranges::count(above, '\n'), '\n').append(text.substr(above.size()));
}

std::optional<std::string_view> after(std::string_view text, std::string_view marker)
{
    const std::size_t at = text.find(marker);
    return at == std::string_view::npos ? std::nullopt : std::optional(text.substr(at + marker.size()));
}

std::string_view before(std::string_view text, std::string_view marker)
{
    return text.substr(0, text.find(marker));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator, std::size_t maxParts)
{
    std::vector<std::string_view> parts;
    for (text = withoutSpaces(text); !text.empty();) {
        const std::string_view part = parts.size() + 1 == maxParts ? text : before(text, separator);
        text = withoutSpaces(text.substr(std::min(text.size(), part.size() + separator.size())));
        if (!withoutSpaces(part).empty())
            parts.push_back(withoutSpaces(part));
    }
    return parts;
}

} // namespace warpfit::importing
