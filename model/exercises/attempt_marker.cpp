#include "model/exercises/attempt_marker.h"

#include "model/base/language.h"
#include "model/base/pause.h"
#include "model/exercises/question_bank.h"

#include <algorithm>
#include <set>
#include <utility>

namespace warpfit {
namespace {

template <typename Student, typename Visit>
void forEachAttempt(Student& student, const Visit& visit)
{
    visit(student);
    std::ranges::for_each(student.otherAttempts, visit);
}

Error otherBankError(const QuestionCode& code, int line)
{
    return {linePlace(line), Text("The question {} is from a bank with other settings.", code.str()),
            Text("Give the seed, the GPUs, the kinds and the arithmetic with which that bank was made.")};
}

/// Each exercise's number with its question, folded, in every shipped language.
std::vector<std::pair<int, std::string>> wordingsOf(const std::vector<Exercise>& sheet)
{
    std::vector<std::pair<int, std::string>> wordings;
    for (const LanguageName& name : shippedLanguages()) {
        const Text::Translate language = Language::preferred({name.code});
        for (int index = 0; index < countOf(sheet); ++index)
            wordings.emplace_back(index + 1, foldName(questionText(sheet[index]).str(language)));
    }
    return wordings;
}

/// The one exercise whose question the text has, or 0.
int exerciseWorded(const std::vector<std::pair<int, std::string>>& wordings, const std::string& text)
{
    const std::string folded = foldName(text);
    std::set<int> found;
    for (const auto& [number, wording] : wordings) {
        if (folded.find(wording) != std::string::npos)
            found.insert(number);
    }
    return found.size() == 1 ? *found.begin() : 0;
}

} // namespace

AttemptMarker::AttemptMarker(SheetRecipe recipe, const ClassAnswers& answers)
    : m_recipe(std::move(recipe)), m_answers(answers)
{
    std::vector<std::pair<QuestionCode, int>> codesAndLines;
    for (const StudentAnswers& student : answers.students) {
        forEachAttempt(student, [&](const StudentAnswers& attempt) {
            for (const auto& [number, code] : attempt.drawn) {
                if (code.exercise > mostExercises)
                    throw otherBankError(code, attempt.line);
                codesAndLines.emplace_back(code, attempt.line);
                m_recipe.count = std::max(m_recipe.count, code.exercise);
            }
        });
    }
    if (codesAndLines.empty())
        return;
    const ExerciseVariants variants = orThrow(ExerciseVariants::of(m_recipe));
    for (const auto& [code, line] : codesAndLines) {
        auto known = m_drawn.find({code.exercise, code.variant});
        if (known == m_drawn.end() && code.variant <= mostBankVariants)
            known =
                m_drawn
                    .try_emplace({code.exercise, code.variant}, variants.variant(code.exercise - 1, code.variant - 1))
                    .first;
        if (known == m_drawn.end() || questionChecksum(known->second) != code.checksum)
            throw otherBankError(code, line);
    }
}

std::vector<MarkedAnswer> AttemptMarker::markAttempt(const std::vector<Exercise>& sheet,
                                                     const StudentAnswers& attempt) const
{
    mayPause();
    std::vector<MarkedAnswer> marked;
    for (const int number : m_answers.exercises) {
        const auto cell = attempt.cells.find(number);
        const auto code = attempt.drawn.find(number);
        const Exercise& exercise =
            code == attempt.drawn.end() ? sheet[number - 1] : m_drawn.at({code->second.exercise, code->second.variant});
        marked.push_back(markAnswer(exercise, number, cell == attempt.cells.end() ? "" : cell->second));
        marked.back().wasAsked = !isOfBank() || code != attempt.drawn.end();
    }
    return marked;
}

std::vector<MarkedAnswer> AttemptMarker::mark(const std::vector<Exercise>& sheet, const StudentAnswers& student) const
{
    MarkedStudent best;
    forEachAttempt(student, [&](const StudentAnswers& attempt) {
        MarkedStudent next{.answers = markAttempt(sheet, attempt)};
        if (best.answers.empty() || next.score() > best.score())
            best = std::move(next);
    });
    return std::move(best.answers);
}

/// Answers to a bank are right on a sheet only by chance, and so no more often than on the bank's first variants.
bool AttemptMarker::fitsSheetsAndNoBank(const ClassMarks& marks) const
{
    constexpr int mostStudentsTried = 60;
    const auto variants = ExerciseVariants::of(m_recipe);
    int given = 0;
    int right = 0;
    std::array<int, defaultBankVariants> leadOfSheets{};
    for (int index = 0; variants && index < std::min(mostStudentsTried, countOf(marks.students)); ++index) {
        mayPause();
        for (const MarkedAnswer& answer : marks.students[index].answers) {
            const bool fitsSheet = answer.verdict == Verdict::Right;
            given += answer.given.empty() ? 0 : 1;
            right += fitsSheet ? 1 : 0;
            for (int variant = 0; variant < defaultBankVariants; ++variant) {
                const Exercise other = variants->variant(answer.exercise - 1, variant);
                if (fitsSheet != (judgeAnswer(other, answer.given).verdict == Verdict::Right))
                    leadOfSheets[variant] += fitsSheet ? 1 : -2;
            }
        }
    }
    return right == given || (4 * right >= given && std::ranges::min(leadOfSheets) >= 0);
}

void AttemptMarker::review(ClassMarks& marks) const
{
    marks.platform = m_answers.platform;
    const auto repeaters =
        std::ranges::count_if(m_answers.students, [](const auto& student) { return !student.otherAttempts.empty(); });
    if (repeaters > 0)
        marks.notes.push_back(plural(repeaters, "{} student finished several attempts; the best one counts.",
                                     "{} students finished several attempts; the best one of each counts."));
    const auto shortAttempts = std::ranges::count_if(marks.students, [](const MarkedStudent& student) {
        return !std::ranges::all_of(student.answers, &MarkedAnswer::wasAsked);
    });
    if (shortAttempts > 0)
        marks.notes.push_back(plural(shortAttempts, "{} student was not given every exercise. Those score 0.",
                                     "{} students were not given every exercise. Those score 0."));
    const std::map<int, std::string>& unnumbered = m_answers.unnumberedQuestions;
    if (unnumbered.empty())
        return;
    if (m_answers.platform != CoursePlatform::Moodle || !unnumbered.begin()->second.empty()) {
        marks.notes.push_back(Text("The questions name no exercises, so they are taken in the report's order."));
        return;
    }
    if (!fitsSheetsAndNoBank(marks))
        throw Error{"",
                    Text("This report has no question text, which alone says what variant each student got from a "
                         "bank. Its answers do not fit the printed sheets either."),
                    Text("In Moodle's Responses report, tick \"question text\" and download it again. For printed "
                         "sheets, also check the seed, the GPUs, the kinds and the class list.")};
    marks.notes.push_back(Text("This report has no question text, so it is marked against the printed sheets. If the "
                               "quiz drew from a bank, download it again with \"question text\" ticked."));
}

std::optional<ClassAnswers> numberedByWording(SheetRecipe recipe, const ClassAnswers& answers)
{
    if (answers.unnumberedQuestions.empty() || answers.unnumberedQuestions.begin()->second.empty())
        return std::nullopt;
    recipe.count = std::max(recipe.count, answers.exercises.back());
    const auto wordings = wordingsOf(makeExercises(recipe).value_or(std::vector<Exercise>()));
    std::map<int, int> positionByExercise;
    for (const auto& [position, text] : answers.unnumberedQuestions)
        positionByExercise.emplace(exerciseWorded(wordings, text), position);
    // A question in other words may be an exercise too, so the order is all that there is to go by.
    if (positionByExercise.contains(0) || positionByExercise.size() < answers.unnumberedQuestions.size())
        return std::nullopt;
    ClassAnswers numbered = answers;
    numbered.unnumberedQuestions.clear();
    std::erase_if(numbered.exercises, [&](int number) {
        return answers.unnumberedQuestions.contains(number) || positionByExercise.contains(number);
    });
    std::ranges::transform(positionByExercise, std::back_inserter(numbered.exercises),
                           &std::pair<const int, int>::first);
    std::ranges::sort(numbered.exercises);
    for (StudentAnswers& student : numbered.students) {
        forEachAttempt(student, [&](StudentAnswers& attempt) {
            const std::map<int, std::string> byPosition = std::exchange(attempt.cells, {});
            for (const auto& [number, position] : positionByExercise) {
                if (byPosition.contains(position))
                    attempt.cells.emplace(number, byPosition.at(position));
            }
        });
    }
    return numbered;
}

} // namespace warpfit
