// A class's marks as JSON and CSV.

#include "model/base/csv.h"
#include "model/exercises/marking.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

std::vector<std::string> scoreHeadings(const ClassMarks& marks)
{
    std::vector<std::string> headings{"score", "out_of"};
    for (const MarkedAnswer& answer : marks.students.front().answers)
        headings.push_back(answer.heading());
    headings.emplace_back("feedback");
    return headings;
}

std::vector<std::string> scoreCells(const MarkedStudent& student, const Text::Translate& translate)
{
    std::vector<std::string> cells{std::to_string(student.score()), std::to_string(student.answers.size())};
    std::string feedback;
    for (const MarkedAnswer& answer : student.answers) {
        cells.emplace_back(answer.verdict == Verdict::Right ? "1" : "0");
        if (answer.verdict != Verdict::Right)
            feedback += (feedback.empty() ? "" : " ") + feedbackText(answer).str(translate);
    }
    cells.push_back(feedback);
    return cells;
}

} // namespace

Json markedStudentToJson(const MarkedStudent& student, const Text::Translate& translate)
{
    constexpr std::array verdicts{"right", "wrong", "blank", "unreadable"};
    Json answers = Json::array();
    for (const MarkedAnswer& answer : student.answers) {
        Json slips = Json::array();
        std::ranges::transform(answer.diagnosis.slips, std::back_inserter(slips), slipKey);
        const auto value = answer.rightValue.empty() ? parseAnswer(answer.given) : answer.value;
        answers.push_back({{"exercise", answer.exercise},
                           {"given", answer.given.empty() ? Json()
                                     : value              ? Json(*value)
                                                          : Json(answer.given)},
                           {"blocks_per_sm", answer.expected},
                           {"verdict", verdicts[static_cast<std::size_t>(answer.verdict)]},
                           {"slips", slips}});
        if (const auto& step = answer.step) {
            answers.back().erase("blocks_per_sm");
            answers.back().update({{"lesson", step->lesson},
                                   {"step", step->number},
                                   {"gpu", step->gpu.str()},
                                   {"tries", step->tries},
                                   {"expected", answer.rightValue.empty() ? Json() : Json(answer.rightValue.str())}});
        } else if (answer.kind != ExerciseKind::Blocks) {
            answers.back()["kind"] = exerciseKindKey(answer.kind);
            answers.back()["expected"] = answer.rightValue.str();
        }
        if (answer.verdict != Verdict::Right)
            answers.back()["feedback"] = feedbackText(answer).str(translate);
    }
    Json json{{"student", student.name},
              {"score", student.score()},
              {"out_of", student.answers.size()},
              {"answers", answers},
              {"id", surestId(student.ids).empty() ? Json() : Json(surestId(student.ids))}};
    if (!student.toldApartBy.empty())
        json["told_apart_by"] = std::string(student.toldApartBy);
    return json;
}

std::string marksCsv(const ClassMarks& marks, const Text::Translate& translate)
{
    std::vector<std::string> heading = scoreHeadings(marks);
    heading.insert(heading.begin(), "student");
    // Last, so that the other columns are in the same place for every class.
    heading.insert(heading.end(), marks.idHeadings.begin(), marks.idHeadings.end());
    heading.insert(heading.end(), marks.detailHeadings.begin(), marks.detailHeadings.end());
    const bool hasNamesakes = !std::ranges::all_of(marks.students, &std::string::empty, &MarkedStudent::toldApartBy);
    if (hasNamesakes)
        heading.emplace_back("told_apart_by");
    std::string csv = csvRow(heading);
    for (const MarkedStudent& student : marks.students) {
        std::vector<std::string> cells = scoreCells(student, translate);
        cells.insert(cells.begin(), student.name);
        cells.insert(cells.end(), student.ids.begin(), student.ids.end());
        cells.insert(cells.end(), student.details.begin(), student.details.end());
        if (hasNamesakes)
            cells.push_back(student.toldApartBy);
        csv += csvRow(cells);
    }
    return csv;
}

std::string gradeBookCsv(const ClassMarks& marks, const Roster& roster, const Text& title,
                         const Text::Translate& translate)
{
    const std::vector<std::string> headings =
        roster.isCanvasGradeBook ? std::vector{title.str(translate)} : scoreHeadings(marks);
    const auto row = [&](std::vector<std::string> who, const std::vector<std::string>& scores) {
        who.resize(roster.headings.size());
        who.insert(who.end(), scores.begin(), scores.end());
        who.resize(roster.headings.size() + headings.size());
        return csvRow(who);
    };
    std::vector<std::vector<std::string>> scores(roster.students.size());
    for (const MarkedStudent& student : marks.students) {
        if (student.listed)
            scores.at(*student.listed) = scoreCells(student, translate);
    }
    std::string csv = row(roster.headings, headings);
    if (roster.isCanvasGradeBook)
        csv += row({"Points Possible"}, {std::to_string(marks.students.front().answers.size())});
    for (std::size_t student = 0; student < scores.size(); ++student)
        csv += row(roster.students[student].cells, scores[student]);
    return csv;
}

bool hasCanvasIds(const ClassMarks& marks)
{
    return marks.platform == CoursePlatform::Canvas && !marks.idHeadings.empty() &&
           marks.idHeadings.back() != "Student ID";
}

std::string canvasGradesCsv(const ClassMarks& marks, const Text& title, const Text::Translate& translate)
{
    const auto sisId = std::ranges::find(marks.idHeadings, "sisid", foldName);
    std::string csv =
        csvRow({"Student", "ID", "SIS User ID", "SIS Login ID", "Section", title.str(translate)}) +
        csvRow({"Points Possible", "", "", "", "", std::to_string(marks.students.front().answers.size())});
    // Canvas's own id is the least sure of a report's, and so the last.
    for (const MarkedStudent& student : marks.students)
        csv += csvRow({student.name, student.ids.empty() ? "" : student.ids.back(),
                       sisId == marks.idHeadings.end() ? "" : student.ids[sisId - marks.idHeadings.begin()], "", "",
                       std::to_string(student.score())});
    return csv;
}

} // namespace warpfit
