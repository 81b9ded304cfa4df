#include "model/exercises/answer_layout.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>

namespace warpfit {
namespace {

/// The 3 of "Q3-A100" or "Exercise 3 registers", unless the words say that the column holds something else.
int labelledExerciseNumber(std::string_view cell)
{
    const std::size_t digits = cell.find_first_of("0123456789");
    if (digits == std::string_view::npos ||
        !isAmong(foldName(cell.substr(0, digits)), {"q", "question", "ex", "exercise", "problem", "task", "answer"}))
        return 0;
    int number = 0;
    const char* end = std::from_chars(cell.data() + digits, cell.data() + cell.size(), number).ptr;
    const std::string_view label = cell.substr(end - cell.data());
    // "Q3b" and "Q3.1" are parts of an exercise.
    if (!foldName(label.substr(0, 1)).empty() || foldName(label).find_first_of("0123456789") == 0)
        return 0;
    const auto namesOtherData = [](const std::string& word) {
        return isAmong(word, {"limit", "limited", "limiter",  "score",   "point",    "points", "mark",
                              "marks", "grade",   "feedback", "comment", "comments", "note",   "notes",
                              "time",  "why",     "reason",   "working", "correct",  "key",    "occupancy"});
    };
    return std::ranges::any_of(letterRuns(label), namesOtherData) ? 0 : number;
}

/// A group, wherever it stands. In a row for each student, also whatever stands before the answers, in any language.
bool describesStudent(const AnswerLayout& layout, int column)
{
    const std::string& heading = layout.heading.cells[column];
    const std::vector<std::string> words = letterRuns(heading);
    const auto namesGroup = [](const std::string& word) {
        return isAmong(word, {"group", "gruppe", "groupe", "grupo", "section", "class", "team", "cohort", "tutor"});
    };
    // With a digit, it may be an answer whose heading was not understood.
    if (withoutSpaces(heading).empty() || heading.find_first_of("0123456789") != std::string::npos)
        return false;
    return std::ranges::any_of(words, namesGroup) ||
           (!layout.hasRowPerAnswer() && column < layout.exerciseColumns[0].first && foldName(heading) != "timestamp");
}

/// A labelled column counts only where it is the exercise's one column.
void addLabelledExercises(AnswerLayout& layout, std::vector<int>& otherColumns)
{
    std::map<int, std::vector<int>> columnsByExercise;
    for (const int column : otherColumns)
        columnsByExercise[labelledExerciseNumber(layout.heading.cells[column])].push_back(column);
    columnsByExercise.erase(0);
    for (const auto& [column, number] : layout.exerciseColumns)
        columnsByExercise.erase(number);
    for (const auto& [number, columns] : columnsByExercise) {
        if (columns.size() == 1)
            layout.exerciseColumns.emplace_back(columns[0], number);
    }
    std::ranges::sort(layout.exerciseColumns);
    std::erase_if(otherColumns, [&](int column) {
        return std::ranges::binary_search(layout.exerciseColumns, column, {}, &std::pair<int, int>::first);
    });
}

std::optional<AnswerLayout> layoutOfHeading(const CsvRow& row, char separator)
{
    AnswerLayout layout{separator, row};
    std::vector<int> otherColumns;
    for (int column = 0; column < countOf(row.cells); ++column) {
        const std::string word = foldName(row.cells[column]);
        if (const int number = exerciseNumber(row.cells[column]); number > 0)
            layout.exerciseColumns.emplace_back(column, number);
        else if (headsNames(row.cells[column]))
            layout.nameColumns.push_back(column);
        else if (idRank(row.cells[column]) > 0)
            layout.idColumns.push_back(column);
        else if (isAmong(word, {"exercise", "question", "q", "number", "problem", "task"}))
            layout.numberColumn = column;
        else if (isAmong(word, {"answer", "blocks", "blockspersm", "response"}))
            layout.answerColumn = column;
        else if (!word.empty() || column == 0)
            otherColumns.push_back(column);
    }
    addLabelledExercises(layout, otherColumns);
    std::ranges::stable_sort(layout.idColumns, {}, [&](int column) { return idRank(row.cells[column]); });
    if (layout.nameColumns.empty() && layout.idColumns.empty()) {
        // With no heading that says "student", only columns that count 1, 2, ... tell a heading from a title or
        // answers.
        int next = 1;
        const bool counts =
            std::ranges::all_of(layout.exerciseColumns, [&](const auto& entry) { return entry.second == next++; });
        if (otherColumns.empty() || !(layout.hasRowPerAnswer() || (counts && next > 2)))
            return std::nullopt;
        const int firstAnswer = layout.hasRowPerAnswer() ? layout.numberColumn : layout.exerciseColumns[0].first;
        const auto after = std::ranges::lower_bound(otherColumns, firstAnswer);
        layout.nameColumns = {after == otherColumns.begin() ? *after : *std::prev(after)};
    }
    if (!layout.hasRowPerAnswer() && layout.exerciseColumns.empty())
        return std::nullopt;
    const std::vector<int> used = layout.usedColumns();
    for (int column = 0; column < countOf(row.cells); ++column) {
        if (std::ranges::count(used, column) == 0 && describesStudent(layout, column))
            layout.detailColumns.push_back(column);
    }
    return layout;
}

} // namespace

std::vector<int> AnswerLayout::usedColumns() const
{
    std::vector<int> columns = nameColumns;
    columns.insert(columns.end(), idColumns.begin(), idColumns.end());
    columns.insert(columns.end(), detailColumns.begin(), detailColumns.end());
    if (hasRowPerAnswer())
        columns.insert(columns.end(), {numberColumn, answerColumn});
    else
        std::ranges::transform(exerciseColumns, std::back_inserter(columns), &std::pair<int, int>::first);
    return columns;
}

AnswerLayout findAnswerLayout(std::string_view source)
{
    constexpr int mostRowsAbove = 50;
    std::optional<AnswerLayout> best;
    for (const char separator : {',', ';', '\t', '|'}) {
        std::optional<AnswerLayout> layout;
        int rows = 0;
        // A quote that never closes is the wrong separator's doing here, or else is reported when the rows are read.
        std::ignore = forEachCsvRow(source, separator, [&](const CsvRow& row) {
            layout = layoutOfHeading(row, separator);
            return !layout && ++rows < mostRowsAbove;
        });
        if (layout && (!best || layout->heading.line < best->heading.line))
            best = layout;
    }
    if (!best)
        throw Error{
            "", Text("No row names the students' column and the exercises."),
            Text("Save the sheet as CSV UTF-8, with the heading Student,Q1,Q2,... or Student,Exercise,Answer.")};
    return *best;
}

int idRank(std::string_view heading)
{
    const std::string word = foldName(heading);
    const std::vector<std::string> words = letterRuns(heading);
    if (word == "id")
        return 3;
    if (word.find("email") != std::string::npos || isAmong(word, {"mail", "username", "user", "login", "upn"}) ||
        isAmong(heading, {"邮箱", "电子邮件", "电子邮箱", "电子邮件地址", "用户名"}))
        return 2;
    const bool isId = std::ranges::count(words, "id") > 0 || word.starts_with("matri") || heading == "学号" ||
                      isAmong(word, {"studentid", "userid", "loginid", "netid", "sisid", "sid", "uid", "idnumber",
                                     "studentnumber", "studentno", "studentnr", "rollnumber", "rollno",
                                     "candidatenumber", "candidateno", "registrationnumber", "regno"});
    const auto ownsId = [](const std::string& run) {
        return isAmong(run,
                       {"question", "exercise", "response", "submission", "attempt", "course", "section", "group"});
    };
    return isId && std::ranges::none_of(words, ownsId) ? 1 : 0;
}

bool headsNames(std::string_view heading)
{
    // As foldName gives them, so without their accented letters.
    return isAmong(foldName(heading),
                   {"student",   "students",   "name",         "studentname", "fullname",     "yourname",
                    "firstname", "lastname",   "givenname",    "familyname",  "surname",      "pupil",
                    "forename",  "middlename", "vorname",      "nachname",    "familienname", "nom",
                    "prnom",     "prenom",     "nomdefamille", "nombre",      "apellido",     "apellidos",
                    "nome",      "cognome",    "sobrenome",    "naam",        "voornaam",     "achternaam"}) ||
           isAmong(heading, {"姓名", "姓", "名", "氏名", "이름", "Имя", "Фамилия", "ФИО"});
}

int exerciseNumber(std::string_view cell)
{
    const std::size_t digits = cell.find_first_of("0123456789");
    if (digits == std::string_view::npos ||
        !isAmong(foldName(cell.substr(0, digits)),
                 {"", "q", "question", "e", "ex", "exercise", "p", "problem", "task", "a", "answer", "response", "no",
                  "aufgabe", "frage", "exercice", "ejercicio", "pregunta"}))
        return 0;
    int number = 0;
    const char* end = std::from_chars(cell.data() + digits, cell.data() + cell.size(), number).ptr;
    const std::string_view rest = withoutSpaces(cell.substr(end - cell.data()));
    // Sheets ask for the limit too, which is not marked.
    if (isAmong(foldName(rest), {"limit", "limitedby", "limiter"}))
        return 0;
    const bool endsNumber = rest.empty() || isAmong(rest, {".", ":", ")", "题", "题答案"}) || rest.starts_with('(') ||
                            isAmong(rest.substr(0, 2), {". ", ": ", ") ", "- "}) ||
                            isAmong(foldName(rest), {"blocks", "blockspersm", "answer"});
    return endsNumber ? number : 0;
}

std::vector<std::string> letterRuns(std::string_view text)
{
    std::string letters = lowerCase(text);
    std::ranges::replace_if(
        letters, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    const std::vector<std::string_view> runs = splitList(letters, " ");
    return {runs.begin(), runs.end()};
}

} // namespace warpfit
