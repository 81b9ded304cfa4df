#include "model/exercises/quiz_answers.h"

#include "model/base/json.h"
#include "model/exercises/answer_layout.h"
#include "model/exercises/exercise.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace warpfit {
namespace {

/// The 3 of "3. On the A100", "Your answer to exercise 3" or "第 3 题". 0 where the text has no such number.
int exerciseNamedIn(std::string_view text)
{
    constexpr std::size_t mostBytesToNumber = 200;
    text = text.substr(0, mostBytesToNumber);
    const char* digits = "0123456789";
    for (auto start = text.find_first_of(digits); start != std::string_view::npos;
         start = text.find_first_of(digits, text.find_first_not_of(digits, start))) {
        const std::string before = lowerCase(withoutSpaces(text.substr(0, start)));
        const auto endsWithWord = [&](std::string_view word) {
            return before.ends_with(word) && (before == word || foldName(word).empty() ||
                                              foldName(before.substr(before.size() - word.size() - 1, 1)).empty());
        };
        int number = 0;
        std::from_chars(text.data() + start, text.data() + text.size(), number);
        if (std::ranges::any_of(
                std::array{"exercise", "question", "problem", "task", "ex.", "q", "习题", "练习", "题目", "第"},
                endsWithWord))
            return number;
    }
    return exerciseNumber(text);
}

/// Paper sheets ask for the limit beside the blocks, and it is not marked.
bool asksOnlyForLimit(std::string_view text)
{
    const std::string words = lowerCase(text);
    const auto has = [&](std::string_view word) { return words.find(word) != std::string::npos; };
    return (has("limit") || has("限制")) && !has("block") && !has("线程块");
}

/// Canvas's own id, or the school's. The ids after these are the section's, in whatever language.
bool isCanvasUserId(std::string_view heading, int column)
{
    return column < 2 || (column == 2 && foldName(heading).find("sis") != std::string::npos);
}

/// The first few, and how many more.
Text fewOf(std::vector<Text> items)
{
    constexpr int mostNamed = 5;
    if (const int more = countOf(items) - mostNamed; more > 0) {
        items.resize(mostNamed);
        items.push_back(Text("{} more", more));
    }
    return listText(items);
}

class ReportedClass {
public:
    explicit ReportedClass(const QuizReport& report) : m_report(report)
    {
        m_answers.platform = report.platform;
        findStudentColumns();
        for (const ReportedQuestion& question : report.questions) {
            m_codes.push_back(findQuestionCode(question.text));
            m_named.push_back(exerciseNamedIn(question.text));
        }
        const auto repeats = [&](const QuizAttempt& attempt) { return repeatsExercise(attempt); };
        if (std::ranges::any_of(m_codes, [](const auto& code) { return code.has_value(); }))
            m_numbering = std::ranges::any_of(report.attempts, repeats) ? Numbering::ByDraw : Numbering::ByCode;
        else if (std::ranges::any_of(m_named, [](int number) { return number > 0; }))
            m_numbering = Numbering::ByText;
    }

    ClassAnswers read()
    {
        for (const QuizAttempt& attempt : m_report.attempts) {
            if (attempt.finished)
                addAttempt(attempt);
        }
        if (m_answers.students.empty() || m_exercises.empty())
            throw Error{linePlace(m_report.headingLine), Text("This report has no finished attempt."),
                        Text("Download it again once the students have submitted.")};
        m_answers.exercises.assign(m_exercises.begin(), m_exercises.end());
        noteUnfinished();
        noteQuestions();
        return std::move(m_answers);
    }

private:
    enum class Numbering : std::uint8_t { ByCode, ByDraw, ByText, ByPosition };

