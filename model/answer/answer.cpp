#include "model/answer/answer.h"

#include "model/occupancy/curves.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/summary.h"
#include "model/placement/demand.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/kernel_label.h"
#include "model/warps/warp_workload.h"

namespace warpfit {
namespace {

/// One kernel with the GPU to itself.
struct LoneKernel {
    const Scenario& scenario;
    int index;
    const Kernel& kernel = scenario.kernels[index];
    Gpu gpu = gpuOf(scenario, kernel);
    Occupancy occupancy = occupancyOf(gpu, kernel);

    std::int64_t blocks() const { return gridBlocks(gpu, kernel, occupancy); }
    /// Whether any SM gets all the blocks that it has room for.
    bool fillsAnSm() const { return blocks() > std::int64_t{occupancy.blocksPerSm - 1} * gpu.sms; }
    std::string share() const { return formatPercent(occupancy.fraction()); }

    Text room() const
    {
        return Text(fillsAnSm() ? phrase("{} per SM, limited by {}") : phrase("Room for {} per SM, limited by {}"),
                    blocksText(occupancy.blocksPerSm), limitingResourcesText(gpu, occupancy));
    }

    Text occupancySentence() const
    {
        if (!fillsAnSm())
            return Text("That would be {} occupancy, but the grid has only {}.", share(), blocksText(blocks()));
        if (kernel.work)
            return Text("That is {} occupancy.", share());
        const int each = gpu.textbook ? warpSize : 1;
        return Text(gpu.textbook ? phrase("That is {} occupancy: {} of the SM's {} threads.")
                                 : phrase("That is {} occupancy: {} of the SM's {} warp slots."),
                    share(), each * occupancy.warpsPerSm(), each * gpu.maxWarpsPerSm);
    }

    Text named(const Text& words) const
    {
        if (!kernel.partition.empty())
            return Text::counted(gpu.sms, "{} on its {} SM: {}", "{} on its {} SMs: {}",
                                 briefKernelName(scenario, index), gpu.sms, words);
        return scenario.kernels.size() == 1 ? words : Text("{} alone: {}", briefKernelName(scenario, index), words);
    }

