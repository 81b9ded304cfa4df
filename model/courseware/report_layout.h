#pragma once

#include "model/base/csv.h"
#include "model/courseware/quiz_report.h"

namespace warpfit {

/// Columns count from 0, and -1 is none.
struct QuestionColumns {
    int position = 0;
    int response = -1;
    int text = -1;       ///< Moodle has the text in each row
    int points = -1;     ///< Empty for a student who was not given the question
    std::string heading; ///< Canvas has the text here
};

/// Where a platform's report keeps what.
struct ReportLayout {
    CoursePlatform platform = CoursePlatform::Moodle;
    int studentColumns = 0; ///< The first so many
    int stateColumn = -1;
    int gradeColumn = -1;
    std::vector<QuestionColumns> questions;
};

/// Nothing where the row is not that report's heading. Throws Error for a report of Moodle's that has no responses.
std::optional<ReportLayout> moodleLayout(const CsvRow& heading);
/// Of Classic Quizzes or New Quizzes.
std::optional<ReportLayout> canvasLayout(const CsvRow& heading);

/// From the row's state, or else from its grade.
bool isFinishedInMoodle(std::string_view state, std::string_view grade);

} // namespace warpfit
