#include "model/report/report.h"

#include "model/gpu/catalogue.h"
#include "model/host/host_report.h"
#include "model/import/measured_time.h"
#include "model/occupancy/curves.h"
#include "model/occupancy/derivation.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/summary.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/bound_words.h"
#include "model/prediction/time_story.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/scenario_json.h"
#include "model/simulation/notes.h"
#include "model/simulation/time_notes.h"
#include "model/simulation/time_words.h"
#include "model/simulation/unused_keys.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

constexpr std::size_t longestName = 200;

void addParagraph(Report& report, const Text& words, bool strong = false)
{
    if (!words.empty())
        report.parts.emplace_back(ReportParagraph{words, strong});
}

ReportTable derivationTable(const Derivation& derivation, bool textbook)
{
    ReportTable table{
        .headings = {Text("Resource"), Text::meaning("steps of a calculation", "Working"), Text("Blocks")}};
    for (const ResourceDerivation& part : derivation.resources) {
        std::vector<Text> working = part.lines;
        if (textbook)
            working.emplace_back(phrase("On paper: {}."), part.textbookLine);
        if (textbook && !part.difference.empty())
            working.push_back(part.difference);
        table.rows.push_back(
            {{{part.title}, working, {Text(part.limiting ? phrase("{} (limit)") : phrase("{}"), part.blocks)}},
             part.limiting});
    }
    return table;
}

void addTimeAlone(Report& report, const Gpu& gpu, const Kernel& kernel)
{
    const std::optional<Prediction> alone = predictAlone(gpu, kernel);
    if (!alone)
        return;
    addParagraph(
        report, Text("Predicted {} alone · {}", predictedTimeText(alone->timeNs, alone->range), limitText(gpu, *alone)),
        true);
    addParagraph(report, Text("{}.", joinedText(timeLines(gpu, kernel, *alone), phrase("{}. {}"))));
    addParagraph(report, enoughOccupancyText(gpu, kernel, timeCurve(gpu, kernel)));
}

void addDerivation(Report& report, const Gpu& gpu, const Kernel& kernel, bool textbook)
{
    report.parts.emplace_back(ReportHeading{
        2, Text::meaning("a kernel on a GPU", "{} on {}", shortened(kernel.name, longestName), gpuTitle(gpu))});
    addParagraph(report, Text("Each block has {}, {} a thread and {}.", knobText(Knob::Threads, kernel.threadCount()),
                              knobText(Knob::Registers, kernel.regs), knobText(Knob::Shared, kernel.sharedBytes())));
    if (const auto error = explainLaunchError(gpu, kernel)) {
        addParagraph(report, Text("Cannot launch. {}", error->message()), true);
    } else {
        const Derivation derivation = derive(gpu, kernel);
        addParagraph(report, headlineText(gpu, kernel), true);
        report.parts.emplace_back(derivationTable(derivation, textbook));
        addParagraph(report, Text("Occupancy: {}.", derivation.conclusion));
        addParagraph(report, textbook ? derivation.textbookConclusion : Text());
        addParagraph(report, derivation.nextBlock);
        addTimeAlone(report, gpu, kernel);
    }
    for (const Text& note : occupancyNotes(gpu, kernel))
        addParagraph(report, note);
}

ReportTable runTable(const Scenario& scenario, const Simulation& simulation)
{
    ReportTable table{
        .headings = {Text("Kernel"), Text("Stream"), Text("Blocks"), Text("Peak per SM"), Text("Start"), Text("End")}};
    for (int i = 0; i < std::min(countOf(scenario.kernels), reportedKernels); ++i) {
        const Kernel& kernel = scenario.kernels[i];
        const KernelRun& run = simulation.kernels[i];
        const auto time = [&](Nanoseconds timeNs) {
            if (run.isStuck && timeNs == run.endNs)
                return Text("never");
            return run.launched() ? Text::verbatim(formatDuration(timeNs)) : Text("did not run");
        };
        table.rows.push_back({{{Text::verbatim(shortened(kernel.name))},
                               {streamText(kernel.stream)},
                               {Text("{}", run.blockCount)},
                               {Text("{}", run.peakBlocksPerSm)},
                               {time(run.startNs)},
                               {time(run.endNs)}}});
    }
    return table;
}