    Answer refusal() const { return {refusalText(occupancy), launchFaultText(gpu, kernel), index, true}; }
};

/// Groups that are smaller than a cluster stay idle.
int smsWithinReach(const Gpu& gpu, int clusterSize)
{
    int sms = 0;
    for (const int size : smGroupSizes(gpu))
        sms += size >= clusterSize ? size : 0;
    return sms;
}

Text wavesAnswerText(const LoneKernel& lone, std::int64_t wave)
{
    const std::int64_t blocks = lone.blocks();
    const int sms = lone.gpu.sms;
    if (blocks < sms && blocks <= wave)
        return Text::counted(blocks, "{0} block uses only {0} of the {1} SMs", "{0} blocks use only {0} of the {1} SMs",
                             blocks, sms);
    if (blocks <= wave)
        return plural(blocks, "The grid's {} block fits on the GPU", "All {} blocks fit on the GPU at once");
    // Blocks of different lengths do not end together, so no waves can be seen.
    if (!lone.kernel.work && lone.kernel.blockNs.size() > 1)
        return Text("{} blocks run, {} at a time", blocks, wave);
    if (blocks % wave == 0)
        return Text("{} blocks run in {} full waves", blocks, blocks / wave);
    return Text(2 * (blocks % wave) < wave ? phrase("{} blocks need {} waves, and the last has only {}")
                                           : phrase("{} blocks need {} waves, and the last has {}"),
                blocks, divideUp(blocks, wave), blocksText(blocks % wave));
}

} // namespace

Answer roomAnswer(const Scenario& scenario, int kernel)
{
    const LoneKernel lone{scenario, kernel};
    if (!lone.occupancy.launches())
        return lone.refusal();
    return {lone.named(lone.room()), twoSentences(lone.occupancySentence(), timeSentence(scenario, kernel)), kernel};
}

Answer curveAnswer(const Scenario& scenario, int kernel)
{
    const LoneKernel lone{scenario, kernel};
    if (!lone.occupancy.launches())
        return lone.refusal();
    if (const std::optional<Prediction> alone = predictAlone(lone.gpu, lone.kernel))
        return {
            Text(scenario.kernels.size() == 1 ? phrase("Predicted {0}, {1}") : phrase("{2} alone: predicted {0}, {1}"),
                 predictedTimeText(alone->timeNs, alone->range), limitText(lone.gpu, *alone),
                 briefKernelName(scenario, kernel)),
            Text("{}. {}", lone.room(), lone.occupancySentence()), kernel};
    const Text limit = limitingResourcesText(lone.gpu, lone.occupancy);
    const Text blocks = blocksText(lone.occupancy.blocksPerSm);
    if (lone.fillsAnSm())
        return {lone.named(Text("{} occupancy, limited by {}", lone.share(), limit)),
                Text("That is {} per SM. The curves show what another choice would give.", blocks), kernel};
    return {lone.named(Text("Room for {} occupancy, limited by {}", lone.share(), limit)),
            Text("That would be {} per SM, but the grid has only {}.", blocks, blocksText(lone.blocks())), kernel};
}

Answer gridAnswer(const Scenario& scenario, int kernel)
{
    const LoneKernel lone{scenario, kernel};
    if (!lone.occupancy.launches())
        return lone.refusal();
    // With a carve-out hint, the simulated SM can hold more than the calculator says.
    Occupancy held = lone.occupancy;
    held.blocksPerSm = demandOf(lone.gpu, lone.kernel, held).blocksPerSm;
    const std::int64_t wave = blocksPerWave(lone.gpu, lone.kernel, held);
    const Text waves = wavesAnswerText(lone, wave);
    if (const std::optional<Prediction> alone = predictAlone(lone.gpu, lone.kernel))
        return {curveAnswer(scenario, kernel).main,
                Text("{}.", lone.kernel.partition.empty() ? waves : lone.named(waves)), kernel};
    const int size = lone.kernel.clusterSize();
    if (const int sms = smsWithinReach(lone.gpu, size); sms < lone.gpu.sms && lone.blocks() >= sms)
        return {lone.named(Text("Clusters of {} blocks can use only {} of the {} SMs", size, sms, lone.gpu.sms)),
                Text("{}.", waves), kernel};
    return {lone.named(waves),
            size > 1 ? Text("One wave fills the GPU: {} in clusters of {}.", blocksText(wave), size)
                     : Text("One wave fills the GPU: {} × {} per SM = {}.", plural(lone.gpu.sms, "{} SM", "{} SMs"),
                            blocksText(held.blocksPerSm), blocksText(wave)),
            kernel};
}

Answer warpsAnswer(const Scenario& scenario, int kernel)
{
    const LoneKernel lone{scenario, kernel};
    if (!lone.occupancy.launches())
        return lone.refusal();
    const int warps = workloadOf(lone.gpu, lone.kernel).warps;
    const Text blockWarps = warpsText(lone.occupancy.block.warps);
    const Text why = lone.kernel.pattern.warps > 0 ? Text("You set this number of warps in this view.")
                     : warps < lone.occupancy.warpsPerSm()
                         ? Text("The grid gives the SM only {} of {}.",
                                blocksText(divideUp(warps, lone.occupancy.block.warps)), blockWarps)
                         : Text("{}. Each block has {}.", lone.room(), blockWarps);
    return {lone.named(plural(warps, "{} warp runs on one SM", "{} warps run on one SM")), why, kernel};
}

Answer threadsAnswer(const Scenario& scenario, int kernel)
{
    const LoneKernel lone{scenario, kernel};
    if (!lone.occupancy.launches())
        return lone.refusal();
    return {Text("Each block has {}, in {}", knobText(Knob::Threads, lone.kernel.threadCount()),
                 warpsText(lone.occupancy.block.warps)),
            Text("The grid has {}. A warp is a group of 32 threads that run together.", blocksText(lone.blocks())),
            kernel};
}

Text roomSentence(const Scenario& scenario, int kernel)
{
    const LoneKernel lone{scenario, kernel};
    return Text("{}.", lone.named(lone.room()));
}

Text timeSentence(const Scenario& scenario, int kernel)
{
    const Gpu gpu = gpuOf(scenario, scenario.kernels[kernel]);
    const std::optional<Prediction> alone = predictAlone(gpu, scenario.kernels[kernel]);
    if (!alone)
        return {};
    const Text time = predictedTimeText(alone->timeNs, alone->range);
    if (scenario.kernels.size() == 1 && scenario.host.empty())
        return Text("Predicted {}, {}.", time, limitText(gpu, *alone));
    return Text("{} alone: predicted {}, limited by {}.", briefKernelName(scenario, kernel), time,
                briefLimitText(gpu, *alone));
}

std::string briefKernelName(const Scenario& scenario, int kernel)
{
    return kernelLabel(scenario.kernels[kernel].name, 24);
}

Text twoSentences(const Text& first, const Text& second)
{
    if (first.empty() || second.empty())
        return first.empty() ? second : first;
    return Text::meaning("two sentences", "{} {}", first, second);
}

} // namespace warpfit
