#include "app/gui/lessons/lesson_player.h"

#include "app/gui/lessons/lesson_progress.h"
#include "app/gui/window/main_window.h"
#include "model/lessons/course.h"
#include "model/lessons/course_words.h"
#include "widgets/common/strings.h"

#include <QScopedValueRollback>

namespace warpfit {

LessonPlayer::LessonPlayer(MainWindow& window) : QObject(&window), m_window(window), m_runner(this)
{
    Workspace& workspace = window.workspace();
    connect(&workspace.document(), &Document::changed, this, &LessonPlayer::followDocument);
    connect(&workspace.document(), &Document::replaced, this, [this] {
        if (!m_entering)
            leave();
    });
    // The cursor stays inside the run, so it has to wait for the step's own.
    connect(&workspace, &Workspace::snapshotChanged, this, [this, &workspace] {
        if (const auto cursorNs = std::exchange(m_pendingCursorNs, std::nullopt))
            workspace.setCursor(*cursorNs);
    });
}

void LessonPlayer::start(Lesson lesson, const QString& name, std::optional<int> step, const Then& started)
{
    m_window.files().whenMayDiscard([this, chosen = std::move(lesson), name, step, started] {
        m_lesson = chosen;
        m_name = name;
        const int count = countOf(m_lesson.steps);
        const LessonProgress progress = name.isEmpty() ? LessonProgress() : LessonProgress::load(name, count);
        if (enter(step.value_or(countOf(progress.doneSteps) == count ? 0 : progress.lastStep)) && started)
            started();
    });
}

std::string LessonPlayer::title() const
{
    return lessonTitle(m_lesson, windowLanguage());
}

void LessonPlayer::goTo(int index)
{
    if (isActive() && index >= 0 && index < countOf(m_lesson.steps))
        m_window.files().whenMayDiscard([this, index] { enter(index); });
}

bool LessonPlayer::enter(int index)
{
    Result<StagedStep> staged = stageStep(m_lesson, index, m_studentGpu, windowLanguage());
    if (!staged) {
        leave();
        showError(&m_window, staged.error());
        return false;
    }
    m_runner.cancel();
    m_index = index;
    m_staged = std::make_shared<const StagedStep>(*std::move(staged));
    const LessonStep& step = m_staged->step;
    m_asking = m_staged->question.has_value();
    m_hintShown = m_solutionShown = false;
    m_guess.reset();
    m_goal = checkGoal(*m_staged, step.scenario);
    m_pendingCursorNs = step.cursorNs;

    const QScopedValueRollback entering(m_entering, true);
    Contents contents{step.scenario, step.measurement};
    // A scenario's own name, which the title bar shows, may give the answer away.
    contents.scenario.name = title();
    Workspace& workspace = m_window.workspace();
    workspace.document().reset(std::move(contents));
    workspace.document().beginScratch();
    workspace.selectKernel(step.kernel);
    if (step.sm)
        workspace.selectSm(*step.sm);
    m_window.showView(toQString(step.view));
    remember(!m_asking && !step.goal);
    emit stepChanged();
    emit stateChanged();
    return true;
}

void LessonPlayer::leave()
{
    if (!isActive())
        return;
    m_runner.cancel();
    m_window.workspace().document().endScratch();
    m_staged.reset();
    m_pendingCursorNs.reset();
    m_asking = false;
    emit stepChanged();
    emit stateChanged();
}

void LessonPlayer::followDocument()
{
    if (!isActive() || m_entering)
        return;
    const std::shared_ptr<const Scenario> now = m_window.workspace().document().sharedScenario();
    const bool gpuIsTheTask = std::ranges::count(m_staged->free, "gpu", &FieldName::key) > 0;
    if (!m_staged->step.pinned && !gpuIsTheTask && now->gpu != m_staged->step.scenario.gpu &&
        m_window.workspace().document().isScratch()) {
        m_studentGpu = now->gpu;
        // Later, since the history is still in the middle of this edit.
        QMetaObject::invokeMethod(
            this, [this] { goTo(m_index); }, Qt::QueuedConnection);
    } else if (m_staged->step.goal) {
        m_runner.run([staged = m_staged, now](const std::stop_token& stop) { return checkGoal(*staged, *now, stop); },
                     [this, now](const GoalState& state) {
                         m_goal = state;
                         if (state.met) {
                             remember(true);
                             record([&](LessonRecord& lesson) { lesson.noteReached(m_index, *m_staged, *now); });
                         }
                         emit stateChanged();
                     });
    }
}

void LessonPlayer::remember(bool done)
{
    if (m_name.isEmpty())
        return;
    LessonProgress progress = LessonProgress::load(m_name, countOf(m_lesson.steps));
    progress.lastStep = m_index;
    if (done)
        progress.doneSteps.insert(m_index);
    progress.save(m_name);
}

void LessonPlayer::record(const std::function<void(LessonRecord&)>& change)
{
    if (!m_name.isEmpty())
        changeLessonRecord(m_name, m_lesson, change);
}

const Lesson* LessonPlayer::neighbour(int direction) const
{
    // A lecturer's file goes by its path, so it is no part of the course even with the same id.
    const std::vector<Lesson>& course = courseLessons();
    const std::string id = m_name.isEmpty() ? m_lesson.id : m_name.toStdString();
    const auto at = std::ranges::find(course, id, &Lesson::id) - course.begin();
    const auto other = at + direction;
    return at < countOf(course) && other >= 0 && other < countOf(course) ? &course[other] : nullptr;
}

void LessonPlayer::back()
{
    if (!isActive() || m_index > 0)
        return goTo(m_index - 1);
    // One click too many at the end of a lesson must be easy to take back.
    if (const Lesson* before = neighbour(-1))
        start(*before, toQString(before->id), countOf(before->steps) - 1);
}

void LessonPlayer::next()
{
    if (!isActive())
        return;
    if (m_asking)
        reveal();
    else if (m_index + 1 < countOf(m_lesson.steps))
        goTo(m_index + 1);
    else if (const Lesson* following = followingLesson())
        start(*following, toQString(following->id), 0);
    else
        leave();
}

void LessonPlayer::advance()
{
    if (!isActive())
        return;
    if (m_staged->solution && !m_goal.met && !m_solutionShown)
        solve();
    // As with slides, a click past the end must not drop the class out of the presentation.
    else if (m_asking || m_index + 1 < countOf(m_lesson.steps) || followingLesson() != nullptr)
        next();
}

void LessonPlayer::reveal()
{
    if (!std::exchange(m_asking, false))
        return;
    remember(true);
    record([this](LessonRecord& lesson) { lesson.noteShown(m_index, *m_staged); });
    emit stepChanged();
    emit stateChanged();
}

void LessonPlayer::guess(double number, const QString& words)
{
    if (!m_asking || !m_staged->question)
        return;
    record([&](LessonRecord& lesson) { lesson.noteGuess(m_index, *m_staged, number); });
    m_guess = {words, m_staged->question->accepts(number), number, m_guess.has_value()};
    if (m_guess->right || m_guess->isSecondTry)
        reveal();
    else
        showHint();
}

QString LessonPlayer::hint() const
{
    if (!isActive())
        return {};
    return toQString(m_guess ? hintForGuess(*m_staged, m_guess->number) : m_staged->step.hint);
}

void LessonPlayer::showHint()
{
    m_hintShown = true;
    emit stateChanged();
}

void LessonPlayer::solve()
{
    if (!isActive() || !m_staged->solution)
        return;
    m_solutionShown = true;
    record([this](LessonRecord& lesson) { lesson.noteShown(m_index, *m_staged); });
    Scenario solved = *m_staged->solution;
    solved.name = title();
    m_window.workspace().document().edit(tr("Show the solution"), [&](Scenario& scenario) { scenario = solved; });
}

} // namespace warpfit
