#include "model/compare/comparison.h"

#include "model/base/limits.h"
#include "model/host/host_run.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program.h"
#include "model/scenario/scenario_check.h"
#include "model/simulation/timing_summary.h"

#include <cmath>

namespace warpfit {
namespace {

/// One that was built in code may not be.
bool isWhole(const Measurement& measurement)
{
    const Scenario& scenario = measurement.scenario;
    const auto isSound = [](const BlockRun& block) {
        return block.sm >= 0 && block.sm < limits::sms && block.startNs >= 0 && block.startNs <= block.endNs;
    };
    return measurement.trace.size() == scenario.kernels.size() &&
           measurement.launches.size() == scenario.kernels.size() &&
           (!measurement.host || measurement.host->threadEndNs.size() >= scenario.host.size()) &&
           std::ranges::all_of(measurement.trace,
                               [&](const KernelTrace& kernel) { return std::ranges::all_of(kernel.blocks, isSound); });
}

/// The host needs some microseconds for each launch, and the GPU cannot be blamed for that.
Scenario asIssued(const Measurement& measurement)
{
    Scenario scenario = measurement.scenario;
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        const std::optional<Nanoseconds>& issuedNs = measurement.launches[i].issuedNs;
        if (!issuedNs && !measurement.trace[i].error)
            return measurement.scenario;
        scenario.kernels[i].launchNs = issuedNs.value_or(0);
    }
    return scenario;
}

std::vector<Nanoseconds> sortedTimes(const KernelTrace& kernel, Nanoseconds BlockRun::*member)
{
    std::vector<Nanoseconds> times(kernel.blocks.size());
    std::ranges::transform(kernel.blocks, times.begin(), member);
    std::ranges::sort(times);
    return times;
}

double predictionError(Nanoseconds predictedNs, Nanoseconds measuredNs)
{
    return ratio(predictedNs - measuredNs, measuredNs);
}

Text firstMissText(const std::string& name, bool isStart, std::int64_t onTime, Nanoseconds measuredNs,
                   Nanoseconds simulatedNs)
{
    const std::string measured = formatDuration(measuredNs);
    const std::string simulated = formatDuration(simulatedNs);
    if (onTime == 0)
        return Text(isStart ? phrase("{} started at {}; the simulation has {}.")
                            : phrase("The first block of {} ended at {}; the simulation has {}."),
                    name, measured, simulated);
    return Text(isStart ? phrase("After {} on time, the next of {} started at {}; the simulation has {}.")
                        : phrase("After {} on time, the next of {} ended at {}; the simulation has {}."),
                blocksText(onTime), name, measured, simulated);
}

class Judge {
public:
    Judge(const Measurement& measurement, Comparison& comparison) : m_measurement(measurement), m_result(comparison) {}

