#include "app/gui/host/launch_ways_bar.h"

#include "widgets/common/strings.h"
#include "widgets/host/way_button.h"

#include <QHBoxLayout>

namespace warpfit {

LaunchWaysBar::LaunchWaysBar(Workspace& workspace, QWidget* parent)
    : View(workspace, OnSnapshot, parent), m_runner(this), m_body(new QWidget)
{
    constexpr int mostWays = 4;
    const int em = fontMetrics().height();
    auto* row = new QHBoxLayout(m_body);
    row->setContentsMargins(em / 2, 0, em / 2, em / 4);
    row->setSpacing(em / 3);
    for (int way = 0; way < mostWays; ++way) {
        row->addWidget(m_buttons.emplace_back(new WayButton), 1);
        connect(m_buttons.back(), &WayButton::clicked, this, [this, way] { choose(way); });
    }
    auto* frame = new QHBoxLayout(this);
    frame->setContentsMargins({});
    frame->addWidget(m_body);
    m_body->hide();
    workspace.guide().addAnchor("launch-ways", m_body);
    workspace.guide().hideWith("cures", this);
    connect(&workspace.document(), &Document::replaced, this, [this] {
        m_runner.cancel();
        m_asked.reset();
        m_body->hide();
    });
}

void LaunchWaysBar::refresh()
{
    const SnapshotPtr& snapshot = workspace().snapshot();
    if (workspace().lag() == Lag::Document || std::exchange(m_asked, snapshot->source) == snapshot->source)
        return;
    m_runner.run(
        [snapshot](const std::stop_token& stop) { return launchWays(snapshot->scenario, snapshot->simulation, stop); },
        [this, scenario = snapshot->source](std::vector<LaunchWay> ways) {
            m_ways = std::move(ways);
            m_answered = scenario;
            showWays();
        });
}

void LaunchWaysBar::showWays()
{
    m_body->setVisible(!m_ways.empty());
    for (int index = 0; index < countOf(m_buttons); ++index) {
        WayButton& button = *m_buttons[index];
        button.setVisible(index < countOf(m_ways));
        if (index >= countOf(m_ways))
            continue;
        const LaunchWay& way = m_ways[index];
        button.setWay(toQString(way.name()), toQString(formatDuration(way.makespanNs)),
                      toQString(savingText(m_ways, way)),
                      ratio(way.makespanNs, std::ranges::max(m_ways, {}, &LaunchWay::makespanNs).makespanNs));
        button.setChecked(way.isCurrent);
        const Text time = way.startUpNs > 0 ? Text("The time is simulated, and leaves out making the context.")
                                            : Text("The time is simulated.");
        button.setToolTip(
            plainTip(toQString(way.isCurrent ? Text("The program launches its kernels in this way. {}", time)
                                             : Text("{}. {} {}", way.change.action, time, way.change.caution))));
    }
}

void LaunchWaysBar::choose(int way)
{
    // A change names kernels by their places in the scenario that it was made for.
    if (const Suggestion change = m_ways[way].change; m_answered.get() == &workspace().scenario())
        workspace().document().edit(toQString(change.action), [&](Scenario& scenario) {
            scenario = applySuggestion(std::move(scenario), change);
        });
}

} // namespace warpfit
