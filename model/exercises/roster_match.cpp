#include "model/exercises/roster_match.h"

#include "model/base/words.h"
#include "model/exercises/student_id.h"

#include <algorithm>
#include <set>

namespace warpfit {
namespace {

using StudentsByKey = std::map<std::string, std::set<int>>;

/// Without spaces: as it is written, and then starting from each later word. So "Wang, Wei" is also "Wei Wang".
std::vector<std::string> nameSpellings(std::string_view name)
{
    const std::string plain = comparableId(name);
    std::vector<std::string_view> words = splitList(plain, " ,");
    constexpr std::size_t mostSpellings = 8;
    std::vector<std::string> spellings(std::min(words.size(), mostSpellings));
    for (std::string& spelling : spellings) {
        for (const std::string_view word : words)
            spelling += word;
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    return spellings;
}

Text rowLabel(const StudentAnswers& row)
{
    const std::string id = surestId(row.ids);
    if (!row.file.empty())
        return Text("\"{}\" ({})", shortened(row.name, 40), row.file);
    return id.empty() || id == row.name
               ? Text("\"{}\" (line {})", shortened(row.name, 40), row.line)
               : Text("\"{}\" ({}, line {})", shortened(row.name, 40), shortened(id), row.line);
}

Text allOrFirstOf(std::vector<Text> items)
{
    constexpr int mostNamed = 50;
    if (const int more = countOf(items) - mostNamed; more > 0) {
        items.resize(mostNamed);
        items.push_back(Text("{} more", more));
    }
    return listText(items);
}

class RosterMatcher {
public:
    RosterMatcher(const Roster& roster, const ClassAnswers& answers)
        : m_roster(roster), m_answers(answers), m_byId(roster.idColumns.size() + 1)
    {
        m_match.rows.resize(roster.students.size());
        for (int index = 0; index < countOf(roster.students); ++index) {
            const ListedStudent& student = roster.students[index];
            m_byId[0][comparableId(student.id)].insert(index);
            for (std::size_t column = 0; column < roster.idColumns.size(); ++column)
                m_byId[column + 1][comparableId(student.cells[roster.idColumns[column]])].insert(index);
            const std::vector<std::string> spellings = nameSpellings(student.name);
            for (const std::string& spelling : spellings)
                m_byAnySpelling[spelling].insert(index);
            if (!spellings.empty())
                m_byName[spellings[0]].insert(index);
        }
        for (std::size_t column = 0; column <= answers.idHeadings.size(); ++column)
            m_pairedColumns.push_back(pairedColumn(column));
    }

    RosterMatch match()
    {
        std::vector<int> withoutId;
        for (int row = 0; row < countOf(m_answers.students); ++row) {
            const StudentAnswers& answers = m_answers.students[row];
            // An untouched row of the template; a platform's row is an attempt, even with no answer.
            if (answers.cells.empty() && !m_answers.platform && answers.file.empty())
                continue;
            if (const std::optional<int> student = studentById(answers))
                giveById(row, *student);
            else
                withoutId.push_back(row);
        }
        const std::vector<std::optional<int>> byId = m_match.rows;
        for (const int row : withoutId)
            giveByName(row, byId);
        noteTheRest();
        return std::move(m_match);
    }

private:
    /// The name counts as a last column of ids, since a column headed "Student" may hold either.
    static const std::string& idIn(const StudentAnswers& row, std::size_t column)
    {
        return column < row.ids.size() ? row.ids[column] : row.name;
    }

    std::optional<int> onlyStudentWith(std::size_t listColumn, const std::string& id) const
    {
        const auto found = m_byId[listColumn].find(comparableId(id));
        const bool isOne = !id.empty() && found != m_byId[listColumn].end() && found->second.size() == 1;
        return isOne ? std::optional(*found->second.begin()) : std::nullopt;
    }

    /// The list's column that knows the most of these ids. A platform's own number for one student can be another's
    /// student number, so numbers are looked up in that column alone.
    std::optional<std::size_t> pairedColumn(std::size_t column) const
    {
        std::optional<std::size_t> best;
        std::pair<std::ptrdiff_t, bool> bestMerit{0, true};
        for (std::size_t listColumn = 0; listColumn < m_byId.size(); ++listColumn) {
            const bool sameHeading = listColumn > 0 && column < m_answers.idHeadings.size() &&
                                     lowerCase(m_answers.idHeadings[column]) ==
                                         lowerCase(m_roster.headings[m_roster.idColumns[listColumn - 1]]);
            const auto isKnown = [&](const StudentAnswers& row) {
                return onlyStudentWith(listColumn, idIn(row, column)).has_value();
            };
            if (const std::pair merit{std::ranges::count_if(m_answers.students, isKnown), sameHeading};
                merit > bestMerit) {
                bestMerit = merit;
                best = listColumn;
            }
        }
        return best && numbersResponses(column, *best) ? std::nullopt : best;
    }

    std::optional<int> studentById(const StudentAnswers& row) const
    {
        bool hasUnknownId = false;
        for (std::size_t column = 0; column < m_pairedColumns.size(); ++column) {
            const std::string& id = idIn(row, column);
            if (id.empty() || !m_pairedColumns[column])
                continue;
            const bool isNumber = comparableId(id).find_first_not_of("0123456789") == std::string::npos;
            if (isNumber && hasUnknownId)
                continue;
            std::optional<int> student = onlyStudentWith(*m_pairedColumns[column], id);
            for (std::size_t listColumn = 0; !student && !isNumber && listColumn < m_byId.size(); ++listColumn)
                student = onlyStudentWith(listColumn, id);
            if (student)
                return student;
            hasUnknownId = true;
        }
        return std::nullopt;
    }

    /// Forms number their responses under "ID". Such a column is told by its disagreeing with most of the names.
    bool numbersResponses(std::size_t column, std::size_t listColumn) const
    {
        if (column == m_answers.idHeadings.size() || foldName(m_answers.idHeadings[column]) != "id")
            return false;
        int balance = 0;
        for (const StudentAnswers& row : m_answers.students) {
            const std::optional<int> student = onlyStudentWith(listColumn, row.ids[column]);
            if (const std::set<int> named = studentsNamed(row.name); student && !named.empty())
                balance += named.contains(*student) ? 1 : -1;
        }
        return balance < -1;
    }

    std::set<int> studentsNamed(std::string_view name) const
    {
        const std::vector<std::string> spellings = nameSpellings(name);
        for (const StudentsByKey* index : {&m_byName, &m_byAnySpelling}) {
            for (const std::string& spelling : spellings) {
                if (const auto found = index->find(spelling); found != index->end())
                    return found->second;
            }
        }
        return {};
    }

    void give(int row, int student)
    {
        if (const std::optional<int> earlier = m_match.rows[student]; earlier && !m_answers.students[row].file.empty())
            m_match.notes.push_back(Text("{} has answers in {} and in {}. The second is marked.",
                                         m_roster.students[student].label(), m_answers.students[*earlier].file,
                                         m_answers.students[row].file));
        else if (earlier)
            m_match.notes.push_back(Text("{} has answers on lines {} and {}. The later line is marked.",
                                         m_roster.students[student].label(), m_answers.students[*earlier].line,
                                         m_answers.students[row].line));
        m_match.rows[student] = row;
    }

    void giveById(int row, int student)
    {
        const StudentAnswers& answers = m_answers.students[row];
        const std::set<int> named = studentsNamed(answers.name);
        const std::vector<std::string> spellings = nameSpellings(m_roster.students[student].name);
        const auto isSpelling = [&](const std::string& spelling) {
            return std::ranges::count(spellings, spelling) > 0;
        };
        if (named.empty() || std::ranges::any_of(nameSpellings(answers.name), isSpelling))
            return give(row, student);
        // A mistyped id must not replace its owner's answers, nor mark another student against the wrong sheet.
        m_match.notes.push_back(Text("{} has the id of {}, but another student's name, and is not marked. Correct the "
                                     "id or the name.",
                                     rowLabel(answers), m_roster.students[student].label()));
    }

    void giveByName(int row, const std::vector<std::optional<int>>& byId)
    {
        const StudentAnswers& answers = m_answers.students[row];
        const std::set<int> named = studentsNamed(answers.name);
        if (named.size() > 1 && surestId(answers.ids).empty()) {
            m_match.notes.push_back(Text("{} is not marked, because {} students on the list have that name. Add the "
                                         "student's id.",
                                         rowLabel(answers), named.size()));
        } else if (named.size() != 1 || (byId[*named.begin()] && !surestId(answers.ids).empty())) {
            m_strangers.push_back(rowLabel(answers));
        } else if (const std::optional<int> other = byId[*named.begin()]; other && !answers.file.empty()) {
            m_match.notes.push_back(Text("{} is not marked, because {} has that student's id.", rowLabel(answers),
                                         m_answers.students[*other].file));
        } else if (other) {
            m_match.notes.push_back(Text("{} is not marked, because line {} has that student's id.", rowLabel(answers),
                                         m_answers.students[*other].line));
        } else {
            give(row, *named.begin());
            if (!surestId(answers.ids).empty())
                m_matchedByName.push_back(rowLabel(answers));
        }
    }

    void noteTheRest()
    {
        std::vector<Text> missing;
        for (std::size_t student = 0; student < m_match.rows.size(); ++student) {
            if (!m_match.rows[student])
                missing.push_back(m_roster.students[student].label());
        }
        if (!m_matchedByName.empty())
            m_match.notes.push_back(
                Text("Matched by name, because the id is not on the class list: {}.", allOrFirstOf(m_matchedByName)));
        if (!m_strangers.empty())
            m_match.notes.push_back(Text::counted(countOf(m_strangers),
                                                  "{} student is not on the class list, and is not marked: {}.",
                                                  "{} students are not on the class list, and are not marked: {}.",
                                                  m_strangers.size(), allOrFirstOf(m_strangers)));
        if (!missing.empty())
            m_match.notes.push_back(Text::counted(countOf(missing), "{} student on the class list has no answers: {}.",
                                                  "{} students on the class list have no answers: {}.", missing.size(),
                                                  allOrFirstOf(missing)));
    }

    const Roster& m_roster;
    const ClassAnswers& m_answers;
    std::vector<StudentsByKey> m_byId; ///< By the id that counts, and then by each of the list's id columns
    StudentsByKey m_byName;
    StudentsByKey m_byAnySpelling;
    std::vector<std::optional<std::size_t>> m_pairedColumns; ///< For each of the answers' id columns, one of m_byId
    std::vector<Text> m_strangers;
    std::vector<Text> m_matchedByName;
    RosterMatch m_match;
};

} // namespace

RosterMatch matchRoster(const Roster& roster, const ClassAnswers& answers)
{
    return RosterMatcher(roster, answers).match();
}

} // namespace warpfit
