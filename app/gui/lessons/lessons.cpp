#include "app/gui/lessons/lessons.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/saving.h"
#include "app/gui/lessons/answers_dialog.h"
#include "app/gui/lessons/lesson_editor.h"
#include "app/gui/lessons/lesson_picker.h"
#include "app/gui/lessons/lesson_player.h"
#include "app/gui/lessons/lesson_stage.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/lessons/threads_view.h"
#include "app/gui/platform/file_choice.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/option_error.h"
#include "model/lessons/course.h"
#include "model/lessons/lesson_json.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QMenu>

namespace warpfit {
namespace {

Result<Lesson> readLessonFile(const QString& path)
{
    return readUserFile(path).and_then([&](const std::string& source) {
        return parseLesson(source).map_error([&](const Error& error) { return error.within(path.toStdString()); });
    });
}

Result<void> openLessonFile(LessonPlayer& player, const QString& path, bool keepsProgress)
{
    return readLessonFile(path).map([&](Lesson lesson) {
        player.start(std::move(lesson), keepsProgress ? QFileInfo(path).absoluteFilePath() : QString());
    });
}

void pickLesson(MainWindow& window, LessonPlayer& player)
{
    auto* picker = new LessonPicker(&window);
    QObject::connect(picker, &QDialog::accepted, &player, [picker, &player] {
        const Lesson& lesson = courseLessons()[picker->chosenLesson()];
        player.start(lesson, toQString(lesson.id), picker->fromTheStart() ? std::optional(0) : std::nullopt);
    });
    showModal(picker);
}

void addPlayingActions(QMenu& menu, MainWindow& window, LessonPlayer& player, Presenter& presenter)
{
    menu.addAction(LessonPlayer::tr("&Lessons…"), Qt::CTRL | Qt::Key_L, &player, [&] { pickLesson(window, player); })
        ->setObjectName(QStringLiteral("lessons"));
    menu.addAction(LessonPlayer::tr("&Open a lesson file…"), &player, [&] {
        chooseFile(&window,
                   {LessonPlayer::tr("Open a lesson"), window.files().folder(),
                    LessonPlayer::tr("Lessons (*.json);;All files (*)")},
                   [&](const QString& path) { showIfFailed(&window, openLessonFile(player, path, true)); });
    });
    menu.addAction(LessonPlayer::tr("Save &my lesson answers…"), &window,
                   [&window] { LessonAnswersDialog::offer(window, window.files().folder()); });
    menu.addAction(LessonPlayer::tr("&Present"), Qt::Key_F5, &presenter, [&presenter] { presenter.begin(); });
    for (QAction* action :
         {menu.addAction(LessonPlayer::tr("&Next step"), Qt::CTRL | Qt::Key_PageDown, &player, &LessonPlayer::next),
          menu.addAction(LessonPlayer::tr("Step &before"), Qt::CTRL | Qt::Key_PageUp, &player, &LessonPlayer::back),
          menu.addAction(LessonPlayer::tr("Lea&ve the lesson"), &player, &LessonPlayer::leave)}) {
        action->setEnabled(false);
        QObject::connect(&player, &LessonPlayer::stepChanged, action,
                         [action, &player] { action->setEnabled(player.isActive()); });
    }
}

/// Starts the lesson that --lesson names, if any. A screenshot neither reads nor changes the student's progress.
Result<void> applyLessonOptions(const QCommandLineParser& parser, MainWindow& window, LessonPlayer& player,
                                Presenter& presenter)
{
    const bool interactive = window.isVisible();
    const auto presentIfAsked = [&] {
        if (!parser.isSet("present"))
            return;
        window.show();
        presenter.begin(interactive ? Presenter::Screen::Full : Presenter::Screen::AsItIs);
    };
    if (!parser.isSet("lesson")) {
        for (const char* option : {"step", "reveal"}) {
            if (parser.isSet(option))
                return failure({std::string("--") + option, Text("This needs a lesson."), Text("Add --lesson.")});
        }
        // A lesson may also be named as the file.
        if (parser.isSet("present") && player.isActive())
            player.goTo(0);
        presentIfAsked();
        return {};
    }
    const QString name = parser.value("lesson");
    Result<Lesson> lesson = findCourseLesson(name.toStdString());
    const bool isFile = !lesson && QFileInfo::exists(name);
    if (isFile)
        lesson = readLessonFile(name);
    if (!lesson)
        return failure(lesson.error().within("--lesson"));
    const int number = parser.isSet("step") ? parser.value("step").toInt() : 1;
    if (number < 1 || number > countOf(lesson->steps))
        return failure(optionError(parser, "step", Text("a number from 1 to {}", lesson->steps.size())));

    const QString progressName = isFile ? QFileInfo(name).absoluteFilePath() : toQString(lesson->id);
    window.show();
    // A class starts at the beginning, wherever its lecturer last stopped.
    const bool resumes = !parser.isSet("step") && !parser.isSet("present");
    player.start(*std::move(lesson), interactive ? progressName : QString(),
                 resumes ? std::nullopt : std::optional(number - 1));
    waitForAnswers();
    if (!player.isActive())
        return {};
    presentIfAsked();
    if (parser.isSet("reveal")) {
        player.reveal();
        player.solve();
    }
    return {};
}

} // namespace

void addLessons(MainWindow& window)
{
    window.addView("threads", LessonPlayer::tr("Threads"), new ThreadsView(window.workspace()));
    auto& player = *new LessonPlayer(window);
    auto& presenter = *new Presenter(window, player);
    new LessonStage(window, player, presenter);

    QMenu& menu = window.menu(MainWindow::Menu::Teach);
    addPlayingActions(menu, window, player, presenter);
    menu.addSeparator();
    addLessonEditor(menu, window, player);
    menu.addSeparator();
    window.files().addType(
        {[](const OfferedFile& file) { return file.json && isLessonJson(*file.json); },
         [&player](const OfferedFile& file) { return openLessonFile(player, file.path, file.attended); }});
    window.addOptionReader(
        [&](const QCommandLineParser& parser) { return applyLessonOptions(parser, window, player, presenter); });
}

void declareLessonOptions(QCommandLineParser& parser)
{
    parser.addOptions({{"lesson", LessonPlayer::tr("Start a lesson: its id, its number or a lesson file."), "name"},
                       {"step", LessonPlayer::tr("Go to this step of the lesson, counting from 1."), "number"},
                       {"reveal", LessonPlayer::tr("Show the step's answer, or the solution of its goal.")},
                       {"present", LessonPlayer::tr("Show the lesson, or else the scenario, as slides.")}});
}

} // namespace warpfit
