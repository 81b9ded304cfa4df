// The kinds that ask about one kernel on one SM.

#include "model/exercises/kind_rules.h"
#include "model/gpu/catalogue.h"
#include "model/occupancy/derivation.h"
#include "model/occupancy/summary.h"

#include <cmath>

namespace warpfit {
namespace {

constexpr std::array limitsToName{SmResource::Warps, SmResource::Blocks, SmResource::Registers, SmResource::Shared};

double percentWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten)
{
    return 100 * std::floor(quotientWithout(gpu, kernel, forgotten)) * footprintWithout(gpu, kernel, forgotten).warps /
           gpu.maxWarpsPerSm;
}

/// The item with the highest score; nothing where two have it.
template <typename Items, typename Score>
std::optional<double> soleBest(const Items& items, const Score& score)
{
    const auto best = std::ranges::max(items, {}, score);
    if (std::ranges::count(items, score(best), score) > 1)
        return std::nullopt;
    return static_cast<int>(best);
}

Text occupancyHint(const Gpu& gpu)
{
    return gpu.textbook ? Text("Occupancy is the threads of all blocks on the SM, in whole warps, divided by the most "
                               "threads that the SM can hold.")
                        : Text("Occupancy is the warps of all blocks on the SM, divided by the SM's warp slots.");
}

class BlocksKind : public KindRules {
public:
    void draw(Exercise& exercise, SmResource limit, bool /*trap*/, Dice& dice) const override
    {
        drawKernel(exercise.kernel, exercise.gpu, limit, dice);
    }
    bool suits(const Exercise& exercise, SmResource limit) const override
    {
        return hasSoleLimit(exercise.gpu, exercise.kernel, limit);
    }
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const override
    {
        return std::floor(quotientWithout(exercise.gpu, exercise.kernel, forgotten));
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
        const auto miscounted = miscountedBlocks(exercise.gpu, exercise.kernel);
        std::vector<std::pair<double, Slip>> slips(miscounted.begin(), miscounted.end());
        slips.emplace_back(occupancy.warpsPerSm(), Slip::GaveWarps);
        slips.emplace_back(std::round(1000 * occupancy.fraction()) / 10, Slip::GaveOccupancy);
        const int largest =
            std::ranges::max(occupancy.limits, {}, [](int limit) { return limit == noLimit ? 0 : limit; });
        if (std::ranges::count(slips, largest, &std::pair<double, Slip>::first) == 0)
            slips.emplace_back(largest, Slip::TookLargest);
        return slips;
    }
    RightAnswer answer(const Exercise& exercise) const override
    {
        return {static_cast<double>(occupancyOf(exercise.gpu, exercise.kernel).blocksPerSm)};
    }
    Text question(const Exercise& exercise) const override
    {
        return Text("On the {}, a kernel has {}. How many of its blocks fit on one SM, and what limits them?",
                    gpuTitle(exercise.gpu), kernelNeedsText(exercise.kernel));
    }
    Text label() const override { return Text("Blocks per SM"); }
    Text conclusion(const Exercise& exercise) const override
    {
        const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
        return Text("{} per SM, limited by {}", blocksText(occupancy.blocksPerSm),
                    limitingResourcesText(exercise.gpu, occupancy));
    }
    std::vector<Text> hints(const Exercise& exercise) const override { return blocksHints(exercise.gpu); }
    std::vector<Text> working(const Exercise& exercise) const override
    {
        const Derivation derivation = derive(exercise.gpu, exercise.kernel);
        std::vector<Text> lines = limitLines(exercise.gpu, exercise.kernel);
        lines.push_back(Text("Occupancy: {}", derivation.conclusion));
        if (derivation.textbookBlocks != occupancyOf(exercise.gpu, exercise.kernel).blocksPerSm)
            lines.push_back(Text("Plain division misleads here: {}", derivation.textbookConclusion));
        return lines;
    }
};

class OccupancyKind : public BlocksKind {
public:
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const override
    {
        return percentWithout(exercise.gpu, exercise.kernel, forgotten);
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        const Gpu& gpu = exercise.gpu;
        const Occupancy occupancy = occupancyOf(gpu, exercise.kernel);
        const double perBlock = 100 * ratio(occupancy.block.warps, gpu.maxWarpsPerSm);
        std::vector<std::pair<double, Slip>> slips;
        for (const auto& [blocks, slip] : miscountedBlocks(gpu, exercise.kernel))
            slips.emplace_back(blocks * perBlock, slip);
        slips.insert(slips.end(), {{quotientWithout(gpu, exercise.kernel, {}) * perBlock, Slip::KeptFraction},
                                   {perBlock, Slip::OneBlockPerSm},
                                   {100 * ratio(occupancy.blocksPerSm, gpu.maxBlocksPerSm), Slip::CountedBlockSlots},
                                   {occupancy.blocksPerSm, Slip::GaveBlocks}});
        return slips;
    }
    RightAnswer answer(const Exercise& exercise) const override
    {
        // The question asks for the nearest percent.
        return {
            .value = 100 * occupancyOf(exercise.gpu, exercise.kernel).fraction(), .tolerance = 0.5, .isPercent = true};
    }
    Text question(const Exercise& exercise) const override
    {
        const Text asked = Text("On the {}, a kernel has {}. What is its occupancy, to the nearest percent?",
                                gpuTitle(exercise.gpu), kernelNeedsText(exercise.kernel));
        // Textbooks count threads, and differ on those that only fill up a warp.
        return exercise.gpu.textbook ? Text("{} {}", asked, Text("A warp that is partly used counts as 32 threads."))
                                     : asked;
    }
    Text label() const override { return Text("Occupancy (%)"); }
    Text conclusion(const Exercise& exercise) const override
    {
        return Text("{}: {}", formatPercent(occupancyOf(exercise.gpu, exercise.kernel).fraction()),
                    BlocksKind::conclusion(exercise));
    }
    std::vector<Text> hints(const Exercise& exercise) const override
    {
        std::vector<Text> hints = blocksHints(exercise.gpu);
        hints.insert(hints.begin(), occupancyHint(exercise.gpu));
        return hints;
    }
};

/// The limit is the answer, so each variant draws its own.
class LimitKind : public BlocksKind {
public:
    void draw(Exercise& exercise, SmResource /*limit*/, bool /*trap*/, Dice& dice) const override
    {
        drawKernel(exercise.kernel, exercise.gpu, limitsToName[dice.between(0, countOf(limitsToName) - 1)], dice);
    }
    bool suits(const Exercise& exercise, SmResource /*limit*/) const override
    {
        return exercise.kernel.sharedBytes() > 0 && std::ranges::any_of(limitsToName, [&](SmResource limit) {
                   return hasSoleLimit(exercise.gpu, exercise.kernel, limit);
               });
    }
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const override
    {
        const auto quotients = quotientsWithout(exercise.gpu, exercise.kernel, forgotten);
        return soleBest(limitsToName,
                        [&](SmResource limit) { return -std::floor(quotients[static_cast<std::size_t>(limit)]); });
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
        const SmResource right = limitOf(exercise);
        std::vector<std::pair<double, Slip>> slips;
        if (const auto next = soleBest(
                limitsToName, [&](SmResource limit) { return limit == right ? -noLimit : -occupancy.limit(limit); }))
            slips.emplace_back(*next, slipOfForgetting(right));
        if (const auto largest = soleBest(limitsToName, [&](SmResource limit) { return occupancy.limit(limit); }))
            slips.emplace_back(*largest, Slip::TookLargest);
        return slips;
    }
    RightAnswer answer(const Exercise& exercise) const override
    {
        RightAnswer answer{static_cast<double>(limitOf(exercise))};
        for (const SmResource limit : limitsToName)
            answer.choices.push_back({static_cast<double>(limit), resourceKey(limit), limitName(exercise.gpu, limit)});
        return answer;
    }
    Text question(const Exercise& exercise) const override
    {
        return Text("On the {}, a kernel has {}. Which resource limits its blocks on one SM: {}, block slots, "
                    "registers or shared memory?",
                    gpuTitle(exercise.gpu), kernelNeedsText(exercise.kernel),
                    limitName(exercise.gpu, SmResource::Warps));
    }
    Text label() const override { return Text("Limited by"); }
    Text conclusion(const Exercise& exercise) const override
    {
        return Text("Limited by {}, to {} per SM", limitName(exercise.gpu, limitOf(exercise)),
                    blocksText(occupancyOf(exercise.gpu, exercise.kernel).blocksPerSm));
    }
    std::vector<Text> working(const Exercise& exercise) const override
    {
        return limitLines(exercise.gpu, exercise.kernel);
    }

private:
    static SmResource limitOf(const Exercise& exercise)
    {
        const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
        return std::ranges::min(limitsToName, {}, [&](SmResource limit) { return occupancy.limit(limit); });
    }
};

class BlockSizeKind : public KindRules {
public:
    void draw(Exercise& exercise, SmResource limit, bool /*trap*/, Dice& dice) const override
    {
        drawKernel(exercise.kernel, exercise.gpu, limit, dice);
        std::set<int> sizes;
        for (int size = 0; size < sizeCount; ++size) {
            const int mostWarps = exercise.gpu.maxThreadsPerBlock / warpSize / dice.pick({1, 2});
            sizes.insert(warpSize * dice.between(1, mostWarps));
        }
        exercise.blockSizes.assign(sizes.begin(), sizes.end());
        exercise.kernel.threads = {std::ranges::max(
            exercise.blockSizes, {}, [&](int threads) { return occupancyAt(exercise, threads).warpsPerSm(); })};
    }
    bool suits(const Exercise& exercise, SmResource limit) const override
    {
        return countOf(exercise.blockSizes) == sizeCount && hasSoleLimit(exercise.gpu, exercise.kernel, limit) &&
               std::ranges::all_of(exercise.blockSizes,
                                   [&](int threads) { return occupancyAt(exercise, threads).launches(); }) &&
               answerWithout(exercise, {}).has_value();
    }
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const override
    {
        Kernel kernel = exercise.kernel;
        return soleBest(exercise.blockSizes, [&](int threads) {
            kernel.threads = {threads};
            return std::floor(quotientWithout(exercise.gpu, kernel, forgotten)) * threads;
        });
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        std::vector<std::pair<double, Slip>> slips;
        for (const SmResource resource : smResources) {
            const auto best = soleBest(exercise.blockSizes, [&](int threads) {
                auto others = occupancyAt(exercise, threads).limits;
                others[static_cast<std::size_t>(resource)] = noLimit;
                return std::int64_t{threads} * std::ranges::min(others);
            });
            if (best)
                slips.emplace_back(*best, slipOfForgetting(resource));
        }
        if (const auto most =
                soleBest(exercise.blockSizes, [&](int threads) { return occupancyAt(exercise, threads).blocksPerSm; }))
            slips.emplace_back(*most, Slip::ChoseMostBlocks);
        slips.emplace_back(exercise.blockSizes.back(), Slip::ChoseLargestBlock);
        return slips;
    }
    RightAnswer answer(const Exercise& exercise) const override
    {
        RightAnswer answer{static_cast<double>(exercise.kernel.threadCount())};
        for (const int threads : exercise.blockSizes)
            answer.choices.push_back(
                {static_cast<double>(threads), std::to_string(threads), Text::verbatim(std::to_string(threads))});
        return answer;
    }
    Text question(const Exercise& exercise) const override
    {
        const auto size = [&](int index) { return std::to_string(exercise.blockSizes[index]); };
        return Text("On the {}, a kernel has {}. Which block size gives the highest occupancy: {}, {}, {} or {} "
                    "threads?",
                    gpuTitle(exercise.gpu), kernelNeedsText(exercise.kernel, false), size(0), size(1), size(2),
                    size(3));
    }
    Text label() const override { return Text("Threads per block"); }
    Text conclusion(const Exercise& exercise) const override
    {
        return Text("{} threads per block, for an occupancy of {}", exercise.kernel.threadCount(),
                    formatPercent(occupancyOf(exercise.gpu, exercise.kernel).fraction()));
    }
    std::vector<Text> hints(const Exercise& exercise) const override
    {
        std::vector<Text> hints = blocksHints(exercise.gpu);
        hints.insert(hints.begin(), {Text("Work out the occupancy for each of the sizes, and compare them."),
                                     occupancyHint(exercise.gpu)});
        return hints;
    }
    std::vector<Text> working(const Exercise& exercise) const override
    {
        std::vector<Text> lines;
        Kernel kernel = exercise.kernel;
        for (const int threads : exercise.blockSizes) {
            kernel.threads = {threads};
            const Derivation derivation = derive(exercise.gpu, kernel);
            const ResourceDerivation& limit =
                *std::ranges::find(derivation.resources, true, &ResourceDerivation::limiting);
            lines.push_back(Text("With {} threads, the limit is {}: {}. Occupancy: {}", threads,
                                 limitName(exercise.gpu, limit.resource), joinedText(limit.lines, phrase("{}; {}")),
                                 derivation.conclusion));
        }
        return lines;
    }

private:
    static constexpr int sizeCount = 4;

    static Occupancy occupancyAt(const Exercise& exercise, int threads)
    {
        Kernel kernel = exercise.kernel;
        kernel.threads = {threads};
        return occupancyOf(exercise.gpu, kernel);
    }
};

} // namespace

const KindRules& blocksRules()
{
    static const BlocksKind rules;
    return rules;
}

const KindRules& occupancyRules()
{
    static const OccupancyKind rules;
    return rules;
}

const KindRules& limitRules()
{
    static const LimitKind rules;
    return rules;
}

const KindRules& blockSizeRules()
{
    static const BlockSizeKind rules;
    return rules;
}

} // namespace warpfit
