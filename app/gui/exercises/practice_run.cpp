#include "app/gui/exercises/practice_run.h"

#include <algorithm>

namespace warpfit {

Result<void> PracticeRun::next(const std::vector<ExerciseKind>& kinds, const std::vector<Gpu>& gpus)
{
    if (m_waiting.empty() || kinds != m_recipe.kinds || gpus != m_recipe.gpus) {
        // A sheet takes the kinds and the four limits in turn, which would give answers away unless it is shuffled.
        const SheetRecipe recipe{static_cast<std::uint32_t>(m_random()), std::max(8, 4 * countOf(kinds)), gpus, kinds};
        Result<std::vector<Exercise>> sheet = makeExercises(recipe);
        if (!sheet)
            return failure(sheet.error());
        m_recipe = recipe;
        m_waiting = *std::move(sheet);
        std::ranges::shuffle(m_waiting, m_random);
    }
    m_exercise = m_waiting.back();
    m_waiting.pop_back();
    m_hintsTaken = 0;
    m_scored = m_finished = false;
    return {};
}

Judgement PracticeRun::answer(std::string_view typed)
{
    Judgement judgement = judgeAnswer(m_exercise, typed);
    if (judgement.verdict == Verdict::Right || judgement.verdict == Verdict::Wrong)
        score(judgement.verdict == Verdict::Right);
    m_finished = m_finished || judgement.verdict == Verdict::Right;
    return judgement;
}

void PracticeRun::giveUp()
{
    score(false);
    m_finished = true;
}

void PracticeRun::score(bool isRight)
{
    if (std::exchange(m_scored, true))
        return;
    ++m_attempted;
    m_right += isRight ? 1 : 0;
}

bool PracticeRun::hasAnotherHint() const
{
    return !m_finished && m_hintsTaken < countOf(exerciseHints(m_exercise));
}

std::vector<Text> PracticeRun::hintsTaken() const
{
    std::vector<Text> hints = exerciseHints(m_exercise);
    hints.resize(std::min(m_hintsTaken, countOf(hints)));
    return hints;
}

std::optional<Scenario> practiceScenario(const Exercise& exercise)
{
    if (exercise.kind == ExerciseKind::Divergence)
        return std::nullopt;
    Scenario scenario{.gpu = exercise.gpu, .kernels = {exercise.kernel}};
    scenario.view = exercise.kind == ExerciseKind::BlockSize ? "curves" : exercise.kernel.grid ? "gpu" : "sm";
    if (exercise.kind != ExerciseKind::Sharing)
        return scenario;
    // Every SM is then as the question describes one, and B arrives while A runs.
    scenario.kernels.push_back(exercise.newcomer);
    Kernel& resident = scenario.kernels[0];
    Kernel& newcomer = scenario.kernels[1];
    resident.name = "A";
    resident.grid = Dim3{std::int64_t{exercise.residentBlocks} * exercise.gpu.sms};
    newcomer.name = "B";
    newcomer.grid = Dim3{exercise.gpu.sms};
    newcomer.stream = resident.stream + 1;
    newcomer.launchNs = resident.blockNs[0] / 4;
    scenario.view = "gpu";
    return scenario;
}

} // namespace warpfit
