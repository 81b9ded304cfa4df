#pragma once

#include "model/base/numbers.h"

#include <algorithm>
#include <compare>
#include <set>
#include <string>
#include <vector>

namespace warpfit {

constexpr int maxSubPartitions = 4;

struct ComputeCapability {
    int major = 0;
    int minor = 0;

    std::string str() const { return std::to_string(major) + "." + std::to_string(minor); }
    auto operator<=>(const ComputeCapability&) const = default;
};

/// A GPU's limits: a preset from resources/gpus, with whatever the user changed. gpu_fields.h names each in files.
struct Gpu {
    std::string id; ///< The preset's
    std::string name;
    std::string family;
    ComputeCapability cc;

    int sms = 0;
    int maxWarpsPerSm = 0;
    int maxBlocksPerSm = 0;
    int maxThreadsPerBlock = 0;
    int subPartitions = 0;
    int barriersPerSm = 0; ///< 0 where barriers set no limit

    int regsPerSm = 0;
    int regsPerBlock = 0;
    int maxRegsPerThread = 0;
    int regUnitPerWarp = 0;
    int launchCheckPartitions = 0; ///< 6.0 has 2 sub-partitions, yet refuses a block that would not fit on 4

    int sharedBytesPerSm = 0;
    int sharedBytesPerBlock = 0; ///< Without the opt-in
    int optInSharedBytesPerBlock = 0;
    int reservedSharedBytes = 0;
    int sharedUnitBytes = 0;
    int l1AndSharedBytes = 0;      ///< 0 where L1 is a memory of its own
    std::vector<int> carveoutsKib; ///< Ascending; a single one where the split is fixed

    int maxConcurrentKernels = 0;
    int maxClusterSize = 0; ///< 1 before clusters
    int maxClusteredBlocksPerSm = 0;
    int gpcs = 0;
    std::vector<int> smGroups; ///< Measured sizes of the groups that a cluster stays within

    int copyEngines = 0;
    double memoryGbPerS = 0;

    std::set<std::string> unverified; ///< Keys whose figures are assumed, or were not checked against a source

    // Peak rates, for kernels that state their work. FLOPs are per SM and clock, and 0 where it has no such unit.
    double clockMhz = 0;
    double fp32FlopsPerClock = 0;
    double fp64FlopsPerClock = 0;
    double tf32FlopsPerClock = 0;
    double tensor16FlopsPerClock = 0;
    double tensor8FlopsPerClock = 0;
    double l2GbPerS = 0;
    double loadNs = 0; ///< A load that misses every cache, on an idle GPU

    bool textbook = false;    ///< Plain division: no sub-partitions, rounding, reserve or carve-outs
    int tmemColumnsPerSm = 0; ///< 0 where there is no tensor memory
    bool isMigSlice = false;
    std::string partOf; ///< The whole GPU's name, where this is only a partition's SMs

    bool operator==(const Gpu&) const = default;

    bool hasCarveouts() const { return carveoutsKib.size() > 1; }

    /// The smallest shared-memory carve-out of at least that size, or else all of the SM's shared memory.
    int carveoutHolding(std::int64_t bytes) const
    {
        if (hasCarveouts()) {
            for (const int sizeKib : carveoutsKib) {
                if (sizeKib * kib >= bytes)
                    return std::min(sizeKib * kib, sharedBytesPerSm);
            }
        }
        return sharedBytesPerSm;
    }

    /// The most that one block can ask for. The SM's own size counts too, since a toy GPU may change only that.
    int maxSharedBytesPerBlock() const
    {
        return std::max(0, std::min(optInSharedBytesPerBlock, sharedBytesPerSm - reservedSharedBytes));
    }
};

/// The sizes of the groups of SMs: the measured ones, or else an assumed even split among the GPCs.
std::vector<int> smGroupSizes(const Gpu& gpu);

} // namespace warpfit
