#pragma once

#include "model/courseware/quiz.h"

namespace warpfit {

/// A question bank with a category for each group, from which a quiz draws one random question.
std::string moodleXml(const Quiz& quiz);

} // namespace warpfit
