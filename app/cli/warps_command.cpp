#include "app/cli/import_flags.h"

#include "app/cli/warps_measurement.h"
#include "model/base/typed_value.h"
#include "model/gpu/catalogue.h"
#include "model/import/distinct_names.h"
#include "model/occupancy/launch_error.h"
#include "model/scenario/pattern_json.h"
#include "model/warps/derived_workload.h"
#include "model/warps/explanation.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct WarpsOptions {
    ImportFlags import;
    std::string file;
    Json settings = Json::object(); ///< Keys of the pattern, from flags
    bool curve = false;
    int cycles = 0;
    bool measure = false;
    int device = 0;
};

/// The flags go through the file reader, so both check the same things.
Result<Pattern> withSettings(const Pattern& pattern, const Json& settings)
{
    Json json = patternToJson(pattern);
    if (json.is_string())
        json = {{"base", json}};
    json.update(settings);
    return catchError([&] { return readPattern(JsonField(json)); }).map_error([](Error error) {
        error.place = error.place.empty() ? "" : flagOfKey(error.place);
        return error;
    });
}

void printSchedule(Console& console, const WarpSchedule& schedule, int cycles)
{
    const WarpWorkload& workload = schedule.workload();
    cycles = std::min(cycles, schedule.cycles());
    std::vector<std::vector<std::string>> rows;
    for (int scheduler = 0; scheduler < workload.timing.schedulers; ++scheduler) {
        rows.push_back({console.words(Text("scheduler {}", scheduler)), ""});
        for (int cycle = 0; cycle < cycles; ++cycle)
            rows.back().back() += "#=_"[static_cast<std::size_t>(schedule.slotAt(scheduler, cycle))];
        for (int warp = scheduler; warp < workload.warps; warp += workload.timing.schedulers) {
            rows.push_back({"  " + console.words(Text("warp {}", warp)), ""});
            for (int cycle = 0; cycle < cycles; ++cycle)
                rows.back().back() += "#r.mb"[static_cast<std::size_t>(schedule.stateAt(warp, cycle))];
        }
    }
    console.printTable(rows);
    console.print(Text("# issued, _ empty slot, = FMA unit busy, r ready; waits: . for an FMA, m for memory, b at the "
                       "barrier"));
}

void printCurves(Console& console, const ThroughputCurve& curve, const ThroughputCurve& contrast)
{
    std::vector<std::vector<std::string>> rows{{console.words(Text("warps"))}};
    for (const ThroughputPoint& point : curve.points)
        rows.push_back({formatCount(point.warps)});
    for (const ThroughputCurve* each : {&curve, &contrast}) {
        if (each->points.empty())
            continue;
        rows[0].push_back(console.words(curveName(*each, contrast)));
        for (std::size_t i = 0; i < each->points.size(); ++i)
            rows[i + 1].push_back(console.words(throughputValueText(each->unit, each->points[i].value)));
    }
    console.printTable(rows);
    console.print(enoughWarpsText(curve, contrast));
}

void printThroughput(Console& console, const WarpWorkload& workload, const WarpThroughput& throughput)
{
    console.print(throughputHeadline(workload, throughput));
    console.print(bottleneckText(workload, throughput));
    if (const Text lanes = idleLanesText(workload, throughput); !lanes.empty())
        console.print(lanes);
    std::vector<std::vector<std::string>> rows;
    for (const TimingFigure& figure : figuresBehind(workload))
        rows.push_back(console.cells({{}, figure.title, figure.valueText, sourceText(figure.source)}));
    console.printTable(rows);
}

/// A kernel's work leaves its pattern little to say.
void noteOverruledSettings(Console& console, const WarpWorkload& workload, const Kernel& kernel, const Json& settings)
{
    const bool statesLatency = kernel.work->latencyNs.has_value();
    for (const auto& setting : settings.items()) {
        const std::string& key = setting.key();
        if (key != "warps" && key != "memory" && (key != "independent" || statesLatency))
            console.warn(Text("{} is not used for {}: its work decides that.", flagOfKey(key), shortened(kernel.name)));
    }
    if (kernel.pattern.warps > 0 && kernel.pattern.warps != workload.warps)
        console.warn(Text("{} runs with {}, not {}: with work, an SM holds whole blocks of the grid.",
                          shortened(kernel.name), warpsText(workload.warps), kernel.pattern.warps));
}

