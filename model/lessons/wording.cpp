#include "model/lessons/wording.h"

#include "model/base/decimal.h"
#include "model/base/words.h"

#include <array>
#include <cmath>
#include <sstream>

namespace warpfit {
namespace {

/// Of "block", or of a language's own forms between bars.
std::string nounForCount(std::string_view noun, double count, const Language& language)
{
    if (const std::vector<std::string_view> forms = splitList(noun, "|"); forms.size() > 1) {
        // Whoever lists forms is not writing in a language without plurals, whatever the window's is.
        const Language rule = language.pluralForm(1) == language.pluralForm(2) ? Language() : language;
        // A fraction goes with the plural.
        const int form = rule.pluralForm(count == std::round(count) ? std::llround(count) : 2);
        return std::string(forms[std::min(form, countOf(forms) - 1)]);
    }
    // No s follows an East Asian character, which takes three bytes or more.
    const bool takesS = count != 1 && (noun.empty() || splitCharacters(noun).back().size() < 3);
    return std::string(noun).append(takesS ? "s" : "");
}

std::string filledPlaceholder(std::string_view inside, FactSheet& facts)
{
    const std::size_t bar = inside.find('|');
    const FactValue value = facts.value(inside.substr(0, bar));
    if (bar == std::string_view::npos)
        return value.str();
    return value.str().append(" ").append(nounForCount(inside.substr(bar + 1), value.number, facts.language()));
}

struct Relation {
    const char* sign;
    const char* aim;
    bool less;
    bool equal;
    bool greater;
};

constexpr std::array<Relation, 5> relations{{{"<", phrase("less than {}"), true, false, false},
                                             {"<=", phrase("at most {}"), true, true, false},
                                             {"==", "{}", false, true, false},
                                             {">=", phrase("at least {}"), false, true, true},
                                             {">", phrase("more than {}"), false, false, true}}};

FactValue claimedValue(const std::string& word, FactUnit unit, FactSheet& facts)
{
    double number = 0;
    const auto [end, problem] = readDecimal(word, number);
    if (problem != std::errc())
        return facts.value(word);
    constexpr double largestClaimed = 1e12;
    if (end != word.data() + word.size() || !(std::abs(number) <= largestClaimed))
        throw Error{"", Text("\"{}\" is not a plain number.", shortened(word)),
                    Text("Write times in microseconds, sizes in bytes and shares in percent, without the unit.")};
    return {unit, number};
}

} // namespace

std::string fillInFacts(std::string_view words, FactSheet& facts)
{
    std::string filled;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view pair = words.substr(at, 2);
        if (pair == "{{" || pair == "}}") {
            filled += words[at++];
        } else if (words[at] != '{') {
            filled += words[at];
        } else {
            const std::size_t end = words.find('}', at);
            if (end == std::string_view::npos)
                throw Error{"", Text("A curly bracket is opened and never closed."),
                            Text("Close it, or double it to show the bracket itself.")};
            filled += filledPlaceholder(words.substr(at + 1, end - at - 1), facts);
            at = end;
        }
    }
    return filled;
}

std::string fillInCode(std::string_view code, FactSheet& facts)
{
    std::string filled;
    for (std::size_t start = code.find("${"); start != std::string_view::npos; start = code.find("${")) {
        const std::size_t end = code.find('}', start);
        if (end == std::string_view::npos)
            throw Error{"", Text("A curly bracket is opened and never closed."),
                        Text("Write a figure as {}.", "${threads}")};
        const FactValue value = facts.value(code.substr(start + 2, end - start - 2));
        const bool isWhole = value.unit == FactUnit::Count || value.unit == FactUnit::Bytes;
        filled.append(code.substr(0, start)).append(isWhole ? std::to_string(std::llround(value.number)) : value.str());
        code.remove_prefix(end + 1);
    }
    return filled.append(code);
}

ClaimState checkClaim(const std::string& claim, FactSheet& facts)
{
    std::istringstream parts(claim);
    std::string name;
    std::string sign;
    std::string other;
    std::string extra;
    parts >> name >> sign >> other >> extra;
    const auto relation = std::ranges::find(relations, sign, &Relation::sign);
    if (other.empty() || !extra.empty() || relation == relations.end())
        throw Error{"", Text("\"{}\" is not a comparison.", shortened(claim)),
                    Text("Write a figure, one of < <= == >= >, and a number or a figure, with spaces between: "
                         "\"blocks_per_sm >= 4\".")};
    const FactValue left = facts.value(name);
    const FactValue right = claimedValue(other, left.unit, facts);
    if (left.unit == FactUnit::Words || right.unit == FactUnit::Words)
        throw Error{"", Text("\"{}\" compares words.", shortened(claim)), Text("Compare figures that are numbers.")};
    constexpr double roundingError = 1e-9;
    const double gap = left.number - right.number;
    const bool holds =
        std::abs(gap) <= roundingError ? relation->equal : (gap < 0 ? relation->less : relation->greater);
    return {holds, Text("{}: {}", facts.title(name), left.str()), Text(relation->aim, right.str()),
            holds ? 0 : std::abs(gap) / std::max(1.0, std::abs(right.number))};
}

} // namespace warpfit
