#include "model/import/replay_fit.h"

#include "model/base/limits.h"
#include "model/base/pause.h"
#include "model/engine/engine.h"
#include "model/engine/stream_gap.h"
#include "model/import/block_time_fit.h"
#include "model/import/kernel_name.h"
#include "model/scenario/recorded_time.h"

namespace warpfit::importing {
namespace {

/// A launch of the profile, and what the replay makes of it.
struct ReplayLaunch {
    Kernel* kernel = nullptr;
    TimeRange recorded;
    int nextInStream = -1;
    int previousInStream = -1;
    Nanoseconds readyNs = 0;
    FittedLaunch fitted;

    Nanoseconds lateNs() const { return fitted.endNs - recorded.toNs; }
};

Text kernelCountText(std::int64_t count)
{
    return plural(count, "{} kernel", "{} kernels");
}

class ReplayFit {
public:
    ReplayFit(Scenario& scenario, const Gpu& gpu, std::stop_token stop)
        : m_scenario(scenario), m_gpu(gpu), m_rules(placementRules(gpu)), m_stop(std::move(stop)), m_blockTimes(gpu)
    {
    }

    std::vector<Text> fit()
    {
        listLaunches();
        if (m_launches.empty())
            return std::move(m_notes);
        moveNestedLaunches();
        linkStreams();
        fitFrom(0, never, -1);
        keepTheTotal();
        for (const ReplayLaunch& launch : m_launches)
            launch.kernel->blockNs = {launch.fitted.blockNs};
        chooseConnections();
        noteMisses();
        noteUnsimulated();
        return std::move(m_notes);
    }

private:
    /// Leaves out a grid so large that its refills alone would outlast any profile.
    bool canFit(const Kernel& kernel) const
    {
        if (kernel.work || !kernel.estimated.contains("block_us"))
            return false;
        const Occupancy occupancy = occupancyOf(m_gpu, kernel);
        return occupancy.launches() &&
               gridBlocks(m_gpu, kernel, occupancy) < limits::statedTimeNs / (1 + m_rules.refillNs);
    }

    void listLaunches()
    {
        int unfit = 0;
        for (Kernel& kernel : m_scenario.kernels) {
            if (hasRecordedStart(kernel) && canFit(kernel))
                m_launches.push_back({&kernel, *kernel.recorded});
            else if (hasRecordedStart(kernel))
                ++unfit;
        }
        const auto startOf = [](const ReplayLaunch& launch) { return launch.recorded.fromNs; };
        if (!std::ranges::is_sorted(m_launches, {}, startOf))
            std::ranges::stable_sort(m_launches, {}, startOf);
        for (const ReplayLaunch& launch : m_launches)
            m_endNs = std::max(m_endNs, launch.recorded.toNs);
        if (unfit > 0)
            m_notes.emplace_back(
                phrase("The replay is off for {} with no stated grid or block size, or that cannot launch."),
                kernelCountText(unfit));
    }

    /// A launch that ends before the one ahead of it in its stream did not wait for that one.
    void moveNestedLaunches()
    {
        std::set<int> taken;
        for (const Kernel& kernel : m_scenario.kernels)
            taken.insert(kernel.stream);
        std::map<int, Nanoseconds> endOfStream;
        std::multimap<Nanoseconds, int> sparesByEnd;
        int unused = 0;
        for (const ReplayLaunch& launch : m_launches) {
            Nanoseconds& endNs = endOfStream[launch.kernel->stream];
            if (launch.recorded.fromNs >= endNs || launch.recorded.toNs > endNs) {
                endNs = launch.recorded.toNs;
                continue;
            }
            if (!sparesByEnd.empty() && sparesByEnd.begin()->first + m_rules.nextKernelNs <= launch.recorded.fromNs) {
                launch.kernel->stream = sparesByEnd.extract(sparesByEnd.begin()).mapped();
            } else {
                while (taken.contains(++unused)) {
                }
                launch.kernel->stream = unused;
            }
            sparesByEnd.emplace(launch.recorded.toNs, launch.kernel->stream);
            launch.kernel->estimated.insert("stream");
        }
        const auto isMoved = [](const ReplayLaunch& launch) { return launch.kernel->estimated.contains("stream"); };
        if (const auto moved = std::ranges::count_if(m_launches, isMoved); moved > 0)
            m_notes.emplace_back(
                phrase("Moved to another stream: {} that ended before the kernel ahead in the stream did."),
                kernelCountText(moved));
    }

