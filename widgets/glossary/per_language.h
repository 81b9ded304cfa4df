#pragma once

#include "widgets/common/window_language.h"

#include <list>
#include <utility>

namespace warpfit {

/// What `make` gives in the window's language. It is made once for each language and kept, so pointers into it last.
template <auto make>
const auto& oncePerLanguage()
{
    static std::list<std::pair<Language, decltype(make())>> made;
    const Language current = windowLanguage();
    for (const auto& [language, value] : made) {
        if (language == current)
            return value;
    }
    return std::as_const(made.emplace_back(current, make()).second);
}

} // namespace warpfit
