#include "app/cli/import_flags.h"

#include "model/base/files.h"
#include "model/import/distinct_names.h"
#include "model/import/kernel_table.h"
#include "model/import/launch_bounds.h"
#include "model/import/tool_report.h"
#include "model/scenario/scenario_check.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace warpfit::cli {
namespace {

bool everyKernelHas(const Json& scenario, const char* key)
{
    const auto kernels = scenario.find("kernels");
    return std::ranges::all_of(*kernels, [&](const Json& kernel) { return kernel.contains(key); });
}

Import importOfScenario(Scenario scenario, const Json& json, const std::optional<Gpu>& gpu)
{
    Import import{.format = Text("Scenario"), .scenario = std::move(scenario)};
    for (const Kernel& kernel : import.scenario.kernels) {
        import.durationsNs.push_back(kernel.recorded ? kernel.recorded->lengthNs() : 0);
        import.launchCounts.push_back(1);
        if (kernel.recorded)
            import.profiledGpu = import.scenario.gpu;
    }
    import.statesSpills = everyKernelHas(json, "spill_bytes");
    // Its registers are those of the GPU that it was saved for.
    if (!import.profiledGpu)
        import.architecture = importing::Architecture{import.scenario.gpu.cc}.str();
    import.scenario.gpu = gpu.value_or(import.scenario.gpu);
    return import;
}

} // namespace

void ImportFlags::addTo(CLI::App& command)
{
    kernel.addSuppliableTo(command);
    if (command.get_option_no_throw("--kernel") == nullptr)
        command.add_option("--kernel", filter, phrase("Keep the imported kernels whose name has these words"));
    addReadingFlagsTo(command);
}

void ImportFlags::addReadingFlagsTo(CLI::App& command)
{
    if (command.get_option_no_throw("--device") == nullptr)
        command.add_option("--device", options.device, phrase("Which of a profile's devices (the busiest)"));
    command.add_option("--nvcc", options.nvcc, phrase("The compiler for a .cu file (on PATH, or in CUDA_HOME)"));
    command.add_option("nvcc-flags", options.nvccFlags, phrase("After --, flags for nvcc, or for ptxas"));
}

Result<void> ImportFlags::refuseExtraFiles() const
{
    if (options.nvccFlags.empty() || options.nvccFlags[0].starts_with('-'))
        return {};
    return failure({"", Text("\"{}\" is one file more than this command takes.", shortened(options.nvccFlags[0])),
                    Text("Join files with import, and pipe its --json to this command. Flags after -- are for a .cu "
                         "or .ptx file's compiler.")});
}

Result<FileKernels> ImportFlags::read(Console& console, const std::vector<ImportSource>& files,
                                      const std::optional<Gpu>& gpu) const
{
    const Result<std::optional<Gpu>> chosen = kernel.gpu();
    if (!chosen)
        return failure(chosen.error());
    ImportOptions with = options;
    with.gpu = *chosen ? *chosen : gpu;
    with.translate = console.answerTranslate();
    with.progress = [&](std::int64_t doneBytes, std::int64_t totalBytes) {
        console.progress.setShare(phrase("reading"), totalBytes > 0 ? ratio(doneBytes, totalBytes) : 1);
    };
    const auto sources = std::make_shared<CompiledSources>();
    sources->watch(with);
    return importSources(files, with).and_then([&](Import&& import) {
        return completed({std::move(import), sources});
    });
}

Result<FileKernels> ImportFlags::read(Console& console, const Input& input, const std::optional<Gpu>& gpu) const
{
    if (!input.isToolOutput) {
        const Result<std::optional<Gpu>> chosen = kernel.gpu();
        if (!chosen)
            return failure(chosen.error());
        const Result<Json> json =
            input.piped ? parseJson(*input.piped)
                        : readFile(input.path).and_then([](const std::string& source) { return parseJson(source); });
        Result<Scenario> scenario = json.and_then(scenarioFromJson);
        if (!scenario)
            return failure(scenario.error().within(input.name()));
        return completed({importOfScenario(*std::move(scenario), *json, *chosen ? *chosen : gpu),
                          std::make_shared<CompiledSources>()});
    }
    std::istringstream piped(input.piped.value_or(""));
    Result<FileKernels> file = read(console, {{input.name(), input.path, input.piped ? &piped : nullptr}}, gpu);
    if (file && file->import.scenario.kernels.empty())
        return failure({input.name(), Text("It has no kernels."), Text("Give a scenario, a profile or a build log.")});
    return file;
}

Result<FileKernels> ImportFlags::completed(FileKernels file) const
{
    Import& import = file.import;
    if (!filter.empty()) {
        keepKernels(import, namedBy(import.scenario.kernels, filter));
        if (import.scenario.kernels.empty())
            return failure({"--kernel", Text("No kernel's name has \"{}\" in it.", shortened(filter)),
                            Text("Leave the flag out to list them.")});
    }
    for (Kernel& one : import.scenario.kernels) {
        Result<Kernel> supplied = kernel.supply(withoutBoundAsThreads(one), file.suppliedKeys);
        if (!supplied)
            return failure(supplied.error());
        one = *std::move(supplied);
        settleOnLaunchBound(one);
    }
    file.sources->fillIn(import.scenario);
    if (Text kept = keptBoundsText(import.scenario.kernels); !kept.empty() && kernel.given("threads"))
        import.notes.push_back(std::move(kept));
    if (file.suppliedKeys.empty())
        return file;
    refreshEstimates(import);
    return checkScenario(import.scenario).map([&] { return std::move(file); });
}

