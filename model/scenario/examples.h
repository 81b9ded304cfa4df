#pragma once

#include "model/base/json.h"
#include "model/base/language.h"

#include <string>
#include <string_view>
#include <vector>

namespace warpfit {

/// A file in resources/examples, such as "01-shared-memory-cliff.json".
struct Example {
    int number = 0; ///< Its place in the menu
    std::string id; ///< "shared-memory-cliff"
    std::string title;
    std::string_view source; ///< In English
    std::string note;
};

/// In order of number.
std::vector<Example> examples(const Language& language = {});

/// Its file, with the title and the note in the language that it was asked for in.
Json exampleToJson(const Example& example);

} // namespace warpfit
