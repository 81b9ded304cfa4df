#include "model/advice/kernel_advice.h"

#include "model/advice/cut.h"
#include "model/advice/division.h"
#include "model/advice/gain.h"
#include "model/advice/headroom.h"
#include "model/advice/launch_shape.h"
#include "model/advice/register_bounds.h"
#include "model/advice/verdict.h"
#include "model/occupancy/launch_error.h"

#include <cmath>

namespace warpfit {
namespace {

std::optional<Suggestion> launchAdvice(const AdvisedKernel& subject)
{
    const auto error = explainLaunchError(subject.gpu, subject.kernel);
    if (!error)
        return std::nullopt;
    if (!error->nearest)
        return Suggestion{AdviceTopic::Launch, Text("No nearby launch runs on this GPU"), error->cause};
    Suggestion suggestion = subject.suggest(AdviceTopic::Launch, error->cure, *error->nearest);
    if (error->nearest->regs < subject.kernel.regs)
        addLaunchBounds(suggestion, subject, occupancyOf(subject.gpu, *error->nearest).blocksPerSm);
    return suggestion;
}

/// The driver refuses a block that the source does not allow.
std::optional<Suggestion> sourceLimitAdvice(const AdvisedKernel& subject)
{
    if (!subject.source || !subject.source->entry.threads)
        return std::nullopt;
    const PtxEntry& entry = subject.source->entry;
    const int allowed = static_cast<int>(entry.threads->count());
    const int threads = subject.kernel.threadCount();
    if (entry.requiresThreads ? threads == allowed : threads <= allowed)
        return std::nullopt;
    Suggestion suggestion =
        subject.suggest(AdviceTopic::Launch, Text("Use {} per block", knobText(Knob::Threads, allowed)),
                        withBlockSize(subject.kernel, allowed));
    suggestion.outcome =
        Text("The bound in its source refuses a launch with {}. Then: {}", threads, suggestion.outcome);
    return suggestion;
}

tl::expected<Suggestion, Obstacle> checkedCut(const AdvisedKernel& subject, AdviceTopic topic, const Kernel& cut)
{
    // What gains a third block. More means another design, whose worth only a predicted time can tell.
    constexpr double mostSharedCut = 0.35;
    const Kernel& kernel = subject.kernel;
    auto suggestion = cut.regs < kernel.regs ? registerCutAdvice(subject, topic, cut)
                                             : subject.suggest(topic, cutText(kernel, cut), cut);
    if (!suggestion || cut.sharedBytes() == kernel.sharedBytes())
        return suggestion;
    if (!kernel.work && ratio(cut.sharedBytes(), kernel.sharedBytes()) < 1 - mostSharedCut)
        return tl::unexpected(Obstacle{Text("Leave it: with so much less shared memory it would be another kernel"),
                                       Text("{} per SM would need {} in place of {}.",
                                            blocksText(occupancyOf(subject.gpu, cut).blocksPerSm),
                                            formatBytes(cut.sharedBytes()), formatBytes(kernel.sharedBytes()))});
    const Text traffic =
        Text("This assumes that each block keeps its work. A smaller tile or fewer stages can cost more "
             "than the extra blocks gain.");
    suggestion->caution = suggestion->caution.empty() ? traffic : Text("{} {}", suggestion->caution, traffic);
    return suggestion;
}

struct CutSearch {
    std::optional<Suggestion> best;
    std::optional<Obstacle> obstacle;
};

/// The smallest cut that gains enough. With `work`, a deeper one replaces it if that gains enough more.
CutSearch searchCuts(const AdvisedKernel& subject)
{
    CutSearch search;
    if (subject.isOneWave())
        return search;
    const Kernel& kernel = subject.kernel;
    AdviceTopic topic = AdviceTopic::GainBlock;
    for (auto cut = smallestCut(subject.gpu, kernel, subject.now.blocksPerSm + 1); cut;
         cut = smallestCut(subject.gpu, kernel, occupancyOf(subject.gpu, *cut).blocksPerSm + 1)) {
        const double needed = leastGain + (search.best ? search.best->gain : 0);
        if (gainOf(subject.gpu, kernel, *cut) >= needed) {
            const auto suggestion = checkedCut(subject, topic, *cut);
            if (!suggestion)
                return {search.best, suggestion.error()};
            if (suggestion->gain >= needed)
                search.best = *suggestion;
            else
                search.obstacle = {Text("Leave it: fewer registers would cost about what they gain")};
        }
        if (search.best && !kernel.work)
            break;
        // One more block often only empties the last wave a little, and it takes a deeper cut to remove it.
        if (kernel.grid && !kernel.work)
            topic = AdviceTopic::SaveWave;
    }
    return search;
}

/// For one who plans a larger grid.
std::optional<Suggestion> largerGridAside(const AdvisedKernel& subject)
{
    const auto cut = smallestCut(subject.gpu, subject.kernel, subject.now.blocksPerSm + 1);
    if (!subject.isOneWave() || !cut || cut->regs < subject.kernel.regs || subject.kernel.work ||
        blocksPerWave(subject.gpu, *cut, occupancyOf(subject.gpu, *cut)) == subject.wave())
        return std::nullopt;
    auto suggestion = checkedCut(subject, AdviceTopic::GainBlock, *cut);
    if (!suggestion)
        return std::nullopt;
    suggestion->outcome =
        Text("{} The grid fits in one wave already, so only a larger one gains.", suggestion->outcome);
    suggestion->isAside = true;
    return *suggestion;
}

/// Drops what would save a measured kernel less than its launch costs, even if the time followed the filled slots.
std::optional<Obstacle> dropTinySavings(std::vector<Suggestion>& suggestions, const AdvisedKernel& subject)
{
    constexpr Nanoseconds launchCostNs = 5000;
    const Kernel& kernel = subject.kernel;
    if (kernel.work || !kernel.recorded)
        return std::nullopt;
    // An edit may have made it longer than it was recorded.
    const double timeNs = std::max(timeAloneNs(subject.gpu, kernel), timeOfWavesNs(subject.gpu, kernel));
    const auto savesLittle = [&](const Suggestion& one) {
        return !one.isAside && (one.changes.empty() ? 1 : one.gain) * timeNs < launchCostNs;
    };
    if (std::erase_if(suggestions, savesLittle) == 0)
        return std::nullopt;
    return Obstacle{
        Text("Leave it: there is under {} to gain", formatDuration(launchCostNs)),
        Text("It takes only {}. Fusing it with another kernel may save more.", formatDuration(std::llround(timeNs)))};
}

std::vector<Suggestion> tuningAdvice(const AdvisedKernel& subject)
{
    const CutSearch cuts = searchCuts(subject);
    std::vector<Suggestion> suggestions;
    for (const auto& cut : {cuts.best, largerGridAside(subject)}) {
        if (cut)
            suggestions.push_back(*cut);
    }
    for (const auto adviser : {blockSizeAdvice, gridAdvice})
        std::ranges::move(adviser(subject), std::back_inserter(suggestions));
    const std::optional<Obstacle> tooShort = dropTinySavings(suggestions, subject);
    if (subject.kernel.work)
        std::ranges::stable_sort(suggestions, std::greater(), &Suggestion::gain);
    const auto asides = std::stable_partition(suggestions.begin(), suggestions.end(),
                                              [](const Suggestion& one) { return !one.isAside; });
    if (asides == suggestions.begin())
        suggestions.insert(asides, leaveItAdvice(subject, tooShort ? tooShort : cuts.obstacle));
    else if (subject.kernel.work)
        suggestions.insert(asides, limitAdvice(subject));
    return suggestions;
}

/// Triton asks for its shared memory itself, and has a keyword in place of launch bounds.
void writeForTriton(Suggestion& suggestion, const AdvisedKernel& subject)
{
    suggestion.code.clear();
    const auto changed = suggestion.changes.find(subject.index);
    if (changed == suggestion.changes.end() || changed->second.regs >= subject.kernel.regs)
        return;
    suggestion.code = {"maxnreg=" + std::to_string(changed->second.regs)};
    suggestion.caution = Text("Cutting registers can spill to local memory: check the compiled kernel's n_spills.");
}

} // namespace

std::vector<Suggestion> adviceWithoutHeadroom(const AdvisedKernel& subject)
{
    for (const auto repair : {sourceLimitAdvice, launchAdvice, goBackAdvice}) {
        if (const auto suggestion = repair(subject))
            return {*suggestion};
    }
    return tuningAdvice(subject);
}

std::vector<Suggestion> kernelAdvice(const Scenario& scenario, int index, const AdviceContext& context)
{
    const AdvisedKernel subject(scenario, index, context);
    std::vector<Suggestion> suggestions = adviceWithoutHeadroom(subject);
    const AdviceTopic topic = suggestions[0].topic;
    if (topic != AdviceTopic::Launch && topic != AdviceTopic::Hang && topic != AdviceTopic::Spill) {
        for (const Knob knob : {Knob::Registers, Knob::Shared})
            suggestions.emplace_back(headroomAdvice(subject, knob)).isAside = true;
    }
    if (context.isTriton)
        std::ranges::for_each(suggestions, [&](Suggestion& one) { writeForTriton(one, subject); });
    return suggestions;
}

} // namespace warpfit
