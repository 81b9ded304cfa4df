#pragma once

#include "model/exercises/marking.h"

namespace warpfit {

/// A warning where the marks look as if the class had other sheets than those it was marked against; otherwise empty.
Text anotherSheetWarning(const ClassMarks& marks, const SheetRecipe& recipe, bool hasRoster);

} // namespace warpfit
