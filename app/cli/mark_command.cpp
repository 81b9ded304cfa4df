#include "app/cli/recipe_flags.h"

#include "model/exercises/feedback_page.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace warpfit::cli {
namespace {

struct MarkFlags {
    RecipeFlags sheet;
    std::string file;
    bool csv = false;
    std::optional<std::string> folder;
};

/// With --count, an exercise that the file lacks counts as unanswered.
Result<ClassAnswers> withEveryExercise(ClassAnswers answers, int count)
{
    if (count == 0)
        return answers;
    if (answers.exercises.back() > count)
        return failure({"", Text("The file has an exercise {}, and the sheet has {}.", answers.exercises.back(), count),
                        Text("Correct --count, or leave it out.")});
    answers.exercises.resize(count);
    std::iota(answers.exercises.begin(), answers.exercises.end(), 1);
    return answers;
}

void printMarks(Console& console, const ClassMarks& marks)
{
    for (const MarkedStudent& student : marks.students) {
        for (const Text& line : studentReport(student))
            console.print(line);
    }
    console.print({});
    for (const Text& line : classSummary(marks))
        console.print(line);
}

bool writeFeedback(Console& console, const std::string& folder, const ClassMarks& marks, const Roster& roster,
                   const Text& title)
{
    std::vector<std::optional<std::string>> pages(roster.students.size());
    for (const MarkedStudent& student : marks.students)
        pages[student.listed.value_or(0)] = feedbackPage(student, title, console.translate);
    return writeStudentFiles(console, folder, roster, ".txt", [&](int student) { return pages[student]; });
}

void runMark(Console& console, const MarkFlags& flags)
{
    if (console.json && flags.csv)
        return console.fail({"", Text("--csv and --json cannot be mixed."), Text("Choose one.")});
    const auto recipe = flags.sheet.recipe();
    if (!recipe)
        return console.fail(recipe.error());
    const std::optional<Roster> roster = flags.sheet.rosterFile ? flags.sheet.readClassList(console) : std::nullopt;
    if (flags.sheet.rosterFile && !roster)
        return;
    const auto source = console.read(flags.file);
    if (!source)
        return;
    const auto marks =
        readAnswers(*source)
            .and_then([&](const ClassAnswers& read) { return withEveryExercise(read, flags.sheet.count); })
            .and_then(
                [&](const ClassAnswers& answers) { return markClass(*recipe, answers, roster ? &*roster : nullptr); });
    if (!marks)
        return console.fail(marks.error().within(inputName(flags.file)));
    const Text title = sheetTitle({.title = flags.sheet.title});
    if (roster && flags.folder && !writeFeedback(console, *flags.folder, *marks, *roster, title))
        return;
    if (console.json) {
        for (const MarkedStudent& student : marks->students)
            console.printJson(markedStudentToJson(student, console.jsonTranslate));
    } else if (flags.csv) {
        console.out << (roster ? gradeBookCsv(*marks, *roster, title, console.translate)
                               : marksCsv(*marks, console.translate));
    } else {
        printMarks(console, *marks);
    }
    for (const Text& note : marks->notes)
        console.warn(note);
}

} // namespace

void addMarkCommand(CLI::App& app, Console& console)
{
    CLI::App& command = addCommand(app, console, "mark", phrase("Mark a class's answers, and name the likely slips"),
                                   {"warpfit-cli mark answers.csv --seed 7",
                                    "warpfit-cli mark answers.csv --seed 7 --roster class.csv --csv > marks.csv"});
    const auto flags = std::make_shared<MarkFlags>();
    command
        .add_option("file", flags->file,
                    phrase("CSV headed Student,Q1,Q2,... or Student,Exercise,Answer; - is standard input"))
        ->required();
    const CLI::Option& seed =
        flags->sheet.addTo(command, phrase("The sheet's length (the exercises that the file has)"));
    command.add_flag("--csv", flags->csv, phrase("Print CSV for a grade book"));
    command.add_option("--each", flags->folder, phrase("Also write each student's feedback to a file in this folder"))
        ->type_name("FOLDER")
        ->needs("--roster");
    command.callback([&console, &seed, flags] {
        if (seed.empty())
            return console.fail(
                {"", Text("--seed is required, since another seed has other answers."),
                 Text("It is printed on the key. A sheet made without --seed has --seed {}.", SheetRecipe().seed)});
        runMark(console, *flags);
    });
}

} // namespace warpfit::cli
