#include "model/exercises/roster.h"

#include "model/base/json.h"
#include "model/base/utf8.h"
#include "model/base/words.h"
#include "model/exercises/answers.h"
#include "model/exercises/roster_layout.h"
#include "model/exercises/student_id.h"

#include <algorithm>
#include <set>

namespace warpfit {
namespace {

bool startsWithHan(std::string_view name)
{
    return name >= "\u3400" && name < "\uA000";
}

/// "2.02301E+11", which is all that a spreadsheet keeps of a long number.
bool isRoundedNumber(std::string_view id)
{
    return id.find_first_not_of("0123456789.,eE+") == std::string_view::npos &&
           lowerCase(id).find("e+") != std::string::npos;
}

class RosterReader {
public:
    explicit RosterReader(RosterLayout layout) : m_layout(std::move(layout))
    {
        m_roster.isCanvasGradeBook = m_layout.isCanvasGradeBook;
        m_roster.headings = keptCells(m_layout.heading);
        for (const int column : m_layout.idColumns)
            m_roster.idColumns.push_back(
                static_cast<int>(std::ranges::find(m_layout.keptColumns, column) - m_layout.keptColumns.begin()));
    }

    void addRow(const CsvRow& row)
    {
        if (row.line <= m_layout.heading.line || keptCells(row) == m_roster.headings)
            return;
        ListedStudent student{.name = nameIn(row), .line = row.line, .cells = keptCells(row)};
        const auto filled = std::ranges::find_if(m_layout.idColumns, [&](int id) { return !cell(row, id).empty(); });
        student.id = filled != m_layout.idColumns.end() ? cell(row, *filled)
                     : m_layout.idColumns.empty()       ? student.name
                                                        : "";
        if (student.id.empty() && (student.name.empty() || m_layout.isCanvasGradeBook))
            return; // Such as Canvas's rows of points and of posting policies
        if (isNoStudent(student)) {
            m_roster.notes.push_back(Text("Line {} of the class list is not a student's, and was left out.", row.line));
            return;
        }
        check(student, row);
        if (filled != m_layout.idColumns.end())
            ++m_studentsByIdColumn[filled - m_layout.idColumns.begin()];
        m_roster.students.push_back(std::move(student));
    }

    Roster finish()
    {
        if (m_roster.students.empty())
            throw Error{linePlace(m_layout.heading.line), Text("No students follow the heading."),
                        Text("Add a row for each student.")};
        const auto heading = [&](std::ptrdiff_t rank) {
            return shortened(m_roster.headings[m_roster.idColumns[rank]]);
        };
        for (const auto& [rank, count] : m_studentsByIdColumn) {
            if (const auto surest = m_studentsByIdColumn.begin()->first; rank != surest)
                m_roster.notes.push_back(Text::counted(count,
                                                       "{} student has no \"{}\", so \"{}\" is used as the id. Filling "
                                                       "it in later would change that sheet.",
                                                       "{} students have no \"{}\", so \"{}\" is used as their id. "
                                                       "Filling it in later would change their sheets.",
                                                       count, heading(surest), heading(rank)));
        }
        return std::move(m_roster);
    }

private:
    /// Without the marks by which a spreadsheet keeps a number as text.
    static std::string cell(const CsvRow& row, int column)
    {
        std::string_view text = column < countOf(row.cells) ? withoutSpaces(row.cells[column]) : "";
        if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"'))
            text = text.substr(2, text.size() - 3);
        else if (text.starts_with('\'') && text.find_first_not_of("0123456789", 1) == std::string_view::npos)
            text.remove_prefix(1);
        return std::string(text == "-" ? "" : text);
    }

    std::vector<std::string> keptCells(const CsvRow& row) const
    {
        std::vector<std::string> cells;
        std::ranges::transform(m_layout.keptColumns, std::back_inserter(cells),
                               [&](int column) { return cell(row, column); });
        return cells;
    }

    std::string nameIn(const CsvRow& row) const
    {
        std::vector<int> columns = m_layout.nameColumns;
        std::erase_if(columns, [&](int column) { return cell(row, column).empty(); });
        // A Chinese name has the family name first, and no space.
        const bool isHan = std::ranges::all_of(columns, [&](int column) { return startsWithHan(cell(row, column)); });
        if (isHan)
            std::ranges::stable_sort(columns, {}, [&](int column) { return column != m_layout.familyNameColumn; });
        std::string name;
        for (const int column : columns)
            name += (name.empty() || isHan ? "" : " ") + cell(row, column);
        return name;
    }

    bool isNoStudent(const ListedStudent& student) const
    {
        // Canvas gives the test student of its Student View a long random login, in any language.
        const auto isRandomLogin = [](const std::string& text) {
            return text.size() == 40 && text.find_first_not_of("0123456789abcdef") == std::string::npos;
        };
        if (m_layout.isCanvasGradeBook)
            return isAmong(foldName(student.name), {"studenttest", "teststudent"}) ||
                   (isRandomLogin(student.id) || (student.id == student.cells[m_layout.nameColumns.size()] &&
                                                  std::ranges::any_of(student.cells, isRandomLogin)));
        const auto isSummary = [](const std::string& text) {
            return isAmong(foldName(text), {"total", "totals", "count", "average", "mean", "overallaverage",
                                            "classaverage", "pointspossible"}) ||
                   isAmong(text, {"合计", "总计", "总人数", "平均", "平均分"});
        };
        const std::string& first = student.id.empty() ? student.name : student.id;
        const bool isAlone = student.id.empty() || student.name.empty();
        const bool isRemark = first.starts_with('#') || first.starts_with("```") || first.starts_with("--") ||
                              first.find(':') != std::string::npos || first.find("：") != std::string::npos ||
                              (student.name.empty() && first.find(' ') != std::string::npos);
        return isSummary(first) || (isAlone && isRemark);
    }

