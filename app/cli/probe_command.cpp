#include "app/cli/import_flags.h"

#include "app/cli/comparison_report.h"
#include "app/cli/gpu_access.h"
#include "model/gpu/gpu_json.h"
#include "model/scenario/costs.h"
#include "model/scenario/program_json.h"

#if WARPFIT_LIVE
#include "live/record/recorder.h"
#endif

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct ProbeFlags {
    std::string file;
    ImportFlags import;
    int device = 0;
    int repeat = 1;
    bool describe = false;
    bool warpSlots = false;
    bool progress = false;
};

#if WARPFIT_LIVE

/// A GPU in exclusive mode allows no second context, and its preset is still worth having.
StatedCosts costsOrNone(Console& console, live::Recorder& recorder)
{
    try {
        return recorder.measureCosts();
    } catch (const live::GpuError& error) {
        console.warn(Text("The host's costs could not be measured. {}", error.cause));
        return {};
    }
}

void describeDevice(Console& console, const ProbeFlags& flags)
{
    live::Recorder recorder(flags.device);
    const Gpu& gpu = recorder.describe();
    // Always an object, and with the two figures that differ from chip to chip.
    Json preset = gpuToJson(gpu);
    if (!preset.is_object())
        preset = {{"base", gpu.id}};
    preset["name"] = recorder.device().name;
    preset["sms"] = gpu.sms;
    if (gpu.maxClusterSize > 1)
        preset["sm_groups"] = gpu.smGroups;
    if (gpu.cc != recorder.device().cc)
        console.warn(Text("Compute capability {} is not in the catalogue; what the driver does not state is taken from "
                          "{}.",
                          recorder.device().cc.str(), gpu.cc.str()));
    if (gpu.unverified.contains("mem_bandwidth_gb_s"))
        console.warn(Text("The memory bandwidth is assumed: {} GB/s, as for \"{}\". Set \"mem_bandwidth_gb_s\" if you "
                          "know it.",
                          formatDecimal(gpu.memoryGbPerS, 1), gpu.id));
    const StatedCosts costs = costsOrNone(console, recorder);
    if (!costs.empty())
        preset["costs"] = costsToJson(costs);
    if (console.json)
        return console.printJson(preset);
    console.print(Text("{}: compute capability {}, {} SMs, CUDA {} driver", recorder.device().name,
                       recorder.device().cc.str(), gpu.sms, recorder.device().driverVersion));
    for (const CostFigure& figure : costFigures(gpu, costs)) {
        if (costs.contains(figure.key))
            console.print(Text("  {}: {} {}", figure.title, formatDecimal(figure.value, 2), figure.unit));
    }
    console.print(Text("To simulate it, put this in a scenario:"));
    console.print(Text::verbatim("  \"gpu\": " + jsonLine(preset)));
}

/// Records the scenarios of one input. The GPU is opened at the first good one, so that bad input needs none.
class ProbeBatch {
public:
    ProbeBatch(Console& console, const ProbeFlags& flags) : m_console(console), m_flags(flags) {}

    Result<void> answer(const Scenario& scenario)
    {
        if (!m_recorder) {
            reportProgress(Text("Opening the GPU."));
            if (scenario.connections != defaultConnections)
                live::askForConnections(scenario.connections);
            m_recorder.emplace(m_flags.device);
            reportProgress(Text("Running on {}.", m_recorder->device().name));
        }
        for (int run = 0; run < m_flags.repeat; ++run) {
            const Result<Measurement> measurement = m_recorder->record(
                scenario, {.warpSlots = m_flags.warpSlots, .translate = m_console.answerTranslate()});
            if (Result<void> shown = measurement.and_then([&](const Measurement& m) { return show(m); }); !shown)
                return shown;
            // A batch that is interrupted keeps what it has.
            m_console.out.flush();
            m_console.showShareOfAnswer(phrase("recording"), ratio(run + 1, m_flags.repeat));
            reportProgress(plural(++m_recorded, "Recorded {} run.", "Recorded {} runs."));
        }
        return {};
    }

private:
    Result<void> show(const Measurement& measurement)
    {
        if (measurement.deadlockNs ||
            std::ranges::any_of(measurement.trace, [](const KernelTrace& kernel) { return kernel.error.has_value(); }))
            m_console.raise(Status::No);
        if (!m_console.json)
            return compare(measurement).map([&](const Comparison& c) { printComparison(m_console, measurement, c); });
        m_console.printJson(measurementToJson(measurement, measurement.scenario));
        for (const std::string& note : measurement.notes) {
            if (m_said.insert(note).second)
                m_console.warn(Text::verbatim(note));
        }
        if (measurement.disturbed)
            m_console.warn(Text("Another process took the GPU during run {}; its trace is marked.", m_recorded + 1));
        return {};
    }

    void reportProgress(const Text& line)
    {
        if (!m_flags.progress)
            return;
        m_console.warn(line);
        m_console.err.flush();
    }

    Console& m_console;
    const ProbeFlags& m_flags;
    std::optional<live::Recorder> m_recorder;
    std::set<std::string> m_said;
    std::int64_t m_recorded = 0;
};

void runProbe(Console& console, const ProbeFlags& flags)
{
    if (flags.describe)
        return describeDevice(console, flags);
    ProbeBatch batch(console, flags);
    flags.import.forEachScenario(console, flags.file, [&](const Scenario& scenario) { return batch.answer(scenario); });
}

#else

void runProbe(Console& console, const ProbeFlags& flags)
{
    if (flags.describe)
        throw builtWithoutLive();
    flags.import.forEachScenario(console, flags.file,
                                 [](const Scenario&) -> Result<void> { throw builtWithoutLive(); });
}

#endif

} // namespace

void addProbeCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "probe", phrase("Run a scenario on a real GPU, and record every block"),
                   {"warpfit-cli probe plan.json", "warpfit-cli probe plan.json --json > trace.json",
                    "ssh lab-gpu warpfit-cli probe - --json < plan.json > trace.json", "warpfit-cli probe --describe"});
    const auto flags = std::make_shared<ProbeFlags>();
    CLI::Option* file = command.add_option("file", flags->file, anyFileHelp);
    command
        .add_flag("--describe", flags->describe, phrase("Give the attached GPU as a preset, with this machine's costs"))
        ->excludes(file);
    command.add_option("--device", flags->device, phrase("Which GPU, counting from 0"))->check(inRange(0, 1023));
    command.add_option("--repeat", flags->repeat, phrase("Record each scenario this many times"))
        ->check(inRange(1, 1'000'000));
    command.add_flag("--warp-slots", flags->warpSlots, phrase("Also record the slot of every warp"));
    command.add_flag("--progress", flags->progress, phrase("Report every step on standard error, a line each"));
    flags->import.addTo(command);
    command.callback([&console, &command, flags] {
        if (flags->file.empty() && !flags->describe)
            return console.fail({"", Text("A scenario file, or --describe, is required."), {}});
        if (flags->describe)
            noteUnusedFlags(console, command, {"--repeat", "--warp-slots", "--progress"},
                            Text("--describe records no scenario"));
        else if (!console.json)
            noteUnusedFlags(console, command, {"--warp-slots"}, Text("only the trace from --json holds the slots"));
        withGpu(console, [&] { runProbe(console, *flags); });
    });
}

} // namespace warpfit::cli
