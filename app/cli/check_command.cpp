#include "app/cli/import_flags.h"

#include "model/check/check.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct CheckFlags {
    std::string plan;
    std::string log;
    ImportFlags import;
    std::vector<std::string> gpus;
    bool quiet = false;
};

Result<std::vector<CheckResult>> checkOnEachGpu(Console& console, const CheckPlan& plan,
                                                const std::optional<Input>& log, const CheckFlags& flags,
                                                std::vector<Text>& notes)
{
    const auto gpus = flags.gpus.empty() ? plan.gpus : gpusOfFlag(flags.gpus);
    if (!gpus)
        return failure(gpus.error());
    std::vector<CheckResult> all;
    for (const Gpu& gpu : *gpus) {
        // Each GPU has its own architecture's figures in the log.
        const Result<FileKernels> build = log ? flags.import.read(console, *log, gpu) : FileKernels();
        if (!build)
            return failure(build.error());
        if (log && &gpu == gpus->data()) {
            for (const Text& note : flags.import.unusedFlags({&*build}))
                console.warn(note);
        }
        const auto results = checkBuild(plan, gpu, log ? &build->import : nullptr, &notes);
        if (!results)
            return failure(results.error().within(inputName(flags.plan)));
        all.insert(all.end(), results->begin(), results->end());
    }
    return all;
}

void printCheckResults(Console& console, const std::vector<CheckResult>& results, bool quiet)
{
    const auto failed = std::ranges::count(results, false, &CheckResult::passed);
    console.raise(failed > 0 ? Status::No : Status::Done);
    for (const CheckResult& result : results) {
        if (quiet && result.passed)
            continue;
        if (console.json)
            console.printJson(checkResultToJson(result, console.jsonTranslate));
        else
            console.print(result.passed ? Text("ok    {}", result.message) : Text("FAIL  {}", result.message));
    }
    const Text checks = plural(countOf(results), "{} check", "{} checks");
    if (!console.json)
        console.print(failed > 0 ? Text("{} of {} failed.", failed, checks) : Text("{} passed.", checks));
}

void runCheck(Console& console, const CheckFlags& flags)
{
    if (flags.plan == "-" && flags.log == "-")
        return console.fail({"", Text("The plan and the log cannot both be standard input."), Text("Name a file.")});
    if (const Result<void> alone = flags.import.refuseExtraFiles(); !alone)
        return console.fail(alone.error());
    std::optional<Input> planFile = openInput(console, flags.plan);
    if (planFile && planFile->isToolOutput && !planFile->isBlank)
        return console.fail({planFile->name(), Text("This is no plan."),
                             Text("Give the JSON file of expectations first, and then the build.")});
    if (planFile && planFile->isBlank)
        return console.fail({planFile->name(), Text("The plan is empty."),
                             Text("List the kernels and what you expect of each, as in docs/plans.md.")});
    const auto source = planFile ? takeBytes(console, *planFile) : std::nullopt;
    if (!source)
        return;
    const auto plan = parseJson(*source).and_then(checkPlanFromJson);
    if (!plan)
        return console.fail(plan.error().within(inputName(flags.plan)));
    const auto log = flags.log.empty() ? std::nullopt : openInput(console, flags.log);
    if (!log && !flags.log.empty())
        return;
    for (const Text& note : log ? std::vector<Text>() : flags.import.unusedFlags({}))
        console.warn(note);
    std::vector<Text> notes;
    const auto results = checkOnEachGpu(console, *plan, log, flags, notes);
    // Most are the same on every GPU.
    std::set<std::string> said;
    for (const Text& note : notes) {
        if (said.insert(note.str()).second)
            console.warn(Text("{}, {}", inputName(flags.plan), note));
    }
    if (results)
        printCheckResults(console, *results, flags.quiet);
    else
        console.fail(results.error());
}

} // namespace

void addCheckCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "check", phrase("Fail a build whose kernels fall off a cliff"),
                   {"warpfit-cli check occupancy.json build.log",
                    "nvcc -arch=sm_80 -Xptxas -v -c kernels.cu 2>&1 | warpfit-cli check occupancy.json -"});
    const auto flags = std::make_shared<CheckFlags>();
    command.add_option("plan", flags->plan, phrase("The file of expectations"))->required();
    command.add_option("log", flags->log,
                       phrase("A build's output with -Xptxas -v, or any file that import reads; - is standard input"));
    command.add_option("--gpu", flags->gpus, phrase("GPUs between commas, instead of the plan's"))
        ->type_name("GPUS")
        ->allow_extra_args(false);
    command.add_flag("--quiet", flags->quiet, phrase("List only the failures"));
    // The plan states each launch.
    flags->import.addReadingFlagsTo(command);
    command.callback([&console, flags] { runCheck(console, *flags); });
}

} // namespace warpfit::cli