std::vector<Text> ImportFlags::unusedFlags(const std::vector<const FileKernels*>& files) const
{
    const auto inAny = [&](const auto& holds) {
        return std::ranges::any_of(files, [&](const FileKernels* file) { return holds(*file); });
    };
    std::vector<Text> notes;
    const bool compiled = inAny([](const FileKernels& file) { return !file.sources->empty(); });
    if (!compiled && !options.nvcc.empty())
        notes.push_back(Text("--nvcc is not used: only a .cu or .ptx file is compiled."));
    if (!compiled && !options.nvccFlags.empty())
        notes.push_back(Text("What follows -- is not used, from {} on: only a .cu or .ptx file is compiled.",
                             shortened(options.nvccFlags[0])));
    const auto hasDevices = [](const FileKernels& file) {
        return file.import.devices.size() > 1 || file.import.profiledGpu || file.import.scenario.kernels.empty();
    };
    if (options.device && !inAny(hasDevices))
        notes.push_back(Text("--device is not used: the file has no devices to choose among."));
    for (const std::string& key : files.empty() ? std::vector<std::string>() : kernel.givenKeys()) {
        if (!inAny([&](const FileKernels& file) { return file.suppliedKeys.contains(key); }))
            notes.push_back(Text("{} is not used: it only fills in what the file does not state.", flagOfKey(key)));
    }
    if (files.empty() && !filter.empty())
        notes.push_back(Text("--kernel is not used: it picks among the kernels of a profile, a build log or source."));
    return notes;
}

void ImportFlags::answerImport(Console& console, const Input& input, const Answer& answer) const
{
    const Result<FileKernels> file = read(console, input);
    if (!file)
        return console.fail(file.error());
    for (const std::vector<Text>& notes : {file->import.notes, unusedFlags({&*file}), hintsToSupply(file->import)}) {
        for (const Text& note : notes)
            console.warn(note);
    }
    if (const Result<void> answered = answer(file->import.scenario, &*file); !answered)
        console.fail(answered.error().within(input.name()));
}

void ImportFlags::forEachScenario(Console& console, const std::string& path, const Answer& answer) const
{
    if (const Result<void> alone = refuseExtraFiles(); !alone)
        return console.fail(alone.error());
    std::optional<Input> input = path.empty() ? Input() : openInput(console, path);
    if (!input)
        return;
    if (input->isToolOutput)
        return answerImport(console, *input, answer);
    for (const Text& note : unusedFlags({}))
        console.warn(note);
    const auto answerOwn = [&](const Scenario& scenario) { return answer(scenario, nullptr); };
    if (path.empty()) {
        if (const Result<void> answered = kernel.scenario().and_then(answerOwn); !answered)
            console.fail(answered.error());
    } else if (kernel.anyGiven()) {
        console.fail({"",
                      Text("A scenario file cannot be mixed with a kernel's flags, such as {}.",
                           flagOfKey(kernel.given("gpu") ? "gpu" : kernel.givenKeys().front())),
                      Text("Put the keys in the file.")});
    } else if (const auto source = takeBytes(console, *input)) {
        console.forEachValue(*source, path,
                             [&](const Json& value) { return scenarioFromJson(value).and_then(answerOwn); });
    }
}

void ImportFlags::forEachScenario(Console& console, const std::string& path,
                                  const std::function<Result<void>(const Scenario&)>& answer) const
{
    forEachScenario(console, path, [&](const Scenario& scenario, const FileKernels* imported) {
        return imported != nullptr && !console.json ? answer(withDistinctNames(scenario)) : answer(scenario);
    });
}

std::function<bool(const Kernel&)> namedBy(const std::vector<Kernel>& kernels, const std::string& words)
{
    for (const DistinctNames& names : {DistinctNames(kernels), DistinctNames(kernels, tableNameBytes)}) {
        const auto found = std::ranges::find(kernels, words, [&](const Kernel& one) { return names.of(one); });
        if (found != kernels.end() && !nameMatches(found->name, words))
            return [name = found->name](const Kernel& one) { return one.name == name; };
    }
    return [words](const Kernel& one) { return nameMatches(one.name, words); };
}

std::vector<Text> hintsToSupply(const Import& import)
{
    std::vector<Text> hints;
    if (import.gpuAssumed)
        hints.push_back(Text("Name the right GPU with --gpu."));
    if (std::ranges::any_of(import.scenario.kernels, [](const Kernel& one) { return one.missing.contains("threads"); }))
        hints.push_back(Text("The file does not state the block size. Supply it, as in --threads 128."));
    return hints;
}

} // namespace warpfit::cli
