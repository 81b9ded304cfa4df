#include "widgets/lessons/question_sheet.h"

#include "model/base/typed_value.h"
#include "model/base/words.h"
#include "model/lessons/lesson_json.h"
#include "widgets/code/code_view.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/controls/box_message.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace warpfit {

QuestionSheet::QuestionSheet(Place place)
    : m_setting(new BoundedLabel(place == Place::Window ? 5 : 10)), m_code(snippetView()), m_given(new BoundedLabel(8)),
      m_question(new BoundedLabel(4)), m_numberRow(new QWidget), m_number(new QLineEdit), m_unit(plainLabel()),
      m_check(new QPushButton(tr("Check", "an answer"))),
      m_help(new BoundedLabel(place == Place::Window ? 4 : 8, QPalette::Link))
{
    setObjectName(QStringLiteral("lesson-question"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFont(scaledFont(font(), place == Place::Window ? 1.3 : 1.1));
    m_given->setFont(scaledFont(font(), 0.9));
    m_given->setBackgroundRole(QPalette::Window);
    m_given->setAutoFillBackground(true);
    m_given->setMargin(10);
    m_question->setFont(scaledFont(font(), 1.25, true));

    m_code->setObjectName(QStringLiteral("lesson-question-code"));
    m_help->setObjectName(QStringLiteral("lesson-help"));
    m_help->hide();

    m_number->setObjectName(QStringLiteral("lesson-guess"));
    m_number->setAccessibleName(tr("Your answer"));
    m_number->setPlaceholderText(tr("Your answer"));
    m_number->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_check->setAccessibleName(m_check->text());
    auto* row = new QHBoxLayout(m_numberRow);
    row->setContentsMargins({});
    row->addWidget(m_number);
    row->addWidget(m_unit);
    row->addWidget(m_check);
    row->addStretch();
    connect(m_number, &QLineEdit::returnPressed, this, &QuestionSheet::submitNumber);
    connect(m_check, &QPushButton::clicked, this, &QuestionSheet::submitNumber);
    connect(m_number, &QLineEdit::textChanged, this,
            [this] { m_check->setEnabled(!m_number->text().trimmed().isEmpty()); });
    m_check->setEnabled(false);

    auto* column = new QVBoxLayout;
    column->setSpacing(14);
    column->addStretch();
    for (QWidget* part : std::array<QWidget*, 5>{m_setting, m_code, m_given, m_question, m_numberRow})
        column->addWidget(part);
    auto* choices = new QVBoxLayout;
    choices->setSpacing(8);
    for (int index = 0; index < mostLessonChoices; ++index) {
        QPushButton* button = m_choices.emplace_back(new QPushButton);
        button->setObjectName(QStringLiteral("lesson-choice-%1").arg(index + 1));
        button->setAutoDefault(true);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button, &QPushButton::clicked, this, [=, this] { emit guessed(index, button->accessibleName()); });
        choices->addWidget(button);
    }
    column->addLayout(choices);
    column->addWidget(m_help);
    column->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->addStretch(1);
    layout->addLayout(column, 10);
    layout->addStretch(1);
}

void QuestionSheet::ask(const QString& setting, const StagedQuestion& question, const QString& code)
{
    showIfAny(*m_code, code);
    m_help->hide();
    m_wrongNumber.reset();
    QStringList given;
    for (const std::string& line : question.given)
        given << toQString(line);
    m_setting->setText(setting);
    showIfAny(*m_given, given.join(u'\n'));
    m_question->setText(toQString(question.question));
    m_numberRow->setVisible(question.choices.empty());
    m_numberRow->setEnabled(true);
    m_number->clear();
    m_number->setAccessibleDescription(m_question->text());
    m_unit->setText(toQString(question.unit));
    for (int index = 0; index < countOf(m_choices); ++index) {
        const QString words = index < countOf(question.choices) ? toQString(question.choices[index]) : QString();
        m_choices[index]->setText(menuText(words));
        m_choices[index]->setAccessibleName(words);
        m_choices[index]->setVisible(!words.isEmpty());
        m_choices[index]->setEnabled(true);
    }
    // A choice with the focus would look like the answer; Tab reaches them.
    setFocusProxy(question.choices.empty() ? m_number : nullptr);
}

void QuestionSheet::showHelp(const QString& words, std::optional<double> wrongGuess)
{
    if (m_help->isVisibleTo(this) && m_help->text() == words)
        return;
    showIfAny(*m_help, words);
    m_number->setAccessibleDescription(words.isEmpty() ? m_question->text() : words);
    if (words.isEmpty())
        return;
    // First, or a disabled choice would hand its focus to the next, which would then look like the answer.
    setFocus();
    m_number->selectAll();
    for (int index = 0; index < countOf(m_choices); ++index)
        m_choices[index]->setEnabled(wrongGuess != index);
    m_wrongNumber = wrongGuess;
}

void QuestionSheet::finish(const QString& verdict)
{
    showIfAny(*m_help, verdict);
    m_numberRow->setEnabled(false);
    for (QPushButton* choice : m_choices)
        choice->setEnabled(false);
}

void QuestionSheet::submitNumber()
{
    const QString typed = toQString(withHalfWidthCharacters(m_number->text().toStdString()))
                              .remove(u'%')
                              .remove(m_unit->text())
                              .trimmed();
    constexpr double largestGuess = 1e12;
    const double guess = typedNumber(typed.toStdString()).value_or(-1);
    if (guess < 0 || guess > largestGuess)
        return showBoxMessage(*m_number, Text("Type one number that is 0 or more. Leave out the unit."));
    // Pressing Enter twice must not use up the second try.
    if (m_wrongNumber == guess)
        return showBoxMessage(*m_number, Text("You have already tried this number."));
    const QString words = (typed + u' ' + m_unit->text()).trimmed().replace(QStringLiteral(" %"), QStringLiteral("%"));
    emit guessed(guess, words);
}

} // namespace warpfit
