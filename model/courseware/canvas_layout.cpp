#include "model/courseware/report_layout.h"

#include "model/base/words.h"

namespace warpfit {
namespace {

std::string_view headingAt(const CsvRow& heading, int column)
{
    return column < countOf(heading.cells) ? withoutSpaces(heading.cells[column]) : std::string_view();
}

/// Each question is headed "12345: its text", and the next column by the points that it is worth.
std::vector<QuestionColumns> classicQuestions(const CsvRow& heading)
{
    constexpr std::size_t digitsOfNoExercise = 4;
    const auto idDigits = [&](int column) {
        const std::string_view cell = headingAt(heading, column);
        const std::size_t digits = cell.find_first_not_of("0123456789");
        return digits != std::string_view::npos && cell[digits] == ':' ? digits : 0;
    };
    std::vector<QuestionColumns> questions;
    bool hasPoints = false;
    bool hasIds = false;
    for (int column = 1; column < countOf(heading.cells); ++column) {
        const std::size_t digits = idDigits(column);
        if (digits == 0)
            continue;
        const std::string_view next = headingAt(heading, column + 1);
        hasPoints = hasPoints || (!next.empty() && next.find_first_not_of("0123456789.,") == std::string_view::npos);
        hasIds = hasIds || digits >= digitsOfNoExercise;
        questions.push_back(
            {.response = column, .heading = std::string(withoutSpaces(headingAt(heading, column).substr(digits + 1)))});
    }
    for (QuestionColumns& question : questions)
        question.points = hasPoints && idDigits(question.response + 1) == 0 ? question.response + 1 : -1;
    // A form's "3: On the A100" has neither.
    return hasPoints || hasIds ? questions : std::vector<QuestionColumns>();
}

/// Each question has ItemID, ItemType, its text, EarnedPoints and Status.
std::vector<QuestionColumns> newQuizzesQuestions(const CsvRow& heading)
{
    std::vector<QuestionColumns> questions;
    for (int column = 2; column < countOf(heading.cells); ++column) {
        if (headingAt(heading, column - 1) == "ItemType" && headingAt(heading, column + 1) == "EarnedPoints")
            questions.push_back(
                {.response = column, .points = column + 1, .heading = std::string(headingAt(heading, column))});
    }
    return questions;
}

} // namespace

std::optional<ReportLayout> canvasLayout(const CsvRow& heading)
{
    ReportLayout layout{.platform = CoursePlatform::Canvas, .questions = newQuizzesQuestions(heading)};
    if (layout.questions.empty())
        layout.questions = classicQuestions(heading);
    if (layout.questions.empty())
        return std::nullopt;
    for (int index = 0; index < countOf(layout.questions); ++index)
        layout.questions[index].position = index + 1;
    while (layout.studentColumns < layout.questions.front().response &&
           !isAmong(foldName(heading.cells[layout.studentColumns]), {"submitted", "attempt", "itemid"}))
        ++layout.studentColumns;
    return layout;
}

} // namespace warpfit
