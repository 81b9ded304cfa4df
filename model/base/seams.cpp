#include "model/base/seams.h"

#include <algorithm>
#include <cctype>

namespace warpfit {
namespace {

/// Both kinds take three bytes, and UTF-8 sorts as the code points do.
constexpr std::size_t wideBytes = 3;

bool isHan(std::string_view bytes)
{
    return bytes >= "\u4E00" && bytes <= "\u9FFF";
}

bool isWidePunctuation(std::string_view bytes)
{
    return (bytes >= "\u3001" && bytes <= "\u3011") || (bytes >= "\uFF01" && bytes <= "\uFF0F") ||
           (bytes >= "\uFF1A" && bytes <= "\uFF1F");
}

bool isLatin(char byte)
{
    return byte == '%' || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

std::string_view lastWide(std::string_view words)
{
    return words.substr(words.size() - std::min(words.size(), wideBytes));
}

void appendAtSeam(std::string& left, std::string_view right)
{
    if (left.empty() || right.empty()) {
        left += right;
        return;
    }
    if (right.starts_with(' ') && !right.starts_with("  ") && isWidePunctuation(lastWide(left)))
        right.remove_prefix(1);
    else if (left.back() == ' ' && !left.ends_with("  ") && isWidePunctuation(right.substr(0, wideBytes)))
        left.pop_back();
    else if ((isHan(lastWide(left)) && (isLatin(right[0]) || right.starts_with("--"))) ||
             (isLatin(left.back()) && isHan(right.substr(0, wideBytes))))
        left += ' ';
    left += right;
}

} // namespace

std::string withSeamsClosed(std::string_view marked)
{
    std::string words;
    for (std::size_t start = 0; start <= marked.size();) {
        const std::size_t end = std::min(marked.find(seamMark, start), marked.size());
        appendAtSeam(words, marked.substr(start, end - start));
        start = end + 1;
    }
    return words;
}

} // namespace warpfit