    /// Also takes the streams' shortest gap, where that is less than the usual one.
    void linkStreams()
    {
        std::map<int, int> lastOfStream;
        Nanoseconds leastGapNs = m_rules.nextKernelNs;
        int early = 0;
        for (int index = 0; index < countOf(m_launches); ++index) {
            ReplayLaunch& launch = m_launches[index];
            launch.previousInStream =
                std::exchange(lastOfStream.try_emplace(launch.kernel->stream, -1).first->second, index);
            if (launch.previousInStream < 0)
                continue;
            m_launches[launch.previousInStream].nextInStream = index;
            const Nanoseconds gapNs = launch.recorded.fromNs - m_launches[launch.previousInStream].recorded.toNs;
            leastGapNs = std::min(leastGapNs, gapNs);
            early += gapNs < 0 ? 1 : 0;
        }
        m_streamCount = countOf(lastOfStream);
        m_scenario.costs.erase(streamGapKey);
        if (leastGapNs < m_rules.nextKernelNs)
            m_scenario.costs[streamGapKey] = toMicroseconds(std::max(leastGapNs, m_rules.refillNs));
        m_gapNs = streamGapNs(m_scenario, m_rules);
        if (leastGapNs < m_rules.nextKernelNs)
            m_notes.emplace_back(
                phrase("Some kernels follow each other closely, so the gap in a stream is set to {} (\"{}\")."),
                formatDuration(m_gapNs), streamGapKey);
        if (early > 0)
            m_notes.emplace_back(
                phrase("{} started before the kernel ahead in the stream had ended. The replay waits for "
                       "that end, and counts only the time after it."),
                kernelCountText(early));
    }

    /// Nothing before the first launch may still run. All but one of the launches aim to end by the deadline.
    void fitFrom(int first, Nanoseconds deadlineNs, int exempt)
    {
        using Ready = std::pair<Nanoseconds, int>;
        std::priority_queue<Ready, std::vector<Ready>, std::greater<>> ready;
        for (int index = first; index < countOf(m_launches); ++index) {
            if (m_launches[index].previousInStream < first)
                ready.emplace(m_launches[index].recorded.fromNs, index);
        }
        m_blockTimes.restart();
        while (!ready.empty()) {
            if (mustStop(m_stop))
                throw Error{"", Text("The import was stopped."), {}, ErrorCode::Stopped};
            const auto [readyNs, index] = ready.top();
            ready.pop();
            ReplayLaunch& launch = m_launches[index];
            const Nanoseconds endNs = index == exempt ? m_endNs : std::min(launch.recorded.toNs, deadlineNs);
            launch.readyNs = readyNs;
            launch.fitted = m_blockTimes.add(*gridOf(m_gpu, *launch.kernel), readyNs, endNs);
            // No simulation would go further, and the clock could overflow.
            if (launch.fitted.endNs > maxSimulatedNs)
                m_blockTimes.restart();
            if (const int next = launch.nextInStream; next >= 0)
                ready.emplace(
                    std::clamp(launch.fitted.endNs + m_gapNs, m_launches[next].recorded.fromNs, maxSimulatedNs), next);
        }
    }

    int lastToEnd() const
    {
        const auto endOf = [](const ReplayLaunch& launch) { return launch.fitted.endNs; };
        return static_cast<int>(std::ranges::max_element(m_launches, {}, endOf) - m_launches.begin());
    }

    Nanoseconds overrunNs() const { return m_launches[lastToEnd()].fitted.endNs - m_endNs; }
    Nanoseconds recordedLengthNs() const { return m_endNs - m_launches.front().recorded.fromNs; }

    /// The last launch that nothing before it can hold up, among those that start before that time.
    int lastFreshStartBefore(Nanoseconds timeNs) const
    {
        int fresh = 0;
        Nanoseconds freeNs = 0;
        for (int index = 0; index < countOf(m_launches) && m_launches[index].recorded.fromNs < timeNs; ++index) {
            fresh = m_launches[index].recorded.fromNs >= freeNs ? index : fresh;
            freeNs = std::max(freeNs, m_launches[index].fitted.endNs + m_gapNs);
        }
        return fresh;
    }

