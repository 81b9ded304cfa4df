#include "model/exercises/marking.h"

#include "model/exercises/attempt_marker.h"
#include "model/exercises/roster_match.h"
#include "model/exercises/sheet_doubt.h"

#include <set>

namespace warpfit {
namespace {

bool isAnsweredInWords(ExerciseKind kind)
{
    return kind == ExerciseKind::Limit || kind == ExerciseKind::Sharing;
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
                    ? EnglishText(marks.detailHeadings[column] + " " + marks.students[student].details[column])
                    : EnglishText(linePlace(answers.students[student].line));
    }
}

/// Throws Error.
ClassMarks markOneSheet(const SheetRecipe& recipe, const ClassAnswers& answers, const AttemptMarker& marker)
{
    const std::vector<Exercise> sheet = orThrow(makeExercises(recipe));
    ClassMarks marks{
        .notes = answers.notes, .idHeadings = answers.idHeadings, .detailHeadings = answers.detailHeadings};
    for (const StudentAnswers& student : answers.students)
        marks.students.push_back({student.name, marker.mark(sheet, student), student.ids, student.details});
    tellNamesakesApart(marks, answers);
    return marks;
}

/// Throws Error.
ClassMarks markOwnSheets(const SheetRecipe& recipe, const ClassAnswers& answers, const AttemptMarker& marker,
                         const Roster& roster)
{
    const ExerciseVariants variants = orThrow(ExerciseVariants::of(recipe));
    const RosterMatch match = matchRoster(roster, answers);
    ClassMarks marks{.idHeadings = {"Student ID"}};
    for (int note = 0; note < countOf(answers.notes); ++note) {
        if (!std::ranges::binary_search(answers.notesOnRepeats, note))
            marks.notes.push_back(answers.notes[note]);
    }
    // Canvas takes marks back by its own ids, which the list may lack.
    const bool keepsIds = answers.platform == CoursePlatform::Canvas;
    if (keepsIds)
        marks.idHeadings.insert(marks.idHeadings.end(), answers.idHeadings.begin(), answers.idHeadings.end());
    marks.notes.insert(marks.notes.end(), match.notes.begin(), match.notes.end());
    for (int index = 0; index < countOf(roster.students); ++index) {
        const ListedStudent& student = roster.students[index];
        const std::optional<int> row = match.rows[index];
        if (!row)
            continue;
        const StudentAnswers& given = answers.students[*row];
        MarkedStudent marked{.name = student.name.empty() ? student.id : student.name,
                             .answers = marker.mark(variants.sheetOf(student.id), given),
                             .ids = {student.id},
                             .listed = index};
        if (keepsIds)
            marked.ids.insert(marked.ids.end(), given.ids.begin(), given.ids.end());
        marks.students.push_back(std::move(marked));
    }
    if (marks.students.empty())
        throw Error{"", Text("No answers belong to a student on the class list. {}", match.notes.front()),
                    Text("Check that both files are for the same class, and have the same ids.")};
    return marks;
}

} // namespace

MarkedAnswer markAnswer(const Exercise& exercise, int number, const std::string& given)
{
    const Judgement judgement = judgeAnswer(exercise, given);
    const RightAnswer right = rightAnswer(exercise);
    return {number,
            given,
            occupancyOf(exercise.gpu, exercise.kernel).blocksPerSm,
            judgement.verdict,
            judgement.diagnosis,
            exercise.kind,
            answerValueText(right, right.value),
            isAnsweredInWords(exercise.kind) ? std::nullopt : judgement.value};
}

std::string MarkedAnswer::heading() const
{
    return step ? step->lesson + ":" + std::to_string(step->number) : "Q" + std::to_string(exercise);
}

Text feedbackText(const MarkedAnswer& answer)
{
    if (answer.step)
        return answer.step->feedback;
    const Text right = answer.rightValue.empty() ? Text("{}", answer.expected) : answer.rightValue;
    const std::string given = shortened(answer.given, 30);
    switch (answer.verdict) {
    case Verdict::Right:
        return {};
    case Verdict::Blank:
        return answer.wasAsked ? Text("Exercise {}: no answer; it is {}.", answer.exercise, right)
                               : Text("Exercise {}: the quiz did not ask it.", answer.exercise);
    case Verdict::Unreadable:
        return Text(
            isAnsweredInWords(answer.kind)
                ? phrase("Exercise {}: \"{}\" is not one of the choices, so it is left for marking by hand; it is {}.")
                : phrase("Exercise {}: \"{}\" is not one number, so it is left for marking by hand; it is {}."),
            answer.exercise, given, right);
    case Verdict::Wrong:
        break;
    }
    const Text wrong = Text("Exercise {}: gave {}; it is {}.", answer.exercise, given, right);
    return answer.diagnosis.slips.empty() ? wrong : Text("{} Likely slip: {}.", wrong, diagnosisText(answer.diagnosis));
}

