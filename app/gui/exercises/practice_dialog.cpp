#include "app/gui/exercises/practice_dialog.h"

#include "app/gui/exercises/form_row.h"
#include "app/gui/window/main_window.h"
#include "model/gpu/catalogue.h"
#include "widgets/common/strings.h"
#include "widgets/exercises/kind_chooser.h"
#include "widgets/lessons/question_sheet.h"
#include "widgets/sweep/gpu_chooser.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QRandomGenerator>
#include <QScreen>
#include <QTextBrowser>

namespace warpfit {
namespace {

/// Without its answer.
StagedQuestion practiceQuestion(const Exercise& exercise)
{
    const Language language = windowLanguage();
    const RightAnswer right = rightAnswer(exercise);
    // This kind's question asks for the limit too, which the box has no room for.
    const Text asked =
        exercise.kind == ExerciseKind::Blocks ? Text("Type only the number of blocks.") : answerLabel(exercise);
    StagedQuestion question{.question = asked.str(language), .unit = right.isPercent ? "%" : ""};
    for (const AnswerChoice& choice : right.choices)
        question.choices.push_back(choice.text.str(language));
    return question;
}

QString practiceHeading(const Text& words)
{
    return QStringLiteral("<h4>%1</h4>").arg(toQString(words).toHtmlEscaped());
}

QString practiceParagraphs(const Text& heading, const std::vector<Text>& lines)
{
    QString html = lines.empty() ? QString() : practiceHeading(heading);
    for (const Text& line : lines)
        html += QStringLiteral("<p style='margin-top:0;margin-bottom:6'>%1</p>").arg(toQString(line).toHtmlEscaped());
    return html;
}

QString practiceFacts(const Exercise& exercise)
{
    QString rows;
    for (const auto& [name, value] : exerciseFacts(exercise))
        rows += QStringLiteral("<tr><td>%1</td><td align=right style='white-space:pre'>%2</td></tr>")
                    .arg(toQString(name).toHtmlEscaped(), toQString(value).toHtmlEscaped());
    return rows.isEmpty() ? rows
                          : practiceHeading(Text("One SM of the {}", gpuTitle(exercise.gpu))) +
                                QStringLiteral("<table width=100%>%1</table>").arg(rows);
}

} // namespace

PracticeDialog::PracticeDialog(MainWindow& window, std::uint32_t seed)
    : QDialog(&window), m_window(window), m_run(seed), m_kinds(new KindChooser), m_gpus(new GpuChooser),
      m_sheet(new QuestionSheet(QuestionSheet::Place::Dialog)), m_help(new QTextBrowser), m_score(plainLabel())
{
    setWindowTitle(tr("Practice"));
    m_sheet->setObjectName(QStringLiteral("practice-question"));
    m_help->setObjectName(QStringLiteral("practice-help"));
    m_help->setAccessibleName(tr("The GPU's limits, the hints and the working"));
    m_help->document()->setDocumentMargin(10);
    m_score->setObjectName(QStringLiteral("practice-score"));
    auto* body = new QHBoxLayout;
    body->addWidget(m_sheet, 4);
    body->addWidget(m_help, 3);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(buildChoices());
    layout->addLayout(body, 1);
    layout->addLayout(buildButtons());
    const int em = fontMetrics().height();
    resize(QSize(64 * em, 38 * em).boundedTo(screen()->availableSize().expandedTo(window.size()) * 0.94));
    connect(m_sheet, &QuestionSheet::guessed, this, &PracticeDialog::takeGuess);
    askNext();
}

QLayout* PracticeDialog::buildChoices()
{
    m_gpus->setAutoDefault(false);
    m_gpus->setGpus({m_window.workspace().scenario().gpu});
    auto* row = new QHBoxLayout;
    addLabelled(*row, tr("Kinds"), m_kinds);
    addLabelled(*row, tr("GPUs"), m_gpus);
    row->addStretch();
    row->addWidget(m_score);
    connect(m_kinds, &KindChooser::kindsChosen, this, &PracticeDialog::askNext);
    connect(m_gpus, &GpuChooser::gpusChosen, this, &PracticeDialog::askNext);
    return row;
}

QLayout* PracticeDialog::buildButtons()
{
    auto* row = new QHBoxLayout;
    row->addStretch();
    const auto add = [&](const char* name, const QString& label, const std::function<void()>& act) {
        auto* button = new QPushButton(label);
        button->setObjectName(QStringLiteral("practice-") + name);
        button->setAccessibleName(label);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    m_hint = add("hint", tr("Hint"), [this] {
        m_run.takeHint();
        showState();
        m_sheet->setFocus();
    });
    m_working = add("working", tr("Show the answer"), [this] {
        m_run.giveUp();
        finish(Text("Answer: {}", answerText(m_run.exercise())));
    });
    m_open = add("open", tr("Open in the main window"), [this] { openInWindow(); });
    m_next = add("next", tr("Next exercise"), [this] { askNext(); });
    return row;
}

void PracticeDialog::keyPressEvent(QKeyEvent* event)
{
    // The Enter that checks an answer must not press a button too.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

void PracticeDialog::askNext()
{
    const std::vector<ExerciseKind> kinds = m_kinds->kinds();
    m_problem = Text("Tick at least one kind of exercise above.");
    if (!kinds.empty()) {
        const Result<void> drawn = m_run.next(kinds, m_gpus->gpus());
        m_problem = drawn ? Text() : drawn.error().message();
    }
    m_sheet->setVisible(m_problem.empty());
    if (m_problem.empty())
        m_sheet->ask(toQString(questionText(m_run.exercise())), practiceQuestion(m_run.exercise()));
    // Whoever is ticking kinds or GPUs stays in that list.
    if (QApplication::activePopupWidget() == nullptr)
        m_sheet->setFocus();
    showState();
}

void PracticeDialog::takeGuess(double guess, const QString& words)
{
    const std::vector<AnswerChoice> choices = rightAnswer(m_run.exercise()).choices;
    const Judgement judgement =
        m_run.answer(choices.empty() ? formatDecimal(guess, 6) + (words.endsWith(u'%') ? "%" : "")
                                     : choices.at(static_cast<std::size_t>(guess)).key);
    if (judgement.verdict == Verdict::Right)
        return finish(Text("That is right. {}.", answerText(m_run.exercise())));
    const Text slip = slipFeedback(judgement.diagnosis);
    m_sheet->showHelp(toQString(slip.empty()
                                    ? Text("\"{}\" is not right. Try again, or ask for a hint.", words.toStdString())
                                    : Text("\"{}\" is not right. {}", words.toStdString(), slip)),
                      guess);
    showState();
}

void PracticeDialog::finish(const Text& verdict)
{
    m_next->setFocus();
    m_sheet->finish(toQString(verdict));
    showState();
}

void PracticeDialog::showState()
{
    const bool hasExercise = m_problem.empty();
    m_score->setText(toQString(Text("Right on the first try: {} of {}", m_run.right(), m_run.attempted())));
    m_hint->setEnabled(hasExercise && m_run.hasAnotherHint());
    m_working->setEnabled(hasExercise && !m_run.isFinished());
    // The main window shows the answer.
    m_open->setEnabled(hasExercise && m_run.isFinished() && practiceScenario(m_run.exercise()));
    m_next->setEnabled(hasExercise);
    if (!hasExercise)
        return m_help->setPlainText(toQString(m_problem));
    m_help->setHtml(practiceFacts(m_run.exercise()) +
                    (m_run.isFinished() ? practiceParagraphs(Text("Worked solution"), workingLines(m_run.exercise()))
                                        : practiceParagraphs(Text("Hints"), m_run.hintsTaken())));
}

void PracticeDialog::openInWindow()
{
    const std::optional<Scenario> scenario = practiceScenario(m_run.exercise());
    if (!scenario)
        return;
    m_window.files().whenMayDiscard([this, shown = *scenario] {
        m_window.workspace().document().reset({shown});
        // It would cover what the student wants to see.
        hide();
        m_window.activateWindow();
        m_window.setNotice(tr("To go back to the exercises, choose Teach > Practice."));
    });
}

void addPractice(MainWindow& window)
{
    // Kept once made, so that closing it loses neither the exercise nor the score.
    const auto open = [&window, dialog = QPointer<PracticeDialog>()]() mutable {
        if (dialog == nullptr) {
            dialog = new PracticeDialog(window, QRandomGenerator::global()->generate());
            window.workspace().guide().closeWith("answers", dialog);
        }
        // In a browser, show() would fill the page.
        dialog->setVisible(true);
        dialog->raise();
        dialog->activateWindow();
        // The button that closed it still has the focus.
        dialog->findChild<QuestionSheet*>()->setFocus();
    };
    window.menu(MainWindow::Menu::Teach).addAction(PracticeDialog::tr("P&ractice…"), &window, open);
}

} // namespace warpfit