    /// Launches that find no room in time can pile up past the profile's end. Then those in their way end sooner.
    void keepTheTotal()
    {
        constexpr int mostRounds = 8;
        const Nanoseconds allowedNs = recordedLengthNs() / 400;
        Nanoseconds leastNs = overrunNs();
        if (leastNs <= allowedNs)
            return;
        const int first = lastFreshStartBefore(m_endNs);
        std::vector<ReplayLaunch> best(m_launches.begin() + first, m_launches.end());
        Nanoseconds cutNs = 0;
        for (int round = 0; round < mostRounds && leastNs > allowedNs; ++round) {
            cutNs = std::min(m_endNs, cutNs + cutNs * round / mostRounds + std::abs(overrunNs()));
            fitFrom(first, m_endNs - cutNs, lastToEnd());
            if (const Nanoseconds missNs = std::abs(overrunNs()); missNs < leastNs) {
                leastNs = missNs;
                best.assign(m_launches.begin() + first, m_launches.end());
            }
        }
        std::ranges::copy(best, m_launches.begin() + first);
    }

    /// A launch that waits for its stream holds a hardware queue, which the profile's later launches may need.
    void chooseConnections()
    {
        const auto waits = [](const ReplayLaunch& launch) { return launch.readyNs > launch.recorded.fromNs; };
        const bool mayShare = m_streamCount > defaultConnections && std::ranges::any_of(m_launches, waits);
        m_scenario.connections = mayShare ? maxConnections : defaultConnections;
        if (mayShare)
            m_notes.emplace_back(
                phrase("\"connections\" is set to {}, because the start times already include any wait for a "
                       "hardware queue."),
                maxConnections);
    }

    void noteMisses()
    {
        const auto missOf = [](const ReplayLaunch& launch) { return std::abs(launch.lateNs()); };
        const auto missed = std::ranges::count_if(m_launches, [&](const ReplayLaunch& launch) {
            return missOf(launch) > launch.recorded.lengthNs() / 100 + 2 * m_rules.refillNs;
        });
        if (const ReplayLaunch& worst = *std::ranges::max_element(m_launches, {}, missOf); missed > 0)
            m_notes.emplace_back(
                worst.lateNs() > 0 ? phrase("The replay is off for {}, most of all for {}, which ends {} late. No "
                                            "block time fits them, and theirs may be far too short. The real GPU may "
                                            "have had stream priorities or uneven blocks.")
                                   : phrase("The replay is off for {}, most of all for {}, which ends {} early. No "
                                            "block time fits them, and theirs may be far too short. The real GPU may "
                                            "have had stream priorities or uneven blocks."),
                kernelCountText(missed), shortKernelName(worst.kernel->name, 40), formatDuration(missOf(worst)));
        if (std::abs(overrunNs()) > recordedLengthNs() / 100)
            m_notes.emplace_back(phrase("Warning: the replay takes {}, and the profile took {}."),
                                 formatDuration(recordedLengthNs() + overrunNs()), formatDuration(recordedLengthNs()));
    }

    void noteUnsimulated()
    {
        const auto sourceOf = [](const ReplayLaunch& launch) { return launch.fitted.source; };
        if (const auto count = std::ranges::count(m_launches, RoomSource::LikeOverlap, sourceOf); count > 0)
            m_notes.emplace_back(
                phrase("To save time, the room for {} was taken from an earlier overlap of the same kernels. "
                       "Their ends may be a little off."),
                kernelCountText(count));
        if (const auto count = std::ranges::count(m_launches, RoomSource::EvenShare, sourceOf); count > 0)
            m_notes.emplace_back(
                phrase("Warning: the profile has too many different overlaps to fit them all. For {}, an even "
                       "share of the GPU is assumed, so the replay may be off."),
                kernelCountText(count));
    }

    Scenario& m_scenario;
    const Gpu& m_gpu;
    const PlacementRules& m_rules;
    std::stop_token m_stop;
    BlockTimeFit m_blockTimes;
    std::vector<ReplayLaunch> m_launches; ///< In the order of their starts
    Nanoseconds m_endNs = 0;              ///< As recorded
    Nanoseconds m_gapNs = 0;
    int m_streamCount = 0;
    std::vector<Text> m_notes;
};

} // namespace

std::vector<Text> fitReplay(Scenario& scenario, const Gpu& gpu, const std::stop_token& stop)
{
    if (std::ranges::none_of(scenario.kernels, hasRecordedStart))
        return {};
    return ReplayFit(scenario, gpu, stop).fit();
}

void fitReplay(Import& import, const std::stop_token& stop)
{
    if (!import.profiledGpu)
        return;
    for (const Text& old : import.replayNotes)
        std::erase(import.notes, old);
    import.replayNotes = fitReplay(import.scenario, *import.profiledGpu, stop);
    import.notes.insert(import.notes.end(), import.replayNotes.begin(), import.replayNotes.end());
}

} // namespace warpfit::importing
