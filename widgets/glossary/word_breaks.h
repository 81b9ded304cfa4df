#pragma once

#include <QChar>

namespace warpfit {

/// A letter of a script that puts no spaces between words, so that a word may end at any letter.
inline bool isUnspacedLetter(QChar letter)
{
    switch (letter.script()) {
    case QChar::Script_Han:
    case QChar::Script_Hiragana:
    case QChar::Script_Katakana:
    case QChar::Script_Thai:
        return true;
    default:
        return false;
    }
}

/// A regular expression for a letter, digit or underscore of any other script.
constexpr auto spacedLetterPattern = R"([^\W\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])";

inline bool areInOneWord(QChar before, QChar after)
{
    const auto isSpaced = [](QChar letter) { return letter.isLetterOrNumber() && !isUnspacedLetter(letter); };
    return isSpaced(before) && isSpaced(after);
}

} // namespace warpfit
