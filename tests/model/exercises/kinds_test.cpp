#include "model/base/language.h"
#include "model/courseware/zip_file.h"
#include "model/exercises/exercise.h"
#include "model/simulation/simulation.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit::test {
namespace {

using testing::ElementsAre;

SheetRecipe everyKind(std::vector<Gpu> gpus, bool textbook = false)
{
    return {5, 16, std::move(gpus), {exerciseKinds.begin(), exerciseKinds.end()}, textbook};
}

Gpu lecturersToy()
{
    return scenarioOf(R"({"gpu": {"base": "a100", "name": "Toy", "sms": 4, "max_warps_per_sm": 24,
        "max_blocks_per_sm": 8, "max_threads_per_block": 512, "regs_per_sm": 8192, "shared_bytes_per_sm": 16384},
        "kernels": [{"threads": 64, "regs": 8}]})")
        .gpu;
}

Exercise onA100(ExerciseKind kind, Kernel kernel)
{
    return {gpuNamed("a100"), std::move(kernel), kind};
}

/// Thread by thread.
int idleLanesOf(const Exercise& exercise)
{
    const ExerciseBranch& branch = exercise.branch;
    int idle = 0;
    for (int first = 0; first < exercise.kernel.threadCount(); first += warpSize) {
        int inIf = 0;
        for (int thread = first; thread < first + warpSize; ++thread)
            inIf += (branch.inEveryWarp ? thread % warpSize : thread) < branch.bound ? 1 : 0;
        idle += (inIf > 0 ? (warpSize - inIf) * branch.ifInstructions : 0) +
                (inIf < warpSize ? inIf * branch.elseInstructions : 0);
    }
    return idle;
}

/// Whether a simulation starts B while A still runs on every SM.
bool simulatedSharing(const Exercise& exercise)
{
    Scenario scenario{.gpu = exercise.gpu, .kernels = {exercise.kernel, exercise.newcomer}};
    scenario.kernels[0].name = "A";
    scenario.kernels[0].grid = Dim3{std::int64_t{exercise.residentBlocks} * exercise.gpu.sms};
    scenario.kernels[1].name = "B";
    scenario.kernels[1].grid = Dim3{1};
    scenario.kernels[1].stream = 1;
    scenario.kernels[1].launchNs = 50'000;
    return simulate(scenario).value().makespanNs < 190'000;
}

void expectOneClearAnswer(const Exercise& exercise)
{
    SCOPED_TRACE(questionText(exercise).str());
    const RightAnswer right = rightAnswer(exercise);
    const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
    ASSERT_TRUE(occupancy.launches());
    const double waves = wavesOf(exercise.gpu, exercise.kernel, occupancy);
    switch (exercise.kind) {
    case ExerciseKind::Blocks:
        EXPECT_EQ(right.value, occupancy.blocksPerSm);
        break;
    case ExerciseKind::Occupancy:
        EXPECT_EQ(right.value, 100 * occupancy.fraction());
        break;
    case ExerciseKind::Limit:
        for (const AnswerChoice& choice : right.choices)
            EXPECT_EQ(occupancy.isLimitedBy(static_cast<SmResource>(choice.value)), choice.value == right.value);
        break;
    case ExerciseKind::BlockSize:
        for (const int threads : exercise.blockSizes) {
            Kernel other = exercise.kernel;
            other.threads = {threads};
            EXPECT_EQ(occupancyOf(exercise.gpu, other).fraction() >= occupancy.fraction(), threads == right.value);
        }
        break;
    case ExerciseKind::Waves:
        EXPECT_EQ(right.value, std::floor(waves) + 1);
        break;
    case ExerciseKind::Tail:
        EXPECT_NEAR(right.value, (waves - std::floor(waves)) * occupancy.blocksPerSm * exercise.gpu.sms, 1e-6);
        break;
    case ExerciseKind::Sharing:
        EXPECT_EQ(right.value == 1, simulatedSharing(exercise));
        break;
    case ExerciseKind::Divergence:
        EXPECT_EQ(right.value, idleLanesOf(exercise));
        break;
    }
    EXPECT_FALSE(exerciseHints(exercise).empty());
    EXPECT_FALSE(workingLines(exercise).empty());
    static const std::array languages{Language(), Language::named("zh_CN").value()};
    for (const Language& language : languages) {
        EXPECT_EQ(judgeAnswer(exercise, answerValueText(right, right.value).str(language)).verdict, Verdict::Right);
        for (const WrongAnswer& wrong : wrongAnswers(exercise)) {
            const std::string typed = answerValueText(right, wrong.value).str(language);
            EXPECT_EQ(judgeAnswer(exercise, typed).verdict, Verdict::Wrong) << typed;
            EXPECT_FALSE(judgeAnswer(exercise, typed).diagnosis.slips.empty()) << typed;
        }
    }
}

