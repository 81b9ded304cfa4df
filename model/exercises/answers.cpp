#include "model/exercises/answers.h"

#include "model/base/utf8.h"
#include "model/base/words.h"
#include "model/exercises/answer_layout.h"
#include "model/exercises/exercise.h"
#include "model/exercises/quiz_answers.h"
#include "model/exercises/student_index.h"

#include <map>
#include <set>
#include <utility>

namespace warpfit {
namespace {

class AnswerReader {
public:
    explicit AnswerReader(AnswerLayout layout) : m_layout(std::move(layout))
    {
        for (const auto& [column, number] : m_layout.exerciseColumns) {
            if (!m_layout.hasRowPerAnswer() && !noteExercise(number, m_layout.heading))
                throw Error{linePlace(m_layout.heading.line), Text("Two columns are headed exercise {}.", number),
                            Text("Rename or remove one.")};
        }
        for (const int column : m_layout.idColumns)
            m_answers.idHeadings.push_back(cell(m_layout.heading, column));
        for (const int column : m_layout.detailColumns)
            m_answers.detailHeadings.push_back(cell(m_layout.heading, column));
    }

    void addRow(const CsvRow& row)
    {
        const auto isFilled = [](const std::string& cell) { return !withoutSpaces(cell).empty(); };
        if (row.line <= m_layout.heading.line || std::ranges::none_of(row.cells, isFilled) ||
            row.cells == m_layout.heading.cells)
            return;
        const std::size_t columns = m_layout.heading.cells.size();
        if (row.cells.size() > columns &&
            std::any_of(row.cells.begin() + countOf(m_layout.heading.cells), row.cells.end(), isFilled))
            throw Error{linePlace(row.line),
                        Text("This row has {} cells, and the heading has {}.", row.cells.size(), columns),
                        Text("Put double quotes around a name or an answer that holds the separator.")};
        StudentAnswers named{.line = row.line};
        for (const int column : m_layout.nameColumns)
            named.name += (named.name.empty() || cell(row, column).empty() ? "" : " ") + cell(row, column);
        for (const int column : m_layout.idColumns)
            named.ids.push_back(cell(row, column));
        for (const int column : m_layout.detailColumns)
            named.details.push_back(cell(row, column));
        if (isNoStudent(named, row)) {
            m_answers.notes.push_back(Text("Line {} is not a student's, and was left out.", row.line));
            return;
        }
        for (int column = 0; column < countOf(row.cells); ++column) {
            if (isFilled(row.cells[column]))
                m_filledColumns.insert(column);
        }
        if (m_layout.hasRowPerAnswer())
            addAnswer(named, row);
        else
            addStudent(named, row);
    }

    ClassAnswers finish()
    {
        if (m_answers.students.empty())
            throw Error{linePlace(m_layout.heading.line), Text("No answers follow the heading."),
                        Text("Add a row for each student.")};
        if (std::ssize(m_answers.students) * countOf(m_exercises) > mostAnswersToMark)
            throw Error{"", Text("This is over the limit of {} answers.", mostAnswersToMark), Text("Split the file.")};
        m_answers.exercises.assign(m_exercises.begin(), m_exercises.end());
        noteUnusedColumns();
        noteSplitStudents();
        return std::move(m_answers);
    }

private:
    static std::string cell(const CsvRow& row, int column)
    {
        return column < countOf(row.cells) ? std::string(withoutSpaces(row.cells[column])) : std::string();
    }

    static bool isNoStudent(const StudentAnswers& named, const CsvRow& row)
    {
        const auto hasDigit = [](const std::string& text) {
            return text.find_first_of("0123456789") != std::string::npos;
        };
        const std::string id = surestId(named.ids);
        const std::string& name = named.name.empty() ? id : named.name;
        // Such as a row of units under the heading, or the fence around a pasted table.
        if (name.find_first_not_of("`-") == std::string::npos && std::ranges::none_of(row.cells, hasDigit))
            return true;
        // Sum is a surname too.
        const bool hasOwnId = !named.name.empty() && hasDigit(id);
        return name.starts_with('#') ||
               (!hasOwnId &&
                isAmong(foldName(name), {"total",   "totals",     "grandtotal",     "sum",       "average",
                                         "mean",    "median",     "classaverage",   "classmean", "avg",
                                         "maximum", "minimum",    "pointspossible", "answerkey", "summe",
                                         "gesamt",  "mittelwert", "durchschnitt",   "moyenne",   "promedio"}));
    }

