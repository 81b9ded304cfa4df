#pragma once

#include "model/exercises/marking.h"

namespace warpfit {

/// Marks a student's answers against their sheet, or against the variants that a course platform drew for them.
class AttemptMarker {
public:
    /// Throws Error where the answers are to another recipe's bank.
    AttemptMarker(SheetRecipe recipe, const ClassAnswers& answers);

    bool isOfBank() const { return !m_drawn.empty(); }
    /// Of several attempts, the one with the highest score; of equals, the first in the file.
    std::vector<MarkedAnswer> mark(const std::vector<Exercise>& sheet, const StudentAnswers& student) const;

    /// Adds what the lecturer should know of a platform's report. Throws Error where the marks cannot be trusted.
    void review(ClassMarks& marks) const;

private:
    std::vector<MarkedAnswer> markAttempt(const std::vector<Exercise>& sheet, const StudentAnswers& attempt) const;
    bool fitsSheetsAndNoBank(const ClassMarks& marks) const;

    SheetRecipe m_recipe;
    const ClassAnswers& m_answers;
    std::map<std::pair<int, int>, Exercise> m_drawn; ///< By their codes' exercise and variant
};

/// Where a quiz that was built by hand has the sheet's own wording and no numbers, the answers under the exercises
/// that have that wording. Otherwise nothing.
std::optional<ClassAnswers> numberedByWording(SheetRecipe recipe, const ClassAnswers& answers);

} // namespace warpfit
