#pragma once

#include "model/lessons/staging.h"

namespace warpfit {

// What a student did in lessons, and the file that they hand in. It never says what was right: the marker works that
// out again. docs/teaching.md describes it.

/// One question or goal. Only the first outcome counts, since the window shows the answer after that.
struct StepRecord {
    std::string asks; ///< See stepTask
    Gpu gpu;          ///< Of that first outcome
    int tries = 0;    ///< Every answer ever given to the question

    // At most one of these three is set.
    std::optional<double> firstAnswer; ///< In the question's unit, or the choice's number from 1
    std::optional<Scenario> reachedWith;
    bool shownFirst = false; ///< The student looked at the answer or the solution instead

    bool isSettled() const { return firstAnswer || reachedWith || shownFirst; }
};

struct LessonRecord {
    std::string lesson;
    std::string title;               ///< As its file has it
    bool isShipped = false;          ///< A lecturer's copy of a shipped lesson has the same id
    std::map<int, StepRecord> steps; ///< By index

    // Each of these is for that step of the lesson. They start anew if the lesson has been edited to ask something
    // else.
    void noteGuess(int index, const StagedStep& staged, double guess);
    void noteReached(int index, const StagedStep& staged, Scenario scenario);
    void noteShown(int index, const StagedStep& staged);
};

struct LessonAnswers {
    std::string student;
    std::string id; ///< May be empty
    std::vector<LessonRecord> lessons;
};

/// The figure or the comparisons that a step asks for, the same in every language. Empty where it only explains.
std::string stepTask(const LessonStep& step);

/// Whether the file means to be one of these, however many mistakes it has.
bool isLessonAnswersJson(const Json& json);
Result<LessonAnswers> lessonAnswersFromJson(const Json& json);
Json lessonAnswersToJson(const LessonAnswers& answers);

Result<LessonRecord> lessonRecordFromJson(const Json& json);
Json lessonRecordToJson(const LessonRecord& record);

} // namespace warpfit
