#include "widgets/host/lane_chart.h"

#include "widgets/code/spotlight.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>

#include <cmath>

namespace warpfit {
namespace {

/// Apart from every kernel's colour.
QColor copyColor()
{
    return theme().dark ? QColor(0xA995E0) : QColor(0x6A51A3);
}

void fillLabelled(QPainter& painter, const QRectF& box, const QColor& color, const QString& label,
                  const QString& shortLabel = {})
{
    painter.fillRect(box, color);
    if (!drawLabelIfItFits(painter, box, label, inkOn(color)))
        drawLabelIfItFits(painter, box, shortLabel, inkOn(color));
}

/// With the first of the labels that fits.
void hatchLabelled(QPainter& painter, const QRectF& box, const QColor& color, const QStringList& labels)
{
    // A sliver has no room for a pattern.
    if (box.width() < 8)
        return painter.fillRect(box, mix(theme().surface, color, 0.3));
    painter.fillRect(box, mix(theme().surface, color, 0.12));
    drawHatch(painter, box, withAlpha(color, 0.55));
    for (const QString& words : labels) {
        QRectF plate(0, 0, painter.fontMetrics().horizontalAdvance(words) + 5,
                     std::min(box.height(), 1.0 * painter.fontMetrics().height()));
        plate.moveCenter(box.center());
        if (!words.isEmpty() && plate.width() <= box.width()) {
            painter.fillRect(plate, mix(theme().surface, color, 0.12));
            drawLabelIfItFits(painter, plate, words, theme().text);
            return;
        }
    }
}

auto firstBarEndingAfter(const HostLane& lane, Nanoseconds timeNs)
{
    return std::ranges::upper_bound(lane.bars, timeNs, {}, [](const HostBar& bar) { return bar.time.toNs; });
}

} // namespace

LaneChart::LaneChart(QWidget* parent) : TimeCanvas(parent)
{
    setObjectName(QStringLiteral("host-lanes"));
    setAccessibleName(tr("Threads, streams, copy engines and SMs over time"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void LaneChart::setLanes(std::shared_ptr<const HostLanes> lanes)
{
    m_lanes = std::move(lanes);
    updateGeometry();
    update();
}

void LaneChart::setSelectedStep(StepId step)
{
    m_selected = step;
    update();
}

void LaneChart::setPointedStep(std::optional<StepId> step)
{
    if (std::exchange(m_pointed, step) != step)
        update();
}

QSize LaneChart::minimumSizeHint() const
{
    return {16 * em(), qRound(axisHeight() + footerHeight() + 1.25 * em() * (m_lanes ? countOf(m_lanes->lanes()) : 3))};
}

QRectF LaneChart::rowOf(int lane) const
{
    const TimeScale time = scale();
    const double pitch = std::min(4.0 * em(), (height() - axisHeight() - footerHeight()) / countOf(m_lanes->lanes()));
    const double gap = 0.3 * std::max(1.0 * em(), pitch);
    return {time.left, std::round(axisHeight() + lane * pitch + gap / 2), time.width, std::round(pitch - gap)};
}

QPointF LaneChart::pointOf(int lane, Nanoseconds timeNs) const
{
    return {scale().x(timeNs), rowOf(lane).center().y()};
}

LaneChart::Hit LaneChart::hitAt(QPointF point) const
{
    for (int index = 0; m_lanes && index < countOf(m_lanes->lanes()); ++index) {
        if (!rowOf(index).contains(point))
            continue;
        const HostLane& lane = m_lanes->lanes()[index];
        // A bar under a pixel wide is found from two pixels away.
        auto bar = firstBarEndingAfter(lane, scale().timeAt(point.x()));
        if (bar == lane.bars.end() || scale().x(bar->time.fromNs) > point.x())
            bar = firstBarEndingAfter(lane, scale().timeAt(point.x() - 2));
        if (bar != lane.bars.end() && scale().x(bar->time.fromNs) <= point.x() + 2)
            return {&lane, &*bar};
    }
    return {};
}

std::optional<StepId> LaneChart::stepOf(const HostLane& lane, const HostBar& bar) const
{
    if (bar.kind == BarKind::Span)
        return StepId{lane.thread, m_lanes->run().threads[lane.thread].spans[bar.source].step};
    if (lane.kind >= HostLaneKind::Sms || m_lanes->run().threads.empty())
        return std::nullopt;
    const StreamWork& work = m_lanes->run().work[bar.source];
    return StepId{work.thread, work.step};
}

std::optional<StepId> LaneChart::stepAt(QPointF point) const
{
    const Hit hit = hitAt(point);
    return hit.bar != nullptr ? stepOf(*hit.lane, *hit.bar) : std::nullopt;
}

QRectF LaneChart::badgeOf(const StepRemark& error) const
{
    if (error.timeNs < scale().range.fromNs || error.timeNs > scale().range.toNs)
        return {};
    // On the row's lower edge, clear of the bars' labels.
    const double size = 0.9 * em();
    return {scale().x(error.timeNs) - size / 2, rowOf(error.thread).bottom() - size / 2, size, size};
}

QString LaneChart::describeAt(QPointF point) const
{
    if (!m_lanes)
        return {};
    for (const StepRemark& error : m_lanes->run().errors) {
        if (badgeOf(error).contains(point))
            return toQString(m_lanes->remarkText(error));
    }
    const Hit hit = hitAt(point);
    return hit.bar == nullptr ? QString() : toQString(m_lanes->description(*hit.lane, *hit.bar));
}

void LaneChart::mousePressEvent(QMouseEvent* event)
{
    TimeCanvas::mousePressEvent(event);
    if (const auto step = stepAt(event->position()); step && event->button() == Qt::LeftButton)
        emit stepClicked(*step);
}

template <typename Visit>
void LaneChart::forEachVisibleBar(int lane, const Visit& visit) const
{
    const TimeScale time = scale();
    const QRectF row = rowOf(lane);
    const HostLane& shown = m_lanes->lanes()[lane];
    for (auto bar = firstBarEndingAfter(shown, time.range.fromNs);
         bar != shown.bars.end() && bar->time.fromNs <= time.range.toNs;) {
        const double left = std::floor(time.clampedX(bar->time.fromNs));
        const double length = std::floor(time.clampedX(bar->time.toNs)) - left;
        // Narrow bars keep their exact place: rounded to pixels, evenly spaced ones would come in bands.
        const double exactLeft = time.clampedX(bar->time.fromNs);
        const double exactLength = time.clampedX(bar->time.toNs) - exactLeft;
        if (exactLength > 8)
            visit(*bar, QRectF(left, row.top(), length - 1, row.height()));
        else if (exactLength >= 1)
            visit(*bar, QRectF(exactLeft, row.top(), exactLength > 3 ? exactLength - 1 : exactLength, row.height()));
        else
            visit(*bar, QRectF(left, row.top(), 1, row.height()));
        bar = length >= 1 ? bar + 1 : std::max(bar + 1, firstBarEndingAfter(shown, time.timeAt(left + 1)));
    }
}

void LaneChart::draw(QPainter& painter)
{
    if (!m_lanes)
        return;
    const std::vector<HostLane>& lanes = m_lanes->lanes();
    const int sms = m_lanes->smLane();
    painter.setFont(scaledFont(font(), 0.85));
    drawTimeAxis(painter, scale(), axisHeight() - 2);
    forEachVisibleBar(sms, [&](const HostBar& bar, const QRectF& box) {
        if (bar.kind == BarKind::Idle && box.width() > 1)
            painter.fillRect(QRectF(box.left(), axisHeight(), box.width(), box.top() - axisHeight()),
                             mix(theme().surface, theme().danger, 0.07));
    });
    for (int lane = 0; lane < countOf(lanes); ++lane) {
        painter.fillRect(rowOf(lane), lane > sms ? withAlpha(theme().good, 0.12) : withAlpha(theme().muted, 0.07));
        drawTitle(painter, lane);
    }
    for (int lane = 0; m_pointed && lane < sms; ++lane) {
        forEachVisibleBar(lane, [&, reach = 0.25 * em()](const HostBar& bar, const QRectF& box) {
            if (stepOf(lanes[lane], bar) == m_pointed)
                drawLit(painter, box.adjusted(-reach, -reach, reach, reach));
        });
    }
    for (int lane = 0; lane < sms; ++lane)
        drawLaunchLines(painter, lane);
    for (int lane = 0; lane < countOf(lanes); ++lane) {
        forEachVisibleBar(lane, [&](const HostBar& bar, const QRectF& box) {
            drawBar(painter, lanes[lane], bar, box);
            const std::optional<StepId> step = stepOf(lanes[lane], bar);
            if (step && (step == m_selected || step == m_pointed) &&
                (bar.kind == BarKind::Span || bar.kind == BarKind::Running)) {
                painter.setPen(QPen(theme().text, em() / 8.0));
                painter.drawRect(box);
            }
        });
    }
    drawFlags(painter);
    drawTimeCursor(painter, scale(), cursorTime(), axisHeight() - 2, rowOf(countOf(lanes) - 1).bottom());
}

void LaneChart::drawTitle(QPainter& painter, int lane) const
{
    const HostLane& shown = m_lanes->lanes()[lane];
    const QRectF row = rowOf(lane);
    const double line = 0.82 * em();
    const bool twoLines = row.height() >= 1.15 * em();
    const QRectF box(4, row.center().y() - (twoLines ? line : line / 2), row.left() - 4 - 0.4 * em(), line);
    const Qt::Alignment alignment = Qt::AlignRight | Qt::AlignVCenter;
    painter.save();
    painter.setFont(scaledFont(font(), 0.88, true));
    drawLabel(painter, box, toQString(twoLines || shown.kind != HostLaneKind::Engine ? shown.title : shown.subtitle),
              shown.kind == HostLaneKind::Measured ? theme().good : theme().text, alignment);
    painter.setFont(scaledFont(font(), 0.78));
    if (twoLines)
        drawLabel(painter, box.translated(0, line), toQString(shown.subtitle), theme().muted, alignment);
    painter.restore();
}

void LaneChart::drawBar(QPainter& painter, const HostLane& lane, const HostBar& bar, const QRectF& box) const
{
    if (bar.kind == BarKind::Span)
        return drawSpan(painter, lane, bar, box);
    const QString label = box.width() > em() ? toQString(m_lanes->label(lane, bar)) : QString();
    if (bar.kind == BarKind::Idle)
        return hatchLabelled(painter, box, theme().danger, {tr("idle: %1").arg(label), tr("idle")});
    if (bar.kind == BarKind::Measured) {
        const MeasuredSpan& launch = m_lanes->measuredSpan(bar);
        if (launch.pausedNs > 0)
            return hatchLabelled(painter, box, kernelColor(markOf(launch.kernel)), {label, tr("partly paused")});
        return fillLabelled(painter, box, kernelColor(markOf(launch.kernel)), label,
                            kernelLetter(markOf(launch.kernel)));
    }
    if (bar.kind == BarKind::Kernels) {
        const std::vector<int>& kernels = m_lanes->kernelsOf(bar);
        const int stripes = std::min(countOf(kernels), kernelColorCount);
        for (int stripe = 0; stripe < stripes; ++stripe) {
            const QRectF part(box.left(), box.top() + box.height() * stripe / stripes, box.width(),
                              box.height() / stripes);
            fillLabelled(painter, part, kernelColor(markOf(kernels[stripe])),
                         toQString(shortened(m_lanes->scenario().kernels[kernels[stripe]].name)),
                         kernelLetter(markOf(kernels[stripe])));
        }
        return;
    }
    const StreamWork& work = m_lanes->run().work[bar.source];
    const QColor color = work.kernel >= 0 ? kernelColor(markOf(work.kernel))
                                          : (work.kind == WorkKind::Copy ? copyColor() : theme().muted);
    if (bar.kind == BarKind::Event) {
        painter.fillRect(box.adjusted(-1, -3, 0, 0), theme().text);
    } else if (bar.kind != BarKind::Running) {
        hatchLabelled(painter, box, color, {label, bar.kind == BarKind::Waiting ? tr("waits") : tr("paused")});
    } else if (work.kernel >= 0) {
        fillLabelled(painter, box, color, label, kernelLetter(markOf(work.kernel)));
    } else {
        fillLabelled(painter, box, color, label,
                     m_lanes->step(work.thread, work.step).toDevice ? tr("in", "copy to the GPU")
                                                                    : tr("out", "copy to the host"));
    }
}

void LaneChart::drawSpan(QPainter& painter, const HostLane& lane, const HostBar& bar, const QRectF& box) const
{
    const ThreadSpan& span = m_lanes->run().threads[lane.thread].spans[bar.source];
    const QString label = box.width() > em() ? toQString(m_lanes->label(lane, bar)) : QString();
    switch (span.activity) {
    case Activity::Working:
        return fillLabelled(painter, box, mix(theme().surface, theme().muted, 0.4), label, tr("CPU"));
    case Activity::Calling:
        return fillLabelled(painter, box, mix(theme().surface, theme().text, 0.8), label);
    case Activity::MakingContext:
        return fillLabelled(painter, box, theme().muted, label, tr("create"));
    case Activity::DestroyingContext:
        return fillLabelled(painter, box, theme().muted, label, tr("destroy"));
    case Activity::Staging:
        return hatchLabelled(painter, box, copyColor(), {label, tr("copy")});
    case Activity::Synchronizing:
    case Activity::QueueFull:
        return hatchLabelled(painter, box, theme().muted, {label, tr("waits")});
    }
}

void LaneChart::drawLaunchLines(QPainter& painter, int lane) const
{
    if (m_lanes->lanes()[lane].kind != HostLaneKind::Stream || m_lanes->run().threads.empty())
        return;
    const TimeScale time = scale();
    painter.save();
    painter.setClipRect(QRectF(time.left, 0, time.width, height()), Qt::IntersectClip);
    double lastX = -em();
    forEachVisibleBar(lane, [&](const HostBar& bar, const QRectF& box) {
        const StreamWork& work = m_lanes->run().work[bar.source];
        // Closer lines would merge into a wash.
        if (bar.kind != BarKind::Running || bar.time.fromNs != work.startNs || work.startNs < time.range.fromNs ||
            box.left() < lastX + 8)
            return;
        lastX = box.left();
        painter.setPen(QPen(
            work.kernel >= 0 ? withAlpha(kernelColor(markOf(work.kernel)), 0.9) : withAlpha(copyColor(), 0.4), 1.2));
        painter.drawLine(QPointF(std::max(time.x(work.issuedNs), -1e5), rowOf(work.thread).bottom()), box.topLeft());
    });
    painter.restore();
}

void LaneChart::drawFlags(QPainter& painter) const
{
    const TimeScale time = scale();
    for (const StepRemark& error : m_lanes->run().errors) {
        const QRectF badge = badgeOf(error);
        if (badge.isEmpty())
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().danger);
        painter.drawEllipse(badge);
        drawLabel(painter, badge, QStringLiteral("!"), inkOn(theme().danger), Qt::AlignCenter);
    }
    const double bottom = rowOf(countOf(m_lanes->lanes()) - 1).bottom();
    if (const Text omitted = m_lanes->omissions(); !omitted.empty())
        drawLabel(painter, {time.left, bottom, time.width, 1.0 * em()}, toQString(omitted), theme().muted);
    if (const auto endNs = m_lanes->measuredEndNs();
        endNs && *endNs >= time.range.fromNs && *endNs <= time.range.toNs) {
        const double top = rowOf(m_lanes->smLane() + 1).top();
        painter.fillRect(QRectF(time.x(*endNs) - 1, top - 2, 3, bottom - top + 4), theme().good);
    }
}

} // namespace warpfit