void addTimeTable(Report& report, const Scenario& scenario, const Simulation& simulation)
{
    const std::vector<std::vector<Text>> rows = timeTable(scenario, simulation, reportedKernels);
    if (rows.empty())
        return;
    addParagraph(report, predictedRunText(scenario, simulation), true);
    addParagraph(report, timeTableCaption());
    ReportTable table{.headings = rows.front()};
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
        ReportRow& added = table.rows.emplace_back();
        for (const Text& cell : *row)
            added.cells.push_back({cell});
    }
    report.parts.emplace_back(std::move(table));
}

/// A profile launches the same kernel many times.
bool hasSameDerivation(const Kernel& one, const Kernel& other)
{
    const auto facts = [](const Kernel& k) {
        return std::tie(k.name, k.grid, k.threads, k.regs, k.staticSharedBytes, k.dynamicSharedBytes, k.barriers,
                        k.carveoutPercent, k.cluster, k.work, k.cooperative, k.warpgroupRegs, k.tmemColumns,
                        k.partition);
    };
    return facts(one) == facts(other);
}

void addDerivations(Report& report, const Scenario& scenario)
{
    std::vector<const Kernel*> derived;
    for (const Kernel& kernel : scenario.kernels) {
        if (std::ranges::any_of(derived, [&](const Kernel* other) { return hasSameDerivation(kernel, *other); }))
            continue;
        if (countOf(derived) == derivedKernels)
            return addParagraph(report, Text("Only the first {} different launches are derived.", derivedKernels));
        derived.push_back(&kernel);
        addDerivation(report, gpuOf(scenario, kernel), kernel, false);
    }
}

} // namespace

Report derivationReport(const Gpu& gpu, const Kernel& kernel, bool textbook)
{
    Report report{.title = Text::verbatim(shortened(kernel.name))};
    addDerivation(report, gpu, kernel, textbook);
    return report;
}

Report scenarioReport(const Scenario& scenario, const Simulation& simulation,
                      const std::vector<ReportPicture>& pictures)
{
    Report report{.title = scenario.name.empty() ? Text("Warpfit report") : Text::verbatim(scenario.name)};
    report.parts.emplace_back(ReportHeading{1, report.title});
    addParagraph(report, markedNoteText(scenario));
    addParagraph(report,
                 Text(simulation.stall ? phrase("Simulated on {0} with {1}: it never ends")
                                       : phrase("Simulated on {} with {}: {} in all"),
                      gpuTitle(scenario.gpu), plural(scenario.gpu.sms, "{} SM", "{} SMs"),
                      formatRunLength(scenario, simulation)),
                 true);
    addParagraph(report, simulation.stall.value_or(utilizationText(simulation)));
    report.parts.emplace_back(runTable(scenario, simulation));
    const bool whole = countOf(scenario.kernels) <= reportedKernels;
    if (!whole)
        addParagraph(report, Text("These are the first {} of {} kernels.", reportedKernels, scenario.kernels.size()));
    if (!simulation.stall)
        addTimeTable(report, scenario, simulation);
    if (!scenario.partitions.empty())
        addParagraph(report, partitionSizesText(scenario));
    for (const std::vector<Text>& notes :
         {unusedKeyNotes(scenario), unmeasuredNotes(scenario), timeNotes(scenario, simulation)}) {
        for (const Text& note : notes)
            addParagraph(report, note);
    }
    if (simulation.host) {
        for (const Text& line : hostReport(scenario, *simulation.host))
            addParagraph(report, line);
    }
    report.parts.insert(report.parts.end(), pictures.begin(), pictures.end());
    addDerivations(report, scenario);
    if (whole)
        report.parts.emplace_back(ReportSource{Text("The scenario, to save as a .json file and open in Warpfit"),
                                               jsonDocument(scenarioToJson(scenario))});
    return report;
}

} // namespace warpfit