    void judgeResidency(int index)
    {
        const KernelComparison& kernel = m_result.kernels[index];
        const RunFigures& simulated = kernel.simulated;
        const RunFigures& measured = kernel.measured;
        const MeasuredLaunch& launch = m_measurement.launches[index];
        const auto differ = [&](Nanoseconds timeNs, const Text& text) {
            m_result.differences.push_back({Aspect::Residency, timeNs, index, text});
        };
        const auto differOnAverage = [&](Nanoseconds timeNs, const Text& text) {
            m_averages.push_back({Aspect::Residency, timeNs, index, text});
        };
        if (measured.refused || simulated.refused) {
            if (!simulated.refused)
                differ(simulated.startNs, Text("The driver refused {}, which the model launches: {}.", nameOf(index),
                                               shortened(*m_measurement.trace[index].error, 200)));
            else if (!measured.refused)
                differ(measured.startNs, Text("{} ran, though the model refuses it.", nameOf(index)));
            return;
        }
        if (measured.blocks != simulated.blocks)
            differ(0, Text("{} has {} in the recording, and {} in its grid.", nameOf(index),
                           blocksText(measured.blocks), simulated.blocks));
        if (launch.driverBlocksPerSm && launch.driverBlocksPerSm != kernel.modelBlocksPerSm)
            differ(measured.startNs,
                   Text("The driver allows {} of {} on an SM, and the model {}.", blocksText(*launch.driverBlocksPerSm),
                        nameOf(index), kernel.modelBlocksPerSm));
        if (launch.driverActiveClusters && kernel.modelActiveClusters &&
            launch.driverActiveClusters != kernel.modelActiveClusters)
            differ(measured.startNs, Text("The driver allows {} of {} at once, and the model {}.",
                                          plural(*launch.driverActiveClusters, "{} cluster", "{} clusters"),
                                          nameOf(index), *kernel.modelActiveClusters));
        // Beside other kernels the peak is decided by races for freed places, which the GPU itself does not repeat.
        // Alone it is the other way round: the peak repeats, and races decide how closely the last wave packs.
        // With work both follow from the blocks' speeds, which their ends are judged for.
        const bool alone = measured.alone && simulated.alone;
        const bool works = m_measurement.scenario.kernels[index].work.has_value();
        const bool peakIsFixed = (alone && !works) || measured.peakBlocksPerSm() > mostThatFit(index);
        const auto [sparse, dense] = std::ranges::minmax(measured, simulated, {}, &RunFigures::meanBlocksPerSm);
        if (peakIsFixed && measured.peakBlocksPerSm() != simulated.peakBlocksPerSm()) {
            const auto [lower, higher] = std::ranges::minmax(measured, simulated, {}, &RunFigures::peakBlocksPerSm);
            differ(higher.firstHeldNs[lower.peakBlocksPerSm()],
                   Text("An SM held up to {} of {}; the simulation has {}.", blocksText(measured.peakBlocksPerSm()),
                        nameOf(index), simulated.peakBlocksPerSm()));
        } else if (!alone && sparse.meanBlocksPerSm() < (1 - tolerance::meanBlocksPerSm) * dense.meanBlocksPerSm()) {
            differOnAverage(
                dense.firstHeldNs[std::min(static_cast<int>(sparse.meanBlocksPerSm()), dense.peakBlocksPerSm() - 1)],
                Text("The SMs that ran {} held {} of its blocks on average; the simulation has {}.", nameOf(index),
                     formatDecimal(measured.meanBlocksPerSm(), 1), formatDecimal(simulated.meanBlocksPerSm(), 1)));
        }
        if (std::abs(measured.sharedFraction() - simulated.sharedFraction()) > tolerance::sharedFraction)
            differOnAverage(std::ranges::max(measured, simulated, {}, &RunFigures::sharedFraction).firstSharedNs,
                            Text("{} shared its SMs for {} of its time; the simulation has {}.", nameOf(index),
                                 formatPercent(measured.sharedFraction()), formatPercent(simulated.sharedFraction())));
    }

    void judgeDeadlock()
    {
        if (m_result.measuredHangs != m_result.simulatedHangs)
            return m_result.differences.push_back(
                {.text = Text(m_result.measuredHangs ? phrase("The GPU hung, and the simulation does not.")
                                                     : phrase("The simulation hangs, and the GPU did not."))});
        for (int index = 0; index < countOf(m_result.kernels); ++index) {
            const KernelComparison& kernel = m_result.kernels[index];
            if (kernel.measured.blocks != kernel.simulated.blocks)
                m_result.differences.push_back(
                    {Aspect::Residency, std::max(kernel.measured.startNs, kernel.simulated.startNs), index,
                     Text("Both hang, but {} of {} started; the simulation has {}.", blocksText(kernel.measured.blocks),
                          nameOf(index), kernel.simulated.blocks)});
        }
    }

    void judgePartitions()
    {
        const Scenario& scenario = m_measurement.scenario;
        const std::vector<int> sizes = partitionSizes(scenario.gpu, scenario.partitions);
        for (std::size_t i = 0; i < std::min(sizes.size(), m_measurement.driverPartitionSms.size()); ++i) {
            if (sizes[i] != m_measurement.driverPartitionSms[i])
                m_result.differences.push_back(
                    {.text = Text("The driver gave {} {}, and the model {}.", shortened(scenario.partitions[i].name),
                                  plural(m_measurement.driverPartitionSms[i], "{} SM", "{} SMs"), sizes[i])});
        }
    }

    void judgeCapacity()
    {
        const Scenario& scenario = m_measurement.scenario;
        std::set<int> sms;
        for (const KernelTrace& kernel : m_measurement.trace)
            std::ranges::transform(kernel.blocks, std::inserter(sms, sms.end()), &BlockRun::sm);
        if (countOf(sms) > scenario.gpu.sms)
            m_result.differences.push_back({.text = Text("Blocks ran on {}, and this GPU has {}.",
                                                         plural(countOf(sms), "{} SM", "{} SMs"), scenario.gpu.sms)});
        // The blocks of a host program's contexts may take turns on an SM while both count as running.
        if (const auto overflow = scenario.host.empty() ? firstOverflow(scenario, m_measurement.trace) : std::nullopt)
            m_result.differences.push_back(
                {Aspect::Residency, overflow->timeNs, overflow->kernel,
                 Text("A block of {} joined an SM that has no room for it in the model.", nameOf(overflow->kernel))});
    }

