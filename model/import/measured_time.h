#pragma once

#include "model/base/text.h"
#include "model/scenario/scenario.h"

namespace warpfit {

// What a profile's own times say. Nothing here is simulated.

/// When each kernel ran; one with no recorded start gets no length. Empty where fewer than two have one, as in a
/// profile from Nsight Compute.
std::vector<TimeRange> measuredTimeline(const std::vector<Kernel>& kernels);

/// The time between a profile's first kernel and its last in which none ran.
struct GpuIdleness {
    Nanoseconds spanNs = 0;
    Nanoseconds idleNs = 0;
    Nanoseconds inPausesNs = 0; ///< The part in gaps too long to be the cost of a launch
    Nanoseconds longestGapNs = 0;
    int afterLongestGap = 0; ///< A kernel
    int gaps = 0;

    double share() const { return ratio(idleNs, spanNs); }
};

/// Nothing without a timeline, or where the scenario holds only some of a profile's kernels.
std::optional<GpuIdleness> gpuIdlenessOf(const Scenario& scenario);

/// "The GPU is idle 91% of the time"
Text idlenessHeadline(const GpuIdleness& idleness);
/// The figures behind that.
Text idlenessEvidence(const GpuIdleness& idleness);
/// Empty where there is too little idle time to cure.
Text idlenessCure(const GpuIdleness& idleness, const std::vector<Kernel>& kernels);

/// Says in the scenario's note that kernels of its profile were left out, so that their time is not taken as idle.
void markAsPartOfProfile(Scenario& scenario);

/// The scenario's note, to be shown. That mark is read back from files, so they have it in English in any language.
Text markedNoteText(const Scenario& scenario);

/// For each kernel, one of another stream that runs beside it, or -1. All launches of a name get the same answer,
/// from their whole time.
std::vector<int> neighboursIn(const std::vector<Kernel>& kernels, const std::vector<TimeRange>& timeline);

/// All launches of one name.
struct KernelTime {
    int kernel = 0; ///< The longest of them
    std::int64_t launches = 0;
    double timeNs = 0;
    double share = 0; ///< Of the sum over all kernels
    int neighbour = -1;
};

/// Most first. Each kernel is one launch, unless there are counts.
std::vector<KernelTime> timeByKernel(const std::vector<Kernel>& kernels, const std::vector<Nanoseconds>& durationsNs,
                                     const std::vector<int>& launchCounts = {});

} // namespace warpfit
