#pragma once

#include "widgets/common/window_language.h"

#include <QStringList>

class QLabel;
class QWidget;

namespace warpfit {

/// In the window's language.
QString toQString(const Text& text);
QString toQString(const std::string& words);
template <std::same_as<EnglishText> English>
QString toQString(const English& english)
{
    return toQString(english.text());
}
QStringList toQStrings(const std::vector<Text>& texts);
/// What stands between the items of a list: ", " in English.
QString listSeparator();

// Qt guesses whether a string is HTML, and reads & in menus. Users' text goes through these so that it stays text.

/// A tooltip that shows exactly these words.
QString plainTip(const QString& words);
QString menuText(QString words);
/// A label that never reads its text as HTML.
QLabel* plainLabel(const QString& words = {}, QWidget* parent = nullptr);
/// The same, wrapped and in the secondary colour.
QLabel* hintLabel(const QString& words = {}, QWidget* parent = nullptr);

} // namespace warpfit
