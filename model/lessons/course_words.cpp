#include "model/lessons/course_words.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace warpfit {
namespace {

std::string courseWordsIn(std::string_view english, const Language& language)
{
    return std::string(language.find(english, "lesson").value_or(english));
}

/// Only its comments are words.
std::string courseCodeIn(std::string_view code, const Language& language)
{
    constexpr std::string_view mark = "// ";
    std::string translated;
    for (std::size_t at = code.find(mark); at != std::string_view::npos; at = code.find(mark)) {
        const std::size_t start = at + mark.size();
        const std::size_t end = std::min(code.find('\n', start), code.size());
        translated.append(code.substr(0, start)).append(courseWordsIn(code.substr(start, end - start), language));
        code.remove_prefix(end);
    }
    return translated.append(code);
}

std::vector<std::string*> wordsOfStep(LessonStep& step)
{
    std::vector<std::string*> words{&step.title, &step.text, &step.takeaway, &step.hint};
    if (step.goal)
        words.insert(words.end(), {&step.goal->hint, &step.goal->done});
    if (!step.predict)
        return words;
    LessonQuestion& question = *step.predict;
    words.insert(words.end(), {&question.question, &question.working});
    for (LessonChoice& choice : question.choices)
        words.push_back(&choice.text);
    for (LessonSlip& slip : question.slips)
        words.push_back(&slip.hint);
    if (question.given) {
        for (std::string& line : *question.given)
            words.push_back(&line);
    }
    return words;
}

void translateCourseValue(Json& value, const std::string& key, const Language& language)
{
    constexpr std::array wordKeys{"title",    "summary", "takeaway", "text", "hint",
                                  "question", "given",   "working",  "done"};
    if (value.is_structured() && key != "scenario") {
        for (const auto& part : value.items())
            translateCourseValue(part.value(), value.is_array() ? key : part.key(), language);
    } else if (value.is_string() && key == "code") {
        value = courseCodeIn(value.get<std::string>(), language);
    } else if (value.is_string() && std::ranges::count(wordKeys, key) > 0) {
        value = courseWordsIn(value.get<std::string>(), language);
    }
}

} // namespace

std::string lessonTitle(const Lesson& lesson, const Language& language)
{
    return lesson.isShipped ? courseWordsIn(lesson.title, language) : lesson.title;
}

std::string lessonSummary(const Lesson& lesson, const Language& language)
{
    return lesson.isShipped ? courseWordsIn(lesson.summary, language) : lesson.summary;
}

LessonStep lessonStepIn(const Lesson& lesson, int index, const Language& language)
{
    LessonStep step = lesson.steps[index];
    if (!lesson.isShipped)
        return step;
    for (std::string* words : wordsOfStep(step))
        *words = courseWordsIn(*words, language);
    step.code = courseCodeIn(step.code, language);
    return step;
}

Json courseFileIn(Json file, const Language& language)
{
    translateCourseValue(file, {}, language);
    return file;
}

} // namespace warpfit
