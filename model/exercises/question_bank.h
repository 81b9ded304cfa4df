#pragma once

#include "model/courseware/question_code.h"
#include "model/courseware/quiz.h"
#include "model/exercises/sheet.h"

namespace warpfit {

constexpr int defaultBankVariants = 10;
constexpr int mostBankVariants = 100;
constexpr int mostBankQuestions = 5000;

/// A group for each exercise, with that many variants, or as many as differ. Every question states the facts that it
/// needs. The style's part is not used.
Result<Quiz> questionBank(const SheetRecipe& recipe, int variants, const SheetStyle& style = {});

/// What the lecturer must keep, since no bank has the seed.
Text bankReminder(const SheetRecipe& recipe);

/// Of all the figures that decide the answer, in no language. Lecturers mark long after they export, so it must never
/// change.
std::uint32_t questionChecksum(const Exercise& exercise);

} // namespace warpfit