void answerWarps(Console& console, const Gpu& gpu, const Kernel& kernel, const WarpsOptions& options)
{
    const WarpWorkload workload = workloadOf(gpu, kernel);
    if (workload.timed)
        noteOverruledSettings(console, workload, kernel, options.settings);
    const WarpThroughput throughput = simulateThroughput(workload);
    const auto error = explainLaunchError(gpu, kernel);
    const ThroughputCurve curve = options.curve && !error ? throughputCurve(workload) : ThroughputCurve();
    if (error)
        console.raise(Status::No);
    if (console.json) {
        Json json{{"name", kernel.name}, {"gpu", gpu.id}};
        json.update(throughputToJson(workload, throughput));
        json["launch_error"] = error ? Json(console.jsonWords(error->message())) : Json();
        if (options.curve) {
            json["curve"] = pointsToJson(curve.unit, curve.points);
            json["enough_warps"] = curve.enoughWarps ? Json(*curve.enoughWarps) : Json();
        }
        return console.printJson(json);
    }
    console.print(Text("{}, simulated on {}: {}", shortened(kernel.name), gpuTitle(gpu), stepText(workload)));
    if (error)
        return console.print(Text("Cannot launch. {}", error->message()));
    printThroughput(console, workload, throughput);
    if (options.cycles > 0)
        printSchedule(console, WarpSchedule(workload), options.cycles);
    if (options.curve)
        printCurves(console, curve, contrastingCurve(workload));
}

Result<Scenario> withFlags(Scenario scenario, const WarpsOptions& options)
{
    for (Kernel& kernel : scenario.kernels) {
        const Result<Pattern> pattern = withSettings(kernel.pattern, options.settings);
        if (!pattern)
            return failure(pattern.error());
        if (options.settings.contains("warps") && (pattern->warps < 1 || pattern->warps > scenario.gpu.maxWarpsPerSm))
            return failure({"--warps",
                            Text("An SM of {} cannot run {}.", gpuTitle(scenario.gpu), warpsText(pattern->warps)),
                            Text("Give 1 to {}.", scenario.gpu.maxWarpsPerSm)});
        const bool setsInFlight = kernel.work && options.settings.contains("independent");
        kernel.pattern = setsInFlight ? withOperationsInFlight(*pattern, pattern->independent) : *pattern;
    }
    return scenario;
}

/// Its own curve and the contrasting one, unless they are there already.
void addShapes(std::vector<ProbedShape>& shapes, const Pattern& pattern, int blockThreads)
{
    for (const Pattern& each : {pattern, contrastingPattern(pattern)}) {
        if (const ProbedShape shape = probedShape(each, blockThreads); std::ranges::count(shapes, shape) == 0)
            shapes.push_back(shape);
    }
}

void noteUnusedWarpsFlags(Console& console, const CLI::App& command, const WarpsOptions& options)
{
    noteUnusedTiming(console, command);
    if (options.measure)
        return noteUnusedFlags(console, command, {"--gpu", "--warps", "--grid", "--load-cycles", "--cycles"},
                               Text("--measure runs every number of warps on the attached GPU"));
    if (console.json)
        noteUnusedFlags(console, command, {"--cycles"}, Text("--json has no drawing"));
    if (options.settings.contains("warps") && !options.import.kernel.given("work"))
        noteUnusedFlags(console, command, {"--grid"}, Text("--warps sets the resident warps"));
}

