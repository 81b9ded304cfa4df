#include "model/simulation/deadlock.h"

#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/kernel_label.h"

namespace warpfit {
namespace {

constexpr std::size_t mostStuckNamed = 3;

std::string stuckName(const Scenario& scenario, int kernel)
{
    return kernelLabel(scenario.kernels[kernel].name, 32);
}

/// Why an awaited kernel's blocks do not all start.
Text absenceText(const Scenario& scenario, const HostRun& run, int kernel)
{
    const auto stuck = std::ranges::find_if(run.work, [&](const StreamWork& work) {
        return work.kernel == kernel && work.stuck && work.stuck->unstartedBlocks > 0;
    });
    const std::string name = stuckName(scenario, kernel);
    if (!occupancyOf(gpuOf(scenario, scenario.kernels[kernel]), scenario.kernels[kernel]).launches())
        return Text("{} cannot launch.", name);
    if (stuck == run.work.end())
        return Text(std::ranges::any_of(run.threads, &ThreadRun::isStuck)
                        ? phrase("{} is not launched, because the CPU thread first waits for the GPU.")
                        : phrase("{} is never launched."),
                    name);
    if (stuck->stuck->unstartedBlocks == stuck->blockCount)
        return Text("No block of {} can ever start.", name);
    return Text("{} of the {} blocks of {} can never start.", stuck->stuck->unstartedBlocks, stuck->blockCount, name);
}

} // namespace

Text holderText(const Scenario& scenario, const HostRun& run, const StreamWork& launch)
{
    std::vector<Text> awaited;
    for (const int kernel : launch.stuck->awaitedKernels)
        awaited.push_back(kernel == launch.kernel ? Text("the rest of their grid")
                                                  : Text::verbatim(stuckName(scenario, kernel)));
    // A dependent launch
    if (awaited.empty())
        awaited.push_back(Text::verbatim(stuckName(scenario, run.work[launch.previousInStream].kernel)));
    const std::int64_t blocks = launch.stuck->heldBlocks;
    return Text::counted(blocks, "{} block of {} holds {} and waits for {}", "{} blocks of {} hold {} and wait for {}",
                         blocks, stuckName(scenario, launch.kernel),
                         plural(countOf(launch.stuck->sms), "{} SM", "{} SMs"), listText(awaited));
}

Text deadlockText(const Scenario& scenario, const HostRun& run)
{
    std::vector<Text> holders;
    std::set<int> awaited;
    for (const StreamWork& work : run.work) {
        if (!work.stuck || work.stuck->heldBlocks == 0)
            continue;
        if (holders.size() < mostStuckNamed)
            holders.push_back(holderText(scenario, run, work));
        awaited.insert(work.stuck->awaitedKernels.begin(), work.stuck->awaitedKernels.end());
    }
    // No file can ask for this, since the launch check refuses a block that fits no SM.
    if (holders.empty())
        return Text("The run stalls at {}.", formatDuration(*run.deadlockNs));
    std::vector<Text> sentences{
        Text("Deadlock at {}: {}.", formatDuration(*run.deadlockNs), joinedText(holders, phrase("{}; {}")))};
    for (auto kernel = awaited.begin(); kernel != awaited.end() && sentences.size() <= mostStuckNamed; ++kernel)
        sentences.push_back(absenceText(scenario, run, *kernel));
    return joinedText(sentences, phrase("{} {}"));
}

} // namespace warpfit
