#include "model/exercises/sheet_doubt.h"

namespace warpfit {
namespace {

struct AnswerTally {
    int read = 0;
    int right = 0;
    int explained = 0; ///< Right, or wrong by a known slip

    /// Nearly every wrong choice has a slip, so there a slip explains nothing.
    void add(const MarkedAnswer& answer)
    {
        const bool isChoice = answer.kind == ExerciseKind::Limit || answer.kind == ExerciseKind::BlockSize ||
                              answer.kind == ExerciseKind::Sharing;
        const bool isRight = answer.verdict == Verdict::Right;
        if (!isRight && answer.verdict != Verdict::Wrong)
            return;
        ++read;
        right += isRight ? 1 : 0;
        explained += isRight || (!isChoice && !answer.diagnosis.slips.empty()) ? 1 : 0;
    }
};

/// Whether far more answers are right on these sheets. Some students are enough to tell.
bool fitsBetter(const ClassMarks& marks, const std::function<std::vector<Exercise>(const MarkedStudent&)>& sheetOf)
{
    constexpr int mostStudentsTried = 40;
    constexpr int fewestGained = 4;
    int given = 0;
    int gained = 0;
    for (int index = 0; index < std::min(mostStudentsTried, countOf(marks.students)); ++index) {
        const MarkedStudent& student = marks.students[index];
        const std::vector<Exercise> sheet = sheetOf(student);
        for (const MarkedAnswer& answer : student.answers) {
            given += answer.given.empty() ? 0 : 1;
            gained += judgeAnswer(sheet[answer.exercise - 1], answer.given).verdict == Verdict::Right ? 1 : 0;
        }
        gained -= student.score();
    }
    return gained >= fewestGained && 4 * gained >= given;
}

/// With a class list, the sheet for everyone is tried; without, each student's own.
Text otherHandoutWarning(const ClassMarks& marks, const SheetRecipe& recipe, bool hasRoster)
{
    if (hasRoster) {
        const auto shared = makeExercises(recipe);
        return shared && fitsBetter(marks, [&](const MarkedStudent&) { return *shared; })
                   ? Text("These answers fit the one sheet for everyone, not each student's own. Mark them again "
                          "without the class list (--roster).")
                   : Text();
    }
    const auto variants = ExerciseVariants::of(recipe);
    const auto ownSheet = [&](const MarkedStudent& student) {
        return variants->sheetOf(surestId(student.ids).empty() ? student.name : surestId(student.ids));
    };
    return variants && fitsBetter(marks, ownSheet)
               ? Text("These answers fit each student's own sheet, not the one for everyone. Mark them again with the "
                      "class list (--roster).")
               : Text();
}

} // namespace

Text anotherSheetWarning(const ClassMarks& marks, const SheetRecipe& recipe, bool hasRoster)
{
    AnswerTally tally;
    for (const MarkedStudent& student : marks.students) {
        for (const MarkedAnswer& answer : student.answers)
            tally.add(answer);
    }
    constexpr int fewestToJudge = 3;
    if (tally.read < fewestToJudge || 4 * tally.right > 3 * tally.read)
        return {};
    if (Text warning = otherHandoutWarning(marks, recipe, hasRoster); !warning.empty())
        return warning;
    // With another seed, some answers are right by chance and some wrong ones have a known slip. In a large class that
    // can come to more than half, but it is then rare for anyone to do well.
    constexpr int largeClass = 10;
    const auto didWell = [](const MarkedStudent& student) {
        return 4 * student.score() > 3 * countOf(student.answers);
    };
    const bool fewDidWell = countOf(marks.students) >= largeClass && 2 * tally.right < tally.read &&
                            20 * std::ranges::count_if(marks.students, didWell) < countOf(marks.students) &&
                            4 * tally.explained < 3 * tally.read;
    const Text finding = 2 * tally.explained < tally.read ? Text("Most answers are wrong for no known reason.")
                         : tally.right == 0               ? Text("No answer is right.")
                         : fewDidWell                     ? Text("Most answers are wrong, and almost nobody did well.")
                                                          : Text();
    if (finding.empty())
        return {};
    return Text(hasRoster ? phrase("{} Check that the seed, the GPUs, the kinds and the arithmetic are those on the "
                                   "key, and that the class list has the ids that are on the sheets.")
                          : phrase("{} Check that the seed, the GPUs, the kinds and the arithmetic are those on the "
                                   "key. If each student had their own sheet, give the class list (--roster) too."),
                finding);
}

} // namespace warpfit
