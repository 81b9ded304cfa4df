#pragma once

#include "model/exercises/exercise.h"

namespace warpfit {

// Students answer in their own language, whatever the marker's, so these know the words of every shipped one.

/// In lower case, with full-width letters, digits and signs as their ASCII forms.
std::string plainAnswer(std::string_view typed);

/// The one choice that a plain answer names, with a reason after it or not: "regs", or "no, too few registers".
std::optional<double> namedChoice(const std::vector<AnswerChoice>& choices, std::string_view answer);

/// A plain answer without the words that only say what its number is: "waves" for that kind, or "answer".
std::string withoutUnitWords(ExerciseKind kind, std::string answer);

/// Whether a plain answer counts warps and nothing else.
bool countsWarps(std::string_view answer);

} // namespace warpfit
