#pragma once

#include "model/import/distinct_names.h"
#include "model/import/import.h"
#include "model/occupancy/occupancy.h"

namespace warpfit {

/// A kernel of one build or profile.
struct BuiltKernel {
    Kernel kernel; ///< Of a profile's launches, one with the figures that took the most time
    Occupancy occupancy;
    std::optional<int> spillBytes;     ///< Where the file states spills
    std::optional<Nanoseconds> timeNs; ///< The mean of its measured launches
    std::int64_t launches = 0;         ///< Those with a time
};

enum class ChangeVerdict : std::uint8_t { Worse, Better, Changed, Added, Removed };

struct KernelChange {
    std::optional<BuiltKernel> before;
    std::optional<BuiltKernel> after;
    ChangeVerdict verdict = ChangeVerdict::Changed;
    std::vector<Text> reasons;

    const Kernel& kernel() const { return after ? after->kernel : before->kernel; }
};

struct BuildDiff {
    Gpu gpu;
    std::vector<KernelChange> changes; ///< In the order of ChangeVerdict
    int unchanged = 0;
    std::vector<Text> notes;
    DistinctNames names; ///< Of KernelChange::kernel

    int count(ChangeVerdict verdict) const;
};

/// A mean time has changed once it differs by more than both of these.
constexpr double noticedTimeShare = 0.1;
constexpr Nanoseconds noticedTimeNs = 1000;

/// On the GPU of `after`. It is an error where they have no kernel in common, since that would always pass.
Result<BuildDiff> diffBuilds(const Import& before, const Import& after);

Json kernelChangeToJson(const KernelChange& change, const Text::Translate& translate = {});

} // namespace warpfit
