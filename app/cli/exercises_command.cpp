#include "app/cli/bank_flags.h"
#include "app/cli/recipe_flags.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

struct ExercisesFlags {
    RecipeFlags sheet;
    BankFlags bank;
    bool questions = false;
    bool key = false;
    bool html = false;
    bool answerTemplate = false;
    std::optional<std::string> student;
    std::optional<std::string> folder;
};

void printTextTable(Console& console, const std::vector<std::vector<Text>>& rows)
{
    std::vector<std::vector<std::string>> cells;
    std::ranges::transform(rows, std::back_inserter(cells), [&](const auto& row) { return console.cells(row); });
    console.printTable(cells);
}

void printQuestions(Console& console, const std::vector<Exercise>& exercises)
{
    if (const auto facts = gpuFactsTable(exercises); !facts.empty()) {
        printTextTable(console, facts);
        console.print({});
    }
    for (int index = 0; index < countOf(exercises); ++index)
        console.print(Text::meaning("a numbered exercise", "{}. {}", index + 1, questionText(exercises[index])));
}

void printKeyHeading(Console& console, const SheetRecipe& recipe, bool hasRoster)
{
    console.print(Text("Key. {}", recipeText(recipe)));
    console.print(markCommandText(recipe, hasRoster));
}

void printWorking(Console& console, const std::vector<Exercise>& exercises)
{
    for (int index = 0; index < countOf(exercises); ++index) {
        console.print(Text::meaning("a numbered exercise", "{}. {}", index + 1, answerText(exercises[index])));
        for (const Text& line : workingLines(exercises[index]))
            console.print(Text("    {}", line));
    }
}

/// `common` starts each line.
void printExercisesJson(Console& console, const SheetRecipe& recipe, const std::vector<Exercise>& exercises,
                        SheetPart part, const Json& common)
{
    const auto toJson = part == SheetPart::Questions ? exerciseQuestionToJson : exerciseToJson;
    for (int index = 0; index < countOf(exercises); ++index) {
        Json line = common;
        line.update(toJson(exercises[index], index + 1, console.jsonTranslate));
        if (recipe.drawnKinds().size() > 1)
            line["kind"] = exerciseKindKey(exercises[index].kind);
        console.printJson(line);
    }
}

void printOneSheet(Console& console, const ExercisesFlags& flags, const SheetRecipe& recipe, const SheetStyle& style)
{
    const auto exercises = makeExercises(recipe);
    if (!exercises)
        return console.fail(exercises.error());
    if (console.json)
        return printExercisesJson(console, recipe, *exercises, style.part, Json::object());
    if (flags.html || flags.answerTemplate) {
        console.out << (flags.html ? sheetHtml(recipe, *exercises, style) : answerTemplateCsv(recipe.count));
        return;
    }
    console.print(sheetTitle(style));
    console.print({});
    if (style.part != SheetPart::Key)
        printQuestions(console, *exercises);
    if (style.part == SheetPart::Both)
        console.print({});
    if (style.part != SheetPart::Questions) {
        printKeyHeading(console, recipe, false);
        printWorking(console, *exercises);
    }
}

void printClassText(Console& console, const ClassSheets& sheets, const SheetStyle& style)
{
    const std::vector<ListedStudent>& students = sheets.roster().students;
    for (int student = 0; style.part != SheetPart::Key && student < countOf(students); ++student) {
        console.print(Text("{}: {}", sheetTitle(style), students[student].label()));
        console.print({});
        printQuestions(console, sheets.exercisesOf(student));
        console.print({});
    }
    if (style.part == SheetPart::Questions)
        return;
    printKeyHeading(console, sheets.recipe(), true);
    if (students.size() > 1)
        return printTextTable(console, sheets.keyTable());
    console.print(students[0].label());
    printWorking(console, sheets.exercisesOf(0));
}

