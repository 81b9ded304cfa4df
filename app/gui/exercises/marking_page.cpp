#include "app/gui/exercises/marking_page.h"

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/messages.h"
#include "app/gui/document/saving.h"
#include "model/exercises/sheet.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/exercises/marks_table.h"

#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QVBoxLayout>

namespace warpfit {
namespace {

QString linesOf(const std::vector<Text>& lines)
{
    QStringList words;
    for (const Text& line : lines)
        words << toQString(line).trimmed();
    return words.join(u'\n');
}

/// Whether or not it is the open one. A file of marks reads as answers too, but can be made again.
Text lossOfAnswers(const QString& path)
{
    const QFileInfo file(path);
    const std::string source =
        file.isFile() && file.size() <= mostAnswerFileBytes ? readUserFile(path).value_or("") : "";
    if (source.starts_with("student,score,out_of,") || !readAnswers(source))
        return {};
    return Text("{} holds a class's answers, which would be lost.", file.fileName().toStdString());
}

} // namespace

MarkingPage::MarkingPage(QWidget* parent)
    : QWidget(parent), m_summary(new BoundedLabel(10)), m_marks(new MarksTable(this)), m_table(new QTableView),
      m_feedback(new QPlainTextEdit), m_save(new QPushButton(tr("Save marks…"))), m_runner(new BackgroundRunner(this))
{
    m_summary->setObjectName(QStringLiteral("class-summary"));
    m_summary->setText(tr("Set the seed and the GPUs to those on the key, then open the class's answers: a CSV "
                          "headed Student,Q1,Q2,… or Student,Exercise,Answer."));
    m_table->setAccessibleName(tr("Marks"));
    m_table->setModel(m_marks);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    showAsRows(*m_table);
    m_table->horizontalHeader()->setResizeContentsPrecision(50);
    m_feedback->setAccessibleName(tr("Feedback"));
    m_feedback->setReadOnly(true);
    m_feedback->setPlaceholderText(
        tr("The selected student's feedback, with the likely slip behind each wrong answer"));
    auto* blank = new QPushButton(tr("Save an empty answer table…"));
    auto* open = new QPushButton(tr("Open answers…"));
    m_save->setEnabled(false);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch(1);
    for (QPushButton* button : {blank, open, m_save}) {
        button->setAutoDefault(false);
        button->setAccessibleName(button->text());
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_summary);
    layout->addWidget(m_table, 3);
    layout->addWidget(m_feedback, 2);
    layout->addLayout(buttons);

    connect(blank, &QPushButton::clicked, this, [this] {
        saveBytesAs(this, "answers.csv", tr("CSV (*.csv)"), answerTemplateCsv(m_recipe.count), lossOfAnswers);
    });
    connect(open, &QPushButton::clicked, this, [this] {
        chooseFile(this, {tr("Open answers"), {}, tr("CSV (*.csv *.tsv *.txt);;All files (*)")},
                   [this](const QString& path) { openAnswers(path); });
    });
    connect(m_save, &QPushButton::clicked, this, [this] {
        saveBytesAs(this, "marks.csv", tr("CSV (*.csv)"), marksCsv(*m_marks->marks(), windowLanguage()), lossOfAnswers);
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { showFeedback(index.row()); });
}

void MarkingPage::setRecipe(SheetRecipe recipe)
{
    m_recipe = std::move(recipe);
    if (m_answers)
        mark();
}

void MarkingPage::openAnswers(const QString& path)
{
    const Result<std::string> source = readUserFile(path);
    if (!source)
        return showError(this, source.error());
    Result<ClassAnswers> answers = readAnswers(*source);
    if (!answers)
        return showError(this, answers.error().within(path.toStdString()));
    m_answers = std::make_shared<const ClassAnswers>(*std::move(answers));
    mark();
}

void MarkingPage::mark()
{
    m_save->setEnabled(false);
    m_runner->run(
        [recipe = m_recipe, answers = m_answers](const std::stop_token&) {
            return markClass(recipe, *answers).map([](ClassMarks&& marks) {
                return std::make_shared<const ClassMarks>(std::move(marks));
            });
        },
        [this](const Result<std::shared_ptr<const ClassMarks>>& marks) { showMarks(marks); });
}

void MarkingPage::showMarks(const Result<std::shared_ptr<const ClassMarks>>& marks)
{
    m_marks->setMarks(marks.value_or(nullptr));
    m_feedback->clear();
    m_save->setEnabled(marks && !m_runner->isBusy());
    if (!marks)
        return m_summary->setText(toQString(marks.error().message()));
    // The last note is the one about a wrong seed, so it is the first ones that give way.
    constexpr int mostNotes = 3;
    const std::vector<Text>& notes = (*marks)->notes;
    const int omitted = std::max(0, countOf(notes) - mostNotes);
    std::vector<Text> lines = classSummary(**marks);
    lines.insert(lines.end(), notes.begin() + omitted, notes.end());
    if (omitted > 0)
        lines.push_back(
            plural(omitted, "{} more note is in this text's tooltip.", "{} more notes are in this text's tooltip."));
    m_summary->setText(linesOf(lines));
    m_summary->setToolTip(omitted > 0 ? plainTip(linesOf(notes)) : QString());
    m_table->resizeColumnsToContents();
    m_table->setCurrentIndex(m_marks->index(0, 0));
}

void MarkingPage::showFeedback(int student)
{
    m_feedback->setPlainText(student < 0 ? QString() : linesOf(studentReport(m_marks->marks()->students[student])));
}

} // namespace warpfit
