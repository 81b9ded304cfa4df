#pragma once

#include "model/base/error.h"

namespace warpfit {

struct CsvRow {
    std::vector<std::string> cells; ///< Without the spaces around unquoted cells
    int line = 0;                   ///< Where the row starts
};

/// Calls visit for each row that has any content, until it returns false. Lines count from firstLine. The one error
/// is a quoted cell that never closes, which is how a file that was cut short ends.
Result<void> forEachCsvRow(std::string_view source, char separator, const std::function<bool(CsvRow& row)>& visit,
                           int firstLine = 1);

Result<std::vector<CsvRow>> readCsv(std::string_view source, char separator, int firstLine = 1);

/// One row with its line end. A cell that a spreadsheet would run as a formula gets a leading apostrophe, which makes
/// it text; numbers, negative ones too, stay numbers.
std::string csvRow(const std::vector<std::string>& cells, char separator = ',');

/// With a byte-order mark where it is not all ASCII: without one, Excel takes UTF-8 for another encoding.
std::string markedForExcel(const std::string& csv);

} // namespace warpfit
