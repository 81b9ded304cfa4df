#include "model/exercises/sheet_plan.h"

#include "model/gpu/catalogue.h"
#include "model/gpu/textbook.h"

#include <numeric>
#include <random>

namespace warpfit {
namespace {

/// Lecturers mark with the seed long after they print, so any change to the draws here breaks their sheets.
class ExerciseMaker {
public:
    explicit ExerciseMaker(std::uint32_t seed) : m_engine(seed) {}

    /// A problem in which that resource alone is the limit. A trap is one where forgetting a rule changes the answer.
    std::optional<Kernel> make(const Gpu& gpu, SmResource limit, bool trap)
    {
        constexpr int attempts = 3000;
        for (int attempt = 0; attempt < attempts; ++attempt) {
            Kernel kernel = draw(gpu, limit);
            const Occupancy occupancy = occupancyOf(gpu, kernel);
            // Not every GPU allows all that is wished for, so the wishes go one after the other.
            const bool wantsTrap = trap && attempt < attempts / 3;
            const bool wantsLimit = attempt < 2 * attempts / 3;
            // Some GPUs have one barrier for each block slot, so the two tie; the question then names no barriers.
            const int unnamedLimits = kernel.barriers <= 1 && occupancy.isLimitedBy(SmResource::Barriers) ? 1 : 0;
            const bool soleLimit = occupancy.isLimitedBy(limit) &&
                                   std::ranges::count(occupancy.limits, occupancy.blocksPerSm) == 1 + unnamedLimits;
            if (!occupancy.launches() || (wantsLimit && !soleLimit) || (wantsTrap && !punishesASlip(gpu, kernel)))
                continue;
            if (m_used.emplace(gpu.name, kernel.threadCount(), kernel.regs, kernel.sharedBytes(), kernel.barriers)
                    .second)
                return kernel;
        }
        return std::nullopt;
    }

    template <typename T>
    void shuffle(std::vector<T>& items)
    {
        for (int last = countOf(items) - 1; last > 0; --last)
            std::swap(items[last], items[between(0, last)]);
    }

private:
    /// The standard fixes the engine's numbers, but not those of its distributions or of std::shuffle.
    int between(int min, int max) { return min + static_cast<int>(m_engine() % static_cast<unsigned>(max - min + 1)); }
    int pick(std::initializer_list<int> values) { return std::data(values)[between(0, countOf(values) - 1)]; }

    Kernel draw(const Gpu& gpu, SmResource limit)
    {
        Kernel kernel;
        kernel.threads = {limit == SmResource::Blocks ? pick({16, 24, 32, 32, 32, 48, 64})
                          : between(0, 4) == 0
                              ? pick({48, 80, 100, 144, 200, 250, 300, 400, 500, 1000})
                              : pick({64, 96, 128, 128, 160, 192, 256, 256, 320, 384, 512, 640, 768, 1024})};
        kernel.regs = between(16, limit == SmResource::Registers ? 168 : 64);
        const int mostKib = limit == SmResource::Shared ? gpu.maxSharedBytesPerBlock() / kib / 2 : 12;
        const int unitBytes = pick({0, kib, kib, kib, kib, 1000});
        kernel.dynamicSharedBytes = unitBytes * between(1, std::max(1, mostKib));
        kernel.barriers = limit == SmResource::Barriers ? between(3, maxBarriersPerBlock) : 1;
        return kernel;
    }

    std::mt19937_64 m_engine;
    std::set<std::tuple<std::string, int, int, int, int>> m_used;
};

} // namespace

Result<std::vector<PlannedExercise>> planSheet(const SheetRecipe& recipe)
{
    if (recipe.count < 1 || recipe.count > mostExercises || recipe.gpus.empty())
        return failure({"", Text("A sheet has 1 to {} exercises, on at least one GPU.", mostExercises),
                        Text("Change the count, or choose a GPU.")});
    const std::vector<ExerciseKind> kinds = recipe.drawnKinds();
    if (kinds.empty())
        return failure({"", Text("No kind of exercise is chosen."), Text("Choose at least one.")});
    // The order in which a user names the GPUs must not change the sheet.
    std::vector<Gpu> gpus = recipe.drawnGpus();
    std::ranges::stable_sort(gpus, {}, &Gpu::id);
    if (recipe.textbook) {
        for (Gpu& gpu : gpus)
            gpu = withTextbook(gpu, true);
    }
    ExerciseMaker maker(recipe.seed);
    std::vector<int> gpuTurns(gpus.size());
    std::iota(gpuTurns.begin(), gpuTurns.end(), 0);
    std::vector limitTurns{SmResource::Warps, SmResource::Registers, SmResource::Shared, SmResource::Blocks};
    std::vector<PlannedExercise> plan;
    for (int index = 0; index < recipe.count; ++index) {
        if (index % countOf(gpuTurns) == 0)
            maker.shuffle(gpuTurns);
        if (index % countOf(limitTurns) == 0)
            maker.shuffle(limitTurns);
        const Gpu& gpu = gpus[gpuTurns[index % countOf(gpuTurns)]];
        const int round = index / countOf(limitTurns);
        SmResource limit = limitTurns[index % countOf(limitTurns)];
        if (limit == SmResource::Blocks && gpu.barriersPerSm > 0 && round % 2 == 1)
            limit = SmResource::Barriers;
        const bool trap = round % 3 != 0;
        const auto kernel = maker.make(gpu, limit, trap);
        if (!kernel)
            return failure(tooFewExercises(gpu));
        plan.push_back({kinds[index % countOf(kinds)], gpu, limit, trap, *kernel});
    }
    return plan;
}

Error tooFewExercises(const Gpu& gpu)
{
    return {"", Text("{} allows too few distinct exercises.", gpuTitle(gpu)),
            Text("Ask for fewer, or choose a larger GPU.")};
}

} // namespace warpfit
