#include "live/probe/work_recipe.h"

#include "live/probe/ptx.h"
#include "model/gpu/peak_rates.h"
#include "model/speed/block_cost.h"

#include <cmath>

namespace warpfit::live {
namespace {

/// For each unit the newest comes first.
constexpr TensorInstruction tensorInstructions[] = {
    {MathUnit::Tf32, {8, 0}, "7.0", "m16n8k8.row.col.f32.tf32.tf32.f32", 2048, 4, 2, 4},
    {MathUnit::Tensor16, {8, 0}, "7.0", "m16n8k16.row.col.f32.f16.f16.f32", 4096, 4, 2, 4},
    {MathUnit::Tensor16, {7, 5}, "6.5", "m16n8k8.row.col.f32.f16.f16.f32", 2048, 2, 1, 4},
    {MathUnit::Tensor16, {7, 0}, "6.4", "m8n8k4.row.col.f16.f16.f16.f16", 2048, 2, 2, 4},
    {MathUnit::Tensor8, {8, 0}, "7.0", "m16n8k32.row.col.s32.s8.s8.s32", 8192, 4, 2, 4},
    {MathUnit::Tensor8, {7, 5}, "6.5", "m8n8k16.row.col.s32.s8.s8.s32", 2048, 1, 1, 2},
};

// Long enough to keep a loop's own instructions near 1%, and short enough for the instruction cache.
constexpr int longestFmaBatch = 256;
constexpr int longestTensorBatch = 32;
constexpr int longestSharedBatch = 16;
constexpr int mostLoadWords = 96;
constexpr int fewestLoadWords = 4;
/// ptxas compiles no mma.sync for Hopper in many fewer.
constexpr int fewestTensorRegs = 32;

/// What a block is to do, whether a plan or a profile says it.
struct Amounts {
    double fp32Flops = 0;
    double unitFlops = 0;
    double dramBytes = 0;
    double l2HitBytes = 0;
    double sharedBytes = 0;
};

/// Adds the counts that keep each part busy for as long as the profile saw.
void addProfiledAmounts(const Gpu& gpu, Kernel kernel, Amounts& amounts)
{
    kernel.work = BlockWork{.unit = kernel.work->unit, .profile = kernel.work->profile};
    const BlockCost cost = blockCostOf(gpu, kernel);
    const auto clocksOf = [&](Bound part) { return cost.busyNs[part] * gpu.clockMhz / 1000; };
    const double globalBytes = std::max(cost.busyNs[Bound::L2] * gpu.l2GbPerS, amounts.dramBytes);
    const double sharedBytes = std::max(0.0, clocksOf(Bound::L1) * sharedBytesPerClock - globalBytes);
    const bool onFp32 = cost.family == UnitFamily::Fp32;
    const double unitFlops = onFp32 ? 0 : clocksOf(Bound::Arithmetic) * flopsPerClock(gpu, kernel.work->unit);
    // FMAs stand for the instructions that are neither loads nor the unit's own.
    const double issued = globalBytes / (4 * warpSize) + sharedBytes / sharedRowBytes +
                          unitFlops / (cost.family == UnitFamily::Fp64 ? 2 * warpSize : 4096);
    const double fmaClocks =
        std::max(clocksOf(Bound::Issue) - issued / gpu.subPartitions, onFp32 ? clocksOf(Bound::Arithmetic) : 0);
    amounts.fp32Flops += fmaClocks * gpu.fp32FlopsPerClock;
    amounts.unitFlops += unitFlops;
    amounts.l2HitBytes += globalBytes - amounts.dramBytes;
    amounts.sharedBytes += sharedBytes;
}

Operations operationsFor(double amount, int size, int lanes, int batch)
{
    return {std::llround(std::min(amount, maxWorkCount) / size), size, lanes, batch};
}

/// A few loads of a word each, as in a plain loop, or wider ones where a thread has many words in flight.
Operations loadsFor(double bytes, int threads, int words)
{
    const int width = words >= 16 ? 4 : words >= 8 ? 2 : 1;
    return operationsFor(bytes, 4 * width, threads, std::max(1, words / width));
}

class RecipeWriter {
public:
    RecipeWriter(const Gpu& gpu, ComputeCapability cc, const Kernel& kernel)
        : m_gpu(gpu), m_cc(cc), m_kernel(kernel), m_work(*kernel.work),
          m_threads(std::clamp(kernel.threadCount(), 1, gpu.maxThreadsPerBlock))
    {
    }

