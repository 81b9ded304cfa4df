#pragma once

#include "model/exercises/exercise.h"

namespace warpfit {

enum class SheetPart : std::uint8_t { Both, Questions, Key };

struct SheetStyle {
    SheetPart part = SheetPart::Both;
    std::string title; ///< A plain one where empty
    Text::Translate translate;
};

Text sheetTitle(const SheetStyle& style);

/// "Seed 7, 30 exercises, GPUs t4,a100": what `mark` must be told. Only the key shows it, since it gives the answers.
Text recipeText(const SheetRecipe& recipe);

/// One file to print, with the key on pages of its own. It keeps to the HTML that Qt's text engine draws too.
std::string sheetHtml(const SheetRecipe& recipe, const std::vector<Exercise>& exercises, const SheetStyle& style);

/// The heading of a spreadsheet for the class's answers.
std::string answerTemplateCsv(int count);

} // namespace warpfit
