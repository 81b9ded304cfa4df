// The kinds that ask about a grid on the whole GPU. Its last wave is never full.

#include "model/exercises/kind_rules.h"
#include "model/gpu/catalogue.h"

#include <cmath>

namespace warpfit {
namespace {

struct WaveFigures {
    std::int64_t grid = 0;
    std::int64_t perWave = 0;

    std::int64_t waves() const { return divideUp(grid, perWave); }
    std::int64_t lastBlocks() const { return grid - (waves() - 1) * perWave; }
};

WaveFigures waveFigures(const Exercise& exercise)
{
    const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
    return {gridBlocks(exercise.gpu, exercise.kernel, occupancy),
            blocksPerWave(exercise.gpu, exercise.kernel, occupancy)};
}

class GridKind : public KindRules {
public:
    void draw(Exercise& exercise, SmResource limit, bool /*trap*/, Dice& dice) const override
    {
        Kernel& kernel = exercise.kernel;
        kernel.grid.reset();
        drawKernel(kernel, exercise.gpu, limit, dice);
        const std::int64_t perWave = waveFigures(exercise).perWave;
        const std::int64_t blocks = perWave * dice.between(110, 2000) / 100;
        kernel.grid = Dim3{std::max<std::int64_t>(1, blocks > 200 ? roundUp<std::int64_t>(blocks, 10) : blocks)};
    }
    bool suits(const Exercise& exercise, SmResource limit) const override
    {
        const WaveFigures figures = waveFigures(exercise);
        return hasSoleLimit(exercise.gpu, exercise.kernel, limit) && figures.grid % figures.perWave != 0;
    }
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const override
    {
        const auto blocks = static_cast<std::int64_t>(quotientWithout(exercise.gpu, exercise.kernel, forgotten));
        return answerOf({exercise.kernel.grid->count(), blocks * exercise.gpu.sms});
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        const WaveFigures figures = waveFigures(exercise);
        const std::int64_t sms = exercise.gpu.sms;
        std::vector<std::pair<double, Slip>> slips = lastSteps(figures);
        for (const auto& [blocks, slip] : miscountedBlocks(exercise.gpu, exercise.kernel))
            slips.emplace_back(answerOf({figures.grid, blocks * sms}), slip);
        slips.emplace_back(answerOf({figures.grid, sms}), Slip::OneBlockPerSm);
        slips.emplace_back(answerOf({figures.grid, figures.perWave / sms}), Slip::OneSm);
        return slips;
    }
    RightAnswer answer(const Exercise& exercise) const override { return {answerOf(waveFigures(exercise))}; }
    std::vector<Text> hints(const Exercise& exercise) const override
    {
        std::vector<Text> hints = blocksHints(exercise.gpu);
        hints.insert(hints.begin(), Text("A wave is all the blocks that the GPU holds at once: the blocks per SM times "
                                         "the number of SMs."));
        hints.push_back(Text("Divide the grid by the blocks in a wave. The remainder runs in one last wave."));
        return hints;
    }
    std::vector<Text> working(const Exercise& exercise) const override
    {
        const WaveFigures figures = waveFigures(exercise);
        const int sms = exercise.gpu.sms;
        std::vector<Text> lines = limitLines(exercise.gpu, exercise.kernel);
        lines.push_back(Text("One wave: {} × {} = {}", blocksText(figures.perWave / sms),
                             plural(sms, "{} SM", "{} SMs"), blocksText(figures.perWave)));
        lines.push_back(Text("The grid: {} = {} × {} + {}", figures.grid, figures.waves() - 1, figures.perWave,
                             figures.lastBlocks()));
        return lines;
    }

protected:
    static Text launchText(const Exercise& exercise)
    {
        return Text("On the {}, which has {}, a kernel has {}. Its grid has {}, and they all take the same time.",
                    gpuTitle(exercise.gpu), plural(exercise.gpu.sms, "{} SM", "{} SMs"),
                    kernelNeedsText(exercise.kernel), blocksText(exercise.kernel.grid->count()));
    }

private:
    virtual double answerOf(const WaveFigures& figures) const = 0;
    /// Slips that are made once the wave's size is known.
    virtual std::vector<std::pair<double, Slip>> lastSteps(const WaveFigures& figures) const = 0;
};

class WavesKind : public GridKind {
public:
    Text question(const Exercise& exercise) const override
    {
        return Text("{} In how many waves do they run? Count the last wave as one, even if it is not full.",
                    launchText(exercise));
    }
    Text label() const override { return Text("Waves"); }
    Text conclusion(const Exercise& exercise) const override
    {
        const WaveFigures figures = waveFigures(exercise);
        return Text("{}, with {} in the last", plural(figures.waves(), "{} wave", "{} waves"),
                    blocksText(figures.lastBlocks()));
    }

private:
    double answerOf(const WaveFigures& figures) const override { return static_cast<double>(figures.waves()); }
    std::vector<std::pair<double, Slip>> lastSteps(const WaveFigures& figures) const override
    {
        return {{figures.waves() - 1, Slip::DroppedLastWave},
                {std::round(100 * ratio(figures.grid, figures.perWave)) / 100, Slip::KeptPartOfWave}};
    }
};

class TailKind : public GridKind {
public:
    Text question(const Exercise& exercise) const override
    {
        return Text("{} How many blocks run in the last wave (the tail)?", launchText(exercise));
    }
    Text label() const override { return Text("Blocks in the last wave"); }
    Text conclusion(const Exercise& exercise) const override
    {
        const WaveFigures figures = waveFigures(exercise);
        return Text("{}, which fill {} of a wave", blocksText(figures.lastBlocks()),
                    formatPercent(ratio(figures.lastBlocks(), figures.perWave)));
    }

private:
    double answerOf(const WaveFigures& figures) const override { return static_cast<double>(figures.lastBlocks()); }
    std::vector<std::pair<double, Slip>> lastSteps(const WaveFigures& figures) const override
    {
        return {{figures.perWave - figures.lastBlocks(), Slip::GaveEmptyPlaces},
                {figures.perWave, Slip::GaveFullWave},
                {figures.waves(), Slip::GaveWaves}};
    }
};

} // namespace

const KindRules& wavesRules()
{
    static const WavesKind rules;
    return rules;
}

const KindRules& tailRules()
{
    static const TailKind rules;
    return rules;
}

} // namespace warpfit