    void judgeTiming()
    {
        std::int64_t blocks = 0;
        std::int64_t starts = 0;
        std::int64_t ends = 0;
        std::vector<Difference> startMisses;
        std::vector<Difference> endMisses;
        for (int index = 0; index < countOf(m_result.kernels); ++index) {
            KernelComparison& kernel = m_result.kernels[index];
            blocks += std::max(kernel.measured.blocks, kernel.simulated.blocks);
            const bool beganOnTime = kernel.measured.blocks == 0 || kernel.simulated.blocks == 0 ||
                                     isOnTime(kernel.measured.startNs, kernel.simulated.startNs);
            // A whole kernel at the wrong time is a difference, however few blocks it has.
            const Tally started = tally(index, &BlockRun::startNs, beganOnTime ? startMisses : m_result.differences);
            kernel.largestStartGapNs = started.largestGapNs;
            starts += kernel.startsOnTime = started.onTime;
            ends += kernel.endsOnTime = tally(index, &BlockRun::endNs, endMisses).onTime;
        }
        m_result.startsOnTime = blocks == 0 ? 1 : ratio(starts, blocks);
        std::vector<Difference>& differences = m_result.differences;
        if (m_result.startsOnTime < tolerance::blocksOnTime)
            differences.insert(differences.end(), startMisses.begin(), startMisses.end());
        if (blocks > 0 && ratio(ends, blocks) < tolerance::blocksOnTime)
            differences.insert(differences.end(), endMisses.begin(), endMisses.end());
        if (!isOnTime(m_result.measuredNs, m_result.simulatedNs))
            differences.push_back({Aspect::Timing, std::min(m_result.measuredNs, m_result.simulatedNs), lastKernel(),
                                   Text("The run took {}; the simulation has {}.", formatDuration(m_result.measuredNs),
                                        formatDuration(m_result.simulatedNs))});
    }

    /// Blocks that work drift apart within a wave or two, so only the ends can be held to the prediction.
    void judgePrediction(const Scenario& issued)
    {
        m_averages.clear();
        const std::size_t known = m_result.differences.size();
        judgeTiming(); // For its counts
        m_result.differences.resize(known);
        const Nanoseconds firstNs = std::ranges::min(issued.kernels, {}, &Kernel::launchNs).launchNs;
        for (int index = 0; index < countOf(m_result.kernels); ++index) {
            KernelComparison& kernel = m_result.kernels[index];
            if (kernel.measured.blocks == 0 || kernel.simulated.blocks == 0)
                continue;
            const Nanoseconds launchNs = issued.host.empty() ? issued.kernels[index].launchNs - firstNs : 0;
            const Nanoseconds fromNs = std::min({launchNs, kernel.measured.startNs, kernel.simulated.startNs});
            kernel.endError = judgeEnd(Text("{} ended at {}.", nameOf(index), formatDuration(kernel.measured.endNs)),
                                       index, fromNs, kernel.simulated.endNs, kernel.measured.endNs);
        }
        m_result.totalError = judgeEnd(Text("The run took {}.", formatDuration(m_result.measuredNs)), lastKernel(), 0,
                                       m_result.simulatedNs, m_result.measuredNs);
    }

    /// An average has no exact time and is often the result of another difference, so it never comes before one.
    void sortDifferences()
    {
        std::vector<Difference>& differences = m_result.differences;
        const Nanoseconds firstNs =
            differences.empty() ? 0 : std::ranges::min(differences, {}, &Difference::timeNs).timeNs;
        for (Difference& average : m_averages) {
            average.timeNs = std::max(average.timeNs, firstNs);
            differences.push_back(std::move(average));
        }
        std::ranges::stable_sort(differences, {}, &Difference::timeNs);
    }

    void judgeThreads(const HostRun& run)
    {
        for (int thread = 0; thread < countOf(run.threads); ++thread) {
            const Nanoseconds measuredNs = m_measurement.host->threadEndNs[thread];
            if (const Nanoseconds simulatedNs = run.threads[thread].endNs(); !isOnTime(measuredNs, simulatedNs))
                m_result.differences.push_back({Aspect::Timing, std::min(measuredNs, simulatedNs), 0,
                                                Text("{} finished its steps at {}; the simulation has {}.",
                                                     threadText(m_measurement.scenario, thread),
                                                     formatDuration(measuredNs), formatDuration(simulatedNs))});
        }
    }

private:
    struct Tally {
        std::int64_t onTime = 0;
        Nanoseconds largestGapNs = 0;
    };

    std::string nameOf(int index) const { return shortened(m_measurement.scenario.kernels[index].name); }

