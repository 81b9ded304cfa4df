#pragma once

#include "model/exercises/dice.h"
#include "model/exercises/exercise.h"
#include "model/exercises/hand_arithmetic.h"

namespace warpfit {

/// All that differs between the kinds of exercise. Lecturers mark with the seed long after they print, so any change to
/// `draw`, `suits` or `answerWithout` breaks their sheets.
class KindRules {
public:
    virtual ~KindRules() = default;

    /// Gives the exercise new numbers, which may well not suit.
    virtual void draw(Exercise& exercise, SmResource limit, bool trap, Dice& dice) const = 0;
    /// Whether it has one clear answer, which that resource alone decides.
    virtual bool suits(const Exercise& exercise, SmResource limit) const = 0;
    /// What a student gets by hand. Nothing where that is a tie.
    virtual std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const = 0;
    /// Where slips other than forgotten rules lead. Values may repeat, or be right.
    virtual std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const = 0;

    /// From the model.
    virtual RightAnswer answer(const Exercise& exercise) const = 0;
    virtual Text question(const Exercise& exercise) const = 0;
    virtual Text label() const = 0;
    virtual Text conclusion(const Exercise& exercise) const = 0;
    virtual std::vector<Text> hints(const Exercise& exercise) const = 0;
    virtual std::vector<Text> working(const Exercise& exercise) const = 0;
};

const KindRules& rulesOf(ExerciseKind kind);

const KindRules& blocksRules();
const KindRules& occupancyRules();
const KindRules& limitRules();
const KindRules& blockSizeRules();
const KindRules& wavesRules();
const KindRules& tailRules();
const KindRules& sharingRules();
const KindRules& divergenceRules();

// What the kinds have in common.

/// Threads, registers, shared memory and barriers that make this limit likely.
void drawKernel(Kernel& kernel, const Gpu& gpu, SmResource limit, Dice& dice);
/// Whether the kernel launches with no other limit as tight.
bool hasSoleLimit(const Gpu& gpu, const Kernel& kernel, SmResource limit);
/// Blocks per SM after leaving out a limit, or rounding up.
std::vector<std::pair<int, Slip>> miscountedBlocks(const Gpu& gpu, const Kernel& kernel);

/// "256 threads per block, 32 registers per thread and no shared memory"
Text kernelNeedsText(const Kernel& kernel, bool withThreads = true);
/// "warp slots", which a textbook calls "threads".
Text limitName(const Gpu& gpu, SmResource resource);
/// A line for each limit.
std::vector<Text> limitLines(const Gpu& gpu, const Kernel& kernel);
/// How to find blocks per SM.
std::vector<Text> blocksHints(const Gpu& gpu);
/// That threads, registers and shared memory are rounded up.
Text roundingHint(const Gpu& gpu);

} // namespace warpfit
