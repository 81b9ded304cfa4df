#pragma once

#include "live/driver/green_contexts.h"
#include "live/host/captured_graph.h"
#include "live/probe/meeting.h"
#include "live/probe/probe_kernel.h"

namespace warpfit::live {

/// A real context with its modules, streams, events and buffers, each used once so that no step pays for a first use.
class LoadedContext {
public:
    /// Makes the context, and leaves it current. The needs must outlive it.
    LoadedContext(Device& device, const HostCalls& calls, const Scenario& scenario, const ContextNeeds& needs);
    ~LoadedContext();
    LoadedContext(const LoadedContext&) = delete;
    LoadedContext& operator=(const LoadedContext&) = delete;

    void makeCurrent() const { m_device->cuda.ctxSetCurrent(m_context); }

    CUstream stream(int number) const { return m_streams.at(number); }
    CUevent event(const std::string& name) const { return m_events.at(name); }

    /// From now on, blocks that work stop at the deadline for a program of that length. Those that idle need none,
    /// since their time is known. Under a watchdog each launch also has a deadline of its own. It also makes the
    /// graphs, which hold the deadline, and needs the context to be current.
    void startDeadline(Nanoseconds expectedNs);

    /// These need the context to be current.
    std::optional<EnglishText> launch(const PlannedCall& call) const;
    void launchGraph(int graph) const { m_graphs[graph].launch(); }
    void copy(const HostStep& step, void* pageable) const;
    void warmUp() const;
    /// Waits for all of the context's work. Throws GpuError where a block met the deadline.
    std::vector<BlockRecord> records() const;
    std::optional<Nanoseconds> gaveUpNs() const { return m_meeting.gaveUpNs(); }
    const std::vector<int>& partitionSms() const { return m_partitions.sms(); }
    /// By kernel: why a launch in a graph was refused.
    const std::map<int, EnglishText>& refusalsInGraphs() const { return m_refusals; }

private:
    static constexpr int spareRecords = 16; ///< For warming up with one cluster

    struct LoadedKernel {
        ProbeKernel probe;
        Owned<CUdeviceptr> durations;
        int clusterSize = 1;
        bool works = false;
        ProbeArguments arguments;
    };

    ProbeArguments argumentsOf(const PlannedCall& call) const;
    void copyIn(CUstream stream, const HostStep& step, void* pageable) const;
    void captureGraphs();

    Device* m_device;
    const HostCalls* m_calls;
    const ContextNeeds* m_needs;
    std::int64_t m_blocks;
    std::int64_t m_copyBytes;
    std::int64_t m_pinnedBytes;
    Owned<CUcontext> m_context;
    Owned<CUdeviceptr> m_records;
    Owned<CUdeviceptr> m_buffer; ///< All copies share these two, a half for each direction: only their time matters
    Owned<void*> m_pinned;
    Workbench m_bench;
    Meeting m_meeting;
    GreenContexts m_partitions;
    Nanoseconds m_expectedNs = 0;
    Nanoseconds m_deadlineNs = never; ///< On %globaltimer
    Nanoseconds m_gpuAheadNs = 0;     ///< Of hostNowNs
    /// Each launch's own, at its first record, so that threads share no element. Empty where there is no watchdog.
    mutable std::vector<Nanoseconds> m_watchdogDeadlinesNs;
    std::map<int, LoadedKernel> m_kernels;
    std::map<int, Owned<CUstream>> m_streams;
    std::map<std::string, Owned<CUevent>> m_events;
    std::vector<CapturedGraph> m_graphs;
    std::map<int, EnglishText> m_refusals;
};

/// What to add to %globaltimer to get hostNowNs, to within a few microseconds. Needs a current context.
Nanoseconds measureClockOffsetNs(Device& device);

} // namespace warpfit::live
