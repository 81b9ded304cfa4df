#include "model/advice/companion.h"

#include "model/advice/gain.h"
#include "model/base/limits.h"
#include "model/occupancy/curves.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/editing.h"
#include "model/scenario/waiting.h"
#include "model/simulation/simulation.h"

#include <cmath>

namespace warpfit {
namespace {

/// One SM that holds as many of the kernel's blocks as the fullest SM of the GPU does.
Scenario fullestSm(const Gpu& gpu, const Kernel& kernel)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    Scenario scenario{.gpu = gpu, .kernels = {kernel}};
    scenario.gpu.sms = 1;
    const int most = std::min(occupancy.blocksPerSm, kernel.clusterSize() > 1 ? gpu.maxClusteredBlocksPerSm : noLimit);
    Kernel& resident = scenario.kernels[0];
    resident.grid = {std::min<std::int64_t>(most, divideUp<std::int64_t>(gridBlocks(gpu, kernel, occupancy), gpu.sms))};
    resident.cluster = {};
    resident.stream = resident.priority = 0;
    resident.launchNs = 0;
    resident.work.reset();
    resident.blockNs = {1'000'000};
    return scenario;
}

bool joinsAtOnce(Scenario sm, Kernel companion)
{
    const Nanoseconds residentNs = sm.kernels[0].blockNs[0];
    companion.grid = {1};
    companion.stream = 1;
    companion.launchNs = residentNs / 10;
    companion.blockNs = {residentNs};
    sm.kernels.push_back(companion);
    const auto run = simulate(sm);
    return run && run->kernels[1].launched() && run->kernels[1].startNs < residentNs / 2;
}

/// Raises the knob to the largest multiple of its step at which the companion still joins.
void growCompanion(const Scenario& sm, Kernel& companion, Knob knob)
{
    const KnobRange range = knobRange(sm.gpu, knob);
    int fits = knobValue(companion, knob) / range.step;
    for (int tooLarge = range.max / range.step + 1; tooLarge - fits > 1;) {
        const int middle = (fits + tooLarge) / 2;
        setKnob(companion, knob, middle * range.step);
        (joinsAtOnce(sm, companion) ? fits : tooLarge) = middle;
    }
    setKnob(companion, knob, fits * range.step);
}

std::optional<Kernel> largestCompanion(const Scenario& sm)
{
    // Few useful kernels have under 32 registers, so less is tried only where nothing else fits.
    for (const int regs : {32, 24, 16}) {
        Kernel companion{.name = "filler", .threads = {warpSize}, .regs = regs};
        companion.carveoutPercent = sm.kernels[0].carveoutPercent;
        if (!joinsAtOnce(sm, companion))
            continue;
        for (const Knob knob : allKnobs)
            growCompanion(sm, companion, knob);
        return companion;
    }
    return std::nullopt;
}

/// A companion with one kind of work, and how the two do together.
struct Pairing {
    Kernel companion;
    Nanoseconds togetherNs = 0;
    Nanoseconds inTurnNs = 0;

