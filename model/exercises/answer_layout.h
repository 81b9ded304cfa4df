#pragma once

#include "model/base/csv.h"
#include "model/base/words.h"

namespace warpfit {

/// Where a file of answers keeps what. Columns count from 0.
struct AnswerLayout {
    char separator = ',';
    CsvRow heading;
    std::vector<int> nameColumns;
    std::vector<int> idColumns;                       ///< Ids and email addresses, the surest first
    std::vector<std::pair<int, int>> exerciseColumns; ///< Column and exercise
    int numberColumn = -1;                            ///< With answerColumn, where each row is one answer
    int answerColumn = -1;
    std::vector<int> detailColumns; ///< What else may tell students apart, such as a group

    bool hasRowPerAnswer() const { return numberColumn >= 0 && answerColumn >= 0; }
    std::vector<int> usedColumns() const;
};

/// The heading is the first row that names exercises, with whichever separator makes it one. Throws Error.
AnswerLayout findAnswerLayout(std::string_view source);

/// How surely a column tells students apart: 1 is best, and 0 is no id. Forms number their responses under "ID".
int idRank(std::string_view heading);
bool headsNames(std::string_view heading);

/// The 3 of "3", "Q3", "Exercise 3" or a form's "3. On the A100, ...". 0 for any other cell.
int exerciseNumber(std::string_view cell);

/// The runs of ASCII letters, in lower case.
std::vector<std::string> letterRuns(std::string_view text);

} // namespace warpfit