TEST(ExerciseKinds, HaveOneAnswerThatTheModelConfirms)
{
    for (const SheetRecipe& recipe :
         {everyKind(SheetRecipe::defaultGpus()), everyKind({gpuNamed("rtx-5090"), gpuNamed("p100")}),
          everyKind({lecturersToy()}), everyKind({lecturersToy(), gpuNamed("a100")}, true)}) {
        const ExerciseVariants variants = ExerciseVariants::of(recipe).value();
        for (const char* id : {"1", "2", "3", "4"})
            std::ranges::for_each(variants.sheetOf(id), expectOneClearAnswer);
    }
}

TEST(ExerciseKinds, InTextbookArithmeticStateNoFinerRule)
{
    const std::vector<Exercise> sheet = makeExercises({2, 8, {gpuNamed("a100")}, {ExerciseKind::Blocks}, true}).value();
    for (const Exercise& exercise : sheet) {
        const int threads = roundUp(exercise.kernel.threadCount(), 32);
        EXPECT_EQ(rightAnswer(exercise).value, std::min({2048 / threads, 32, 65536 / (threads * exercise.kernel.regs),
                                                         164 * kib / std::max(1, exercise.kernel.sharedBytes())}));
    }
    EXPECT_EQ(exerciseFacts(sheet[0]).size(), 4U);
}

TEST(ExerciseKinds, DoNotDependOnTheirOrderOrOnTheCount)
{
    const std::vector<Gpu> gpus{gpuNamed("t4")};
    const auto few = makeExercises({9, 3, gpus, parseExerciseKinds("tail,Limit").value()}).value();
    const auto many = makeExercises({9, 6, gpus, parseExerciseKinds("limit, tail, limit").value()}).value();
    for (std::size_t index = 0; index < few.size(); ++index)
        EXPECT_EQ(questionText(few[index]).str(), questionText(many[index]).str());
    EXPECT_THAT(parseExerciseKinds("wave").error().message().str(), testing::HasSubstr("waves, tail"));
}

