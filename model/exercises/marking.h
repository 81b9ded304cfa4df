#pragma once

#include "model/exercises/answers.h"
#include "model/exercises/exercise.h"
#include "model/exercises/typed_number.h"

namespace warpfit {

struct MarkedAnswer {
    int exercise = 0;
    std::string given;
    int expected = 0;
    Verdict verdict = Verdict::Blank;
    Diagnosis diagnosis;
};

struct MarkedStudent {
    std::string name;
    std::vector<MarkedAnswer> answers;
    std::vector<std::string> ids;     ///< One for each of ClassMarks::idHeadings
    std::vector<std::string> details; ///< One for each of ClassMarks::detailHeadings
    std::string toldApartBy;          ///< "Group B" or "line 3", where another student has the same name and id

    int score() const;
    /// "Wei Wang (101)"
    std::string label() const;
};

struct ClassMarks {
    std::vector<MarkedStudent> students;
    std::vector<Text> notes;
    std::vector<std::string> idHeadings;
    std::vector<std::string> detailHeadings;
};

/// Marks the exercises that the file has. The recipe's count is ignored, since a longer sheet starts like a shorter.
Result<ClassMarks> markClass(SheetRecipe recipe, const ClassAnswers& answers);

/// The right answer and the likely slip; empty where the answer is right.
Text feedbackText(const MarkedAnswer& answer);

/// The score, and a line for each answer that is not right.
std::vector<Text> studentReport(const MarkedStudent& student);

/// The mean, the exercise that most got wrong, and the commonest slips.
std::vector<Text> classSummary(const ClassMarks& marks);

Json markedStudentToJson(const MarkedStudent& student);
/// For a grade book: a row for each student.
std::string marksCsv(const ClassMarks& marks, const Text::Translate& translate = {});

} // namespace warpfit