    void noteUnusedColumns()
    {
        constexpr std::size_t mostNamed = 20;
        for (const int column : m_layout.usedColumns())
            m_filledColumns.erase(column);
        std::vector<Text> names;
        for (const int column : m_filledColumns) {
            if (names.size() == mostNamed) {
                names.push_back(Text("{} more", m_filledColumns.size() - mostNamed));
                break;
            }
            const std::string heading = cell(m_layout.heading, column);
            names.push_back(heading.empty() ? Text("{} (no heading)", column + 1)
                                            : Text("\"{}\"", shortened(heading, 30)));
        }
        if (!names.empty())
            m_answers.notes.push_back(Text::counted(countOf(names), "The column {} was passed over. {}",
                                                    "The columns {} were passed over. {}", listText(names),
                                                    m_layout.hasRowPerAnswer()
                                                        ? Text("Ids need a heading such as Student ID.")
                                                        : Text("Answers need a heading such as Q1.")));
    }

    /// One name in two spellings, even in two that look alike, leaves two students who each lack rows.
    void noteSplitStudents()
    {
        constexpr std::size_t mostNamed = 6;
        std::vector<Text> names;
        for (const auto& [index, rows] : m_rowsByStudent) {
            const StudentAnswers& student = m_answers.students[index];
            if (rows < countOf(m_exercises) && surestId(student.ids).empty() && names.size() < mostNamed)
                names.push_back(Text("\"{}\" (line {})", shortened(student.name, 30), student.line));
        }
        if (names.size() > 1)
            m_answers.notes.push_back(Text("Some exercises have no row for {}. If two of these are one student, spell "
                                           "the name in the same way on each row.",
                                           listText(names)));
    }

    bool noteExercise(int number, const CsvRow& row)
    {
        if (number > mostExercises)
            throw Error{linePlace(row.line),
                        Text("No sheet has an exercise {}: the limit is {}.", number, mostExercises),
                        Text("Correct it, or give that column a heading in words.")};
        return m_exercises.insert(number).second;
    }

    /// A student with no name goes by their id.
    int newStudent(StudentAnswers named)
    {
        if (countOf(m_answers.students) == mostStudents)
            throw Error{linePlace(named.line), Text("This is over the limit of {} students.", mostStudents),
                        Text("Split the file.")};
        if (named.name.empty())
            named.name = surestId(named.ids).empty() ? "(" + linePlace(named.line) + ")" : surestId(named.ids);
        m_index.add(named, countOf(m_answers.students));
        m_answers.students.push_back(std::move(named));
        return countOf(m_answers.students) - 1;
    }

    void addStudent(const StudentAnswers& named, const CsvRow& row)
    {
        // Each row is marked by itself here, so a name that is shared is no error.
        const std::string id = surestId(named.ids);
        const std::vector<int> namesakes = m_index.named(named.name);
        const auto same = !id.empty()         ? m_index.find(named, m_answers.students)
                          : namesakes.empty() ? std::nullopt
                                              : std::optional(namesakes[0]);
        if (same) {
            m_answers.notesOnRepeats.push_back(countOf(m_answers.notes));
            m_answers.notes.push_back(Text("\"{}\" is on lines {} and {}; both are marked.",
                                           shortened(id.empty() ? named.name : id), m_answers.students[*same].line,
                                           row.line));
        }
        StudentAnswers& student = m_answers.students[newStudent(named)];
        for (const auto& [column, number] : m_layout.exerciseColumns) {
            if (std::string answer = cell(row, column); !answer.empty())
                student.cells[number] = std::move(answer);
        }
    }

    void mergeDetails(StudentAnswers& student, const StudentAnswers& row)
    {
        for (std::size_t column = 0; column < row.details.size(); ++column) {
            std::string& known = student.details[column];
            if (known.empty())
                known = row.details[column];
            else if (!row.details[column].empty() && row.details[column] != known && surestId(row.ids).empty() &&
                     m_doubtfulLines.insert(student.line).second)
                m_answers.notes.push_back(Text("\"{}\" has another \"{}\" on line {}, but is marked as one student. If "
                                               "these are two students, give each a Student ID.",
                                               shortened(student.name), shortened(m_answers.detailHeadings[column]),
                                               row.line));
        }
    }

