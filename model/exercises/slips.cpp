#include "model/exercises/slips.h"

#include "model/exercises/hand_arithmetic.h"

#include <cmath>
#include <utility>

namespace warpfit {
namespace {

struct SlipWords {
    const char* key;
    const char* name;
    const char* rule;
};

/// By Slip.
constexpr std::array slipWords{
    SlipWords{"no_warp_rounding", phrase("no rounding of threads up to whole warps"),
              phrase("Threads come in whole warps of 32, so round a block up to whole warps.")},
    SlipWords{"no_register_rounding", phrase("no rounding of a warp's registers"),
              phrase("A warp gets its registers in whole units, so round them up.")},
    SlipWords{"no_sub_partitions", phrase("no sub-partitions for the registers"),
              phrase("All of a warp's registers must be in one sub-partition.")},
    SlipWords{"no_reserved_shared", phrase("no reserved KiB of shared memory"),
              phrase("The driver reserves some shared memory for each block.")},
    SlipWords{"no_shared_rounding", phrase("no rounding of shared memory"),
              phrase("A block gets its shared memory in whole units, so round it up.")},
    SlipWords{"forgot_warps", phrase("forgot the limit on warps"),
              phrase("An SM can hold only a fixed number of warps.")},
    SlipWords{"forgot_blocks", phrase("forgot the limit on blocks"),
              phrase("An SM can hold only a fixed number of blocks, even if they are small.")},
    SlipWords{"forgot_registers", phrase("forgot the limit from registers"),
              phrase("All threads on an SM share its registers.")},
    SlipWords{"forgot_shared", phrase("forgot the limit from shared memory"),
              phrase("All blocks on an SM divide its shared memory between them.")},
    SlipWords{"forgot_barriers", phrase("forgot the limit from barriers"),
              phrase("All blocks on an SM divide its named barriers between them.")},
    SlipWords{"rounded_up", phrase("rounded the blocks up, not down"),
              phrase("A block must fit as a whole, so round down.")},
    SlipWords{"kept_fraction", phrase("did not round down to whole blocks"),
              phrase("A block must fit as a whole, so round down.")},
    SlipWords{"gave_warps", phrase("gave warps, not blocks"), phrase("Read again what the question asks for.")},
    SlipWords{"gave_occupancy", phrase("gave the occupancy, not blocks"),
              phrase("Read again what the question asks for.")},
    SlipWords{"took_largest", phrase("took the largest limit, not the smallest"),
              phrase("The resource that allows the fewest blocks decides.")},
    SlipWords{"gave_blocks", phrase("gave the blocks per SM"), phrase("Read again what the question asks for.")},
    SlipWords{"counted_block_slots", phrase("took the share of block slots, not of warp slots"),
              phrase("Occupancy counts warps, not blocks.")},
    SlipWords{"chose_most_blocks", phrase("chose the size that gives the most blocks"),
              phrase("Occupancy counts warps, not blocks.")},
    SlipWords{"chose_largest_block", phrase("chose the largest block"),
              phrase("A large block can leave much of an SM unused, because no part of another block fits there.")},
    SlipWords{"one_block_per_sm", phrase("counted one block for each SM"),
              phrase("An SM runs several blocks at the same time if they fit.")},
    SlipWords{"one_sm", phrase("forgot that the GPU has many SMs"), phrase("A wave fills every SM of the GPU.")},
    SlipWords{"dropped_last_wave", phrase("left out the last wave"),
              phrase("The blocks that remain after the full waves need one more wave.")},
    SlipWords{"kept_part_of_wave", phrase("did not round up to whole waves"),
              phrase("The blocks that remain after the full waves need one more wave.")},
    SlipWords{"gave_empty_places", phrase("gave the empty places of the last wave"),
              phrase("Read again what the question asks for.")},
    SlipWords{"gave_waves", phrase("gave the number of waves"), phrase("Read again what the question asks for.")},
    SlipWords{"gave_full_wave", phrase("gave the blocks of a full wave"),
              phrase("The last wave has only the blocks that remain after the full waves.")},
    SlipWords{"counted_one_resident", phrase("counted only one block of kernel A"),
              phrase("Every block on the SM takes its own resources.")},
    SlipWords{"one_kernel_per_sm", phrase("assumed that an SM runs only one kernel"),
              phrase("Blocks of different kernels can share an SM if there is room.")},
    SlipWords{"every_warp_diverges", phrase("assumed that every warp diverges"),
              phrase("A warp diverges only if its own threads take different paths.")},
    SlipWords{"one_warp_diverges", phrase("counted only one warp"),
              phrase("Check the condition for the threads of every warp.")},
    SlipWords{"block_in_step", phrase("treated the whole block as one warp"),
              phrase("Each warp runs only the paths that its own threads take.")},
    SlipWords{"one_path", phrase("counted only one of the two paths"),
              phrase("A warp that diverges runs both paths, and some lanes are idle in each.")},
    SlipWords{"forgot_instructions", phrase("counted each lane once, not once for each instruction"),
              phrase("A lane is idle for every instruction of the path that it does not take.")},
    SlipWords{"gave_busy_lanes", phrase("gave the busy lanes, not the idle ones"),
              phrase("Read again what the question asks for.")},
};
static_assert(slipWords.size() == static_cast<std::size_t>(Slip::GaveBusyLanes) + 1);

/// The fewest forgotten rules that give the answer: every single one that does, or else the first such set.
Diagnosis forgottenRules(const Gpu& gpu, const Kernel& kernel, double answer)
{
    Diagnosis diagnosis;
    for (std::size_t count = 1; count <= hardwareRules && diagnosis.slips.empty(); ++count) {
        for (unsigned bits = 1; bits < 1U << hardwareRules && !diagnosis.together; ++bits) {
            const ForgottenRules forgotten(bits);
            if (forgotten.count() != count || std::floor(quotientWithout(gpu, kernel, forgotten)) != answer)
                continue;
            std::ranges::copy(slipsOf(forgotten), std::back_inserter(diagnosis.slips));
            diagnosis.together = count > 1;
        }
    }
    return diagnosis;
}

std::vector<Slip> slipsOfMethod(const Gpu& gpu, const Kernel& kernel, double answer)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    std::vector<Slip> slips;
    int largest = 0;
    for (std::size_t resource = 0; resource < smResources.size(); ++resource) {
        auto others = occupancy.limits;
        if (const int limit = std::exchange(others[resource], noLimit); limit != noLimit)
            largest = std::max(largest, limit);
        if (std::ranges::min(others) == answer)
            slips.push_back(slipOfForgetting(smResources[resource]));
    }
    const double exact = quotientWithout(gpu, kernel, {});
    const double plain = quotientWithout(gpu, kernel, ForgottenRules().set());
    if (std::ceil(exact) == answer)
        slips.push_back(Slip::RoundedUp);
    if (answer != std::floor(answer) && std::min(std::abs(answer - exact), std::abs(answer - plain)) < 0.1)
        slips.push_back(Slip::KeptFraction);
    if (occupancy.warpsPerSm() == answer)
        slips.push_back(Slip::GaveWarps);
    if (std::abs(100 * occupancy.fraction() - answer) <= 0.5 || std::abs(occupancy.fraction() - answer) <= 0.005)
        slips.push_back(Slip::GaveOccupancy);
    if (slips.empty() && largest == answer)
        slips.push_back(Slip::TookLargest);
    return slips;
}

} // namespace

