#include "model/answer/run_answer.h"

#include "model/advice/residency_advice.h"
#include "model/analysis/wait_words.h"
#include "model/host/host_run.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/simulation/time_words.h"
#include "model/simulation/timing_summary.h"

#include <map>

namespace warpfit {
namespace {

using RunLaunches = std::vector<const StreamWork*>;

Text residentsText(const Scenario& scenario, const std::map<int, int>& blocksByKernel, int blocks)
{
    if (blocks == 0)
        return Text("This SM is empty at this moment");
    if (scenario.kernels.size() == 1)
        return Text("This SM holds {}", blocksText(blocks));
    if (blocksByKernel.size() > 2)
        return Text("This SM holds {} blocks of {} kernels", blocks, blocksByKernel.size());
    const auto first = *blocksByKernel.begin();
    const auto last = *blocksByKernel.rbegin();
    return Text(first == last ? phrase("This SM holds {} of {}") : phrase("This SM holds {} of {} and {} of {}"),
                blocksText(first.second), briefKernelName(scenario, first.first), last.second,
                briefKernelName(scenario, last.first));
}

std::optional<Answer> failedRunAnswer(const Snapshot& snapshot)
{
    if (snapshot.error)
        return Answer{Text("This scenario cannot be simulated"), snapshot.error->cause, -1, true};
    if (snapshot.simulation.stall)
        return Answer{Text("This run never finishes"),
                      Text("Blocks hold their SMs while they wait for blocks that can never start."), -1, true};
    return std::nullopt;
}

/// A launch that starts in another's last moments is not seen to run beside it.
int mostSeenAtOnce(const RunLaunches& launches)
{
    std::vector<std::pair<Nanoseconds, int>> changes;
    for (const StreamWork* launch : launches)
        changes.insert(changes.end(),
                       {{launch->beginNs, 1}, {launch->endNs - (launch->endNs - launch->beginNs) / 50, -1}});
    std::ranges::sort(changes);
    int running = 0;
    int most = 0;
    for (const auto& change : changes)
        most = std::max(most, running += change.second);
    return most;
}

const char* startWaitPattern(WaitReason reason)
{
    switch (reason) {
    case WaitReason::Connection:
    case WaitReason::Queue:
    case WaitReason::SpareSmsOnly:
        return phrase("{} waits in the queue behind {}");
    case WaitReason::Carveout:
        return phrase("{} waits, because {} set the SMs to another size of shared memory");
    case WaitReason::Room:
    case WaitReason::SubPartition:
    case WaitReason::Cluster:
        return phrase("{} waits, because {} leaves no room for it");
    case WaitReason::WholeGrid:
        return phrase("{} waits until its whole grid fits beside {}");
    default:
        return nullptr;
    }
}

/// The longest wait for another kernel before a launch's first block, if it is long enough to see. Users expect the
/// waits of their own streams and events, and behind the same kernel, so those do not count.
std::optional<Answer> startWaitAnswer(const Snapshot& snapshot, const RunLaunches& launches)
{
    std::optional<Answer> answer;
    Nanoseconds longestNs = snapshot.simulation.makespanNs / 20;
    for (const StreamWork* launch : launches) {
        for (const Wait& wait : launch->waits) {
            const char* pattern = startWaitPattern(wait.reason);
            const Nanoseconds lengthNs = std::min(wait.time.toNs, launch->startNs) - wait.time.fromNs;
            if (pattern == nullptr || lengthNs <= longestNs)
                continue;
            const StreamWork* blocker = blockerOf(*snapshot.simulation.run, {launch, &wait, wait.time.fromNs});
            if (blocker == nullptr || blocker->kernel < 0 || blocker->kernel == launch->kernel)
                continue;
            longestNs = lengthNs;
            answer = {Text(pattern, briefKernelName(snapshot.scenario, launch->kernel),
                           briefKernelName(snapshot.scenario, blocker->kernel)),
                      Text("It starts {} after its launch.", formatDuration(launch->startNs - launch->issuedNs)),
                      launch->kernel};
        }
    }
    return answer;
}

Answer orderAnswer(const Snapshot& snapshot, const RunLaunches& launches)
{
    const auto nameOf = [&](int launch) { return briefKernelName(snapshot.scenario, launches[launch]->kernel); };
    if (launches.size() < 2)
        return {launches.empty()
                    ? Text("No kernel runs")
                    : Text("{} runs for {} of the time", nameOf(0), formatPercent(snapshot.simulation.gpuBusy))};
    // Among many launches, one wait is not what the picture shows.
    constexpr std::size_t fewLaunches = 10;
    if (const auto wait = launches.size() <= fewLaunches ? startWaitAnswer(snapshot, launches) : std::nullopt)
        return *wait;
    if (snapshot.simulation.gpuBusy < 0.5)
        return {Text("Kernels run for only {} of the time", formatPercent(snapshot.simulation.gpuBusy)),
                Text("There are {} launches.", launches.size())};
    const bool takesTurns = snapshot.simulation.run->slices.size() > 1;
    const int most = mostSeenAtOnce(launches);
    if (most > 1 && takesTurns)
        return {Text("Kernels of different contexts take turns on the GPU")};
    if (launches.size() == 2 && launches[0]->kernel != launches[1]->kernel)
        return {Text(most > 1 ? phrase("{} and {} run at the same time") : phrase("{} and {} run one after the other"),
                     nameOf(0), nameOf(1))};
    if (snapshot.scenario.host.empty())
        return {Text(most > 1 ? phrase("{} kernels run, up to {} at the same time")
                              : phrase("{} kernels run one after another"),
                     launches.size(), most)};
    return {Text(most > 1 ? phrase("{} launches run, up to {} at the same time")
                          : phrase("{} launches run one after another"),
                 launches.size(), most)};
}

} // namespace

Answer smAnswer(const Snapshot& snapshot, Moment moment, int kernel)
{
    const Scenario& scenario = snapshot.scenario;
    const Occupancy occupancy = occupancyOf(gpuOf(scenario, scenario.kernels[kernel]), scenario.kernels[kernel]);
    std::map<int, int> blocksByKernel;
    int blocks = 0;
    int warps = 0;
    for (const BlockRef ref : snapshot.index.blocksAt(moment.sm, moment.timeNs)) {
        ++blocksByKernel[ref.kernel];
        ++blocks;
        warps += snapshot.index.warpsPerBlock(ref.kernel);
    }
    if (!occupancy.launches() || snapshot.error ||
        blocksByKernel == std::map<int, int>{{kernel, occupancy.blocksPerSm}})
        return roomAnswer(scenario, kernel);
    const Text now =
        blocks == 0 ? Text() : Text("Its occupancy is {}.", formatPercent(ratio(warps, scenario.gpu.maxWarpsPerSm)));
    return {residentsText(scenario, blocksByKernel, blocks),
            twoSentences(twoSentences(now, roomSentence(scenario, kernel)), timeSentence(scenario, kernel))};
}

Answer runAnswer(const Snapshot& snapshot, const std::stop_token& stop)
{
    if (const auto failed = failedRunAnswer(snapshot))
        return *failed;
    const Simulation& simulation = snapshot.simulation;
    if (const Text warning = otherOrderWarning(snapshot.scenario, stop); !warning.empty())
        return {Text("This run finishes, but it is not safe"), warning, -1, true};
    if (snapshot.scenario.kernels.size() == 1 && snapshot.scenario.host.empty())
        return gridAnswer(snapshot.scenario, 0);
    if (anyStatesWork(snapshot.scenario))
        return {predictedRunText(snapshot.scenario, simulation, stop)};
    RunLaunches launches;
    for (const int launch : snapshot.launchesByKernel)
        launches.push_back(&simulation.run->work[launch]);
    std::ranges::stable_sort(launches, {}, &StreamWork::startNs);
    Answer answer = orderAnswer(snapshot, launches);
    answer.detail =
        twoSentences(answer.detail, Text("The simulated run takes {}.", formatDuration(simulation.makespanNs)));
    return answer;
}

Answer hostAnswer(const Snapshot& snapshot, const std::stop_token& stop)
{
    if (const auto failed = failedRunAnswer(snapshot))
        return *failed;
    const Simulation& simulation = snapshot.simulation;
    return {Text("The run takes {}, and kernels run for {} of it", formatRunLength(snapshot.scenario, simulation),
                 formatPercent(simulation.gpuBusy)),
            anyStatesWork(snapshot.scenario) ? Text("{}.", predictedRunText(snapshot.scenario, simulation, stop))
                                             : Text("This is simulated. On average, {} of the SMs hold a block.",
                                                    formatPercent(simulation.smActive))};
}

Answer measuredAnswer(const Scenario& scenario, const Measurement* measurement, int kernel)
{
    if (scenario.gpu.textbook)
        return {Text("Textbook mode cannot be compared with a real GPU"),
                Text("A measurement is always compared with the real GPU's rules. Turn Textbook mode off.")};
    if (measurement == nullptr) {
        const Answer alone = roomAnswer(scenario, kernel);
        return alone.isBad ? alone
                           : Answer{Text("This scenario has not been measured"), roomSentence(scenario, kernel)};
    }
    if (isStale(*measurement, scenario))
        return {Text("This measurement is of an earlier scenario"),
                Text("You have changed the scenario since it was measured. Undo the change, or measure again.")};
    if (measurement->deadlockNs)
        return {Text("Measured on a real GPU: it hangs"),
                Text("The probe's blocks gave up waiting after {}. Real ones would wait for ever.",
                     formatDuration(*measurement->deadlockNs))};
    Nanoseconds endNs = 0;
    for (const KernelTrace& trace : measurement->trace) {
        for (const BlockRun& block : trace.blocks)
            endNs = std::max(endNs, block.endNs);
    }
    if (measurement->inTurnNs)
        return {Text("Measured on a real GPU: {} together, {} in turn", formatDuration(endNs),
                     formatDuration(*measurement->inTurnNs)),
                Text("In turn is a second run, with all kernels in one stream. Below, the first is compared with the "
                     "prediction.")};
    return {Text("Measured on a real GPU: {} in all",
                 formatDuration(measurement->host ? measurement->host->makespanNs : endNs)),
            Text("Below, the measurement is compared with a simulation of the same launches.")};
}

} // namespace warpfit
