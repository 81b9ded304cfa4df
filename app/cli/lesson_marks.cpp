#include "app/cli/lesson_marks.h"

#include "model/base/words.h"
#include "model/lessons/course.h"
#include "model/lessons/lesson_marking.h"

#include <filesystem>

namespace warpfit::cli {
namespace {

/// At any depth, since course platforms give each student's upload a folder of its own.
std::vector<std::string> jsonFilesAt(const std::string& path)
{
    std::error_code fault;
    if (!std::filesystem::is_directory(path, fault))
        return {path};
    std::vector<std::string> files;
    using Walk = std::filesystem::recursive_directory_iterator;
    for (Walk entry(path, std::filesystem::directory_options::skip_permission_denied, fault); !fault && entry != Walk();
         entry.increment(fault)) {
        // A Mac leaves "._name.json" beside each file of a zip.
        if (const std::string name = lowerCase(entry->path().filename().string());
            name.ends_with(".json") && !name.starts_with('.'))
            files.push_back(entry->path().string());
    }
    std::ranges::sort(files);
    return files;
}

Error seedIsRequired()
{
    return {"", Text("--seed is required, since another seed has other answers."),
            Text("It is printed on the key. A sheet made without --seed has --seed {}.", SheetRecipe().seed)};
}

} // namespace

std::optional<ClassMarks> markLessonFiles(Console& console, const std::vector<std::string>& paths,
                                          const std::vector<std::string>& lessonNames, const Roster* roster,
                                          bool isForPrograms)
{
    const auto refuse = [&](const Error& error) {
        console.fail(error);
        return std::nullopt;
    };
    LessonPile pile;
    for (const std::string& name : lessonNames) {
        const Result<Lesson> lesson = findCourseLesson(name);
        if (!lesson)
            return refuse(lesson.error().within("--lesson"));
        if (std::ranges::count(pile.lessons, lesson->id, &Lesson::id) == 0)
            pile.lessons.push_back(*lesson);
    }
    for (const std::string& path : paths) {
        for (const std::string& file : jsonFilesAt(path)) {
            const std::optional<std::string> source = console.read(file);
            if (source && paths == std::vector{file} && lessonNames.empty() && !belongsOnLessonPile(*source))
                return refuse(seedIsRequired());
            if (source)
                pile.add(inputName(file), *source).or_else([&](const Error& error) { console.fail(error); });
        }
    }
    if (pile.handedIn.empty() && console.status() != Status::Done)
        return std::nullopt;
    Result<ClassMarks> marks =
        markLessons(pile, roster, isForPrograms && !console.jsonTranslate ? Language() : console.language);
    if (!marks)
        return refuse(marks.error());
    return *std::move(marks);
}

} // namespace warpfit::cli