Diagnosis diagnose(const Gpu& gpu, const Kernel& kernel, double answer)
{
    if (occupancyOf(gpu, kernel).blocksPerSm == answer)
        return {};
    const Diagnosis rules = forgottenRules(gpu, kernel, answer);
    return rules.slips.empty() ? Diagnosis{slipsOfMethod(gpu, kernel, answer)} : rules;
}

bool punishesASlip(const Gpu& gpu, const Kernel& kernel)
{
    const int blocks = occupancyOf(gpu, kernel).blocksPerSm;
    for (int rule = 0; rule < hardwareRules; ++rule) {
        if (std::floor(quotientWithout(gpu, kernel, ForgottenRules().set(rule))) != blocks)
            return true;
    }
    return false;
}

const char* slipKey(Slip slip)
{
    return slipWords[static_cast<std::size_t>(slip)].key;
}

Text slipText(Slip slip)
{
    return Text(slipWords[static_cast<std::size_t>(slip)].name);
}

Text diagnosisText(const Diagnosis& diagnosis)
{
    std::vector<Text> slips;
    std::ranges::transform(diagnosis.slips, std::back_inserter(slips), slipText);
    return slips.empty() ? Text("no known slip")
                         : joinedText(slips, diagnosis.together ? phrase("{}, and {}") : phrase("{}, or {}"));
}

Text slipFeedback(const Diagnosis& diagnosis)
{
    if (diagnosis.slips.empty())
        return {};
    std::vector<Text> sentences{Text("Likely slip: {}.", diagnosisText(diagnosis))};
    std::set<std::string_view> said;
    for (const Slip slip : diagnosis.slips) {
        if (const char* rule = slipWords[static_cast<std::size_t>(slip)].rule; said.insert(rule).second)
            sentences.emplace_back(rule);
    }
    return joinedText(sentences, phrase("{} {}"));
}

} // namespace warpfit
