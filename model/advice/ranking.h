#pragma once

#include "model/advice/advice_context.h"
#include "model/advice/suggestion.h"

#include <stop_token>

namespace warpfit {

/// Only this many different launches are ranked: those that take longest.
constexpr int mostLaunchesRanked = 1000;

/// The launches of one kernel in one configuration, and the change that would gain most.
struct Prospect {
    int kernel = 0; ///< The first of those launches
    int launches = 0;
    double timeNs = 0;     ///< Of all of them: predicted, recorded, or whole waves times the mean block time
    double filled = 0;     ///< The share of the GPU's warp slots in use over those waves
    double filledThen = 0; ///< Likewise, after the change
    Text action;           ///< The change, or why none is offered
    AdviceTopic topic = AdviceTopic::Leave;
    std::optional<double> timeGain; ///< With `work`: the share of the time that the change is predicted to save
};

/// Where to start among many kernels: those that cannot launch, hang or spill, then by the time that a change is
/// predicted to save. Without `work`, the time multiplied by the rise in `filled` stands in, which is no forecast.
std::vector<Prospect> rankProspects(const Scenario& scenario, const std::stop_token& stop = {},
                                    AdviceContext context = {});

/// Those kernels, without the later launches of one kernel in one configuration.
std::vector<int> withoutRepeats(const Scenario& scenario, std::vector<int> kernels);

/// What comes before any kernel, for a profile with recorded start times: how long the GPU was idle, and the cure.
/// Its gain is the idle share.
std::optional<Suggestion> idleGpuAdvice(const Scenario& scenario);

/// "50% → 100%", or one figure where nothing is offered.
Text filledText(const Prospect& prospect);
/// "saves 20% of its time", or without `work` "fills 50% → 100%"; empty where nothing is gained.
Text gainText(const Prospect& prospect);

Json prospectToJson(const Prospect& prospect, const Text::Translate& translate = {});

} // namespace warpfit
