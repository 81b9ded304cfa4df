#include "app/gui/exercises/marking_page.h"

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/messages.h"
#include "app/gui/document/saving.h"
#include "app/gui/exercises/form_row.h"
#include "app/gui/lessons/pile_choice.h"
#include "model/base/csv.h"
#include "model/courseware/zip_file.h"
#include "model/exercises/feedback_page.h"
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
        file.isFile() && file.size() <= mostQuizReportBytes ? readUserFile(path).value_or("") : "";
    if (source.substr(0, source.find('\n')).find(",score,out_of,") != std::string::npos || !readAnswers(source))
        return {};
    return Text("{} holds a class's answers, which would be lost.", file.fileName().toStdString());
}

} // namespace

MarkingPage::MarkingPage(QWidget* parent)
    : QWidget(parent), m_summary(new BoundedLabel(10)), m_marks(new MarksTable(this)), m_table(new QTableView),
      m_feedback(new QPlainTextEdit), m_reader(new BackgroundRunner(this)), m_runner(new BackgroundRunner(this))
{
    m_summary->setObjectName(QStringLiteral("class-summary"));
    m_summary->setText(tr("Set the seed, the kinds, the GPUs and the arithmetic to those on the key, and open the "
                          "class list if the sheets came "
                          "from one. Then open the class's answers: a CSV "
                          "headed Student,Q1,Q2,… or Student,Exercise,Answer, or a report from Moodle or Canvas."));
    m_table->setAccessibleName(tr("Marks"));
    m_table->setModel(m_marks);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    showAsRows(*m_table);
    m_table->horizontalHeader()->setResizeContentsPrecision(50);
    m_feedback->setAccessibleName(tr("Feedback"));
    m_feedback->setReadOnly(true);
    m_feedback->setPlaceholderText(
        tr("The selected student's feedback, with the likely slip behind each wrong answer"));
    auto* buttons = new QHBoxLayout;
    buttons->addStretch(1);
    QPushButton* blank = addRowButton(*buttons, tr("Save an empty answer table…"));
    QPushButton* open = addRowButton(*buttons, tr("Open answers…"));
    QPushButton* openLessons = addRowButton(*buttons, tr("Open lesson answers…"));
    m_save = addRowButton(*buttons, tr("Save marks…"));
    m_saveForCanvas = addRowButton(*buttons, tr("Save marks for Canvas…"));
    m_saveFeedback = addRowButton(*buttons, tr("Save feedback…"));
    m_saveFeedback->setToolTip(tr("A zip with a text file for each student. It needs a class list."));
    enableSaving(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_summary);
    layout->addWidget(m_table, 3);
    layout->addWidget(m_feedback, 2);
    layout->addLayout(buttons);

    connect(blank, &QPushButton::clicked, this, [this] {
        saveBytesAs(this, "answers.csv", tr("CSV (*.csv)"), answerTemplateCsv(m_recipe.count, m_roster.get()),
                    lossOfAnswers);
    });
    connect(open, &QPushButton::clicked, this, [this] {
        chooseFile(this, {tr("Open answers"), {}, tr("CSV (*.csv *.tsv *.txt);;All files (*)")},
                   [this](const QString& path) { openAnswers(path); });
    });
    connect(openLessons, &QPushButton::clicked, this, [this] {
        chooseLessonPile(this, [this](std::shared_ptr<const LessonPile> pile) {
            m_lessonAnswers = std::move(pile);
            mark();
        });
    });
    connect(m_save, &QPushButton::clicked, this, [this] {
        const ClassMarks& marks = *m_marks->marks();
        saveBytesAs(this, "marks.csv", tr("CSV (*.csv)"),
                    markedForExcel(m_roster ? gradeBookCsv(marks, *m_roster, title(), windowLanguage())
                                            : marksCsv(marks, windowLanguage())),
                    lossOfAnswers);
    });
    connect(m_saveForCanvas, &QPushButton::clicked, this, [this] {
        saveBytesAs(this, "marks.csv", tr("CSV (*.csv)"), canvasGradesCsv(*m_marks->marks(), m_title, windowLanguage()),
                    lossOfAnswers);
    });
    connect(m_saveFeedback, &QPushButton::clicked, this,
            [this] { saveBytesAs(this, "feedback.zip", tr("Zip files (*.zip)"), feedbackZip()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { showFeedback(index.row()); });
}

void MarkingPage::setRecipe(SheetRecipe recipe, std::shared_ptr<const Roster> roster)
{
    m_roster = std::move(roster);
    m_recipe = std::move(recipe);
    if (m_answers || m_lessonAnswers)
        mark();
}

void MarkingPage::openAnswers(const QString& path)
{
    Result<std::string> source = readUserFile(path);
    if (!source)
        return showError(this, source.error());
    m_reader->run([text = *std::move(source)](const std::stop_token&) { return readAnswers(text); },
                  [this, path](const Result<ClassAnswers>& answers) {
                      if (!answers)
                          return showError(this, answers.error().within(path.toStdString()));
                      m_answers = std::make_shared<const ClassAnswers>(*answers);
                      m_lessonAnswers.reset();
                      mark();
                  });
}

Text MarkingPage::title() const
{
    return m_lessonAnswers ? Text("Lesson answers") : m_title;
}

void MarkingPage::enableSaving(bool enabled)
{
    m_save->setEnabled(enabled);
    m_saveForCanvas->setVisible(enabled && hasCanvasIds(*m_marks->marks()));
    m_saveFeedback->setEnabled(enabled && m_roster);
}

std::string MarkingPage::feedbackZip() const
{
    const std::vector<std::string> names = studentFileNames(*m_roster);
    std::vector<ZipEntry> files;
    for (const MarkedStudent& student : m_marks->marks()->students)
        files.push_back({names[student.listed.value_or(0)] + ".txt", feedbackPage(student, title(), windowLanguage())});
    return zipFile(files);
}

void MarkingPage::mark()
{
    enableSaving(false);
    m_runner->run(
        [recipe = m_recipe, answers = m_answers, roster = m_roster, pile = m_lessonAnswers,
         language = windowLanguage()](const std::stop_token&) {
            return (pile ? markLessons(*pile, roster.get(), language) : markClass(recipe, *answers, roster.get()))
                .map([](ClassMarks&& marks) { return std::make_shared<const ClassMarks>(std::move(marks)); });
        },
        [this](const Result<std::shared_ptr<const ClassMarks>>& marks) { showMarks(marks); });
}

void MarkingPage::showMarks(const Result<std::shared_ptr<const ClassMarks>>& marks)
{
    m_marks->setMarks(marks.value_or(nullptr));
    m_feedback->clear();
    enableSaving(marks && !m_runner->isBusy());
    if (!marks)
        return m_summary->setText(toQString(marks.error().message()));
    // The last notes matter most, such as the one about a wrong seed, and the label cuts off the end.
    constexpr int mostNotesFirst = 3;
    std::vector<Text> lines((*marks)->notes.rbegin(), (*marks)->notes.rend());
    const std::vector<Text> summary = classSummary(**marks);
    lines.insert(lines.begin() + std::min(mostNotesFirst, countOf(lines)), summary.begin(), summary.end());
    m_summary->setText(linesOf(lines));
    m_table->resizeColumnsToContents();
    m_table->setCurrentIndex(m_marks->index(0, 0));
}

void MarkingPage::showFeedback(int student)
{
    m_feedback->setPlainText(student < 0 ? QString() : linesOf(studentReport(m_marks->marks()->students[student])));
}

} // namespace warpfit
