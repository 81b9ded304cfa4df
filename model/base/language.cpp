#include "model/base/language.h"

#include "model/base/files.h"
#include "model/base/json.h"
#include "model/base/po_file.h"
#include "model/base/resources.h"
#include "model/base/utf8.h"
#include "model/base/words.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace warpfit {
namespace {

/// gettext's rules look at a count's last two digits, and at whether it is small.
constexpr int pluralCycle = 100;
constexpr int mostPluralForms = 9;

std::vector<int> pluralFormsByCount(const std::string& rule)
{
    const std::size_t start = rule.find("plural=");
    std::vector<int> forms;
    try {
        double count = 0;
        mu::Parser parser;
        parser.DefineOprt(
            "%", [](double left, double right) { return std::fmod(left, right); }, mu::prMUL_DIV);
        parser.DefineVar("n", &count);
        parser.SetExpr(start == std::string::npos ? "" : rule.substr(start + 7, rule.find(';', start) - start - 7));
        for (int each = 0; each < 2 * pluralCycle; ++each) {
            count = each;
            forms.push_back(static_cast<int>(std::fmin(std::fmax(parser.Eval(), 0), mostPluralForms)));
        }
    } catch (const mu::ParserError&) {
        throw Error{"Plural-Forms", Text("The header has no rule for plurals that can be read."),
                    Text("Start the file with msginit, which knows each language's rule.")};
    }
    return forms;
}

std::string catalogueKey(std::string_view english, std::string_view context)
{
    return std::string(context).append(1, '\x04').append(english);
}

void checkPlaceholders(const PoMessage& message)
{
    const auto wanted = placeholdersOf(message.englishPlural.empty() ? message.english : message.englishPlural);
    for (const std::string& form : message.forms) {
        const auto found = placeholdersOf(form);
        // "One block" needs no number.
        const bool mayOmit = &form != &message.forms.back();
        if (mayOmit ? !std::ranges::includes(wanted, found) : wanted != found)
            throw Error{linePlace(message.line),
                        Text("The translation of \"{}\" has other placeholders.", shortened(message.english)),
                        Text("Keep each one. To change their order, number them all: {}.", "{1}, {0}")};
    }
}

/// "zh_cn" for "zh-Hans-CN", "zh_SG" and "zh_CN.UTF-8".
std::string foldedLocale(std::string_view code)
{
    std::string folded = lowerCase(withoutSpaces(code.substr(0, code.find_first_of(".@"))));
    std::ranges::replace(folded, '-', '_');
    // Chinese is the one language whose regions read different scripts.
    if (folded.starts_with("zh_")) {
        const bool simplified = folded.starts_with("zh_hans") || folded == "zh_cn" || folded == "zh_sg";
        return simplified ? "zh_cn" : "zh_tw";
    }
    return folded;
}

std::string_view withoutRegion(std::string_view locale)
{
    return locale.substr(0, locale.find('_'));
}

std::optional<std::string> shippedCode(std::string_view code)
{
    const std::string wanted = foldedLocale(code);
    if (wanted == "c" || wanted == "posix")
        return "en";
    std::optional<std::string> near;
    for (const LanguageName& shipped : shippedLanguages()) {
        const std::string offered = foldedLocale(shipped.code);
        if (offered == wanted)
            return shipped.code;
        if (!near && (withoutRegion(offered) == wanted || offered == withoutRegion(wanted)))
            near = shipped.code;
    }
    return near;
}

} // namespace

struct Language::Catalogue {
    std::string code;
    std::vector<int> pluralForms;
    std::unordered_map<std::string, std::vector<std::string>> forms;
};

std::vector<LanguageName> shippedLanguages()
{
    std::vector<LanguageName> names{{"en", "English"}};
    for (const Resource& file : resourcesUnder("translations/")) {
        const std::string header = readPoFile(file.bytes, 1).at(0).forms.at(0);
        const std::string code = poHeaderField(header, "Language");
        const std::string name = poHeaderField(header, "X-Language-Name");
        names.push_back({code, name.empty() ? code : name});
    }
    return names;
}

Result<Language> Language::named(std::string_view code)
{
    if (const auto shipped = shippedCode(code))
        return *shipped == "en" ? Language() : read(resource("translations/" + *shipped + ".po"));
    std::vector<Text> codes;
    for (const LanguageName& language : shippedLanguages())
        codes.push_back(Text("{} ({})", language.code, language.name));
    return failure(
        {"", Text("There is no language \"{}\".", shortened(code)), Text("Warpfit has {}.", listText(codes))});
}

Language Language::preferred(const std::vector<std::string>& codes)
{
    const auto found =
        std::ranges::find_if(codes, [](const std::string& code) { return shippedCode(code).has_value(); });
    return found == codes.end() ? Language() : named(*found).value_or(Language());
}

Result<Language> Language::chosen(const std::string& codeOrPath)
{
    if (!lowerCase(codeOrPath).ends_with(".po"))
        return named(codeOrPath);
    return readFile(codeOrPath).and_then(read).map_error([&](const Error& error) { return error.within(codeOrPath); });
}

Result<Language> Language::read(std::string_view source)
{
    return catchError([&] {
        if (const auto line = firstLineNotUtf8(source))
            throw Error{linePlace(*line), Text("This is not UTF-8 text."), Text("Save the file as UTF-8.")};
        std::vector<PoMessage> messages = readPoFile(source);
        const bool hasHeader = !messages.empty() && messages[0].english.empty() && !messages[0].forms.empty();
        const std::string header = hasHeader ? messages[0].forms[0] : "";
        auto catalogue = std::make_shared<Catalogue>();
        catalogue->code = poHeaderField(header, "Language");
        catalogue->pluralForms = pluralFormsByCount(poHeaderField(header, "Plural-Forms"));
        for (PoMessage& message : messages) {
            if (message.fuzzy || message.english.empty() || message.forms.empty() ||
                std::ranges::count(message.forms, "") > 0)
                continue;
            checkPlaceholders(message);
            catalogue->forms[catalogueKey(message.english, message.context)] = std::move(message.forms);
        }
        Language language;
        language.m_catalogue = std::move(catalogue);
        return language;
    });
}

std::string Language::code() const
{
    return m_catalogue ? m_catalogue->code : "en";
}

int Language::pluralForm(std::int64_t count) const
{
    if (!m_catalogue)
        return count == 1 ? 0 : 1;
    const bool isSmall = count >= 0 && count < pluralCycle;
    return m_catalogue->pluralForms[isSmall ? count : pluralCycle + std::abs(count % pluralCycle)];
}

std::optional<std::string_view> Language::find(std::string_view english, std::string_view context,
                                               std::int64_t count) const
{
    if (!m_catalogue)
        return std::nullopt;
    const auto found = m_catalogue->forms.find(catalogueKey(english, context));
    if (found == m_catalogue->forms.end())
        return std::nullopt;
    return found->second[std::min(pluralForm(count), countOf(found->second) - 1)];
}

} // namespace warpfit
