#include "app/gui/lessons/lesson_editor.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/window/main_window.h"
#include "model/lessons/draft_check.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/lessons/lesson_step_form.h"

#include <QBoxLayout>
#include <QDir>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>

namespace warpfit {
namespace {

LessonStep pictureInWindow(MainWindow& window, bool pinned)
{
    Workspace& workspace = window.workspace();
    LessonStep step{.scenario = workspace.scenario(),
                    .measurement = workspace.document().contents().measurement,
                    .pinned = pinned,
                    .view = window.currentViewName().toStdString(),
                    .kernel = workspace.selectedKernel(),
                    .sm = workspace.selectedSm(),
                    .cursorNs = workspace.cursorNs(),
                    .textbook = workspace.guide().showsTextbook()};
    step.scenario.name.clear();
    return step;
}

QStringList targetsInView(MainWindow& window, const std::string& viewName)
{
    const QWidget* view = window.findChild<QWidget*>(toQString(viewName) + QStringLiteral("-view"));
    QStringList targets;
    for (const std::string& name : lessonTargets()) {
        if (window.workspace().guide().anchor(toQString(name), view).widget != nullptr)
            targets << toQString(name);
    }
    return targets;
}

QString stepRowText(const LessonDraft& draft, int index)
{
    for (const char* key : {"title", "takeaway", "text"}) {
        if (const Json words = draft.step(index).value(key, Json());
            words.is_string() && !words.get<std::string>().empty())
            return LessonEditor::tr("%1. %2").arg(index + 1).arg(toQString(words.get<std::string>()).simplified());
    }
    return LessonEditor::tr("%1. New step").arg(index + 1);
}

} // namespace

LessonEditor::LessonEditor(MainWindow& window, LessonPlayer& player)
    : QWidget(&window, Qt::Window), m_window(window), m_player(player), m_checker(this), m_steps(new QListWidget),
      m_forms(new QStackedWidget), m_head(newLessonHeadForm()), m_step(new LessonStepForm),
      m_verdict(new BoundedLabel(4))
{
    setObjectName(QStringLiteral("lesson-editor"));
    m_verdict->setObjectName(QStringLiteral("editor-verdict"));
    m_forms->addWidget(m_head);
    m_forms->addWidget(scrolling(m_step));
    auto* columns = new QHBoxLayout;
    columns->addLayout(buildStepColumn());
    columns->addWidget(m_forms, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(columns, 1);
    layout->addWidget(m_verdict);
    layout->addLayout(buildFileRow());
    resize(64 * fontMetrics().height(), 39 * fontMetrics().height());

    connect(m_steps, &QListWidget::currentRowChanged, this, &LessonEditor::showSelection);
    for (JsonForm* form : std::array<JsonForm*, 2>{m_head, m_step}) {
        connect(form, &JsonForm::edited, this, [this, form](const QString& key) {
            LessonDraft draft = m_document.draft();
            if (form == m_head)
                draft.setHead(form->object());
            else
                draft.setStep(selectedStep(), form->object());
            m_document.change(std::move(draft), key.isEmpty() ? key : QString::number(selectedStep()) + key);
            showState();
        });
    }
    connect(m_step, &LessonStepForm::solutionRequested, this, &LessonEditor::takeSolution);
    connect(m_step, &LessonStepForm::pictureRequested, this, [this] {
        const int step = selectedStep();
        rearrange(step, [&](LessonDraft& draft) {
            return draft.setPicture(step, pictureInWindow(m_window, draft.picture(step).pinned));
        });
    });
    connect(m_step, &LessonStepForm::pinRequested, this, [this](bool pinned) {
        const int step = selectedStep();
        LessonStep picture = m_document.draft().picture(step);
        picture.pinned = pinned;
        rearrange(step, [&](LessonDraft& draft) { return draft.setPicture(step, picture); });
        if (m_document.draft().picture(step).pinned != pinned) {
            m_checker.cancel();
            say(Text("This step must keep its GPU, because it has a measurement or the lesson uses another GPU."),
                true);
        }
    });
    // The user has answered for the lesson by then, and quitting would close this window and ask again.
    connect(&window, &MainWindow::closed, this, &QWidget::hide);
    showDraft(-1);
}

QPushButton* LessonEditor::addButton(QBoxLayout& row, const char* name, const QString& label,
                                     const std::function<void()>& act)
{
    auto* button = new QPushButton(label);
    button->setObjectName(QStringLiteral("editor-") + name);
    button->setAccessibleName(label);
    connect(button, &QPushButton::clicked, this, act);
    row.addWidget(button);
    return button;
}

QBoxLayout* LessonEditor::buildStepColumn()
{
    m_steps->setObjectName(QStringLiteral("editor-steps"));
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout;
    column->addWidget(m_steps, 1);
    addButton(*column, "add", tr("Add the window as a step"), [this] { addStep(); });
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    const auto moveBy = [this](int distance) {
        const int step = selectedStep();
        rearrange(step + distance, [&](LessonDraft& draft) { return draft.moveStep(step, step + distance); });
    };
    m_up = addButton(*row, "up", tr("Up"), [moveBy] { moveBy(-1); });
    m_down = addButton(*row, "down", tr("Down"), [moveBy] { moveBy(1); });
    m_delete = addButton(*row, "delete", tr("Delete"), [this] {
        const int step = selectedStep();
        rearrange(step, [&](LessonDraft& draft) { return draft.removeStep(step); });
    });
    return column;
}

int LessonEditor::selectedStep() const
{
    return std::max(0, m_steps->currentRow()) - 1;
}

void LessonEditor::showDraft(int step)
{
    {
        const QSignalBlocker quiet(m_steps);
        m_steps->clear();
        for (int row = 0; row <= m_document.draft().stepCount(); ++row)
            m_steps->addItem(tr("About this lesson"));
        m_steps->setCurrentRow(std::min(step + 1, m_steps->count() - 1));
    }
    showSelection();
}

void LessonEditor::showSelection()
{
    const LessonDraft& draft = m_document.draft();
    const int step = selectedStep();
    m_forms->setCurrentIndex(step < 0 ? 0 : 1);
    if (step < 0)
        m_head->display(draft.head());
    else
        m_step->showStep(draft.step(step), draft.picture(step).pinned,
                         targetsInView(m_window, draft.picture(step).view));
    showState();
}

void LessonEditor::showState()
{
    const LessonDraft& draft = m_document.draft();
    const int step = selectedStep();
    for (int index = 0; index < draft.stepCount(); ++index)
        m_steps->item(index + 1)->setText(stepRowText(draft, index));
    const QString file = QFileInfo(m_document.path()).fileName();
    setWindowTitle(file.isEmpty() ? tr("Lesson editor[*]") : tr("%1[*] – Lesson editor").arg(file));
    setWindowModified(m_document.isUnsaved());
    m_up->setEnabled(step > 0);
    m_down->setEnabled(step >= 0 && step + 1 < draft.stepCount());
    m_delete->setEnabled(step >= 0);
    m_preview->setEnabled(draft.stepCount() > 0);
    m_undo->setEnabled(m_document.canUndo());
    checkSelection();
}

void LessonEditor::say(const Text& words, bool isProblem)
{
    QPalette tinted;
    tinted.setColor(QPalette::WindowText, isProblem ? theme().danger : theme().muted);
    m_verdict->setPalette(tinted);
    m_verdict->setText(toQString(words));
}

void LessonEditor::sayProblem(const Error& error)
{
    m_checker.cancel();
    say(error.message(), true);
}

void LessonEditor::checkSelection()
{
    if (selectedStep() < 0) {
        m_checker.cancel();
        return say(Text("To add a step, set up the main window, and press \"Add the window as a step\"."), false);
    }
    m_checker.run([draft = m_document.draft(),
                   step = selectedStep()](const std::stop_token& stop) { return checkDraftStep(draft, step, stop); },
                  [this](const Result<std::string>& found) {
                      if (!found)
                          say(found.error().message(), true);
                      else if (found->empty())
                          say(Text("This step works."), false);
                      else
                          say(Text("This step works. Warpfit found the solution {}, and will save it.", *found), false);
                  });
}

void LessonEditor::rearrange(int step, const std::function<Result<void>(LessonDraft&)>& change)
{
    LessonDraft draft = m_document.draft();
    if (const Result<void> changed = change(draft); !changed)
        return sayProblem(changed.error());
    m_document.change(std::move(draft));
    showDraft(step);
}

void LessonEditor::addStep()
{
    if (m_document.draft().stepCount() == 0 && QDir::isAbsolutePath(m_player.name()))
        editPlayedLesson();
    comeToFront();
    const int step = selectedStep() < 0 ? m_document.draft().stepCount() : selectedStep() + 1;
    rearrange(step, [&](LessonDraft& draft) { return draft.insertStep(step, pictureInWindow(m_window, false)); });
    m_step->findChild<QWidget*>(QStringLiteral("/title"))->setFocus();
}

void LessonEditor::takeSolution()
{
    const int step = selectedStep();
    rearrange(step,
              [&](LessonDraft& draft) { return takeDraftSolution(draft, step, m_window.workspace().scenario()); });
}

void LessonEditor::preview()
{
    const int step = std::max(0, selectedStep());
    Result<Lesson> lesson = playableDraft(m_document.draft(), step, windowLanguage());
    if (!lesson)
        return sayProblem(lesson.error());
    const int index = countOf(lesson->steps) > step ? step : 0;
    m_player.start(*std::move(lesson), {}, index, [this] {
        // On a small screen the editor would cover the preview.
        hide();
        m_window.activateWindow();
        m_window.setNotice(tr("This is a preview. To go back, choose Teach > Lesson editor."));
    });
}

void LessonEditor::comeToFront()
{
    // In a browser, show() would fill the page.
    setVisible(true);
    raise();
    activateWindow();
}

void addLessonEditor(QMenu& menu, MainWindow& window, LessonPlayer& player)
{
    const auto editor = [&window, &player]() -> LessonEditor& {
        auto* existing = window.findChild<LessonEditor*>();
        return existing != nullptr ? *existing : *new LessonEditor(window, player);
    };
    menu.addAction(LessonEditor::tr("Lesson e&ditor…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, &window,
                   [editor] { editor().editPlayedLesson(); });
    menu.addAction(LessonEditor::tr("&Add this as a step…"), Qt::CTRL | Qt::SHIFT | Qt::Key_L, &window,
                   [editor] { editor().addStep(); });
    const auto made = [&window] { return window.findChild<LessonEditor*>(); };
    window.files().addSideWork(
        {.name = QStringLiteral("lesson"),
         .whenMayDiscard = [made](const Then& then) { made() ? made()->whenMayDiscard(then) : then(); },
         .unsaved = [made] { return made() ? made()->unsaved() : std::string(); },
         .restore = [editor](const std::string& source) { editor().restore(source); }});
}

} // namespace warpfit
