#pragma once

#include "model/base/error.h"
#include "model/courseware/course_platform.h"
#include "model/courseware/question_code.h"

#include <map>

namespace warpfit {

constexpr std::int64_t mostAnswerFileBytes = 8LL * kib * kib;
constexpr std::int64_t mostQuizReportBytes = 64LL * kib * kib; ///< Moodle repeats each question's text in every row
constexpr int mostStudents = 10'000;
constexpr std::int64_t mostAnswersToMark = 500'000; ///< Students times exercises

struct StudentAnswers {
    std::string name;
    int line = 0;
    std::map<int, std::string> cells;          ///< By exercise, from 1; only those that are filled
    std::vector<std::string> ids;              ///< One for each of ClassAnswers::idHeadings; may be blank
    std::vector<std::string> details;          ///< One for each of ClassAnswers::detailHeadings
    std::map<int, QuestionCode> drawn;         ///< By exercise: the question that a course platform drew from the bank
    std::vector<StudentAnswers> otherAttempts; ///< On a course platform; the best of all counts
    std::string file;                          ///< In place of the line, where each student hands in a file
};

struct ClassAnswers {
    std::vector<StudentAnswers> students;
    std::vector<int> exercises;              ///< Those that the file has, ascending; never empty
    std::vector<Text> notes;                 ///< What was passed over
    std::vector<std::string> idHeadings;     ///< Of the id and email columns, the surest first
    std::vector<std::string> detailHeadings; ///< Of the other columns about a student, such as a group
    std::optional<CoursePlatform> platform;  ///< Whose report the file is
    /// Where a report's questions name no exercises, so that they are taken in order: their texts, if it has those.
    std::map<int, std::string> unnumberedQuestions;
    /// Which of the notes say that both of a student's rows are marked. With a class list, only one is.
    std::vector<int> notesOnRepeats;
};

/// The first that is not blank, if any.
std::string surestId(const std::vector<std::string>& ids);

/// A spreadsheet's CSV: a row for each student with a column for each exercise, or a row for each answer. Also
/// Moodle's Responses report and Canvas's Student Analysis.
Result<ClassAnswers> readAnswers(std::string_view source);

} // namespace warpfit
