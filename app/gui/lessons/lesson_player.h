#pragma once

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/background_runner.h"
#include "model/lessons/lesson_answers.h"

namespace warpfit {

class MainWindow;

/// Where the student is in a lesson. It puts each step's scenario into the document, and checks the goal as that
/// changes. What the window then shows and hides is LessonStage's business.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    struct Guess {
        QString words;
        bool right = false;
        double number = 0; ///< In the question's unit, or the index of the choice
        bool isSecondTry = false;
    };

    explicit LessonPlayer(MainWindow& window);

    /// Asks about unsaved work first. Progress is kept under `name`, unless that is empty; without a step, the lesson
    /// goes on where it was left. `started` is called once the step shows.
    void start(Lesson lesson, const QString& name, std::optional<int> step = {}, const Then& started = {});
    void leave();
    void goTo(int index);
    void back();
    /// Reveals a hidden answer, or else goes on: after the last step, to the next lesson of the course.
    void next();
    /// For a clicker: as next(), but an open goal is solved first.
    void advance();
    void reveal();
    /// The first wrong guess gets a hint and another try. Any other reveals the answer.
    void guess(double number, const QString& words);
    void showHint();
    void solve();

    bool isActive() const { return m_staged != nullptr; }
    // These need an active lesson.
    const Lesson& lesson() const { return m_lesson; }
    /// In the window's language, as is the staged step.
    std::string title() const;
    /// As given to start(): a file's path, an id of the course, or nothing.
    const QString& name() const { return m_name; }
    const StagedStep& staged() const { return *m_staged; }
    int index() const { return m_index; }
    const Lesson* followingLesson() const { return neighbour(1); }

    bool isAsking() const { return m_asking; }
    bool showsHint() const { return m_hintShown; }
    /// For the wrong guess, if there was one, or else the step's own. It may be empty.
    QString hint() const;
    const std::optional<Guess>& lastGuess() const { return m_guess; }
    const GoalState& goal() const { return m_goal; }

signals:
    /// Another step, or none; or the answer was revealed.
    void stepChanged();
    /// That, or only the words.
    void stateChanged();

private:
    const Lesson* neighbour(int direction) const;
    bool enter(int index);
    void followDocument();
    void remember(bool done);
    void record(const std::function<void(LessonRecord&)>& change);

    MainWindow& m_window;
    BackgroundRunner m_runner;
    Lesson m_lesson;
    QString m_name;
    int m_index = 0;
    std::shared_ptr<const StagedStep> m_staged;
    std::optional<Gpu> m_studentGpu;
    std::optional<Nanoseconds> m_pendingCursorNs;
    std::optional<Guess> m_guess;
    GoalState m_goal;
    bool m_asking = false;
    bool m_hintShown = false;
    bool m_solutionShown = false;
    bool m_entering = false;
};

} // namespace warpfit
