#pragma once

#include "model/base/error.h"
#include "model/courseware/course_platform.h"

#include <optional>

namespace warpfit {

struct ReportedQuestion {
    int position = 0; ///< In the quiz, from 1; in Canvas, among the report's columns
    std::string text; ///< Empty where the report leaves it out
};

struct QuizResponse {
    int question = 0;  ///< In QuizReport::questions
    std::string given; ///< Empty for a blank
};

struct QuizAttempt {
    int line = 0;
    std::vector<std::string> student; ///< One for each of QuizReport::studentHeadings
    bool finished = true;
    std::vector<QuizResponse> responses; ///< To the questions that this attempt was given
};

/// Moodle's Responses report, or Canvas's Student Analysis.
struct QuizReport {
    CoursePlatform platform = CoursePlatform::Moodle;
    int headingLine = 0;
    std::vector<std::string> studentHeadings; ///< Of the columns that say whose attempt it is
    std::vector<ReportedQuestion> questions;
    std::vector<QuizAttempt> attempts;
};

/// Nothing where the CSV is neither. Throws Error.
std::optional<QuizReport> readQuizReport(std::string_view source);

} // namespace warpfit
