#include "model/exercises/exercise.h"

#include "model/exercises/student_id.h"
#include "model/exercises/variant_pool.h"
#include "model/gpu/catalogue.h"

namespace warpfit {
namespace {

/// Dice for separate purposes, from one seed.
enum class DicePurpose : std::uint8_t { Pools, Everyone, Students, Numbered };

Dice diceFor(const SheetRecipe& recipe, DicePurpose purpose)
{
    return Dice(recipe.seed).with(static_cast<std::uint64_t>(purpose));
}

/// Exercises with the same plan share a pool, so that a long sheet costs little more than a short one.
class PoolShelf {
public:
    explicit PoolShelf(const SheetRecipe& recipe) : m_dice(diceFor(recipe, DicePurpose::Pools)) {}

    /// Throws Error.
    std::shared_ptr<const VariantPool> poolFor(const PlannedExercise& planned)
    {
        for (const auto& [other, pool] : m_pools) {
            if (other.kind == planned.kind && other.limit == planned.limit && other.trap == planned.trap &&
                other.gpu == planned.gpu)
                return pool;
        }
        auto pool = std::make_shared<const VariantPool>(planned, m_dice.with(m_pools.size()));
        if (pool->empty())
            throw Error{"",
                        Text("{} is too small for exercises of the kind \"{}\".", gpuTitle(planned.gpu),
                             exerciseKindKey(planned.kind)),
                        Text("Leave that kind out, or choose a larger GPU.")};
        return m_pools.emplace_back(planned, std::move(pool)).second;
    }

private:
    Dice m_dice;
    std::vector<std::pair<PlannedExercise, std::shared_ptr<const VariantPool>>> m_pools;
};

} // namespace

Result<std::vector<Exercise>> makeExercises(const SheetRecipe& recipe)
{
    return catchError([&] {
        PoolShelf shelf(recipe);
        std::set<std::uint64_t> taken;
        std::vector<Exercise> exercises;
        for (const PlannedExercise& planned : orThrow(planSheet(recipe))) {
            const Dice dice = diceFor(recipe, DicePurpose::Everyone).with(exercises.size());
            exercises.push_back(planned.kind == ExerciseKind::Blocks ? Exercise{planned.gpu, planned.kernel}
                                                                     : shelf.poolFor(planned)->pick(dice, taken));
        }
        return exercises;
    });
}

struct ExerciseVariants::Pools {
    Dice students;
    Dice numbered;
    std::vector<std::shared_ptr<const VariantPool>> byExercise;
};

Result<ExerciseVariants> ExerciseVariants::of(const SheetRecipe& recipe)
{
    return catchError([&] {
        PoolShelf shelf(recipe);
        Pools pools{diceFor(recipe, DicePurpose::Students), diceFor(recipe, DicePurpose::Numbered)};
        for (const PlannedExercise& planned : orThrow(planSheet(recipe)))
            pools.byExercise.push_back(shelf.poolFor(planned));
        ExerciseVariants variants;
        variants.m_pools = std::make_shared<const Pools>(std::move(pools));
        return variants;
    });
}

Exercise ExerciseVariants::variant(int exercise, int number) const
{
    return m_pools->byExercise.at(exercise)->numbered(m_pools->numbered.with(exercise), number);
}

std::vector<Exercise> ExerciseVariants::sheetOf(std::string_view studentId) const
{
    const Dice dice = m_pools->students.withWord(comparableId(studentId));
    std::set<std::uint64_t> taken;
    std::vector<Exercise> exercises;
    exercises.reserve(m_pools->byExercise.size());
    for (const auto& pool : m_pools->byExercise)
        exercises.push_back(pool->pick(dice.with(exercises.size()), taken));
    return exercises;
}

} // namespace warpfit
