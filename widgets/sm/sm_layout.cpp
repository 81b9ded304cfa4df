#include "widgets/sm/sm_layout.h"

#include "widgets/common/strings.h"
#include "widgets/sm/pool_bar.h"
#include "widgets/sm/shared_bar.h"

#include <algorithm>

namespace warpfit {
namespace {

class SmLayoutBuilder {
    using Kind = SmPiece::Kind;
    Q_DECLARE_TR_FUNCTIONS(SmLayout)

public:
    SmLayoutBuilder(const Scenario& scenario, const SmContents& contents, const QRectF& area, double em,
                    const SmDetails& details)
        : m_scenario(scenario), m_gpu(scenario.gpu), m_contents(contents), m_details(details),
          m_partitions(details.subPartitions ? m_gpu.subPartitions : 1), m_bars(scenario, contents, area, em)
    {
        m_hasBarriers =
            m_gpu.barriersPerSm > 0 && (contents.next.barriers > 1 || contents.shortage.of(SmResource::Barriers) > 0);
        m_hasPool = !scenario.kernels[contents.kernel].warpgroupRegs.empty() && contents.next.regsPerWarp > 0;
        m_hasTensorMemory =
            m_gpu.tmemColumnsPerSm > 0 && contents.next.tmemColumns + m_bars.residentSum(tmemColumnsOf) > 0;
        const int counters = 1 + (m_hasBarriers ? 1 : 0) + (m_hasPool ? 1 : 0) + (m_hasTensorMemory ? 1 : 0);
        const double words = ((3 + counters) * 1.85 + (details.addresses ? 1 : 0)) * em;
        m_rowHeight =
            std::clamp((area.height() - words) / (2 * poolRows() + sharedRows() + counters), em / 4, 2.4 * em);
    }

    std::vector<SmPiece> build()
    {
        addWarpSlots();
        addRegisters();
        if (m_hasPool)
            addPoolBar(m_bars, m_scenario, m_contents, m_rowHeight);
        addSharedBar(m_bars, m_scenario, m_contents, m_details, sharedRows() * m_rowHeight);
        addCounter(SmResource::Blocks, tr("Block slots"),
                   tr("Each block takes one slot, so an SM never holds more blocks than it has slots."),
                   m_gpu.maxBlocksPerSm, [](const BlockFootprint&) { return 1; });
        if (m_hasBarriers)
            addCounter(SmResource::Barriers, tr("Barriers"),
                       tr("The threads of a block wait for each other at a barrier, such as __syncthreads()."),
                       m_gpu.barriersPerSm, [](const BlockFootprint& block) { return block.barriers; });
        if (m_hasTensorMemory)
            addCounter(SmResource::TensorMemory, tr("Tensor memory, in columns"),
                       tr("The tensor cores keep their results here. This limit follows NVIDIA's documentation, and "
                          "was not measured."),
                       m_gpu.tmemColumnsPerSm, tmemColumnsOf, tmemColumnUnit);
        return m_bars.takePieces();
    }

private:
    static int tmemColumnsOf(const BlockFootprint& block) { return block.tmemColumns; }
    static QString count(std::int64_t value) { return toQString(formatCount(value)); }
    static QString inUse(int used, int all) { return tr("%1 of %2 in use").arg(count(used), count(all)); }
    double poolRows() const { return m_partitions > 2 ? 4 : 3; }
    double sharedRows() const { return m_partitions > 2 ? 2 : 3; }

    int warpsIn(int partition, const ResidentBlock& block) const
    {
        return m_partitions > 1 ? block.layout.warps[partition] : block.footprint.warps;
    }

    int nextWarpsIn(int partition) const
    {
        return m_partitions > 1 ? m_contents.nextWarps[partition] : m_contents.next.warps;
    }

