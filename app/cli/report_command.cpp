#include "app/cli/import_flags.h"

#include "model/host/host_run.h"
#include "model/occupancy/occupancy.h"
#include "model/placement/kernel_gpus.h"
#include "model/report/markup.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct ReportOptions {
    ImportFlags import;
    std::string file;
    std::string format = "markdown";
    bool derivation = false;
    bool textbook = false;
};

Result<Report> reportOf(Console& console, const Scenario& scenario, const ReportOptions& options)
{
    if (!options.derivation && !options.textbook && !options.file.empty())
        return simulate(scenario).map([&](const Simulation& run) {
            if (run.stall || !run.run->errors.empty())
                console.raise(Status::No);
            return scenarioReport(scenario, run, {});
        });
    Report report = derivationReport(scenario.gpu, scenario.kernels.front(), options.textbook);
    for (std::size_t i = 1; i < scenario.kernels.size(); ++i)
        std::ranges::move(derivationReport(scenario.gpu, scenario.kernels[i], options.textbook).parts,
                          std::back_inserter(report.parts));
    return report;
}

void runReport(Console& console, const ReportOptions& options)
{
    // All lines of the input make one document, since two HTML pages cannot share a file.
    Report all;
    const auto add = [&](const Scenario& scenario) {
        return reportOf(console, scenario, options).map([&](Report report) {
            all.title = all.parts.empty() ? report.title : all.title;
            std::ranges::move(report.parts, std::back_inserter(all.parts));
            for (const Kernel& kernel : scenario.kernels)
                console.raise(occupancyOf(gpuOf(scenario, kernel), kernel).launches() ? Status::Done : Status::No);
        });
    };
    options.import.forEachScenario(console, options.file, add);
    if (all.parts.empty())
        return;
    const Markup markup = options.format == "html"    ? Markup::Html
                          : options.format == "latex" ? Markup::Latex
                                                      : Markup::Markdown;
    const std::string text = renderReport(all, markup, console.answerTranslate());
    if (console.json)
        console.printJson({{"format", options.format}, {"text", text}});
    else
        console.out << text;
}

} // namespace

void addReportCommand(CLI::App& app, Console& console)
{
    CLI::App& command = addCommand(
        app, console, "report", phrase("Write a kernel's derivation or a scenario's report as Markdown, LaTeX or HTML"),
        {"warpfit-cli report --gpu a100 --threads 256 --regs 64 --dynamic-smem 48K --format latex",
         "warpfit-cli report plan.json --format html > plan.html"});
    const auto options = std::make_shared<ReportOptions>();
    command.add_option("file", options->file, anyFileHelp);
    command.add_option("--format", options->format, phrase("The markup (markdown)"))
        ->transform(CLI::IsMember({"markdown", "latex", "html"}, CLI::ignore_case));
    command.add_flag("--derivation", options->derivation,
                     phrase("Only each kernel's derivation, without the simulated run"));
    command.add_flag("--textbook", options->textbook,
                     phrase("The derivation with the plain division, and why it differs"));
    options->import.kernel.addTo(command, console);
    options->import.addTo(command);
    command.callback([&console, &command, options] {
        noteUnusedTiming(console, command);
        noteUnusedPattern(console, command);
        runReport(console, *options);
    });
}

} // namespace warpfit::cli
