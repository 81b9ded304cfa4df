#pragma once

#include "model/exercises/answers.h"
#include "model/exercises/exercise.h"
#include "model/exercises/roster.h"
#include "model/exercises/typed_number.h"

namespace warpfit {

/// Of an answer to a lesson's question or goal; see lessons/lesson_marking.h.
struct MarkedStep {
    std::string lesson;
    int number = 0; ///< From 1
    Text gpu;
    int tries = 0;
    Text feedback;
    std::string slipHint; ///< The lesson's own words for the likely slip
};

struct MarkedAnswer {
    int exercise = 0;
    std::string given;
    int expected = 0; ///< Blocks per SM, whatever the exercise asks for
    Verdict verdict = Verdict::Blank;
    Diagnosis diagnosis;
    ExerciseKind kind = ExerciseKind::Blocks;
    Text rightValue;             ///< "37.5%" or "registers"; `expected` stands in where it is empty
    std::optional<double> value; ///< The number that was read, where a number is asked for
    std::optional<MarkedStep> step;
    bool wasAsked = true; ///< Not where a course platform gave this student no such question

    /// "Q3", or "limits:2" for a lesson's step
    std::string heading() const;
};

struct MarkedStudent {
    std::string name;
    std::vector<MarkedAnswer> answers;
    std::vector<std::string> ids;     ///< One for each of ClassMarks::idHeadings
    std::vector<std::string> details; ///< One for each of ClassMarks::detailHeadings
    EnglishText toldApartBy;          ///< "Group B" or "line 3", where another student has the same name and id
    std::optional<int> listed;        ///< Their place in the class list, where there is one

    int score() const;
    /// "Wei Wang (101)"
    EnglishText label() const;
};

struct ClassMarks {
    std::vector<MarkedStudent> students; ///< Never empty
    std::vector<Text> notes;
    std::vector<std::string> idHeadings;
    std::vector<std::string> detailHeadings;
    std::vector<Text> findings;             ///< For lessons: the hardest step and the commonest slips
    std::optional<CoursePlatform> platform; ///< Whose report was marked
};

MarkedAnswer markAnswer(const Exercise& exercise, int number, const std::string& given);

/// Marks the exercises that the file has. The recipe's count is ignored, since a longer sheet starts like a shorter.
/// With a class list, each student is marked against their own sheet, in the list's order, and only those on it.
/// Questions of a bank are marked as the variants that they are, with a class list or without.
Result<ClassMarks> markClass(SheetRecipe recipe, const ClassAnswers& answers, const Roster* roster = nullptr);

/// The right answer and the likely slip; empty where the answer is right.
Text feedbackText(const MarkedAnswer& answer);

/// The score, and a line for each answer that is not right.
std::vector<Text> studentReport(const MarkedStudent& student);

/// The mean, the exercise that most got wrong, and the commonest slips.
std::vector<Text> classSummary(const ClassMarks& marks);

Json markedStudentToJson(const MarkedStudent& student, const Text::Translate& translate = {});
/// For a grade book: a row for each student.
std::string marksCsv(const ClassMarks& marks, const Text::Translate& translate = {});

/// For the grade book that the class list came from: its own columns and students, with no score for those who gave no
/// answers. Canvas makes an assignment of every further column, so it gets only one, under the title.
std::string gradeBookCsv(const ClassMarks& marks, const Roster& roster, const Text& title,
                         const Text::Translate& translate = {});

/// Whether the answers were a report from Canvas, and not an anonymous one.
bool hasCanvasIds(const ClassMarks& marks);
/// For Canvas's grade import, with those ids.
std::string canvasGradesCsv(const ClassMarks& marks, const Text& title, const Text::Translate& translate = {});

} // namespace warpfit