    /// In a language whose headings are not known, each platform still begins with the same columns.
    void findStudentColumns()
    {
        const std::vector<std::string>& headings = m_report.studentHeadings;
        const bool isMoodle = m_report.platform == CoursePlatform::Moodle;
        const bool isAnonymous = !headings.empty() && foldName(headings[0]).starts_with("section");
        for (int column = 0; column < countOf(headings); ++column) {
            const bool isFixedName = !isAnonymous && column < (isMoodle ? 2 : 1) && idRank(headings[column]) == 0;
            if (headsNames(headings[column]) || isFixedName)
                m_nameColumns.push_back(column);
            else if (isMoodle ? idRank(headings[column]) > 0 : !isAnonymous && isCanvasUserId(headings[column], column))
                m_idColumns.push_back(column);
            else if (isMoodle || isAmong(foldName(headings[column]), {"section", "sectionnames"}))
                m_detailColumns.push_back(column);
        }
        std::ranges::stable_sort(m_idColumns, {}, [&](int column) {
            return idRank(headings[column]) > 0 ? idRank(headings[column]) : idRank("ID");
        });
        m_answers.idHeadings = cellsAt(headings, m_idColumns);
        m_answers.detailHeadings = cellsAt(headings, m_detailColumns);
    }

    static std::vector<std::string> cellsAt(const std::vector<std::string>& cells, const std::vector<int>& columns)
    {
        std::vector<std::string> chosen;
        std::ranges::transform(columns, std::back_inserter(chosen), [&](int column) { return cells[column]; });
        return chosen;
    }

    /// Canvas has columns for every variant, so a blank one beside another of its exercise is taken as not drawn.
    std::vector<QuizResponse> responsesOf(const QuizAttempt& attempt) const
    {
        if (m_report.platform == CoursePlatform::Moodle)
            return attempt.responses;
        std::set<int> covered;
        for (const QuizResponse& response : attempt.responses) {
            if (const auto& code = m_codes[response.question]; code && !response.given.empty())
                covered.insert(code->exercise);
        }
        std::vector<QuizResponse> drawn;
        for (const QuizResponse& response : attempt.responses) {
            const std::optional<QuestionCode>& code = m_codes[response.question];
            if (!code || !response.given.empty() || covered.insert(code->exercise).second)
                drawn.push_back(response);
        }
        return drawn;
    }

    bool repeatsExercise(const QuizAttempt& attempt) const
    {
        std::set<int> seen;
        return std::ranges::any_of(responsesOf(attempt), [&](const QuizResponse& response) {
            const std::optional<QuestionCode>& code = m_codes[response.question];
            return code && !seen.insert(code->exercise).second;
        });
    }

    StudentAnswers studentOf(const QuizAttempt& attempt) const
    {
        StudentAnswers student{.line = attempt.line,
                               .ids = cellsAt(attempt.student, m_idColumns),
                               .details = cellsAt(attempt.student, m_detailColumns)};
        for (const std::string& part : cellsAt(attempt.student, m_nameColumns))
            student.name += (student.name.empty() || part.empty() ? "" : " ") + part;
        if (student.name.empty())
            student.name = surestId(student.ids).empty() ? "(" + linePlace(attempt.line) + ")" : surestId(student.ids);
        return student;
    }

    /// 0 for a question that is no exercise.
    int numberOf(int question, const StudentAnswers& soFar) const
    {
        const std::optional<QuestionCode>& code = m_codes[question];
        switch (m_numbering) {
        case Numbering::ByCode:
            return code ? code->exercise : 0;
        case Numbering::ByDraw:
            return code ? countOf(soFar.drawn) + 1 : 0;
        case Numbering::ByText:
            return asksOnlyForLimit(m_report.questions[question].text) ? 0 : m_named[question];
        case Numbering::ByPosition:
            break;
        }
        return m_report.questions[question].position;
    }

