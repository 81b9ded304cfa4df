#include "app/gui/live/comparison_panel.h"

#include "app/gui/views/transport_bar.h"
#include "widgets/common/paragraph.h"
#include "widgets/common/strings.h"
#include "widgets/gpu/chip_map.h"
#include "widgets/gpu/timeline.h"
#include "widgets/live/comparison_table.h"
#include "widgets/live/residency_chart.h"
#include "widgets/live/verdict_badge.h"

#include <QGridLayout>
#include <QHideEvent>
#include <QLabel>
#include <QPushButton>

namespace warpfit {
namespace {

/// Two chip maps of exactly one size. A layout may give one a pixel more, and with it another arrangement of the SMs.
class TwinMaps : public QWidget {
public:
    TwinMaps(ChipMap* upper, ChipMap* lower) : m_upper(upper), m_lower(lower)
    {
        upper->setParent(this);
        lower->setParent(this);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override
    {
        const int each = height() / 2 - 2;
        m_upper->setGeometry(0, 0, width(), each);
        m_lower->setGeometry(0, height() - each, width(), each);
    }

private:
    ChipMap* m_upper;
    ChipMap* m_lower;
};

Text totalsText(const Comparison& comparison)
{
    const auto outcome = [](bool hangs) { return hangs ? Text("it hangs") : Text("it ends"); };
    if (comparison.anyHangs())
        return Text("Measured: {}\nSimulated: {}", outcome(comparison.measuredHangs),
                    outcome(comparison.simulatedHangs));
    const Text match = comparison.totalError ? Text("Error of the prediction: {}", formatError(*comparison.totalError))
                                             : Text("Starts within {}: {}", formatDuration(comparison.toleranceNs),
                                                    formatPercent(comparison.startsOnTime));
    return Text("Measured: {} in all\nSimulated: {} in all\n{}", formatDuration(comparison.measuredNs),
                formatDuration(comparison.simulatedNs), match);
}

} // namespace

ComparisonPanel::ComparisonPanel(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument, parent), m_runner(this), m_badge(new VerdictBadge), m_verdict(new Paragraph(2)),
      m_action(new QPushButton), m_notes(new Paragraph(2)), m_body(new QWidget), m_table(new ComparisonTable),
      m_measured(makeSide(QStringLiteral("measured"), tr("Measured"))),
      m_simulated(makeSide(QStringLiteral("simulated"), tr("Simulated"))), m_chart(new ResidencyChart),
      m_totals(new Paragraph(3))
{
    Guide& guide = workspace.guide();
    guide.addDrawing("verdict", m_badge);
    guide.addAnchor("comparison", m_table);
    guide.addDrawing("measured-timeline", m_measured.timeline);
    guide.addDrawing("timeline", m_measured.timeline);
    guide.addDrawing("chip-map", m_measured.map);
    m_verdict->setObjectName(QStringLiteral("verdict-text"));
    m_action->setObjectName(QStringLiteral("verdict-action"));
    m_notes->setObjectName(QStringLiteral("run-notes"));
    m_totals->setObjectName(QStringLiteral("run-totals"));
    auto* answer = new QHBoxLayout;
    answer->setContentsMargins(0, 0, 8, 0);
    answer->addWidget(m_badge);
    answer->addWidget(m_verdict, 1);
    answer->addWidget(m_action);

    auto* grid = new QGridLayout(m_body);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(4);
    grid->addWidget(m_table, 0, 0, 1, 2);
    for (const auto& [row, side] : {std::pair{1, m_measured}, {2, m_simulated}}) {
        grid->addWidget(side.timeline, row, 0);
        grid->setRowStretch(row, 3);
    }
    grid->addWidget(new TwinMaps(m_measured.map, m_simulated.map), 1, 1, 2, 1);
    grid->addWidget(m_chart, 3, 0);
    grid->addWidget(m_totals, 3, 1);
    grid->addWidget(new TransportBar(workspace, TransportBar::Zoom::Shown), 4, 0, 1, 2);
    grid->setRowStretch(3, 2);
    grid->setColumnStretch(0, 5);
    grid->setColumnStretch(1, 2);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(answer);
    layout->addWidget(m_notes);
    layout->addWidget(m_body, 1);
    layout->addStretch();

    shareTime(*m_chart);
    for (const auto signal : {&Workspace::timeChanged, &Workspace::snapshotChanged, &Workspace::selectionChanged})
        connect(&workspace, signal, this, &ComparisonPanel::followCursor);
    connect(m_action, &QPushButton::clicked, this, &ComparisonPanel::act);
}

ComparisonPanel::Side ComparisonPanel::makeSide(const QString& name, const QString& title)
{
    const Side side{new Timeline, new ChipMap};
    side.timeline->setObjectName(name + QStringLiteral("-timeline"));
    side.timeline->setAccessibleName(tr("%1: blocks on each SM over time").arg(title));
    side.timeline->setOccupancyShown(false);
    side.timeline->setMinimumHeight(4 * fontMetrics().height());
    side.map->setObjectName(name + QStringLiteral("-map"));
    side.map->setAccessibleName(tr("%1: blocks on each SM at the cursor").arg(title));
    // In the corner that the time axis leaves free.
    QLabel* label = plainLabel(title, side.timeline);
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    label->move(8, 0);
    shareTime(*side.timeline);
    return side;
}

void ComparisonPanel::compareInBackground(const MeasurementPtr& measurement)
{
    m_requested = measurement;
    m_run.reset();
    m_failure = {};
    m_runner.cancel();
    m_runner.run([measurement](const std::stop_token& stop) { return compareForView(measurement, stop); },
                 [this](const Result<ComparedRunPtr>& run) {
                     m_run = run.value_or(nullptr);
                     m_failure = run ? Text() : run.error().message();
                     invalidate();
                 });
}

void ComparisonPanel::refresh()
{
    const MeasurementPtr& measurement = workspace().document().contents().measurement;
    if (!measurement)
        return;
    if (measurement != m_requested)
        compareInBackground(measurement);
    for (QWidget* part : std::initializer_list<QWidget*>{m_badge, m_action, m_notes, m_body})
        part->setVisible(m_run != nullptr);
    if (!m_run)
        return m_verdict->setText(m_failure.empty() ? tr("Comparing…") : toQString(m_failure));

    showVerdict();
    m_table->setRun(m_run);
    m_chart->setRun(m_run);
    showSide(m_measured, m_run->measuredIndex);
    showSide(m_simulated, m_run->simulatedIndex);
    workspace().setLeastExtent(m_run->endNs());
    followCursor();
}

void ComparisonPanel::hideEvent(QHideEvent* event)
{
    // Other views keep to the simulation's own length. Being hidden, this one catches up when it is shown again.
    if (!event->spontaneous()) {
        workspace().setLeastExtent(0);
        invalidate();
    }
}

void ComparisonPanel::showVerdict()
{
    using Badge = VerdictBadge::Verdict;
    const Measurement& measurement = *m_run->measurement;
    const Comparison& comparison = m_run->comparison;
    const bool stale = isStale(measurement, workspace().scenario());
    m_badge->setVerdict(stale                   ? Badge::Stale
                        : measurement.disturbed ? Badge::Disturbed
                        : comparison.agrees()   ? Badge::Agrees
                                                : Badge::Differs);
    m_verdict->setText(stale ? tr("The scenario was edited after this run. Run it again to see the edit.")
                             : toQString(verdictText(comparison)));
    m_action->setText(stale ? tr("Restore what was measured") : tr("Go there"));
    m_action->setVisible(stale || !comparison.agrees());

    QStringList notes;
    if (comparison.measuredInTurnNs)
        notes << toQString(overlapText(comparison));
    for (const Text& note : recordingNotes(measurement))
        notes << toQString(shortened(note.str(windowLanguage()), 300));
    notes << toQStrings(comparison.notes);
    m_notes->setText(notes.mid(0, 8).join(u' '));
    m_notes->setVisible(!notes.isEmpty());
    m_totals->setText(toQString(totalsText(comparison)));
}

void ComparisonPanel::showSide(const Side& side, const TraceIndex& index)
{
    const std::shared_ptr<const TraceIndex> shared(m_run, &index);
    const Comparison& comparison = m_run->comparison;
    side.timeline->setTrace(shared);
    side.timeline->setMarker(comparison.agrees() ? 0 : comparison.differences[0].timeNs,
                             comparison.agrees() ? QString() : tr("First difference"));
    side.map->setTrace(shared);
}

void ComparisonPanel::followCursor()
{
    for (const Side& side : {m_measured, m_simulated})
        side.map->setCursorTime(workspace().cursorNs());
}

void ComparisonPanel::act()
{
    const ComparedRunPtr run = m_run;
    if (m_badge->verdict() == VerdictBadge::Verdict::Stale)
        workspace().document().edit(m_action->text(),
                                    [&](Scenario& scenario) { scenario = run->measurement->scenario; });
    else if (!run->comparison.agrees())
        // Just after, where the chip maps already differ.
        workspace().setCursor(run->comparison.differences[0].timeNs +
                              (run->comparison.totalError ? tolerance::leastNs : run->comparison.toleranceNs) / 2);
}

} // namespace warpfit
