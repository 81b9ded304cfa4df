#include "tests/support/pseudo_language.h"

#include "model/base/json.h"
#include "model/base/po_file.h"
#include "model/base/words.h"
#include "model/gpu/catalogue.h"
#include "tests/support/fixtures.h"

#include <nlohmann/json.hpp>

#include <regex>
#include <set>

namespace warpfit::test {
namespace {

std::string inLookAlikes(const std::string& english)
{
    // Two bytes each.
    constexpr std::string_view lookAlikes = "áƀçđéƒğĥíĵķĺɱñóþɋŕšţúʋŵχýž";
    // Placeholders, markup, mnemonics, shortcuts and file endings.
    static const std::regex kept(R"(\{[^{}]*\}|</?\w+[^<>]*>|&\w+;|&\w|(Ctrl|Alt|Shift)\+\S+|\*\.[\w.-]+)");
    std::string words;
    const auto change = [&](std::string_view plain) {
        for (const char letter : plain)
            words += letter >= 'a' && letter <= 'z' ? lookAlikes.substr(std::size_t{2} * (letter - 'a'), 2)
                                                    : std::string_view(&letter, 1);
    };
    std::size_t done = 0;
    for (std::sregex_iterator match(english.begin(), english.end(), kept), end; match != end; ++match) {
        change(std::string_view(english).substr(done, match->position() - done));
        words += match->str();
        done = match->position() + match->length();
    }
    change(std::string_view(english).substr(done));
    return words;
}

bool isPlainLetter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// Runs of letters, with whatever joins them into a name such as "--dynamic-smem" or "plan.json".
std::vector<std::string> joinedWords(std::string_view text)
{
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const bool isLookAlike = byte >= 0xC3 && byte <= 0xCF;
        if (isLookAlike)
            words.back() += text.substr(at++, 2);
        else if (std::isalnum(byte) != 0 || std::string_view("_-./\\&").find(text[at]) != std::string_view::npos)
            words.back() += text[at];
        else if (!words.back().empty())
            words.emplace_back();
    }
    for (std::string& word : words)
        word.erase(word.find_last_not_of(".-") + 1);
    return words;
}

const std::set<std::string>& namesInEveryLanguage()
{
    static const std::set<std::string> names = [] {
        std::string all =
            "Warpfit warpfit Qt KiB MiB GiB ns us ms s x y z Ctrl Alt Shift nvcc ptxas ncu nsys cuobjdump "
            "Nsight Compute Systems Triton Moodle Canvas Markdown LaTeX English";
        for (const Gpu& gpu : gpuCatalogue())
            all += " " + gpu.name + " " + gpu.family;
        const std::vector<std::string> words = joinedWords(all);
        return std::set(words.begin(), words.end());
    }();
    return names;
}

} // namespace

std::string pseudoLanguagePo(const std::string& code)
{
    std::string po = "msgid \"\"\nmsgstr \"Language: " + code + "\\nPlural-Forms: nplurals=2; plural=n != 1;\\n\"\n";
    const auto add = [&](const char* keyword, const std::string& words) {
        po.append(keyword).append(" ").append(Json(words).dump()).append("\n");
    };
    // A lesson's "{regs|register}" would bring its English noun along.
    const std::regex noun(R"(\|[^{}|]*\})");
    for (const PoMessage& message : readPoFile(contentsOf(sourcePath("resources/translations/zh_CN.po")))) {
        if (message.english.empty())
            continue;
        add("msgctxt", message.context);
        add("msgid", message.english);
        if (message.englishPlural.empty()) {
            add("msgstr", inLookAlikes(std::regex_replace(message.english, noun, "}")));
        } else {
            add("msgid_plural", message.englishPlural);
            add("msgstr[0]", inLookAlikes(message.english));
            add("msgstr[1]", inLookAlikes(message.englishPlural));
        }
    }
    return po;
}

std::vector<std::string> englishWordsIn(std::string_view shown, std::string_view usersText)
{
    const std::vector<std::string> users = joinedWords(usersText);
    std::vector<std::string> english;
    for (std::string word : joinedWords(shown)) {
        std::erase(word, '&');
        const bool isWord =
            word.size() > 1 && std::ranges::all_of(word, isPlainLetter) && lowerCase(word.substr(1)) == word.substr(1);
        if (isWord && !namesInEveryLanguage().contains(word) && std::ranges::count(users, word) == 0)
            english.push_back(word);
    }
    return english;
}

} // namespace warpfit::test
