#pragma once

#include "app/cli/console.h"

#include <CLI/CLI.hpp>

namespace warpfit::cli {

/// A subcommand with --json, and its examples at the foot of its help. Mark its purpose and its flags' descriptions
/// with phrase(); the help page translates them.
CLI::App& addCommand(CLI::App& app, Console& console, const std::string& name, const std::string& purpose,
                     const std::vector<std::string>& examples);

/// For a flag's check(). Unlike CLI::Range, it speaks the user's language.
CLI::Validator inRange(std::int64_t least, std::int64_t most);

/// Names those of the flags that were given, with the reason why this run makes no use of them.
void noteUnusedFlags(Console& console, const CLI::App& command, const std::vector<std::string>& flags, const Text& why);

void addCompareCommand(CLI::App& app, Console& console);
void addProbeCommand(CLI::App& app, Console& console);
void addAdviseCommand(CLI::App& app, Console& console);
void addCheckCommand(CLI::App& app, Console& console);
void addDiffCommand(CLI::App& app, Console& console);
void addSweepCommand(CLI::App& app, Console& console);
void addExercisesCommand(CLI::App& app, Console& console);
void addMarkCommand(CLI::App& app, Console& console);
void addGpusCommand(CLI::App& app, Console& console);
void addImportCommand(CLI::App& app, Console& console);
void addLessonsCommand(CLI::App& app, Console& console);
void addOccupancyCommand(CLI::App& app, Console& console);
void addReportCommand(CLI::App& app, Console& console);
void addSimulateCommand(CLI::App& app, Console& console);
void addWarpsCommand(CLI::App& app, Console& console);

} // namespace warpfit::cli