    int lastKernel() const
    {
        const auto last = std::ranges::max_element(m_result.kernels, {}, [](const KernelComparison& kernel) {
            return std::max(kernel.measured.endNs, kernel.simulated.endNs);
        });
        return static_cast<int>(last - m_result.kernels.begin());
    }

    /// Returns the error of the time since fromNs.
    double judgeEnd(const Text& what, int index, Nanoseconds fromNs, Nanoseconds simulatedNs, Nanoseconds measuredNs)
    {
        const double error = predictionError(simulatedNs - fromNs, measuredNs - fromNs);
        if (std::abs(error) > tolerance::ofPrediction && std::abs(simulatedNs - measuredNs) > tolerance::leastNs)
            m_result.differences.push_back(
                {Aspect::Timing, std::min(measuredNs, simulatedNs), index,
                 Text("{} {}", what,
                      Text("The prediction is {}. Its error is {}, and up to {} is allowed.",
                           formatDuration(simulatedNs), formatError(error), formatPercent(tolerance::ofPrediction)))});
        return error;
    }

    /// On an SM that another kernel has given the largest carve-out.
    int mostThatFit(int index) const
    {
        Kernel kernel = m_measurement.scenario.kernels[index];
        kernel.carveoutPercent.reset();
        return occupancyOf(m_measurement.scenario.gpu, kernel).blocksPerSm;
    }

    bool isOnTime(Nanoseconds measuredNs, Nanoseconds simulatedNs) const
    {
        const auto driftNs = static_cast<Nanoseconds>(tolerance::drift * static_cast<double>(simulatedNs));
        return std::abs(measuredNs - simulatedNs) <= std::max(m_result.toleranceNs, driftNs);
    }

    /// Pairs the kernel's sorted starts, or ends, and notes the first pair that is too far apart.
    Tally tally(int index, Nanoseconds BlockRun::*member, std::vector<Difference>& misses) const
    {
        const std::vector<Nanoseconds> measured = sortedTimes(m_measurement.trace[index], member);
        const std::vector<Nanoseconds> simulated = sortedTimes(m_result.simulated[index], member);
        const std::int64_t pairs = std::min(std::ssize(measured), std::ssize(simulated));
        Tally result;
        std::optional<std::int64_t> firstMiss;
        for (std::int64_t i = 0; i < pairs; ++i) {
            result.largestGapNs = std::max(result.largestGapNs, std::abs(measured[i] - simulated[i]));
            if (isOnTime(measured[i], simulated[i]))
                ++result.onTime;
            else if (!firstMiss)
                firstMiss = i;
        }
        if (firstMiss) {
            const Nanoseconds measuredNs = measured[*firstMiss];
            const Nanoseconds simulatedNs = simulated[*firstMiss];
            misses.push_back(
                {Aspect::Timing, std::min(measuredNs, simulatedNs), index,
                 firstMissText(nameOf(index), member == &BlockRun::startNs, *firstMiss, measuredNs, simulatedNs)});
        }
        return result;
    }

    const Measurement& m_measurement;
    Comparison& m_result;
    std::vector<Difference> m_averages;
};

std::vector<Text> cautionsOf(const Measurement& measurement, const Comparison& comparison)
{
    std::vector<Text> notes;
    if (measurement.disturbed)
        notes.emplace_back(
            phrase("Another process took the GPU during this run, so its times are not the scenario's alone."));
    const std::vector<Kernel>& kernels = measurement.scenario.kernels;
    const Nanoseconds firstNs = std::ranges::min(kernels, {}, &Kernel::launchNs).launchNs;
    Nanoseconds mostLateNs = 0;
    Nanoseconds shortestNs = never;
    constexpr double shortWorkNs = 3000;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        mostLateNs = std::max(mostLateNs, measurement.launches[i].issuedNs.value_or(0) - kernels[i].launchNs + firstNs);
        const RunFigures& measured = comparison.kernels[i].measured;
        if (!kernels[i].work)
            shortestNs = std::min(shortestNs, std::ranges::min(kernels[i].blockNs));
        else if (const double meanNs = ratio(measured.blockNs, measured.blocks); meanNs > 0 && meanNs < shortWorkNs)
            shortestNs = std::min<Nanoseconds>(shortestNs, std::llround(meanNs));
    }
    if (mostLateNs > comparison.toleranceNs)
        notes.emplace_back(
            phrase("The host launched kernels up to {} late; the simulation uses the real launch times."),
            formatDuration(mostLateNs));
    constexpr Nanoseconds shortBlockNs = 20'000;
    if (!comparison.agrees() && shortestNs < shortBlockNs)
        notes.emplace_back(
            phrase("Blocks of {} can end before the GPU has filled its SMs, and the probe's own overhead shows."),
            formatDuration(shortestNs));
    return notes;
}