    WorkRecipe write()
    {
        m_recipe.latencyNs = m_work.latencyNs.value_or(0);
        m_recipe.copies = m_kernel.pattern.memory != MemoryUse::Load;
        findAmounts();
        planArithmetic();
        planShared();
        planLoads();
        planSteps();
        return m_recipe;
    }

private:
    void findAmounts()
    {
        m_amounts = {.dramBytes = m_work.dramBytes,
                     .l2HitBytes = std::max(0.0, m_work.l2Bytes - m_work.dramBytes),
                     .sharedBytes = m_work.sharedBytes};
        const bool hasUnit = m_work.unit != MathUnit::Fp32 && flopsPerClock(m_gpu, m_work.unit) > 0;
        (hasUnit ? m_amounts.unitFlops : m_amounts.fp32Flops) = m_work.flops;
        if (!m_work.profile)
            return;
        addProfiledAmounts(m_gpu, m_kernel, m_amounts);
        m_recipe.notes.emplace_back(
            phrase("Profiled work ran as a stand-in: loads and arithmetic that keep each part of the "
                   "GPU as busy as the profile says. It is not your code."));
    }

    void planArithmetic()
    {
        m_recipe.fp32Chains = m_recipe.unitChains = operationsInFlight(m_kernel);
        if (m_work.unit == MathUnit::Fp64)
            m_recipe.unit = operationsFor(m_amounts.unitFlops, 2, m_threads, longestFmaBatch);
        else if (m_amounts.unitFlops > 0)
            planTensor();
        m_recipe.fp32 = operationsFor(m_amounts.fp32Flops, 2, m_threads, longestFmaBatch);
    }

    void planTensor()
    {
        const auto* found = std::ranges::find_if(tensorInstructions, [&](const TensorInstruction& instruction) {
            return instruction.unit == m_work.unit && instruction.since <= m_cc;
        });
        if (found == std::end(tensorInstructions) || m_threads < warpSize) {
            m_amounts.fp32Flops += m_amounts.unitFlops;
            m_recipe.notes.emplace_back(
                phrase("The tensor work of {} ran as FP32 FMAs: mma.sync needs a whole warp, and a "
                       "GPU that has it for this type."),
                shortened(m_kernel.name));
            return;
        }
        m_recipe.tensor = found;
        m_recipe.unit = operationsFor(m_amounts.unitFlops, found->flops, m_threads / warpSize, longestTensorBatch);
        // A real tile's sums take about a third of the registers.
        m_recipe.unitChains = m_kernel.regs >= 96 ? 8 : m_kernel.regs >= 48 ? 4 : 2;
        if (m_cc.major >= 9 && m_cc.major < 12)
            m_recipe.notes.emplace_back(
                phrase("Tensor work ran as mma.sync, which cannot reach this GPU's peak: that needs "
                       "wgmma or newer instructions. Your kernel may be faster than the probe."));
    }

    void planShared()
    {
        using Tile = WorkRecipe::Tile;
        m_recipe.shared = operationsFor(m_amounts.sharedBytes, sharedLoadBytes, m_threads, longestSharedBatch);
        if (m_recipe.shared.count > 0)
            m_recipe.sharedChains = m_kernel.regs >= 96 ? 4 : m_kernel.regs >= 40 ? 2 : 1;
        m_recipe.tile = m_kernel.staticSharedBytes >= sharedRowBytes    ? Tile::Static
                        : m_kernel.dynamicSharedBytes >= sharedRowBytes ? Tile::Dynamic
                                                                        : Tile::L1;
        if (m_recipe.tile == Tile::L1 && m_work.sharedBytes > 0)
            m_recipe.notes.emplace_back(
                phrase("{} has under {} of shared memory, so it read its \"shared_bytes\" from L1."),
                shortened(m_kernel.name), formatBytes(sharedRowBytes));
    }

    /// The words that a thread has on their way to or from DRAM. From L2 it loads as many.
    double wantedWords() const
    {
        if (m_recipe.latencyNs == 0)
            return std::max(loopWords(), pipelineWords());
        // As few as fit the stated time, so that most of it is real waiting for memory, which stretches under load.
        const ByPart busyNs = blockCostOf(m_gpu, m_kernel).busyNs;
        const double onSmNs = m_recipe.loadsAhead ? 0 : std::max(busyNs[Bound::Issue], busyNs[Bound::Arithmetic]);
        const double leftNs = static_cast<double>(m_recipe.latencyNs) - onSmNs - busyNs[Bound::L1];
        constexpr double margin = 1.25;
        const double trips = std::max(1.0, std::floor(leftNs / (margin * m_gpu.loadNs)));
        return (m_amounts.dramBytes + m_amounts.l2HitBytes / 2) / 4 / m_threads / trips;
    }
    int directions() const { return m_recipe.copies ? 2 : 1; }
    double loopWords() const { return operationsInFlight(m_kernel) * directions(); }
    /// Much shared memory stands for a pipeline that fills one half of it while it works on the other.
    double pipelineWords() const { return m_kernel.sharedBytes() / 2.0 / 4 / m_threads; }