void runWarps(Console& console, WarpsOptions options)
{
    const bool namesNoPattern =
        options.file.empty() && options.settings.empty() && !options.import.kernel.given("pattern");
    if (options.file.empty())
        options.import.kernel.setDefault("threads", "256");
    // The reader needs a GPU; a measurement takes the attached one, whatever is named.
    if (options.file.empty() && options.measure)
        options.import.kernel.setDefault("gpu", "hopper");

    std::vector<ProbedShape> shapes;
    const auto answer = [&](const Scenario& scenario) {
        for (const Kernel& kernel : scenario.kernels) {
            if (options.measure && kernel.work)
                console.warn(
                    Text("--measure runs the pattern of {}, and not its work. The probe command measures that.",
                         shortened(kernel.name)));
            if (options.measure && !explainLaunchError(scenario.gpu, kernel))
                addShapes(shapes, kernel.pattern, kernel.threadCount());
            else
                answerWarps(console, scenario.gpu, kernel, options);
        }
    };
    options.import.forEachScenario(console, options.file, [&](Scenario scenario, const FileKernels* imported) {
        const auto lacksWork = [](const Kernel& kernel) { return !kernel.work; };
        if (imported != nullptr && options.settings.empty() && !options.import.kernel.given("pattern") &&
            std::ranges::any_of(scenario.kernels, lacksWork))
            console.warn(Text("Warning: the file does not say what its kernels execute, so a chain of FMAs is assumed. "
                              "Choose with --pattern, or give a profile from ncu --set full."));
        if (imported != nullptr && !console.json)
            scenario.kernels = withDistinctNames({.kernels = differentLaunches(scenario.kernels)}).kernels;
        return withFlags(scenario, options).map(answer);
    });
    if (shapes.empty())
        return;
    if (namesNoPattern)
        addShapes(shapes, readPattern(JsonField(Json("copy"))), warpSize);
    measureWarpCurves(console, options.device, shapes);
}

} // namespace

void addWarpsCommand(CLI::App& app, Console& console)
{
    CLI::App& command = addCommand(app, console, "warps", phrase("Simulate one SM's warp schedulers, cycle by cycle"),
                                   {"warpfit-cli warps --gpu h100-sxm --warps 8 --pattern fma --cycles 40",
                                    "warpfit-cli warps --gpu a100 --threads 128 --regs 96 --pattern copy --curve",
                                    "warpfit-cli warps --measure"});
    const auto options = std::make_shared<WarpsOptions>();
    command.add_option("file", options->file, anyFileHelp);
    constexpr std::array<std::array<const char*, 3>, 6> settings{{
        {"warps", "N", phrase("Resident warps (as many as the kernel's flags give; blocks of 256 threads)")},
        {"memory", "USE", phrase("What a step does with memory: none, load or copy")},
        {"arithmetic", "N", phrase("Dependent FMAs on each element of a step")},
        {"independent", "N", phrase("Elements that a thread works on side by side")},
        {"branch_lanes", "N", phrase("Lanes that take the if side of a branch round the FMAs")},
        {"load_cycles", "N", phrase("A load latency in place of the GPU's")},
    }};
    for (const auto& [name, type, help] : settings) {
        const std::string key = name;
        const auto keep = [options, key](const std::string& value) {
            options->settings[key] = typedValue(value, TypedAs::Number);
        };
        command.add_option_function<std::string>(flagOfKey(key), keep, help)->type_name(type);
    }
    command.add_flag_callback(
        "--barrier", [options] { options->settings["barrier"] = true; }, phrase("End each step with __syncthreads()"));
    command.add_flag("--curve", options->curve, phrase("Give the throughput for each number of warps"));
    command.add_option("--cycles", options->cycles, phrase("Draw the first cycles, a row for each warp"))
        ->check(inRange(1, 256));
    CLI::Option* measure =
        command.add_flag("--measure", options->measure,
                         phrase("Measure the pattern's curve on the attached GPU; without one, fma and copy"));
    command.add_option("--device", options->device, phrase("Which GPU, counting from 0"))
        ->check(inRange(0, 1023))
        ->needs(measure);
    options->import.kernel.addTo(command, console);
    options->import.addTo(command);
    command.callback([&console, &command, options] {
        noteUnusedWarpsFlags(console, command, *options);
        runWarps(console, *options);
    });
}

} // namespace warpfit::cli
