#pragma once

#include "model/compare/measurement.h"
#include "model/compare/run_figures.h"

#include <stop_token>

namespace warpfit {

/// What counts as a match. docs/live.md states these.
namespace tolerance {
constexpr double blocksOnTime = 0.99;   ///< The share of all blocks that must start, and that must end, on time
constexpr double ofTotalTime = 0.05;    ///< "On time" is within this share of the run...
constexpr Nanoseconds leastNs = 10'000; ///< ...kept between these two...
constexpr Nanoseconds mostNs = 50'000;
constexpr double drift = 0.01;           ///< ...or within this share of the time so far, since overheads add up
constexpr double meanBlocksPerSm = 0.25; ///< Of the larger mean
constexpr double sharedFraction = 0.25;  ///< Of a kernel's time on SMs
constexpr double ofHostProgram = 0.1; ///< A CPU's times vary, so a host program is on time within this share of its run
constexpr double ofPrediction = 0.15; ///< With work: of the measured total and of each kernel's time, or leastNs
} // namespace tolerance

struct KernelComparison {
    int modelBlocksPerSm = 0; ///< Alone on an SM, as `occupancy` gives it
    std::optional<int> modelActiveClusters;
    RunFigures simulated;
    RunFigures measured;
    std::int64_t startsOnTime = 0; ///< With the starts sorted, so that no block's number or SM matters
    std::int64_t endsOnTime = 0;
    Nanoseconds largestStartGapNs = 0;
    /// Where a prediction is judged: how much longer it is than the measurement, from the launch to the kernel's end.
    /// -0.1 is a tenth too short.
    std::optional<double> endError;
};

enum class Aspect : std::uint8_t { Residency, Timing };

/// One way in which the measurement is outside a tolerance, and the time from which it shows.
struct Difference {
    Aspect aspect = Aspect::Residency;
    Nanoseconds timeNs = 0;
    int kernel = 0;
    Text text;
};

struct Comparison {
    Trace simulated; ///< Of the measured scenario, with each kernel launched when the host really launched it
    std::vector<KernelComparison> kernels;
    Nanoseconds simulatedNs = 0; ///< The total times
    Nanoseconds measuredNs = 0;
    int simulatedKernelsAtOnce = 0;
    int measuredKernelsAtOnce = 0;
    Nanoseconds toleranceNs = 0;
    double startsOnTime = 1;             ///< The share of all blocks
    std::vector<Difference> differences; ///< Earliest first
    std::vector<Text> notes;             ///< What a reader should know before trusting the verdict
    /// Set where any kernel states its work. The kernels' ends and the total are then judged, and no single block.
    std::optional<double> totalError;
    std::optional<Nanoseconds> simulatedInTurnNs; ///< Both, or neither
    std::optional<Nanoseconds> measuredInTurnNs;
    /// Where either hangs, the times say nothing: only the verdict and the blocks that started are judged.
    bool simulatedHangs = false;
    bool measuredHangs = false;

    bool anyHangs() const { return simulatedHangs || measuredHangs; }
    bool agrees() const { return differences.empty(); }
    bool agreesIn(Aspect aspect) const { return std::ranges::count(differences, aspect, &Difference::aspect) == 0; }
};

/// Simulates the measured scenario, and holds the measurement against it.
Result<Comparison> compare(const Measurement& measurement, const std::stop_token& stop = {});

/// The answer in a sentence or two: that they agree, or the first difference.
Text verdictText(const Comparison& comparison);

/// "+3.2%"
std::string formatError(double error);

/// What running together saved against running in turn, measured and predicted. Empty unless both ways were measured.
Text overlapText(const Comparison& comparison);

/// The answer of `compare --json`.
Json comparisonToJson(const Measurement& measurement, const Comparison& comparison,
                      const Text::Translate& translate = {});

} // namespace warpfit
