#pragma once

#include "model/base/csv.h"

namespace warpfit {

/// Where a class list keeps what. Columns count from 0.
struct RosterLayout {
    char separator = ',';
    CsvRow heading;
    std::vector<int> nameColumns;
    int familyNameColumn = -1;
    std::vector<int> idColumns;   ///< The surest first
    std::vector<int> keptColumns; ///< All that say who a student is, ascending
    bool isCanvasGradeBook = false;
};

/// The heading is the early row that names the most such columns, with whichever separator. Throws Error.
RosterLayout findRosterLayout(std::string_view source);

} // namespace warpfit
