#include "app/cli/import_flags.h"

#include "model/base/words.h"
#include "model/scenario/kernel_search.h"
#include "model/scenario/scenario_json.h"
#include "model/sweep/sweep_table.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct SweepFlags {
    std::string file;
    ImportFlags import;
    std::string kernel;
    std::vector<std::string> gpus;
    std::vector<std::string> parameters;
    std::vector<std::string> work;
    std::vector<std::string> columns;
    SweepPlan given; ///< Only its formulas and filter
    std::string sort;
    std::int64_t top = 0;
    bool csv = false;
};

std::string sweepFlagOf(const std::string& key)
{
    if (key.starts_with("columns"))
        return "--column" + (key == "columns" ? "" : " " + key.substr(key.find('.') + 1));
    if (key.starts_with("work."))
        return "--work " + key.substr(key.find('.') + 1);
    return key == "parameters" ? "--param" : flagOfKey(key);
}

Result<SweepPlan> planForKernel(const Scenario& scenario, const std::string& kernelName)
{
    return findOneKernel(scenario.kernels, kernelName).map([&](int index) {
        return SweepPlan{.gpus = {scenario.gpu}, .kernel = scenario.kernels[index]};
    });
}

/// A sweep file, or one kernel of a scenario.
Result<SweepPlan> readSweepInput(Console& console, const Json& json, const std::string& kernelName)
{
    if (!json.contains("kernels") && !kernelName.empty())
        console.warn(Text("--kernel is not used: a sweep file has one kernel."));
    if (!json.contains("kernels"))
        return sweepPlanFromJson(json);
    return scenarioFromJson(json).and_then(
        [&](const Scenario& scenario) { return planForKernel(scenario, kernelName); });
}

void replaceFormula(SweepPlan& plan, std::size_t key, const std::string& formula)
{
    const std::vector<std::string_view> names = splitList(plan.formulas[key], " +-*/%^(),<>=!&|?:");
    for (SweepParameter& parameter : plan.parameters) {
        if (std::ranges::count(names, parameter.name) > 0)
            parameter.replacedKey = sweptKeyNames[key];
    }
    plan.formulas[key] = formula;
}

Result<SweepPlan> withWorkAndColumns(SweepPlan plan, const SweepFlags& flags)
{
    return catchError([&] {
        for (const std::string& definition : flags.work)
            plan = orThrow(withWork(std::move(plan), definition), "--work");
        for (const std::string& definition : flags.columns)
            plan = orThrow(withColumn(std::move(plan), definition), "--column");
        keepWorkPerThread(plan);
        return plan;
    });
}

Result<SweepPlan> withSweepFlags(SweepPlan plan, const SweepFlags& flags)
{
    if (!flags.gpus.empty()) {
        const auto gpus = gpusOfFlag(flags.gpus);
        if (!gpus)
            return failure(gpus.error());
        plan.gpus = *gpus;
    }
    for (const std::string& definition : flags.parameters) {
        if (const Result<void> set = setTypedParameter(plan, definition); !set)
            return failure(set.error().within("--param"));
    }
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key) {
        // --param regs=32,64 overrides the file's "regs", as any flag does.
        const auto named = std::ranges::find(plan.parameters, sweptKeyNames[key], &SweepParameter::name);
        if (named != plan.parameters.end() && named->mustBeUsed &&
            plan.formulas[key].find(named->name) == std::string::npos)
            replaceFormula(plan, key, {});
        if (!flags.given.formulas[key].empty())
            replaceFormula(plan, key, flags.given.formulas[key]);
    }
    if (!flags.given.where.empty())
        plan.where = flags.given.where;
    return withWorkAndColumns(std::move(plan), flags);
}

void printSweep(Console& console, const Sweep& sweep)
{
    constexpr std::size_t mostPrinted = 1000;
    const std::vector<SweepColumn> columns = informativeColumns(sweep);
    std::vector<std::vector<std::string>> table(std::min(sweep.rows.size(), mostPrinted) + 1);
    for (const SweepColumn& column : columns) {
        table[0].push_back(column.key);
        for (std::size_t row = 1; row < table.size(); ++row)
            table[row].push_back(console.words(sweepCellText(sweep, sweep.rows[row - 1], column)));
    }
    if (!sweep.rows.empty())
        console.printTable(table);
    if (sweep.rows.size() > mostPrinted)
        console.print(Text("These are the first {} rows; --csv and --json give them all.", mostPrinted));
    for (const Text& note : sweepNotes(sweep))
        console.print(note);
}

void answerSweep(Console& console, Sweep& sweep, const SweepFlags& flags)
{
    const auto orders = parseSweepOrder(sweep, flags.sort);
    if (!orders)
        return console.fail(orders.error().within("--sort"));
    sortSweep(sweep, *orders);
    if (std::ranges::none_of(sweep.rows, &SweepRow::launches))
        console.raise(Status::No);
    const Text summary = sweepSummary(sweep);
    if (flags.top > 0 && flags.top < std::ssize(sweep.rows))
        sweep.rows.resize(flags.top);
    if (!console.json && !flags.csv) {
        printSweep(console, sweep);
        return console.print(summary);
    }
    (flags.csv ? writeSweepCsv : writeSweepJson)(console.out, sweep, console.jsonTranslate);
    for (const Text& note : sweepNotes(sweep))
        console.warn(note);
}

