#include "app/cli/commands.h"

#include "model/gpu/catalogue.h"
#include "model/lessons/course.h"
#include "model/lessons/course_words.h"
#include "model/lessons/staging.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>
#include <sstream>

namespace warpfit::cli {
namespace {

struct LessonsOptions {
    std::string name;
    std::string gpu;
};

Language languageOfLessons(const Console& console)
{
    return console.json && !console.jsonTranslate ? Language() : console.language;
}

Json lessonHeadToJson(const Lesson& lesson, const Language& language)
{
    return {{"id", lesson.id},
            {"title", lessonTitle(lesson, language)},
            {"steps", lesson.steps.size()},
            {"minutes", lesson.minutes},
            {"summary", lessonSummary(lesson, language)}};
}

void listLessons(Console& console)
{
    const Language language = languageOfLessons(console);
    std::vector<std::vector<std::string>> rows(1);
    for (const Text& heading :
         {Text("no."), Text("id"), Text::meaning("of a lesson", "steps"), Text("minutes"), Text("title")})
        rows[0].push_back(console.words(heading));
    for (const Lesson& lesson : courseLessons()) {
        if (console.json)
            console.printJson(lessonHeadToJson(lesson, language));
        rows.push_back({std::to_string(rows.size()), lesson.id, std::to_string(lesson.steps.size()),
                        std::to_string(lesson.minutes), lessonTitle(lesson, language)});
    }
    if (!console.json)
        console.printTable(rows);
}

/// All that the step says, by key, in the order in which a student meets it.
Json stepScript(const StagedStep& staged)
{
    Json script{{"title", staged.step.title},
                {"gpu", gpuTitle(staged.step.scenario.gpu).str(staged.language)},
                {"text", staged.step.text}};
    script["code"] = staged.step.code;
    if (const auto& question = staged.question) {
        script["given"] = question->given;
        script["question"] = question->question;
        script["choices"] = question->choices;
        script["hint"] = staged.step.hint;
        script["answer"] = question->answer;
        script["working"] = question->working;
    }
    if (staged.step.goal) {
        script["goal"] = checkGoal(staged, staged.step.scenario).text.str(staged.language);
        script["hint"] = staged.step.goal->hint;
        script["solution"] = staged.step.goal->solution;
        script["done"] = staged.solution ? checkGoal(staged, *staged.solution).text.str(staged.language) : "";
    }
    script["takeaway"] = staged.step.takeaway;
    return script;
}

/// A line of the script, behind the name of its key.
Text scriptLine(const std::string& key, const std::string& words)
{
    static const std::map<std::string, const char*> patterns{
        {"code", phrase("code: {}")},       {"given", phrase("given: {}")},      {"question", phrase("question: {}")},
        {"choices", phrase("choices: {}")}, {"hint", phrase("hint: {}")},        {"answer", phrase("answer: {}")},
        {"working", phrase("working: {}")}, {"goal", phrase("goal: {}")},        {"solution", phrase("solution: {}")},
        {"done", phrase("done: {}")},       {"takeaway", phrase("takeaway: {}")}};
    return key == "text" ? Text::verbatim(words) : Text(patterns.at(key), words);
}

void printStepScript(Console& console, int number, const Json& script)
{
    console.print(Text());
    console.print(Text("{}. {} ({})", number, script["title"].get<std::string>(), script["gpu"].get<std::string>()));
    for (const auto& part : script.items()) {
        // NOLINTNEXTLINE(readability-container-size-empty): a JSON string is never empty().
        if (part.key() == "title" || part.key() == "gpu" || part.value() == "")
            continue;
        for (const Json& line : part.value()) {
            std::istringstream lines(line.get<std::string>());
            for (std::string words; std::getline(lines, words);)
                console.print(Text("   {}", scriptLine(part.key(), words)));
        }
    }
}

Result<void> printLessonScript(Console& console, const Lesson& lesson, const std::optional<Gpu>& gpu)
{
    const Language language = languageOfLessons(console);
    Json answer = lessonHeadToJson(lesson, language);
    bool gpuUsed = false;
    for (int index = 0; index < countOf(lesson.steps); ++index) {
        const Result<StagedStep> staged = stageStep(lesson, index, gpu, language);
        if (!staged)
            return failure(staged.error());
        answer["script"].push_back(stepScript(*staged));
        gpuUsed = gpuUsed || staged->step.scenario.gpu == gpu;
    }
    if (gpu && !gpuUsed)
        console.warn(Text("--gpu is not used: every step of this lesson needs another GPU."));
    if (console.json) {
        console.printJson(answer);
        return {};
    }
    console.print(Text::verbatim(lessonTitle(lesson, language)));
    for (int index = 0; index < countOf(lesson.steps); ++index)
        printStepScript(console, index + 1, answer["script"][index]);
    return {};
}

void runLessons(Console& console, const LessonsOptions& options)
{
    if (options.name.empty())
        return listLessons(console);
    std::optional<Gpu> gpu;
    if (!options.gpu.empty()) {
        const Result<Gpu> found = findGpu(options.gpu);
        if (!found)
            return console.fail(found.error().within("--gpu"));
        gpu = *found;
    }
    Result<Lesson> lesson = findCourseLesson(options.name);
    if (std::error_code ignored; !lesson && (options.name == "-" || std::filesystem::exists(options.name, ignored))) {
        const std::optional<std::string> source = console.read(options.name);
        if (!source)
            return;
        lesson =
            parseLesson(*source).map_error([&](const Error& error) { return error.within(inputName(options.name)); });
    }
    lesson.and_then([&](const Lesson& found) { return printLessonScript(console, found, gpu); })
        .or_else([&](const Error& error) { console.fail(error); });
}

} // namespace

void addLessonsCommand(CLI::App& app, Console& console)
{
    const auto options = std::make_shared<LessonsOptions>();
    CLI::App& command = addCommand(
        app, console, "lessons", phrase("List the lessons, or check one and print it with its answers"),
        {"warpfit-cli lessons", "warpfit-cli lessons limits --gpu t4", "warpfit-cli lessons my-lesson.json"});
    CLI::Option* name =
        command.add_option("lesson", options->name, phrase("A lesson's id or number, or a lesson file"));
    command.add_option("--gpu", options->gpu, phrase("The GPU for steps that pin none"))->needs(name);
    command.callback([&console, options] { runLessons(console, *options); });
}

} // namespace warpfit::cli
