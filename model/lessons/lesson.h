#pragma once

#include "model/compare/measurement.h"

namespace warpfit {

// Every string that a student reads may quote the model; see wording.h. docs/teaching.md describes the file.

struct LessonChoice {
    std::string text;
    std::vector<std::string> when; ///< The comparisons that make it the right one

    bool operator==(const LessonChoice&) const = default;
};

/// A wrong number that students often give, and the hint that names the mistake.
struct LessonSlip {
    std::string answer; ///< The figure that the mistake arrives at
    std::string hint;

    bool operator==(const LessonSlip&) const = default;
};

/// Asked before the window shows anything. The model supplies the answer: a figure, or the choice that holds.
struct LessonQuestion {
    std::string question;
    std::optional<std::vector<std::string>> given; ///< The GPU's limits and the kernels, where absent
    std::string answer;
    double withinPercent = 0; ///< How far off a guess may be
    std::vector<LessonChoice> choices;
    std::string working; ///< The derivation of blocks per SM, where empty
    std::vector<LessonSlip> slips;

    bool operator==(const LessonQuestion&) const = default;
};

struct LessonGoal {
    std::vector<std::string> reach; ///< Comparisons that must all hold
    std::vector<std::string> free;  ///< Every other field is locked
    std::string solution;           ///< The JSON of fields and values that meet it; may be empty
    std::string hint;               ///< The step's own hint goes before it
    std::string done;
    bool secret = false; ///< The numbers to reach are what the student is to find out

    bool operator==(const LessonGoal&) const = default;
};

struct LessonStep {
    std::string title;
    std::string text;
    Scenario scenario;
    MeasurementPtr measurement;
    bool pinned = false; ///< Otherwise the student's GPU replaces the scenario's

    std::string view;
    int kernel = 0;
    std::optional<int> sm;
    std::optional<Nanoseconds> cursorNs;
    bool textbook = false;             ///< The Why panel shows the plain division too
    std::string point;                 ///< The target to point at. The point that the step makes is `takeaway`.
    std::vector<std::string> controls; ///< Fields that a presenter gets, besides the free ones and the one pointed at

    std::optional<LessonQuestion> predict;
    std::optional<LessonGoal> goal;

    /// The step's point in one sentence, large on a slide. A question's tells the answer, so it is shown only after
    /// that. A goal's states the task, and is shown from the start.
    std::string takeaway;
    std::string code; ///< CUDA text, shown with the question too
    std::string hint; ///< For a wrong answer, or on request
};

struct Lesson {
    std::string id;
    std::string title;
    std::string summary;
    int minutes = 0; ///< 0 where the file does not say
    Gpu gpu;         ///< For steps that pin none, until the student chooses another
    std::vector<LessonStep> steps;
    bool isShipped = false; ///< Only then do its words have translations; see course_words.h
};

/// The controls and regions that a step can point at.
const std::vector<std::string>& lessonTargets();

} // namespace warpfit
