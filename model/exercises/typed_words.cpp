#include "model/exercises/typed_words.h"

#include "model/base/language.h"
#include "model/base/words.h"

#include <map>

namespace warpfit {
namespace {

/// By a choice's key, a kind's key, or a name of their own.
std::multimap<std::string, Text> typedWordLists()
{
    // Translators: each of these lists has what students may type for one thing, between commas. Do not translate word
    // for word: give as many words as your language needs. The English words are always accepted too.
    return {
        {"warps", Text::meaning("typed answer", "warp slots, warp slot, warps, warp, threads, thread, thread slots")},
        {"blocks", Text::meaning("typed answer", "block slots, block slot, blocks, block, thread blocks")},
        {"registers", Text::meaning("typed answer", "registers, register, register file, regs, reg")},
        {"shared", Text::meaning("typed answer", "shared memory, shared mem, shared, smem, shmem")},
        {"yes", Text::meaning("typed answer", "yes, y, true, it fits, fits, it does, it can")},
        {"no", Text::meaning("typed answer", "no, n, false, it does not fit, does not fit, doesn't fit, it cannot")},
        {"beside a choice", Text::meaning("typed answer", "limited by, limited, limit, the, number of, count, max, "
                                                          "per thread, per block, per SM, size, usage, is")},
        {"before a reason", Text::meaning("typed answer", "because, since")},
        {"beside any answer", Text::meaning("typed answer", "the answer is, answer, in total, total")},
        {"unit of blocks", Text::meaning("typed answer", "blocks per SM")},
        {"unit of occupancy", Text::meaning("typed answer", "occupancy, percent, per cent")},
        {"unit of block-size", Text::meaning("typed answer", "threads per block, block size, threads")},
        {"unit of waves", Text::meaning("typed answer", "waves, wave")},
        {"unit of tail", Text::meaning("typed answer", "in the last wave, in the tail, last wave, tail")},
        {"unit of divergence", Text::meaning("typed answer", "idle lanes, lanes, lane, idle")},
        {"count of warps", Text::meaning("typed answer", "warps")}};
}

const std::vector<Language>& everyLanguage()
{
    static const std::vector<Language> languages = [] {
        std::vector<Language> all;
        for (const LanguageName& name : shippedLanguages())
            all.push_back(Language::named(name.code).value_or(Language()));
        return all;
    }();
    return languages;
}

/// Plain, and the longest first.
const std::vector<std::string>& typedWords(const std::string& list)
{
    static const std::map<std::string, std::vector<std::string>> lists = [] {
        std::map<std::string, std::vector<std::string>> all{{"", {}}};
        for (const auto& [name, text] : typedWordLists()) {
            std::vector<std::string>& words = all[name];
            for (const Language& language : everyLanguage()) {
                const std::string plain = plainAnswer(text.str(language));
                for (const std::string_view word : splitList(plain, ","))
                    words.emplace_back(word);
            }
            std::ranges::stable_sort(words, std::greater(), &std::string::size);
        }
        return all;
    }();
    return lists.at(lists.contains(list) ? list : "");
}

/// Without spaces and without signs that say nothing, since not every language has spaces between its words.
std::string squeezed(std::string_view words)
{
    std::string letters(words);
    std::erase_if(letters, [](char letter) {
        return std::string_view(" \t\r\n'\"`.:!-_*=").find(letter) != std::string_view::npos;
    });
    return letters;
}

/// Nothing unless every word is known, so that "not registers" and "registers or warps" go to the lecturer.
std::optional<double> onlyChoice(const std::vector<AnswerChoice>& choices, std::string_view answer)
{
    std::vector<std::pair<std::string, std::optional<double>>> known;
    for (const AnswerChoice& choice : choices) {
        for (const std::string& word : typedWords(choice.key))
            known.emplace_back(squeezed(word), choice.value);
        for (const Language& language : everyLanguage())
            known.emplace_back(squeezed(plainAnswer(choice.text.str(language))), choice.value);
    }
    for (const char* list : {"beside a choice", "beside any answer"}) {
        for (const std::string& word : typedWords(list))
            known.emplace_back(squeezed(word), std::nullopt);
    }
    const std::string letters = squeezed(answer);
    std::optional<double> named;
    for (std::string_view rest = letters; !rest.empty();) {
        const auto matched = [&](const auto& entry) { return rest.starts_with(entry.first) ? entry.first.size() : 0; };
        const auto& longest = *std::ranges::max_element(known, {}, matched);
        if (matched(longest) == 0 || (named && longest.second && longest.second != named))
            return std::nullopt;
        named = named ? named : longest.second;
        rest.remove_prefix(longest.first.size());
    }
    return named;
}

} // namespace

std::string plainAnswer(std::string_view typed)
{
    const std::string spaced = withPlainCharacters(typed);
    std::string plain;
    for (std::string_view rest = spaced; !rest.empty();) {
        const std::string_view three = rest.substr(0, 3);
        const bool isFullWidth = three.size() == 3 && three >= "\uFF01" && three <= "\uFF5E";
        const bool isIdeographic = three == "\u3001" || three == "\u3002";
        // The full-width forms are in the order of ASCII, from the exclamation mark on.
        if (isFullWidth)
            plain += static_cast<char>(' ' + (three[1] & 1) * 64 + (three[2] & 63));
        else if (isIdeographic)
            plain += three == "\u3001" ? ',' : '.';
        else
            plain += rest.front();
        rest.remove_prefix(isFullWidth || isIdeographic ? 3 : 1);
    }
    return lowerCase(withoutSpaces(plain));
}

std::optional<double> namedChoice(const std::vector<AnswerChoice>& choices, std::string_view answer)
{
    std::size_t reason = std::min({answer.size(), answer.find_first_of(",;("), answer.find(" - "), answer.find(". ")});
    for (const std::string& word : typedWords("before a reason"))
        reason = std::min(reason, answer.find(word));
    // The key writes "No: the SM runs out of registers", and students write "Limit: registers".
    if (const std::size_t colon = answer.find(':'); colon < reason && onlyChoice(choices, answer.substr(0, colon)))
        reason = colon;
    const std::optional<double> named = onlyChoice(choices, answer.substr(0, reason));
    for (const std::string_view part : splitList(answer.substr(reason), ",;()")) {
        if (onlyChoice(choices, part).value_or(named.value_or(0)) != named)
            return std::nullopt;
    }
    return answer.find('?') == std::string_view::npos ? named : std::nullopt;
}

std::string withoutUnitWords(ExerciseKind kind, std::string answer)
{
    for (const std::string& list :
         {std::string("unit of ") + exerciseKindKey(kind), std::string("beside any answer")}) {
        for (const std::string& word : typedWords(list)) {
            if (const std::size_t at = answer.find(word); at != std::string::npos)
                answer.replace(at, word.size(), " ");
        }
    }
    return answer;
}

bool countsWarps(std::string_view answer)
{
    const std::string_view after = answer.substr(std::min(answer.size(), answer.find_last_of("0123456789") + 1));
    // After a dash or a colon it is a reason, not a unit.
    if (withoutSpaces(after).find_first_of("-:") == 0 ||
        answer.find_first_of("(;", answer.find_first_of("0123456789")) != std::string_view::npos)
        return false;
    const std::string unit = squeezed(after);
    return std::ranges::any_of(typedWords("count of warps"),
                               [&](const std::string& word) { return squeezed(word) == unit; });
}

} // namespace warpfit