Result<SweepPlan> planForImport(Console& console, const Input& input, const SweepFlags& flags)
{
    // A build log has other figures for each architecture, and a sweep has one set for all of its GPUs.
    const std::vector<Gpu> gpus =
        flags.gpus.empty() ? std::vector<Gpu>() : gpusOfFlag(flags.gpus).value_or(std::vector<Gpu>());
    return flags.import
        .read(console, input, gpus.empty() ? std::nullopt : std::optional(std::ranges::max(gpus, {}, &Gpu::cc)))
        .and_then([&](const FileKernels& file) {
            for (const std::vector<Text>& notes : {file.import.notes, flags.import.unusedFlags({&file})}) {
                for (const Text& note : notes)
                    console.warn(note);
            }
            return planForKernel(file.import.scenario, flags.kernel);
        });
}

void runSweep(Console& console, const SweepFlags& flags)
{
    if (console.json && flags.csv)
        return console.fail({"", Text("--csv and --json cannot be mixed."), Text("Choose one.")});
    if (const Result<void> alone = flags.import.refuseExtraFiles(); !alone)
        return console.fail(alone.error());
    std::optional<Input> input = flags.file.empty() ? Input() : openInput(console, flags.file);
    if (!input)
        return;
    Result<SweepPlan> plan = SweepPlan{.kernel = {.missing = {"threads"}}};
    if (input->isToolOutput) {
        plan = planForImport(console, *input, flags);
    } else if (!flags.file.empty()) {
        const auto source = takeBytes(console, *input);
        if (!source)
            return;
        plan = parseJson(*source)
                   .and_then([&](const Json& json) { return readSweepInput(console, json, flags.kernel); })
                   .map_error([&](const Error& error) { return error.within(input->name()); });
    }
    for (const Text& note : input->isToolOutput ? std::vector<Text>() : flags.import.unusedFlags({}))
        console.warn(note);
    plan = std::move(plan).and_then([&](SweepPlan&& read) { return withSweepFlags(std::move(read), flags); });
    if (!plan)
        return console.fail(plan.error());
    Result<Sweep> sweep =
        Sweep::run(*std::move(plan), {}, [&](double share) { console.progress.setShare(phrase("sweeping"), share); });
    if (sweep)
        return answerSweep(console, *sweep, flags);
    Error error = sweep.error();
    error.place = flags.file.empty() ? sweepFlagOf(error.place) : error.place;
    console.fail(error);
}

} // namespace

void addSweepCommand(CLI::App& app, Console& console)
{
    CLI::App& command = addCommand(
        app, console, "sweep", phrase("Tabulate a kernel over tile sizes and GPUs"),
        {"warpfit-cli sweep --gpu t4,a100,h100-sxm --threads 256 --regs 64 --dynamic-smem 48K",
         "warpfit-cli sweep --gpu a100 --param items=1..16*2 --threads 256 --grid '2^24/threads/items' \\",
         "    --work 'dram_bytes=8*threads*items' --column 'gb_s=dram_bytes*grid/time_us/1000' --sort time_us",
         "warpfit-cli sweep tiles.json --sort time_us --csv > tiles.csv"});
    const auto flags = std::make_shared<SweepFlags>();
    CLI::Option* file = command.add_option(
        "file", flags->file, phrase("A sweep file, or any other to take a kernel from; flags override it"));
    command.add_option("--kernel", flags->kernel, phrase("Which of a scenario's kernels: its name or number"))
        ->type_name("NAME")
        ->needs(file);
    command.add_option("--gpu", flags->gpus, phrase("GPUs between commas, or all"))
        ->type_name("GPUS")
        ->allow_extra_args(false);
    command
        .add_option("--param", flags->parameters,
                    phrase("A parameter: BM=64,128 or stages=2..5 or T=32..1024+32 or BK=16..128*2"))
        ->type_name("NAME=VALUES")
        ->allow_extra_args(false);
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key)
        command
            .add_option(sweepFlagOf(sweptKeyNames[key]), flags->given.formulas[key], phrase("A number or a formula"))
            ->type_name("FORMULA");
    command
        .add_option("--work", flags->work,
                    phrase("What one block does, for a predicted time: flops, dram_bytes, l2_bytes, shared_bytes, "
                           "latency_us, scale or unit; or all of it as JSON"))
        ->type_name("KEY=FORMULA")
        ->allow_extra_args(false);
    command
        .add_option("--column", flags->columns, phrase("A derived column, which other formulas may use: tile=BM*BN"))
        ->type_name("NAME=FORMULA")
        ->allow_extra_args(false);
    command
        .add_option("--where", flags->given.where,
                    phrase("Keep the rows for which this is true: 'BM >= BN', 'bound != dram'"))
        ->type_name("FORMULA");
    command.add_option("--sort", flags->sort, phrase("Columns between commas; add :desc for the largest first"))
        ->type_name("COLUMNS");
    command.add_option("--top", flags->top, phrase("Give only the first rows"))->check(inRange(1, mostSweepRows));
    command.add_flag("--csv", flags->csv, phrase("Print CSV"));
    flags->import.addReadingFlagsTo(command);
    command.callback([&console, flags] { runSweep(console, *flags); });
}

} // namespace warpfit::cli
