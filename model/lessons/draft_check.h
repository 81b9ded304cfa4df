#pragma once

#include "model/lessons/lesson_draft.h"

#include <stop_token>

namespace warpfit {

// An editor asks more than checkLesson does: every goal needs a solution, as the proof that it is possible. Errors
// here count steps from 1, as the editor does.

/// The solution that was found for a goal without one, and otherwise nothing.
Result<std::string> checkDraftStep(const LessonDraft& draft, int index, const std::stop_token& stop = {});

struct CheckedDraft {
    LessonDraft draft;            ///< With the solutions that were found
    std::optional<Error> problem; ///< The first
    int step = -1;                ///< Where that is; -1 for the lesson's own keys
};

CheckedDraft checkDraft(LessonDraft draft);

/// The whole lesson, with a solution for that step's goal if one is found. Only that step, where another is unfinished.
Result<Lesson> playableDraft(LessonDraft draft, int index, const Text::Translate& translate = {});

/// Makes the scenario the solution of that step's goal.
Result<void> takeDraftSolution(LessonDraft& draft, int index, const Scenario& solved);

} // namespace warpfit
