#include "model/lessons/lesson_answers.h"

#include "model/base/words.h"
#include "model/gpu/gpu_json.h"
#include "model/lessons/lesson_json.h"
#include "model/scenario/scenario_json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

constexpr int mostRecordedTries = 1'000'000;

StepRecord& recordOfStep(LessonRecord& lesson, int index, const StagedStep& staged)
{
    StepRecord& record = lesson.steps[index];
    if (const std::string task = stepTask(staged.step); record.asks != task)
        record = {task};
    if (!record.isSettled())
        record.gpu = staged.step.scenario.gpu;
    return record;
}

Text savedByTheWindowText()
{
    return Text("Save the file again with Teach > Save my lesson answers.");
}

StepRecord readStepRecord(const JsonField& object)
{
    StepRecord record{object.require("asks", savedByTheWindowText()).string(),
                      readGpu(object.require("gpu", savedByTheWindowText()))};
    if (const auto tries = object.find("tries"))
        record.tries = tries->smallInteger(0, mostRecordedTries);
    constexpr double largestAnswer = 1e12;
    if (const auto first = object.find("first_answer"))
        record.firstAnswer = first->number(0, largestAnswer);
    if (const auto scenario = object.find("reached_with"))
        record.reachedWith = orThrow(scenarioFromJson(scenario->json()), scenario->place());
    if (const auto shown = object.find("shown_first"))
        record.shownFirst = shown->boolean();
    return record;
}

LessonRecord readLessonRecord(const JsonField& object)
{
    object.allowKeys({"lesson", "title", "shipped", "steps"});
    const auto title = object.find("title");
    const auto shipped = object.find("shipped");
    LessonRecord record{object.require("lesson", savedByTheWindowText()).string(), title ? title->string() : "",
                        shipped && shipped->boolean()};
    for (const JsonField& item : object.require("steps", savedByTheWindowText()).items()) {
        item.allowKeys({"step", "asks", "gpu", "first_answer", "tries", "reached_with", "shown_first"});
        const int number = item.require("step", savedByTheWindowText()).smallInteger(1, mostLessonSteps);
        if (!record.steps.emplace(number - 1, readStepRecord(item)).second)
            item.fail(Text("Step {} is listed twice.", number), savedByTheWindowText());
    }
    return record;
}

Json stepRecordToJson(int index, const StepRecord& record)
{
    Json json{{"step", index + 1}, {"asks", record.asks}, {"gpu", gpuToJson(record.gpu)}};
    if (record.firstAnswer)
        json["first_answer"] = numberJson(*record.firstAnswer);
    if (record.tries > 0)
        json["tries"] = record.tries;
    if (record.reachedWith)
        json["reached_with"] = scenarioToJson(*record.reachedWith);
    if (record.shownFirst)
        json["shown_first"] = true;
    return json;
}

} // namespace

void LessonRecord::noteGuess(int index, const StagedStep& staged, double guess)
{
    StepRecord& record = recordOfStep(*this, index, staged);
    record.tries = std::min(record.tries + 1, mostRecordedTries);
    if (!record.isSettled())
        record.firstAnswer = staged.question && !staged.question->choices.empty() ? guess + 1 : guess;
}

void LessonRecord::noteReached(int index, const StagedStep& staged, Scenario scenario)
{
    scenario.name.clear();
    if (StepRecord& record = recordOfStep(*this, index, staged); !record.isSettled())
        record.reachedWith = std::move(scenario);
}

void LessonRecord::noteShown(int index, const StagedStep& staged)
{
    if (StepRecord& record = recordOfStep(*this, index, staged); !record.isSettled())
        record.shownFirst = true;
}

std::string stepTask(const LessonStep& step)
{
    if (step.goal)
        return fmt::to_string(fmt::join(step.goal->reach, ", "));
    if (!step.predict)
        return {};
    std::string task = step.predict->answer;
    for (const LessonChoice& choice : step.predict->choices)
        task += (task.empty() ? "" : " | ") + fmt::to_string(fmt::join(choice.when, ", "));
    return task;
}

bool isLessonAnswersJson(const Json& json)
{
    return json.is_object() && json.contains("lesson_answers");
}

Result<LessonAnswers> lessonAnswersFromJson(const Json& json)
{
    return catchError([&] {
        const JsonField root(json);
        if (!isLessonAnswersJson(json))
            root.fail(Text("This is not a file of lesson answers."),
                      Text("A student makes one with Teach > Save my lesson answers."));
        checkFormat(root);
        root.allowKeys({"format", "student", "id", "lesson_answers"});
        const JsonField student = root.require("student", savedByTheWindowText());
        const auto id = root.find("id");
        LessonAnswers answers{std::string(withoutSpaces(student.string())),
                              id ? std::string(withoutSpaces(id->string())) : ""};
        if (answers.student.empty())
            student.fail(Text("This is empty."), savedByTheWindowText());
        for (const JsonField& item : root.require("lesson_answers", savedByTheWindowText()).items())
            answers.lessons.push_back(readLessonRecord(item));
        return answers;
    });
}

Json lessonAnswersToJson(const LessonAnswers& answers)
{
    Json json{{"format", fileFormat}, {"student", answers.student}};
    if (!answers.id.empty())
        json["id"] = answers.id;
    Json& lessons = json["lesson_answers"] = Json::array();
    std::ranges::transform(answers.lessons, std::back_inserter(lessons), lessonRecordToJson);
    return json;
}

Result<LessonRecord> lessonRecordFromJson(const Json& json)
{
    return catchError([&] { return readLessonRecord(JsonField(json)); });
}

Json lessonRecordToJson(const LessonRecord& record)
{
    Json steps = Json::array();
    for (const auto& [index, step] : record.steps)
        steps.push_back(stepRecordToJson(index, step));
    return {{"lesson", record.lesson}, {"title", record.title}, {"shipped", record.isShipped}, {"steps", steps}};
}

} // namespace warpfit
