#include "model/simulation/time_notes.h"

#include "model/host/host_run.h"
#include "model/occupancy/occupancy.h"
#include "model/prediction/bound_words.h"
#include "model/simulation/timing_summary.h"
#include "model/speed/block_cost.h"

namespace warpfit {
namespace {

/// An import's block times are right only for the launch as it was recorded.
bool strayedFromRecording(const Scenario& scenario, const Simulation& simulation)
{
    // A profile may hold several launches of a kernel, of which one was recorded.
    std::map<int, bool> matches;
    for (const StreamWork& launch : simulation.run->work) {
        if (launch.blockCount == 0)
            continue;
        const Kernel& kernel = scenario.kernels[launch.kernel];
        if (kernel.work || !kernel.recorded)
            continue;
        constexpr Nanoseconds roundingNs = 200;
        const Nanoseconds recordedNs = kernel.recorded->lengthNs();
        matches[launch.kernel] |= std::abs(launch.endNs - launch.startNs - recordedNs) <= recordedNs / 50 + roundingNs;
    }
    return std::ranges::any_of(matches, [](const auto& kernel) { return !kernel.second; });
}

class TimeNoteFinder {
public:
    TimeNoteFinder(const Scenario& scenario, const Simulation& simulation)
        : m_scenario(scenario), m_gpu(scenario.gpu), m_simulation(simulation)
    {
    }

    std::vector<Text> find(const TriedEdits& tried)
    {
        findFixedTimes(tried);
        if (!anyStatesWork(m_scenario))
            return std::move(m_notes);
        if (tried.resizedBlocks)
            m_notes.emplace_back(
                phrase("Work is per block: each block still does as much as before, now with more or fewer "
                       "threads. The grid has not changed with it."));
        noteWork(
            [](const Kernel& kernel) { return !kernel.grid; },
            phrase("The grid of {} is one wave, so fewer blocks per SM also means less work. To compare times, state a "
                   "grid."));
        findMissingUnits();
        noteWork(
            [&](const Kernel& kernel) { return kernel.work->profile && kernel.work->profile->gpu != m_gpu.id; },
            phrase("The profile of {} is from another GPU. Its times are scaled by the two GPUs' peak rates, which is "
                   "rough."));
        noteWork(
            [](const Kernel& kernel) { return kernel.work->profile && kernel.work->profile->latencyRange; },
            phrase("For {}, a part of the GPU was full in the profile, which hides how fast a block is alone. Times at "
                   "other occupancies may come with a range."));
        noteWork([](const Kernel& kernel) { return !kernel.work->latencyNs; },
                 phrase("The latency of {} is estimated from the work. State \"latency_us\" if you know it."));
        findAssumedRates();
        return std::move(m_notes);
    }

private:
    /// Those that ran. A profile launches the same kernel many times, and it is named once.
    template <typename Test>
    Text namesWhere(const Test& test) const
    {
        constexpr int mostNamed = 3;
        std::set<std::string_view> seen;
        std::vector<Text> names;
        for (int index = 0; index < countOf(m_scenario.kernels); ++index) {
            const Kernel& kernel = m_scenario.kernels[index];
            if (m_simulation.kernels[index].launched() && test(kernel) && seen.insert(kernel.name).second &&
                countOf(names) < mostNamed)
                names.push_back(Text::verbatim(shortened(kernel.name, 24)));
        }
        if (countOf(seen) > mostNamed)
            names.back() = plural(countOf(seen) - mostNamed + 1, "{} other", "{} others");
        return names.empty() ? Text() : listText(names);
    }

    /// The pattern's first argument names the kernels with work that pass the test, if there are any.
    template <typename Test, typename... Arguments>
    void noteWork(const Test& test, const char* pattern, const Arguments&... arguments)
    {
        if (const Text names = namesWhere([&](const Kernel& kernel) { return kernel.work && test(kernel); });
            !names.empty())
            m_notes.emplace_back(pattern, names, arguments...);
    }

