#pragma once

#include "model/lessons/staging.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace warpfit {

class CodeView;

/// A prediction, in the place of all that would give its answer away. It never holds the answer itself.
class QuestionSheet : public QWidget {
    Q_OBJECT

public:
    /// A dialog has smaller type, and leaves the rest of its width to other things, so its words take more lines.
    enum class Place : std::uint8_t { Window, Dialog };

    explicit QuestionSheet(Place place = Place::Window);

    void ask(const QString& setting, const StagedQuestion& question, const QString& code = {});
    /// Under the question. A choice that was a wrong guess cannot be chosen again.
    void showHelp(const QString& words, std::optional<double> wrongGuess);
    /// Leaves the question on show, and takes no more answers until the next one.
    void finish(const QString& verdict);

signals:
    /// A number in the question's unit, or a choice's index; and the same in words.
    void guessed(double guess, const QString& words);

private:
    void submitNumber();

    QLabel* m_setting;
    CodeView* m_code;
    QLabel* m_given;
    QLabel* m_question;
    QWidget* m_numberRow;
    QLineEdit* m_number;
    QLabel* m_unit;
    QPushButton* m_check;
    QLabel* m_help;
    std::vector<QPushButton*> m_choices;
    std::optional<double> m_wrongNumber;
};

} // namespace warpfit
