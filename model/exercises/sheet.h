#pragma once

#include "model/exercises/exercise.h"
#include "model/exercises/roster.h"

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
/// The same as a command to type.
Text markCommandText(const SheetRecipe& recipe, bool hasRoster);

/// One file to print, with the key on pages of its own. It keeps to the HTML that Qt's text engine draws too.
std::string sheetHtml(const SheetRecipe& recipe, const std::vector<Exercise>& exercises, const SheetStyle& style);

/// The heading of a spreadsheet for the class's answers, and a row for each student of the list.
std::string answerTemplateCsv(int count, const Roster* roster = nullptr);

/// A sheet for each student of a list, and one key.
class ClassSheets {
public:
    static Result<ClassSheets> of(SheetRecipe recipe, Roster roster);

    const SheetRecipe& recipe() const { return m_recipe; }
    const Roster& roster() const { return m_roster; }
    /// Students count from 0, in the list's order.
    std::vector<Exercise> exercisesOf(int student) const;

    /// The heading, and a row of right answers for each student.
    std::vector<std::vector<Text>> keyTable() const;

    /// The style's part of all of it as one file, in which each student starts a page. The key is keyTable, but a list
    /// of one student gets the working.
    std::string html(const SheetStyle& style) const;
    /// The first student's sheet and the start of the key, with a line on what is left out.
    std::string previewHtml(const SheetStyle& style) const;
    /// Only questions, whatever the style's part.
    std::string studentHtml(int student, const SheetStyle& style) const;

private:
    ClassSheets(SheetRecipe recipe, Roster roster, ExerciseVariants variants);

    SheetRecipe m_recipe;
    Roster m_roster;
    ExerciseVariants m_variants;
};

} // namespace warpfit
