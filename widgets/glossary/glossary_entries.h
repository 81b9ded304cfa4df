#pragma once

#include "model/base/text.h"

namespace warpfit {

/// A Term before it is put into a language.
struct TermWords {
    const char* id = "";
    Text title;
    Text spellings;
    Text meaning;
    Text detail;
    const char* code = ""; ///< With %1 and %2 for its comments
    std::vector<Text> comments;
};

struct TopicWords {
    Text title;
    std::vector<TermWords> terms;
};

std::vector<TopicWords> glossaryWords();

} // namespace warpfit
