#pragma once

#include "model/base/error.h"

#include <optional>

namespace warpfit {

struct LanguageName {
    std::string code; ///< "zh_CN"
    std::string name; ///< In the language itself
};

/// English, and a language for each file in resources/translations.
std::vector<LanguageName> shippedLanguages();

/// One language's words. Cheap to copy, and a Text::Translate. By default English, which changes nothing.
class Language {
public:
    /// A shipped one, however a system or a person spells it: "zh_CN", "zh-Hans", "zh_CN.UTF-8" or "zh".
    static Result<Language> named(std::string_view code);
    /// The first of these that is shipped, or else English.
    static Language preferred(const std::vector<std::string>& codes);
    /// From the text of a PO file. A translation whose placeholders differ from the English is an error.
    static Result<Language> read(std::string_view source);
    /// What --language takes: a shipped one, or the path of a PO file that is being written.
    static Result<Language> chosen(const std::string& codeOrPath);

    std::string code() const;
    bool isEnglish() const { return !m_catalogue; }
    /// The same reading of the same file.
    bool operator==(const Language&) const = default;

    /// Nothing where it has no translation. The count matters only to a sentence that has plural forms.
    std::optional<std::string_view> find(std::string_view english, std::string_view context = {},
                                         std::int64_t count = 1) const;
    /// Which of the language's plural forms goes with the count, from 0.
    int pluralForm(std::int64_t count) const;
    /// The translation, or else the English.
    std::string operator()(std::string_view english) const { return std::string(find(english).value_or(english)); }

private:
    struct Catalogue;
    std::shared_ptr<const Catalogue> m_catalogue;
};

} // namespace warpfit
