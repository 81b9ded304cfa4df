#pragma once

#include "model/base/error.h"

namespace warpfit {

struct ListedStudent {
    std::string id; ///< As the list writes it; never empty. The name, in a list without ids.
    std::string name;
    int line = 0;
    std::vector<std::string> cells; ///< One for each of Roster::headings

    /// "Wei Wang (101)"
    Text label() const;
};

/// A class list.
struct Roster {
    std::vector<ListedStudent> students; ///< Never empty, and no two have the same id
    std::vector<std::string> headings;   ///< Of the columns that say who a student is, in the file's order
    std::vector<int> idColumns;          ///< Among those, the surest first
    bool isCanvasGradeBook = false;
    std::vector<Text> notes; ///< What was passed over
};

/// A spreadsheet's CSV, Moodle's participants or grades, or Canvas's grade book.
Result<Roster> readRoster(std::string_view source);

/// The list with only the student who has that id.
Result<Roster> withOnlyStudent(Roster roster, std::string_view id);

/// For each student a name, without an ending, that is safe on any system and differs from the others in more than
/// case.
std::vector<std::string> studentFileNames(const Roster& roster);

} // namespace warpfit
