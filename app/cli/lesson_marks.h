#pragma once

#include "app/cli/console.h"
#include "model/exercises/marking.h"

namespace warpfit::cli {

/// `mark` for students' lesson answers. A path may be a folder of them, or a lesson file; `lessonNames` are of the
/// course. It reports its own failures, and a file that cannot be read does not stop the others. Words that go
/// into JSON or CSV follow only --language.
std::optional<ClassMarks> markLessonFiles(Console& console, const std::vector<std::string>& paths,
                                          const std::vector<std::string>& lessonNames, const Roster* roster,
                                          bool isForPrograms);

} // namespace warpfit::cli
