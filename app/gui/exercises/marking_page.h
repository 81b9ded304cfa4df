#pragma once

#include "app/gui/document/background_runner.h"
#include "model/exercises/marking.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTableView;

namespace warpfit {

class MarksTable;
struct LessonPile;

/// A class's answers against the dialog's sheet. They are marked again whenever the sheet changes.
class MarkingPage : public QWidget {
    Q_OBJECT

public:
    explicit MarkingPage(QWidget* parent = nullptr);

    /// The class list may be null.
    void setRecipe(SheetRecipe recipe, std::shared_ptr<const Roster> roster = nullptr);
    /// Names the column for Canvas, and heads each student's feedback.
    void setTitle(Text title) { m_title = std::move(title); }

private:
    void openAnswers(const QString& path);
    void mark();
    Text title() const;
    void enableSaving(bool enabled);
    std::string feedbackZip() const;
    void showMarks(const Result<std::shared_ptr<const ClassMarks>>& marks);
    void showFeedback(int student);

    SheetRecipe m_recipe;
    std::shared_ptr<const Roster> m_roster;
    Text m_title;
    std::shared_ptr<const ClassAnswers> m_answers;
    std::shared_ptr<const LessonPile> m_lessonAnswers; ///< In place of those, where they were opened last
    QLabel* m_summary;
    MarksTable* m_marks;
    QTableView* m_table;
    QPlainTextEdit* m_feedback;
    QPushButton* m_save = nullptr;
    QPushButton* m_saveForCanvas = nullptr;
    QPushButton* m_saveFeedback = nullptr;
    BackgroundRunner* m_reader;
    BackgroundRunner* m_runner;
};

} // namespace warpfit
