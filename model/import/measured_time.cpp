#include "model/import/measured_time.h"

#include "model/base/words.h"
#include "model/import/kernel_name.h"
#include "model/scenario/recorded_time.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace warpfit {
namespace {

/// Less idle time, or less time beside another kernel, is not worth a word.
constexpr double noticeableShare = 0.05;
/// A launch takes the CPU a few microseconds, and some tens with Python and a profiler. Several times that is a pause.
constexpr Nanoseconds longestLaunchGapNs = 500'000;
/// Saved scenarios are known by these very words.
constexpr const char* partOfProfileNote = phrase("These are only some of the profile's kernels.");

std::vector<int> inStartOrder(const std::vector<TimeRange>& timeline)
{
    std::vector<int> order;
    for (int index = 0; index < countOf(timeline); ++index) {
        if (timeline[index].lengthNs() > 0)
            order.push_back(index);
    }
    const auto startOf = [&](int index) { return timeline[index].fromNs; };
    if (!std::ranges::is_sorted(order, {}, startOf))
        std::ranges::stable_sort(order, {}, startOf);
    return order;
}

/// Of the launches so far, the one that ends last, and the one that does among the other streams.
class LastToEnd {
public:
    LastToEnd(const std::vector<Kernel>& kernels, const std::vector<TimeRange>& timeline)
        : m_kernels(kernels), m_timeline(timeline)
    {
    }

    int outsideStreamOf(int launch) const { return sharesStream(launch, m_last) ? m_elsewhere : m_last; }

    void add(int launch)
    {
        const bool elsewhere = !sharesStream(launch, m_last);
        const int other = outlasts(launch, m_last) ? std::exchange(m_last, launch) : launch;
        if (elsewhere && other >= 0 && (other != launch || outlasts(other, m_elsewhere)))
            m_elsewhere = other;
    }

private:
    bool sharesStream(int one, int other) const
    {
        return other >= 0 && m_kernels[one].stream == m_kernels[other].stream;
    }
    bool outlasts(int one, int other) const { return other < 0 || m_timeline[one].toNs > m_timeline[other].toNs; }

    const std::vector<Kernel>& m_kernels;
    const std::vector<TimeRange>& m_timeline;
    int m_last = -1;
    int m_elsewhere = -1;
};

} // namespace

std::vector<TimeRange> measuredTimeline(const std::vector<Kernel>& kernels)
{
    std::vector<TimeRange> timeline;
    timeline.reserve(kernels.size());
    for (const Kernel& kernel : kernels)
        timeline.push_back(hasRecordedStart(kernel) ? *kernel.recorded : TimeRange{0, 0});
    if (std::ranges::count_if(timeline, [](TimeRange time) { return time.lengthNs() > 0; }) < 2)
        timeline.clear();
    return timeline;
}

std::optional<GpuIdleness> gpuIdlenessOf(const Scenario& scenario)
{
    const std::vector<TimeRange> timeline = measuredTimeline(scenario.kernels);
    if (timeline.empty() || scenario.note.find(partOfProfileNote) != std::string::npos)
        return std::nullopt;
    const std::vector<int> order = inStartOrder(timeline);
    const Nanoseconds firstNs = timeline[order[0]].fromNs;
    GpuIdleness idleness;
    for (const int index : order) {
        const Nanoseconds gapNs = timeline[index].fromNs - firstNs - idleness.spanNs;
        idleness.spanNs = std::max(idleness.spanNs, timeline[index].toNs - firstNs);
        if (gapNs <= 0)
            continue;
        ++idleness.gaps;
        idleness.idleNs += gapNs;
        idleness.inPausesNs += gapNs > longestLaunchGapNs ? gapNs : 0;
        if (gapNs > idleness.longestGapNs) {
            idleness.longestGapNs = gapNs;
            idleness.afterLongestGap = index;
        }
    }
    return idleness;
}

Text idlenessHeadline(const GpuIdleness& idleness)
{
    if (idleness.idleNs == 0)
        return Text("The GPU is never idle");
    if (idleness.share() < 0.01)
        return Text("The GPU is idle under 1% of the time");
    if (idleness.share() > 0.99)
        return Text("The GPU is idle over 99% of the time");
    return Text("The GPU is idle {}% of the time", std::lround(100 * idleness.share()));
}

Text idlenessEvidence(const GpuIdleness& idleness)
{
    return Text(idleness.idleNs == 0 ? phrase("Measured: kernels run for all of {1}.")
                                     : phrase("Measured: kernels run for {0} of {1}. Memory copies count as idle."),
                formatDuration(idleness.spanNs - idleness.idleNs), formatDuration(idleness.spanNs));
}

