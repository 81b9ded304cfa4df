#include "live/host/captured_graph.h"

namespace warpfit::live {

CapturedGraph::CapturedGraph(const Device& device, const HostCalls& calls, const std::vector<PlannedCall>& nodes,
                             const std::function<CUstream(int number)>& streamOf, const IssueCall& issue)
    : m_device(&device), m_calls(&calls), m_event(calls.createEvent())
{
    device.require("cuGraphInstantiateWithFlags", Text::meaning("CUDA graphs", "graphs"), "11.4");
    for (const PlannedCall& node : nodes) {
        if (std::ranges::count(m_streams, streamOf(node.stream)) == 0)
            m_streams.push_back(streamOf(node.stream));
    }
    if (m_streams.empty())
        return;
    // The legacy default stream cannot be captured.
    const Owned<CUstream> standIn = createStream(device);
    std::vector<CUstream> capturing = m_streams;
    std::ranges::replace(capturing, CUstream(), static_cast<CUstream>(standIn));

    std::map<std::string, Owned<CUevent>> events;
    calls.streamBeginCapture(capturing[0], CU_STREAM_CAPTURE_MODE_RELAXED);
    fork(capturing);
    for (const PlannedCall& node : nodes) {
        CUstream stream = streamOf(node.stream) != nullptr ? streamOf(node.stream) : standIn;
        if (node.step->kind == StepKind::Record)
            calls.eventRecord(events[node.step->name] = calls.createEvent(), stream);
        else if (node.step->kind == StepKind::Wait)
            calls.streamWaitEvent(stream, events.at(node.step->name), 0);
        else
            issue(node, stream);
    }
    join(capturing);
    CUgraph captured = nullptr;
    calls.streamEndCapture(capturing[0], &captured);
    const Owned<CUgraph> graph(captured, [&calls](CUgraph done) { calls.graphDestroy.attempt(done); });
    CUgraphExec ready = nullptr;
    // Only a driver of CUDA 11.7 or later keeps each stream's priority.
    if (calls.graphInstantiate.attempt(&ready, graph, CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY) != CUDA_SUCCESS)
        calls.graphInstantiate(&ready, graph, 0);
    m_graph = {ready, [&calls](CUgraphExec done) { calls.graphExecDestroy.attempt(done); }};
    calls.graphUpload(m_graph, capturing[0]);
    calls.streamSynchronize(capturing[0]);
}

void CapturedGraph::launch() const
{
    if (m_streams.empty())
        return;
    join(m_streams);
    m_calls->graphLaunch(m_graph, m_streams[0]);
    fork(m_streams);
    m_device->flush(m_streams[0]);
}

void CapturedGraph::fork(const std::vector<CUstream>& streams) const
{
    if (streams.size() > 1)
        m_calls->eventRecord(m_event, streams[0]);
    for (std::size_t other = 1; other < streams.size(); ++other)
        m_calls->streamWaitEvent(streams[other], m_event, 0);
}

void CapturedGraph::join(const std::vector<CUstream>& streams) const
{
    for (std::size_t other = 1; other < streams.size(); ++other) {
        m_calls->eventRecord(m_event, streams[other]);
        m_calls->streamWaitEvent(streams[0], m_event, 0);
    }
}

} // namespace warpfit::live
