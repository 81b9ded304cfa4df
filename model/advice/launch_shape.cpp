#include "model/advice/launch_shape.h"

#include "model/advice/division.h"
#include "model/advice/gain.h"
#include "model/occupancy/curves.h"
#include "model/occupancy/tail.h"
#include "model/prediction/prediction.h"

namespace warpfit {
namespace {

/// Without `work`, a kernel that needs a grid this many times larger is taken to have too little to do.
constexpr int mostGridGrowth = 8;

/// Drops what gains too little. With `work` one stays: the first, unless a later one is clearly faster.
void keepWorthwhile(std::vector<Suggestion>& options, const Kernel& kernel)
{
    constexpr double clearly = 1.03;
    std::erase_if(options, [](const Suggestion& option) { return option.gain < leastGain; });
    if (!kernel.work || options.empty())
        return;
    const double best = std::ranges::max_element(options, {}, &Suggestion::gain)->gain;
    options = {*std::ranges::find_if(
        options, [&](const Suggestion& option) { return 1 - option.gain <= clearly * (1 - best); })};
}

/// In ascending order, the sizes that put the most warps on an SM.
std::vector<int> fullestSizes(const AdvisedKernel& subject)
{
    std::vector<int> best;
    int mostWarps = 1;
    for (int size = warpSize; size <= subject.gpu.maxThreadsPerBlock; size += warpSize) {
        const int warps = occupancyOf(subject.gpu, withBlockSize(subject.kernel, size)).warpsPerSm();
        if (warps > mostWarps)
            best.clear();
        if (warps >= mostWarps)
            best.push_back(size);
        mostWarps = std::max(mostWarps, warps);
    }
    return best;
}

Suggestion keepSizeAside(int threads, std::vector<int> sizes)
{
    constexpr std::size_t mostListed = 8;
    std::erase(sizes, threads);
    std::ranges::stable_sort(sizes, {}, [&](int size) { return std::abs(size - threads); });
    sizes.resize(std::min(sizes.size(), mostListed));
    std::ranges::sort(sizes);
    std::vector<Text> others;
    std::ranges::transform(sizes, std::back_inserter(others),
                           [](int size) { return Text::verbatim(std::to_string(size)); });
    return {.topic = AdviceTopic::BlockSize,
            .action = Text("Keep {} per block", knobText(Knob::Threads, threads)),
            .outcome = others.empty() ? Text("Every other size gives less occupancy.")
                                      : Text("No size gives more occupancy; {} would give the same.", listText(others)),
            .isAside = true};
}

/// The same warps wait for each other less in the model when they are one block, so a gain must also show with the
/// kernel's own blocks.
bool moreWarpsPay(const AdvisedKernel& subject, const Kernel& resized)
{
    const int blocks = divideUp(occupancyOf(subject.gpu, resized).warpsPerSm(), subject.now.block.warps);
    const auto then = predictWithBlocksPerSm(subject.gpu, subject.kernel, blocks);
    return !then || ratio(then->timeNs, timeAloneNs(subject.gpu, subject.kernel)) <= 1 - leastGain;
}

Suggestion sizeSuggestion(const AdvisedKernel& subject, const Kernel& kernel)
{
    const Text size = knobText(Knob::Threads, kernel.threadCount());
    Suggestion suggestion =
        subject.suggest(AdviceTopic::BlockSize,
                        kernel.grid == subject.kernel.grid ? Text("Use {} per block", size)
                                                           : Text::meaning("blocks of so many threads", "Use {} of {}",
                                                                           blocksText(kernel.grid->count()), size),
                        kernel);
    suggestion.caution = kernel.sharedBytes() == 0
                             ? Text("The code must work with that block size.")
                             : Text("The code must work with that block size, and with {} per block.",
                                    knobText(Knob::Shared, kernel.sharedBytes()));
    return suggestion;
}

/// Smallest first.
std::vector<std::int64_t> gridsToTry(const AdvisedKernel& subject)
{
    const std::int64_t blocks = subject.blocks();
    const std::int64_t wave = subject.wave();
    if (blocks > wave)
        return {blocks - blocks % wave, blocks - blocks % wave + wave};
    std::vector<std::int64_t> grids;
    for (std::int64_t count = subject.gpu.sms; count < wave; count *= 2) {
        if (const std::int64_t whole = count - count % subject.kernel.clusterSize(); whole > blocks)
            grids.push_back(whole);
    }
    grids.push_back(wave);
    if (subject.kernel.work)
        return grids;
    // More warps on an SM that has some may gain nothing, but an SM with none is surely lost.
    if (ratio(blocks, subject.gpu.sms) > 1 - leastGain)
        return {};
    std::erase_if(grids, [&](std::int64_t count) { return count / mostGridGrowth >= blocks; });
    return grids.empty() ? grids : std::vector{grids.back()};
}

Text emptyPlacesText(const AdvisedKernel& subject)
{
    const std::int64_t blocks = subject.blocks();
    if (blocks < subject.gpu.sms)
        return Text("Now it uses at most {} of {}.", blocks, plural(subject.gpu.sms, "{} SM", "{} SMs"));
    if (blocks < subject.wave())
        return Text("Now it fills only {} of the GPU's {} for its blocks.", blocks,
                    plural(subject.wave(), "{} place", "{} places"));
    return Text("Now the last wave fills {} of {}, and {} of all places stay empty.", blocks % subject.wave(),
                plural(subject.wave(), "{} place", "{} places"), formatPercent(tailWaste(blocks, subject.wave())));
}

} // namespace

std::vector<Suggestion> blockSizeAdvice(const AdvisedKernel& subject)
{
    // Code that bounds its block size, or gives each warpgroup its registers, is written for that size.
    if (subject.kernel.maxThreads > 0 || (subject.source && subject.source->entry.threads) ||
        !subject.kernel.warpgroupRegs.empty() || subject.takesPartInWaits)
        return {};
    const int threads = subject.kernel.threadCount();
    const std::vector<int> best = fullestSizes(subject);
    if (std::ranges::binary_search(best, threads))
        return {keepSizeAside(threads, best)};
    // Its threads all run at once already, however they are grouped.
    if (subject.isOneWave() || (subject.kernel.grid && subject.blocks() > maxGrid.x))
        return {};
    std::vector<Suggestion> options;
    const auto above = std::ranges::upper_bound(best, threads);
    for (const auto size : {above == best.begin() ? best.end() : std::prev(above), above}) {
        if (size == best.end())
            continue;
        // A size that is no multiple of 32 can hold more warps than any of those.
        const Kernel resized = withBlockSize(subject.kernel, *size);
        if (occupancyOf(subject.gpu, resized).warpsPerSm() >= subject.now.warpsPerSm() &&
            moreWarpsPay(subject, resized))
            options.push_back(sizeSuggestion(subject, resized));
    }
    keepWorthwhile(options, subject.kernel);
    return options;
}

std::vector<Suggestion> gridAdvice(const AdvisedKernel& subject)
{
    if (subject.takesPartInWaits)
        return {};
    const std::int64_t blocks = subject.blocks();
    if (blocks % subject.wave() == 0)
        return {{.topic = AdviceTopic::Grid,
                 .action = Text("Keep the grid a multiple of {}", subject.wave()),
                 .outcome = subject.kernel.grid ? Text("Its last wave is full.")
                                                : Text("That many blocks make one full wave."),
                 .isAside = true}};
    // The places that it leaves are not empty.
    if (subject.neighbour != nullptr)
        return {};
    std::vector<Suggestion> options;
    for (const std::int64_t count : gridsToTry(subject))
        options.push_back(subject.suggest(AdviceTopic::Grid, Text("Launch {} instead of {}", blocksText(count), blocks),
                                          withBlockCount(subject.kernel, count)));
    keepWorthwhile(options, subject.kernel);
    if (options.empty() && !subject.kernel.work && blocks <= subject.gpu.sms / mostGridGrowth)
        return {{AdviceTopic::Grid, Text("Too small for this GPU: divide it, fuse it, or run it beside another kernel"),
                 emptyPlacesText(subject)}};
    if (options.empty())
        return {};
    options.front().outcome = Text("{} {}", options.front().outcome, emptyPlacesText(subject));
    options.back().caution =
        blocks > subject.wave() && !subject.kernel.work
            ? Text("The same work must be divided among these blocks, with a grid-stride loop or another tile size. "
                   "A thin last wave runs faster than a full one, so expect a smaller gain in time.")
            : Text("The same work must be divided among these blocks, with a grid-stride loop or another tile size.");
    return options;
}

} // namespace warpfit
