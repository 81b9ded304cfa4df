#pragma once

#include "model/exercises/exercise.h"

namespace warpfit {

/// What all variants of one exercise have in common.
struct PlannedExercise {
    ExerciseKind kind = ExerciseKind::Blocks;
    Gpu gpu;
    SmResource limit = SmResource::Warps;
    bool trap = false; ///< Forgetting one of the hardware's rules should change the answer
    Kernel kernel;     ///< What the sheet for everyone has, where it asks for blocks per SM
};

Result<std::vector<PlannedExercise>> planSheet(const SheetRecipe& recipe);

Error tooFewExercises(const Gpu& gpu);

} // namespace warpfit
