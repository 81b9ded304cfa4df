#pragma once

#include "model/base/json.h"
#include "model/placement/trace.h"
#include "model/scenario/scenario.h"
#include "model/speed/bound.h"

#include <memory>
#include <stop_token>

namespace warpfit {

struct HostRun;
struct RunHistory;

/// One kernel's times, from its first launch to its last. They are 0 where the launch was refused; its trace entry says
/// why.
struct KernelRun {
    Nanoseconds issuedNs = 0;    ///< The host launches it
    Nanoseconds readyNs = 0;     ///< Its stream lets it go
    Nanoseconds startNs = 0;     ///< Its first block starts
    Nanoseconds lastStartNs = 0; ///< Its last block starts, and it leaves the queue
    Nanoseconds endNs = 0;
    std::int64_t blockCount = 0;
    int peakBlocksPerSm = 0;
    int previousInStream = -1;        ///< The kernel before it in its stream
    std::optional<Bound> bound;       ///< Where it states its work: what held its longest launch back for the longest
    bool isStuck = false;             ///< In a deadlock; what never happened has the run's end as its time
    std::int64_t unstartedBlocks = 0; ///< Of blockCount, where it is stuck

    bool launched() const { return blockCount > 0; }
    bool operator==(const KernelRun&) const = default;
};

struct Simulation {
    Nanoseconds makespanNs = 0;
    double gpuBusy = 0;           ///< The share of the time with a kernel running: nvidia-smi's utilization
    double smActive = 0;          ///< The share with a block on the SM, averaged over the SMs
    double achievedOccupancy = 0; ///< Resident warps over the warp slots of all SMs, idle ones too
    std::vector<KernelRun> kernels;
    Trace trace;                               ///< An entry for every kernel; blocks only where they were asked for
    std::shared_ptr<const HostRun> host;       ///< Only with a host program; it is then `run`
    std::shared_ptr<const HostRun> run;        ///< Each launch, with its times and waits; see model/host/host_run.h
    std::shared_ptr<const RunHistory> history; ///< For recordStretch, and for the next simulation
    std::optional<Text> stall; ///< A deadlock, in words. makespanNs is then only the length of its picture.

    /// Resident warps over the slots of SMs while they hold a block: Nsight Compute's "Achieved Occupancy".
    double activeSmOccupancy() const { return std::min(1.0, ratio(achievedOccupancy, smActive)); }
};

struct SimulateOptions {
    /// Keep the blocks that run during this stretch; TimeRange() is all of them. More than the limit is an error.
    std::optional<TimeRange> record;
    /// After a stop request the result is an error.
    std::stop_token stop;
    /// The history of a similar scenario's simulation. What an edit has not touched is taken from it.
    std::shared_ptr<const RunHistory> earlier;
    /// Called often, on the caller's thread, with the share of the blocks that have started.
    std::function<void(double share)> progress;
    /// Off, every block is placed afresh, which takes as long as the grids are large. docs/model.md says what differs.
    bool takesShortcuts = true;
};

/// A scenario that no file could hold, such as one with no threads in a block, gives an error.
Result<Simulation> simulate(const Scenario& scenario, const SimulateOptions& options = {});

/// The trace that `record` would have given, without running the rest again.
Result<Trace> recordStretch(const Simulation& simulation, TimeRange stretch, const std::stop_token& stop = {});

/// The blocks of all the kernels that launch; at most `never`. It is 0 where checkScenario finds a mistake.
std::int64_t totalBlocks(const Scenario& scenario);

/// The answer of `simulate --json`; with blocks, a trace that every command reads.
Json simulationToJson(const Scenario& scenario, const Simulation& simulation, bool withBlocks,
                      const Text::Translate& translate = {});

} // namespace warpfit
