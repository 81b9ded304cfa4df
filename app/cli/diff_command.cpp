#include "app/cli/import_flags.h"

#include "model/base/limits.h"
#include "model/check/diff_report.h"
#include "model/report/markup.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct DiffFlags {
    std::string before;
    std::string after;
    ImportFlags import;
    bool markdown = false;
    bool all = false;
};

/// Both for one GPU: a saved baseline's, or else the new file's, unless only the old file's has code in both.
Result<std::pair<FileKernels, FileKernels>> readBoth(Console& console, const Input& before, const Input& after,
                                                     const ImportFlags& flags)
{
    return catchError([&] {
        const auto read = [&](const Input& input, const FileKernels* leader) {
            Result<FileKernels> file = flags.read(
                console, input, leader != nullptr ? std::optional(leader->import.scenario.gpu) : std::nullopt);
            return orThrow(std::move(file).map_error(
                [&](const Error& error) { return error.place == "--kernel" ? error.within(input.name()) : error; }));
        };
        if (!before.isToolOutput) {
            FileKernels baseline = read(before, nullptr);
            FileKernels newer = read(after, &baseline);
            return std::pair(std::move(baseline), std::move(newer));
        }
        FileKernels newer = read(after, nullptr);
        FileKernels older = read(before, &newer);
        const std::string& architecture = older.import.architecture;
        if (flags.kernel.given("gpu") || architecture.empty() || newer.import.architecture.empty() ||
            architecture == newer.import.architecture)
            return std::pair(std::move(older), std::move(newer));
        FileKernels olderAlone = read(before, nullptr);
        FileKernels matching = read(after, &olderAlone);
        return matching.import.architecture == olderAlone.import.architecture
                   ? std::pair(std::move(olderAlone), std::move(matching))
                   : std::pair(std::move(older), std::move(newer));
    });
}

void printDiffReport(Console& console, const Report& report)
{
    for (const ReportPart& part : report.parts) {
        if (const auto* heading = std::get_if<ReportHeading>(&part))
            console.print(heading->words);
        if (const auto* paragraph = std::get_if<ReportParagraph>(&part))
            console.print(paragraph->words);
        if (const auto* table = std::get_if<ReportTable>(&part)) {
            console.printRows(table->headings, countOf(table->rows), countOf(table->rows), [&](int row) {
                std::vector<Text> cells;
                for (const std::vector<Text>& lines : table->rows[row].cells)
                    cells.push_back(lines[0]);
                return cells;
            });
        }
    }
}

void answerDiff(Console& console, const BuildDiff& diff, const DiffFlags& flags)
{
    console.raise(diff.count(ChangeVerdict::Worse) > 0 ? Status::No : Status::Done);
    if (console.json) {
        for (const KernelChange& change : diff.changes)
            console.printJson(kernelChangeToJson(change, console.jsonTranslate));
        for (const Text& note : diff.notes)
            console.warn(note);
        return;
    }
    const int most = flags.all ? 2 * limits::kernels : mostListedRows;
    if (flags.markdown)
        console.out << renderReport(diffReport(diff, most), Markup::Markdown, console.translate);
    else
        printDiffReport(console, diffReport(diff, most));
    if (countOf(diff.changes) > most)
        console.warn(Text("--all lists every change."));
}

void runDiff(Console& console, const DiffFlags& flags)
{
    if (console.json && flags.markdown)
        return console.fail({"", Text("--markdown and --json cannot be mixed."), Text("Choose one.")});
    if (flags.before == "-" && flags.after == "-")
        return console.fail({"", Text("The two files cannot both be standard input."), Text("Name a file.")});
    if (const Result<void> alone = flags.import.refuseExtraFiles(); !alone)
        return console.fail(alone.error());
    const std::optional<Input> before = openInput(console, flags.before);
    const std::optional<Input> after = before ? openInput(console, flags.after) : std::nullopt;
    if (!before || !after)
        return;
    const auto files = readBoth(console, *before, *after, flags.import);
    if (!files)
        return console.fail(files.error());
    const FileKernels& older = files->first;
    const FileKernels& newer = files->second;
    for (const std::vector<Text>& notes :
         {newer.import.notes, flags.import.unusedFlags({&older, &newer}), hintsToSupply(newer.import)}) {
        for (const Text& note : notes)
            console.warn(note);
    }
    for (const std::string& key : flags.import.kernel.givenKeys()) {
        if (older.suppliedKeys.contains(key) != newer.suppliedKeys.contains(key))
            console.warn(Text("Warning: {} reaches only {}, since the other file states its own.", flagOfKey(key),
                              (older.suppliedKeys.contains(key) ? before : after)->name()));
    }
    if (const Result<BuildDiff> diff = diffBuilds(older.import, newer.import))
        answerDiff(console, *diff, flags);
    else
        console.fail(diff.error());
}

} // namespace

void addDiffCommand(CLI::App& app, Console& console)
{
    CLI::App& command = addCommand(app, console, "diff", phrase("Find the kernels that a change made worse"),
                                   {"warpfit-cli diff main.log branch.log --gpu a100 --threads 128",
                                    "warpfit-cli diff old/gemm.cu gemm.cu --gpu h100-sxm -- -Iinclude",
                                    "warpfit-cli diff before.csv after.csv --markdown > comment.md"});
    const auto flags = std::make_shared<DiffFlags>();
    command.add_option("old", flags->before, anyFileHelp)->required();
    command.add_option("new", flags->after, phrase("The same after the change"))->required();
    command.add_flag("--markdown", flags->markdown, phrase("Print Markdown, for a pull request"));
    command.add_flag("--all", flags->all, phrase("List every change, however many"));
    flags->import.addTo(command);
    command.callback([&console, &command, flags] {
        noteUnusedFlags(console, command, {"--block-us"}, Text("only measured times are compared"));
        if (console.json)
            noteUnusedFlags(console, command, {"--all"}, Text("--json always gives everything"));
        runDiff(console, *flags);
    });
}

} // namespace warpfit::cli