    void addAttempt(const QuizAttempt& attempt)
    {
        StudentAnswers student = studentOf(attempt);
        std::set<int> numbers;
        for (const QuizResponse& response : responsesOf(attempt)) {
            const ReportedQuestion& question = m_report.questions[response.question];
            const int number = numberOf(response.question, student);
            if (number == 0 || !numbers.insert(number).second) {
                m_passedOver.insert(question.text);
                continue;
            }
            if (number > mostExercises)
                throw Error{linePlace(attempt.line),
                            Text("No sheet has an exercise {}: the limit is {}.", number, mostExercises),
                            Text("Check that this is the right quiz's report.")};
            if (const std::optional<QuestionCode>& code = m_codes[response.question])
                student.drawn.emplace(number, *code);
            else if (m_numbering == Numbering::ByPosition)
                m_answers.unnumberedQuestions.try_emplace(number, question.text);
            if (!response.given.empty())
                student.cells.emplace(number, response.given);
        }
        m_exercises.merge(numbers);
        if (++m_attempts * countOf(m_exercises) > mostAnswersToMark || countOf(m_answers.students) == mostStudents)
            throw Error{"",
                        Text("This is over the limit of {} students or {} answers.", mostStudents, mostAnswersToMark),
                        Text("Download the report for one group at a time.")};
        addToStudent(std::move(student));
    }

    /// Names are shared, so only ids make two attempts one student's.
    void addToStudent(StudentAnswers attempt)
    {
        const bool hasId = !surestId(attempt.ids).empty();
        const auto known = hasId ? m_byIds.find(attempt.ids) : m_byIds.end();
        if (known != m_byIds.end()) {
            m_answers.students[known->second].otherAttempts.push_back(std::move(attempt));
            return;
        }
        if (hasId)
            m_byIds.emplace(attempt.ids, countOf(m_answers.students));
        else if (const auto [first, isNew] = m_lineByName.emplace(attempt.name, attempt.line); !isNew)
            m_answers.notes.push_back(Text("\"{}\" is on lines {} and {}; both are marked.", shortened(attempt.name),
                                           first->second, attempt.line));
        m_answers.students.push_back(std::move(attempt));
    }

    void noteUnfinished()
    {
        std::vector<Text> names;
        std::set<std::vector<std::string>> named;
        for (const QuizAttempt& attempt : m_report.attempts) {
            const StudentAnswers student = studentOf(attempt);
            if (!attempt.finished && !m_byIds.contains(student.ids) && named.insert(attempt.student).second)
                names.push_back(Text("\"{}\" (line {})", shortened(student.name, 30), attempt.line));
        }
        if (!names.empty())
            m_answers.notes.push_back(Text::counted(countOf(names), "{} student has no finished attempt to mark: {}.",
                                                    "{} students have no finished attempt to mark: {}.", names.size(),
                                                    fewOf(names)));
    }

    void noteQuestions()
    {
        std::vector<Text> texts;
        for (const std::string& text : m_passedOver)
            texts.push_back(Text("\"{}\"", shortened(text, 30)));
        if (!texts.empty())
            m_answers.notes.push_back(Text::counted(countOf(texts), "The question {} is not marked.",
                                                    "The questions {} are not marked.", fewOf(texts)));
        if (m_numbering == Numbering::ByDraw)
            m_answers.notes.push_back(Text("Some students got two variants of one exercise, so each student's "
                                           "exercises are numbered in the report's order."));
    }

    const QuizReport& m_report;
    std::vector<int> m_nameColumns;
    std::vector<int> m_idColumns;
    std::vector<int> m_detailColumns;
    std::vector<std::optional<QuestionCode>> m_codes; ///< For each of the report's questions
    std::vector<int> m_named;                         ///< Likewise: the exercise that its text names
    Numbering m_numbering = Numbering::ByPosition;
    ClassAnswers m_answers;
    std::set<int> m_exercises;
    std::set<std::string> m_passedOver;
    std::map<std::vector<std::string>, int> m_byIds;
    std::map<std::string, int> m_lineByName; ///< Of students without ids
    std::int64_t m_attempts = 0;
};

} // namespace

ClassAnswers answersOfReport(const QuizReport& report)
{
    return ReportedClass(report).read();
}

} // namespace warpfit
