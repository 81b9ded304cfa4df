#include "app/cli/commands.h"

#include "app/cli/comparison_report.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

std::vector<std::string> comparisonRow(const Console& console, const Kernel& kernel, const MeasuredLaunch& launch,
                                       const KernelComparison& figures)
{
    const auto pair = [&](const auto& format) {
        const auto side = [&](const RunFigures& run) {
            return run.refused ? console.words(Text("refused")) : format(run);
        };
        return side(figures.simulated) + " / " + side(figures.measured);
    };
    return {"",
            shortened(kernel.name),
            formatCount(figures.modelBlocksPerSm),
            launch.driverBlocksPerSm ? formatCount(*launch.driverBlocksPerSm) : "-",
            pair([](const RunFigures& run) { return formatCount(run.peakBlocksPerSm()); }),
            pair([](const RunFigures& run) { return formatDuration(run.startNs); }),
            pair([](const RunFigures& run) { return formatDuration(run.endNs); }),
            pair([](const RunFigures& run) { return formatPercent(run.sharedFraction()); })};
}

/// In a deadlock, times say nothing.
std::vector<std::vector<std::string>> startedRows(const Console& console, const Scenario& scenario,
                                                  const Comparison& comparison)
{
    std::vector<std::vector<std::string>> rows{
        console.cells({{}, Text("kernel"), Text("blocks that started, simulated / measured")})};
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        const KernelComparison& kernel = comparison.kernels[i];
        rows.push_back({"", shortened(scenario.kernels[i].name),
                        formatCount(kernel.simulated.blocks) + " / " + formatCount(kernel.measured.blocks)});
    }
    return rows;
}

Result<void> answerComparison(Console& console, const Json& json)
{
    const Result<Measurement> measurement = measurementFromJson(json);
    const Result<Comparison> comparison = measurement.and_then([](const Measurement& run) { return compare(run); });
    if (!comparison)
        return failure(comparison.error());
    if (json.contains("recorded_for"))
        console.warn(Text("The scenario was edited after it was measured; this compares it as it was measured."));
    if (!comparison->agrees())
        console.raise(Status::No);
    if (console.json)
        console.printJson(comparisonToJson(*measurement, *comparison, console.jsonTranslate));
    else
        printComparison(console, *measurement, *comparison);
    return {};
}

} // namespace

void printComparison(Console& console, const Measurement& measurement, const Comparison& comparison)
{
    const Scenario& scenario = measurement.scenario;
    console.print(Text("{}, measured on {}", scenario.name.empty() ? Text("Scenario") : Text::verbatim(scenario.name),
                       deviceText(measurement)));
    console.print(verdictText(comparison));
    std::vector<std::vector<std::string>> rows{
        // Translators: "blocks" and "per SM" are read together, over the columns "model" and "driver".
        console.cells({{},
                       {},
                       Text::meaning("blocks per SM, over two columns", "blocks"),
                       Text::meaning("blocks per SM, over two columns", "per SM"),
                       Text("simulated / measured")}),
        console.cells({{},
                       Text("kernel"),
                       Text("model"),
                       Text("driver"),
                       Text("peak per SM"),
                       Text("start"),
                       Text("end"),
                       Text("time sharing SMs")})};
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i)
        rows.push_back(comparisonRow(console, scenario.kernels[i], measurement.launches[i], comparison.kernels[i]));
    const bool hangs = comparison.anyHangs();
    if (hangs)
        rows = startedRows(console, scenario, comparison);
    if (comparison.totalError) {
        rows[1].push_back(console.words(Text("error of end")));
        for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
            const std::optional<double>& error = comparison.kernels[i].endError;
            rows[i + 2].push_back(error ? formatError(*error) : "-");
        }
    }
    console.printTable(rows);
    if (comparison.measuredInTurnNs)
        console.print(overlapText(comparison));
    if (!comparison.agrees() && comparison.totalError)
        console.print(Text("In all: {} measured, {} predicted ({}).", formatDuration(comparison.measuredNs),
                           formatDuration(comparison.simulatedNs), formatError(*comparison.totalError)));
    else if (!comparison.agrees() && !hangs)
        console.print(Text("In all: {} measured, {} simulated; {} of blocks started on time.",
                           formatDuration(comparison.measuredNs), formatDuration(comparison.simulatedNs),
                           formatPercent(comparison.startsOnTime)));
    for (std::size_t i = 1; i < comparison.differences.size(); ++i)
        console.print(Text("Also: {}", comparison.differences[i].text));
    for (std::size_t i = 0; i < scenario.kernels.size(); ++i) {
        if (const auto& error = measurement.trace[i].error)
            console.print(Text("The launch of {} was refused: {}.", shortened(scenario.kernels[i].name), *error));
    }
    for (const Text& note : recordingNotes(measurement))
        console.print(Text("Note: {}", note));
    for (const Text& note : comparison.notes)
        console.print(Text("Note: {}", note));
}

void addCompareCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "compare", phrase("Hold a measured trace against the simulation"),
                   {"warpfit-cli compare trace.json", "warpfit-cli probe plan.json --json | warpfit-cli compare -"});
    const auto file = std::make_shared<std::string>();
    command.add_option("trace", *file, phrase("A trace from probe, or one a line; - is standard input"))->required();
    command.callback([&console, file] {
        console.forEachInput(*file, [&](const Json& json) { return answerComparison(console, json); });
    });
}

} // namespace warpfit::cli
