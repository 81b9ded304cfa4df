#include "model/lanes/host_lanes.h"

#include "model/host/idle.h"
#include "model/scenario/kernel_json.h"

#include <array>

namespace warpfit {

Text HostLanes::workText(const StreamWork& work) const
{
    if (work.kind == WorkKind::Kernel)
        return Text::verbatim(shortened(m_scenario->kernels[work.kernel].name));
    const HostStep& issued = step(work.thread, work.step);
    if (issued.kind == StepKind::Graph)
        return Text("the end of the graph");
    if (work.kind == WorkKind::Copy)
        return issued.toDevice ? Text::meaning("a copy", "{} in", formatRoundedBytes(issued.bytes))
                               : Text::meaning("a copy", "{} out", formatRoundedBytes(issued.bytes));
    return Text(work.kind == WorkKind::Record ? phrase("event \"{}\"") : phrase("the wait for \"{}\""),
                shortened(issued.name));
}

Text HostLanes::spanText(int thread, const ThreadSpan& span) const
{
    const HostStep& done = step(thread, span.step);
    switch (span.activity) {
    case Activity::Working:
        return Text("The thread works on the CPU, and makes no CUDA call.");
    case Activity::Calling:
        if (span.context < 0)
            return Text("{}: {} fails.", stepText(done), cudaCallOf(done));
        return Text("{}: {} returns without waiting for the GPU.", stepText(done), cudaCallOf(done));
    case Activity::Synchronizing:
        if (done.stream)
            return Text("{} makes the thread wait until all work in {} has ended.", cudaCallOf(done),
                        streamText(*done.stream));
        return Text("{} makes the thread wait until all work in {} has ended, even the work of other threads.",
                    cudaCallOf(done), contextText(m_run->contexts[span.context].name));
    case Activity::Staging:
        return Text("The memory is pageable, so the data must pass through a buffer of the driver, and the thread "
                    "waits. With pinned memory, the call returns at once.");
    case Activity::QueueFull:
        return Text("The stream's queue is full, so the call waits until earlier work ends.");
    case Activity::MakingContext:
        return Text("This is the first call that needs {}, so it waits while the driver creates that context.",
                    contextText(m_run->contexts[span.context].name));
    case Activity::DestroyingContext:
        break;
    }
    return Text("The driver destroys {} and frees its memory, streams and events.", contextText(done.name));
}

std::pair<Text, Text> HostLanes::waitTexts(const HostBar& bar) const
{
    const StreamWork& work = m_run->work[bar.source];
    const Text name = workText(work);
    if (bar.time.fromNs < work.readyNs) {
        const StreamWork& holder = m_run->work[work.heldBy];
        const Text what = Text::meaning("work in a stream", "{} in {}", workText(holder), streamText(holder.stream));
        if (work.hold == Hold::Event)
            return {Text("waits for an event"), Text("{} waits for an event that comes after {}.", name, what)};
        if (work.hold == Hold::Connection)
            return {Text("waits in a shared queue"),
                    Text("{} waits for {}, which is in front of it in the same hardware queue.", name, what)};
        return {
            Text("waits for {}", streamText(holder.stream)),
            Text("{} waits for {}, because the default stream and blocking streams wait for each other.", name, what)};
    }
    if (work.kind == WorkKind::Kernel && bar.time.fromNs >= work.startNs)
        return {Text(work.stuck ? phrase("stuck") : phrase("holds its places")),
                Text(work.stuck ? phrase("{} waits for blocks that can never start, and holds its places meanwhile.")
                                : phrase("{} waits for the blocks in its \"waits_for\" to start, and holds its places "
                                         "meanwhile."),
                     name)};
    if (work.kind == WorkKind::Copy)
        return {Text("waits to copy"), Text("{} waits for the copy engine, which does one copy at a time.", name)};
    const auto slice = m_run->firstSliceEndingAfter(bar.time.fromNs);
    if (slice->context != work.context || !slice->time.contains(bar.time.fromNs))
        return {Text("waits for its turn"),
                Text("{} waits for the turn of its context, because only one context uses the SMs at a time.", name)};
    return {Text("waits for SMs"), Text("{} waits for room on the SMs.", name)};
}

Text HostLanes::label(const HostLane& lane, const HostBar& bar) const
{
    switch (bar.kind) {
    case BarKind::Span: {
        const ThreadSpan& span = m_run->threads[lane.thread].spans[bar.source];
        const std::array<Text, 7> words{Text("CPU work"),       Text("call"),       Text("synchronize"),
                                        Text("pageable copy"),  Text("queue full"), Text("create context"),
                                        Text("destroy context")};
        const bool launches =
            span.activity == Activity::Calling && step(lane.thread, span.step).kind == StepKind::Launch;
        if (span.activity == Activity::Calling && step(lane.thread, span.step).kind == StepKind::Graph)
            return Text("graph");
        return launches ? Text("launch") : words[static_cast<std::size_t>(span.activity)];
    }
    case BarKind::Running:
    case BarKind::Event:
        return workText(m_run->work[bar.source]);
    case BarKind::Waiting:
        return waitTexts(bar).first;
    case BarKind::SwitchedOut:
        return Text("paused");
    case BarKind::Idle:
        return idleCauseName(m_run->idle[bar.source].cause);
    case BarKind::Measured: {
        const MeasuredSpan& span = measuredSpan(bar);
        const std::string name = shortened(m_scenario->kernels[span.kernel].name);
        return span.pausedNs > 0 ? Text("{}, partly paused", name) : Text::verbatim(name);
    }
    case BarKind::Kernels:
        break;
    }
    std::vector<Text> names;
    for (const int kernel : kernelsOf(bar)) {
        if (names.size() == 8) {
            names.push_back(Text::meaning("kernels", "{} more", kernelsOf(bar).size() - names.size()));
            break;
        }
        names.push_back(Text::verbatim(shortened(m_scenario->kernels[kernel].name)));
    }
    return listText(names);
}

Text HostLanes::description(const HostLane& lane, const HostBar& bar) const
{
    const Text when = Text("{} to {} ({})", formatDuration(bar.time.fromNs), formatDuration(bar.time.toNs),
                           formatDuration(bar.time.lengthNs()));
    if (bar.kind == BarKind::Span)
        return Text("{}\n{}", spanText(lane.thread, m_run->threads[lane.thread].spans[bar.source]), when);
    if (bar.kind == BarKind::Idle)
        return Text("The SMs are idle because of {}. {}\n{}", label(lane, bar),
                    idleCauseText(m_run->idle[bar.source].cause), when);
    if (bar.kind == BarKind::Measured)
        return Text("{}\n{}", measuredText(measuredSpan(bar)), when);
    if (bar.kind == BarKind::Kernels)
        return Text("The SMs run {}.\n{}", label(lane, bar), when);
    const StreamWork& work = m_run->work[bar.source];
    if (bar.kind == BarKind::Waiting)
        return Text("{}\n{}", waitTexts(bar).second, when);
    if (bar.kind == BarKind::SwitchedOut)
        return Text("{} is paused while another context uses the SMs.\n{}", workText(work), when);
    return Text("{} in {}. The CPU asked for it at {}.\n{}", workText(work), streamText(work.stream),
                formatDuration(work.issuedNs), when);
}

Text HostLanes::measuredText(const MeasuredSpan& span) const
{
    const Text what = Text("{}, measured on {}.", shortened(m_scenario->kernels[span.kernel].name),
                           m_device.empty() ? Text("an unnamed GPU") : Text::verbatim(shortened(m_device)));
    return span.pausedNs == 0 ? what
                              : Text("{} For {} of this time it was paused, while another context used the SMs.", what,
                                     formatDuration(span.pausedNs));
}

Text HostLanes::remarkText(const StepRemark& remark) const
{
    return Text("{}, {}: {} {}", threadText(*m_scenario, remark.thread), stepText(step(remark.thread, remark.step)),
                remark.what.cause, remark.what.fix);
}

Text HostLanes::omissions() const
{
    std::vector<Text> parts;
    if (m_hiddenStreams > 0)
        parts.push_back(plural(m_hiddenStreams, "{} more stream", "{} more streams"));
    if (m_hiddenKernels > 0)
        parts.push_back(plural(m_hiddenKernels, "{} measured kernel", "{} measured kernels"));
    return parts.empty() ? Text() : Text("There is no room to show {}.", listText(parts));
}

} // namespace warpfit
