#pragma once

#include "model/exercises/exercise.h"
#include "model/scenario/scenario.h"

#include <random>

namespace warpfit {

/// A student's exercises, one at a time, and their score. An exercise scores if its first answer is right.
class PracticeRun {
public:
    explicit PracticeRun(std::uint32_t seed) : m_random(seed) {}

    /// Goes on to an exercise of those kinds, on those GPUs. One that was never answered does not count.
    Result<void> next(const std::vector<ExerciseKind>& kinds, const std::vector<Gpu>& gpus);

    // These need a next() that succeeded.
    const Exercise& exercise() const { return m_exercise; }
    Judgement answer(std::string_view typed);
    void giveUp();
    bool isFinished() const { return m_finished; }
    bool hasAnotherHint() const;
    void takeHint() { ++m_hintsTaken; }
    std::vector<Text> hintsTaken() const;

    int right() const { return m_right; }
    int attempted() const { return m_attempted; }

private:
    void score(bool isRight);

    std::mt19937 m_random;
    SheetRecipe m_recipe;
    std::vector<Exercise> m_waiting; ///< Of that recipe
    Exercise m_exercise;
    int m_hintsTaken = 0;
    bool m_scored = false;
    bool m_finished = false;
    int m_right = 0;
    int m_attempted = 0;
};

/// With the view that shows the answer. Nothing for an exercise on divergence, whose branch no scenario can state.
std::optional<Scenario> practiceScenario(const Exercise& exercise);

} // namespace warpfit
