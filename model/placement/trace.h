#pragma once

#include "model/base/text.h"
#include "model/gpu/gpu.h"

#include <array>
#include <optional>

namespace warpfit {

/// Where a block lies inside its SM. Only the simulator knows; in a measured trace it is all zeros.
struct BlockLayout {
    std::int32_t sharedOffsetBytes = 0;
    std::int32_t carveoutBytes = 0;                     ///< The SM's shared memory while the block is on it
    std::array<std::uint8_t, maxSubPartitions> warps{}; ///< In each sub-partition

    bool operator==(const BlockLayout&) const = default;
};

struct BlockRun {
    Nanoseconds startNs = 0;
    Nanoseconds endNs = 0;
    std::int32_t sm = 0;
    BlockLayout layout;

    bool runsAt(Nanoseconds timeNs) const { return startNs <= timeNs && timeNs < endNs; }
    bool operator==(const BlockRun&) const = default;
};

struct KernelTrace {
    std::optional<EnglishText> error;  ///< Why the launch was refused
    std::int64_t firstBlock = 0;       ///< The index of blocks[0]; above 0 where only a stretch was recorded
    std::vector<BlockRun> blocks;      ///< By block index
    std::vector<std::int32_t> pieceOf; ///< Each entry's block, from firstBlock, where blocks are cut up or left out

    bool operator==(const KernelTrace&) const = default;
};

/// Where and when blocks ran, simulated or measured: one entry for each of the scenario's kernels.
using Trace = std::vector<KernelTrace>;

} // namespace warpfit
