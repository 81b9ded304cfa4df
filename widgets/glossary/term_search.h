#pragma once

#include "widgets/glossary/glossary.h"

namespace warpfit {

/// Null where there is none.
const Term* termWithId(const QString& id);

/// The terms that have every word of the query somewhere in their entry, the best match first.
std::vector<const Term*> searchTerms(const QString& query);

struct Mention {
    const Term* term = nullptr;
    qsizetype start = 0;
    qsizetype length = 0;
};

/// The terms in a text, as whole words, perhaps with an s added: "warp slots" is one term, and "warp_sum" is none.
/// Where no spaces part the words, the longest spelling wins. `usersWords` are names and sentences that the user wrote.
/// Nothing within those is a mention, even where the text cuts them short.
std::vector<Mention> mentionsIn(const QString& text, const QStringList& usersWords = {});

} // namespace warpfit
