#include "app/cli/import_flags.h"

#include "model/base/csv.h"
#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_json.h"
#include "model/import/distinct_names.h"
#include "model/import/import_json.h"
#include "model/import/kernel_table.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct ImportCommandFlags {
    std::vector<std::string> files;
    ImportFlags import;
    bool idle = false;
    bool csv = false;
    bool all = false;
};

/// CLI11 does not say where "--" stood, but nvcc's flags start with a dash, and a file before it cannot.
void takeNvccFlags(ImportCommandFlags& flags)
{
    const auto first = std::find_if(flags.files.begin() + 1, flags.files.end(),
                                    [](const std::string& word) { return word.size() > 1 && word[0] == '-'; });
    flags.import.options.nvccFlags.assign(first, flags.files.end());
    flags.files.erase(first, flags.files.end());
}

Result<Import> runImport(Console& console, const ImportCommandFlags& flags)
{
    std::vector<ImportSource> sources;
    sources.reserve(flags.files.size());
    for (const std::string& file : flags.files)
        sources.push_back({inputName(file), file, file == "-" ? &console.in : nullptr});
    return flags.import.read(console, sources).map([&](FileKernels&& file) {
        std::ranges::move(flags.import.unusedFlags({&file}), std::back_inserter(file.import.notes));
        if (flags.all && (console.json || flags.idle))
            file.import.notes.push_back(Text("--all is not used: --json and --idle always give every row."));
        return std::move(file.import);
    });
}

void printIdleTable(Console& console, const Import& import)
{
    const std::vector<Kernel>& kernels = import.scenario.kernels;
    const DistinctNames names(kernels, tableNameBytes);
    console.print(Text("SM time left idle, estimated from warp slots and waves:"));
    console.printRows(idleHeadings(), countOf(import.idle), countOf(import.idle),
                      [&](int row) { return idleCells(import.idle[row], kernels[import.idle[row].kernel], &names); });
}

void answerIdle(Console& console, const Import& import, const ImportCommandFlags& flags)
{
    if (import.idle.empty())
        return console.fail({flags.files.size() == 1 ? inputName(flags.files[0]) : EnglishText("--idle"),
                             Text("No launch has both a duration and all of its figures."),
                             import.profiledGpu ? Text("Supply the missing figures with flags such as --regs.")
                                                : Text("Idle time needs a profile.")});
    if (!console.json && !flags.csv)
        return printIdleTable(console, import);
    for (const IdleTime& idle : import.idle) {
        const Json row = idleTimeToJson(idle, import.scenario.kernels[idle.kernel], console.jsonTranslate);
        if (console.json) {
            console.printJson(row);
            continue;
        }
        std::vector<std::string> keys;
        std::vector<std::string> cells;
        for (const auto& cell : row.items()) {
            keys.push_back(cell.key());
            cells.push_back(
                withoutControls(cell.value().is_string() ? cell.value().get<std::string>() : jsonLine(cell.value())));
        }
        console.out << (&idle == import.idle.data() ? csvRow(keys) : "") << csvRow(cells);
    }
}

/// What was measured comes before what each launch asks of an SM.
void printMeasuredTimes(Console& console, const Import& import, const DistinctNames& names, int most)
{
    const std::vector<Kernel>& kernels = import.scenario.kernels;
    if (const auto idleness = gpuIdlenessOf(import.scenario)) {
        console.print(Text("{}. {}", idlenessHeadline(*idleness), idlenessEvidence(*idleness)));
        if (const Text cure = idlenessCure(*idleness, kernels); !cure.empty())
            console.print(cure);
    }
    const std::vector<KernelTime> times = timeByKernel(kernels, import.durationsNs, import.launchCounts);
    if (times.empty())
        return;
    console.print({});
    console.print(Text("Measured time by kernel:"));
    console.printRows(timeHeadings(), countOf(times), most,
                      [&](int row) { return timeCells(times[row], import, &names); });
    console.print({});
    console.print(Text("Launches:"));
}

void printImport(Console& console, const Import& import, bool all)
{
    constexpr int mostTimes = 10;
    const Scenario& scenario = import.scenario;
    console.print(importHeadline(import));
    const DistinctNames names(scenario.kernels, tableNameBytes);
    printMeasuredTimes(console, import, names, all ? limits::kernels : mostTimes);
    if (!scenario.kernels.empty())
        console.printRows(kernelHeadings(), countOf(scenario.kernels), all ? limits::kernels : mostListedRows,
                          [&](int row) { return kernelCells(scenario.gpu, scenario.kernels[row], &names); });
    console.print({});
    for (const Text& note : import.notes)
        console.print(note);
    if (import.gpuAssumed)
        console.print(Text("Name the right GPU with --gpu."));
    std::vector<Text> keys;
    std::vector<Text> hints;
    for (const std::string& key : missingKeys(scenario.kernels)) {
        keys.push_back(Text::verbatim(key));
        hints.push_back(Text::verbatim(flagOfKey(key)));
    }
    if (!keys.empty())
        console.print(Text("The file does not state {}; supply with {}.", listText(keys), listText(hints)));
    if (scenario.kernels.empty())
        console.print(Text("To use it, give --gpu {}.",
                           isModified(scenario.gpu) ? shellWord(jsonLine(gpuToJson(scenario.gpu))) : scenario.gpu.id));
}

} // namespace

void addImportCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "import", phrase("Read kernels from a build log, a profile or a .cu file"),
                   {"make 2>&1 | warpfit-cli import - --gpu a100 --threads 256",
                    "warpfit-cli import trace.json.gz --json > plan.json",
                    "warpfit-cli import a.log b.log --threads 128", "warpfit-cli import profile.csv --idle --csv",
                    "warpfit-cli import gemm.cu --gpu h100-sxm -- -Iinclude -DTILE=64"});
    const auto flags = std::make_shared<ImportCommandFlags>();
    command
        .add_option("files", flags->files, phrase("Tools' output or .cu files, for one scenario; - is standard input"))
        ->required();
    flags->import.addTo(command);
    command.add_flag("--all", flags->all, phrase("List every kernel, however many"));
    CLI::Option* idle =
        command.add_flag("--idle", flags->idle, phrase("Give only the kernels' ranking by idle SM time"));
    command.add_flag("--csv", flags->csv, phrase("Give that ranking as CSV"))->needs(idle);
    command.callback([&console, flags] {
        if (console.json && flags->csv)
            return console.fail({"", Text("--csv and --json cannot be mixed."), Text("Choose one.")});
        takeNvccFlags(*flags);
        const Result<Import> import = runImport(console, *flags);
        if (!import)
            return console.fail(import.error());
        if (!console.json && !flags->idle)
            return printImport(console, *import, flags->all);
        for (const Text& note : import->notes)
            console.warn(note);
        if (flags->idle)
            answerIdle(console, *import, *flags);
        else
            writeImportJson(console.out, *import, console.jsonTranslate);
    });
}

} // namespace warpfit::cli
