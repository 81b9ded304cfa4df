#include "widgets/gpu/timeline_painting.h"

#include "model/scenario/kernel_label.h"
#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/gpu/tile_painting.h"
#include "widgets/gpu/timeline_words.h"

#include <algorithm>
#include <cmath>

namespace warpfit {
namespace {

constexpr Qt::Alignment besideTheScale = Qt::AlignRight | Qt::AlignVCenter;

QColor barColor(const Scenario& scenario, int kernel)
{
    return kernel < 0 ? severalKernelsColor() : kernelColor(scenario.markOf(kernel));
}

QRectF labelLeftOf(const QRectF& rect, double em)
{
    return {0.2 * em, rect.top(), rect.left() - 0.6 * em, rect.height()};
}

/// Cuts what lies before x off the box, and returns it.
QRectF takeHeldPart(QRectF& box, double x)
{
    const QRectF held(box.topLeft(), QPointF(std::clamp(x, box.left(), box.right()), box.bottom()));
    box.setLeft(held.right());
    return held;
}

QStringList heldLabels(const QStringList& labels, bool forEver)
{
    return QStringList(toQString(
               Text(forEver ? phrase("{}: waiting for ever") : phrase("{}: waiting"), labels[0].toStdString()))) +
           labels;
}

void drawWaiting(QPainter& painter, const LaunchBar& bar, const QString& words, const QColor& color, double em)
{
    const QRectF wait(bar.waitsFrom, bar.rect.top(), bar.rect.left() - bar.waitsFrom, bar.rect.height());
    if (wait.width() < narrowestBar(em))
        return;
    painter.fillRect(QRectF(wait.left(), wait.top(), 2, wait.height()), color);
    painter.fillRect(QRectF(wait.left(), std::round(wait.center().y()) - 1, wait.width(), 2), color);
    const double length = painter.fontMetrics().horizontalAdvance(words) + em / 2;
    if (const QRectF label(wait.center().x() - length / 2, wait.top(), length, wait.height());
        length + em / 2 < wait.width()) {
        painter.fillRect(label, theme().surface);
        drawLabelIfItFits(painter, label, words, theme().text);
    }
}

void drawLaunchBar(QPainter& painter, const LaunchBar& bar, const Scenario& scenario, bool isRecorded, double em)
{
    const QColor color = barColor(scenario, bar.kernel);
    const QColor fill = isRecorded ? mix(theme().surface, color, 0.18) : color;
    QRectF box = bar.rect.adjusted(0, 0, bar.rect.width() > 3 ? -1 : 0, 0);
    const bool neverStarts = bar.isStuck && box.isEmpty() && bar.kernel >= 0;
    drawWaiting(painter, bar,
                toQString(neverStarts ? Text("{} never starts", kernelLabel(scenario.kernels[bar.kernel].name, 32))
                                      : Text("waits")),
                color, em);
    if (box.isEmpty())
        return;
    fillTile(painter, box, color, em);
    if (isRecorded && box.width() > 2)
        fillTile(painter, box.adjusted(1, 1, -1, -1), fill, em);
    if (bar.kernel < 0) {
        drawFirstThatFits(painter, box, {toQString(Text("copy"))}, inkOn(fill));
        return;
    }
    const QString letter = kernelLetter(scenario.markOf(bar.kernel));
    const auto title = [&] {
        return letter + QStringLiteral("  ") + toQString(kernelLabel(scenario.kernels[bar.kernel].name));
    };
    if (const QRectF held = takeHeldPart(box, bar.heldUntil); !held.isEmpty()) {
        drawHeld(painter, held, color);
        if (box.width() < held.width())
            return drawHeldLabel(painter, held, heldLabels({title(), letter}, bar.isStuck), color);
    }
    const QRectF beside(box.right() + em / 5, box.top(), bar.roomAfter - em / 2, box.height());
    if (box.width() >= 3 * em)
        drawLabel(painter, box.adjusted(em / 4, 0, -em / 6, 0), title(), inkOn(fill), Qt::AlignCenter);
    else if (!isRecorded && beside.width() >= 3.5 * em)
        drawLabel(painter, beside, title(), theme().text);
    else if (!drawFirstThatFits(painter, box, {letter}, inkOn(fill)) && !isRecorded &&
             beside.width() >= 0.6 * em * countOf(letter))
        drawLabel(painter, beside, letter, theme().text);
}

void drawOccupancyStrip(QPainter& painter, const TimelineLayout& layout, double em)
{
    const QRectF& area = layout.occupancyRect;
    drawLabel(painter, labelLeftOf(area, em), toQString(Text("GPU occupancy")), theme().muted, besideTheScale);
    painter.fillRect(area, mix(theme().surface, theme().free, 0.5));
    const QColor fill = mix(theme().free, theme().muted, 0.3);
    for (const OccupancyStep& step : layout.occupancy) {
        const double height = std::max(1.0, std::round(area.height() * step.share));
        painter.fillRect(QRectF(step.left, area.bottom() - height, step.right - step.left, height), fill);
    }
    for (const OccupancyStep& step : layout.occupancy) {
        const QRectF room(step.left, area.top(), step.right - step.left, area.height());
        if (room.width() >= 3 * em)
            drawLabelIfItFits(painter, room, toQString(formatPercent(step.share)), theme().text);
    }
}

/// What is too flat for its label has it on top, where nothing else is.
void drawLabelAbove(QPainter& painter, const SmRow& row, const QRectF& box, const QStringList& labels, double em)
{
    constexpr int fewPieces = 24;
    const QRectF above(box.left(), box.top() - 0.85 * em, box.width(), 0.85 * em - 1);
    const auto isInTheWay = [&](const QRectF& other) { return other.intersects(above.adjusted(2, 0, -2, -1)); };
    const BlockBars& blocks = row.blocks;
    if (countOf(blocks.bars) + countOf(blocks.runs) <= fewPieces && above.top() >= row.rect.top() &&
        std::ranges::none_of(blocks.bars, isInTheWay, &BlockBar::rect) &&
        std::ranges::none_of(blocks.runs, isInTheWay, &ThinBlocks::bounds))
        drawFirstThatFits(painter, above, labels, theme().text);
}

/// They stop short of the label.
void drawSeamsOfBundle(QPainter& painter, const BlockBar& bar, const QRectF& box, double labelWidth,
                       const QColor& color, double em)
{
    const double each = bar.rect.height() / bar.count;
    const double side = std::round((box.width() - labelWidth) / 2);
    const QColor ink = mix(color, theme().surface, 0.45);
    for (int seam = 1; seam < bar.count && each >= 0.3 * em && side >= em; ++seam) {
        const double y = std::round(bar.rect.top() + seam * each);
        const double length = std::abs(y - box.center().y()) < em / 2 ? side : box.width();
        painter.fillRect(QRectF(box.left(), y, length, 1), ink);
        painter.fillRect(QRectF(box.right() - length, y, length, 1), ink);
    }
}

void drawBlockBar(QPainter& painter, const TraceIndex& index, const SmRow& row, const BlockBar& bar,
                  const TimeScale& scale, double em)
{
    const int mark = index.scenario().markOf(bar.block.kernel);
    const QColor color = kernelColor(mark);
    const auto seamFor = [&](double size) { return size >= 1.5 * em ? std::round(em / 9) : size > 3 ? 1 : 0; };
    QRectF box = bar.rect.adjusted(0, seamFor(bar.rect.height()), -seamFor(bar.rect.width()), 0);
    fillTile(painter, box, color, em);
    const Nanoseconds beginNs = index.beginNs(bar.block);
    const QRectF held =
        beginNs > index.block(bar.block).startNs ? takeHeldPart(box, std::round(scale.clampedX(beginNs))) : QRectF();
    if (!held.isEmpty())
        drawHeld(painter, held, color);
    if (std::max(box.width(), held.width()) < 0.7 * em)
        return;
    const bool isCounted = bar.count > 1 && !bar.isPart;
    const QString letter = kernelLetter(mark);
    const QStringList labels = isCounted ? blockCountLabels(index.scenario(), bar.block.kernel, bar.count)
                               : bar.count > 1
                                   ? QStringList{letter}
                                   : QStringList{letter + QString::number(index.numberInGrid(bar.block)), letter};
    if (box.width() < held.width())
        return drawHeldLabel(painter, held, heldLabels(labels, false), color);
    if (isCounted)
        drawSeamsOfBundle(painter, bar, box, 0.45 * em * countOf(labels[0]) + em / 2, color, em);
    if (bar.rect.height() < lowestLabel(em))
        return drawLabelAbove(painter, row, box, labels, em);
    drawFirstThatFits(painter, box.adjusted(0, -1, 0, 1), labels, inkOn(color));
}

void drawSmRow(QPainter& painter, const TraceIndex& index, const SmRow& row, const TimeScale& scale, double em)
{
    painter.fillRect(row.rect, theme().free);
    for (const ThinBlocks& run : row.blocks.runs) {
        const QColor color = barColor(index.scenario(), run.kernel);
        for (const QRectF& rect : run.rects)
            painter.fillRect(rect, color);
    }
    for (const ThinBlocks& run : row.blocks.runs) {
        if (run.bounds.width() < 0.7 * em)
            continue;
        QStringList labels = blockCountLabels(index.scenario(), run.kernel, run.count, run.kernelCount);
        // A bundle's count is of blocks that run at once, but this one is not.
        if (run.count > 1)
            labels.prepend(toQString(Text("{} over time", labels[0].toStdString())));
        if (!drawFirstThatFits(painter, run.labelRoom, labels, inkOn(barColor(index.scenario(), run.kernel))))
            drawLabelAbove(painter, row, run.bounds, labels, em);
    }
    for (const BlockBar& bar : row.blocks.bars)
        drawBlockBar(painter, index, row, bar, scale, em);
}

bool areAllBarsLarge(const TimelineLayout& layout, double em)
{
    return std::ranges::all_of(layout.rows, [&](const SmRow& row) {
        return row.blocks.runs.empty() && std::ranges::all_of(row.blocks.bars, [&](const BlockBar& bar) {
                   return bar.rect.height() >= 1.15 * em && bar.rect.width() >= 4.5 * em;
               });
    });
}

void drawSmRowTitle(QPainter& painter, const SmRow& row, const QFont& font, double em)
{
    const QStringList lines = toQString(smRowTitle(row.group)).split(u'\n');
    const bool isIdle = row.group.likeness == Likeness::Idle;
    const double lineHeight = std::min(em, (row.rect.height() + em / 3) / countOf(lines));
    QRectF room = labelLeftOf(row.rect, em);
    room = {room.left(), room.center().y() - lineHeight * countOf(lines) / 2, room.width(), lineHeight};
    for (int line = 0; line < countOf(lines); ++line, room.translate(0, lineHeight)) {
        const bool isMain = line == 0 && !isIdle;
        const bool unfolds = isMain && row.group.sms.size() > 1;
        const double size = std::min(isMain ? 1.0 : 0.85, 1.1 * lineHeight / em);
        const double length = QFontMetricsF(scaledFont(font, size, isMain)).horizontalAdvance(lines[line]);
        const double fit = std::clamp((room.width() - (unfolds ? 0.7 * em : 0) - 1) / length, 0.7, 1.0);
        painter.setFont(scaledFont(font, size * std::floor(20 * fit) / 20, isMain));
        drawLabel(painter, room, lines[line], isMain ? theme().text : theme().muted, besideTheScale);
        if (unfolds)
            drawPointer(painter, {room.right() - fit * length - 0.45 * em, room.center().y()}, {1, 0}, 0.45 * em,
                        theme().accent);
    }
}

/// Says what a row's height stands for.
void drawWarpScale(QPainter& painter, const SmRow& row, int warpSlots, double em)
{
    const QRectF room = labelLeftOf(row.rect, em);
    if (room.height() < 4.2 * em || row.group.likeness == Likeness::Idle)
        return;
    drawLabel(painter, room, toQString(warpsText(warpSlots)), theme().muted, Qt::AlignRight | Qt::AlignTop);
    drawLabel(painter, room, toQString(formatCount(0)), theme().muted, Qt::AlignRight | Qt::AlignBottom);
}

void drawUnusedSlotsLabel(QPainter& painter, const SmRow& row, double em)
{
    // It leaves room for a label above a flat bar.
    QRectF room = row.rect;
    for (const BlockBar& bar : row.blocks.bars)
        room.setBottom(std::min(room.bottom(), bar.rect.top() - em));
    for (const ThinBlocks& run : row.blocks.runs)
        room.setBottom(std::min(room.bottom(), run.bounds.top() - em));
    if (room.height() >= 1.5 * em)
        drawLabelIfItFits(painter, room, toQString(Text("unused warp slots")), theme().muted);
}

void drawPager(QPainter& painter, const TimelineContents& contents, const TimelineLayout& layout, double em)
{
    drawLabel(painter, layout.pagerRect,
              toQString(Text("Rows {} to {} of {}, one for each SM", layout.firstUnfolded + 1,
                             layout.firstUnfolded + countOf(layout.rows), contents.unfolded.size())),
              theme().muted);
    for (const TimelineButton& button : layout.buttons) {
        using enum TimelineButton::Action;
        if (button.action == Unfold || button.action == LaterStreams)
            continue;
        const QString words = toQString(button.action == Fold         ? Text("Fold the SMs")
                                        : button.action == EarlierSms ? Text("Previous SMs")
                                                                      : Text("Next SMs"));
        const QRectF room = button.rect.adjusted(0, 0, -0.4 * em, 0);
        drawLabel(painter, room, words, theme().accent, besideTheScale);
        drawPointer(painter,
                    {room.right() - painter.fontMetrics().horizontalAdvance(words) - 0.45 * em, room.center().y()},
                    button.action == Fold ? QPointF(-1, 0) : QPointF(0, button.action == EarlierSms ? -1 : 1),
                    0.45 * em, theme().accent);
    }
}

} // namespace

void drawStreamLane(QPainter& painter, const StreamLane& lane, const Scenario& scenario, double em)
{
    using enum LaneSource::Kind;
    drawLabel(painter, labelLeftOf(lane.rect, em), lane.title,
              lane.kind == Simulated  ? theme().text
              : lane.kind == Recorded ? theme().muted
                                      : theme().accent,
              besideTheScale);
    painter.fillRect(QRectF(lane.rect.left(), lane.rect.bottom() - 1, lane.rect.width(), 1), theme().free);
    for (const LaunchBar& bar : lane.bars)
        drawLaunchBar(painter, bar, scenario, lane.kind == Recorded, em);
    for (const BriefLaunches& run : lane.runs) {
        const QColor color = barColor(scenario, run.kernel);
        const QRectF room(QPointF(run.rects.front().left(), lane.rect.top()),
                          QPointF(run.rects.back().right(), lane.rect.bottom()));
        const bool isLabelled = room.width() >= 4 * em;
        for (const QRectF& rect : run.rects)
            painter.fillRect(rect, mix(theme().surface, color, isLabelled || lane.kind == Recorded ? 0.6 : 1));
        if (isLabelled)
            drawLabelIfItFits(painter, room, toQString(plural(run.count, "{} launch", "{} launches")), theme().text);
    }
}

void drawTimeline(QPainter& painter, const TimelineContents& contents, const TimelineLayout& layout,
                  const TimeScale& scale, double em)
{
    const QFont font = painter.font();
    painter.setFont(scaledFont(font, 0.85));
    drawTimeAxis(painter, scale, layout.axisBottom);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const StreamLane& lane : layout.lanes)
        drawStreamLane(painter, lane, contents.index->scenario(), em);
    if (!layout.occupancyRect.isEmpty())
        drawOccupancyStrip(painter, layout, em);
    if (!layout.pagerRect.isEmpty())
        drawPager(painter, contents, layout, em);
    painter.setFont(scaledFont(font, 0.75));
    drawWarpScale(painter, layout.rows.front(), contents.index->scenario().gpu.maxWarpsPerSm, em);
    painter.setFont(scaledFont(font, areAllBarsLarge(layout, em) ? 1.05 : 0.85, true));
    for (const SmRow& row : layout.rows)
        drawSmRow(painter, *contents.index, row, scale, em);
    for (const SmRow& row : layout.rows)
        drawSmRowTitle(painter, row, font, em);
    painter.setFont(scaledFont(font, 0.85));
    drawUnusedSlotsLabel(painter, layout.rows.front(), em);
    painter.setRenderHint(QPainter::Antialiasing);
}

} // namespace warpfit