    double gain() const { return std::max(0.0, 1 - ratio(togetherNs, inTurnNs)); }
};

/// Gives the companion as much of that work as makes it last as long as the kernel.
Pairing pairUp(const Gpu& gpu, const Kernel& kernel, Kernel companion, double BlockWork::*amount)
{
    const double aloneNs = timeAloneNs(gpu, kernel);
    double& count = companion.work.emplace().*amount;
    count = 1e6;
    for (int round = 0; round < 3; ++round)
        count = std::clamp(std::round(count * aloneNs / timeAloneNs(gpu, companion)), 1.0, maxWorkCount);
    Scenario pair{.gpu = gpu, .kernels = {kernel, companion}};
    for (int stream = 0; stream < 2; ++stream) {
        pair.kernels[stream].stream = stream;
        pair.kernels[stream].priority = 0;
        pair.kernels[stream].launchNs = 0;
    }
    const auto inTurnNs = static_cast<Nanoseconds>(std::min(aloneNs + timeAloneNs(gpu, companion), 1e18));
    const auto run = simulate(pair);
    return {companion, run ? run->makespanNs : inTurnNs, inTurnNs};
}

/// Room on the SM is no gain in itself, so try a companion that computes and one that moves memory. Returns the one
/// that pays, and puts the figures into the suggestion.
std::optional<Kernel> payingCompanion(const Gpu& gpu, const Kernel& kernel, const Kernel& companion,
                                      Suggestion& suggestion)
{
    const Pairing computing = pairUp(gpu, kernel, companion, &BlockWork::flops);
    const Pairing moving = pairUp(gpu, kernel, companion, &BlockWork::dramBytes);
    const bool computes = computing.gain() > moving.gain();
    const Pairing& best = computes ? computing : moving;
    if (best.gain() < leastGain) {
        suggestion = {AdviceTopic::Beside, Text("A kernel beside it would gain nothing"),
                      Text("There is room for one. But whether it computes or moves memory, the two are predicted to "
                           "save under 5% against running in turn.")};
        return std::nullopt;
    }
    suggestion.gain = best.gain();
    suggestion.predictedNs = best.togetherNs;
    const Text prediction = Text(computes ? phrase("Predicted for one that only computes and takes as long: {} "
                                                   "together, {} in turn. One that only moves memory saves {}%.")
                                          : phrase("Predicted for one that only moves memory and takes as long: {} "
                                                   "together, {} in turn. One that only computes saves {}%."),
                                 formatPredicted(best.togetherNs), formatPredicted(best.inTurnNs),
                                 std::lround(100 * (computes ? moving : computing).gain()));
    suggestion.outcome = Text("{} {}", suggestion.outcome, prediction);
    return best.companion;
}

Suggestion suggestCompanion(const Scenario& scenario, int index)
{
    const Gpu& gpu = scenario.gpu;
    const Kernel& kernel = scenario.kernels[index];
    // Under the largest carve-out, a block that fits also fits when made smaller, which the search relies on.
    Kernel pinned = kernel;
    if (gpu.hasCarveouts() && occupancyOf(gpu, kernel).sharedPoolBytes == gpu.sharedBytesPerSm)
        pinned.carveoutPercent = 100;
    const Scenario sm = fullestSm(gpu, pinned);
    const Text resident = blocksText(sm.kernels[0].grid.value_or(Dim3()).count());
    std::optional<Kernel> companion = largestCompanion(sm);
    if (!companion)
        return Suggestion{AdviceTopic::Beside, Text("Nothing fits beside it"),
                          Text("An SM that holds {} of it has no room for one more warp.", resident)};

    Suggestion suggestion{
        AdviceTopic::Beside,
        Text("Add a kernel of {}, {} and {}", knobText(Knob::Threads, companion->threadCount()),
             knobText(Knob::Registers, companion->regs), knobText(Knob::Shared, companion->sharedBytes())),
        Text("One such block joins {} of it on each SM, once all its blocks have been handed out.", resident)};
    Kernel unpinned = *companion;
    unpinned.carveoutPercent.reset();
    if (joinsAtOnce(fullestSm(gpu, kernel), unpinned)) {
        companion = unpinned;
    } else {
        suggestion.caution =
            Text("Both need the {}% carve-out, or they never share an SM.", pinned.carveoutPercent.value_or(100));
        if (pinned != kernel) {
            suggestion.changes[index] = pinned;
            suggestion.code.push_back(carveoutCall(pinned));
        }
        suggestion.code.push_back(carveoutCall(*companion));
    }
    if (needsSharedOptIn(gpu, *companion))
        suggestion.code.push_back(
            attributeCall(*companion, "MaxDynamicSharedMemorySize", companion->dynamicSharedBytes));
    companion->grid = {gpu.sms};
    companion->stream = unusedStream(scenario);
    companion->launchNs = kernel.launchNs;
    if (kernel.work) {
        companion = payingCompanion(gpu, suggestion.changes.empty() ? kernel : pinned, *companion, suggestion);
    } else {
        companion->blockNs = {kernel.blockNs[0]};
        suggestion.outcome =
            Text("{} Block times are held fixed, so the overlap looks free; real kernels slow each other.",
                 suggestion.outcome);
    }
    // A host program would never launch the new kernel.
    if (companion && scenario.host.empty())
        suggestion.changes[countOf(scenario.kernels)] = *companion;
    else
        suggestion.changes.clear();
    return suggestion;
}

} // namespace

std::optional<Suggestion> companionAdvice(const Scenario& scenario, int index)
{
    // A new kernel could take the very room that waiting kernels need, and would lie outside every partition.
    if (anyWaits(scenario) || !scenario.partitions.empty() || countOf(scenario.kernels) >= limits::kernels ||
        !occupancyOf(scenario.gpu, scenario.kernels[index]).launches())
        return std::nullopt;
    Suggestion suggestion = suggestCompanion(scenario, index);
    suggestion.isAside = true;
    return suggestion;
}

} // namespace warpfit
