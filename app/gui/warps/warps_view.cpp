#include "app/gui/warps/warps_view.h"

#include "app/gui/views/busy_cover.h"
#include "app/gui/warps/curve_probe_bar.h"
#include "app/gui/warps/cycle_transport.h"
#include "model/gpu/catalogue.h"
#include "model/occupancy/launch_error.h"
#include "model/warps/derived_workload.h"
#include "model/warps/explanation.h"
#include "widgets/common/paragraph.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/warps/pattern_editor.h"
#include "widgets/warps/warp_grid.h"

#include <QGridLayout>

namespace warpfit {
namespace {

/// What the curves depend on: all but the number of warps.
WarpWorkload withoutWarps(WarpWorkload workload)
{
    workload.warps = 0;
    workload.pattern.warps = 0;
    return workload;
}

/// The probe fills every SM, and cannot change a latency. Empty where its points can stand beside the simulation.
QString whyNotComparable(const WarpWorkload& workload, const Gpu& gpu)
{
    if (workload.timed)
        return WarpsView::tr("To measure this kernel, use the Live view.");
    if (workload.pattern.memory == MemoryUse::None)
        return {};
    if (workload.pattern.loadCycles > 0)
        return WarpsView::tr("To see measured points, use the GPU's own load latency.");
    return workload.busySms < gpu.sms ? WarpsView::tr("To see measured points, use a grid that fills every SM.")
                                      : QString();
}

/// The editor shows a derived pattern, of which only the edit belongs in the kernel.
Pattern statedAfterEdit(Pattern stated, const Pattern& derived, const Pattern& edited)
{
    stated.warps = edited.warps;
    return edited.independent == derived.independent ? stated : withOperationsInFlight(stated, edited.independent);
}

Text figuresText(const WarpWorkload& workload)
{
    const Text origin = workload.timed
                            ? Text("The time is predicted. The picture is only a sketch that runs at the same speed.")
                            : Text("Simulated.");
    std::vector<Text> figures;
    for (const TimingFigure& figure : figuresBehind(workload))
        figures.push_back(Text("{} {} ({})", figure.title, figure.valueText, sourceText(figure.source)));
    return figures.empty() ? origin : Text("{} {}", origin, joinedText(figures, phrase("{} · {}")));
}

} // namespace

WarpsView::WarpsView(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_headline(new Paragraph(1)), m_verdict(new Paragraph(3)),
      m_grid(new WarpGrid), m_editor(new PatternEditor), m_chart(new Chart), m_enough(new Paragraph(4)),
      m_figures(new Paragraph(2)), m_probe(new CurveProbeBar(workspace)), m_transport(new CycleTransport(*m_grid)),
      m_runner(this)
{
    Guide& guide = workspace.guide();
    guide.addDrawing("throughput", m_headline);
    guide.addDrawing("warp-grid", m_grid);
    guide.addDrawing("throughput-curve", m_chart);
    guide.addAnchor("transport", m_transport);
    guide.hideWith("pattern", m_editor);
    guide.hideWith("cures", m_enough);
    for (const auto& [key, control] : m_editor->controls()) {
        guide.addAnchor(key, control);
        guide.lockWith(key, control);
    }
    m_verdict->setObjectName(QStringLiteral("bottleneck"));
    m_enough->setObjectName(QStringLiteral("enough-warps"));
    m_figures->setObjectName(QStringLiteral("latencies"));
    m_chart->setAccessibleName(tr("Throughput against resident warps"));
    m_chart->setFocusPolicy(Qt::StrongFocus);
    m_headline->setFont(scaledFont(font(), 1.0, true));
    for (Paragraph* small : {m_verdict, m_enough, m_figures})
        small->setFont(scaledFont(font(), small == m_figures ? 0.8 : 0.85));

    auto* schedule = new QVBoxLayout;
    schedule->addWidget(m_headline);
    schedule->addWidget(m_verdict);
    schedule->addWidget(m_grid, 1);
    schedule->addWidget(m_figures);
    auto* experiment = new QVBoxLayout;
    experiment->setContentsMargins(0, 0, 8, 0);
    experiment->addWidget(m_editor);
    experiment->addWidget(m_chart, 1);
    experiment->addWidget(m_enough);
    experiment->addWidget(m_probe);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 6, 0, 4);
    layout->setSpacing(0);
    layout->addLayout(schedule, 0, 0);
    layout->addLayout(experiment, 0, 1);
    layout->addWidget(m_transport, 1, 0, 1, 2);
    layout->setColumnStretch(0, 2);
    layout->setColumnStretch(1, 1);

    Document& document = workspace.document();
    connect(m_editor, &PatternEditor::edited, this, [this](const Pattern& edited, bool dragging) {
        requestPattern(m_requested->timed
                           ? statedAfterEdit(this->workspace().kernel().pattern, m_requested->pattern, edited)
                           : edited,
                       dragging);
    });
    connect(m_editor, &PatternEditor::dragFinished, &document, &Document::endDrag);
    connect(m_chart, &Chart::picked, this, [this](QPointF at) { requestWarps(qRound(at.x()), true); });
    connect(m_chart, &Chart::pickFinished, &document, &Document::endDrag);
    connect(m_chart, &Chart::nudged, this, [this](QPoint by) {
        requestWarps(m_requested->warps + (by.x() + by.y()) * m_requested->warpStep(), false);
    });
    connect(m_probe, &CurveProbeBar::measured, this, &WarpsView::invalidate);
    connect(&document, &Document::replaced, m_transport, &CycleTransport::rewind);
    connect(&document, &Document::replaced, this, [this] {
        m_runner.cancel();
        m_requested.reset();
        m_lag = Lag::Document;
    });
    m_cover = new BusyCover(workspace, *this, [this] { return m_lag; });
}

void WarpsView::requestPattern(const Pattern& pattern, bool dragging)
{
    workspace().editKernel(
        tr("Change the pattern"), [&](Kernel& kernel) { kernel.pattern = pattern; },
        dragging ? Document::Step::Drag : Document::Step::Single);
}

void WarpsView::requestWarps(int warps, bool dragging)
{
    Pattern pattern = workspace().kernel().pattern;
    pattern.warps = std::clamp(warps, 1, workspace().scenario().gpu.maxWarpsPerSm);
    requestPattern(pattern, dragging);
}

WarpsView::Run WarpsView::simulate(const WarpWorkload& workload, const Run& last, const std::stop_token& stop)
{
    Run run{std::make_shared<WarpSchedule>(workload), simulateThroughput(workload), last.curves};
    if (workload.warps == 0) {
        run.curves = {};
    } else if (last.curves.own.points.empty() || withoutWarps(last.schedule->workload()) != withoutWarps(workload)) {
        run.curves = {throughputCurve(workload, stop), contrastingCurve(workload, stop)};
    }
    return run;
}

void WarpsView::refresh()
{
    const WarpWorkload workload = workloadOf(workspace().kernelGpu(), workspace().kernel());
    m_editor->display(workload, kernelColor(workspace().scenario().markOf(workspace().selectedKernel())));
    m_probe->setVisible(!workload.timed);
    if (m_requested == workload) {
        if (!m_runner.isBusy())
            showRun();
        return;
    }
    m_requested = workload;
    m_runner.run([workload, last = m_run](const std::stop_token& stop) { return simulate(workload, last, stop); },
                 [this](const Run& run) {
                     m_run = run;
                     m_transport->setSchedule(run.schedule);
                     showRun();
                     m_lag = Lag::None;
                     m_cover->follow();
                 });
}

/// The user's own measurements, from whatever GPU; or else the recordings of exactly this one.
std::vector<MeasuredCurve> WarpsView::overlays() const
{
    const WarpWorkload& workload = m_run.schedule->workload();
    const Gpu& gpu = workspace().scenario().gpu;
    std::vector<MeasuredCurve> shown;
    if (!whyNotComparable(workload, gpu).isEmpty())
        return shown;
    for (const Pattern& pattern : {workload.pattern, contrastingPattern(workload.pattern)}) {
        const ProbedShape shape = probedShape(pattern, workload.blockThreads);
        const MeasuredCurve* curve = m_probe->curveOf(shape);
        if (curve == nullptr && !isModified(gpu))
            curve = findCurve(recordedCurves(), gpu.id, shape);
        if (curve != nullptr)
            shown.push_back(*curve);
    }
    return shown;
}

QString WarpsView::measurementNote(const std::vector<MeasuredCurve>& shown) const
{
    const Gpu& gpu = workspace().scenario().gpu;
    if (shown.empty())
        return m_run.throughput.warps > 0 ? whyNotComparable(m_run.schedule->workload(), gpu) : QString();
    const MeasuredCurve& curve = shown.front();
    const bool own = m_probe->curveOf(curve.shape) != nullptr;
    const QString note = !own ? tr("Points: recorded on %1.")
                         : curve.gpuId == gpu.id && !isModified(gpu)
                             ? tr("Points: measured on your %1.")
                             : tr("Points: measured on your %1, which is not the simulated GPU.");
    return note.arg(toQString(curve.device));
}

void WarpsView::showRun()
{
    const WarpWorkload& workload = m_run.schedule->workload();
    const WarpThroughput& throughput = m_run.throughput;
    const int mark = workspace().scenario().markOf(workspace().selectedKernel());
    const bool runs = workload.warps > 0;
    const auto error = explainLaunchError(workspace().kernelGpu(), workspace().kernel());
    m_grid->setSchedule(m_run.schedule, mark, error ? toQString(error->message()) : QString());
    m_headline->setText(
        runs ? toQString(throughputHeadline(workload, throughput)) : tr("No warps: the kernel cannot launch"), mark);
    m_verdict->setText(runs ? toQString(Text("Each step: {}. {} {}", stepText(workload),
                                             bottleneckText(workload, throughput), idleLanesText(workload, throughput)))
                            : QString());
    m_figures->setText(toQString(figuresText(workload)));
    const std::vector<MeasuredCurve> shown = runs ? overlays() : std::vector<MeasuredCurve>();
    m_chart->setData(throughputChart(workload, throughput, m_run.curves, shown, kernelColor(mark)));
    m_enough->setText(toQString(enoughWarpsText(m_run.curves.own, m_run.curves.contrast)) + u' ' +
                      measurementNote(shown));
}

void WarpsView::togglePlaying()
{
    m_transport->setPlaying(!m_transport->isPlaying());
}

void WarpsView::step(int direction)
{
    m_transport->step(direction);
}

void WarpsView::zoom(double factor)
{
    m_transport->zoom(factor);
}

double WarpsView::progress() const
{
    return ratio(m_transport->cursorTime() - m_transport->range().fromNs, m_transport->range().lengthNs() - 1);
}

void WarpsView::setProgress(double share)
{
    const TimeRange range = m_transport->range();
    m_transport->setPlaying(false);
    m_transport->setCursorTime(range.fromNs + qRound64(share * static_cast<double>(range.lengthNs() - 1)));
}

} // namespace warpfit
