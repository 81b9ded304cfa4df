#pragma once

#include "model/base/language.h"
#include "model/lessons/lesson.h"

namespace warpfit {

// A shipped lesson's words are looked up by their English; resources/translations/course_words.py lists them for
// translators. A lecturer's words are never looked up.

std::string lessonTitle(const Lesson& lesson, const Language& language);
std::string lessonSummary(const Lesson& lesson, const Language& language);
/// Its figures are still to be filled in.
LessonStep lessonStepIn(const Lesson& lesson, int index, const Language& language);

/// A shipped lesson's file with that language's words, for a lecturer to start from.
Json courseFileIn(Json file, const Language& language);

} // namespace warpfit