TEST(TypedAnswers, AreRightInEveryShippedLanguage)
{
    // Four blocks of eight warps, limited by registers; 432 to a wave.
    const Kernel kernel{.grid = Dim3{1000}, .threads = {256}, .regs = 64, .dynamicSharedBytes = kib};
    Exercise sharing = onA100(ExerciseKind::Sharing, kernel);
    sharing.residentBlocks = 3;
    sharing.newcomer = kernel;
    Exercise full = sharing;
    full.residentBlocks = 4;
    struct Case {
        Exercise exercise;
        std::vector<const char*> right, wrong, unclear;
    };
    const std::vector<Case> cases{
        {onA100(ExerciseKind::Blocks, kernel),
         {"4", "４", "4 个线程块", "每个 SM 4 个", "答案：4", "4（寄存器）", "4 - warps", "4 blocks (64/13)",
          "4; limited by 64 warp slots", "4 (50% occupancy)", "65536/16384 = 4", "4，受寄存器限制", "4、寄存器",
          "4。共享内存", "最多4个"},
         {"4%", "4 warps", "4 个线程束", "64/13=4.9"},
         {"4 或 5", "4 左右", "4 (5)", "4 (or 5)", "4; maybe 5", "4 = 50%", "≈4", "4，或者五", "4-三月", "4.мар"}},
        {onA100(ExerciseKind::Blocks, {.threads = {512}, .regs = 16}), {"4 warps", "4 线程束"}, {"64 warps"}, {}},
        {onA100(ExerciseKind::Occupancy, kernel),
         {"50", "50%", "50 %", "0.5", ".5", "0,5", "５０％", "32/64", "50 percent", "Occupancy: 50%", "百分之50",
          "50% (32/64)", "≈50%", "32/64 = 50%"},
         {"0.5%", "51", "100"},
         {"50-60", "half", "<50"}},
        {onA100(ExerciseKind::Limit, kernel),
         {"regs", "Registers.", "limited by registers", "registers per thread", "寄存器", "受寄存器限制", "ＲＥＧＳ",
          "registers (4 blocks)", "Limit: registers", "寄存器不够"},
         {"smem", "共享内存", "线程块槽位", "threads", "线程束"},
         {"not registers", "registers, shared memory", "regs or warps", "寄存器或共享内存", "2", "registers?"}},
        {onA100(ExerciseKind::Waves, kernel), {"3", "3 waves", "3 波", "共3波"}, {"2", "2.3"}, {"3+"}},
        {onA100(ExerciseKind::Tail, {.grid = Dim3{1100}, .threads = {64}}),
         {"1100", "1,100", "1 100", "1100 blocks"},
         {"110", "1100%"},
         {"1100 or so"}},
        {sharing,
         {"yes", "Y", "Yes, it fits", "是", "能", "可以。", "√"},
         {"no", "不能", "×"},
         {"maybe", "yes, no", "是不是"}},
        {full,
         {"No", "no, too few registers", "No: registers run out", "否", "不可以，因为寄存器不够"},
         {"是"},
         {"none"}}};
    for (const Case& one : cases) {
        for (const auto& [answers, verdict] :
             {std::pair{one.right, Verdict::Right}, {one.wrong, Verdict::Wrong}, {one.unclear, Verdict::Unreadable}}) {
            for (const char* typed : answers)
                EXPECT_EQ(judgeAnswer(one.exercise, typed).verdict, verdict) << typed;
        }
    }
}

TEST(Slips, AreNamedForEveryKind)
{
    const auto slips = [](const Exercise& exercise, const char* typed) {
        return judgeAnswer(exercise, typed).diagnosis.slips;
    };
    // Six blocks, or seven without rounding the registers; 648 to a wave.
    const Kernel kernel{.grid = Dim3{7000}, .threads = {256}, .regs = 34};
    EXPECT_THAT(slips(onA100(ExerciseKind::Occupancy, kernel), "87.5%"), ElementsAre(Slip::NoRegisterRounding));
    EXPECT_THAT(slips(onA100(ExerciseKind::Occupancy, kernel), "19"), ElementsAre(Slip::CountedBlockSlots));
    EXPECT_THAT(slips(onA100(ExerciseKind::Limit, kernel), "warps"), ElementsAre(Slip::ForgotRegisters));
    EXPECT_THAT(slips(onA100(ExerciseKind::Waves, kernel), "10.8"), ElementsAre(Slip::KeptPartOfWave));
    EXPECT_THAT(slips(onA100(ExerciseKind::Waves, kernel), "65"), ElementsAre(Slip::OneBlockPerSm));
    EXPECT_THAT(slips(onA100(ExerciseKind::Tail, kernel), "128"), ElementsAre(Slip::GaveEmptyPlaces));
    Exercise sizes = onA100(ExerciseKind::BlockSize, {.threads = {256}, .regs = 16});
    sizes.blockSizes = {32, 256, 640, 768};
    EXPECT_THAT(slips(sizes, "768"), ElementsAre(Slip::ChoseLargestBlock));
    EXPECT_THAT(slips(sizes, "32"), ElementsAre(Slip::ChoseMostBlocks));
    Exercise branch = onA100(ExerciseKind::Divergence, {.threads = {128}});
    branch.branch = {40, false, 6, 4};
    EXPECT_EQ(rightAnswer(branch).value, 24 * 6 + 8 * 4);
    EXPECT_THAT(slips(branch, "704"), ElementsAre(Slip::EveryWarpDiverges));
    EXPECT_THAT(slips(branch, "688"), ElementsAre(Slip::BlockInStep));
}

