#include "app/cli/recipe_flags.h"

#include "app/cli/kernel_flags.h"
#include "model/base/files.h"
#include "model/base/words.h"
#include "model/gpu/gpu_json.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace warpfit::cli {
namespace {

/// A scenario's file becomes its GPU, as JSON. Throws Error.
std::string gpuOfScenarioFile(const std::string& value)
{
    if (!lowerCase(value).ends_with(".json"))
        return value;
    const Json json = orThrow(readFile(value).and_then([](const std::string& text) { return parseJson(text); }), value);
    const auto read = [&] { return readGpu(JsonField(json).find("gpu").value_or(JsonField(json))); };
    const Json gpu = gpuToJson(orThrow(catchError(read), value));
    return gpu.is_string() ? gpu.get<std::string>() : gpu.dump();
}

} // namespace

CLI::Option& RecipeFlags::addTo(CLI::App& command, const std::string& countHelp)
{
    command.add_option("--count", count, countHelp)->check(inRange(1, mostExercises));
    command
        .add_option("--gpu", gpus,
                    phrase("GPUs between commas (gtx-1080,t4,a100,h100-sxm), or a scenario's .json file for its GPU"))
        ->type_name("GPUS")
        ->allow_extra_args(false);
    command
        .add_option("--kinds", kinds,
                    phrase("Kinds between commas: blocks (the default), occupancy, limit, block-size, waves, tail, "
                           "sharing, divergence; or all"))
        ->type_name("KINDS")
        ->allow_extra_args(false);
    command.add_flag("--textbook", textbook, phrase("Use the textbook's plain division, without a GPU's finer rules"));
    command.add_option("--roster", rosterFile, phrase("A class list as CSV: each student has their own sheet"))
        ->type_name("FILE");
    command.add_option("--title", title, phrase("The sheet's title"));
    return *command.add_option("--seed", seed, phrase("The same seed, GPUs and kinds give the same sheet"))
                ->check(inRange(0, std::numeric_limits<std::int32_t>::max()));
}

Result<SheetRecipe> RecipeFlags::recipe() const
{
    return catchError([&] {
        SheetRecipe recipe{.seed = static_cast<std::uint32_t>(seed), .textbook = textbook};
        recipe.count = count > 0 ? count : recipe.count;
        std::vector<std::string> named;
        std::ranges::transform(gpus, std::back_inserter(named), gpuOfScenarioFile);
        if (!named.empty())
            recipe.gpus = orThrow(gpusOfFlag(named));
        if (!kinds.empty())
            recipe.kinds = orThrow(parseExerciseKinds(CLI::detail::join(kinds)), "--kinds");
        return recipe;
    });
}

std::optional<Roster> RecipeFlags::readClassList(Console& console) const
{
    const std::string path = rosterFile.value_or("");
    const auto source = console.read(path);
    if (!source)
        return std::nullopt;
    Result<Roster> roster = readRoster(*source);
    if (!roster) {
        console.fail(roster.error().within(inputName(path)));
        return std::nullopt;
    }
    for (const Text& note : roster->notes)
        console.warn(note);
    return *std::move(roster);
}

bool writeStudentFiles(Console& console, const std::string& folder, const Roster& roster, const std::string& ending,
                       const std::function<std::optional<std::string>(int student)>& contentOf)
{
    std::error_code fault;
    std::filesystem::create_directories(folder, fault);
    if (fault) {
        console.fail({folder, Text("This folder cannot be made."), Text("Choose another name or place.")});
        return false;
    }
    const std::vector<std::string> names = studentFileNames(roster);
    for (int student = 0; student < countOf(names); ++student) {
        const std::optional<std::string> content = contentOf(student);
        if (!content)
            continue;
        const std::string path = std::string(folder).append("/").append(names[student]).append(ending);
        std::ofstream file(std::filesystem::path(path), std::ios::binary);
        file << *content;
        file.close();
        if (!file) {
            console.fail(writeError(errno).within(path));
            return false;
        }
    }
    return true;
}

} // namespace warpfit::cli