int MarkedStudent::score() const
{
    return static_cast<int>(std::ranges::count(answers, Verdict::Right, &MarkedAnswer::verdict));
}

EnglishText MarkedStudent::label() const
{
    const std::string id = surestId(ids) == name ? "" : surestId(ids);
    if (id.empty() && toldApartBy.empty())
        return name;
    return Text("{} ({})", name,
                id.empty()            ? toldApartBy.text()
                : toldApartBy.empty() ? Text::verbatim(id)
                                      : Text("{}, {}", id, toldApartBy));
}

Result<ClassMarks> markClass(SheetRecipe recipe, const ClassAnswers& answers, const Roster* roster)
{
    const std::optional<ClassAnswers> numbered = roster == nullptr ? numberedByWording(recipe, answers) : std::nullopt;
    const ClassAnswers& given = numbered ? *numbered : answers;
    recipe.count = given.exercises.back();
    return catchError([&] {
        const AttemptMarker marker(recipe, given);
        ClassMarks marks =
            roster != nullptr ? markOwnSheets(recipe, given, marker, *roster) : markOneSheet(recipe, given, marker);
        marker.review(marks);
        std::int64_t unreadable = 0;
        for (const MarkedStudent& student : marks.students)
            unreadable += std::ranges::count(student.answers, Verdict::Unreadable, &MarkedAnswer::verdict);
        if (unreadable > 0)
            marks.notes.push_back(std::ranges::any_of(recipe.kinds, isAnsweredInWords)
                                      ? plural(unreadable, "{} answer is not clear and scores 0: mark it by hand.",
                                               "{} answers are not clear and score 0: mark them by hand.")
                                      : plural(unreadable, "{} answer is not one number and scores 0: mark it by hand.",
                                               "{} answers are not one number and score 0: mark them by hand."));
        // A bank's codes have proved the recipe.
        if (Text warning = marker.isOfBank() ? Text() : anotherSheetWarning(marks, recipe, roster != nullptr);
            !warning.empty())
            marks.notes.push_back(std::move(warning));
        return marks;
    });
}

std::vector<Text> studentReport(const MarkedStudent& student)
{
    std::vector<Text> lines{Text("{}: {} of {}", student.label(), student.score(), student.answers.size())};
    for (const MarkedAnswer& answer : student.answers) {
        if (answer.verdict != Verdict::Right)
            lines.push_back(Text("    {}", feedbackText(answer)));
    }
    return lines;
}

std::vector<Text> classSummary(const ClassMarks& marks)
{
    constexpr std::size_t slipsListed = 5;
    std::int64_t total = 0;
    std::map<int, int> missesByExercise;
    std::map<Slip, int> answersBySlip;
    for (const MarkedStudent& student : marks.students) {
        total += student.score();
        for (const MarkedAnswer& answer : student.answers) {
            if (answer.verdict != Verdict::Right && !answer.step)
                ++missesByExercise[answer.exercise];
            for (const Slip slip : answer.diagnosis.slips)
                ++answersBySlip[slip];
        }
    }
    std::vector<Text> lines{
        Text("{}, with a mean of {} out of {}.", plural(countOf(marks.students), "{} student", "{} students"),
             formatDecimal(ratio(total, marks.students.size()), 1), marks.students.front().answers.size())};
    lines.insert(lines.end(), marks.findings.begin(), marks.findings.end());
    if (!missesByExercise.empty()) {
        const auto hardest =
            std::ranges::max_element(missesByExercise, {}, [](const auto& entry) { return entry.second; });
        lines.push_back(Text("Hardest: exercise {}, which {} missed.", hardest->first, hardest->second));
    }
    std::vector<std::pair<Slip, int>> slips(answersBySlip.begin(), answersBySlip.end());
    std::ranges::stable_sort(slips, std::greater(), &std::pair<Slip, int>::second);
    slips.resize(std::min(slips.size(), slipsListed));
    for (const auto& [slip, count] : slips)
        lines.push_back(Text("Likely behind {}: {}.", plural(count, "{} answer", "{} answers"), slipText(slip)));
    return lines;
}

} // namespace warpfit
