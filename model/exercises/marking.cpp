#include "model/exercises/marking.h"

#include "model/base/csv.h"
#include "model/base/decimal.h"
#include "model/base/words.h"
#include "model/exercises/answer_layout.h"

#include <nlohmann/json.hpp>

#include <cctype>
#include <cmath>
#include <set>

namespace warpfit {
namespace {

MarkedAnswer markAnswer(const Exercise& exercise, int number, const std::string& given)
{
    const Judgement judgement = judgeAnswer(exercise, given);
    return {number, given, occupancyOf(exercise.gpu, exercise.kernel).blocksPerSm, judgement.verdict,
            judgement.diagnosis};
}

/// With another sheet's seed, few answers are right by chance and few wrong ones have a known slip.
Text anotherSheetWarning(const ClassMarks& marks)
{
    int numbers = 0;
    int right = 0;
    int explained = 0;
    for (const MarkedStudent& student : marks.students) {
        right += student.score();
        for (const MarkedAnswer& answer : student.answers) {
            numbers += answer.verdict == Verdict::Right || answer.verdict == Verdict::Wrong ? 1 : 0;
            explained += answer.verdict == Verdict::Right || !answer.diagnosis.slips.empty() ? 1 : 0;
        }
    }
    constexpr int fewestToJudge = 3;
    if (numbers < fewestToJudge || (right > 0 && 2 * explained >= numbers))
        return {};
    return Text(
        2 * explained < numbers
            ? "Most answers are wrong for no known reason. Check that the seed and the GPUs are those on the key."
            : "No answer is right. Check that the seed and the GPUs are those on the key.");
}

/// By the first detail in which they all differ, or else by their lines.
void tellNamesakesApart(ClassMarks& marks, const ClassAnswers& answers)
{
    std::map<std::string, std::vector<std::size_t>> byLabel;
    for (std::size_t student = 0; student < marks.students.size(); ++student)
        byLabel[marks.students[student].label()].push_back(student);
    for (const auto& [label, namesakes] : byLabel) {
        if (namesakes.size() == 1)
            continue;
        std::size_t column = 0;
        for (; column < marks.detailHeadings.size(); ++column) {
            std::set<std::string> values{""};
            for (const std::size_t student : namesakes)
                values.insert(marks.students[student].details[column]);
            if (values.size() > namesakes.size())
                break;
        }
        for (const std::size_t student : namesakes)
            marks.students[student].toldApartBy =
                column < marks.detailHeadings.size()
                    ? marks.detailHeadings[column] + " " + marks.students[student].details[column]
                    : linePlace(answers.students[student].line);
    }
}

} // namespace

Text feedbackText(const MarkedAnswer& answer)
{
    switch (answer.verdict) {
    case Verdict::Right:
        return {};
    case Verdict::Blank:
        return Text("Exercise {}: no answer; it is {}.", answer.exercise, answer.expected);
    case Verdict::Unreadable:
        return Text("Exercise {}: \"{}\" is not one number, so mark it by hand; it is {}.", answer.exercise,
                    shortened(answer.given, 30), answer.expected);
    case Verdict::Wrong:
        break;
    }
    const Text wrong("Exercise {}: gave {}; it is {}.", answer.exercise, shortened(answer.given, 30), answer.expected);
    return answer.diagnosis.slips.empty() ? wrong : Text("{} Likely slip: {}.", wrong, diagnosisText(answer.diagnosis));
}

int MarkedStudent::score() const
{
    return static_cast<int>(std::ranges::count(answers, Verdict::Right, &MarkedAnswer::verdict));
}

std::string MarkedStudent::label() const
{
    const std::string id = surestId(ids) == name ? "" : surestId(ids);
    const std::string which = id + (id.empty() || toldApartBy.empty() ? "" : ", ") + toldApartBy;
    return which.empty() ? name : name + " (" + which + ")";
}

Result<ClassMarks> markClass(SheetRecipe recipe, const ClassAnswers& answers)
{
    recipe.count = answers.exercises.back();
    return makeExercises(recipe).map([&](const std::vector<Exercise>& exercises) {
        ClassMarks marks{
            .notes = answers.notes, .idHeadings = answers.idHeadings, .detailHeadings = answers.detailHeadings};
        for (const StudentAnswers& student : answers.students) {
            MarkedStudent& marked = marks.students.emplace_back(
                MarkedStudent{.name = student.name, .ids = student.ids, .details = student.details});
            for (const int number : answers.exercises) {
                const auto cell = student.cells.find(number);
                marked.answers.push_back(
                    markAnswer(exercises[number - 1], number, cell == student.cells.end() ? "" : cell->second));
            }
        }
        tellNamesakesApart(marks, answers);
        std::int64_t unreadable = 0;
        for (const MarkedStudent& student : marks.students)
            unreadable += std::ranges::count(student.answers, Verdict::Unreadable, &MarkedAnswer::verdict);
        if (unreadable > 0)
            marks.notes.push_back(plural(unreadable, "{} answer is not one number and scores 0: mark it by hand.",
                                         "{} answers are not one number and score 0: mark them by hand."));
        if (Text warning = anotherSheetWarning(marks); !warning.empty())
            marks.notes.push_back(std::move(warning));
        return marks;
    });
}

std::vector<Text> studentReport(const MarkedStudent& student)
{
    std::vector<Text> lines{Text("{}: {} of {}", student.label(), student.score(), student.answers.size())};
    for (const MarkedAnswer& answer : student.answers) {
        if (answer.verdict != Verdict::Right)
            lines.emplace_back("    {}", feedbackText(answer));
    }
    return lines;
}

std::vector<Text> classSummary(const ClassMarks& marks)
{
    constexpr std::size_t slipsListed = 3;
    std::int64_t total = 0;
    std::map<int, int> missesByExercise;
    std::map<Slip, int> answersBySlip;
    for (const MarkedStudent& student : marks.students) {
        total += student.score();
        for (const MarkedAnswer& answer : student.answers) {
            if (answer.verdict != Verdict::Right)
                ++missesByExercise[answer.exercise];
            for (const Slip slip : answer.diagnosis.slips)
                ++answersBySlip[slip];
        }
    }
    std::vector<Text> lines{
        Text("{}, with a mean of {} out of {}.", plural(countOf(marks.students), "{} student", "{} students"),
             formatDecimal(ratio(total, marks.students.size()), 1), marks.students.front().answers.size())};
    if (!missesByExercise.empty()) {
        const auto hardest =
            std::ranges::max_element(missesByExercise, {}, [](const auto& entry) { return entry.second; });
        lines.emplace_back("Hardest: exercise {}, which {} missed.", hardest->first, hardest->second);
    }
    std::vector<std::pair<Slip, int>> slips(answersBySlip.begin(), answersBySlip.end());
    std::ranges::stable_sort(slips, std::greater(), &std::pair<Slip, int>::second);
    slips.resize(std::min(slips.size(), slipsListed));
    for (const auto& [slip, count] : slips)
        lines.emplace_back("Likely behind {}: {}.", plural(count, "{} answer", "{} answers"), slipText(slip));
    return lines;
}

Json markedStudentToJson(const MarkedStudent& student)
{
    constexpr std::array verdicts{"right", "wrong", "blank", "unreadable"};
    Json answers = Json::array();
    for (const MarkedAnswer& answer : student.answers) {
        Json slips = Json::array();
        std::ranges::transform(answer.diagnosis.slips, std::back_inserter(slips), slipKey);
        const auto value = parseAnswer(answer.given);
        answers.push_back({{"exercise", answer.exercise},
                           {"given", answer.given.empty() ? Json()
                                     : value              ? Json(*value)
                                                          : Json(answer.given)},
                           {"blocks_per_sm", answer.expected},
                           {"verdict", verdicts[static_cast<std::size_t>(answer.verdict)]},
                           {"slips", slips}});
    }
    Json json{{"student", student.name},
              {"score", student.score()},
              {"out_of", student.answers.size()},
              {"answers", answers},
              {"id", surestId(student.ids).empty() ? Json() : Json(surestId(student.ids))}};
    if (!student.toldApartBy.empty())
        json["told_apart_by"] = student.toldApartBy;
    return json;
}

std::string marksCsv(const ClassMarks& marks, const Text::Translate& translate)
{
    std::vector<std::string> heading{"student", "score", "out_of"};
    for (const MarkedAnswer& answer : marks.students.front().answers)
        heading.push_back("Q" + std::to_string(answer.exercise));
    heading.emplace_back("feedback");
    // Last, so that the other columns are in the same place for every class.
    heading.insert(heading.end(), marks.idHeadings.begin(), marks.idHeadings.end());
    heading.insert(heading.end(), marks.detailHeadings.begin(), marks.detailHeadings.end());
    const bool hasNamesakes = !std::ranges::all_of(marks.students, &std::string::empty, &MarkedStudent::toldApartBy);
    if (hasNamesakes)
        heading.emplace_back("told_apart_by");
    std::string csv = csvRow(heading);
    for (const MarkedStudent& student : marks.students) {
        std::vector<std::string> cells{student.name, std::to_string(student.score()),
                                       std::to_string(student.answers.size())};
        std::string feedback;
        for (const MarkedAnswer& answer : student.answers) {
            cells.emplace_back(answer.verdict == Verdict::Right ? "1" : "0");
            if (answer.verdict != Verdict::Right)
                feedback += (feedback.empty() ? "" : " ") + feedbackText(answer).str(translate);
        }
        cells.push_back(feedback);
        cells.insert(cells.end(), student.ids.begin(), student.ids.end());
        cells.insert(cells.end(), student.details.begin(), student.details.end());
        if (hasNamesakes)
            cells.push_back(student.toldApartBy);
        csv += csvRow(cells);
    }
    return csv;
}

} // namespace warpfit
