#include "app/gui/exercises/exercises_dialog.h"

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/exercises/marking_page.h"
#include "app/gui/exercises/sheet_pdf.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"
#include "widgets/controls/count_box.h"
#include "widgets/sweep/gpu_chooser.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace warpfit {
namespace {

void addLabelled(QHBoxLayout& row, const QString& title, QWidget* field, int stretch = 0)
{
    field->setAccessibleName(title);
    row.addWidget(plainLabel(title));
    row.addWidget(field, stretch);
    row.addSpacing(8);
}

} // namespace

ExercisesDialog::ExercisesDialog(QWidget* parent)
    : QDialog(parent), m_seed(new CountBox), m_count(new CountBox), m_gpus(new GpuChooser), m_title(new QLineEdit),
      m_part(new QComboBox), m_preview(new QTextBrowser), m_marking(new MarkingPage)
{
    setWindowTitle(tr("Exercises"));
    auto* pages = new QTabWidget;
    pages->tabBar()->setAccessibleName(tr("Pages"));
    pages->addTab(buildSheetPage(), tr("&Sheet"));
    pages->addTab(m_marking, tr("&Marking"));
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(buildRecipeRow());
    layout->addWidget(pages, 1);
    resize(900, 660);
    remake();
}

QLayout* ExercisesDialog::buildRecipeRow()
{
    const SheetRecipe recipe;
    m_seed->setRange(0, std::numeric_limits<std::int32_t>::max());
    m_seed->setValue(static_cast<int>(recipe.seed));
    m_seed->setToolTip(tr("The same seed and GPUs give the same sheet, here and on the command line"));
    m_count->setRange(1, mostExercises);
    m_count->setValue(recipe.count);
    m_gpus->setGpus(recipe.gpus);
    auto* row = new QHBoxLayout;
    addLabelled(*row, tr("Seed"), m_seed);
    addLabelled(*row, tr("Exercises"), m_count);
    addLabelled(*row, tr("GPUs"), m_gpus);
    row->addStretch(1);
    for (QSpinBox* box : {m_seed, m_count})
        connect(box, &QSpinBox::valueChanged, this, &ExercisesDialog::remake);
    connect(m_gpus, &GpuChooser::gpusChosen, this, &ExercisesDialog::remake);
    return row;
}

QWidget* ExercisesDialog::buildSheetPage()
{
    m_title->setPlaceholderText(toQString(sheetTitle({})));
    // In SheetPart's order.
    m_part->addItems({tr("Questions and key"), tr("Questions only"), tr("Key only")});
    m_preview->setAccessibleName(tr("Preview"));
    auto* pdf = new QPushButton(tr("Save PDF…"));
    auto* html = new QPushButton(tr("Save HTML…"));
    auto* row = new QHBoxLayout;
    addLabelled(*row, tr("Title"), m_title, 1);
    addLabelled(*row, tr("Show"), m_part);
    for (QPushButton* button : {pdf, html}) {
        button->setAutoDefault(false);
        button->setAccessibleName(button->text());
        row->addWidget(m_saveButtons.emplace_back(button));
    }
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(m_preview, 1);
    layout->addLayout(row);
    connect(m_title, &QLineEdit::textChanged, this, &ExercisesDialog::remake);
    connect(m_part, &QComboBox::currentIndexChanged, this, &ExercisesDialog::remake);
    connect(pdf, &QPushButton::clicked, this,
            [this] { saveBytesAs(this, proposedName("pdf"), tr("PDF (*.pdf)"), sheetPdf(toQString(m_html))); });
    connect(html, &QPushButton::clicked, this,
            [this] { saveBytesAs(this, proposedName("html"), tr("Web pages (*.html)"), m_html); });
    return page;
}

void ExercisesDialog::remake()
{
    const SheetRecipe recipe{static_cast<std::uint32_t>(m_seed->value()), m_count->value(), m_gpus->gpus()};
    const SheetStyle style{static_cast<SheetPart>(m_part->currentIndex()), m_title->text().toStdString(),
                           windowLanguage()};
    const auto exercises = makeExercises(recipe);
    if (exercises) {
        m_html = sheetHtml(recipe, *exercises, style);
        m_preview->setHtml(toQString(m_html));
    } else {
        m_preview->setPlainText(toQString(exercises.error().message()));
    }
    for (QWidget* button : m_saveButtons)
        button->setEnabled(exercises.has_value());
    m_marking->setRecipe(recipe);
}

QString ExercisesDialog::proposedName(const QString& suffix) const
{
    const std::array names{tr("exercises-with-key"), tr("exercises"), tr("key")};
    return names[m_part->currentIndex()] + u'.' + suffix;
}

void addExercises(MainWindow& window)
{
    // Kept once made, so that closing it loses neither the seed nor the marks.
    const auto open = [&window, dialog = QPointer<ExercisesDialog>()]() mutable {
        if (dialog == nullptr) {
            dialog = new ExercisesDialog(&window);
            window.workspace().guide().closeWith("answers", dialog);
        }
        dialog->show();
        dialog->raise();
        dialog->activateWindow();
    };
    window.menu(MainWindow::Menu::Teach).addAction(ExercisesDialog::tr("&Exercises…"), &window, open);
}

} // namespace warpfit
