#include "app/gui/sweep/gpus_view.h"

#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_search.h"
#include "model/gpu/textbook.h"
#include "model/occupancy/curves.h"
#include "model/prediction/bound_words.h"
#include "model/sweep/sweep_table.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/paragraph.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/sweep/gpu_chooser.h"
#include "widgets/sweep/gpu_lineup.h"

#include <QLabel>
#include <QScrollArea>
#include <QVBoxLayout>

namespace warpfit {
namespace {

Text lineupVerdict(const Sweep& sweep)
{
    const Kernel& kernel = sweep.plan().kernel;
    const auto [least, most] = std::ranges::minmax(sweep.rows, {}, &SweepRow::blocksPerSm);
    const auto gpuOf = [&](const SweepRow& row) { return gpuTitle(sweep.plan().gpus[row.gpu]); };
    const Text threads = knobText(Knob::Threads, kernel.threadCount());
    const Text registers = knobText(Knob::Registers, kernel.regs);
    const Text shared = knobText(Knob::Shared, kernel.sharedBytes());
    if (least.blocksPerSm == most.blocksPerSm)
        return Text("With {}, {} and {}, an SM holds {} on each of these GPUs.", threads, registers, shared,
                    blocksText(most.blocksPerSm));
    return Text("With {}, {} and {}, an SM holds from {} on the {} to {} on the {}.", threads, registers, shared,
                blocksText(least.blocksPerSm), gpuOf(least), most.blocksPerSm, gpuOf(most));
}

/// Nothing without a grid: each GPU would then run a wave of its own size.
Text lineupTimes(Sweep sweep)
{
    std::erase_if(sweep.rows, [&](const SweepRow& row) { return sweep.time(row) == nullptr; });
    if (sweep.rows.size() < 2 || sweep.plan().fillsOneWave())
        return {};
    const auto timeOf = [&](const SweepRow& row) { return sweep.time(row)->timeNs; };
    const auto gpuOf = [&](const SweepRow& row) { return gpuTitle(sweep.plan().gpus[row.gpu]); };
    const auto [fastest, slowest] = std::ranges::minmax(sweep.rows, {}, timeOf);
    return Text("Predicted: from {} on the {} to {} on the {}.", formatPredicted(timeOf(fastest)), gpuOf(fastest),
                formatPredicted(timeOf(slowest)), gpuOf(slowest));
}

} // namespace

GpusView::GpusView(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_verdict(new Paragraph(2)), m_lineup(new GpuLineup),
      m_chooser(new GpuChooser), m_notes(new BoundedLabel(5, QPalette::PlaceholderText))
{
    workspace.guide().addDrawing("verdict", m_verdict);
    m_chooser->setGpus(featuredGpus());
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(10, 0, 10, 0);
    foot->addWidget(m_notes, 1);
    foot->addWidget(m_chooser);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 6);
    layout->addWidget(m_verdict);
    layout->addWidget(scrolling(m_lineup), 1);
    layout->addLayout(foot);

    connect(m_chooser, &GpuChooser::gpusChosen, this, &GpusView::invalidate);
    connect(m_lineup, &GpuLineup::gpuPicked, this, [this, &workspace](int row) {
        const Gpu gpu = m_lineup->gpus()[row];
        // The GPU that is left keeps its row, so that no row moves and the way back stays.
        m_chooser->setGpus(m_lineup->gpus());
        workspace.document().edit(tr("Choose GPU"), [&](Scenario& scenario) { scenario.gpu = gpu; });
    });
}

void GpusView::refresh()
{
    const Gpu& own = workspace().scenario().gpu;
    SweepPlan plan{.gpus = m_chooser->gpus(), .kernel = workspace().kernel()};
    for (Gpu& gpu : plan.gpus)
        gpu = withTextbook(std::move(gpu), own.textbook);
    if (std::ranges::find(plan.gpus, own) == plan.gpus.end())
        plan.gpus.push_back(own);
    std::ranges::stable_sort(plan.gpus, {}, &Gpu::cc);
    m_lineup->setLineup(plan.gpus, static_cast<int>(std::ranges::find(plan.gpus, own) - plan.gpus.begin()), plan.kernel,
                        workspace().scenario().markOf(workspace().selectedKernel()));
    // The window shows a default where a file gave no block size; a sweep would refuse.
    plan.kernel.missing.erase("threads");
    const Sweep sweep = Sweep::run(std::move(plan)).value();
    const Text times = lineupTimes(sweep);
    const Text verdict = times.empty() ? lineupVerdict(sweep) : Text("{} {}", lineupVerdict(sweep), times);
    m_verdict->setText(toQString(verdict), workspace().scenario().markOf(workspace().selectedKernel()));
    m_notes->setText(toQStrings(sweepNotes(sweep)).join(u' '));
}

} // namespace warpfit
