#pragma once

#include "model/exercises/sheet.h"

#include <stop_token>

namespace warpfit {

enum class SheetFormat : std::uint8_t { Pdf, Html };

/// What the dialog shows and saves. Workers get a copy.
struct SheetOrder {
    SheetRecipe recipe;
    SheetStyle style;
    std::shared_ptr<const Roster> roster; ///< Null for the one sheet that everyone gets
    bool fileEach = false;                ///< A zip of the students' questions, and no key
};

/// Of a class, only the start.
Result<std::string> sheetPreview(const SheetOrder& order);

/// The bytes to save.
Result<std::string> sheetFile(const SheetOrder& order, SheetFormat format, const std::stop_token& stop);

} // namespace warpfit
