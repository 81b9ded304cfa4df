#pragma once

#include "model/exercises/marking.h"

namespace warpfit {

/// A text file for one student: the score, and for each answer that is not right, the slip and the rule to remember.
std::string feedbackPage(const MarkedStudent& student, const Text& title, const Text::Translate& translate = {});

} // namespace warpfit
