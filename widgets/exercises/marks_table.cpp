#include "widgets/exercises/marks_table.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

namespace warpfit {
namespace {

QVariant answerData(const MarkedAnswer& answer, int role)
{
    const auto verdict = static_cast<std::size_t>(answer.verdict);
    switch (role) {
    case Qt::DisplayRole:
        return QString(std::array{"✓ ", "✗ ", "–", "? "}[verdict]) + toQString(shortened(answer.given, 12));
    case Qt::ForegroundRole:
        return std::array{theme().good, theme().danger, theme().muted, theme().text}[verdict];
    case Qt::ToolTipRole:
        return answer.verdict == Verdict::Right ? QVariant() : plainTip(toQString(feedbackText(answer)));
    default:
        return {};
    }
}

} // namespace

void MarksTable::setMarks(std::shared_ptr<const ClassMarks> marks)
{
    beginResetModel();
    m_marks = std::move(marks);
    endResetModel();
}

int MarksTable::rowCount(const QModelIndex& parent) const
{
    return m_marks && !parent.isValid() ? countOf(m_marks->students) : 0;
}

int MarksTable::columnCount(const QModelIndex& parent) const
{
    return m_marks && !parent.isValid() ? Answers + countOf(m_marks->students.front().answers) : 0;
}

QVariant MarksTable::data(const QModelIndex& index, int role) const
{
    const MarkedStudent& student = m_marks->students[index.row()];
    if (index.column() >= Answers)
        return answerData(student.answers[index.column() - Answers], role);
    if (role != Qt::DisplayRole)
        return {};
    return index.column() == Name ? toQString(shortened(student.label(), 100))
                                  : toQString(Text("{} of {}", student.score(), student.answers.size()));
}

QVariant MarksTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section >= columnCount())
        return {};
    if (section < Answers)
        return section == Name ? tr("Student") : tr("Score");
    const MarkedAnswer& answer = m_marks->students.front().answers[section - Answers];
    return answer.step ? toQString(answer.heading()) : tr("Q%1").arg(answer.exercise);
}

} // namespace warpfit
