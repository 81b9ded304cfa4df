#pragma once

#include "model/base/text.h"

namespace warpfit {

/// "a, b and c", for things to do. Some languages join those with other words than the nouns of listText.
inline Text clauseListText(const std::vector<Text>& clauses)
{
    if (clauses.size() < 2)
        return clauses.empty() ? Text() : clauses[0];
    return Text::meaning("things to do", "{} and {}",
                         joinedText({clauses.begin(), clauses.end() - 1}, phrase("{}, {}")), clauses.back());
}

} // namespace warpfit
