#pragma once

#include "model/exercises/answers.h"
#include "model/exercises/roster.h"

namespace warpfit {

struct RosterMatch {
    /// For each student of the list, their place in ClassAnswers::students; nothing where they gave no answer.
    std::vector<std::optional<int>> rows;
    std::vector<Text> notes; ///< Who is missing, who is not on the list, and every match that is in doubt
};

/// By id, and else by a name that only one student of the list has.
RosterMatch matchRoster(const Roster& roster, const ClassAnswers& answers);

} // namespace warpfit
