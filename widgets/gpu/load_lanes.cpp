#include "widgets/gpu/load_lanes.h"

#include "model/prediction/bound_words.h"
#include "model/scenario/kernel_label.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/gpu/tile_painting.h"

#include <cmath>
#include <utility>

namespace warpfit {
namespace {

void addLoads(ByPart& sum, const ByPart& loads)
{
    for (const Bound part : sharedParts)
        sum[part] += loads[part];
}

Text loadsText(const ByPart& loads)
{
    std::vector<Text> parts;
    for (const Bound part : sharedParts)
        parts.push_back(Text("{} {}", partName(part), formatLoad(std::min(1.0, loads[part]))));
    return joinedText(parts, phrase("{} · {}"));
}

} // namespace

LoadLanes::LoadLanes(QWidget* parent) : TimeCanvas(parent)
{
    setAccessibleName(tr("How full the arithmetic units and DRAM are over time"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void LoadLanes::setRun(std::shared_ptr<const Scenario> scenario, const Simulation& simulation)
{
    if (scenario == m_scenario)
        return;
    m_scenario = std::move(scenario);
    m_stretches = loadStretches(*m_scenario, simulation);
    std::map<int, std::vector<const LoadStretch*>> byColor;
    for (const LoadStretch& stretch : m_stretches)
        byColor[m_scenario->markOf(stretch.kernel) % kernelColorCount].push_back(&stretch);
    m_histories.clear();
    for (const auto& [color, stretches] : byColor)
        m_histories.emplace(color, stretches);
    m_lanes = {Bound::Arithmetic};
    for (const Bound part : {Bound::L1, Bound::L2}) {
        if (std::ranges::any_of(simulation.kernels, [&](const KernelRun& run) { return run.bound == part; }))
            m_lanes.push_back(part);
    }
    m_lanes.push_back(Bound::Dram);
    m_laidOutFor = {};
    setVisible(!m_stretches.empty());
    updateGeometry();
    update();
}

QRectF LoadLanes::laneRect(int lane) const
{
    const TimeScale time = scale();
    return {time.left, 1.0 * lane * laneStep(), time.width, laneStep() - std::floor(em() / 4.0)};
}

QPointF LoadLanes::pointOf(int lane, Nanoseconds timeNs, double load) const
{
    return {scale().x(timeNs), laneRect(lane).bottom() - load * laneRect(lane).height()};
}

bool LoadLanes::isCrowded() const
{
    const TimeScale time = scale();
    int kernels = 0;
    int last = -1;
    for (const LoadStretch& stretch : m_stretches) {
        if (stretch.time.toNs > time.range.fromNs && stretch.time.fromNs < time.range.toNs)
            kernels += std::exchange(last, stretch.kernel) != stretch.kernel ? 1 : 0;
    }
    return kernels * narrowestBar(em()) > time.width;
}

void LoadLanes::layOutSlabs()
{
    const TimeScale time = scale();
    m_slabs.clear();
    std::map<std::pair<int, int>, std::size_t> lastSlabs; // By lane and colour
    // So many kernels would be stripes of colour, so they become grey means of longer times.
    const bool crowded = isCrowded();
    const int step = crowded ? 2 * em() : 1;
    for (int column = 0; column < time.width; column += step) {
        const double x = time.left + column;
        const double right = std::min(x + step, time.left + time.width);
        const TimeRange range{time.timeAt(x), time.timeAt(right)};
        std::array<ByPart, kernelColorCount> means{};
        ByPart sum;
        for (const auto& [color, history] : m_histories)
            addLoads(sum, means[color] = history.meanOver(range));
        for (int lane = 0; lane < countOf(m_lanes); ++lane) {
            const bool showsIssue = m_lanes[lane] == Bound::Arithmetic && sum[Bound::Issue] > sum[Bound::Arithmetic];
            const Bound part = showsIssue ? Bound::Issue : m_lanes[lane];
            const QRectF area = laneRect(lane);
            // Tensor cores and FP32 units work side by side, so their loads can add up to more than one.
            const auto yOf = [&](double load) {
                return area.bottom() - std::round(area.height() * load / std::max(1.0, sum[part]));
            };
            double below = 0;
            for (const auto& [color, history] : m_histories) {
                const double load = means[color][part];
                const QRectF rect(QPointF(x, yOf(below + load)), QPointF(right, yOf(below)));
                below += load;
                if (rect.height() <= 0)
                    continue;
                const int kernel = crowded ? briefKernels : history.kernelAt(range.toNs);
                const auto [last, isFirst] = lastSlabs.try_emplace({lane, color}, m_slabs.size());
                if (Slab* slab = isFirst ? nullptr : &m_slabs[last->second];
                    slab != nullptr && slab->kernel == kernel && slab->rect.topRight() == rect.topLeft() &&
                    slab->rect.height() == rect.height()) {
                    slab->rect.setRight(rect.right());
                    slab->load += (load - slab->load) / slab->rect.width();
                } else {
                    last->second = m_slabs.size();
                    m_slabs.push_back({rect, crowded ? briefKernels : color, kernel, load});
                }
            }
        }
    }
}

void LoadLanes::draw(QPainter& painter)
{
    if (const std::pair key(scale().range, size()); std::exchange(m_laidOutFor, key) != key)
        layOutSlabs();
    painter.setFont(scaledFont(font(), 0.85));
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int lane = 0; lane < countOf(m_lanes); ++lane) {
        const QRectF area = laneRect(lane);
        painter.fillRect(area, theme().free);
        drawLabel(painter, {0, area.top(), area.left() - 0.4 * em(), area.height()}, toQString(partName(m_lanes[lane])),
                  theme().text, Qt::AlignRight | Qt::AlignVCenter);
    }
    for (const Slab& slab : m_slabs)
        painter.fillRect(slab.rect, slab.color == briefKernels ? severalKernelsColor() : kernelColor(slab.color));
    for (const Slab& slab : m_slabs) {
        if (slab.rect.width() < 2 * em() || slab.kernel < 0)
            continue;
        const QString brief = kernelLetter(m_scenario->markOf(slab.kernel)) + u' ' + toQString(formatLoad(slab.load));
        const QColor ink = inkOn(kernelColor(slab.color));
        if (!drawLabelIfItFits(painter, slab.rect, tr("%1 of the peak").arg(brief), ink))
            drawLabelIfItFits(painter, slab.rect, brief, ink);
    }
    // The timeline above has the cursor's head.
    drawTimeCursor(painter, scale(), cursorTime(), -em(), laneRect(countOf(m_lanes) - 1).bottom());
}

QString LoadLanes::describeAt(QPointF point) const
{
    if (point.x() < scale().left)
        return tr(
            "How full each part is, as a share of its peak over all SMs. Arithmetic shows the arithmetic units or "
            "the issue slots, whichever are fuller.");
    const Nanoseconds timeNs = scale().timeAt(point.x());
    std::map<int, ByPart> byKernel;
    ByPart sum;
    for (const LoadStretch& stretch : m_stretches) {
        if (stretch.time.contains(timeNs)) {
            addLoads(byKernel[stretch.kernel], stretch.loads);
            addLoads(sum, stretch.loads);
        }
    }
    constexpr int mostLines = 8;
    QStringList lines{toQString(Text("At {}, as shares of each peak:\n{}", formatDuration(timeNs), loadsText(sum)))};
    for (const auto& [kernel, loads] : byKernel) {
        if (byKernel.size() > 1 && lines.size() <= mostLines)
            lines << toQString(Text("{}: {}", kernelLabel(m_scenario->kernels[kernel].name, 32), loadsText(loads)));
    }
    return lines.join(u'\n');
}

} // namespace warpfit