    void planLoads()
    {
        m_recipe.loadsAhead = m_recipe.tensor != nullptr || pipelineWords() > loopWords();
        const auto wordsFor = [&](double bytes, double wanted) {
            return std::ceil(std::min({wanted, bytes / 4 / m_threads, double{mostLoadWords}}));
        };
        const double dramReadBytes = m_amounts.dramBytes / directions();
        const double dramWords = wordsFor(dramReadBytes, wantedWords() / directions());
        const double l2Words = wordsFor(m_amounts.l2HitBytes, wantedWords());
        const double heldWords = m_recipe.loadsAhead ? dramWords + l2Words : std::max(dramWords, l2Words);

        const int otherRegs = regsBesideLoads();
        const int fewestWords = std::max(static_cast<int>(std::min<double>(heldWords, fewestLoadWords)),
                                         m_recipe.loadsAhead ? 0 : sharedWords());
        m_recipe.fewestRegs = std::max(m_recipe.tensor ? fewestTensorRegs : fewestProbeRegs, otherRegs + fewestWords);
        const int spareRegs = std::clamp(m_kernel.regs, m_recipe.fewestRegs, mostProbeRegs) - otherRegs;
        const double share = heldWords > spareRegs ? spareRegs / heldWords : 1;
        m_recipe.dram = loadsFor(dramReadBytes, m_threads, static_cast<int>(dramWords * share));
        m_recipe.l2 = loadsFor(m_amounts.l2HitBytes, m_threads, static_cast<int>(l2Words * share));
        if (share < 0.75)
            m_recipe.notes.emplace_back(
                phrase("The registers of {} hold only {} of the loads that it should have in flight, "
                       "so the probe may wait longer for memory."),
                shortened(m_kernel.name), formatPercent(share));
    }

    int sharedWords() const { return m_recipe.sharedChains * sharedLoadBytes / 4; }

    /// Each kind of batch has a counter, and its addresses or sums. The tests hold these figures to ptxas.
    int regsBesideLoads() const
    {
        const WorkRecipe& recipe = m_recipe;
        int regs = 11;
        regs += m_amounts.dramBytes > 0 ? 5 : 0;
        regs += m_amounts.l2HitBytes > 0 ? 2 : 0;
        regs += recipe.shared.count > 0 ? 1 + recipe.sharedChains * (recipe.tile == WorkRecipe::Tile::L1 ? 2 : 1) : 0;
        regs += recipe.loadsAhead ? sharedWords() : 0;
        // With many chains, ptxas starts some loads before the last ones' registers are free.
        regs += recipe.loadsAhead && recipe.sharedChains > 2 ? sharedWords() / 2 : 0;
        regs += recipe.fp32.count > 0 ? 1 + recipe.fp32Chains : 0;
        regs += recipe.latencyNs > 0 ? 1 : 0;
        if (recipe.tensor != nullptr)
            return regs + 3 + recipe.tensor->aRegs + recipe.unitChains * recipe.tensor->sumRegs;
        return regs + (recipe.unit.count > 0 ? 1 + 2 * recipe.unitChains : 0);
    }

    /// A step has at most one trip to DRAM and one to L2, and is short, so that a block soon sees its deadline.
    void planSteps()
    {
        constexpr Nanoseconds longestWaitNs = 20'000;
        WorkRecipe& recipe = m_recipe;
        recipe.steps = std::max({std::int64_t{1}, recipe.dram.batches(), recipe.l2.batches(),
                                 recipe.shared.batches() / 2, recipe.fp32.batches() / 4, recipe.unit.batches() / 4,
                                 std::min(recipe.latencyNs / longestWaitNs, Operations::mostBatches)});
        const auto spread = [&](Operations& operations, int chains) {
            const std::int64_t inStep = operations.count / operations.lanes / recipe.steps;
            operations.batch =
                static_cast<int>(std::clamp<std::int64_t>(inStep, chains, operations.batch)) / chains * chains;
        };
        spread(recipe.shared, std::max(1, recipe.sharedChains));
        spread(recipe.fp32, recipe.fp32Chains);
        if (recipe.unit.count > 0)
            spread(recipe.unit, recipe.unitChains);
    }

    const Gpu& m_gpu;
    ComputeCapability m_cc;
    const Kernel& m_kernel;
    const BlockWork& m_work;
    int m_threads;
    Amounts m_amounts;
    WorkRecipe m_recipe;
};

} // namespace

WorkRecipe workRecipe(const Gpu& gpu, ComputeCapability cc, const Kernel& kernel)
{
    return RecipeWriter(gpu, cc, kernel).write();
}

} // namespace warpfit::live