    void findFixedTimes(const TriedEdits& tried)
    {
        const Text fixed = namesWhere([](const Kernel& kernel) { return !kernel.work; });
        if (fixed.empty())
            return;
        const Text cure = Text("For a real prediction, state the \"work\" that each block does.");
        if (anyStatesWork(m_scenario))
            m_notes.emplace_back(
                phrase("The block times of {} were held fixed: they slow nothing, and nothing slows them. {}"), fixed,
                cure);
        else if (launchesOverlap(m_simulation))
            m_notes.emplace_back(phrase("Block times were held fixed, so overlap looks free. {}"), cure);
        else if (tried.changedOccupancy || strayedFromRecording(m_scenario, m_simulation))
            m_notes.emplace_back(phrase("Block times were held fixed, whatever the occupancy. {}"), cure);
    }

    static bool computes(const BlockWork& work) { return work.flops > 0 || (work.profile && work.profile->unitUs > 0); }

    void findMissingUnits()
    {
        for (int index = 0; index < countOf(mathUnitKeys); ++index) {
            const auto unit = static_cast<MathUnit>(index);
            if (flopsPerClock(m_gpu, unit) == 0)
                noteWork([&](const Kernel& kernel) { return kernel.work->unit == unit && computes(*kernel.work); },
                         phrase("This GPU has no {1} units, so the arithmetic of {0} is counted at the FP32 rate."),
                         unitText(unit));
        }
    }

    /// Only those that some kernel's time depends on. On its own GPU, a profile has measured them.
    void findAssumedRates()
    {
        std::set<std::string> used;
        for (int index = 0; index < countOf(m_scenario.kernels); ++index) {
            const std::optional<BlockWork>& work = m_scenario.kernels[index].work;
            if (!work || (work->profile && work->profile->gpu == m_gpu.id))
                continue;
            if (computes(*work))
                used.insert(std::string(mathUnitKeys[static_cast<std::size_t>(work->unit)]) + "_flops_per_clock");
            if (computes(*work) || work->sharedBytes > 0 || work->profile)
                used.insert("clock_mhz");
            if (work->dramBytes > 0)
                used.insert("mem_bandwidth_gb_s");
            if (work->l2Bytes > work->dramBytes || m_simulation.kernels[index].bound == Bound::L2)
                used.insert("l2_bandwidth_gb_s");
            if (!work->latencyNs && work->dramBytes + work->l2Bytes > 0)
                used.insert("load_ns");
        }
        std::vector<Text> assumed;
        for (const std::string& key : used) {
            if (m_gpu.unverified.contains(key))
                assumed.emplace_back(phrase("\"{}\""), key);
        }
        if (!assumed.empty())
            m_notes.emplace_back(phrase("The prediction rests on unverified rates of this GPU: {}."),
                                 listText(assumed));
    }

    const Scenario& m_scenario;
    const Gpu& m_gpu;
    const Simulation& m_simulation;
    std::vector<Text> m_notes;
};

} // namespace

void TriedEdits::add(const Scenario& before, const Scenario& after)
{
    if (before.kernels.size() != after.kernels.size())
        return;
    const bool isSameGpu = before.gpu == after.gpu;
    for (std::size_t index = 0; index < after.kernels.size(); ++index) {
        const Kernel& was = before.kernels[index];
        const Kernel& is = after.kernels[index];
        if (was.name != is.name || (isSameGpu && was == is))
            continue;
        if (was.work != is.work)
            resizedBlocks = false;
        else if (is.work)
            resizedBlocks = resizedBlocks || was.threadCount() != is.threadCount();
        else if (!changedOccupancy)
            changedOccupancy = occupancyOf(before.gpu, was).blocksPerSm != occupancyOf(after.gpu, is).blocksPerSm;
    }
}

std::vector<Text> timeNotes(const Scenario& scenario, const Simulation& simulation, const TriedEdits& tried)
{
    return TimeNoteFinder(scenario, simulation).find(tried);
}

} // namespace warpfit
