#include "model/exercises/kind_rules.h"
#include "model/gpu/catalogue.h"
#include "model/placement/sm_state.h"

namespace warpfit {
namespace {

constexpr std::array sharedResources{SmResource::Warps, SmResource::Blocks, SmResource::Registers, SmResource::Shared};

/// What some blocks of kernel A and one of kernel B need of a resource, added up by hand.
struct ResourceSum {
    std::int64_t perResident = 0;
    std::int64_t newcomer = 0;
    std::int64_t pool = 0;

    std::int64_t total(int residents) const { return residents * perResident + newcomer; }
};

ResourceSum sumOf(const Exercise& exercise, SmResource resource, ForgottenRules forgotten)
{
    const Gpu& gpu = exercise.gpu;
    const HandFootprint first = footprintWithout(gpu, exercise.kernel, forgotten);
    const HandFootprint second = footprintWithout(gpu, exercise.newcomer, forgotten);
    const auto firstWarps = static_cast<std::int64_t>(first.warps);
    const auto secondWarps = static_cast<std::int64_t>(second.warps);
    const std::int64_t unit = gpu.textbook ? warpSize : 1;
    switch (resource) {
    case SmResource::Warps:
        return {firstWarps * unit, secondWarps * unit, gpu.maxWarpsPerSm * unit};
    case SmResource::Registers:
        return {firstWarps * first.regsPerWarp, secondWarps * second.regsPerWarp, gpu.regsPerSm};
    case SmResource::Shared:
        return {first.sharedBytes, second.sharedBytes, gpu.sharedBytesPerSm};
    default:
        return {1, 1, gpu.maxBlocksPerSm};
    }
}

std::vector<SmResource> lackingBeside(const Exercise& exercise, int residents, ForgottenRules forgotten = {})
{
    std::vector<SmResource> lacking;
    std::ranges::copy_if(sharedResources, std::back_inserter(lacking), [&](SmResource resource) {
        const ResourceSum sum = sumOf(exercise, resource, forgotten);
        return sum.total(residents) > sum.pool;
    });
    return lacking;
}

/// As the block scheduler decides it.
bool newcomerFits(const Exercise& exercise)
{
    const auto demand = [&](const Kernel& kernel) {
        return demandOf(exercise.gpu, kernel, occupancyOf(exercise.gpu, kernel));
    };
    SmState sm(exercise.gpu);
    const Demand resident = demand(exercise.kernel);
    for (int block = 0; block < exercise.residentBlocks && sm.room(resident) > 0; ++block)
        sm.add(resident, sm.nextLayout(resident));
    return sm.room(demand(exercise.newcomer)) > 0;
}

class SharingKind : public KindRules {
public:
    void draw(Exercise& exercise, SmResource limit, bool /*trap*/, Dice& dice) const override
    {
        const Gpu& gpu = exercise.gpu;
        for (Kernel* kernel : {&exercise.kernel, &exercise.newcomer}) {
            drawKernel(*kernel, gpu, limit, dice);
            // Blocks that load all sub-partitions alike, on an SM with all of its shared memory: then sums decide.
            kernel->threads = {roundUp(kernel->threadCount(), warpSize * gpu.subPartitions)};
            kernel->barriers = 1;
            kernel->carveoutPercent = gpu.hasCarveouts() ? std::optional(100) : std::nullopt;
        }
        const int most = occupancyOf(gpu, exercise.kernel).blocksPerSm;
        exercise.residentBlocks = dice.between(std::max(1, most / 2), most);
    }
    bool suits(const Exercise& exercise, SmResource limit) const override
    {
        if (!occupancyOf(exercise.gpu, exercise.kernel).launches() ||
            !occupancyOf(exercise.gpu, exercise.newcomer).launches())
            return false;
        // Either way it is a close call: one block of A more, or one fewer, changes the answer.
        const bool fits = lackingBeside(exercise, exercise.residentBlocks).empty();
        const int tooMany = exercise.residentBlocks + (fits ? 1 : 0);
        return exercise.residentBlocks > 1 && lackingBeside(exercise, tooMany) == std::vector{limit} &&
               lackingBeside(exercise, tooMany - 1).empty() && fits == newcomerFits(exercise);
    }
    std::optional<double> answerWithout(const Exercise& exercise, ForgottenRules forgotten) const override
    {
        return lackingBeside(exercise, exercise.residentBlocks, forgotten).empty() ? 1 : 0;
    }
    std::vector<std::pair<double, Slip>> slipsOfMethod(const Exercise& exercise) const override
    {
        std::vector<std::pair<double, Slip>> slips{{0, Slip::OneKernelPerSm}};
        if (const auto lacking = lackingBeside(exercise, exercise.residentBlocks); lacking.size() == 1)
            slips.emplace_back(1, slipOfForgetting(lacking[0]));
        if (lackingBeside(exercise, 1).empty())
            slips.emplace_back(1, Slip::CountedOneResident);
        return slips;
    }
    RightAnswer answer(const Exercise& exercise) const override
    {
        return {.value = newcomerFits(exercise) ? 1.0 : 0.0,
                .choices = {{1, "yes", Text::meaning("it fits", "yes")}, {0, "no", Text::meaning("it fits", "no")}}};
    }
    Text question(const Exercise& exercise) const override
    {
        const Text question =
            Text("On the {}, an SM is running {} of kernel A, which has {}. Kernel B has {}. Does one block of B fit "
                 "on that SM at the same time?",
                 gpuTitle(exercise.gpu), blocksText(exercise.residentBlocks), kernelNeedsText(exercise.kernel),
                 kernelNeedsText(exercise.newcomer));
        return exercise.kernel.carveoutPercent
                   ? Text("{} (Both ask for the largest carve-out, so all of the SM's shared memory can be used.)",
                          question)
                   : question;
    }
    Text label() const override { return Text("Yes or no"); }
    Text conclusion(const Exercise& exercise) const override
    {
        const auto lacking = lackingBeside(exercise, exercise.residentBlocks);
        return lacking.empty() ? Text("Yes: there is enough of every resource")
                               : Text("No: the SM runs out of {}", limitName(exercise.gpu, lacking[0]));
    }
    std::vector<Text> hints(const Exercise& exercise) const override
    {
        return {Text("Blocks of different kernels can share an SM if there is room."), roundingHint(exercise.gpu),
                Text("For each resource, add what all the blocks of A take to what one block of B needs. Every sum "
                     "must fit in the SM.")};
    }
    std::vector<Text> working(const Exercise& exercise) const override
    {
        std::vector<Text> lines{footprintLine(exercise.gpu, "A", exercise.kernel),
                                footprintLine(exercise.gpu, "B", exercise.newcomer)};
        const std::array titles{exercise.gpu.textbook ? Text("Threads") : Text("Warp slots"), Text("Block slots"),
                                Text("Registers"), Text("Shared memory")};
        for (const SmResource resource : sharedResources) {
            const ResourceSum sum = sumOf(exercise, resource, {});
            const auto amount = [&](std::int64_t value) {
                return resource == SmResource::Shared ? formatBytes(value) : formatCount(value);
            };
            const std::int64_t total = sum.total(exercise.residentBlocks);
            lines.emplace_back(total > sum.pool ? phrase("{}: {} × {} + {} = {}, which is more than the SM's {}")
                                                : phrase("{}: {} × {} + {} = {}, which fits in the SM's {}"),
                               titles[static_cast<std::size_t>(resource)], exercise.residentBlocks,
                               amount(sum.perResident), amount(sum.newcomer), amount(total), amount(sum.pool));
        }
        return lines;
    }

private:
    static Text footprintLine(const Gpu& gpu, std::string_view name, const Kernel& kernel)
    {
        const BlockFootprint block = occupancyOf(gpu, kernel).block;
        return Text(gpu.textbook ? phrase("A block of {} takes {} of {} registers each, and {} of shared memory")
                                 : phrase("After rounding and any reserve, a block of {} takes {} of {} registers "
                                          "each, and {} of shared memory"),
                    name, warpsText(block.warps), block.regsPerWarp, formatBytes(block.sharedBytes));
    }
};

} // namespace

const KindRules& sharingRules()
{
    static const SharingKind rules;
    return rules;
}

} // namespace warpfit
