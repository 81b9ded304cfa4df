#include "model/analysis/replay.h"

#include "model/scenario/recorded_time.h"

#include <cmath>
#include <map>

namespace warpfit {
namespace {

/// A simulation's time 0 is its first launch.
Nanoseconds replayOriginNs(const Scenario& scenario, const Simulation* simulation)
{
    Nanoseconds firstNs = never;
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        if (simulation == nullptr || simulation->kernels[index].launched())
            firstNs = std::min(firstNs, scenario.kernels[index].launchNs);
    }
    return firstNs == never ? 0 : firstNs;
}

Text replayedTimeText(TimeRange time, bool hasStart)
{
    return hasStart ? Text("{} to {}", formatDuration(time.fromNs), formatDuration(time.toNs))
                    : Text("{} long", formatDuration(time.lengthNs()));
}

Text replayDifferenceText(double simulatedNs, double recordedNs)
{
    const double change = ratio(simulatedNs - recordedNs, recordedNs);
    if (std::abs(change) < 0.001 && recordedNs > 0)
        return Text("the simulation is within 0.1% of that");
    return Text(change > 0 ? phrase("the simulation is {} longer") : phrase("the simulation is {} shorter"),
                formatPercent(std::abs(change)));
}

} // namespace

Replay replayOf(const Scenario& scenario, const Simulation* simulation)
{
    Replay replay;
    const Nanoseconds originNs = replayOriginNs(scenario, simulation);
    std::map<int, int> indexOfStream;
    TimeRange span{never, -never};
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        const Kernel& kernel = scenario.kernels[index];
        const bool isSimulated = simulation != nullptr && simulation->kernels[index].launched();
        if (!kernel.recorded || (!isSimulated && !hasRecordedStart(kernel)))
            continue;
        const auto [stream, isNew] = indexOfStream.try_emplace(kernel.stream, countOf(replay.streams));
        if (isNew)
            replay.streams.push_back(kernel.stream);
        ReplayedKernel each{index, stream->second, hasRecordedStart(kernel)};
        if (isSimulated)
            each.simulated = {simulation->kernels[index].startNs, simulation->kernels[index].endNs};
        const Nanoseconds fromNs = each.hasStart ? kernel.recorded->fromNs - originNs : each.simulated.fromNs;
        each.recorded = {fromNs, fromNs + kernel.recorded->lengthNs()};
        span = {std::min(span.fromNs, fromNs), std::max(span.toNs, each.recorded.toNs)};
        replay.kernels.push_back(each);
    }
    if (!replay.kernels.empty() && std::ranges::all_of(replay.kernels, &ReplayedKernel::hasStart))
        replay.span = span;
    return replay;
}

Text recordedTimeText(const ReplayedKernel& kernel)
{
    return replayedTimeText(kernel.recorded, kernel.hasStart);
}

Text simulatedTimeText(const ReplayedKernel& kernel)
{
    return kernel.simulated.lengthNs() > 0 ? replayedTimeText(kernel.simulated, kernel.hasStart) : Text("not run");
}

Text replayText(const Scenario& scenario, const Replay& replay)
{
    if (replay.kernels.empty())
        return {};
    double recordedNs = 0;
    double simulatedNs = 0;
    TimeRange simulated{never, 0};
    for (const ReplayedKernel& kernel : replay.kernels) {
        recordedNs += static_cast<double>(kernel.recorded.lengthNs());
        simulatedNs += static_cast<double>(kernel.simulated.lengthNs());
        if (kernel.simulated.lengthNs() > 0)
            simulated = {std::min(simulated.fromNs, kernel.simulated.fromNs),
                         std::max(simulated.toNs, kernel.simulated.toNs)};
    }
    const Text which = replay.kernels.size() == scenario.kernels.size()
                           ? Text("Recorded in the profile")
                           : Text("Recorded in the profile, for {} of the kernels", replay.kernels.size());
    if (!replay.span) {
        const Text recorded = Text("{}: durations that add up to {}, with no start times", which,
                                   formatDuration(std::llround(std::min(recordedNs, static_cast<double>(never)))));
        // They were measured one at a time, and kernels that now overlap slow each other.
        const bool overlaps = simulated.toNs > 0 && simulatedNs > static_cast<double>(simulated.lengthNs());
        return overlaps ? Text("{}.", recorded)
                        : Text("{}; {}.", recorded, replayDifferenceText(simulatedNs, recordedNs));
    }
    const Nanoseconds lengthNs = replay.span->lengthNs();
    if (simulated.toNs == 0 || lengthNs == 0)
        return Text("{}: {} in all.", which, formatDuration(lengthNs));
    return Text("{}: {} in all; {}.", which, formatDuration(lengthNs),
                replayDifferenceText(static_cast<double>(simulated.lengthNs()), static_cast<double>(lengthNs)));
}

} // namespace warpfit
