#pragma once

#include "app/cli/commands.h"
#include "model/exercises/question_bank.h"

namespace warpfit::cli {

/// What makes `exercises` write for a course platform.
struct BankFlags {
    bool moodle = false;
    std::optional<std::string> qtiFile;
    int variants = defaultBankVariants;

    /// After the flags of the other outputs, which these exclude.
    void addTo(CLI::App& command);
    void noteUnused(Console& console, const CLI::App& command) const;

    bool isWanted() const { return moodle || qtiFile; }
    void write(Console& console, const SheetRecipe& recipe, const SheetStyle& style) const;
};

} // namespace warpfit::cli
