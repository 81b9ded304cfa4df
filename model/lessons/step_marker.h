#pragma once

#include "model/exercises/marking.h"
#include "model/lessons/lesson_answers.h"

namespace warpfit {

/// Marks one question or goal for a whole class. The lesson must outlive it.
class StepMarker {
public:
    /// `number` is its place among all that are marked, from 1.
    StepMarker(const Lesson& lesson, int index, int number, Language language);

    /// Throws Error where the lesson itself is at fault.
    MarkedAnswer mark(const LessonAnswers& answers);

    /// "The four limits, step 2"
    Text label() const;
    /// How many students answered it as it was before the lesson was edited.
    int outdated() const { return m_outdated; }

private:
    const StepRecord* recordIn(const LessonAnswers& answers) const;
    const StagedStep& stagedOn(const Gpu& gpu);

    const Lesson& m_lesson;
    int m_index;
    int m_number;
    Language m_language;
    std::vector<std::pair<Gpu, StagedStep>> m_staged;
    int m_outdated = 0;
};

/// A lecturer's copy of a shipped lesson is another lesson.
bool isRecordOf(const LessonRecord& record, const Lesson& lesson);

} // namespace warpfit
