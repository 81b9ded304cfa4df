#include "app/cli/import_flags.h"

#include "model/advice/launch_ways.h"
#include "model/advice/residency_advice.h"
#include "model/analysis/replay.h"
#include "model/analysis/waits.h"
#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/host/host_report.h"
#include "model/import/measured_time.h"
#include "model/simulation/notes.h"
#include "model/simulation/simulation.h"
#include "model/simulation/time_words.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct SimulateFlags {
    std::string file;
    ImportFlags import;
    bool blocks = false;
    bool all = false;
};

/// The table has a heading, and a row for each kernel.
void addRecordedColumn(const Console& console, std::vector<std::vector<std::string>>& rows, const Replay& replay)
{
    if (replay.kernels.empty())
        return;
    for (std::vector<std::string>& row : rows)
        row.emplace_back(&row == rows.data() ? console.words(Text("recorded")) : "");
    for (const ReplayedKernel& kernel : replay.kernels)
        rows[kernel.kernel + 1].back() =
            console.words(kernel.hasStart ? recordedTimeText(kernel)
                                          : Text("{} (simulated: {})", recordedTimeText(kernel),
                                                 formatDuration(kernel.simulated.lengthNs())));
}

void printBlocks(Console& console, const Scenario& scenario, const Trace& trace)
{
    std::vector<std::vector<std::string>> rows{
        console.cells({Text("kernel"), Text("block"), Text("SM"), Text("start ns"), Text("end ns")})};
    for (std::size_t kernel = 0; kernel < trace.size(); ++kernel) {
        std::int64_t index = 0;
        for (const BlockRun& block : trace[kernel].blocks)
            rows.push_back({shortened(scenario.kernels[kernel].name), std::to_string(index++), std::to_string(block.sm),
                            std::to_string(block.startNs), std::to_string(block.endNs)});
    }
    console.printTable(rows);
}

void printPredictions(Console& console, const Scenario& scenario, const Simulation& simulation, int most)
{
    std::vector<std::vector<std::string>> rows;
    for (const std::vector<Text>& cells : timeTable(scenario, simulation, std::min(most, countOf(scenario.kernels)))) {
        std::vector<std::string>& row = rows.emplace_back(1);
        for (const Text& cell : cells)
            row.push_back(console.words(cell));
    }
    if (rows.empty())
        return;
    console.print(predictedRunText(scenario, simulation));
    console.print(timeTableCaption());
    console.printTable(rows);
}

void printKernelRuns(Console& console, const Scenario& scenario, const Simulation& simulation, const Replay& replay)
{
    std::vector<std::vector<std::string>> rows{
        console.cells({{}, Text("kernel"), Text("blocks"), Text("peak per SM"), Text("start"), Text("end")})};
    const std::string never = console.words(Text("never"));
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        const KernelRun& run = simulation.kernels[i];
        std::vector<std::string>& row = rows.emplace_back(
            std::vector<std::string>{"", shortened(scenario.kernels[i].name), formatCount(run.blockCount),
                                     formatCount(run.peakBlocksPerSm), console.words(Text("not run")), ""});
        if (run.launched()) {
            row[4] = run.unstartedBlocks == run.blockCount ? never : formatDuration(run.startNs);
            row[5] = run.isStuck ? never : formatDuration(run.endNs);
        }
    }
    addRecordedColumn(console, rows, replay);
    console.printTable(rows);
}

void printTimeByName(Console& console, const Scenario& scenario, const Simulation& simulation)
{
    std::vector<Nanoseconds> lengthsNs;
    lengthsNs.reserve(simulation.kernels.size());
    for (const KernelRun& run : simulation.kernels)
        lengthsNs.push_back(run.launched() ? run.endNs - run.startNs : 0);
    const std::vector<KernelTime> times = timeByKernel(scenario.kernels, lengthsNs, {});
    console.print(Text("Simulated time by kernel; --all lists each of the {} launches:", scenario.kernels.size()));
    console.printRows({Text("kernel"), Text("launches"), Text("time"), Text("share")}, countOf(times), mostListedRows,
                      [&](int row) -> std::vector<Text> {
                          const KernelTime& time = times[row];
                          return {Text::verbatim(shortened(scenario.kernels[time.kernel].name)),
                                  Text::verbatim(formatCount(time.launches)),
                                  Text::verbatim(formatTotalTime(time.timeNs)),
                                  Text::verbatim(formatPercent(time.share))};
                      });
}

