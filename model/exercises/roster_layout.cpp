#include "model/exercises/roster_layout.h"

#include "model/exercises/answer_layout.h"

#include <algorithm>

namespace warpfit {
namespace {

/// Empty for a title, an address, or a grade item such as "Quiz: Email safety (Real)". Chinese headings are often
/// spaced out, as in "姓 名".
std::string rosterHeading(std::string_view cell)
{
    constexpr std::size_t longest = 40;
    std::string heading(withoutSpaces(cell));
    for (const std::string_view end : {":", "：", "*"}) {
        if (heading.ends_with(end))
            heading.resize(heading.size() - end.size());
    }
    if (heading.size() > longest || heading.find_first_of("0123456789@:,;|\t") != std::string::npos ||
        heading.find("：") != std::string::npos)
        return {};
    if (foldName(heading).empty())
        std::erase(heading, ' ');
    return heading;
}

bool headsFamilyNames(const std::string& heading)
{
    return isAmong(foldName(heading), {"lastname", "familyname", "surname", "nachname"}) ||
           isAmong(heading, {"姓", "姓氏"});
}

bool headsWholeNames(const std::string& heading)
{
    return isAmong(foldName(heading), {"fullname", "studentname"}) || heading.starts_with("姓名") ||
           isAmong(heading, {"学生姓名", "全名"});
}

/// 0 for no id. In a class list, unlike in a form's responses, a bare "ID" is the student's.
int rosterIdRank(const std::string& heading)
{
    if (heading.find("学号") != std::string::npos)
        return 1;
    if (foldName(heading) == "sisloginid")
        return 3;
    constexpr std::array ranks{0, 1, 4, 2};
    return ranks[idRank(heading)];
}

bool headsGroups(const std::string& heading)
{
    return isAmong(foldName(heading), {"group", "groups", "section", "class"}) ||
           isAmong(heading, {"班级", "小组", "分组", "行政班", "教学班"});
}

/// Canvas takes back only its own first columns, which end with Section.
int canvasStudentColumns(const std::vector<std::string>& headings)
{
    const auto section = std::ranges::find(headings, "Section");
    const auto isCanvas = [](const std::string& heading) {
        return isAmong(heading, {"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID",
                                 "Integration ID", "Root Account"});
    };
    const bool matches = section != headings.end() && std::all_of(headings.begin(), section, isCanvas) &&
                         std::find(headings.begin(), section, "ID") != section && headings[0] != "ID";
    return matches ? static_cast<int>(section - headings.begin()) + 1 : 0;
}

RosterLayout rosterLayoutOf(const CsvRow& row, char separator)
{
    RosterLayout layout{separator, row};
    std::vector<std::string> headings;
    std::ranges::transform(row.cells, std::back_inserter(headings), rosterHeading);
    if (const int columns = canvasStudentColumns(headings); columns > 0) {
        layout.isCanvasGradeBook = true;
        headings.resize(columns);
    }
    for (int column = 0; column < countOf(headings); ++column) {
        const std::string& heading = headings[column];
        const bool isName = headsNames(heading) || headsWholeNames(heading) || headsFamilyNames(heading) ||
                            isAmong(heading, {"名字", "学生"});
        const bool isId = !isName && rosterIdRank(heading) > 0 && heading != "Integration ID";
        if (isName || isId)
            (isName ? layout.nameColumns : layout.idColumns).push_back(column);
        if (headsFamilyNames(heading))
            layout.familyNameColumn = column;
        if (isName || isId || headsGroups(heading) || layout.isCanvasGradeBook)
            layout.keptColumns.push_back(column);
    }
    std::ranges::stable_sort(layout.idColumns, {}, [&](int column) { return rosterIdRank(headings[column]); });
    // Beside a column of names, "Student" holds the ids.
    const auto student =
        std::ranges::find(layout.nameColumns, "student", [&](int column) { return foldName(headings[column]); });
    if (student != layout.nameColumns.end() && layout.nameColumns.size() > 1) {
        const bool hasNumbers = !layout.idColumns.empty() && rosterIdRank(headings[layout.idColumns[0]]) <= 2;
        if (!hasNumbers)
            layout.idColumns.insert(layout.idColumns.begin(), *student);
        layout.nameColumns.erase(student);
    }
    const auto whole =
        std::ranges::find_if(layout.nameColumns, [&](int column) { return headsWholeNames(headings[column]); });
    if (whole != layout.nameColumns.end())
        layout.nameColumns = {*whole};
    return layout;
}

} // namespace

RosterLayout findRosterLayout(std::string_view source)
{
    constexpr int mostRowsAbove = 50;
    // A title can hold a word such as "ID" too, but it fills fewer cells than the heading.
    const auto merit = [](const RosterLayout& layout) {
        const std::size_t known = layout.nameColumns.size() + layout.idColumns.size();
        const auto empty = std::ranges::count(layout.heading.cells, "");
        return std::pair(known, known == 0 ? 0 : countOf(layout.heading.cells) - empty);
    };
    RosterLayout best;
    for (const char separator : {',', ';', '\t', '|'}) {
        int rows = 0;
        // A quote that never closes is the wrong separator's doing here, or else is reported when the rows are read.
        std::ignore = forEachCsvRow(source, separator, [&](const CsvRow& row) {
            if (RosterLayout layout = rosterLayoutOf(row, separator); merit(layout) > merit(best))
                best = std::move(layout);
            return ++rows < mostRowsAbove;
        });
    }
    if (best.keptColumns.empty())
        throw Error{"", Text("No row says which columns hold the students' ids and names."),
                    Text("Put the heading Student ID,Name above the list, and save it as CSV UTF-8.")};
    return best;
}

} // namespace warpfit