/// They never end, so both pictures show them for as long as the longer one.
void prolongStuckBlocks(Comparison& comparison, Nanoseconds pictureEndNs)
{
    comparison.simulatedNs = std::max(comparison.simulatedNs, comparison.measuredNs);
    for (KernelTrace& kernel : comparison.simulated) {
        for (BlockRun& block : kernel.blocks)
            block.endNs = block.endNs == pictureEndNs ? comparison.simulatedNs : block.endNs;
    }
}

} // namespace

Result<Comparison> compare(const Measurement& measurement, const std::stop_token& stop)
{
    if (const Result<void> sound = checkScenario(measurement.scenario); !sound)
        return failure(sound.error());
    if (measurement.scenario.gpu.textbook)
        return failure({"gpu.textbook", Text("A textbook's GPU cannot be compared with a real measurement."),
                        Text("Remove \"textbook\" from the GPU.")});
    if (!isWhole(measurement))
        return failure({"measured", Text("The measurement does not fit its scenario."),
                        Text("Give an entry for each kernel and thread, and each block an SM, a start and an end.")});
    const Scenario issued = asIssued(measurement);
    Result<Simulation> simulation = simulate(issued, {.record = TimeRange(), .stop = stop});
    if (!simulation)
        return failure(simulation.error());
    Comparison result{.simulated = std::move(simulation->trace)};
    const std::vector<RunFigures> simulated = figuresOf(result.simulated);
    const std::vector<RunFigures> measured = figuresOf(measurement.trace);
    const KernelGpus gpus(measurement.scenario);
    for (std::size_t i = 0; i < measured.size(); ++i) {
        const Kernel& kernel = measurement.scenario.kernels[i];
        const Gpu& gpu = gpus.of(kernel);
        const int blocksPerSm = occupancyOf(gpu, kernel).blocksPerSm;
        result.kernels.push_back({.modelBlocksPerSm = blocksPerSm, .simulated = simulated[i], .measured = measured[i]});
        if (kernel.clusterSize() > 1)
            result.kernels.back().modelActiveClusters = activeClusters(gpu, kernel.clusterSize(), blocksPerSm);
        result.simulatedNs = std::max(result.simulatedNs, simulated[i].endNs);
        result.measuredNs = std::max(result.measuredNs, measured[i].endNs);
    }
    result.simulatedKernelsAtOnce = mostKernelsAtOnce(simulated);
    result.measuredKernelsAtOnce = mostKernelsAtOnce(measured);
    result.toleranceNs =
        std::clamp(static_cast<Nanoseconds>(tolerance::ofTotalTime * static_cast<double>(result.simulatedNs)),
                   tolerance::leastNs, tolerance::mostNs);

    Judge judge(measurement, result);
    judge.judgePartitions();
    result.simulatedHangs = simulation->stall.has_value();
    result.measuredHangs = measurement.deadlockNs.has_value();
    if (result.anyHangs()) {
        judge.judgeDeadlock();
        if (result.simulatedHangs)
            prolongStuckBlocks(result, simulation->makespanNs);
        result.notes = cautionsOf(measurement, result);
        return result;
    }
    if (simulation->host) {
        result.toleranceNs = std::max<Nanoseconds>(
            tolerance::leastNs, std::llround(tolerance::ofHostProgram * static_cast<double>(simulation->makespanNs)));
        if (measurement.host) {
            result.simulatedNs = simulation->makespanNs;
            result.measuredNs = measurement.host->makespanNs;
        }
    }
    const bool predicts = anyStatesWork(issued);
    if (predicts)
        result.toleranceNs = std::max<Nanoseconds>(
            tolerance::leastNs, std::llround(tolerance::ofPrediction * static_cast<double>(result.measuredNs)));
    if (simulation->host && measurement.host)
        judge.judgeThreads(*simulation->host);
    for (int index = 0; index < countOf(result.kernels); ++index)
        judge.judgeResidency(index);
    judge.judgeCapacity();
    if (predicts)
        judge.judgePrediction(issued);
    else
        judge.judgeTiming();
    judge.sortDifferences();
    if (measurement.inTurnNs)
        result.simulatedInTurnNs = inTurnNs(issued, *simulation);
    if (result.simulatedInTurnNs)
        result.measuredInTurnNs = measurement.inTurnNs;
    result.notes = cautionsOf(measurement, result);
    if (simulation->host && simulation->host->slices.size() > 1)
        result.notes.emplace_back(
            phrase("The contexts take turns. A block that is switched out still counts as on its SM here."));
    return result;
}

} // namespace warpfit