void printSome(Console& console, const std::vector<Text>& lines, int most)
{
    for (int line = 0; line < std::min(countOf(lines), most); ++line)
        console.print(lines[line]);
    if (countOf(lines) > most)
        console.print(Text("And {} more; --all lists them.", countOf(lines) - most));
}

void printSimulation(Console& console, const Scenario& scenario, const Simulation& simulation, bool all)
{
    console.print(Text(simulation.stall ? phrase("{0}, simulated on {1}: it never ends")
                                        : phrase("{}, simulated on {}: {} in all"),
                       scenario.name.empty() ? Text("Scenario") : Text::verbatim(scenario.name), gpuTitle(scenario.gpu),
                       formatRunLength(scenario, simulation)));
    console.print(simulation.stall.value_or(utilizationText(simulation)));
    const int most = all ? limits::kernels : mostListedRows;
    const Replay replay = replayOf(scenario, &simulation);
    if (countOf(scenario.kernels) > most && !simulation.stall)
        printTimeByName(console, scenario, simulation);
    else
        printKernelRuns(console, scenario, simulation, replay);
    if (!replay.kernels.empty())
        console.print(replayText(scenario, replay));
    if (!simulation.stall)
        printPredictions(console, scenario, simulation, most);
    std::vector<Text> refusals;
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        // A host program's report names the step.
        if (const auto& error = simulation.trace[i].error; error && !simulation.host)
            refusals.push_back(Text(scenario.kernels[i].warpgroupRegs.empty() ? phrase("{} cannot launch. {}")
                                                                              : phrase("{} cannot run. {}"),
                                    shortened(scenario.kernels[i].name), *error));
    }
    printSome(console, refusals, most);
    printSome(console, simulationNotes(scenario, simulation), most);
    for (const Text& line : simulation.host ? hostReport(scenario, *simulation.host) : std::vector<Text>())
        console.print(line);
    if (const Text ways = launchWaysText(launchWays(scenario, simulation)); !ways.empty())
        console.print(ways);
    printSome(console, waitReport(scenario, simulation), most);
    if (const Text warning = otherOrderWarning(scenario); !warning.empty())
        console.print(warning);
    for (const Suggestion& cure : simulation.stall ? residencyAdvice(scenario) : std::vector<Suggestion>())
        console.print(Text(cure.canBeApplied() ? phrase("Try this: {}.") : phrase("{}."), cure.action));
}

Result<void> answerSimulation(Console& console, const Scenario& scenario, const SimulateFlags& flags)
{
    const bool blocks = flags.blocks;
    const auto showShare = [&](double share) { console.showShareOfAnswer(phrase("simulating"), share); };
    const auto simulation =
        simulate(scenario, {.record = blocks ? std::optional(TimeRange()) : std::nullopt, .progress = showShare});
    showShare(1);
    if (!simulation)
        return failure(simulation.error());
    if (std::ranges::any_of(simulation->trace, [](const KernelTrace& kernel) { return kernel.error.has_value(); }))
        console.raise(Status::No);
    if (simulation->stall || !simulation->run->errors.empty())
        console.raise(Status::No);
    if (console.json) {
        console.printJson(simulationToJson(scenario, *simulation, blocks, console.jsonTranslate));
        return {};
    }
    printSimulation(console, scenario, *simulation, flags.all);
    if (blocks)
        printBlocks(console, scenario, simulation->trace);
    return {};
}

} // namespace

void addSimulateCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "simulate", phrase("Predict where and when the blocks of several kernels run"),
                   {"warpfit-cli simulate plan.json", "warpfit-cli simulate profile.csv --gpu a100",
                    "warpfit-cli simulate plan.json --blocks --json > trace.json"});
    const auto flags = std::make_shared<SimulateFlags>();
    command.add_option("file", flags->file, anyFileHelp)->required();
    command.add_flag("--blocks", flags->blocks, phrase("Give every block's SM, start and end"));
    command.add_flag("--all", flags->all, phrase("List every launch, however many"));
    flags->import.addTo(command);
    command.callback([&console, &command, flags] {
        if (console.json)
            noteUnusedFlags(console, command, {"--all"}, Text("--json always gives everything"));
        flags->import.forEachScenario(console, flags->file, [&](const Scenario& scenario) {
            return answerSimulation(console, scenario, *flags);
        });
    });
}

} // namespace warpfit::cli
