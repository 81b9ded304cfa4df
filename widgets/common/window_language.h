#pragma once

#include "model/base/language.h"

namespace warpfit {

/// The language of tr() and toQString(), and the Text::Translate for the model's writers of whole files.
Language windowLanguage();

/// Widgets keep the words that they were made with, so this goes before the window is made.
void useLanguage(const Language& language);

} // namespace warpfit