void printClassSheets(Console& console, const ExercisesFlags& flags, const SheetRecipe& recipe, const SheetStyle& style)
{
    const std::optional<Roster> roster = flags.sheet.readClassList(console);
    if (!roster)
        return;
    const auto sheets =
        (flags.student ? withOnlyStudent(*roster, *flags.student) : *roster).and_then([&](const Roster& chosen) {
            return ClassSheets::of(recipe, chosen);
        });
    if (!sheets)
        return console.fail(sheets.error());
    const std::vector<ListedStudent>& students = sheets->roster().students;
    if (console.json) {
        for (int student = 0; student < countOf(students); ++student)
            printExercisesJson(console, recipe, sheets->exercisesOf(student), style.part,
                               {{"student", students[student].id}, {"name", students[student].name}});
    } else if (flags.folder) {
        const auto sheetOf = [&](int student) { return sheets->studentHtml(student, style); };
        if (writeStudentFiles(console, *flags.folder, sheets->roster(), ".html", sheetOf))
            console.print(Text::counted(
                countOf(students), "Wrote {} sheet to {}. For the key, put --key in place of --each.",
                "Wrote {} sheets to {}. For the key, put --key in place of --each.", students.size(), *flags.folder));
    } else if (flags.html || flags.answerTemplate) {
        console.out << (flags.html ? sheets->html(style) : answerTemplateCsv(recipe.count, &sheets->roster()));
    } else {
        printClassText(console, *sheets, style);
    }
}

void runExercises(Console& console, const ExercisesFlags& flags)
{
    if (console.json && (flags.html || flags.answerTemplate))
        return console.fail({"", Text("--json cannot be mixed with --html or --template."), Text("Choose one.")});
    if (console.json && flags.folder)
        return console.fail({"", Text("--each and --json cannot be mixed."), Text("Choose one.")});
    const auto recipe = flags.sheet.recipe();
    if (!recipe)
        return console.fail(recipe.error());
    const SheetStyle style{flags.questions == flags.key ? SheetPart::Both
                           : flags.key                  ? SheetPart::Key
                                                        : SheetPart::Questions,
                           flags.sheet.title, console.translate};
    if (flags.bank.isWanted())
        return flags.bank.write(console, *recipe, style);
    (flags.sheet.rosterFile ? printClassSheets : printOneSheet)(console, flags, *recipe, style);
}

} // namespace

void addExercisesCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "exercises", phrase("Make a seeded sheet of problems with a worked key"),
                   {"warpfit-cli exercises --seed 7 --count 30",
                    "warpfit-cli exercises --seed 7 --gpu t4,a100 --html --questions > sheet.html",
                    "warpfit-cli exercises --seed 7 --kinds all --roster class.csv --each sheets",
                    "warpfit-cli exercises --seed 7 --kinds all --moodle > bank.xml"});
    const auto flags = std::make_shared<ExercisesFlags>();
    flags->sheet.addTo(command, phrase("How many exercises (10)"));
    command.add_flag("--questions", flags->questions, phrase("Only the questions"));
    CLI::Option* key = command.add_flag("--key", flags->key, phrase("Only the key"));
    CLI::Option* html = command.add_flag("--html", flags->html, phrase("Print a page for a browser to print"));
    CLI::Option* answerTemplate =
        command.add_flag("--template", flags->answerTemplate, phrase("Print an empty CSV for the class's answers"))
            ->excludes(html);
    command.add_option("--student", flags->student, phrase("Only this student's sheet, with a worked key"))
        ->type_name("ID")
        ->needs("--roster");
    command
        .add_option("--each", flags->folder, phrase("Write each student's questions to an HTML file in this folder"))
        ->type_name("FOLDER")
        ->needs("--roster")
        ->excludes(key, answerTemplate);
    flags->bank.addTo(command);
    command.callback([&console, &command, flags] {
        flags->bank.noteUnused(console, command);
        if (flags->answerTemplate)
            noteUnusedFlags(console, command,
                            {"--seed", "--gpu", "--kinds", "--textbook", "--title", "--questions", "--key"},
                            Text("--template depends only on --count and --roster"));
        else if (console.json)
            noteUnusedFlags(console, command, {"--title", "--key"}, Text("--json gives exercises, not a sheet"));
        runExercises(console, *flags);
    });
}

} // namespace warpfit::cli
