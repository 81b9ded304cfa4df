#include "app/gui/exercises/exercises_dialog.h"

#include "app/gui/exercises/bank_page.h"
#include "app/gui/exercises/marking_page.h"
#include "app/gui/exercises/recipe_panel.h"
#include "app/gui/exercises/sheet_page.h"
#include "app/gui/window/main_window.h"

#include <QMenu>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace warpfit {

ExercisesDialog::ExercisesDialog(MainWindow& window) : QDialog(&window)
{
    setWindowTitle(tr("Exercises"));
    auto* recipe = new RecipePanel([&window] { return window.workspace().scenario().gpu; });
    auto* sheet = new SheetPage;
    auto* marking = new MarkingPage;
    auto* bank = new BankPage;
    auto* pages = new QTabWidget;
    pages->tabBar()->setAccessibleName(tr("Pages"));
    pages->addTab(sheet, tr("&Sheet"));
    pages->addTab(marking, tr("&Marking"));
    pages->addTab(bank, tr("Course &platforms"));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(recipe);
    layout->addWidget(pages, 1);
    resize(900, 680);

    const auto passRecipe = [=] {
        sheet->setRecipe(recipe->recipe(), recipe->roster());
        marking->setRecipe(recipe->recipe(), recipe->roster());
        bank->setRecipe(recipe->recipe());
    };
    const auto passTitle = [=] {
        marking->setTitle(sheetTitle(sheet->order().style));
        bank->setTitle(sheet->order().style.title);
    };
    connect(recipe, &RecipePanel::changed, this, passRecipe);
    connect(sheet, &SheetPage::titleChanged, this, passTitle);
    passRecipe();
    passTitle();
}

void addExercises(MainWindow& window)
{
    // Kept once made, so that closing it loses neither the seed nor the marks.
    const auto open = [&window, dialog = QPointer<ExercisesDialog>()]() mutable {
        if (dialog == nullptr) {
            dialog = new ExercisesDialog(window);
            window.workspace().guide().closeWith("answers", dialog);
        }
        dialog->show();
        dialog->raise();
        dialog->activateWindow();
    };
    window.menu(MainWindow::Menu::Teach).addAction(ExercisesDialog::tr("&Exercises…"), &window, open);
}

} // namespace warpfit
