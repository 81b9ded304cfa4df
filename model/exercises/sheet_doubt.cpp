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

constexpr int largeClass = 10;

using SheetOf = std::function<std::vector<Exercise>(const MarkedStudent&)>;

/// Null where the recipe makes no sheets.
SheetOf handout(const SheetRecipe& recipe, bool eachTheirOwn)
{
    if (!eachTheirOwn) {
        const auto shared = makeExercises(recipe);
        return shared ? [sheet = *shared](const MarkedStudent&) { return sheet; } : SheetOf();
    }
    const auto variants = ExerciseVariants::of(recipe);
    if (!variants)
        return {};
    return [own = *variants](const MarkedStudent& student) {
        return own.sheetOf(surestId(student.ids).empty() ? student.name : surestId(student.ids));
    };
}

/// Whether at least one more answer in `oneIn` is right on these sheets. Some students are enough to tell.
bool fitsBetter(const ClassMarks& marks, const SheetOf& sheetOf, int oneIn)
{
    constexpr int mostStudentsTried = 40;
    constexpr int fewestGained = 4;
    int given = 0;
    int gained = 0;
    for (int index = 0; sheetOf && index < std::min(mostStudentsTried, countOf(marks.students)); ++index) {
        const MarkedStudent& student = marks.students[index];
        const std::vector<Exercise> sheet = sheetOf(student);
        for (const MarkedAnswer& answer : student.answers) {
            given += answer.given.empty() ? 0 : 1;
            gained += judgeAnswer(sheet[answer.exercise - 1], answer.given).verdict == Verdict::Right ? 1 : 0;
        }
        gained -= student.score();
    }
    return gained >= fewestGained && oneIn * gained >= given;
}

/// Tries the flags that are easiest to forget.
Text otherHandoutWarning(const ClassMarks& marks, SheetRecipe recipe, bool hasRoster)
{
    if (fitsBetter(marks, handout(recipe, !hasRoster), 4))
        return hasRoster ? Text("These answers fit the one sheet for everyone, not each student's own. Mark them again "
                                "without the class list (--roster).")
                         : Text("These answers fit each student's own sheet, not the one for everyone. Mark them again "
                                "with the class list (--roster).");
    // Many exercises have the same answer in both kinds of arithmetic.
    recipe.textbook = !recipe.textbook;
    if (countOf(marks.students) < largeClass || !fitsBetter(marks, handout(recipe, hasRoster), 10))
        return {};
    return recipe.textbook ? Text("More answers are right in textbook arithmetic. If the key says that it was on, mark "
                                  "them again with it (--textbook).")
                           : Text("More answers are right without textbook arithmetic. Unless the key says that it was "
                                  "on, mark them again without it (--textbook).");
}

/// Another list of GPUs or of kinds leaves some exercises as they were, so the whole can look like a weak class.
Text strangeExercisesWarning(const ClassMarks& marks)
{
    std::map<int, AnswerTally> tallies;
    for (const MarkedStudent& student : marks.students) {
        for (const MarkedAnswer& answer : student.answers)
            tallies[answer.exercise].add(answer);
    }
    std::vector<Text> strange;
    for (const auto& [exercise, tally] : tallies) {
        if (tally.read >= largeClass && 3 * tally.explained < tally.read)
            strange.push_back(Text("{}", exercise));
    }
    return strange.empty()
               ? Text()
               : Text::counted(countOf(strange), "Exercise {} was mostly answered wrongly, for no known reason.",
                               "Exercises {} were mostly answered wrongly, for no known reason.", listText(strange));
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
    const Text strange = strangeExercisesWarning(marks);
    const bool isNearlyAllRight =
        countOf(marks.students) < largeClass ? 4 * tally.right > 3 * tally.read : 10 * tally.right > 9 * tally.read;
    if (tally.read < fewestToJudge || (isNearlyAllRight && strange.empty()))
        return {};
    if (Text warning = otherHandoutWarning(marks, recipe, hasRoster); !warning.empty())
        return warning;
    // With another seed, some answers are right by chance and some wrong ones have a known slip. In a large class that
    // can come to more than half, but it is then rare for anyone to do well.
    const auto didWell = [](const MarkedStudent& student) {
        return 4 * student.score() > 3 * countOf(student.answers);
    };
    const bool fewDidWell = countOf(marks.students) >= largeClass && 2 * tally.right < tally.read &&
                            20 * std::ranges::count_if(marks.students, didWell) < countOf(marks.students) &&
                            4 * tally.explained < 3 * tally.read;
    const Text finding = 2 * tally.explained < tally.read ? Text("Most answers are wrong for no known reason.")
                         : tally.right == 0               ? Text("No answer is right.")
                         : fewDidWell                     ? Text("Most answers are wrong, and almost nobody did well.")
                                                          : strange;
    if (finding.empty())
        return {};
    return Text(hasRoster ? phrase("{} Check that the seed, the GPUs, the kinds and the arithmetic are those on the "
                                   "key, and that the class list has the ids that are on the sheets.")
                          : phrase("{} Check that the seed, the GPUs, the kinds and the arithmetic are those on the "
                                   "key. If each student had their own sheet, give the class list (--roster) too."),
                finding);
}

} // namespace warpfit
