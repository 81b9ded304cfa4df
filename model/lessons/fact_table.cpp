#include "model/lessons/facts.h"

#include "model/advice/safe_grid.h"
#include "model/gpu/catalogue.h"
#include "model/host/host_run.h"
#include "model/occupancy/derivation.h"
#include "model/occupancy/summary.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/costs.h"
#include "model/simulation/launch_orders.h"
#include "model/simulation/timing_summary.h"

#include <cmath>

namespace warpfit {
namespace {

const Gpu& chipOf(const FactSheet& sheet)
{
    return sheet.scenario().gpu;
}

const Kernel& kernelOf(const FactSheet& sheet, int kernel)
{
    return sheet.scenario().kernels[kernel];
}

/// In a partition, only its SMs.
Gpu gpuFor(const FactSheet& sheet, int kernel)
{
    return gpuOf(sheet.scenario(), kernelOf(sheet, kernel));
}

Occupancy fitOf(const FactSheet& sheet, int kernel)
{
    return occupancyOf(gpuFor(sheet, kernel), kernelOf(sheet, kernel));
}

double gridOf(const FactSheet& sheet, int kernel)
{
    return static_cast<double>(gridBlocks(gpuFor(sheet, kernel), kernelOf(sheet, kernel), fitOf(sheet, kernel)));
}

/// A resource that the kernel does not use allows as many blocks as there are slots.
int allowedBy(const FactSheet& sheet, int kernel, SmResource resource)
{
    const int blocks = fitOf(sheet, kernel).limit(resource);
    return blocks == noLimit ? chipOf(sheet).maxBlocksPerSm : blocks;
}

const KernelRun& runOf(FactSheet& sheet, int kernel)
{
    return sheet.simulation().kernels[kernel];
}

const HostRun& hostRunOf(FactSheet& sheet)
{
    if (!sheet.simulation().host)
        throw Error{"", Text("This figure needs a host program."), Text("Give the scenario a \"host\".")};
    return *sheet.simulation().host;
}

int smsUsedBy(FactSheet& sheet, int kernel)
{
    std::set<int> sms;
    for (const BlockRun& block : sheet.simulation().trace[kernel].blocks)
        sms.insert(block.sm);
    return countOf(sms);
}

int kernelsAtOnce(const Simulation& run)
{
    return mostKernelsAtOnce(figuresOf(run.trace));
}

/// The GPU's own latencies for a kernel with work, whose picture has stretched ones.
WarpTiming timingOf(const FactSheet& sheet, int kernel)
{
    return warpTimingOf(chipOf(sheet), kernelOf(sheet, kernel).work ? Pattern() : kernelOf(sheet, kernel).pattern);
}

Prediction predictionOf(const FactSheet& sheet, int kernel)
{
    const std::optional<Prediction> prediction = predictAlone(gpuFor(sheet, kernel), kernelOf(sheet, kernel));
    if (!prediction)
        throw Error{"", Text("This figure needs a kernel that states its work, and can launch."),
                    Text("Give {} a \"work\".", shortened(kernelOf(sheet, kernel).name, 32))};
    return *prediction;
}

Nanoseconds blockTimeOf(const FactSheet& sheet, int kernel)
{
    return kernelOf(sheet, kernel).work ? predictionOf(sheet, kernel).blockNs : kernelOf(sheet, kernel).blockNs[0];
}

template <Bound part>
double percentLoadOf(FactSheet& sheet, int kernel)
{
    return std::round(100 * predictionOf(sheet, kernel).loads[part]);
}

Nanoseconds bestTimeOf(const FactSheet& sheet, int kernel)
{
    Nanoseconds bestNs = predictionOf(sheet, kernel).timeNs;
    for (const Prediction& prediction : timeCurve(gpuFor(sheet, kernel), kernelOf(sheet, kernel)))
        bestNs = std::min(bestNs, prediction.timeNs);
    return bestNs;
}

/// What the blocks beyond the last full wave add.
Nanoseconds tailTimeOf(const FactSheet& sheet, int kernel)
{
    const Nanoseconds timeNs = predictionOf(sheet, kernel).timeNs;
    Kernel cut = kernelOf(sheet, kernel);
    const Occupancy fit = fitOf(sheet, kernel);
    const std::int64_t wave = blocksPerWave(gpuFor(sheet, kernel), cut, fit);
    const std::int64_t blocks = gridBlocks(gpuFor(sheet, kernel), cut, fit) / wave * wave;
    if (blocks == 0)
        return timeNs;
    cut.grid = Dim3{blocks / cut.cluster.y / cut.cluster.z, cut.cluster.y, cut.cluster.z};
    const std::optional<Prediction> fullWaves = predictAlone(gpuFor(sheet, kernel), cut);
    return fullWaves ? timeNs - fullWaves->timeNs : timeNs;
}

Nanoseconds inTurnTimeOf(FactSheet& sheet)
{
    const Scenario& scenario = sheet.scenario();
    if (!scenario.host.empty())
        throw Error{"", Text("This figure is not known for a host program."), Text("Launch the kernels without one.")};
    for (int kernel = 0; kernel < countOf(scenario.kernels); ++kernel)
        predictionOf(sheet, kernel);
    // Kernels of one stream run in turn already.
    return inTurnNs(scenario, sheet.simulation()).value_or(sheet.simulation().makespanNs);
}

/// A lesson's steps are small, but each launch order is one more run.
const Scenario& scenarioToReorder(FactSheet& sheet)
{
    sheet.simulation();
    if (countOf(sheet.scenario().kernels) > mostStreamsInEveryOrder)
        throw Error{"", Text("This figure is known for at most {} kernels.", mostStreamsInEveryOrder),
                    Text("Use fewer.")};
    return sheet.scenario();
}

// `s` is the sheet and `k` the kernel. docs/teaching.md lists the keys.
const LessonFact allLessonFacts[] = {
    // The GPU
    {"gpu", phrase("GPU"), FactUnit::Words, nullptr, [](FactSheet& s, int) -> EnglishText { return gpuTitle(chipOf(s)); }},
    {"sms", phrase("SMs"), FactUnit::Count, [](FactSheet& s, int) -> double { return chipOf(s).sms; }},
    {"sub_partitions", phrase("Sub-partitions per SM"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return chipOf(s).subPartitions; }},
    {"warp_slots", phrase("Warp slots per SM"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return chipOf(s).maxWarpsPerSm; }},
    {"thread_slots", phrase("Threads per SM"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return chipOf(s).maxWarpsPerSm * warpSize; }},
    {"block_slots", phrase("Block slots per SM"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return chipOf(s).maxBlocksPerSm; }},
    {"sm_regs", phrase("Registers per SM"), FactUnit::Count, [](FactSheet& s, int) -> double { return chipOf(s).regsPerSm; }},
    {"partition_regs", phrase("Registers per sub-partition"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return ratio(chipOf(s).regsPerSm, chipOf(s).subPartitions); }},
    {"sm_shared", phrase("Shared memory per SM"), FactUnit::Bytes,
     [](FactSheet& s, int) -> double { return chipOf(s).sharedBytesPerSm; }},
    {"reserved", phrase("Reserved shared memory per block"), FactUnit::Bytes,
     [](FactSheet& s, int) -> double { return chipOf(s).reservedSharedBytes; }},
    {"max_kernels", phrase("Most kernels at once"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return chipOf(s).maxConcurrentKernels; }},
    // One kernel alone
    {"name", phrase("Name"), FactUnit::Words, nullptr, [](FactSheet& s, int k) -> EnglishText { return shortened(kernelOf(s, k).name); }},
    {"threads", phrase("Threads per block"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return kernelOf(s, k).threadCount(); }},
    {"regs", phrase("Registers per thread"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return kernelOf(s, k).regs; }},
    {"shared", phrase("Shared memory per block"), FactUnit::Bytes,
     [](FactSheet& s, int k) -> double { return kernelOf(s, k).sharedBytes(); }},
    {"grid", phrase("Blocks in the grid"), FactUnit::Count, [](FactSheet& s, int k) -> double { return gridOf(s, k); }},
    {"grid_threads", phrase("Threads in the grid"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return gridOf(s, k) * kernelOf(s, k).threadCount(); }},
    {"cluster", phrase("Blocks per cluster"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return kernelOf(s, k).clusterSize(); }},
    {"block_time", phrase("Block time"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(blockTimeOf(s, k)); }},
    {"launch_time", phrase("Launch time"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(kernelOf(s, k).launchNs); }},
    {"block_warps", phrase("Warps per block"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return fitOf(s, k).block.warps; }},
    {"idle_lanes", phrase("Empty lanes per block"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return fitOf(s, k).block.warps * warpSize - kernelOf(s, k).threadCount(); }},
    {"warp_regs", phrase("Registers per warp"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return fitOf(s, k).block.regsPerWarp; }},
    {"block_regs", phrase("Registers per block"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return 1.0 * fitOf(s, k).block.regsPerWarp * fitOf(s, k).block.warps; }},
    {"block_shared", phrase("Shared memory that a block takes"), FactUnit::Bytes,
     [](FactSheet& s, int k) -> double { return fitOf(s, k).block.sharedBytes; }},
    {"blocks_per_sm", phrase("Blocks per SM"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return fitOf(s, k).blocksPerSm; }},
    {"paper_blocks", phrase("Blocks per SM by plain division"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return derive(gpuFor(s, k), kernelOf(s, k)).textbookBlocks; }},
    {"warps_per_sm", phrase("Warps per SM"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return fitOf(s, k).warpsPerSm(); }},
    {"occupancy", phrase("Occupancy"), FactUnit::Percent,
     [](FactSheet& s, int k) -> double { return 100 * fitOf(s, k).fraction(); }},
    {"limited_by", phrase("Limited by"), FactUnit::Words, nullptr,
     [](FactSheet& s, int k) -> EnglishText { return limitingResourcesText(fitOf(s, k)); }},
    {"by_warps", phrase("Blocks that the warp slots allow"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return allowedBy(s, k, SmResource::Warps); }},
    {"by_regs", phrase("Blocks that the registers allow"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return allowedBy(s, k, SmResource::Registers); }},
    {"by_shared", phrase("Blocks that shared memory allows"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return allowedBy(s, k, SmResource::Shared); }},
    {"wave", phrase("Blocks in a wave"), FactUnit::Count,
     [](FactSheet& s, int k) -> double {
         return static_cast<double>(blocksPerWave(gpuFor(s, k), kernelOf(s, k), fitOf(s, k)));
     }},
    {"waves", phrase("Waves"), FactUnit::Decimal,
     [](FactSheet& s, int k) -> double {
         return fitOf(s, k).launches() ? wavesOf(gpuFor(s, k), kernelOf(s, k), fitOf(s, k)) : 0;
     }},
    {"active_clusters", phrase("Clusters at once"), FactUnit::Count,
     [](FactSheet& s, int k) -> double {
         return activeClusters(gpuFor(s, k), kernelOf(s, k).clusterSize(), fitOf(s, k).blocksPerSm);
     }},
    // The simulated run
    {"kernels", phrase("Kernels"), FactUnit::Count, [](FactSheet& s, int) -> double { return countOf(s.scenario().kernels); }},
    {"total_time", phrase("Total time"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(s.simulation().makespanNs); }},
    {"gpu_busy", phrase("GPU busy"), FactUnit::Percent,
     [](FactSheet& s, int) -> double { return 100 * s.simulation().gpuBusy; }},
    {"sm_active", phrase("SMs active"), FactUnit::Percent,
     [](FactSheet& s, int) -> double { return 100 * s.simulation().smActive; }},
    {"achieved_occupancy", phrase("Achieved occupancy over all SMs"), FactUnit::Percent,
     [](FactSheet& s, int) -> double { return 100 * s.simulation().achievedOccupancy; }},
    {"active_sm_occupancy", phrase("Achieved occupancy on active SMs"), FactUnit::Percent,
     [](FactSheet& s, int) -> double { return 100 * s.simulation().activeSmOccupancy(); }},
    {"kernels_at_once", phrase("Kernels at once"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return kernelsAtOnce(s.simulation()); }},
    {"start", phrase("Start time"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(runOf(s, k).startNs); }},
    {"end", phrase("End time"), FactUnit::Time, [](FactSheet& s, int k) -> double { return toMicroseconds(runOf(s, k).endNs); }},
    {"wait", phrase("Waiting time"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(runOf(s, k).startNs - runOf(s, k).issuedNs); }},
    {"peak_blocks", phrase("Most blocks on one SM"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return runOf(s, k).peakBlocksPerSm; }},
    {"sms_used", phrase("SMs used"), FactUnit::Count, [](FactSheet& s, int k) -> double { return smsUsedBy(s, k); }},
    {"sms_unused", phrase("SMs without work"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return chipOf(s).sms - smsUsedBy(s, k); }},
    // Kernels that wait for each other, and partitions
    {"cooperative_limit", phrase("Most blocks of a cooperative launch"), FactUnit::Count,
     [](FactSheet& s, int k) { return static_cast<double>(cooperativeLimit(gpuFor(s, k), kernelOf(s, k), fitOf(s, k))); }},
    {"hangs", phrase("Hangs (1 is yes)"), FactUnit::Count, [](FactSheet& s, int) -> double { return s.simulation().stall ? 1 : 0; }},
    {"hangs_in_some_order", phrase("Unsafe (1 is yes)"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return safeOrders(scenarioToReorder(s), {}) ? 0 : 1; }},
    {"unstarted", phrase("Blocks that never start"), FactUnit::Count,
     [](FactSheet& s, int k) { return static_cast<double>(runOf(s, k).unstartedBlocks); }},
    {"safe_grid", phrase("The largest safe grid"), FactUnit::Count,
     [](FactSheet& s, int k) { return static_cast<double>(largestSafeGrid(scenarioToReorder(s), k, {}).value_or(SafeGrid()).blocks); }},
    {"partition_sms", phrase("Available SMs"), FactUnit::Count, [](FactSheet& s, int k) -> double { return gpuFor(s, k).sms; }},
    // Kernels with work
    {"predicted_time", phrase("Predicted time"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(predictionOf(s, k).timeNs); }},
    {"bound", phrase("Its time is limited by"), FactUnit::Words, nullptr,
     [](FactSheet& s, int k) -> EnglishText { return boundText(predictionOf(s, k).bound); }},
    {"arithmetic_load", phrase("Load on the arithmetic units"), FactUnit::Percent, percentLoadOf<Bound::Arithmetic>},
    {"issue_load", phrase("Load on the issue slots"), FactUnit::Percent, percentLoadOf<Bound::Issue>},
    {"l1_load", phrase("Load on L1 and shared memory"), FactUnit::Percent, percentLoadOf<Bound::L1>},
    {"l2_load", phrase("Load on L2"), FactUnit::Percent, percentLoadOf<Bound::L2>},
    {"dram_load", phrase("Load on DRAM"), FactUnit::Percent, percentLoadOf<Bound::Dram>},
    {"best_time", phrase("Time at the best occupancy"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(bestTimeOf(s, k)); }},
    {"slowdown", phrase("Time divided by the best time"), FactUnit::Decimal,
     [](FactSheet& s, int k) -> double { return ratio(predictionOf(s, k).timeNs, bestTimeOf(s, k)); }},
    {"tail_time", phrase("Time that the tail adds"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(tailTimeOf(s, k)); }},
    {"tail_cost", phrase("The tail's time as a share of a wave's"), FactUnit::Percent,
     [](FactSheet& s, int k) -> double { return std::round(100 * ratio(tailTimeOf(s, k), blockTimeOf(s, k))); }},
    {"in_turn_time", phrase("Time one after another"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(inTurnTimeOf(s)); }},
    {"overlap_gain", phrase("Time saved by overlap"), FactUnit::Percent,
     [](FactSheet& s, int) -> double {
         return static_cast<double>(std::lround(100 * (1 - ratio(s.simulation().makespanNs, inTurnTimeOf(s)))));
     }},
    // The warp schedulers
    {"branch_lanes", phrase("Lanes that take the if"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return kernelOf(s, k).pattern.branchLanes; }},
    {"step_cycles", phrase("Cycles that a step takes"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return cyclesPerStep(kernelOf(s, k).pattern, s.throughput(k)); }},
    {"resident_warps", phrase("Resident warps"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return s.throughput(k).warps; }},
    {"issued_per_cycle", phrase("Instructions per cycle"), FactUnit::Decimal,
     [](FactSheet& s, int k) -> double { return s.throughput(k).issuedPerCycle; }},
    {"gb_s", phrase("Bandwidth in GB/s"), FactUnit::Count, [](FactSheet& s, int k) -> double { return s.throughput(k).gbPerS; }},
    {"of_peak", phrase("Percentage of the peak"), FactUnit::Percent,
     [](FactSheet& s, int k) -> double { return std::round(100 * s.throughput(k).ofPeak); }},
    {"lane_use", phrase("Lanes that work"), FactUnit::Percent,
     [](FactSheet& s, int k) -> double { return std::round(100 * s.throughput(k).laneUse); }},
    {"fma_cycles", phrase("Cycles that an FMA takes"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return timingOf(s, k).fmaCycles; }},
    {"load_cycles", phrase("Cycles that a load takes"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return timingOf(s, k).loadCycles; }},
    // The host
    {"launches", phrase("Launches"), FactUnit::Count,
     [](FactSheet& s, int k) -> double {
         return static_cast<double>(std::ranges::count(hostRunOf(s).work, k, &StreamWork::kernel));
     }},
    {"contexts", phrase("Contexts"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return countOf(hostRunOf(s).contexts); }},
    {"host_errors", phrase("Failed calls"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return countOf(hostRunOf(s).errors); }},
    {"context_cost", phrase("Time to make the first context"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(hostCostsOf(s.scenario()).contextNs); }},
    {"extra_context_cost", phrase("Time to make a further context"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(hostCostsOf(s.scenario()).extraContextNs); }},
    {"context_memory", phrase("A context's memory"), FactUnit::Bytes,
     [](FactSheet& s, int) -> double { return static_cast<double>(hostCostsOf(s.scenario()).contextBytes); }},
    {"launch_cost", phrase("Time in a launch call"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(hostCostsOf(s.scenario()).launchNs); }},
    {"sync_cost", phrase("Time to return from a synchronize"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(hostCostsOf(s.scenario()).syncNs); }},
    {"time_slice", phrase("Time slice"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(hostCostsOf(s.scenario()).sliceNs); }},
    {"pinned_gb_s", phrase("Pinned copy, GB/s"), FactUnit::Decimal,
     [](FactSheet& s, int) -> double { return hostCostsOf(s.scenario()).pinnedGbPerS; }},
    {"pageable_gb_s", phrase("Pageable copy, GB/s"), FactUnit::Decimal,
     [](FactSheet& s, int) -> double { return hostCostsOf(s.scenario()).pageableGbPerS; }},
    // The recording
    {"device", phrase("Recorded on"), FactUnit::Words, nullptr,
     [](FactSheet& s, int) -> EnglishText { return shortened(s.measurement().device); }},
    {"measured_time", phrase("Measured total time"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(s.comparison().measuredNs); }},
    {"measured_start", phrase("Measured start"), FactUnit::Time,
     [](FactSheet& s, int k) -> double { return toMicroseconds(s.comparison().kernels[k].measured.startNs); }},
    {"measured_blocks", phrase("Measured blocks per SM"), FactUnit::Count,
     [](FactSheet& s, int k) -> double { return s.comparison().kernels[k].measured.peakBlocksPerSm(); }},
    {"starts_on_time", phrase("Blocks that start on time"), FactUnit::Percent,
     [](FactSheet& s, int) -> double { return 100 * s.comparison().startsOnTime; }},
    {"tolerance", phrase("What counts as on time"), FactUnit::Time,
     [](FactSheet& s, int) -> double { return toMicroseconds(s.comparison().toleranceNs); }},
    {"differences", phrase("Differences from the model"), FactUnit::Count,
     [](FactSheet& s, int) -> double { return countOf(s.comparison().differences); }},
};

} // namespace

std::span<const LessonFact> lessonFacts()
{
    return allLessonFacts;
}

} // namespace warpfit
