#include "model/advice/ranking.h"

#include "model/advice/advised_kernel.h"
#include "model/advice/gain.h"
#include "model/base/pause.h"
#include "model/import/measured_time.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace warpfit {
namespace {

auto configurationOf(const Kernel& kernel)
{
    // A profile's figures differ a little from launch to launch, but a plan's are meant.
    const BlockWork work = kernel.work && !kernel.work->profile ? *kernel.work : BlockWork();
    return std::tuple(std::string_view(kernel.name), kernel.grid ? kernel.grid->count() : 0, kernel.threadCount(),
                      kernel.regs, kernel.sharedBytes(), kernel.barriers, kernel.carveoutPercent, kernel.clusterSize(),
                      work.flops, work.dramBytes, work.l2Bytes, work.sharedBytes, work.latencyNs, kernel.cooperative,
                      kernel.warpgroupRegs, kernel.tmemColumns, std::string_view(kernel.partition));
}

std::vector<Prospect> distinctLaunches(const Scenario& scenario)
{
    const KernelGpus gpus(scenario);
    std::vector<Prospect> prospects;
    std::map<decltype(configurationOf(Kernel())), int> places;
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        const Kernel& kernel = scenario.kernels[index];
        const auto [place, isNew] = places.try_emplace(configurationOf(kernel), countOf(prospects));
        Prospect& prospect = isNew ? prospects.emplace_back(Prospect{index}) : prospects[place->second];
        ++prospect.launches;
        prospect.timeNs += timeAloneNs(gpus.of(kernel), kernel);
    }
    return prospects;
}

void chooseChange(const Scenario& scenario, const AdviceContext& context, Prospect& prospect)
{
    const Kernel& kernel = scenario.kernels[prospect.kernel];
    const std::vector<Suggestion> suggestions = adviceWithoutHeadroom({scenario, prospect.kernel, context});
    // The first has the most to gain, unless a later one clearly fills more.
    const Suggestion* chosen = suggestions.data();
    for (const Suggestion& suggestion : suggestions) {
        if (!suggestion.isAside && suggestion.gain >= chosen->gain + leastGain)
            chosen = &suggestion;
    }
    const Gpu gpu = gpuOf(scenario, kernel);
    prospect.filled = filledShare(gpu, kernel);
    prospect.filledThen = chosen->changes.empty() ? prospect.filled : filledShare(gpu, chosen->changes.begin()->second);
    prospect.action = chosen->action;
    prospect.topic = chosen->topic;
    if (kernel.work)
        prospect.timeGain = chosen->gain;
}

/// Faults come first, the worst first.
std::pair<int, double> urgencyOf(const Prospect& prospect)
{
    constexpr std::array faults{AdviceTopic::Launch, AdviceTopic::Hang, AdviceTopic::Spill};
    const auto fault = static_cast<int>(faults.end() - std::ranges::find(faults, prospect.topic));
    return {fault,
            prospect.timeNs * (fault > 0 ? 1 : prospect.timeGain.value_or(prospect.filledThen - prospect.filled))};
}

} // namespace

std::vector<Prospect> rankProspects(const Scenario& scenario, const std::stop_token& stop, AdviceContext context)
{
    std::vector<Prospect> prospects = distinctLaunches(scenario);
    const KernelGpus gpus(scenario);
    const auto refused = [&](const Prospect& one) {
        return !occupancyOf(gpus.of(scenario.kernels[one.kernel]), scenario.kernels[one.kernel]).launches();
    };
    std::ranges::stable_sort(prospects, std::greater(), &Prospect::timeNs);
    std::stable_partition(prospects.begin(), prospects.end(), refused);
    prospects.resize(std::min(countOf(prospects), mostLaunchesRanked));
    if (!context.neighbours)
        context.neighbours = neighboursOf(scenario);
    for (Prospect& prospect : prospects) {
        if (mustStop(stop))
            return {};
        chooseChange(scenario, context, prospect);
    }
    std::ranges::stable_sort(prospects, std::greater(), urgencyOf);
    return prospects;
}

std::vector<int> withoutRepeats(const Scenario& scenario, std::vector<int> kernels)
{
    std::set<decltype(configurationOf(Kernel()))> seen;
    std::erase_if(kernels, [&](int index) { return !seen.insert(configurationOf(scenario.kernels[index])).second; });
    return kernels;
}

std::optional<Suggestion> idleGpuAdvice(const Scenario& scenario)
{
    const std::optional<GpuIdleness> idleness = gpuIdlenessOf(scenario);
    if (!idleness)
        return std::nullopt;
    const Text cure = idlenessCure(*idleness, scenario.kernels);
    return Suggestion{
        .topic = AdviceTopic::Idle,
        .action = idlenessHeadline(*idleness),
        .outcome = cure.empty() ? idlenessEvidence(*idleness) : Text("{} {}", idlenessEvidence(*idleness), cure),
        .caution =
            idleness->share() > 0.5 ? Text("Until then, a faster kernel only makes the GPU wait longer.") : Text(),
        .gain = idleness->share(),
        .isAside = cure.empty()};
}

Text filledText(const Prospect& prospect)
{
    const Text now = prospect.filled == 0 ? Text("cannot launch") : Text::verbatim(formatPercent(prospect.filled));
    return prospect.filledThen != prospect.filled ? Text("{} → {}", now, formatPercent(prospect.filledThen)) : now;
}

Text gainText(const Prospect& prospect)
{
    if (prospect.timeGain > 0)
        return Text("saves {}% of its time", std::lround(100 * *prospect.timeGain));
    return prospect.timeGain || prospect.filledThen <= prospect.filled || prospect.filled == 0
               ? Text()
               : Text("fills {}", filledText(prospect));
}

Json prospectToJson(const Prospect& prospect, const Text::Translate& translate)
{
    return {{"index", prospect.kernel},
            {"launches", prospect.launches},
            {"filled", prospect.filled},
            {"filled_then", prospect.filledThen},
            {"action", prospect.action.str(translate)},
            {"topic", topicKey(prospect.topic)},
            {"time_us", prospect.timeNs / 1000},
            {"time_gain", prospect.timeGain ? Json(*prospect.timeGain) : Json()}};
}

} // namespace warpfit
