#include "model/advice/verdict.h"

#include "model/advice/gain.h"
#include "model/import/kernel_name.h"
#include "model/prediction/bound_words.h"

#include <array>

namespace warpfit {
namespace {

Suggestion leaveIt(Text verdict, Text detail)
{
    return {AdviceTopic::Leave, std::move(verdict), std::move(detail)};
}

bool gainsWithBlocks(const AdvisedKernel& subject, const Prediction& now, int blocksPerSm)
{
    const int most = subject.gpu.maxWarpsPerSm / subject.now.block.warps;
    const int blocks = std::max(std::min(blocksPerSm, most), subject.now.blocksPerSm);
    return ratio(predictWithBlocksPerSm(subject.gpu, subject.kernel, blocks)->timeNs, now.timeNs) <= 1 - leastGain;
}

/// Once a part is nearly full, only many more blocks would gain anything, which is no reason to seek them.
bool needsOccupancy(const AdvisedKernel& subject, const Prediction& now)
{
    return gainsWithBlocks(subject, now, now.bound == Bound::Latency ? noLimit : subject.now.blocksPerSm + 1);
}

Text wayPastBound(const Kernel& kernel, Bound bound)
{
    if (!kernel.partition.empty() && bound != Bound::Dram && bound != Bound::L2)
        return Text("To go faster, give its partition more SMs.");
    constexpr std::array sentences{
        phrase("To go faster, do less arithmetic, or use a faster unit such as the tensor cores."),
        phrase("To go faster, run fewer instructions."),
        phrase("To go faster, keep more values in registers, and avoid bank conflicts."),
        phrase("To go faster, coalesce its loads, or reuse more data within a block."),
        phrase("To go faster, move fewer bytes."),
        phrase("To go faster, give each thread more independent work.")};
    return Text(sentences[static_cast<std::size_t>(bound)]);
}

Suggestion leaveTimedKernel(const AdvisedKernel& subject, const Prediction& now,
                            const std::optional<Obstacle>& obstacle)
{
    const Text time = predictedTimeText(now.timeNs, now.range);
    const Text limit = limitText(subject.gpu, now);
    if (isLimitedByGrid(subject.gpu, now))
        return leaveIt(Text("Leave it: more blocks would not save 5%"),
                       Text("Predicted: {}, {}. Fuse it with another kernel, or run one beside it.", time, limit));
    const bool needsMore = needsOccupancy(subject, now);
    if (needsMore && obstacle)
        return leaveIt(obstacle->verdict, obstacle->detail.empty()
                                              ? Text("Predicted: {}, {}.", time, limit)
                                              : Text("Predicted: {}, {}. {}", time, limit, obstacle->detail));
    if (needsMore || now.bound == Bound::Latency)
        return leaveIt(Text("Leave it: no cut, block size or grid would save 5%"),
                       needsMore ? Text("Predicted: {}, {}.", time, limit)
                                 : Text("Predicted: {}, {}. More occupancy gains little. {}", time, limit,
                                        wayPastBound(subject.kernel, now.bound)));
    return leaveIt(Text("Leave it: it is {}", limit), Text("Predicted: {}. More occupancy gains little. {}", time,
                                                           wayPastBound(subject.kernel, now.bound)));
}

} // namespace

Suggestion leaveItAdvice(const AdvisedKernel& subject, const std::optional<Obstacle>& obstacle)
{
    const std::optional<Prediction> now = predictAlone(subject.gpu, subject.kernel);
    const bool couldGrow = !now || now->bound == Bound::Latency || isLimitedByGrid(subject.gpu, *now);
    if (subject.neighbour != nullptr && subject.blocks() % subject.wave() != 0 && couldGrow) {
        const std::string name = shortKernelName(subject.neighbour->name, 30);
        if (subject.blocks() < subject.wave())
            return leaveIt(Text("Leave it: its small grid leaves room for {}", name),
                           Text("That kernel runs beside it, and more blocks would take its places."));
        if (!obstacle)
            return leaveIt(Text("Leave it: it shares the GPU with {}", name),
                           Text("That kernel can use the places that the last wave leaves empty."));
    }
    if (!now && subject.kernel.localBytes > 0 && subject.kernel.spillBytes == 0)
        return leaveIt(
            Text("Look at its {} of local memory", formatBytes(*subject.kernel.localBytes)),
            Text("A binary does not tell arrays and calls from spills, which are slow. Its source does, and so "
                 "does a log from nvcc -Xptxas -v."));
    if (now)
        return leaveTimedKernel(subject, *now, obstacle);
    if (obstacle)
        return leaveIt(obstacle->verdict, obstacle->detail);
    if (subject.isOneWave())
        return leaveIt(Text("Leave it: its grid is a single wave"),
                       Text("All its blocks run at once, so room for more would gain nothing."));
    return leaveIt(subject.now.fraction() == 1 ? Text("Leave it: its occupancy is full")
                                               : Text("Leave it: there is little to gain"),
                   Text("No cut, block size or grid fills 5% more of the GPU."));
}

Suggestion limitAdvice(const AdvisedKernel& subject)
{
    const Prediction now = *predictAlone(subject.gpu, subject.kernel);
    const bool needsWarps =
        now.bound == Bound::Latency || isLimitedByGrid(subject.gpu, now) || needsOccupancy(subject, now);
    return {AdviceTopic::Limit, Text("Now it is {}", limitText(subject.gpu, now)),
            Text("Predicted: {}. {}", predictedTimeText(now.timeNs, now.range),
                 needsWarps
                     ? Text("More warps make it faster, until a part of the GPU is fully used.")
                     : Text("That limit stays after such a change. {}", wayPastBound(subject.kernel, now.bound)))};
}

} // namespace warpfit
