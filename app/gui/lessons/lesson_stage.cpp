#include "app/gui/lessons/lesson_stage.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/lessons/step_guidance.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"
#include "widgets/lessons/lesson_bar.h"
#include "widgets/lessons/pointer_ring.h"
#include "widgets/lessons/question_sheet.h"

#include <QMenu>

namespace warpfit {
namespace {

void describeAnswer(LessonBarState& state, const StagedQuestion& question,
                    const std::optional<LessonPlayer::Guess>& guess)
{
    const QString asked = toQString(question.question);
    const QString answer = toQString(question.answer);
    if (!guess)
        state.status = LessonStage::tr("%1  Answer: %2").arg(asked, answer);
    else if (!guess->right)
        state.status = LessonStage::tr("%1  Answer: %2. You said: %3.").arg(asked, answer, guess->words);
    else if (guess->isSecondTry)
        state.status = LessonStage::tr("%1  Answer: %2. You were right on your second try.").arg(asked, answer);
    else
        state.status = LessonStage::tr("%1  Answer: %2. You were right.").arg(asked, answer);
    state.statusFirst = true;
    state.text = toQString(question.working);
    if (guess)
        state.tone = guess->right ? LessonBarState::Tone::Good : LessonBarState::Tone::Bad;
}

void describeGoal(LessonBarState& state, const LessonPlayer& player)
{
    const GoalState& goal = player.goal();
    const QString words = toQString(goal.text);
    state.status = (goal.met          ? LessonStage::tr("Goal reached. %1")
                    : goal.breaksLock ? LessonStage::tr("%1 Undo your change, or press \"Start again\".")
                                      : LessonStage::tr("Not yet. %1"))
                       .arg(words);
    state.tone = goal.met ? LessonBarState::Tone::Good : goal.breaksLock ? LessonBarState::Tone::Bad : state.tone;
    state.hasHint = !goal.met && !player.hint().isEmpty() && !player.showsHint();
    state.hasSolution = !goal.met && player.staged().solution;
    if (player.showsHint() && !goal.met)
        state.text = LessonStage::tr("%1\nHint: %2").arg(state.text, player.hint());
}

QString helpWithQuestion(const LessonPlayer& player, const StagedQuestion& question)
{
    const auto& guess = player.lastGuess();
    const QString hint = player.showsHint() ? player.hint() : QString();
    if (!guess)
        return hint.isEmpty() ? hint : LessonStage::tr("Hint: %1").arg(hint);
    if (!hint.isEmpty())
        return LessonStage::tr("That is not right. Try once more.\nHint: %1").arg(hint);
    if (!question.choices.empty())
        return LessonStage::tr("That is not right. Try once more.");
    return guess->number < question.number ? LessonStage::tr("That is too low. Try once more.")
                                           : LessonStage::tr("That is too high. Try once more.");
}

} // namespace

LessonStage::LessonStage(MainWindow& window, LessonPlayer& player, Presenter& presenter)
    : QObject(&window), m_window(window), m_player(player), m_sheet(new QuestionSheet), m_bar(new LessonBar),
      m_ring(new PointerRing(window.centralWidget()))
{
    for (QWidget* footer : std::array<QWidget*, 2>{m_sheet, m_bar}) {
        window.addFooter(footer);
        footer->hide();
    }
    connect(m_sheet, &QuestionSheet::guessed, &player, &LessonPlayer::guess);
    connect(m_bar, &LessonBar::hintRequested, &player, &LessonPlayer::showHint);
    connect(m_bar, &LessonBar::solutionRequested, &player, &LessonPlayer::solve);
    connect(m_bar, &LessonBar::restartRequested, &player, [&player] { player.goTo(player.index()); });
    connect(m_bar, &LessonBar::backRequested, &player, &LessonPlayer::back);
    connect(m_bar, &LessonBar::nextRequested, &player, &LessonPlayer::next);
    connect(m_bar, &LessonBar::leaveRequested, &player, &LessonPlayer::leave);
    connect(m_bar, &LessonBar::presentRequested, &presenter, [&presenter] { presenter.begin(); });

    // The bar is the context, since it goes with the widgets that these touch.
    Workspace& workspace = window.workspace();
    connect(&player, &LessonPlayer::stepChanged, m_bar, [this] { showStep(); });
    connect(&player, &LessonPlayer::stateChanged, m_bar, [this] { showWords(); });
    connect(&presenter, &Presenter::changed, m_bar, [this] {
        showStep();
        showWords();
    });
    connect(&window, &MainWindow::viewChanged, m_bar, [this] { showPointer(); });
    connect(&workspace.guide(), &Guide::changed, m_bar, [this] { showPointer(); });
    connect(&workspace, &Workspace::selectionChanged, m_bar, [this] {
        // A new step selects its kernel while the last step's question is still there.
        if (m_sheet->isHidden())
            guideWindow();
    });
    connect(&workspace, &Workspace::snapshotChanged, m_ring, &PointerRing::followLater);
    connect(&workspace.document(), &Document::saveStateChanged, m_bar, [this] { showWords(); });
    for (const auto menu : {MainWindow::Menu::Edit, MainWindow::Menu::View, MainWindow::Menu::Tools})
        workspace.guide().lockWith("answers", window.menu(menu).menuAction());
}

const StagedStep* LessonStage::staged() const
{
    return m_player.isActive() ? &m_player.staged() : nullptr;
}

void LessonStage::showStep()
{
    const StagedStep* step = staged();
    if (step != nullptr) {
        Guide& guide = m_window.workspace().guide();
        guide.setShowsTextbook(step->step.textbook);
        emit guide.unfoldRequested(needsRareControls(*step), needsSharingControls(*step));
        if (step->step.view == "sm" || step->step.view == "curves")
            m_window.showView(QStringLiteral("why"));
    }
    // The question and what it covers are never shown together, or the window would grow.
    if (step != nullptr && step->question && m_player.isAsking()) {
        m_sheet->ask(toQString(step->step.text), *step->question, toQString(step->step.code));
        guideWindow();
        m_sheet->show();
        m_sheet->setFocus();
    } else {
        const bool hadFocus = m_sheet->isAncestorOf(m_window.focusWidget());
        m_sheet->hide();
        guideWindow();
        if (hadFocus)
            m_bar->focusNextButton();
    }
}

void LessonStage::guideWindow()
{
    Workspace& workspace = m_window.workspace();
    Guidance guidance;
    if (const StagedStep* step = staged())
        guidance = stepGuidance(*step, workspace.selectedKernel());
    // A goal often starts from the picture before it, where the window would offer its solution one step early.
    const int following = m_player.index() + 1;
    if (m_player.isActive() && following < countOf(m_player.lesson().steps) && m_player.lesson().steps[following].goal)
        guidance.hidden << "cures";
    // Nearly everything in the window follows from the answer, down to the ticks on the sliders, so all of it goes.
    if (m_player.isAsking()) {
        guidance.hidden << "answers";
        guidance.locked << "answers";
    }
    workspace.guide().setGuidance(std::move(guidance));
}

void LessonStage::showPointer()
{
    const Guide& guide = m_window.workspace().guide();
    Anchor target = guide.anchor(guide.guidance().pointed, m_window.currentView());
    m_ring->pointAt(target.widget, std::move(target.part));
}

void LessonStage::showWords()
{
    const StagedStep* step = staged();
    m_bar->setVisible(step != nullptr);
    if (step == nullptr)
        return;
    const Lesson& lesson = m_player.lesson();
    const int number = m_player.index() + 1;
    LessonBarState state{.title = m_player.isAsking() ? tr("Question") : toQString(step->step.title),
                         .place =
                             toQString(Text("Step {} of {} · {}", number, lesson.steps.size(),
                                            step->gpuNote.empty() ? Text::verbatim(m_player.title()) : step->gpuNote)),
                         .text = m_player.isAsking() ? QString() : toQString(step->step.text),
                         .nextLabel = m_player.isAsking()                     ? tr("Show the answer")
                                      : number < countOf(lesson.steps)        ? tr("Next")
                                      : m_player.followingLesson() != nullptr ? tr("Next lesson")
                                                                              : tr("Finish"),
                         .canGoBack = number > 1,
                         .canRestart = m_window.workspace().document().isModified()};
    if (step->question && m_player.isAsking()) {
        state.hasHint = !m_player.hint().isEmpty() && !m_player.showsHint();
        const auto& guess = m_player.lastGuess();
        m_sheet->showHelp(helpWithQuestion(m_player, *step->question),
                          guess ? std::optional(guess->number) : std::nullopt);
    } else {
        state.takeaway = toQString(step->step.takeaway);
        state.code = toQString(step->step.code);
        if (step->question)
            describeAnswer(state, *step->question, m_player.lastGuess());
    }
    if (step->step.goal)
        describeGoal(state, m_player);
    m_bar->display(state);
}

} // namespace warpfit
