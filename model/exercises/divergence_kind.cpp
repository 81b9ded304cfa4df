#include "model/exercises/kind_rules.h"

namespace warpfit {
namespace {

/// The bound is never a multiple of 32, so a warp that it falls in takes both paths.
struct LaneFigures {
    int warps = 0;
    int divergentWarps = 0;
    int ifLanes = 0; ///< In each of those
    int idleInIf = 0;
    int idleInElse = 0;

    explicit LaneFigures(const Exercise& exercise)
        : warps(exercise.kernel.threadCount() / warpSize), divergentWarps(exercise.branch.inEveryWarp ? warps : 1),
          ifLanes(exercise.branch.bound % warpSize), idleInIf((warpSize - ifLanes) * exercise.branch.ifInstructions),
          idleInElse(ifLanes * exercise.branch.elseInstructions)
    {
    }

    int idlePerWarp() const { return idleInIf + idleInElse; }
    int idle() const { return divergentWarps * idlePerWarp(); }
};

Text instructionsText(int count)
{
    return plural(count, "{} instruction", "{} instructions");
}

class DivergenceKind : public KindRules {
public:
    void draw(Exercise& exercise, SmResource /*limit*/, bool trap, Dice& dice) const override
    {
        const int warps = dice.between(2, std::min(8, exercise.gpu.maxThreadsPerBlock / warpSize));
        exercise.kernel.threads = {warps * warpSize};
        // They do not matter here, and must not stop the launch.
        exercise.kernel.regs = std::clamp(exercise.gpu.regsPerSm / (exercise.gpu.maxWarpsPerSm * warpSize), 1, 32);
        ExerciseBranch& branch = exercise.branch;
        branch.inEveryWarp = !trap;
        branch.bound = trap ? dice.between(warpSize + 1, warps * warpSize - 1) : dice.between(2, warpSize - 2);
        branch.ifInstructions = dice.between(2, 12);
        branch.elseInstructions = dice.between(2, 12);
    }
    bool suits(const Exercise& exercise, SmResource /*limit*/) const override
    {
        // With paths of one length, or as many lanes on each, the numbers would not all matter.
        const ExerciseBranch& branch = exercise.branch;
        return branch.bound % (warpSize / 2) != 0 && branch.ifInstructions != branch.elseInstructions &&
               occupancyOf(exercise.gpu, exercise.kernel).launches();
    }
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules /*forgotten*/) const override
    {
        return LaneFigures(exercise).idle();
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        const LaneFigures lanes(exercise);
        const ExerciseBranch& branch = exercise.branch;
        const int ifThreads = branch.inEveryWarp ? lanes.warps * branch.bound : branch.bound;
        const int elseThreads = exercise.kernel.threadCount() - ifThreads;
        const int both = branch.ifInstructions + branch.elseInstructions;
        return {{lanes.warps * lanes.idlePerWarp(), Slip::EveryWarpDiverges},
                {lanes.idlePerWarp(), Slip::OneWarpDiverges},
                {elseThreads * branch.ifInstructions + ifThreads * branch.elseInstructions, Slip::BlockInStep},
                {lanes.divergentWarps * lanes.idleInIf, Slip::OnePath},
                {lanes.divergentWarps * lanes.idleInElse, Slip::OnePath},
                {lanes.divergentWarps * warpSize, Slip::ForgotInstructions},
                {lanes.divergentWarps * warpSize * both - lanes.idle(), Slip::GaveBusyLanes},
                {ifThreads * branch.ifInstructions + elseThreads * branch.elseInstructions, Slip::GaveBusyLanes}};
    }
    RightAnswer answer(const Exercise& exercise) const override
    {
        return {static_cast<double>(LaneFigures(exercise).idle())};
    }
    Text question(const Exercise& exercise) const override
    {
        const ExerciseBranch& branch = exercise.branch;
        const std::string condition =
            std::string(branch.inEveryWarp ? "if (threadIdx.x % 32 < " : "if (threadIdx.x < ") +
            std::to_string(branch.bound) + ")";
        return Text("A block of {} threads reaches {}. The if path has {}, and the else path has {}. Whenever a warp "
                    "runs an instruction, each of its 32 lanes that is not on that path is idle. Added up over all "
                    "instructions that the block's warps run on these paths, how many lanes are idle?",
                    exercise.kernel.threadCount(), condition, instructionsText(branch.ifInstructions),
                    instructionsText(branch.elseInstructions));
    }
    Text label() const override { return Text("Idle lanes"); }
    Text conclusion(const Exercise& exercise) const override
    {
        const LaneFigures lanes(exercise);
        return Text("{} idle lanes, in {}", lanes.idle(), warpsText(lanes.divergentWarps));
    }
    std::vector<Text> hints(const Exercise& /*exercise*/) const override
    {
        return {Text("Look at one warp at a time: threads 0 to 31, then 32 to 63, and so on."),
                Text("A warp whose threads all take the same path skips the other path, and has no idle lanes."),
                Text("A warp that diverges runs both paths. For each path, multiply its instructions by the lanes "
                     "that do not take it.")};
    }
    std::vector<Text> working(const Exercise& exercise) const override
    {
        const LaneFigures lanes(exercise);
        const ExerciseBranch& branch = exercise.branch;
        const int elseLanes = warpSize - lanes.ifLanes;
        const int first = branch.bound - lanes.ifLanes;
        return {
            branch.inEveryWarp
                ? Text("All {} warps diverge. In each, the if path has {} of the 32 lanes, and the else path has {}",
                       lanes.warps, lanes.ifLanes, elseLanes)
                : Text("Only the warp of threads {} to {} diverges. The if path has {} of its 32 lanes, and the "
                       "else path has {}",
                       first, first + warpSize - 1, lanes.ifLanes, elseLanes),
            Text("Idle during the if path: {} × {} = {}", elseLanes, instructionsText(branch.ifInstructions),
                 lanes.idleInIf),
            Text("Idle during the else path: {} × {} = {}", lanes.ifLanes, instructionsText(branch.elseInstructions),
                 lanes.idleInElse),
            Text("In all: {} × ({} + {}) = {}", warpsText(lanes.divergentWarps), lanes.idleInIf, lanes.idleInElse,
                 lanes.idle())};
    }
};

} // namespace

const KindRules& divergenceRules()
{
    static const DivergenceKind rules;
    return rules;
}

} // namespace warpfit
