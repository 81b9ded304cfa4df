#include "app/gui/window/menus.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/views/own_clock.h"
#include "app/gui/window/language_menu.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/field_keys.h"
#include "widgets/common/parts.h"
#include "widgets/common/text_size.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMenu>
#include <QSettings>

namespace warpfit {
namespace {

/// A shortcut leaves the focus in its field, so the command would act on the value from before the typing.
class TypingFinisher final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Shortcut)
            finishTyping();
        return false;
    }
};

void addThemeMenu(QMenu& parent)
{
    QMenu* menu = parent.addMenu(MainWindow::tr("&Theme"));
    auto* group = new QActionGroup(menu);
    for (const auto& entry : {std::pair{ThemeChoice::System, MainWindow::tr("The same as the &system")},
                              {ThemeChoice::Light, MainWindow::tr("&Light")},
                              {ThemeChoice::Dark, MainWindow::tr("&Dark")}}) {
        QAction* action = menu->addAction(entry.second, [choice = entry.first] {
            QSettings().setValue("theme", static_cast<int>(choice));
            applyTheme(choice);
        });
        action->setCheckable(true);
        action->setChecked(entry.first == rememberedTheme());
        group->addAction(action);
    }
}

void addTimeActions(QMenu& menu, MainWindow& window)
{
    Workspace& workspace = window.workspace();
    const auto ownClock = [&window] { return dynamic_cast<OwnClock*>(window.currentView()); };
    const auto step = [&](int direction) {
        return [=, &workspace] { ownClock() ? ownClock()->step(direction) : workspace.step(direction); };
    };
    const auto zoom = [&](double factor) {
        return [=, &workspace] { ownClock() ? ownClock()->zoom(factor) : workspace.zoom(factor); };
    };
    menu.addAction(MainWindow::tr("&Play or pause"), QKeySequence("Ctrl+Space"), [=, &workspace] {
        ownClock() ? ownClock()->togglePlaying() : workspace.setPlaying(!workspace.isPlaying());
    });
    menu.addAction(MainWindow::tr("Step &forward in time"), QKeySequence("Alt+Right"), step(1));
    menu.addAction(MainWindow::tr("Step &back in time"), QKeySequence("Alt+Left"), step(-1));
    menu.addAction(MainWindow::tr("Zoom &in on the timeline"), zoom(0.5))
        ->setShortcuts({QKeySequence("Alt++"), QKeySequence("Alt+=")});
    menu.addAction(MainWindow::tr("Zoom &out of the timeline"), QKeySequence("Alt+-"), zoom(2));
    menu.addAction(MainWindow::tr("Show the &whole run"), QKeySequence("Alt+0"),
                   [=, &workspace] { ownClock() ? ownClock()->zoom(0) : workspace.setVisibleRange({}); });
}

void addTextSizeMenu(QMenu& parent, Guide& guide)
{
    QMenu* menu = parent.addMenu(MainWindow::tr("Te&xt size"));
    const auto choose = [](int percent) {
        QSettings().setValue("textSize", percent);
        setTextSize(percent);
    };
    const auto stepBy = [choose](int steps) {
        return [=] {
            const auto index = std::ranges::find(textSizes, textSize()) - textSizes.begin() + steps;
            if (index >= 0 && index < std::ssize(textSizes))
                choose(textSizes[index]);
        };
    };
    // On many keyboards + needs Shift, and shares its key with =.
    menu->addAction(MainWindow::tr("&Larger"), stepBy(1))
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    menu->addAction(MainWindow::tr("&Smaller"), QKeySequence("Ctrl+-"), stepBy(-1));
    menu->addAction(MainWindow::tr("&Normal"), QKeySequence("Ctrl+0"), [choose] { choose(100); });
    for (QAction* action : menu->actions())
        action->setShortcutContext(Qt::ApplicationShortcut);
    // A presentation has a size of its own.
    for (QAction* action : menu->actions())
        QObject::connect(&guide, &Guide::changed, action,
                         [action, &guide] { action->setEnabled(!guide.isHidden("tabs")); });
    menu->addSeparator();
    auto* group = new QActionGroup(menu);
    for (const int percent : textSizes) {
        QAction* action = menu->addAction(MainWindow::tr("%1%").arg(percent), [=] { choose(percent); });
        action->setCheckable(true);
        group->addAction(action);
        QObject::connect(menu, &QMenu::aboutToShow, action, [=] { action->setChecked(percent == textSize()); });
    }
}

} // namespace

ThemeChoice rememberedTheme()
{
    return static_cast<ThemeChoice>(
        std::clamp(QSettings().value("theme").toInt(), 0, static_cast<int>(ThemeChoice::Dark)));
}

int rememberedTextSize()
{
    const int percent = QSettings().value("textSize").toInt();
    return std::ranges::count(textSizes, percent) > 0 ? percent : 100;
}

void fillMenus(MainWindow& window)
{
    QMenu& file = window.menu(MainWindow::Menu::File);
    window.files().fillFileMenu(file);
    file.addSeparator();
    window.files().fillExamplesMenu(window.menu(MainWindow::Menu::Examples));

    QMenu& edit = window.menu(MainWindow::Menu::Edit);
    QUndoStack& history = window.workspace().document().history();
    QAction* undo = history.createUndoAction(&edit);
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = history.createRedoAction(&edit);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    edit.addActions({undo, redo});
    for (const char* panel : {"kernels", "header"}) {
        edit.addSeparator();
        edit.addActions(window.workspace().guide().anchor(panel).widget->actions());
    }
}

void finishMenus(MainWindow& window)
{
    QMenu& file = window.menu(MainWindow::Menu::File);
    file.addSeparator();
    file.addAction(MainWindow::tr("&Quit"), QKeySequence("Ctrl+Q"), &window, &QWidget::close)
        ->setObjectName(QStringLiteral("quit"));

    QMenu& view = window.menu(MainWindow::Menu::View);
    view.addSeparator();
    addTimeActions(view, window);
    view.addSeparator();
    addTextSizeMenu(view, window.workspace().guide());
    addThemeMenu(view);

    QMenu& help = window.menu(MainWindow::Menu::Help);
    help.addSeparator();
    // Not beside the theme: a lesson's question locks that menu, just when its words matter most.
    addLanguageMenu(help, window);
    help.addAction(MainWindow::tr("&About Warpfit"), [&window] {
        tell(&window,
             MainWindow::tr("Warpfit %1 shows how CUDA thread blocks fit into the SMs of a GPU.\n\nIt uses Qt and "
                            "QCustomPlot. It is free software under the GNU GPL, version 3 or later.")
                 .arg(QCoreApplication::applicationVersion()));
    });

    letShortcutsPassFields(window);
    auto* finisher = new TypingFinisher(&window);
    for (QAction* action : window.findChildren<QAction*>())
        action->installEventFilter(finisher);
}

} // namespace warpfit
