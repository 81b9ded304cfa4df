#include "model/exercises/question_bank.h"

#include "model/base/pause.h"
#include "model/base/utf8.h"
#include "model/courseware/zip_file.h"
#include "model/gpu/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace warpfit {
namespace {

std::vector<QuizAnswer> choicesToOffer(const Exercise& exercise, const RightAnswer& right,
                                       const Text::Translate& translate)
{
    const std::vector<WrongAnswer> slips = wrongAnswers(exercise);
    std::vector<QuizAnswer> answers;
    for (const AnswerChoice& choice : right.choices) {
        const auto slip = std::ranges::find(slips, choice.value, &WrongAnswer::value);
        answers.push_back({choice.text.str(translate), choice.value == right.value,
                           slip == slips.end() ? "" : slipFeedback(slip->diagnosis).str(translate)});
    }
    return answers;
}

std::vector<QuizAnswer> numbersToExpect(const Exercise& exercise, const RightAnswer& right,
                                        const Text::Translate& translate)
{
    constexpr int decimals = 6;
    std::vector<QuizAnswer> answers{{formatDecimal(right.value, decimals), true, "", right.tolerance}};
    // So that the platform gives the same marks as judgeAnswer.
    if (right.isPercent)
        answers.push_back({formatDecimal(right.value / 100, decimals), true, "", right.tolerance / 100});
    for (const WrongAnswer& slip : wrongAnswers(exercise)) {
        // A fraction may be written with more digits or fewer, but a whole number is another answer.
        const double slack = std::min(0.1, 0.9 * std::abs(slip.value - std::round(slip.value)));
        answers.push_back({formatDecimal(slip.value, 2), false, slipFeedback(slip.diagnosis).str(translate),
                           right.isPercent ? right.tolerance : slack});
    }
    return answers;
}

/// The sheet's question on blocks also asks for the limit, for which there is no box.
Text answerBoxText(const Exercise& exercise, const RightAnswer& right)
{
    return !right.choices.empty()                  ? Text()
           : right.isPercent                       ? Text("Type a number from 0 to 100, without the % sign.")
           : exercise.kind == ExerciseKind::Blocks ? Text("Type only the number of blocks.")
                                                   : Text("Type only the number.");
}

QuizQuestion bankQuestion(const Exercise& exercise, const QuestionCode& code, const Text::Translate& translate)
{
    const RightAnswer right = rightAnswer(exercise);
    QuizQuestion question{.code = code.str(),
                          .name = Text("Exercise {}, variant {}", code.exercise, code.variant).str(translate),
                          .text = questionText(exercise).str(translate),
                          .instruction = answerBoxText(exercise, right).str(translate),
                          .isChoice = !right.choices.empty(),
                          .answers =
                              (right.choices.empty() ? numbersToExpect : choicesToOffer)(exercise, right, translate),
                          .working = {answerText(exercise).str(translate)}};
    for (const auto& [name, value] : exerciseFacts(exercise))
        question.facts.push_back(Text("{}: {}", name, value).str(translate));
    if (!question.facts.empty())
        question.factsTitle = Text("One SM of the {}:", gpuTitle(exercise.gpu)).str(translate);
    for (const Text& line : workingLines(exercise))
        question.working.push_back(line.str(translate));
    return question;
}

QuizGroup bankGroup(const SheetRecipe& recipe, const ExerciseVariants& all, int index, int variants,
                    const Text::Translate& translate)
{
    // Moodle sorts categories by name.
    const std::string number = fmt::format("{:0{}}", index + 1, std::to_string(recipe.count).size());
    QuizGroup group{Text("Exercise {}: {}", number, exerciseKindTitle(all.variant(index, 0).kind)).str(translate)};
    std::set<std::uint32_t> offered;
    for (int variant = 0; variant < variants; ++variant) {
        mayPause();
        const Exercise exercise = all.variant(index, variant);
        const QuestionCode code{index + 1, variant + 1, questionChecksum(exercise)};
        if (offered.insert(code.checksum).second)
            group.variants.push_back(bankQuestion(exercise, code, translate));
    }
    return group;
}

} // namespace

Result<Quiz> questionBank(const SheetRecipe& recipe, int variants, const SheetStyle& style)
{
    if (variants < 1 || variants > mostBankVariants || std::int64_t{variants} * recipe.count > mostBankQuestions)
        return failure({"",
                        Text("A bank has 1 to {} variants of each exercise, and at most {} questions.",
                             mostBankVariants, mostBankQuestions),
                        Text("Ask for fewer variants or fewer exercises.")});
    if (firstLineNotUtf8(style.title))
        return failure({"", Text("The title is not UTF-8 text."), Text("Type it again.")});
    return ExerciseVariants::of(recipe).map([&](const ExerciseVariants& all) {
        Quiz quiz{sheetTitle(style).str(style.translate)};
        for (int index = 0; index < recipe.count; ++index)
            quiz.groups.push_back(bankGroup(recipe, all, index, variants, style.translate));
        return quiz;
    });
}

Text bankReminder(const SheetRecipe& recipe)
{
    return Text("The bank does not hold the seed, so keep this line. {}", markCommandText(recipe, false));
}

std::uint32_t questionChecksum(const Exercise& exercise)
{
    std::string figures = exerciseKindKey(exercise.kind);
    const auto add = [&](std::initializer_list<std::int64_t> values) {
        figures += fmt::format(" {}", fmt::join(values, " "));
    };
    const Gpu& gpu = exercise.gpu;
    // A question on divergence names no GPU.
    if (exercise.kind != ExerciseKind::Divergence)
        add({gpu.textbook ? 1 : 0, gpu.sms, gpu.maxWarpsPerSm, gpu.maxBlocksPerSm, gpu.regsPerSm, gpu.subPartitions,
             gpu.regUnitPerWarp, gpu.sharedBytesPerSm, gpu.reservedSharedBytes, gpu.sharedUnitBytes,
             gpu.barriersPerSm});
    // The best block size is the answer, and so no figure of the question.
    add({exercise.kind == ExerciseKind::BlockSize ? 0 : exercise.kernel.threadCount(),
         exercise.newcomer.threadCount()});
    for (const Kernel* kernel : {&exercise.kernel, &exercise.newcomer})
        add({kernel->regs, kernel->sharedBytes(), kernel->barriers, kernel->grid ? kernel->grid->count() : 0});
    for (const int threads : exercise.blockSizes)
        add({threads});
    const ExerciseBranch& branch = exercise.branch;
    add({exercise.residentBlocks, branch.bound, branch.inEveryWarp ? 1 : 0, branch.ifInstructions,
         branch.elseInstructions});
    return checksumOf(figures);
}

} // namespace warpfit
