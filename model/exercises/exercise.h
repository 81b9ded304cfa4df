#pragma once

#include "model/base/json.h"
#include "model/exercises/slips.h"

namespace warpfit {

constexpr int mostExercises = 500;

/// What an exercise asks for.
enum class ExerciseKind : std::uint8_t { Blocks, Occupancy, Limit, BlockSize, Waves, Tail, Sharing, Divergence };
inline constexpr std::array exerciseKinds{ExerciseKind::Blocks,    ExerciseKind::Occupancy, ExerciseKind::Limit,
                                          ExerciseKind::BlockSize, ExerciseKind::Waves,     ExerciseKind::Tail,
                                          ExerciseKind::Sharing,   ExerciseKind::Divergence};

/// "block-size", as --kinds and JSON name it.
const char* exerciseKindKey(ExerciseKind kind);
/// "The best block size"
Text exerciseKindTitle(ExerciseKind kind);
/// "waves,tail", or "all".
Result<std::vector<ExerciseKind>> parseExerciseKinds(std::string_view list);

/// `if (threadIdx.x < bound)`, or with `inEveryWarp`, `if (threadIdx.x % 32 < bound)`.
struct ExerciseBranch {
    int bound = 0;
    bool inEveryWarp = false;
    int ifInstructions = 0;
    int elseInstructions = 0;
};

/// Its kernels always launch.
struct Exercise {
    Gpu gpu;
    Kernel kernel;
    ExerciseKind kind = ExerciseKind::Blocks;
    std::vector<int> blockSizes; ///< BlockSize: those to choose from. The kernel has the best.
    int residentBlocks = 0;      ///< Sharing: how many of the kernel's blocks are on the SM
    Kernel newcomer;             ///< Sharing: the kernel whose block wants to join them
    ExerciseBranch branch;       ///< Divergence
};

/// All that decides a sheet. The same values give the same exercises on every platform, and a larger count only adds
/// to them.
struct SheetRecipe {
    std::uint32_t seed = 1;
    int count = 10;
    std::vector<Gpu> gpus = defaultGpus();
    std::vector<ExerciseKind> kinds{ExerciseKind::Blocks}; ///< Taken in turn, in the order of exerciseKinds
    bool textbook = false;                                 ///< Puts every GPU in textbook mode

    static std::vector<Gpu> defaultGpus();
    /// "All GPUs" means those of the first release, so that a sheet can still be marked after the catalogue has grown.
    std::vector<Gpu> drawnGpus() const;
    /// In order, and each once.
    std::vector<ExerciseKind> drawnKinds() const;
};

/// One sheet for everyone: distinct problems that take the kinds, the GPUs and the limits in turn. An error where the
/// GPUs allow too few.
Result<std::vector<Exercise>> makeExercises(const SheetRecipe& recipe);

/// Other numbers for a recipe's exercises. All variants of one exercise have the same kind and GPU, the same limit
/// (unless the limit is what it asks for), and the same rules that must not be forgotten. Cheap to copy.
class ExerciseVariants {
public:
    static Result<ExerciseVariants> of(const SheetRecipe& recipe);

    /// Both count from 0. The first numbers have the possible answers about equally often.
    Exercise variant(int exercise, int number) const;
    /// It depends on the recipe and the id alone. The id's case and leading zeros do not count.
    std::vector<Exercise> sheetOf(std::string_view studentId) const;

private:
    struct Pools;
    std::shared_ptr<const Pools> m_pools;
};

struct AnswerChoice {
    double value = 0;
    std::string key; ///< "registers", "yes" or "256"; never translated
    Text text;
};

struct RightAnswer {
    double value = 0;                  ///< The number, with occupancy in percent; or else the right choice's value
    double tolerance = 0;              ///< Either way
    std::vector<AnswerChoice> choices; ///< Empty where any number may be given
    bool isPercent = false;
};

/// Where known slips lead. Feedback for it is slipFeedback(diagnosis).
struct WrongAnswer {
    double value = 0; ///< As in RightAnswer, and with the same tolerance
    Diagnosis diagnosis;
};

enum class Verdict : std::uint8_t { Right, Wrong, Blank, Unreadable };

struct Judgement {
    Verdict verdict = Verdict::Blank;
    Diagnosis diagnosis;
    std::optional<double> value; ///< What was read, as in RightAnswer
};

Text questionText(const Exercise& exercise);
/// What the question leaves to the sheet's table, as a name and a value: "Block slots", "32". May be empty.
std::vector<std::pair<Text, Text>> exerciseFacts(const Exercise& exercise);
/// All that a student needs to know of a sheet's GPUs: a row for each limit, under a row of their names. Empty where no
/// exercise needs any.
std::vector<std::vector<Text>> gpuFactsTable(const std::vector<Exercise>& exercises);
/// What stands before the blank: "Blocks per SM".
Text answerLabel(const Exercise& exercise);
/// From the gentlest on. None gives the answer.
std::vector<Text> exerciseHints(const Exercise& exercise);

RightAnswer rightAnswer(const Exercise& exercise);
/// As a student would write it: "3", "37.5%" or "registers".
Text answerValueText(const RightAnswer& answer, double value);
/// "3 blocks per SM, limited by registers"
Text answerText(const Exercise& exercise);
/// The steps, and the conclusion.
std::vector<Text> workingLines(const Exercise& exercise);
/// Each value once, and none that is right.
std::vector<WrongAnswer> wrongAnswers(const Exercise& exercise);

/// Reads "50", "50%", "0.5", "regs" or "yes", in any shipped language and with full-width characters.
Judgement judgeAnswer(const Exercise& exercise, std::string_view typed);

/// A line of `exercises --json`.
Json exerciseToJson(const Exercise& exercise, int number, const Text::Translate& translate = {});
/// The same without all that gives the answer away.
Json exerciseQuestionToJson(const Exercise& exercise, int number, const Text::Translate& translate = {});

} // namespace warpfit
