#include "live/host/loaded_context.h"

#include "live/host_clock.h"
#include "live/probe/safety.h"
#include "model/placement/rules.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program.h"

#include <numeric>

namespace warpfit::live {
namespace {

std::vector<std::int64_t> launchesByKernel(const Scenario& scenario, const ContextNeeds& needs)
{
    std::vector<std::int64_t> launches(scenario.kernels.size());
    for (const auto& [kernel, count] : needs.launches)
        launches[kernel] = count;
    return launches;
}

} // namespace

LoadedContext::LoadedContext(Device& device, const HostCalls& calls, const Scenario& scenario,
                             const ContextNeeds& needs)
    : m_device(&device), m_calls(&calls), m_needs(&needs), m_blocks(needs.blocks), m_copyBytes(needs.copyBytes),
      m_pinnedBytes(needs.pinnedBytes),
      m_context(needs.name == primaryContext ? retainPrimaryContext(device) : createContext(device)),
      m_records(allocate(device, (needs.blocks + spareRecords) * sizeof(BlockRecord))),
      m_buffer(allocate(device, 2 * needs.copyBytes)), m_bench(device, scenario, countOf(needs.streams) + 1),
      m_meeting(device, scenario, launchesByKernel(scenario, needs)), m_partitions(device, scenario)
{
    if (needs.pinnedBytes > 0) {
        void* memory = nullptr;
        calls.memHostAlloc(&memory, 2 * needs.pinnedBytes, 0);
        m_pinned = {memory, [&calls](void* done) { calls.memFreeHost.attempt(done); }};
    }
    for (const int index : needs.kernels) {
        const Kernel& kernel = scenario.kernels[index];
        LoadedKernel loaded{ProbeKernel(device, functionOf(scenario, index), &m_bench), upload(device, kernel.blockNs),
                            std::min(kernel.clusterSize(), spareRecords), kernel.work.has_value()};
        loaded.arguments = {.durations = loaded.durations,
                            .durationCount = static_cast<std::uint32_t>(kernel.blockNs.size()),
                            .triggerNs = kernel.triggerNs.value_or(0)};
        m_kernels.emplace(index, std::move(loaded));
    }
    std::map<int, int> priorities = streamPriorities(scenario);
    std::map<int, int> partitions = partitionsOfStreams(scenario);
    m_streams[defaultStream] = {};
    for (const int number : needs.streams) {
        if (number != defaultStream)
            m_streams[number] =
                m_partitions.createStream(partitions.try_emplace(number, -1).first->second, priorities[number],
                                          scenario.blockingStreams.contains(number));
    }
    for (const std::string& name : needs.events)
        m_events[name] = calls.createEvent();
    warmUp();
}

LoadedContext::~LoadedContext()
{
    // The members are released next, and need their context.
    m_device->cuda.ctxSetCurrent.attempt(m_context);
}

void LoadedContext::startDeadline(Nanoseconds expectedNs)
{
    m_expectedNs = expectedNs;
    const bool watched = m_device->hasWatchdog();
    const bool needsDeadline =
        watched || std::ranges::any_of(m_kernels, [](const auto& kernel) { return kernel.second.works; });
    m_meeting.reset();
    if (needsDeadline) {
        const Nanoseconds gpuNowNs = GpuTimer(*m_device).read().nowNs;
        m_gpuAheadNs = gpuNowNs - hostNowNs();
        m_deadlineNs = gpuNowNs + deadlineFor(expectedNs, watched);
        m_watchdogDeadlinesNs.assign(watched ? m_blocks : 0, 0);
    }
    if (needsDeadline || m_graphs.empty())
        captureGraphs();
}

void LoadedContext::captureGraphs()
{
    const auto issue = [this](const PlannedCall& call, CUstream stream) {
        if (call.kernel < 0)
            return copyIn(stream, *call.step, nullptr);
        ProbeArguments arguments = argumentsOf(call);
        arguments.deadlineNs = m_deadlineNs;
        if (!m_watchdogDeadlinesNs.empty())
            m_watchdogDeadlinesNs[call.firstRecord] = never;
        if (auto refusal = m_kernels.at(call.kernel).probe.enqueue(call.grid, stream, arguments))
            m_refusals[call.kernel] = *std::move(refusal);
    };
    m_graphs.clear();
    for (const std::vector<PlannedCall>& nodes : m_needs->graphs)
        m_graphs.emplace_back(
            *m_device, *m_calls, nodes, [this](int number) { return stream(number); }, issue);
}

ProbeArguments LoadedContext::argumentsOf(const PlannedCall& call) const
{
    const LoadedKernel& loaded = m_kernels.at(call.kernel);
    ProbeArguments arguments = loaded.arguments;
    arguments.records = m_records + call.firstRecord * sizeof(BlockRecord);
    if (loaded.works)
        arguments.deadlineNs = m_deadlineNs;
    m_meeting.join(arguments, call.kernel, call.launch);
    return arguments;
}

std::optional<EnglishText> LoadedContext::launch(const PlannedCall& call) const
{
    ProbeArguments arguments = argumentsOf(call);
    if (!m_watchdogDeadlinesNs.empty()) {
        m_watchdogDeadlinesNs[call.firstRecord] = hostNowNs() + m_gpuAheadNs + longestLaunchWithDisplayNs;
        arguments.deadlineNs = std::min(arguments.deadlineNs, m_watchdogDeadlinesNs[call.firstRecord]);
    }
    return m_kernels.at(call.kernel).probe.launch(call.grid, m_streams.at(call.stream), arguments);
}

void LoadedContext::copy(const HostStep& step, void* pageable) const
{
    copyIn(stream(streamOfStep(step)), step, pageable);
    m_device->flush(stream(streamOfStep(step)));
}

void LoadedContext::copyIn(CUstream stream, const HostStep& step, void* pageable) const
{
    void* memory =
        step.pinned ? static_cast<char*>(static_cast<void*>(m_pinned)) + (step.toDevice ? 0 : m_pinnedBytes) : pageable;
    if (step.toDevice)
        m_calls->memcpyHtoDAsync(m_buffer, memory, step.bytes, stream);
    else
        m_calls->memcpyDtoHAsync(memory, m_buffer + m_copyBytes, step.bytes, stream);
}

void LoadedContext::warmUp() const
{
    const auto runOnce = [&](const LoadedKernel& kernel, CUstream stream) {
        ProbeArguments arguments = kernel.arguments;
        arguments.records = m_records + m_blocks * sizeof(BlockRecord);
        arguments.deadlineNs = 0;
        kernel.probe.launch({kernel.clusterSize}, stream, arguments);
    };
    for (const auto& kernel : m_kernels)
        runOnce(kernel.second, m_streams.rbegin()->second);
    for (const auto& [number, stream] : m_streams) {
        // A green context's first launch of each kernel is slow too.
        for (auto kernel = m_kernels.begin(); kernel != m_kernels.end(); ++kernel) {
            if (kernel == m_kernels.begin() || !partitionSms().empty())
                runOnce(kernel->second, stream);
        }
        for (const bool toDevice : {true, false}) {
            if (m_pinned != nullptr)
                copy({.stream = number,
                      .toDevice = toDevice,
                      .pinned = true,
                      .bytes = std::min<std::int64_t>(m_pinnedBytes, kib * kib)},
                     nullptr);
        }
    }
    m_device->cuda.ctxSynchronize();
}

std::vector<BlockRecord> LoadedContext::records() const
{
    m_device->cuda.ctxSynchronize();
    std::vector<BlockRecord> records = download<BlockRecord>(*m_device, m_records, m_blocks);
    Nanoseconds ofLaunchNs = never;
    for (std::size_t block = 0; block < m_watchdogDeadlinesNs.size(); ++block) {
        if (m_watchdogDeadlinesNs[block] != 0)
            ofLaunchNs = m_watchdogDeadlinesNs[block];
        if (records[block].endNs >= ofLaunchNs)
            throw GpuError{Text("A kernel was stopped {} after its launch, before the display's watchdog could reset "
                                "the GPU.",
                                formatDuration(longestLaunchWithDisplayNs)),
                           Text("Give it less work, or close other programs that use the GPU.")};
    }
    if (std::ranges::any_of(records, [&](const BlockRecord& record) { return record.endNs >= m_deadlineNs; }))
        throw pastDeadline(deadlineFor(m_expectedNs, m_device->hasWatchdog()), m_expectedNs);
    return records;
}

Nanoseconds measureClockOffsetNs(Device& device)
{
    const ProbeKernel kernel(device, {.threads = {warpSize}});
    const Owned<CUdeviceptr> record = allocate(device, sizeof(BlockRecord));
    // A block runs after its launch begins and before the synchronize returns, which bounds the offset on both sides.
    Nanoseconds leastNs = -never;
    Nanoseconds mostNs = never;
    for (int round = 0; round < 30; ++round) {
        const Nanoseconds beforeNs = hostNowNs();
        kernel.launch({}, nullptr, {.records = record, .durations = record, .deadlineNs = 0});
        device.cuda.ctxSynchronize();
        const Nanoseconds afterNs = hostNowNs();
        const BlockRecord block = download<BlockRecord>(device, record, 1)[0];
        leastNs = std::max(leastNs, beforeNs - block.startNs);
        mostNs = std::min(mostNs, afterNs - block.endNs);
    }
    return std::midpoint(leastNs, mostNs);
}

} // namespace warpfit::live
