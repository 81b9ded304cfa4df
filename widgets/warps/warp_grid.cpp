#include "widgets/warps/warp_grid.h"

#include "model/warps/explanation.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <cmath>

namespace warpfit {
namespace {

/// A band through the middle of a cell, at least a pixel high.
QRectF middleBand(const QRectF& rect, double share)
{
    const double height = std::max(1.0, std::round(rect.height() * share));
    return {rect.left(), std::round(rect.center().y() - height / 2), rect.width(), height};
}

bool hasLane(LaneMask lanes, int lane)
{
    return (lanes >> lane & 1U) != 0;
}

} // namespace

WarpGrid::WarpGrid(QWidget* parent) : TimeCanvas(parent)
{
    setAccessibleName(tr("Warps, cycle by cycle"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void WarpGrid::setSchedule(std::shared_ptr<const WarpSchedule> schedule, int kernel, const QString& hint)
{
    m_schedule = std::move(schedule);
    m_kernel = kernel;
    m_hint = hint;
    update();
}

bool WarpGrid::hasIdleLanes() const
{
    const WarpWorkload& workload = m_schedule->workload();
    return workload.blockThreads % warpSize != 0 || workload.pattern.branchLanes % warpSize != 0;
}

int WarpGrid::cursorCycle() const
{
    return static_cast<int>(std::clamp<qint64>(cursorTime() / unitsPerCycle, 0, m_schedule->cycles() - 1));
}

int WarpGrid::lanePitch() const
{
    const bool worthTheRoom = hasWarps() && hasIdleLanes();
    return std::max(2, std::min(width() / 110, worthTheRoom ? em() / 3 : em() / 6));
}

int WarpGrid::gutter() const
{
    return labelWidth() + warpSize * lanePitch() + em() / 2;
}

std::vector<WarpGrid::LegendItem> WarpGrid::legend() const
{
    const WarpWorkload& workload = m_schedule->workload();
    const Pattern& pattern = workload.pattern;
    const QFontMetrics metrics(scaledFont(font(), 0.9));
    std::vector<LegendItem> items;
    QPointF at(em() / 2.0, 0);
    const auto add = [&](bool occurs, Mark mark, const QString& label) {
        if (!occurs)
            return;
        const double itemWidth = metrics.horizontalAdvance(label) + 1.3 * em();
        if (at.x() + itemWidth > width() && !items.empty())
            at = {em() / 2.0, at.y() + em()};
        items.push_back({mark, label, at});
        at.rx() += itemWidth + 0.7 * em();
    };
    add(true, Mark::Issued, tr("issued", "an instruction"));
    add(true, Mark::Ready, tr("ready"));
    add(pattern.arithmetic > 0, Mark::Arithmetic, tr("waits for an FMA (multiply-add)"));
    add(pattern.memory != MemoryUse::None, Mark::Memory, tr("waits for memory"));
    add(pattern.barrier, Mark::Barrier, tr("at the barrier"));
    add(true, Mark::Empty, tr("empty slot"));
    add(pattern.arithmetic > 0 && workload.timing.fmaIssueCycles > 1, Mark::UnitBusy, tr("FMA unit busy"));
    add(hasIdleLanes(), Mark::LaneOff, tr("idle lanes"));
    return items;
}

std::vector<WarpRow> WarpGrid::rows() const
{
    const double top = 1.5 * em();
    return layOutWarpRows(m_schedule->workload(), top, height() - top - legend().back().at.y() - 1.3 * em(), em());
}

QRectF WarpGrid::cellsOf(const WarpRow& row, int fromCycle, int toCycle) const
{
    const TimeScale cycles = scale();
    const double gapX = cycles.x(unitsPerCycle) - cycles.x(0) >= 5 ? 1 : 0;
    const double gapY = row.height >= 14 ? 3 : row.height >= 4 ? 1 : 0;
    const double left = std::round(cycles.clampedX(qint64{fromCycle} * unitsPerCycle));
    const double right = std::round(cycles.clampedX(qint64{toCycle} * unitsPerCycle)) - gapX;
    return {QPointF(left, std::round(row.top)),
            QPointF(std::max(left, right), std::round(row.top + row.height) - gapY)};
}

void WarpGrid::drawMark(QPainter& painter, const QRectF& rect, Mark mark) const
{
    const Theme& colors = theme();
    switch (mark) {
    case Mark::Issued:
        return painter.fillRect(rect, kernelColor(m_kernel));
    case Mark::Ready:
        return painter.fillRect(rect, mix(colors.surface, kernelColor(m_kernel), 0.25));
    case Mark::Arithmetic:
        return painter.fillRect(middleBand(rect, std::min(0.07, 2 / rect.height())), colors.muted);
    case Mark::Memory:
        return painter.fillRect(middleBand(rect, 0.45), colors.line);
    case Mark::Barrier:
        return drawHatch(painter, rect, colors.muted);
    case Mark::LaneOff:
        return painter.fillRect(rect, mix(colors.surface, colors.muted, 0.35));
    case Mark::Empty:
        return painter.fillRect(rect, mix(colors.surface, colors.danger, 0.22));
    case Mark::UnitBusy:
        return painter.fillRect(rect, mix(colors.surface, colors.text, 0.5));
    }
}

void WarpGrid::drawAxis(QPainter& painter) const
{
    const TimeScale units = scale();
    const double bottom = 1.3 * em();
    const double cyclePixels = units.x(unitsPerCycle) - units.x(0);
    for (const qint64 tick : units.ticks(std::max(3.0 * em(), 5 * cyclePixels))) {
        const double x = std::round(units.x(tick));
        painter.fillRect(QRectF(x, bottom - 0.8 * em(), 1, 0.8 * em()), theme().line);
        if (x + 2.5 * em() < width())
            drawLabel(painter, {x + 3, bottom - em(), 3.0 * em(), 1.0 * em()},
                      toQString(formatCount(tick / unitsPerCycle)), theme().muted);
    }
    drawLabel(painter, {em() / 2.0, bottom - em(), labelWidth() - em() / 2.0, 1.0 * em()},
              tr("Cycle %1").arg(toQString(formatCount(cursorCycle()))), theme().text);
    drawLabel(painter, {1.0 * labelWidth(), bottom - em(), 1.0 * warpSize * lanePitch(), 1.0 * em()}, tr("32 lanes"),
              theme().muted, Qt::AlignCenter);
}

/// Where a pixel holds several cycles, each use takes its share of the height.
void WarpGrid::drawSlots(QPainter& painter, const WarpRow& row, int fromCycle, int toCycle, int binCycles) const
{
    for (int cycle = fromCycle / binCycles * binCycles; cycle < toCycle; cycle += binCycles) {
        const int end = std::min(cycle + binCycles, m_schedule->cycles());
        std::array<int, 3> uses{};
        for (int inBin = cycle; inBin < end; ++inBin)
            ++uses[static_cast<std::size_t>(m_schedule->slotAt(row.scheduler, inBin))];
        const QRectF cell = cellsOf(row, cycle, end);
        const auto lowest = [&](int count) {
            return cell.adjusted(0, std::floor(cell.height() * ratio(end - cycle - count, end - cycle)), 0, 0);
        };
        const auto [issued, unitBusy, empty] = uses;
        if (empty > 0)
            drawMark(painter, cell, Mark::Empty);
        if (unitBusy > 0)
            drawMark(painter, lowest(issued + unitBusy), Mark::UnitBusy);
        if (issued > 0)
            drawMark(painter, lowest(issued), Mark::Issued);
    }
}

/// Lane 0 is at the top of the cell and lane 31 at the bottom, so the sides of a branch take turns above and below.
void WarpGrid::drawIssue(QPainter& painter, const QRectF& rect, const WarpRow& row, const WarpRun& run) const
{
    const Instruction& instruction = m_schedule->issueAt(row.warp, run.fromCycle).instruction;
    QRectF working = rect;
    if (instruction.laneCount() < warpSize) {
        drawMark(painter, rect, Mark::LaneOff);
        working.setTop(rect.top() + std::floor(rect.height() * std::countr_zero(instruction.lanes) / warpSize));
        working.setHeight(std::max(1.0, std::round(rect.height() * instruction.laneCount() / warpSize)));
    }
    const QColor color = mix(theme().surface, kernelColor(m_kernel), 0.6 + 0.4 * run.issuedShare);
    painter.fillRect(working, color);
    if (rect.width() >= em() / 2.0) {
        const std::array letters{tr("L", "load"), tr("F", "FMA"), tr("S", "store"), tr("B", "barrier")};
        drawLabelIfItFits(painter, working, letters[static_cast<std::size_t>(instruction.opcode)], inkOn(color));
    }
}

void WarpGrid::drawLanes(QPainter& painter, const WarpRow& row) const
{
    const LaneMask working = m_schedule->issueAt(row.warp, cursorCycle()).instruction.lanes;
    const QRectF band = middleBand(cellsOf(row, 0, 0), row.height > em() ? std::min(0.7, 1.6 * em() / row.height) : 1);
    const int pitch = lanePitch();
    for (int lane = 0; lane < warpSize; ++lane)
        drawMark(painter, QRectF(labelWidth() + lane * pitch, band.top(), pitch - 1, band.height()),
                 hasLane(working, lane) ? Mark::Issued : Mark::LaneOff);
}

/// The bars of a warp come at the same pace with and without divergence. Only the steps show which is faster.
void WarpGrid::drawSteps(QPainter& painter, const WarpRow& row, int fromCycle, int toCycle) const
{
    const WarpWorkload& workload = m_schedule->workload();
    const int length = countOf(stepProgram(workload.pattern, liveLanes(workload, row.warp)));
    const std::span<const Issue> issues = m_schedule->issuesFrom(row.warp, 0);
    for (int first = 0; length > 0 && first + length < countOf(issues); first += length) {
        const auto from = static_cast<int>(std::max<std::int64_t>(issues[first].cycle, fromCycle));
        const auto to = static_cast<int>(std::min<std::int64_t>(issues[first + length].cycle, toCycle));
        if (from >= to)
            continue;
        const QRectF band = cellsOf(row, from, to).adjusted(0, 2, -2, 0);
        painter.fillRect(band, theme().muted);
        drawLabelIfItFits(painter, band, tr("step %1").arg(first / length + 1), inkOn(theme().muted));
    }
}

void WarpGrid::draw(QPainter& painter)
{
    if (!hasWarps()) {
        painter.setPen(theme().muted);
        return painter.drawText(rect().adjusted(em(), 0, -em(), 0), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(scaledFont(font(), 0.9));
    drawAxis(painter);
    const TimeScale units = scale();
    const int toCycle =
        static_cast<int>(std::min<qint64>(divideUp<qint64>(units.range.toNs, unitsPerCycle), m_schedule->cycles()));
    const int fromCycle = static_cast<int>(units.range.fromNs / unitsPerCycle);
    const int binCycles = std::max(1, static_cast<int>(std::ceil(2.5 * (toCycle - fromCycle) / units.width)));
    const std::vector<WarpRow> all = rows();
    for (const WarpRow& row : all) {
        const QRectF label(em() / 2.0, row.top, gutter() - em(), row.height - 2);
        if (row.isSlots()) {
            painter.setFont(scaledFont(font(), 0.9, true));
            drawLabel(painter, label, tr("Scheduler %1").arg(row.scheduler), theme().text);
            painter.setFont(scaledFont(font(), 0.8));
            drawSlots(painter, row, fromCycle, toCycle, binCycles);
            continue;
        }
        if (row.height >= 0.68 * em())
            drawLabel(painter, label.adjusted(em() / 2.0, 0, 0, 0), tr("warp %1").arg(row.warp), theme().muted);
        drawLanes(painter, row);
        WarpRow bars = row;
        if (m_schedule->workload().pattern.branchLanes > 0 && row.height >= 2.2 * em()) {
            WarpRow steps = row;
            steps.height = 1.1 * em();
            bars.height -= steps.height;
            steps.top += bars.height;
            drawSteps(painter, steps, fromCycle, toCycle);
        }
        for (const WarpRun& run : warpRuns(*m_schedule, row.warp, fromCycle, toCycle, binCycles)) {
            const QRectF cells = cellsOf(bars, run.fromCycle, run.toCycle);
            if (run.state == WarpState::Issued)
                drawIssue(painter, cells, row, run);
            else
                drawMark(painter, cells, static_cast<Mark>(run.state));
        }
    }

    const double bottom = all.back().top + all.back().height;
    painter.setFont(scaledFont(font(), 0.9));
    for (const LegendItem& item : legend()) {
        const QPointF at = item.at + QPointF(0, std::round(bottom + em() / 2.0));
        drawMark(painter, {at + QPointF(0, 3), QSizeF(em(), em() - 6)}, item.mark);
        drawLabel(painter, {at + QPointF(1.3 * em(), 0), QSizeF(width(), em())}, item.label, theme().text);
    }
    const QRectF cursor =
        cellsOf({.top = 1.5 * em() - 2, .height = bottom - 1.5 * em() + 4}, cursorCycle(), cursorCycle() + 1);
    if (cursorCycle() >= fromCycle && cursorCycle() < toCycle) {
        painter.setPen(QPen(theme().text, cursor.width() >= 4 ? 2 : 1, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(cursor);
    }
}

QPointF WarpGrid::pointOfCycle(int warp, int cycle) const
{
    const std::vector<WarpRow> all = rows();
    return cellsOf(*std::ranges::find(all, warp, &WarpRow::warp), cycle, cycle + 1).center();
}

QPointF WarpGrid::pointOfLane(int warp, int lane) const
{
    return {labelWidth() + (lane + 0.5) * lanePitch(), pointOfCycle(warp, 0).y()};
}

QString WarpGrid::describeLane(int warp, int lane) const
{
    const WarpWorkload& workload = m_schedule->workload();
    const Instruction& instruction = m_schedule->issueAt(warp, cursorCycle()).instruction;
    if (!hasLane(liveLanes(workload, warp), lane))
        return tr("Lane %1 of warp %2 has no thread: the block has only %3 threads.")
            .arg(lane)
            .arg(warp)
            .arg(workload.blockThreads);
    const QString sentence =
        hasLane(instruction.lanes, lane)
            ? tr("Thread %1 of block %2 runs this: %3.")
            : tr("Thread %1 of block %2 took the other side of the branch, so it does not run this: %3.");
    return sentence.arg(warp % workload.blockWarps() * warpSize + lane)
        .arg(warp / workload.blockWarps())
        .arg(toQString(instructionText(instruction)));
}

QString WarpGrid::describeAt(QPointF point) const
{
    if (!hasWarps())
        return m_hint;
    const int cycle =
        point.x() < gutter()
            ? cursorCycle()
            : static_cast<int>(std::min<qint64>(scale().timeAt(point.x()) / unitsPerCycle, m_schedule->cycles() - 1));
    for (const WarpRow& row : rows()) {
        if (point.y() < row.top || point.y() >= row.top + row.height)
            continue;
        if (row.isSlots())
            return toQString(slotAtCycleText(*m_schedule, row.scheduler, cycle));
        if (const double lane = (point.x() - labelWidth()) / lanePitch(); lane >= 0 && lane < warpSize)
            return describeLane(row.warp, static_cast<int>(lane));
        return toQStrings(warpAtCycleText(*m_schedule, row.warp, cycle)).join(u'\n');
    }
    return {};
}

} // namespace warpfit
