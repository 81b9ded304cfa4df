#include "app/cli/import_flags.h"

#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/import/distinct_names.h"
#include "model/import/kernel_table.h"
#include "model/occupancy/curves.h"
#include "model/occupancy/derivation.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/summary.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/occupancy_json.h"
#include "model/prediction/prediction_caveats.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct OccupancyOptions {
    ImportFlags import;
    std::string file;
    bool batch = false;
    bool textbook = false;
    bool all = false;
};

void printDerivation(Console& console, const Derivation& derivation, bool textbook)
{
    std::vector<std::vector<std::string>> rows;
    for (const ResourceDerivation& part : derivation.resources) {
        for (const Text& line : part.lines)
            rows.push_back({"", &line == &part.lines.front() ? console.words(part.title) : "", console.words(line)});
        if (part.limiting)
            rows.back().back() += "  " + console.words(Text("<- limit"));
        if (textbook)
            rows.push_back(console.cells({{}, {}, Text("On paper: {}. {}", part.textbookLine, part.difference)}));
    }
    rows.push_back(console.cells({{}, Text("Occupancy"), derivation.conclusion}));
    if (textbook)
        rows.push_back(console.cells({{}, {}, derivation.textbookConclusion}));
    console.printTable(rows);
    if (!derivation.nextBlock.empty())
        console.print(derivation.nextBlock);
}

void printOccupancy(Console& console, const Gpu& gpu, const Kernel& kernel, const OccupancyOptions& options)
{
    const Text launch =
        Text("{} on {}, {} × {} × {}", kernel.name, gpuTitle(gpu), knobText(Knob::Threads, kernel.threadCount()),
             knobText(Knob::Registers, kernel.regs), formatBytes(kernel.sharedBytes()));
    const auto error = explainLaunchError(gpu, kernel);
    const Text answer = error ? Text("Cannot launch. {}", error->message()) : headlineText(gpu, kernel);
    std::vector<Text> time; // Its sentence, and then what it rests on
    if (const auto prediction = kernel.work ? predictAlone(gpu, kernel) : std::nullopt) {
        time = loneTimeNotes(gpu, kernel, *prediction);
        time.insert(time.begin(), predictionSentence(gpu, *prediction));
    }
    if (options.batch)
        return console.print(time.empty() ? Text("{}: {}", launch, answer)
                                          : Text("{}: {}. {}", launch, answer, joinedText(time, "{} {}")));
    console.print(Text("{}:", launch));
    console.print(answer);
    for (const Text& line : time)
        console.print(line);
    if (!error)
        printDerivation(console, derive(gpu, kernel), options.textbook);
    for (const Text& note : occupancyNotes(gpu, kernel))
        console.print(note);
}

/// Where the block size is not known, the most that any size gives: what registers and shared memory leave.
double highestOccupancy(const Gpu& gpu, Kernel kernel)
{
    if (!kernel.missing.contains("threads"))
        return occupancyOf(gpu, kernel).fraction();
    double highest = 0;
    for (kernel.threads.x = warpSize; kernel.threads.x <= gpu.maxThreadsPerBlock; kernel.threads.x += warpSize)
        highest = std::max(highest, occupancyOf(gpu, kernel).fraction());
    return highest;
}

void printByOccupancy(Console& console, const Gpu& gpu, const std::vector<Kernel>& kernels, bool all)
{
    std::vector<std::pair<double, int>> order;
    order.reserve(kernels.size());
    for (const Kernel& kernel : kernels)
        order.emplace_back(highestOccupancy(gpu, kernel), countOf(order));
    std::ranges::sort(order);
    const DistinctNames names(kernels, tableNameBytes);
    std::vector<Text> headings = kernelHeadings();
    headings.insert(headings.end() - 1, Text("occupancy"));
    // A row can stand for launches with several grids.
    headings.erase(headings.begin() + 1);
    console.print(Text("{} kernels on {}, the lowest occupancy first:", kernels.size(), gpuTitle(gpu)));
    console.printRows(headings, countOf(order), all ? limits::kernels : mostListedRows, [&](int row) {
        const Kernel& kernel = kernels[order[row].second];
        std::vector<Text> cells = kernelCells(gpu, kernel, &names);
        const std::string percent = formatPercent(order[row].first);
        cells.insert(cells.end() - 1, kernel.missing.contains("regs")      ? Text::verbatim("?")
                                      : kernel.missing.contains("threads") ? Text("at most {}", percent)
                                                                           : Text::verbatim(percent));
        cells.erase(cells.begin() + 1);
        return cells;
    });
    if (std::ranges::any_of(kernels, [](const Kernel& kernel) { return kernel.estimated.contains("threads"); }))
        console.print(Text("A ~ marks the most threads that a kernel's __launch_bounds__ allow."));
    if (std::ranges::any_of(kernels, [](const Kernel& kernel) { return kernel.missing.contains("dynamic_smem"); }))
        console.print(
            Text("The file does not state dynamic shared memory. A kernel that uses some can have fewer blocks."));
    console.print(
        Text("Low occupancy alone is no fault. Add --kernel with words of a name, to see a kernel's working."));
}

