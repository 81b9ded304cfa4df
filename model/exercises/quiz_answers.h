#pragma once

#include "model/courseware/quiz_report.h"
#include "model/exercises/answers.h"

namespace warpfit {

/// Who made each finished attempt, and which exercise each question is. Throws Error.
ClassAnswers answersOfReport(const QuizReport& report);

} // namespace warpfit
