#include "model/gpu/product_name.h"

#include "model/base/text.h"
#include "model/base/words.h"

#include <array>
#include <charconv>
#include <numeric>

namespace warpfit {
namespace {

constexpr std::string_view digits = "0123456789";

/// Without the first of the prefixes that it has.
std::string_view withoutPrefix(std::string_view word, std::initializer_list<std::string_view> prefixes)
{
    for (const std::string_view prefix : prefixes) {
        if (word.starts_with(prefix))
            return word.substr(prefix.size());
    }
    return word;
}

/// 0 where the word starts with none.
int leadingNumber(std::string_view word)
{
    int number = 0;
    std::from_chars(word.data(), word.data() + word.size(), number);
    return number;
}

/// "4070" or "rtx4070ti", after which an M means mobile. The K40m is a server's card.
bool endsInCardNumber(std::string_view word)
{
    word.remove_suffix(word.ends_with("ti") ? 2 : 0);
    return word.size() - (word.find_last_not_of(digits) + 1) >= 3;
}

std::vector<std::string> tellingWords(std::string_view name)
{
    const std::string plain = withPlainCharacters(shortened(name, 200));
    std::vector<std::string> words;
    for (const std::string_view part : splitList(plain, " \t-_()/")) {
        std::string word = foldName(part);
        if (!words.empty() && (word == "gb" || (word == "q" && words.back() == "max"))) {
            word.insert(0, words.back());
            words.pop_back();
        }
        if (word.ends_with('m')) {
            const std::string stem = word.substr(0, word.size() - 1);
            if (endsInCardNumber(std::accumulate(words.begin(), words.end(), std::string()) + stem)) {
                if (!stem.empty())
                    words.push_back(stem);
                word = "mobile";
            }
        }
        if (isAmong(word, {"mobile", "notebook", "maxq"}))
            words.emplace_back("laptop");
        else if (!isAmong(word, {"", "nvidia", "geforce", "tesla", "gpu", "with", "design", "generation", "workstation",
                                 "edition", "tensor", "core"}))
            words.push_back(std::move(word));
    }
    return words;
}

/// "SXM4", "HBM3e": how the chip is mounted, or what memory it has.
bool describesTheBoard(std::string_view word)
{
    return word.starts_with("sxm") || word.starts_with("hbm") || word.starts_with("gddr") ||
           isAmong(word, {"ac", "dgxs", "blackwell", "desktop"});
}

} // namespace

ProductName::ProductName(std::string_view name) : words(tellingWords(withLaptopInEnglish(name)))
{
    for (const std::string& word : words) {
        if (word == "laptop") {
            laptop = true;
        } else if (word == "pcie") {
            pcie = true;
        } else if (word == std::to_string(leadingNumber(word)) + "gb") {
            memoryGb = leadingNumber(word);
        } else if (!describesTheBoard(word)) {
            model += word;
            if (const std::size_t digit = word.find_first_of(digits); number == 0 && digit != std::string::npos) {
                std::string typed = word.substr(digit);
                std::ranges::replace(typed, 'o', '0'); // So that "H10O" is near to the H100
                number = leadingNumber(typed);
                letters = withoutPrefix(word.substr(0, digit), {"rtx", "gtx", "gt"});
            }
        }
    }
    if (constexpr std::string_view joined = "laptop"; model.ends_with(joined)) {
        laptop = true;
        model.resize(model.size() - joined.size());
    }
}

bool ProductName::canMean(const ProductName& preset) const
{
    return (model == preset.model || withoutPrefix(model, {"quadro"}) == preset.model ||
            model == withoutPrefix(preset.model, {"rtx", "gtx", "jetson"})) &&
           laptop == preset.laptop && (pcie || !preset.pcie) &&
           (memoryGb == 0 || preset.memoryGb == 0 || memoryGb == preset.memoryGb);
}

std::optional<ComputeCapability> ProductName::generation() const
{
    constexpr std::array<std::pair<std::string_view, ComputeCapability>, 9> byWord{{{"ada", {8, 9}},
                                                                                    {"rtxpro", {12, 0}},
                                                                                    {"quadrortx", {7, 5}},
                                                                                    {"titanrtx", {7, 5}},
                                                                                    {"titanv", {7, 0}},
                                                                                    {"titanxp", {6, 1}},
                                                                                    {"orin", {8, 7}},
                                                                                    {"xavier", {7, 2}},
                                                                                    {"jetsonthor", {11, 0}}}};
    for (const auto& [word, cc] : byWord) {
        if (model.find(word) != std::string::npos)
            return cc;
    }
    // The first that fits decides. Round thousands are left out: they are workstation cards of any generation.
    static constexpr struct {
        std::string_view letters;
        int least;
        int most;
        ComputeCapability cc;
    } byNumber[] = {
        {"", 910, 999, {5, 2}},   {"", 1001, 1099, {6, 1}}, {"", 1610, 1699, {7, 5}}, {"", 2050, 2050, {8, 6}},
        {"", 2001, 2099, {7, 5}}, {"", 3001, 3099, {8, 6}}, {"", 4001, 4099, {8, 9}}, {"", 5001, 5099, {12, 0}},
        {"m", 4, 60, {5, 2}},     {"p", 100, 100, {6, 0}},  {"gp", 100, 100, {6, 0}}, {"p", 1, 9999, {6, 1}},
        {"v", 100, 100, {7, 0}},  {"gv", 100, 100, {7, 0}}, {"t", 1, 2000, {7, 5}},   {"a", 30, 30, {8, 0}},
        {"a", 100, 100, {8, 0}},  {"a", 800, 800, {8, 0}},  {"a", 1, 9999, {8, 6}},   {"l", 1, 99, {8, 9}},
        {"h", 10, 999, {9, 0}},   {"gh", 100, 999, {9, 0}}, {"b", 100, 299, {10, 0}}, {"gb", 100, 200, {10, 0}},
        {"b", 300, 399, {10, 3}}, {"gb", 300, 399, {10, 3}}};
    for (const auto& series : byNumber) {
        if (letters == series.letters && number >= series.least && number <= series.most)
            return series.cc;
    }
    if (std::ranges::count(words, "blackwell") > 0)
        return ComputeCapability{12, 0};
    return std::nullopt;
}

std::string withLaptopInEnglish(std::string_view name)
{
    std::string english = withHalfWidthCharacters(name);
    for (const std::string_view word : {"笔记本", "移动版"}) {
        if (const std::size_t at = english.find(word); at != std::string::npos)
            return english.replace(at, word.size(), " laptop ");
    }
    return english;
}

} // namespace warpfit
