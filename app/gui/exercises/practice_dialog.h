#pragma once

#include "app/gui/exercises/practice_run.h"

#include <QDialog>

class QLabel;
class QTextBrowser;

namespace warpfit {

class GpuChooser;
class KindChooser;
class MainWindow;
class QuestionSheet;

/// Fresh exercises for a student, with hints, the slip behind a wrong answer, and the working.
class PracticeDialog : public QDialog {
    Q_OBJECT

public:
    PracticeDialog(MainWindow& window, std::uint32_t seed);

    const PracticeRun& run() const { return m_run; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* buildChoices();
    QLayout* buildButtons();
    void askNext();
    void takeGuess(double guess, const QString& words);
    void finish(const Text& verdict);
    void showState();
    void openInWindow();

    MainWindow& m_window;
    PracticeRun m_run;
    Text m_problem; ///< Why there is no exercise
    KindChooser* m_kinds;
    GpuChooser* m_gpus;
    QuestionSheet* m_sheet;
    QTextBrowser* m_help;
    QLabel* m_score;
    QPushButton* m_hint = nullptr;
    QPushButton* m_working = nullptr;
    QPushButton* m_open = nullptr;
    QPushButton* m_next = nullptr;
};

/// Teach > Practice.
void addPractice(MainWindow& window);

} // namespace warpfit
