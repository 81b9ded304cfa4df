#include "model/exercises/typed_number.h"

#include "model/base/decimal.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "model/exercises/answer_layout.h"

#include <algorithm>
#include <cctype>

namespace warpfit {
namespace {

/// Spreadsheets guard text with an apostrophe or with ="3", and students write "Blocks per SM: 3".
bool onlyIntroduces(std::string_view before)
{
    const auto isPlain = [](unsigned char letter) {
        return std::isalpha(letter) != 0 ||
               std::string_view(" \t'\"=:/_*`([+").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    while (before.starts_with("“") || before.starts_with("‘"))
        before.remove_prefix(3);
    return std::ranges::all_of(before, isPlain) && (foldName(before).empty() || foldName(before).starts_with("block"));
}

/// Words and signs that turn a number into a bound, a guess or a range.
bool hedges(std::string_view before, std::string_view after)
{
    for (const std::string_view sign :
         {"<", ">", "~",    "?",    "≥",    "≤",  "≈",  "±",  "＜", "＞", "～", "？",   "…",
          "½", "²", "以上", "以下", "左右", "百", "千", "万", "半", "月", "或", "大概", "也许"}) {
        if (after.find(sign) != std::string_view::npos)
            return true;
    }
    const auto isHedge = [](const std::string& word) {
        return isAmong(word, {"or", "not", "least", "most", "more", "less", "fewer", "over", "under", "about", "approx",
                              "approximately", "around", "roughly", "maybe", "ish"});
    };
    const std::vector<std::string> words = letterRuns(after);
    const std::string_view next = withoutSpaces(after);
    // These are hedges only straight after the number: "3 (max warps)" gives a reason.
    const bool opensRange = next.starts_with('+') || next == "-" || next.starts_with("..") ||
                            (!next.starts_with('(') && !next.starts_with('.') && !words.empty() &&
                             isAmong(words[0], {"to", "k", "max", "min"}));
    return opensRange || std::ranges::any_of(words, isHedge) || std::ranges::any_of(letterRuns(before), isHedge);
}

/// Whether the words beside a number leave it a count for one SM. The limit's name may be among them.
bool keepsItsMeaning(std::string_view beside)
{
    std::string previous;
    for (const std::string& word : letterRuns(beside)) {
        if (isAmong(word, {"because", "since", "as", "limited", "limit", "due", "by"}))
            return true;
        const bool isSm = isAmong(word, {"sm", "streaming", "multiprocessor"});
        // Block, bloc, bloque, and the two halves of Blöcke.
        const bool isKnown =
            isSm || word.starts_with("bl") ||
            isAmong(word, {"cke",  "cta",    "ctas",     "tb",     "tbs",  "thread", "threads",  "threadblocks", "per",
                           "pro",  "par",    "por",      "on",     "in",   "an",     "each",     "one",          "fit",
                           "fits", "is",     "resident", "active", "warp", "warps",  "register", "registers",    "reg",
                           "regs", "shared", "memory",   "mem",    "smem", "slots"});
        if (!isKnown || (previous == "per" && !isSm))
            return false;
        previous = word;
    }
    return true;
}

/// A spreadsheet makes "02-Mar" of 2-3, and "5 and a half" is not 5. A reason after a bracket or a comma is free text.
bool changesTheNumber(std::string_view after)
{
    std::size_t reason = std::min(after.size(), after.find_first_of("([;:"));
    for (const std::string_view mark : {". ", " - ", "–", "—"})
        reason = std::min(reason, after.find(mark));
    const std::vector<std::string> words = letterRuns(after.substr(reason));
    const bool goesOn =
        !words.empty() && isAmong(words[0], {"and", "per", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug",
                                             "sep", "oct", "nov", "dec", "mrz", "mai", "okt", "dez"});
    // Chinese has no space after a comma or a full stop, and its months are among the hedges.
    const bool monthInOtherLetters = after.find_first_of("-./") == 0 && after.substr(1) >= "\u0080" &&
                                     (after.substr(1) < "\u4E00" || after.substr(1) >= "\uA000");
    return goesOn || monthInOtherLetters || !keepsItsMeaning(after.substr(0, reason));
}

} // namespace

std::optional<double> parseAnswer(std::string_view cell)
{
    const std::size_t start = cell.find_first_of("0123456789");
    if (start == std::string_view::npos)
        return std::nullopt;
    // No SM holds a thousand blocks, so a comma here is a decimal one, even in a spreadsheet's 32,000.
    std::string digits(cell.substr(start));
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const auto [end, fault] = readDecimal(digits, value);
    const std::string_view before = cell.substr(0, start);
    // The dot of "3." or "3, registers" is not the number's.
    const std::string_view after = std::string_view(digits).substr(end - digits.data() - (end[-1] == '.' ? 1 : 0));
    const bool anotherNumber = after.find_first_of("0123456789") != std::string_view::npos;
    if (fault != std::errc() || anotherNumber || !onlyIntroduces(before) || hedges(before, after) ||
        !keepsItsMeaning(before) || changesTheNumber(after))
        return std::nullopt;
    return value;
}

} // namespace warpfit