Result<void> answerOccupancy(Console& console, const Scenario& scenario, bool isImported,
                             const OccupancyOptions& options)
{
    if (Result<void> fit = scenario.partitions.empty() ? Result<void>() : checkPartitions(scenario); !fit)
        return fit;
    const KernelGpus gpus(scenario);
    for (const Kernel& kernel : scenario.kernels) {
        if (!occupancyOf(gpus.of(kernel), kernel).launches())
            console.raise(Status::No);
        if (console.json) {
            Json json = occupancyAndTimeToJson(gpus.of(kernel), kernel, console.jsonTranslate);
            if (isImported)
                json["name"] = kernel.name;
            console.printJson(json);
        } else if (!isImported) {
            printOccupancy(console, gpus.of(kernel), kernel, options);
        }
    }
    if (console.json || !isImported)
        return {};
    constexpr int mostDerived = 3;
    const std::vector<Kernel> kernels = differentLaunches(scenario.kernels);
    if (countOf(kernels) > mostDerived && !options.textbook) {
        printByOccupancy(console, scenario.gpu, kernels, options.all);
        return {};
    }
    for (const Kernel& kernel : withDistinctNames({.kernels = kernels}).kernels)
        printOccupancy(console, scenario.gpu, kernel, options);
    return {};
}

void runOccupancy(Console& console, const OccupancyOptions& options)
{
    if (!options.batch) {
        return options.import.forEachScenario(
            console, options.file, [&](const Scenario& scenario, const FileKernels* imported) {
                return answerOccupancy(console, scenario, imported != nullptr, options);
            });
    }
    if (options.import.kernel.anyGiven())
        return console.fail(
            {"", Text("--batch cannot be mixed with a kernel's flags."), Text("Put the keys in the input.")});
    if (const Result<void> alone = options.import.refuseExtraFiles(); !alone)
        return console.fail(alone.error());
    for (const Text& note : options.import.unusedFlags({}))
        console.warn(note);
    const auto answer = [&](const Json& query) {
        return queryFromJson(query).and_then(
            [&](const Scenario& scenario) { return answerOccupancy(console, scenario, false, options); });
    };
    if (options.file.empty() || options.file == "-")
        console.serveLines(answer);
    else
        console.forEachInput(options.file, answer);
}

} // namespace

void addOccupancyCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "occupancy", phrase("How many blocks of a kernel fit on an SM, and why"),
                   {"warpfit-cli occupancy --gpu a100 --threads 256 --regs 64 --dynamic-smem 48K",
                    "warpfit-cli occupancy --gpu a100 --threads 256 --regs 34 --textbook",
                    R"(warpfit-cli occupancy --gpu a100 --threads 256 --grid 8192 --work '{"dram_bytes": "64K"}')",
                    "warpfit-cli occupancy build.log --gpu h100-sxm --threads 256",
                    R"(echo '{"gpu": "t4", "threads": 128}' | warpfit-cli occupancy --batch --json)"});
    const auto options = std::make_shared<OccupancyOptions>();
    command.add_option("file", options->file, anyFileHelp);
    options->import.kernel.addTo(command, console);
    command.add_flag("--batch", options->batch,
                     phrase("Answer each line as it arrives: a kernel object with a \"gpu\" key"));
    command.add_flag("--textbook", options->textbook, phrase("Show the plain division too, and why it differs"));
    command.add_flag("--all", options->all, phrase("List every kernel of a profile or a build, however many"));
    options->import.addTo(command);
    command.callback([&console, &command, options] {
        noteUnusedTiming(console, command);
        // An estimated latency depends on the pattern.
        const auto estimatesLatency = [](const Scenario& scenario) {
            return scenario.kernels[0].work && !scenario.kernels[0].work->latencyNs;
        };
        if (!options->import.kernel.scenario().map(estimatesLatency).value_or(false))
            noteUnusedPattern(console, command);
        if (console.json || options->batch)
            noteUnusedFlags(console, command, {"--textbook"}, Text("--json and --batch give no derivation"));
        if (console.json)
            noteUnusedFlags(console, command, {"--name"}, Text("the JSON answer has no name"));
        if (console.json || options->batch || options->file.empty())
            noteUnusedFlags(console, command, {"--all"}, Text("only the table of a file's kernels is ever cut short"));
        runOccupancy(console, *options);
    });
}

} // namespace warpfit::cli
