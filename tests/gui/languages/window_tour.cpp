#include "tests/gui/languages/window_tour.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/start/welcome.h"
#include "model/lessons/course.h"
#include "model/scenario/examples.h"
#include "model/scenario/scenario_json.h"
#include "widgets/common/strings.h"
#include "widgets/glossary/glossary_dialog.h"
#include "widgets/slides/slide.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QTabBar>

#include <nlohmann/json.hpp>

namespace warpfit::test {
namespace {

QList<QAction*> commandsIn(const QMenu& menu)
{
    QList<QAction*> commands;
    for (QAction* action : menu.actions())
        commands << (action->menu() != nullptr ? commandsIn(*action->menu()) : QList{action});
    return commands;
}

} // namespace

void WindowTour::stopAt(QWidget& shown, const QString& stop)
{
    window.settle();
    // The last event may have changed a label, as a probe's end does. Qt lays it out before it paints.
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    if (const QString pictures = qEnvironmentVariable("WARPFIT_TOUR_PICTURES"); !pictures.isEmpty())
        shown.grab().save(pictures + "/" + stop + ".png");
    inspect(shown, stop);
}

std::string WindowTour::usersText()
{
    Scenario scenario = window.workspace().scenario();
    std::string names = scenario.gpu.name;
    for (const Kernel& kernel : scenario.kernels)
        names += " " + kernel.name + " " + kernel.partition;
    const Json host = scenarioToJson(scenario).value("host", Json()).flatten();
    for (const Json& value : host)
        names += " " + (value.is_string() ? value.get<std::string>() : "");
    return names;
}

void WindowTour::tourViews()
{
    const std::set inEveryView{1, 2, 11, 13, 16, 21, 35, 45, 48, 61, 63};
    const QStringList views = window.viewNames() << "advice"
                                                 << "why";
    for (const Example& example : examples()) {
        loadExample(QString::number(example.number));
        stopAt(window, QStringLiteral("example-%1").arg(example.number));
        for (const QString& view : inEveryView.contains(example.number) ? views : QStringList()) {
            window.showView(view);
            stopAt(window, QStringLiteral("example-%1-%2").arg(example.number).arg(view));
        }
    }
    showWelcome(window);
    stopAt(window, "welcome");
}

void WindowTour::tourLessons(bool asSlides)
{
    auto& player = *window.findChild<LessonPlayer*>();
    for (const Lesson& lesson : courseLessons()) {
        for (int step = 0; step < countOf(lesson.steps); ++step) {
            step == 0 ? player.start(lesson, toQString(lesson.id), 0) : player.goTo(step);
            settle();
            if (asSlides)
                window.findChild<Presenter*>()->begin(Presenter::Screen::AsItIs);
            const QString stop =
                QStringLiteral("%1-%2-%3").arg(asSlides ? "slide" : "lesson", toQString(lesson.id)).arg(step + 1);
            QWidget& shown = asSlides ? find<Slide>() : static_cast<QWidget&>(window);
            player.showHint();
            stopAt(shown, stop);
            if (player.isAsking() || player.staged().step.goal) {
                player.advance();
                stopAt(shown, stop + "-answer");
            }
        }
    }
}

void WindowTour::tourDialog(QWidget& dialog, const QString& stop)
{
    stopAt(dialog, stop);
    for (auto* tabs : dialog.findChildren<QTabBar*>()) {
        for (int tab = 1; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            stopAt(dialog, QStringLiteral("%1-tab-%2").arg(stop).arg(tab + 1));
        }
    }
    if (auto* terms = qobject_cast<GlossaryDialog*>(&dialog)) {
        for (const TermTopic& topic : glossary()) {
            for (const Term& term : topic.terms) {
                terms->lookUp(term.id);
                stopAt(dialog, "glossary-" + term.id);
            }
        }
    }
}

void WindowTour::tourDialogs()
{
    using enum MainWindow::Menu;
    int number = 0;
    int commands = 0;
    for (const MainWindow::Menu menu : {File, Edit, Teach, Tools, Help}) {
        for (QAction* command : commandsIn(window.menu(menu))) {
            loadExample("2");
            if (command->objectName() == u"quit" || command->isSeparator() || !command->isEnabled())
                continue;
            command->trigger();
            window.settle();
            for (const QPointer dialog : QApplication::topLevelWidgets()) {
                if (!dialog || dialog == &window || !dialog->isVisible())
                    continue;
                // That one's words are Qt's or the system's.
                if (qobject_cast<QFileDialog*>(dialog) == nullptr)
                    tourDialog(*dialog, QStringLiteral("dialog-%1").arg(++number));
                // To close the editor would ask about its changes.
                dialog->isModal() ? void(dialog->close()) : dialog->hide();
            }
            window.findChild<Presenter*>()->end();
            window.resize(1280, 720);
            stopAt(window, QStringLiteral("after-command-%1").arg(++commands));
            window.findChild<LessonPlayer*>()->leave();
        }
    }
    EXPECT_GE(number, 6);
}

} // namespace warpfit::test