    void check(const ListedStudent& student, const CsvRow& row)
    {
        const EnglishText place = linePlace(row.line);
        const int columns = countOf(m_layout.heading.cells);
        for (int column = columns; column < countOf(row.cells); ++column) {
            if (!cell(row, column).empty())
                throw Error{place, Text("This row has {} cells, and the heading has {}.", row.cells.size(), columns),
                            Text("Put double quotes around a name that holds the separator.")};
        }
        if (student.id.empty())
            throw Error{place, Text("\"{}\" has no id.", shortened(student.name)),
                        Text("Fill in the student's id, or remove the row.")};
        if (isRoundedNumber(student.id))
            throw Error{place, Text("A spreadsheet has rounded this id to {}.", shortened(student.id)),
                        Text("Start again from the original list, and format the column of ids as text.")};
        if (countOf(m_roster.students) == mostStudents)
            throw Error{place, Text("This is over the limit of {} students.", mostStudents), Text("Split the file.")};
        const auto [known, isNew] = m_lineById.emplace(comparableId(student.id), row.line);
        if (!isNew && m_layout.idColumns.empty())
            throw Error{"",
                        Text("Lines {} and {} have the same name, \"{}\", and the list has no ids.", known->second,
                             row.line, shortened(student.id)),
                        Text("Add a column with the heading Student ID.")};
        if (!isNew)
            throw Error{
                "", Text("Lines {} and {} have the same id, \"{}\".", known->second, row.line, shortened(student.id)),
                Text("Give each student one row, with an id of their own. Case and leading zeros do not "
                     "count.")};
    }

    RosterLayout m_layout;
    Roster m_roster;
    std::map<std::string, int> m_lineById;
    std::map<std::ptrdiff_t, int> m_studentsByIdColumn; ///< By place in idColumns
};

/// ASCII letters and digits stay, and so do other scripts. Dots go, so that no name is hidden or gains an ending.
std::string fileNamePart(std::string_view words)
{
    constexpr std::size_t mostBytes = 60;
    std::string part;
    while (!words.empty()) {
        std::size_t size = 1;
        while (size < words.size() && (static_cast<unsigned char>(words[size]) & 0xC0U) == 0x80U)
            ++size;
        const std::string_view letter = words.substr(0, size);
        // Past the controls of Latin-1, and outside the block that has the marks which turn text round.
        const bool isSafe =
            size == 1 ? !foldName(letter).empty() : letter >= "\u00C0" && (letter < "\u2000" || letter > "\u206F");
        if (part.size() + size > mostBytes)
            break;
        if (isSafe)
            part += letter;
        else if (!part.empty() && !part.ends_with('-'))
            part += '-';
        words.remove_prefix(size);
    }
    return part.ends_with('-') ? part.substr(0, part.size() - 1) : part;
}

} // namespace

Text ListedStudent::label() const
{
    return name.empty() || name == id ? Text::verbatim(id) : Text("{} ({})", name, id);
}

Result<Roster> readRoster(std::string_view source)
{
    if (std::ssize(source) > mostAnswerFileBytes)
        return failure({"", Text("This is over the limit of {} MiB for a class list.", mostAnswerFileBytes / kib / kib),
                        Text("Keep only the columns of ids and names.")});
    if (source.starts_with("PK\3\4") || source.starts_with("\xD0\xCF\x11\xE0"))
        return failure({"", Text("This is a spreadsheet's own file, not CSV."),
                        Text("Open it in your spreadsheet, and save as CSV UTF-8.")});
    if (const auto line = firstLineNotUtf8(source))
        return failure({linePlace(*line),
                        Text("This is not UTF-8 text, so names would be garbled. Excel's plain \"CSV\" uses another "
                             "encoding, such as GBK."),
                        Text("Open it in your spreadsheet, and save as CSV UTF-8.")});
    return catchError([&] {
        const std::string plain = withPlainCharacters(source);
        const RosterLayout layout = findRosterLayout(plain);
        RosterReader reader(layout);
        orThrow(forEachCsvRow(plain, layout.separator, [&](const CsvRow& row) {
            reader.addRow(row);
            return true;
        }));
        return reader.finish();
    });
}

Result<Roster> withOnlyStudent(Roster roster, std::string_view id)
{
    const std::string wanted = comparableId(id);
    std::erase_if(roster.students, [&](const ListedStudent& student) { return comparableId(student.id) != wanted; });
    if (roster.students.empty())
        return failure({"", Text("No student on the class list has the id \"{}\".", shortened(id)),
                        Text("Use the id that is printed on the student's sheet.")});
    return roster;
}

std::vector<std::string> studentFileNames(const Roster& roster)
{
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const ListedStudent& student : roster.students) {
        // The underscore also keeps an id such as "con" from naming one of Windows's devices.
        const std::string id = fileNamePart(student.id);
        const std::string name = student.name == student.id ? "" : fileNamePart(student.name);
        const std::string stem = id + "_" + (name.empty() ? "sheet" : name);
        // Systems differ in which letters beyond ASCII they take as the same, so those tell no two names apart.
        const auto isNew = [&](const std::string& candidate) {
            std::string key = lowerCase(candidate);
            if (!startsWithHan(id))
                std::erase_if(key, [](unsigned char letter) { return letter > 127; });
            return taken.insert(key).second;
        };
        names.push_back(stem);
        for (int number = 2; !isNew(names.back()); ++number)
            names.back() = stem + "_" + std::to_string(number);
    }
    return names;
}

} // namespace warpfit
