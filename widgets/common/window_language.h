#pragma once

#include "model/base/language.h"

#include <map>

namespace warpfit {

/// The language of tr() and toQString(), and the Text::Translate for the model's writers of whole files.
Language windowLanguage();

/// Widgets keep the words that they were made with, so this goes before the window is made.
void useLanguage(const Language& language);

/// In place of a static that holds words: made once for each language, and kept. Only for the window's thread.
template <typename Make>
const auto& perLanguage(Make make)
{
    static std::map<std::string, decltype(make())> made;
    const std::string code = windowLanguage().code();
    const auto found = made.find(code);
    return (found != made.end() ? found : made.emplace(code, make()).first)->second;
}

} // namespace warpfit
