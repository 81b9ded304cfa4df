#pragma once

#include <QStringList>

#include <vector>

namespace warpfit {

/// An entry of the glossary.
struct Term {
    QString id;
    QString title;
    QString heading;        ///< The title, with the English one beside it where that differs
    QStringList spellings;  ///< The words that lead here, in the window's language and in English
    QStringList lookalikes; ///< Longer words that hold a spelling but lead nowhere
    QString meaning;        ///< One sentence, which also serves as a tooltip
    QString detail;
    QString code; ///< CUDA, or a command; may be empty
};

struct TermTopic {
    QString title;
    std::vector<Term> terms;
};

/// In the window's language, and in the order for reading.
const std::vector<TermTopic>& glossary();

} // namespace warpfit