    int studentOfRow(const StudentAnswers& named)
    {
        const std::optional<int> known = m_index.find(named, m_answers.students);
        if (!known) {
            if (const std::vector<int> namesakes = m_index.named(named.name); namesakes.size() == 1)
                m_answers.notes.push_back(
                    Text("\"{}\" has different ids on lines {} and {}, so these are two students.",
                         shortened(named.name), m_answers.students[namesakes[0]].line, named.line));
            return newStudent(named);
        }
        StudentAnswers& student = m_answers.students[*known];
        if (!named.name.empty() && std::ranges::count(m_index.named(named.name), *known) == 0)
            m_answers.notes.push_back(Text("\"{}\" on line {} has the id of \"{}\", so these are one student.",
                                           shortened(named.name), named.line, shortened(student.name)));
        for (std::size_t column = 0; column < named.ids.size(); ++column)
            student.ids[column] = student.ids[column].empty() ? named.ids[column] : student.ids[column];
        mergeDetails(student, named);
        m_index.add({.name = named.name.empty() ? student.name : named.name, .ids = named.ids}, *known);
        return *known;
    }

    void addAnswer(const StudentAnswers& named, const CsvRow& row)
    {
        const std::string label = cell(row, m_layout.numberColumn);
        const int number = exerciseNumber(label.ends_with(".0") ? label.substr(0, label.size() - 2) : label);
        // A spreadsheet saves a merged name in its first row only.
        if (!named.name.empty() || !surestId(named.ids).empty()) {
            const int before = std::exchange(m_lastStudent, studentOfRow(named));
            m_repeatsNames = m_repeatsNames || before == m_lastStudent;
        } else if (m_repeatsNames) {
            m_answers.notes.push_back(Text("Line {} names no student. It was given to \"{}\", from the line above.",
                                           row.line, shortened(m_answers.students[m_lastStudent].name)));
        }
        if (number == 0 || m_lastStudent < 0)
            throw Error{linePlace(row.line),
                        m_lastStudent < 0 ? Text("This row names no student.")
                                          : Text("\"{}\" is not an exercise's number.", shortened(label)),
                        Text("Give each row a student, a number such as 3 or Q3, and the answer.")};
        noteExercise(number, row);
        ++m_rowsByStudent[m_lastStudent];
        StudentAnswers& student = m_answers.students[m_lastStudent];
        const std::string answer = cell(row, m_layout.answerColumn);
        if (!answer.empty() && student.cells.try_emplace(number, answer).first->second != answer)
            throw Error{linePlace(row.line),
                        Text("\"{}\" has another answer to exercise {} above.", shortened(student.name), number),
                        Text("Keep the one that counts. If these are two students, give each a Student ID.")};
    }

    AnswerLayout m_layout;
    ClassAnswers m_answers;
    std::set<int> m_exercises;
    std::set<int> m_filledColumns;
    std::set<int> m_doubtfulLines; ///< Of the students who may be two
    std::map<int, int> m_rowsByStudent;
    StudentIndex m_index;
    int m_lastStudent = -1;
    bool m_repeatsNames = false; ///< Then a row without one is not a merged cell
};

} // namespace

std::string surestId(const std::vector<std::string>& ids)
{
    const auto id = std::ranges::find_if_not(ids, &std::string::empty);
    return id == ids.end() ? std::string() : *id;
}

Result<ClassAnswers> readAnswers(std::string_view source)
{
    const auto overLimit = [](std::int64_t bytes) {
        return Error{"", Text("This is over the limit of {} MiB for answers.", bytes / kib / kib),
                     Text("Split the file.")};
    };
    if (std::ssize(source) > mostQuizReportBytes)
        return failure(overLimit(mostQuizReportBytes));
    if (const auto line = firstLineNotUtf8(source))
        return failure({linePlace(*line), Text("This is not UTF-8 text, so names would be garbled."),
                        Text("Open it in your spreadsheet, and save as CSV UTF-8.")});
    return catchError([&] {
        const std::string plain = withPlainCharacters(source);
        if (const std::optional<QuizReport> report = readQuizReport(plain))
            return answersOfReport(*report);
        if (std::ssize(source) > mostAnswerFileBytes)
            throw overLimit(mostAnswerFileBytes);
        if (findQuestionCode(plain))
            throw Error{"", Text("This file has questions of a bank, but not the headings of a report of responses."),
                        Text("Download Moodle's Responses report with \"question text\", \"response\" and \"right "
                             "answer\" ticked, or Canvas's Student Analysis, and keep its columns as they are.")};
        const AnswerLayout layout = findAnswerLayout(plain);
        AnswerReader reader(layout);
        orThrow(forEachCsvRow(plain, layout.separator, [&](const CsvRow& row) {
            reader.addRow(row);
            return true;
        }));
        return reader.finish();
    });
}

} // namespace warpfit
