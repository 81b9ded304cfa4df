#include "model/lessons/course.h"

#include "model/base/resources.h"
#include "model/lessons/lesson_draft.h"
#include "model/lessons/lesson_json.h"
#include "model/lessons/staging.h"

#include <nlohmann/json.hpp>

namespace warpfit {

const std::vector<Lesson>& courseLessons()
{
    static const std::vector<Lesson> lessons = [] {
        std::vector<Lesson> all;
        for (const Resource& file : resourcesUnder("lessons/"))
            all.emplace_back(parseJson(file.bytes).and_then(lessonFromJson).value()).isShipped = true;
        return all;
    }();
    return lessons;
}

Result<Lesson> findCourseLesson(const std::string& name)
{
    std::vector<std::string> ids;
    for (const Lesson& lesson : courseLessons()) {
        ids.push_back(lesson.id);
        if (foldName(name) == foldName(lesson.id) || name == std::to_string(ids.size()))
            return lesson;
    }
    return failure({"", Text("There is no lesson or file \"{}\".", shortened(name)),
                    Text("Did you mean \"{}\"? \"warpfit-cli lessons\" lists them.", nearestWord(name, ids))});
}

Result<Lesson> parseLesson(std::string_view source)
{
    return parseJson(source).and_then(lessonFromJson).and_then(checkLesson);
}

Result<std::string> withLessonStep(std::string_view source, const std::string& title, LessonStep step)
{
    Result<LessonDraft> draft = source.empty() ? LessonDraft(title) : LessonDraft::read(source);
    if (!draft)
        return failure(draft.error());
    return draft->insertStep(draft->stepCount(), std::move(step))
        .and_then([&] { return parseLesson(draft->source()); })
        .map([&](const Lesson& /*lesson*/) { return draft->source(); });
}

} // namespace warpfit
