#pragma once

#include "model/base/numbers.h"

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warpfit {

class EnglishText;

/// Marks a literal for translators where it is not given to Text at once, as in a table.
constexpr const char* phrase(const char* pattern)
{
    return pattern;
}

/// A sentence as data: an English pattern with {} or {0} for its arguments. It is put into a language only where it is
/// shown, so each sentence is written once. Strings given as arguments are never read as patterns.
class Text {
public:
    /// Usually a Language, which alone also knows plural forms and meanings.
    using Translate = std::function<std::string(const char* pattern)>;

    Text() = default;

    /// The pattern must be a literal. Arguments are Texts, strings, or integers (which get thousands separators).
    template <typename... Arguments>
    explicit Text(const char* pattern, const Arguments&... arguments)
        : m_pattern(pattern), m_arguments{asArgument(arguments)...}
    {
    }

    /// A sentence whose form depends on a count. The count is not an argument unless it is given again.
    template <typename... Arguments>
    static Text counted(std::int64_t count, const char* one, const char* many, const Arguments&... arguments)
    {
        Text text(one, arguments...);
        text.m_many = many;
        text.m_count = count;
        return text;
    }

    /// For a pattern that has another meaning elsewhere, and so may need another translation.
    template <typename... Arguments>
    static Text meaning(const char* context, const char* pattern, const Arguments&... arguments)
    {
        Text text(pattern, arguments...);
        text.m_context = context;
        return text;
    }

    /// Words that are shown as they are, such as a kernel's name.
    static Text verbatim(std::string_view words);

    bool empty() const { return m_pattern == nullptr && m_verbatim.empty(); }
    std::string str(const Translate& translate = {}) const;
    /// Whether it is the same pattern with the same arguments, and so the same words in every language.
    bool operator==(const Text& other) const;

private:
    std::string patternIn(const Translate& translate) const;
    static Text number(std::int64_t value);
    static Text asArgument(const Text& text) { return text; }
    static Text asArgument(std::string_view words) { return verbatim(words); }
    template <std::same_as<EnglishText> English>
    static Text asArgument(const English& english)
    {
        return english.text();
    }
    template <std::integral Integer>
    static Text asArgument(Integer value)
    {
        return number(static_cast<std::int64_t>(value));
    }

    const char* m_pattern = nullptr;
    const char* m_context = nullptr;
    const char* m_many = nullptr;
    std::int64_t m_count = 0;
    std::vector<Text> m_arguments;
    std::string m_verbatim;
};

/// For a field that programs read as a string: the English of a Text, which can still be shown in another language.
class EnglishText : public std::string {
public:
    EnglishText() = default;
    // NOLINTBEGIN(google-explicit-constructor): it stands where a string did.
    EnglishText(const Text& text) : std::string(text.str()), m_text(std::make_shared<Text>(text)) {}
    template <std::convertible_to<std::string_view> Words>
    EnglishText(const Words& words) : std::string(std::string_view(words))
    {
    }
    // NOLINTEND(google-explicit-constructor)

    /// The string as it stands, where it never was a Text or has been changed since.
    Text text() const { return m_text && m_text->str() == *this ? *m_text : Text::verbatim(*this); }

private:
    std::shared_ptr<const Text> m_text;
};

/// plural(3, "{} block", "{} blocks")
Text plural(std::int64_t count, const char* one, const char* many);
Text blocksText(std::int64_t count);
Text warpsText(std::int64_t count);

/// "a", "a and b", "a, b and c"
Text listText(const std::vector<Text>& items);

/// With the pattern "{} → {}": "a → b → c"
Text joinedText(const std::vector<Text>& items, const char* pattern);

/// "12,288"
std::string formatCount(std::int64_t value);
/// At most that many decimals, without trailing zeros.
std::string formatDecimal(double value, int decimals);
/// "48 KiB", "48.5 KiB", "16 MiB" or "30,740 B": always exact, since one byte can decide whether a block fits.
std::string formatBytes(std::int64_t bytes);
/// "30.02 KiB" or "1.5 GiB": short, for copies and buffers.
std::string formatRoundedBytes(std::int64_t bytes);
/// "150 ns", "2.5 µs", "3 ms", "1.2 s"
std::string formatDuration(Nanoseconds timeNs);
/// 0.375 is "37.5%".
std::string formatPercent(double fraction);

/// ASCII letters and digits only, in lower case, so that "RTX 4090" equals "rtx-4090". Full-width ones count as ASCII.
/// For looking up Warpfit's own words: every Chinese name folds to nothing.
std::string foldName(std::string_view name);
/// Likewise, but it keeps what is not ASCII. For names that users give.
std::string foldUsersName(std::string_view name);
/// The candidate that takes the fewest edits to reach from the word.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);
/// The start of a long string, cut between characters, with an ellipsis. No character counts as more than two bytes,
/// since a Chinese one is as wide as two letters.
std::string shortened(std::string_view words, std::size_t maxBytes = 60);

} // namespace warpfit