Text idlenessCure(const GpuIdleness& idleness, const std::vector<Kernel>& kernels)
{
    if (idleness.share() < noticeableShare)
        return {};
    if (2 * idleness.inPausesNs > idleness.idleNs)
        return Text("Most of it is in long pauses, the longest {} before {}. Look there for data loading, a copy or a "
                    "synchronization, and let it overlap with the kernels.",
                    formatDuration(idleness.longestGapNs), shortKernelName(kernels[idleness.afterLongestGap].name, 40));
    return Text("It waits {} on average for the next launch; a profiler makes such gaps longer. Launch the kernels as "
                "one CUDA graph, fuse small ones, or give each more work.",
                formatDuration(idleness.idleNs / idleness.gaps));
}

void markAsPartOfProfile(Scenario& scenario)
{
    if (scenario.note.find(partOfProfileNote) == std::string::npos)
        scenario.note.append(scenario.note.empty() ? "" : " ").append(partOfProfileNote);
}

Text markedNoteText(const Scenario& scenario)
{
    std::string_view own = scenario.note;
    if (!own.ends_with(partOfProfileNote))
        return Text::verbatim(own);
    own = withoutSpaces(own.substr(0, own.rfind(partOfProfileNote)));
    return own.empty() ? Text(partOfProfileNote) : Text("{} {}", own, Text(partOfProfileNote));
}

std::vector<int> neighboursIn(const std::vector<Kernel>& kernels, const std::vector<TimeRange>& timeline)
{
    struct Company {
        double timeNs = 0;
        double sharedNs = 0;
        Nanoseconds longestNs = 0;
        int neighbour = -1;
    };
    std::vector<int> neighbours(kernels.size(), -1);
    std::map<std::string_view, Company> byName;
    LastToEnd running(kernels, timeline);
    for (const int launch : inStartOrder(timeline)) {
        const int other = running.outsideStreamOf(launch);
        running.add(launch);
        const Nanoseconds sharedNs =
            other < 0 ? 0 : std::min(timeline[launch].toNs, timeline[other].toNs) - timeline[launch].fromNs;
        if (sharedNs <= 0)
            continue;
        for (const auto& [self, neighbour] : {std::pair{launch, other}, {other, launch}}) {
            Company& company = byName[kernels[self].name];
            company.sharedNs += static_cast<double>(sharedNs);
            if (sharedNs > company.longestNs) {
                company.longestNs = sharedNs;
                company.neighbour = neighbour;
            }
        }
    }
    for (int index = 0; index < countOf(timeline); ++index) {
        if (const auto found = byName.find(kernels[index].name); found != byName.end())
            found->second.timeNs += static_cast<double>(timeline[index].lengthNs());
    }
    for (int index = 0; index < countOf(timeline); ++index) {
        const auto found = byName.find(kernels[index].name);
        if (found != byName.end() && found->second.sharedNs >= noticeableShare * found->second.timeNs)
            neighbours[index] = found->second.neighbour;
    }
    return neighbours;
}

std::vector<KernelTime> timeByKernel(const std::vector<Kernel>& kernels, const std::vector<Nanoseconds>& durationsNs,
                                     const std::vector<int>& launchCounts)
{
    const std::vector<int> neighbours = neighboursIn(kernels, measuredTimeline(kernels));
    std::vector<KernelTime> rows;
    std::map<std::string_view, std::size_t> rowOf;
    double totalNs = 0;
    for (int index = 0; index < countOf(durationsNs); ++index) {
        if (durationsNs[index] == 0)
            continue;
        const auto [place, isNew] = rowOf.try_emplace(kernels[index].name, rows.size());
        KernelTime& row = isNew ? rows.emplace_back(KernelTime{.kernel = index, .neighbour = neighbours[index]})
                                : rows[place->second];
        const int launches = launchCounts.empty() ? 1 : launchCounts[index];
        const double timeNs = static_cast<double>(durationsNs[index]) * launches;
        row.launches += launches;
        row.timeNs += timeNs;
        totalNs += timeNs;
        if (durationsNs[index] > durationsNs[row.kernel])
            row.kernel = index;
    }
    for (KernelTime& row : rows)
        row.share = row.timeNs / totalNs;
    std::ranges::stable_sort(rows, std::greater(), &KernelTime::timeNs);
    return rows;
}

} // namespace warpfit
