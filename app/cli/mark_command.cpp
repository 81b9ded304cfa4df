#include "app/cli/recipe_flags.h"

#include "app/cli/lesson_marks.h"
#include "model/exercises/feedback_page.h"
#include "model/lessons/lesson_marking.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace warpfit::cli {
namespace {

struct MarkFlags {
    RecipeFlags sheet;
    std::vector<std::string> files;
    std::vector<std::string> lessons;
    bool csv = false;
    bool canvas = false;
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

/// Reports its own failure.
std::optional<ClassMarks> markSheetFile(Console& console, const MarkFlags& flags, const Roster* roster)
{
    const auto source = console.read(flags.files[0]);
    if (!source)
        return std::nullopt;
    const auto recipe = flags.sheet.recipe();
    if (flags.files.size() > 1 || belongsOnLessonPile(*source)) {
        console.fail(
            {"", Text("A sheet's answers are one CSV file."), Text("To mark lesson answers, leave out --seed.")});
    } else if (!recipe) {
        console.fail(recipe.error());
    } else if (auto marks =
                   readAnswers(*source)
                       .and_then([&](const ClassAnswers& read) { return withEveryExercise(read, flags.sheet.count); })
                       .and_then([&](const ClassAnswers& answers) { return markClass(*recipe, answers, roster); })) {
        return *std::move(marks);
    } else {
        console.fail(marks.error().within(inputName(flags.files[0])));
    }
    return std::nullopt;
}

void runMark(Console& console, const MarkFlags& flags, bool hasSeed)
{
    if (console.json && flags.csv)
        return console.fail({"", Text("--csv and --json cannot be mixed."), Text("Choose one.")});
    if (console.json && flags.canvas)
        return console.fail({"", Text("--canvas and --json cannot be mixed."), Text("Choose one.")});
    const std::optional<Roster> roster = flags.sheet.rosterFile ? flags.sheet.readClassList(console) : std::nullopt;
    if (flags.sheet.rosterFile && !roster)
        return;
    const Roster* list = roster ? &*roster : nullptr;
    const std::optional<ClassMarks> marks =
        hasSeed ? markSheetFile(console, flags, list)
                : markLessonFiles(console, flags.files, flags.lessons, list, console.json || flags.csv || flags.canvas);
    if (!marks)
        return;
    if (flags.canvas && !hasCanvasIds(*marks))
        return console.fail({"", Text("--canvas needs the ids in a Student Analysis from Canvas."),
                             Text("Give Canvas's grade book as --roster, and put --csv in place of --canvas.")});
    const Text title =
        hasSeed || !flags.sheet.title.empty() ? sheetTitle({.title = flags.sheet.title}) : Text("Lesson answers");
    if (roster && flags.folder && !writeFeedback(console, *flags.folder, *marks, *roster, title))
        return;
    if (console.json) {
        for (const MarkedStudent& student : marks->students)
            console.printJson(markedStudentToJson(student, console.jsonTranslate));
    } else if (flags.canvas) {
        console.out << canvasGradesCsv(*marks, title, console.jsonTranslate);
    } else if (flags.csv) {
        console.out << (roster ? gradeBookCsv(*marks, *roster, title, console.jsonTranslate)
                               : marksCsv(*marks, console.jsonTranslate));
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
                                    "warpfit-cli mark answers.csv --seed 7 --roster class.csv --csv > marks.csv",
                                    "warpfit-cli mark handed-in/ --lesson limits,cliffs"});
    const auto flags = std::make_shared<MarkFlags>();
    command
        .add_option("file", flags->files,
                    phrase("CSV headed Student,Q1,Q2,... or Student,Exercise,Answer, or a report from Moodle or "
                           "Canvas; - is standard input. Or files and "
                           "folders of lesson answers, with any lesson files of your own"))
        ->required();
    const CLI::Option& seed =
        flags->sheet.addTo(command, phrase("The sheet's length (the exercises that the file has)"));
    command.add_flag("--csv", flags->csv, phrase("Print CSV for a grade book"));
    command.add_flag("--canvas", flags->canvas, phrase("Print CSV for Canvas's grade import, from a Canvas report"))
        ->excludes("--csv");
    command.add_option("--each", flags->folder, phrase("Also write each student's feedback to a file in this folder"))
        ->type_name("FOLDER")
        ->needs("--roster");
    command
        .add_option(
            "--lesson", flags->lessons,
            phrase("With lesson answers: the course's lessons to mark, between commas (all that anyone answered)"))
        ->type_name("IDS")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes("--seed");
    command.callback([&console, &command, &seed, flags] {
        runMark(console, *flags, !seed.empty());
        if (seed.empty() && console.status() == Status::Done)
            noteUnusedFlags(console, command, {"--count", "--gpu", "--kinds", "--textbook"},
                            Text("lesson answers name their own questions and GPUs"));
    });
}

} // namespace warpfit::cli
