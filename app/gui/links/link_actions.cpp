#include "app/gui/links/link_actions.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/window/main_window.h"
#include "model/lessons/course.h"
#include "model/lessons/lesson_json.h"
#include "model/scenario/examples.h"
#include "widgets/common/strings.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

QString exampleThatIs(const Contents& contents)
{
    const auto isIt = [&](const Contents& other) { return contentsToJson(other) == contentsToJson(contents); };
    for (const Example& example : examples(windowLanguage())) {
        if (example.title == contents.scenario.name &&
            contentsFromJson(exampleToJson(example)).map(isIt).value_or(false))
            return toQString(example.id);
    }
    return {};
}

Result<Contents> contentsOfExample(const QString& name)
{
    for (const Example& example : examples(windowLanguage())) {
        if (name.toStdString() == example.id || name.toInt() == example.number)
            return contentsFromJson(exampleToJson(example));
    }
    return failure({"", Text("There is no example \"{}\".", shortened(name.toStdString()))});
}

Result<void> openLinkedLesson(MainWindow& window, const Link& link, Lesson lesson)
{
    if (link.step > countOf(lesson.steps))
        return failure({"", Text("The link names step {}, but the lesson has {}.", link.step, lesson.steps.size())});
    const bool keepsProgress = !link.lesson.isEmpty() && !link.isEmbedded;
    const QString name = keepsProgress ? toQString(lesson.id) : QString();
    window.findChild<LessonPlayer*>()->start(std::move(lesson), name,
                                             link.step > 0 ? std::optional(link.step - 1) : std::nullopt);
    return {};
}

/// Without contents, it is about the scenario that is open.
Result<void> openLinkedScenario(MainWindow& window, const Link& link, const std::optional<Contents>& contents)
{
    const auto kernels = (contents ? contents->scenario : window.workspace().scenario()).kernels.size();
    if (std::cmp_greater(link.kernel, kernels))
        return failure({"", Text("The link names kernel {}, but the scenario has {}.", link.kernel, kernels)});
    if (!link.view.isEmpty() && !window.hasView(link.view))
        return failure({"", Text("There is no view \"{}\".", shortened(link.view.toStdString())),
                        Text("Use one of {}.", window.viewNames().join(", ").toStdString())});
    const auto show = [&window, link, contents] {
        if (contents)
            window.workspace().document().reset(*contents);
        window.showView(link.view);
        window.workspace().selectKernel(link.kernel - 1);
    };
    contents ? window.files().whenMayDiscard(show) : show();
    return {};
}

} // namespace

Link linkToView(MainWindow& window)
{
    const int kernel = window.workspace().selectedKernel();
    return {.kernel = kernel > 0 ? kernel + 1 : 0, .view = window.currentViewName()};
}

Link linkTo(MainWindow& window)
{
    if (const auto& player = *window.findChild<LessonPlayer*>(); player.isActive()) {
        if (player.name() == toQString(player.lesson().id))
            return {.lesson = player.name(), .step = player.index() + 1};
        return {.document = jsonLine(lessonToJson(player.lesson())), .step = player.index() + 1};
    }
    const Contents& contents = window.workspace().document().contents();
    Link link = linkToView(window);
    link.example = exampleThatIs(contents);
    if (link.example.isEmpty())
        link.document = jsonLine(contentsToJson(contents));
    return link;
}

Result<void> openLink(MainWindow& window, const Link& link)
{
    const auto asLesson = [&](Lesson lesson) { return openLinkedLesson(window, link, std::move(lesson)); };
    const auto asScenario = [&](const Contents& contents) { return openLinkedScenario(window, link, contents); };
    if (!link.lesson.isEmpty())
        return findCourseLesson(link.lesson.toStdString()).and_then(asLesson);
    if (!link.example.isEmpty())
        return contentsOfExample(link.example).and_then(asScenario);
    if (link.document.empty())
        return openLinkedScenario(window, link, std::nullopt);
    return parseJson(link.document).and_then([&](const Json& json) {
        return isLessonJson(json) ? parseLesson(link.document).and_then(asLesson)
                                  : contentsFromJson(json).and_then(asScenario);
    });
}

void openLink(MainWindow& window, const QString& fragment)
{
    readLink(fragment)
        .and_then([&](const Link& link) { return openLink(window, link); })
        .or_else([&](const Error& error) { showError(&window, error.within(Text("The link cannot be opened"))); });
}

} // namespace warpfit
