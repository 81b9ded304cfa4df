#pragma once

#include "model/base/text.h"
#include "model/courseware/quiz.h"

namespace warpfit {

/// A zip of QTI 1.2 in Canvas's dialect: one quiz, with a question group that picks one variant for each group.
std::string qtiPackage(const Quiz& quiz, const Text::Translate& translate = {});

} // namespace warpfit
