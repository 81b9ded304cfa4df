#include "model/courseware/report_layout.h"

#include "model/base/json.h"
#include "model/base/words.h"

#include <algorithm>
#include <charconv>

namespace warpfit {
namespace {

enum class MoodleColumn : std::uint8_t { Unknown, Question, Response, RightAnswer };

struct NumberedColumn {
    int column = 0;
    int number = 0;
    MoodleColumn holds = MoodleColumn::Unknown;
};

/// "Response 3", or "回答3".
std::optional<NumberedColumn> numberedColumn(const CsvRow& heading, int column)
{
    const std::string_view cell = withoutSpaces(heading.cells[column]);
    const std::size_t digits = cell.find_first_of("0123456789");
    if (digits == 0 || digits == std::string_view::npos)
        return std::nullopt;
    NumberedColumn numbered{column};
    const char* end = cell.data() + cell.size();
    if (std::from_chars(cell.data() + digits, end, numbered.number).ptr != end || numbered.number == 0)
        return std::nullopt;
    const std::string word = lowerCase(withoutSpaces(cell.substr(0, digits)));
    numbered.holds = isAmong(word, {"question", "试题", "题目", "问题"})       ? MoodleColumn::Question
                     : isAmong(word, {"response", "回答", "作答"})             ? MoodleColumn::Response
                     : isAmong(word, {"right answer", "标准答案", "正确答案"}) ? MoodleColumn::RightAnswer
                                                                               : MoodleColumn::Unknown;
    return numbered;
}

/// "Grade/10.00" or "成绩/10.00", and also a question's "Q. 1 /1.00" in the Grades report.
bool headsMoodleGrade(std::string_view cell)
{
    const std::size_t slash = cell.rfind('/');
    return slash != std::string_view::npos && slash > 0 && slash + 1 < cell.size() &&
           cell.find_first_not_of("0123456789.,", slash + 1) == std::string_view::npos;
}

/// Three columns under one number are the question, the response and the right answer, in every language.
std::vector<QuestionColumns> moodleQuestions(const std::vector<NumberedColumn>& columns)
{
    std::vector<QuestionColumns> questions;
    for (auto first = columns.begin(); first != columns.end();) {
        const auto last = std::find_if(first, columns.end(),
                                       [&](const NumberedColumn& next) { return next.number != first->number; });
        const auto columnOf = [&](MoodleColumn holds, int place) {
            const auto found = std::ranges::find(first, last, holds, &NumberedColumn::holds);
            return found != last ? found->column : last - first == 3 ? first[place].column : -1;
        };
        if (const int response = columnOf(MoodleColumn::Response, 1); response >= 0)
            questions.push_back({first->number, response, columnOf(MoodleColumn::Question, 0)});
        first = last;
    }
    return questions;
}

} // namespace

std::optional<ReportLayout> moodleLayout(const CsvRow& heading)
{
    ReportLayout layout{CoursePlatform::Moodle};
    std::vector<NumberedColumn> numbered;
    int grades = 0;
    for (int column = 0; column < countOf(heading.cells); ++column) {
        const std::string word = lowerCase(withoutSpaces(heading.cells[column]));
        if (isAmong(word, {"state", "status", "状态"}) && numbered.empty())
            layout.stateColumn = column;
        else if (headsMoodleGrade(word) && grades++ == 0)
            layout.gradeColumn = column;
        else if (const auto one = numberedColumn(heading, column))
            numbered.push_back(*one);
    }
    // The state, the start, the end and the duration stand before the grade, whatever they are called.
    constexpr int columnsFromState = 4;
    const bool hasTimes = layout.gradeColumn > columnsFromState;
    const bool isAttemptsTable = hasTimes && layout.stateColumn == layout.gradeColumn - columnsFromState;
    layout.questions = moodleQuestions(numbered);
    if (layout.questions.empty() && isAttemptsTable && (grades > 1 || !numbered.empty()))
        throw Error{linePlace(heading.line), Text("This report from Moodle has no responses."),
                    Text("In the quiz's results, choose Responses, tick \"question text\" and \"response\", and "
                         "download it again.")};
    // A lecturer's own table may be headed Response 1 too.
    const auto isNamed = [&](MoodleColumn holds) {
        return std::ranges::count(numbered, holds, &NumberedColumn::holds) > 0;
    };
    if (layout.questions.empty() ||
        !(isNamed(MoodleColumn::Response)
              ? layout.stateColumn >= 0 || layout.gradeColumn >= 0 || isNamed(MoodleColumn::Question)
              : hasTimes))
        return std::nullopt;
    const QuestionColumns& first = layout.questions.front();
    layout.studentColumns = layout.stateColumn >= 0 ? layout.stateColumn
                            : hasTimes              ? layout.gradeColumn - columnsFromState
                            : first.text >= 0       ? first.text
                                                    : first.response;
    // Then the columns were moved about.
    if (layout.studentColumns == 0 || numbered.front().column < layout.studentColumns)
        return std::nullopt;
    return layout;
}

bool isFinishedInMoodle(std::string_view state, std::string_view grade)
{
    const std::string word = lowerCase(state);
    if (isAmong(word, {"finished", "submitted", "完成", "已完成", "已结束"}))
        return true;
    return grade != "-" && !isAmong(word, {"-", "not started", "in progress", "overdue", "never submitted", "进行中",
                                           "逾期", "从未提交"});
}

} // namespace warpfit
