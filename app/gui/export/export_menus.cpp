#include "app/gui/export/export_menus.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/export/exports.h"
#include "app/gui/export/lesson_exports.h"
#include "app/gui/lessons/lesson_player.h"
#include "app/gui/platform/file_choice.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMenu>

namespace warpfit {
namespace {

/// `use` is called once the window has caught up, so that the export need not hold it up while it waits.
void askExportPath(MainWindow& window, const QString& title, const QString& name, const QStringList& filters,
                   const UsePath& use)
{
    confirmSavePath(
        &window, {}, {title, QDir(window.files().folder()).absoluteFilePath(name), filters.join(QStringLiteral(";;"))},
        {}, [&window, use](const QString& path) { BackgroundRunner::whenAllIdle(window, [=] { use(path); }); });
}

QStringList pictureFilters()
{
    return {MainWindow::tr("PNG image (*.png)"), MainWindow::tr("SVG drawing (*.svg)"), MainWindow::tr("PDF (*.pdf)")};
}

void askAndExport(MainWindow& window, const QString& title, const QString& name, const QStringList& filters)
{
    askExportPath(window, title, name, filters,
                  [&window](const QString& path) { showIfFailed(&window, exportTo(window, path)); });
}

void exportFrames(MainWindow& window, const QString& path, int count)
{
    const auto draw = [&window, path, count] {
        showIfFailed(&window, frameSteps(window, path, count).map([&](ExportSteps steps) {
            takeWithProgress(window, MainWindow::tr("Drawing frames…"), std::move(steps));
        }));
    };
    // The file dialog asked only about the name without a number.
    QString first = framePath(path, 1);
    for (int frame = 2; frame <= count && !QFile::exists(first); ++frame)
        first = framePath(path, frame);
    if (!QFile::exists(first))
        return draw();
    askWhich(&window, MainWindow::tr("%1 exists. Replace it and the frames after it?").arg(QFileInfo(first).fileName()),
             {{QMessageBox::No}, {QMessageBox::Yes, {}, draw}});
}

void askAndExportFrames(MainWindow& window)
{
    const QString title = MainWindow::tr("Export frames");
    auto* dialog = new QInputDialog(&window);
    dialog->setWindowTitle(title);
    dialog->setLabelText(MainWindow::tr("Frames across the time that is shown:"));
    dialog->setIntRange(1, mostFrames);
    dialog->setIntValue(60);
    QObject::connect(dialog, &QInputDialog::intValueSelected, &window, [&window, title](int count) {
        askExportPath(window, title, window.currentViewName(), pictureFilters(),
                      [&window, count](const QString& path) { exportFrames(window, path, count); });
    });
    showModal(dialog);
}

void askAndExportDeck(MainWindow& window, void (&addFeatures)(MainWindow&), DeckAnswers answers)
{
    const std::optional<Lesson> lesson = lessonBeingPlayed(window);
    if (!lesson)
        return;
    const auto draw = [&window, features = &addFeatures, played = *lesson, answers](const QString& path) {
        const auto workshop = std::make_shared<MainWindow>(*features);
        workshop->setAttribute(Qt::WA_DontShowOnScreen);
        ExportSteps steps = deckSteps(*workshop, played, answers, path);
        steps.take = [workshop, take = std::move(steps.take)](int step) { return take(step); };
        takeWithProgress(window, MainWindow::tr("Drawing slides…"), std::move(steps));
    };
    const QString name = answers == DeckAnswers::Shown ? MainWindow::tr("%1-answers") : MainWindow::tr("%1-slides");
    askExportPath(window, MainWindow::tr("Export slides"), name.arg(toQString(lesson->id)),
                  {MainWindow::tr("PDF (*.pdf)")}, draw);
}

/// In the Teach menu, since an open question locks Export.
void addDeckActions(MainWindow& window, void (&addFeatures)(MainWindow&))
{
    QMenu& teach = window.menu(MainWindow::Menu::Teach);
    const auto* player = window.findChild<LessonPlayer*>();
    teach.addSeparator();
    for (const auto& entry : {std::pair{DeckAnswers::Withheld, MainWindow::tr("Export the lesson as &slides…")},
                              {DeckAnswers::Shown, MainWindow::tr("Export the slides &with answers…")}}) {
        QAction* action = teach.addAction(entry.second, [&window, features = &addFeatures, answers = entry.first] {
            askAndExportDeck(window, *features, answers);
        });
        action->setEnabled(false);
        QObject::connect(player, &LessonPlayer::stepChanged, action,
                         [action, player] { action->setEnabled(player->isActive()); });
    }
}

} // namespace

void addExportMenus(MainWindow& window, void (&addFeatures)(MainWindow&))
{
    addDeckActions(window, addFeatures);
    QMenu* menu = window.menu(MainWindow::Menu::File).addMenu(MainWindow::tr("&Export"));
    window.workspace().guide().lockWith("answers", menu->menuAction());
    menu->addAction(MainWindow::tr("This view as a &figure…"), QKeySequence("Ctrl+E"), [&window] {
        askAndExport(window, MainWindow::tr("Export figure"), window.currentViewName(), pictureFilters());
    });
    QAction* frames =
        menu->addAction(MainWindow::tr("&Playback as frames…"), [&window] { askAndExportFrames(window); });
    QObject::connect(menu, &QMenu::aboutToShow, frames, [&window, frames] { frames->setEnabled(hasPlayback(window)); });
    menu->addAction(MainWindow::tr("&Derivation…"), [&window] {
        askAndExport(window, MainWindow::tr("Export derivation"), MainWindow::tr("derivation", "file name"),
                     {MainWindow::tr("Markdown (*.md)"), MainWindow::tr("LaTeX (*.tex)")});
    });
    menu->addAction(MainWindow::tr("&Report…"), [&window] {
        askAndExport(window, MainWindow::tr("Export report"), MainWindow::tr("report", "file name"),
                     {MainWindow::tr("Web page (*.html)")});
    });

    QMenu& edit = window.menu(MainWindow::Menu::Edit);
    const auto copyDerivation = [&window](Markup markup) {
        return [&window, markup] { QGuiApplication::clipboard()->setText(toQString(derivationText(window, markup))); };
    };
    edit.addSeparator();
    edit.addAction(MainWindow::tr("Copy this view as a &figure"), QKeySequence("Ctrl+Shift+C"),
                   [&window] { copyPicture(window); });
    edit.addAction(MainWindow::tr("Copy the derivation as &Markdown"), copyDerivation(Markup::Markdown));
    edit.addAction(MainWindow::tr("Copy the derivation as LaTe&X"), copyDerivation(Markup::Latex));
}

} // namespace warpfit
