#pragma once

#include "app/cli/commands.h"
#include "model/exercises/sheet.h"

namespace warpfit::cli {

/// What `exercises` and `mark` must both be told to mean the same sheets.
struct RecipeFlags {
    std::int64_t seed = SheetRecipe().seed;
    int count = 0;
    std::vector<std::string> gpus;
    std::vector<std::string> kinds;
    bool textbook = false;
    std::optional<std::string> rosterFile;
    std::string title;

    /// Returns --seed.
    CLI::Option& addTo(CLI::App& command, const std::string& countHelp);

    Result<SheetRecipe> recipe() const;
    /// Of rosterFile, which must be given. Reports its own failure, and the list's notes.
    std::optional<Roster> readClassList(Console& console) const;
};

/// Writes a file for each of those students into the folder, which is made if need be. Reports its own failure.
bool writeStudentFiles(Console& console, const std::string& folder, const Roster& roster, const std::string& ending,
                       const std::function<std::optional<std::string>(int student)>& contentOf);

} // namespace warpfit::cli
