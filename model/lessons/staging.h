#pragma once

#include "model/lessons/facts.h"
#include "model/lessons/fields.h"
#include "model/lessons/lesson.h"

namespace warpfit {

struct StagedSlip {
    double number = 0; ///< In the question's unit
    std::string hint;
};

struct StagedQuestion {
    std::string question;
    std::vector<std::string> given;
    std::vector<std::string> choices;
    std::string answer; ///< "37.5%", or the right choice
    std::string working;

    std::string unit;  ///< Of a guess: "%", "ms", "KiB" or nothing
    double number = 0; ///< In that unit; or the index of the right choice
    double margin = 0;
    std::vector<StagedSlip> slips;

    bool accepts(double guess) const { return guess >= number - margin && guess <= number + margin; }
    /// Null where no known slip gives that guess.
    const StagedSlip* slipBehind(double guess) const;
};

/// A step on one GPU, with the model's numbers in its words.
struct StagedStep {
    LessonStep step; ///< Its title, text, takeaway, code and hint are filled in
    std::optional<StagedQuestion> question;
    std::vector<FieldName> free;
    std::vector<FieldName> controls; ///< All that a presenter gets
    std::optional<Scenario> solution;
    Text gpuNote; ///< Why this is not the student's GPU, where it is not
    Language language;
};

/// On the student's GPU, unless the step pins one or does not work there.
Result<StagedStep> stageStep(const Lesson& lesson, int index, const std::optional<Gpu>& studentGpu = {},
                             const Language& language = {});

/// The hint that names the slip behind a wrong guess, or else the step's own. Empty where there is neither.
std::string hintForGuess(const StagedStep& staged, double guess);

struct GoalState {
    bool met = false;
    bool breaksLock = false;
    Text text;                       ///< How far it is, what is locked, or the step's last word
    std::optional<double> shortfall; ///< Summed over its comparisons. Absent where they could not be made.
    std::vector<Text> aims;          ///< The parts of `text`, where that lists the comparisons
};

GoalState checkGoal(const StagedStep& staged, const Scenario& now, const std::stop_token& stop = {});

/// Stages every step: each figure exists, each question has one answer, and no goal is met at the start or missed by
/// its solution.
Result<Lesson> checkLesson(Lesson lesson);

} // namespace warpfit
