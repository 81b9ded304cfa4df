#pragma once

#include "model/base/text.h"
#include "model/occupancy/occupancy.h"

namespace warpfit {

/// A way to get an exercise wrong. The first five each forget one of the hardware's rules.
enum class Slip : std::uint8_t {
    NoWarpRounding,
    NoRegisterRounding,
    NoSubPartitions,
    NoReservedShared,
    NoSharedRounding,
    ForgotWarps,
    ForgotBlocks,
    ForgotRegisters,
    ForgotShared,
    ForgotBarriers,
    RoundedUp,
    KeptFraction,
    GaveWarps,
    GaveOccupancy,
    TookLargest,
    GaveBlocks,
    CountedBlockSlots,
    ChoseMostBlocks,
    ChoseLargestBlock,
    OneBlockPerSm,
    OneSm,
    DroppedLastWave,
    KeptPartOfWave,
    GaveEmptyPlaces,
    GaveWaves,
    GaveFullWave,
    CountedOneResident,
    OneKernelPerSm,
    EveryWarpDiverges,
    OneWarpDiverges,
    BlockInStep,
    OnePath,
    ForgotInstructions,
    GaveBusyLanes,
};

/// The simplest account of a wrong answer. It is likely, never certain: other roads can lead to the same number.
struct Diagnosis {
    std::vector<Slip> slips; ///< Empty where nothing known gives the answer
    bool together = false;   ///< All of them are needed; otherwise any one would do
};

/// For an answer to "how many blocks per SM?"
Diagnosis diagnose(const Gpu& gpu, const Kernel& kernel, double answer);

/// Whether forgetting some one rule changes the answer.
bool punishesASlip(const Gpu& gpu, const Kernel& kernel);

/// "no_reserved_shared"
const char* slipKey(Slip slip);
/// "left out the reserved KiB of shared memory"
Text slipText(Slip slip);
Text diagnosisText(const Diagnosis& diagnosis);
/// For the student: the likely slip, and the rule to remember. Empty where no slip is known.
Text slipFeedback(const Diagnosis& diagnosis);

} // namespace warpfit
