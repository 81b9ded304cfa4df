#pragma once

#include "model/base/language.h"

#include <QString>

class QMenu;

namespace warpfit {

class MainWindow;

/// English, where none of the system's languages is shipped.
Language systemLanguage();
/// The one chosen in the menu; empty for the system's.
QString rememberedLanguageCode();
Language rememberedLanguage();

void addLanguageMenu(QMenu& parent, MainWindow& window);

} // namespace warpfit