    /// `whole` is the tooltip where the SM is drawn as one pool.
    SmBar addPartitionBar(int partition, double capacity, int cells, const QString& whole)
    {
        const QString tip = m_partitions == 1
                                ? whole
                                : tr("This is sub-partition %1 of the SM. Each sub-partition has its own warp slots "
                                     "and registers, and a warp takes all that it needs from one of them.")
                                      .arg(partition);
        const SmBar bar = m_bars.addBar(poolRows() * m_rowHeight / m_partitions, capacity, cells, tip);
        if (const double em = m_bars.em(); m_partitions > 1)
            m_bars.add({Kind::Caption,
                        {bar.rect.left() - 1.2 * em, bar.rect.top(), em, bar.rect.height()},
                        QString::number(partition),
                        tip});
        return bar;
    }

    /// A textbook counts threads, and the hardware warps.
    QString slotsText(int warps) const
    {
        return toQString(m_gpu.textbook ? plural(warps * warpSize, "{} thread", "{} threads") : warpsText(warps));
    }

    void addWarpHeading()
    {
        const int used = m_bars.residentSum([](const BlockFootprint& block) { return block.warps; });
        if (m_gpu.textbook)
            return m_bars.addHeading(SmResource::Warps, tr("Threads"),
                                     inUse(used * warpSize, m_gpu.maxWarpsPerSm * warpSize),
                                     tr("An SM holds a limited number of threads at once."));
        m_bars.addHeading(SmResource::Warps,
                          m_partitions > 1 ? toQString(plural(m_partitions, "Warp slots, in {} sub-partition",
                                                              "Warp slots, in {} sub-partitions"))
                                           : tr("Warp slots"),
                          inUse(used, m_gpu.maxWarpsPerSm),
                          tr("A warp is a group of 32 threads. Each warp takes one slot while its block runs."));
    }

    void addWarpSlots()
    {
        addWarpHeading();
        const auto cellsOf = [&](int warps) { return m_gpu.textbook ? 1 : warps; };
        for (int partition = 0; partition < m_partitions; ++partition) {
            const int capacity = divideUp(m_gpu.maxWarpsPerSm - partition, m_partitions);
            const SmBar bar = addPartitionBar(partition, std::max(1, capacity), cellsOf(capacity),
                                              tr("The SM has room for %1.").arg(slotsText(capacity)));
            double taken = 0;
            for (int i = 0; i < countOf(m_contents.blocks); ++i) {
                const ResidentBlock& block = m_contents.blocks[i];
                const int warps = warpsIn(partition, block);
                const QString all = slotsText(block.footprint.warps);
                m_bars.addPart(bar, i,
                               {Kind::Used, taken, 1.0 * warps,
                                m_partitions > 1 ? tr("It has %1, and %2 in this sub-partition.").arg(all).arg(warps)
                                                 : tr("It takes room for %1.").arg(all),
                                m_partitions > 1 ? QString() : all, cellsOf(warps)});
                taken += warps;
                // The part-filled warp is drawn last in the block's fullest sub-partition.
                const int idle = block.footprint.warps * warpSize - m_scenario.kernels[block.kernel].threadCount();
                const auto fullest = std::ranges::max_element(block.layout.warps) - block.layout.warps.begin();
                if (idle > 0 && (m_partitions == 1 || fullest == partition))
                    m_bars.addPart(
                        bar, i,
                        {Kind::Rounding, taken - ratio(idle, warpSize), ratio(idle, warpSize),
                         tr("Its last warp has room for 32 threads, but holds only %1.").arg(warpSize - idle)});
            }
            m_bars.addNext(bar, taken, nextWarpsIn(partition), capacity,
                           m_partitions > 1 ? QString() : slotsText(m_contents.next.warps));
        }
    }

