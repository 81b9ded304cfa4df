#include "app/gui/slides/scenario_slides.h"

#include "app/gui/window/main_window.h"
#include "model/import/measured_time.h"
#include "widgets/common/strings.h"

#include <QFileInfo>
#include <QLabel>

#include <algorithm>

namespace warpfit {

ScenarioSlides::ScenarioSlides(MainWindow& window) : m_window(window)
{
    Workspace& workspace = window.workspace();
    const Kernel& kernel = workspace.kernel();
    const std::pair<Stop, bool> all[] = {
        {{"sm"}, true},
        {{"sm", "why"}, true},
        {{"gpu", "chip-map"}, true},
        {{"gpu", "timeline"}, true},
        {{"curves"}, true},
        {{"curves", "time-curve"}, kernel.work.has_value()},
        {{"warps"}, kernel.pattern != Pattern()},
        {{"host"}, !workspace.scenario().host.empty()},
        {{"live"}, workspace.document().contents().measurement != nullptr},
    };
    for (const auto& [stop, makesSense] : all) {
        if (makesSense)
            m_stops.push_back(stop);
    }
    followView();
}

void ScenarioSlides::followView()
{
    const QString view = m_window.currentViewName();
    if (m_stops[m_index].view == view)
        return;
    m_index = static_cast<int>(std::ranges::find(m_stops, view, &Stop::view) - m_stops.begin());
    if (m_index == countOf(m_stops))
        m_stops.push_back({view});
}

void ScenarioSlides::move(int slides)
{
    followView();
    m_index = std::clamp(m_index + slides, 0, countOf(m_stops) - 1);
    m_window.showView(m_stops[m_index].view);
}

SlidePlan ScenarioSlides::plan()
{
    followView();
    Workspace& workspace = m_window.workspace();
    const Scenario& scenario = workspace.scenario();
    const QString& path = workspace.document().path();
    const Stop& stop = m_stops[m_index];
    QStringList lines = slideHeadline(m_window) << toQString(markedNoteText(scenario));
    // Such as that the blocks' times are fixed, and did not follow a slider.
    if (const auto* notes = m_window.findChild<QLabel*>("unused-keys");
        notes != nullptr && notes->isVisible() && stop.view == u"gpu")
        lines << notes->text();
    lines.removeAll(QString());
    SlidePlan plan{{.title = toQString(scenario.name).simplified(),
                    .point = lines.value(0),
                    .detail = lines.mid(1).join(u'\n'),
                    .source = slideSource(m_window, {}),
                    .place = tr("%1 / %2").arg(m_index + 1).arg(m_stops.size())},
                   stop.target};
    if (plan.words.title.isEmpty())
        plan.words.title =
            path.isEmpty() ? toQString(shortened(workspace.kernel().name)) : QFileInfo(path).completeBaseName();
    const int kernel = workspace.selectedKernel();
    // An edit would leave a measurement behind, and a host program is not in these sliders.
    if (stop.view == u"gpu")
        plan.controls = {{kernel, "grid"}, {kernel, "threads"}};
    else if (stop.view != u"live" && stop.view != u"host" && stop.view != u"sweep")
        plan.controls = {{kernel, "threads"}, {kernel, "regs"}, {kernel, "dynamic_smem"}};
    return plan;
}

} // namespace warpfit
