#include "model/host/stalls.h"

#include "model/host/idle.h"
#include "model/scenario/program.h"

namespace warpfit {
namespace {

/// A kernel is ready, or under way, while another context has the SMs.
std::vector<TimeRange> turnWaits(const HostRun& run)
{
    std::vector<TimeRange> waits;
    for (const StreamWork& work : run.work) {
        if (work.kind != WorkKind::Kernel || run.slices.size() < 2)
            continue;
        for (const TimeSlice& slice : run.slicesDuring({work.readyNs, work.endNs})) {
            if (slice.context != work.context)
                waits.push_back({std::max(work.readyNs, slice.time.fromNs), slice.time.toNs});
        }
    }
    return waits;
}

/// Work is first in its own stream, and follows another stream's only because one of them is the default stream.
std::vector<TimeRange> defaultStreamWaits(const HostRun& run)
{
    std::vector<TimeRange> waits;
    std::map<std::pair<int, int>, Nanoseconds> freeNs;
    for (const StreamWork& work : run.work) {
        const Nanoseconds sinceNs = std::exchange(freeNs[{work.context, work.stream}], work.endNs);
        if (work.hold == Hold::DefaultStream)
            waits.push_back({std::max(sinceNs, work.issuedNs), work.readyNs});
    }
    return waits;
}

/// A device synchronize goes on after all of its own thread's work has ended, and some other thread's has not.
std::vector<TimeRange> sharedSyncWaits(const Scenario& scenario, const HostRun& run)
{
    std::vector<TimeRange> waits;
    for (int thread = 0; thread < countOf(run.threads); ++thread) {
        const std::vector<ListedStep> listing = listSteps(scenario.host[thread]);
        std::map<int, Nanoseconds> ownEndNs; // By context, of the work issued so far
        std::map<int, Nanoseconds> allEndNs;
        auto next = run.work.begin();
        for (const ThreadSpan& span : run.threads[thread].spans) {
            if (span.activity != Activity::Synchronizing || listing[span.step].step->stream)
                continue;
            for (; next != run.work.end() && next->issuedNs <= span.time.fromNs; ++next) {
                allEndNs[next->context] = std::max(allEndNs[next->context], next->endNs);
                if (next->thread == thread)
                    ownEndNs[next->context] = std::max(ownEndNs[next->context], next->endNs);
            }
            waits.push_back(
                {std::max(span.time.fromNs, ownEndNs[span.context]), std::min(span.time.toNs, allEndNs[span.context])});
        }
    }
    return waits;
}

} // namespace

std::vector<Text> stallAdvice(const Scenario& scenario, const HostRun& run)
{
    std::vector<Text> advice;
    const auto add = [&](std::vector<TimeRange> waits, const char* pattern) {
        constexpr double worthSaying = 0.1;
        Nanoseconds totalNs = 0;
        for (const TimeRange& wait : unionOf(std::move(waits)))
            totalNs += wait.lengthNs();
        if (const double share = ratio(totalNs, run.endNs); share >= worthSaying)
            advice.emplace_back(pattern, formatPercent(share));
    };
    add(turnWaits(run), phrase("For {} of the time, a kernel waits while another context uses the SMs. Let the threads "
                               "share one context."));
    add(defaultStreamWaits(run),
        phrase("For {} of the time, work waits because of the default stream. Name a stream in every launch."));
    add(sharedSyncWaits(scenario, run),
        phrase("For {} of the time, cudaDeviceSynchronize waits for the work of another "
               "thread. Use cudaStreamSynchronize instead."));
    return advice;
}

} // namespace warpfit
