#include "live/record/recorder.h"

#include "live/host/host_probe.h"
#include "live/probe/safety.h"
#include "live/record/attached_gpu.h"
#include "model/compare/run_figures.h"
#include "model/gpu/catalogue.h"
#include "model/occupancy/occupancy.h"
#include "model/scenario/costs.h"
#include "model/simulation/timing_summary.h"

namespace warpfit::live {

/// How a run differed from what was asked. Each note is kept once, however many kernels have it.
class RunNotes {
public:
    void add(const Text& note)
    {
        if (m_seen.insert(note.str()).second)
            m_notes.push_back(note);
    }

    std::vector<std::string> words(const Text::Translate& translate) const
    {
        std::vector<std::string> all;
        std::ranges::transform(m_notes, std::back_inserter(all), [&](const Text& note) { return note.str(translate); });
        return all;
    }

private:
    std::vector<Text> m_notes;
    std::set<std::string> m_seen;
};

namespace {

/// A short run that something else got in the way of is cheap to repeat. The result itself never decides that.
constexpr int mostPasses = 3;
constexpr Nanoseconds repeatableNs = 200'000'000;

auto flawsOf(const TimedRun::Pass& pass)
{
    return std::tuple(pass.cutShort, pass.disturbed, pass.hostLate);
}

void noteChanges(const Scenario& asked, const Scenario& got, RunNotes& notes)
{
    for (std::size_t i = 0; i < asked.kernels.size(); ++i) {
        const auto noteChange = [&](int Kernel::*member, const char* pattern) {
            if (asked.kernels[i].*member != got.kernels[i].*member)
                notes.add(
                    Text(pattern, shortened(got.kernels[i].name), got.kernels[i].*member, asked.kernels[i].*member));
        };
        noteChange(&Kernel::regs, phrase("{} ran with {} registers, the nearest to {} that the probe could get."));
        noteChange(&Kernel::staticSharedBytes, phrase("{} ran with {} bytes of static shared memory, not {}."));
        noteChange(&Kernel::priority, phrase("{} ran with priority {}, the nearest to {} that its stream can have."));
    }
}

void noteWork(ComputeCapability cc, const Scenario& scenario, RunNotes& notes)
{
    for (const Kernel& kernel : scenario.kernels) {
        for (const Text& note : kernel.work ? workRecipe(scenario.gpu, cc, kernel).notes : std::vector<Text>())
            notes.add(note);
    }
}

void translateRefusals(Trace& trace, const Text::Translate& translate)
{
    for (KernelTrace& kernel : trace) {
        if (kernel.error)
            kernel.error = kernel.error->text().str(translate);
    }
}

/// The probe is compiled for no specific target, so it can have more than 48 KiB only as dynamic memory.
void makeLargeStaticSharedDynamic(Scenario& scenario, RunNotes& notes)
{
    const Gpu& gpu = scenario.gpu;
    for (Kernel& kernel : scenario.kernels) {
        if (kernel.staticSharedBytes <= gpu.sharedBytesPerBlock ||
            maxStaticSharedBytes(gpu, kernel) <= gpu.sharedBytesPerBlock)
            continue;
        notes.add(Text("{} ran with its {} of static shared memory as dynamic memory, which takes the same room. The "
                       "probe is not compiled for {}.",
                       shortened(kernel.name), formatBytes(kernel.staticSharedBytes), kernel.target));
        // A file holds no more than this, which no GPU launches.
        constexpr int mostBytes = 1'000'000'000;
        kernel.dynamicSharedBytes = std::min(mostBytes, kernel.sharedBytes());
        kernel.staticSharedBytes = 0;
    }
}

/// What happens inside a block cannot be stopped by a deadline, so the probe leaves it out.
void dropWhatTheProbeLacks(Scenario& scenario, RunNotes& notes)
{
    for (Kernel& kernel : scenario.kernels) {
        if (!std::exchange(kernel.warpgroupRegs, {}).empty())
            notes.add(
                Text("{} ran without setmaxnreg, which changes nothing outside a block.", shortened(kernel.name)));
        if (std::exchange(kernel.tmemColumns, 0) > 0)
            notes.add(Text("{} ran without tensor memory, which the probe does not allocate.", shortened(kernel.name)));
        if (kernel.work && kernel.triggerNs > 0) {
            kernel.triggerNs.reset();
            notes.add(Text("{} triggered at its end: a probe that works can trigger only there, or at its start.",
                           shortened(kernel.name)));
        }
    }
}

} // namespace

Recorder::Recorder(int deviceOrdinal)
    : m_device(deviceOrdinal), m_context(retainPrimaryContext(m_device)), m_timer(m_device),
      m_timerResolutionNs(m_timer->read().resolutionNs), m_gpu(identifyGpu(m_device))
{
}

const Gpu& Recorder::describe()
{
    if (m_gpu.maxClusterSize == 1 || std::exchange(m_groupsMeasured, true))
        return m_gpu;
    Measurement survey{.scenario = groupSurvey(m_gpu)};
    RunNotes unread;
    if (const Result<void> done = measure(survey, {}, unread); !done)
        throw GpuError{done.error().cause, done.error().fix};
    m_gpu.smGroups = groupsSeen(survey.scenario, survey.trace);
    m_gpu.unverified.erase("sm_groups");
    return m_gpu;
}

Result<Measurement> Recorder::record(const Scenario& scenario, const RecordOptions& options)
{

    Measurement measurement{.scenario = scenario,
                            .device = m_device.name,
                            .driverVersion = m_device.driverVersion,
                            .timerResolutionNs = m_timerResolutionNs};
    RunNotes notes;
    retarget(measurement.scenario, notes);
    makeLargeStaticSharedDynamic(measurement.scenario, notes);
    dropWhatTheProbeLacks(measurement.scenario, notes);
    return measure(measurement, options, notes).map([&] {
        noteWork(m_device.cc, measurement.scenario, notes);
        measurement.notes = notes.words(options.translate);
        translateRefusals(measurement.trace, options.translate);
        measurement.disturbed |= anyStatesWork(scenario) && seesAnotherProcess();
        return std::move(measurement);
    });
}

void Recorder::retarget(Scenario& scenario, RunNotes& notes)
{
    Gpu& gpu = scenario.gpu;
    if (!isSameHardware(gpu, m_gpu)) {
        notes.add(otherGpuNote(gpu, m_device.name));
        gpu = m_gpu;
    }
    if (const int asked = std::exchange(scenario.connections, connectionsInUse()); asked != connectionsInUse())
        notes.add(Text("It was run and compared with \"connections\": {}, not {}. A process has one "
                       "CUDA_DEVICE_MAX_CONNECTIONS: its first scenario's, or else its environment's.",
                       connectionsInUse(), asked));
    // Asked first, since finding the groups needs clusters, which a driver that is too old for either also lacks.
    if (!scenario.partitions.empty())
        GreenContexts::require(m_device);
    // Two chips of one product can have different SMs switched off.
    if (!scenario.partitions.empty() ||
        std::ranges::any_of(scenario.kernels, [](const Kernel& k) { return k.clusterSize() > 1; }))
        gpu.smGroups = describe().smGroups;
}

Result<void> Recorder::measure(Measurement& measurement, const RecordOptions& options, RunNotes& notes)
{
    if (Result<void> size = checkRecordable(measurement.scenario, options.warpSlots); !size)
        return size;
    std::optional<TimedRun> run(std::in_place, m_device, measurement.scenario);
    noteChanges(measurement.scenario, run->scenario(), notes);
    measurement.scenario = run->scenario();
    if (!measurement.scenario.host.empty()) {
        run.reset();
        return measureHost(measurement);
    }
    const Result<TimeBudget> budget = fitTimeBudget(measurement.scenario, m_device.hasWatchdog());
    if (!budget)
        return failure(budget.error());
    if (!budget->note.empty()) {
        notes.add(budget->note);
        run.emplace(m_device, measurement.scenario);
    }

    TimedRun::Pass pass = bestPass(*run, budget->expectedNs, {.withWarpSlots = options.warpSlots});
    measurement.trace = std::move(pass.trace);
    measurement.launches = std::move(pass.launches);
    measurement.disturbed = pass.disturbed;
    measurement.deadlockNs = pass.gaveUpNs;
    measurement.driverPartitionSms = run->partitionSms();
    if (budget->inTurnNs) {
        pass = bestPass(*run, *budget->inTurnNs, {.inTurn = true});
        measurement.inTurnNs = std::ranges::max(figuresOf(pass.trace), {}, &RunFigures::endNs).endNs;
        measurement.disturbed |= pass.disturbed;
    }
    return {};
}

TimedRun::Pass Recorder::bestPass(const TimedRun& run, Nanoseconds expectedNs, TimedRun::Options options) const
{
    options.deadlineNs = deadlineFor(expectedNs, m_device.hasWatchdog());
    const int passes = expectedNs <= repeatableNs ? mostPasses : 1;
    TimedRun::Pass best = run.run(*m_timer, options);
    // Work runs slower until the GPU's clocks have risen and its caches hold the code.
    if (anyStatesWork(run.scenario()) && passes > 1 && !best.cutShort)
        best = run.run(*m_timer, options);
    for (int pass = 1; pass < passes && flawsOf(best) != flawsOf({}); ++pass) {
        if (TimedRun::Pass next = run.run(*m_timer, options); flawsOf(next) < flawsOf(best))
            best = std::move(next);
    }
    if (best.cutShort)
        throw pastDeadline(options.deadlineNs, expectedNs);
    return best;
}

bool Recorder::seesAnotherProcess()
{
    // Longer than a time slice.
    constexpr Nanoseconds watchNs = 5'000'000;
    const TimedRun watch(m_device,
                         {.gpu = m_gpu, .kernels = {{.grid = Dim3{1}, .threads = {1}, .blockNs = {watchNs}}}});
    return bestPass(watch, watchNs, {}).disturbed;
}

Result<void> Recorder::measureHost(Measurement& measurement)
{
    if (hostCostsOf(measurement.scenario).contextNs > 0)
        closeContext();
    Result<void> measured = probeHostProgram(m_device, measurement);
    openContext();
    return measured;
}

StatedCosts Recorder::measureCosts()
{
    closeContext();
    StatedCosts costs = measureHostCosts(m_device, m_gpu);
    openContext();
    return costs;
}

void Recorder::closeContext()
{
    m_timer.reset();
    m_context = {};
}

void Recorder::openContext()
{
    m_context = retainPrimaryContext(m_device);
    m_timer.emplace(m_device);
}

} // namespace warpfit::live
