#include "model/courseware/quiz_report.h"

#include "model/base/json.h"
#include "model/base/words.h"
#include "model/courseware/report_layout.h"

#include <algorithm>
#include <map>

namespace warpfit {
namespace {

struct FoundReport {
    char separator = ',';
    CsvRow heading;
    ReportLayout layout;
};

/// A report that has been through a spreadsheet may have another separator, and a title above it.
std::optional<FoundReport> findReportHeading(std::string_view source)
{
    constexpr int mostRowsAbove = 10;
    std::optional<FoundReport> found;
    for (const char separator : {',', ';', '\t', '|'}) {
        int rows = 0;
        // A quote that never closes is the wrong separator's doing here, or else is reported when the rows are read.
        std::ignore = forEachCsvRow(source, separator, [&](const CsvRow& row) {
            auto layout = canvasLayout(row);
            if (!layout)
                layout = moodleLayout(row);
            if (layout && (!found || layout->questions.size() > found->layout.questions.size()))
                found = FoundReport{separator, row, *layout};
            return !layout && ++rows < mostRowsAbove;
        });
    }
    return found;
}

class QuizReportReader {
public:
    explicit QuizReportReader(const FoundReport& found) : m_heading(found.heading), m_layout(found.layout)
    {
        m_report.platform = m_layout.platform;
        m_report.headingLine = m_heading.line;
        m_report.studentHeadings = studentCells(m_heading);
    }

    void addRow(const CsvRow& row)
    {
        if (row.line <= m_heading.line || row.cells == m_heading.cells || isSummary(row))
            return;
        checkLength(row);
        QuizAttempt attempt{row.line, studentCells(row)};
        if (m_layout.platform == CoursePlatform::Moodle) {
            if (m_layout.stateColumn >= 0 && cell(row, m_layout.stateColumn).empty())
                throw Error{linePlace(row.line), Text("This attempt has no state, as in a report of all tries."),
                            Text("In Moodle's report, set \"Which tries\" to \"Last try\", and download it again.")};
            attempt.finished = isFinishedInMoodle(cell(row, m_layout.stateColumn), cell(row, m_layout.gradeColumn));
        }
        for (const QuestionColumns& columns : m_layout.questions) {
            const std::string_view given = cell(row, columns.response);
            if (isDash(cell(row, columns.text)))
                continue;
            const int question = questionOf(columns, row);
            if (!given.empty() || columns.points < 0 || !cell(row, columns.points).empty())
                attempt.responses.push_back({question, std::string(isDash(given) ? "" : given)});
        }
        m_report.attempts.push_back(std::move(attempt));
    }

    QuizReport finish() { return std::move(m_report); }

private:
    static std::string_view cell(const CsvRow& row, int column)
    {
        return column >= 0 && column < countOf(row.cells) ? withoutSpaces(row.cells[column]) : std::string_view();
    }

    /// An apostrophe keeps a spreadsheet from reading it as a formula.
    static bool isDash(std::string_view words) { return words == "-" || words == "'-"; }

    std::vector<std::string> studentCells(const CsvRow& row) const
    {
        std::vector<std::string> cells;
        for (int column = 0; column < m_layout.studentColumns; ++column)
            cells.emplace_back(cell(row, column));
        return cells;
    }

    /// Such as "Overall average", in any language: a label with no student, state or answer beside it.
    bool isSummary(const CsvRow& row) const
    {
        if (!cell(row, m_layout.stateColumn).empty())
            return false;
        for (int column = 1; column < m_layout.studentColumns; ++column) {
            if (!cell(row, column).empty())
                return false;
        }
        return m_layout.stateColumn >= 0 || std::ranges::all_of(m_layout.questions, [&](const QuestionColumns& one) {
                   return cell(row, one.response).empty();
               });
    }

    /// The platforms write every cell, so any other length would put answers under the wrong questions.
    void checkLength(const CsvRow& row) const
    {
        const bool isLong = std::any_of(row.cells.begin() + std::min(countOf(row.cells), countOf(m_heading.cells)),
                                        row.cells.end(), [](const std::string& extra) { return !extra.empty(); });
        if (isLong || countOf(row.cells) <= m_layout.questions.back().response)
            throw Error{
                linePlace(row.line),
                Text("This row has {} cells, and the heading has {}.", row.cells.size(), m_heading.cells.size()),
                Text("The file was changed or cut short: download it again.")};
    }

    int questionOf(const QuestionColumns& columns, const CsvRow& row)
    {
        const std::string_view text = columns.text >= 0 ? cell(row, columns.text) : std::string_view();
        const auto [known, isNew] =
            m_questions.try_emplace({columns.response, std::string(text)}, countOf(m_report.questions));
        if (isNew)
            m_report.questions.push_back({columns.position, columns.text >= 0 ? std::string(text) : columns.heading});
        return known->second;
    }

    const CsvRow& m_heading;
    const ReportLayout& m_layout;
    QuizReport m_report;
    std::map<std::pair<int, std::string>, int> m_questions; ///< By column, and by the text in the row
};

} // namespace

std::optional<QuizReport> readQuizReport(std::string_view source)
{
    const std::optional<FoundReport> found = findReportHeading(source);
    if (!found)
        return std::nullopt;
    QuizReportReader reader(*found);
    orThrow(forEachCsvRow(source, found->separator, [&](const CsvRow& row) {
        reader.addRow(row);
        return true;
    }));
    return reader.finish();
}

} // namespace warpfit