TEST(ExerciseVariants, OfOneExerciseAreEquallyHardAndDifferInTheirAnswers)
{
    const ExerciseVariants variants = ExerciseVariants::of({7, 12}).value();
    std::vector<std::set<std::string>> difficulties(12);
    std::vector<std::set<double>> answers(12);
    std::set<std::string> sheets;
    for (int student = 0; student < 200; ++student) {
        std::string sheet;
        int index = 0;
        for (const Exercise& exercise : variants.sheetOf(std::to_string(student))) {
            const Occupancy occupancy = occupancyOf(exercise.gpu, exercise.kernel);
            std::string difficulty = exercise.gpu.id;
            for (const SmResource resource : smResources)
                difficulty += occupancy.isLimitedBy(resource) ? '1' : '0';
            std::set<Slip> traps;
            for (const WrongAnswer& wrong : wrongAnswers(exercise)) {
                if (!wrong.diagnosis.together && wrong.diagnosis.slips[0] < Slip::ForgotWarps)
                    traps.insert(wrong.diagnosis.slips.begin(), wrong.diagnosis.slips.end());
            }
            for (const Slip trap : traps)
                difficulty += slipKey(trap);
            difficulties[index].insert(difficulty);
            answers[index++].insert(occupancy.blocksPerSm);
            sheet += questionText(exercise).str();
        }
        sheets.insert(sheet);
    }
    EXPECT_EQ(sheets.size(), 200U);
    EXPECT_THAT(difficulties, testing::Each(testing::SizeIs(1)));
    EXPECT_THAT(answers, testing::Each(testing::SizeIs(testing::Ge(4U))));
}

TEST(ExerciseVariants, DependOnTheIdAsItSurvivesASpreadsheet)
{
    const ExerciseVariants variants = ExerciseVariants::of({7, 3}).value();
    const auto kernels = [&](const char* id) {
        const std::vector<Exercise> sheet = variants.sheetOf(id);
        return std::vector{sheet[0].kernel, sheet[1].kernel, sheet[2].kernel};
    };
    for (const char* same : {"123", "'00123", "123.0", " １２３"})
        EXPECT_EQ(kernels(same), kernels("00123")) << same;
    EXPECT_EQ(kernels("AB12"), kernels("ab12"));
    EXPECT_NE(kernels("1230"), kernels("123"));
}

TEST(ExerciseVariants, HaveNumbersThatDoNotTellTheAnswer)
{
    std::set<std::string> patterns;
    for (std::uint32_t seed = 1; seed <= 8; ++seed) {
        const auto variants =
            ExerciseVariants::of({.seed = seed, .count = 1, .kinds = {ExerciseKind::Sharing}}).value();
        std::string pattern;
        for (int number = 0; number < 10; ++number)
            pattern += rightAnswer(variants.variant(0, number)).value == 0 ? 'n' : 'y';
        EXPECT_EQ(std::ranges::count(pattern, 'y'), 5) << pattern;
        patterns.insert(pattern);
    }
    EXPECT_GE(patterns.size(), 6U);
}

// Sheets on paper and banks on a platform are marked weeks later, perhaps by a newer release.
TEST(ExerciseVariants, StayAsTheyWereHandedOut)
{
    std::string figures;
    const auto note = [&](const Exercise& exercise) {
        Json json = exerciseQuestionToJson(exercise, 1);
        json.erase("question");
        figures += json.dump();
    };
    for (const bool textbook : {false, true}) {
        const SheetRecipe recipe{
            .seed = 7, .count = 24, .kinds = parseExerciseKinds("all").value(), .textbook = textbook};
        const ExerciseVariants variants = ExerciseVariants::of(recipe).value();
        std::ranges::for_each(makeExercises(recipe).value(), note);
        for (const char* id : {"00101", "ab12", "学生甲"})
            std::ranges::for_each(variants.sheetOf(id), note);
        for (int each = 0; each < 10 * recipe.count; ++each)
            note(variants.variant(each / 10, each % 10));
    }
    EXPECT_EQ(checksumOf(figures), 4060533132U);
}

} // namespace
} // namespace warpfit::test