    void addRegisters()
    {
        const int used =
            m_bars.residentSum([](const BlockFootprint& block) { return block.warps * block.regsPerWarp; });
        const int capacity = m_gpu.regsPerSm / m_partitions;
        m_bars.addHeading(SmResource::Registers,
                          m_partitions > 1 ? toQString(plural(m_partitions, "Registers, in {} sub-partition",
                                                              "Registers, in {} sub-partitions"))
                                           : tr("Registers"),
                          inUse(used, m_gpu.regsPerSm),
                          tr("Registers hold a thread's variables. Each thread keeps its own while its block runs."));
        for (int partition = 0; partition < m_partitions; ++partition) {
            const SmBar bar =
                addPartitionBar(partition, capacity, 1, tr("The SM has %1 registers.").arg(count(capacity)));
            int taken = 0;
            for (int i = 0; i < countOf(m_contents.blocks); ++i)
                taken += addRegistersOf(bar, i, warpsIn(partition, m_contents.blocks[i]), taken);
            const int perWarp = m_contents.next.regsPerWarp;
            const std::int64_t needed = std::int64_t{nextWarpsIn(partition)} * perWarp;
            // The next block may put no warp here, but this is left over all the same.
            if (needed == 0 && taken < capacity && capacity - taken < perWarp)
                m_bars.add({Kind::Unusable,
                            bar.span(taken, capacity - taken),
                            {},
                            tr("%1 registers are free here, but a warp needs %2.")
                                .arg(count(capacity - taken), count(perWarp))});
            m_bars.addNext(bar, taken, static_cast<double>(needed), capacity,
                           m_partitions > 1 ? QString() : count(needed));
        }
    }

    /// Returns how many the block's warps take.
    int addRegistersOf(const SmBar& bar, int index, int warps, int from)
    {
        const ResidentBlock& block = m_contents.blocks[index];
        const int amount = warps * block.footprint.regsPerWarp;
        const int lost = amount - warps * warpSize * m_scenario.kernels[block.kernel].regs;
        const Text sum = m_gpu.textbook ? Text("{} threads × {} registers = {} registers", warps * warpSize,
                                               m_scenario.kernels[block.kernel].regs, amount)
                                        : Text("{} × {} registers per warp = {} registers", warpsText(warps),
                                               block.footprint.regsPerWarp, amount);
        m_bars.addPart(
            bar, index,
            {Kind::Used, 1.0 * from, 1.0 * amount, toQString(sum), m_partitions > 1 ? QString() : count(amount)});
        if (lost > 0)
            m_bars.addPart(bar, index,
                           {Kind::Rounding, 1.0 * (from + amount - lost), 1.0 * lost,
                            tr("The GPU rounds each warp's registers up, so %1 are not used.").arg(count(lost))});
        return amount;
    }

    template <typename Amount>
    void addCounter(SmResource resource, const QString& title, const QString& meaning, int capacity,
                    const Amount& amount, int unit = 1)
    {
        m_bars.addHeading(resource, title, inUse(m_bars.residentSum(amount), capacity), meaning);
        const SmBar bar = m_bars.addBar(m_rowHeight, capacity, capacity / unit, meaning);
        double taken = 0;
        for (int i = 0; i < countOf(m_contents.blocks); ++i) {
            const int cells = amount(m_contents.blocks[i].footprint);
            m_bars.addPart(bar, i,
                           {Kind::Used,
                            taken,
                            1.0 * cells,
                            tr("It takes %1 of the SM's %2.").arg(cells).arg(capacity),
                            {},
                            cells / unit});
            taken += cells;
        }
        m_bars.addNext(bar, taken, amount(m_contents.next), capacity);
    }

    const Scenario& m_scenario;
    const Gpu& m_gpu;
    const SmContents& m_contents;
    SmDetails m_details;
    int m_partitions;
    SmBars m_bars;
    bool m_hasBarriers = false;
    bool m_hasPool = false;
    bool m_hasTensorMemory = false;
    double m_rowHeight = 0;
};

} // namespace

std::vector<SmPiece> layOutSm(const Scenario& scenario, const SmContents& contents, const QRectF& area, double em,
                              const SmDetails& details)
{
    return SmLayoutBuilder(scenario, contents, area, em, details).build();
}

} // namespace warpfit
