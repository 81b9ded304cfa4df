#include "widgets/sweep/gpu_lineup.h"

#include "model/gpu/catalogue.h"
#include "model/occupancy/derivation.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/summary.h"
#include "model/occupancy/tail.h"
#include "model/prediction/bound_words.h"
#include "model/prediction/prediction_caveats.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>

#include <numeric>

namespace warpfit {
namespace {

constexpr double lineupHeadingEms = 2.6;
constexpr double lineupLeastRowEms = 2.6;
constexpr double lineupMostRowEms = 6;

/// How much of the resource one SM has.
Text poolText(const Gpu& gpu, const Occupancy& occupancy, SmResource resource)
{
    const std::array pools{gpu.textbook ? plural(gpu.maxWarpsPerSm * warpSize, "{} thread", "{} threads")
                                        : warpsText(gpu.maxWarpsPerSm),
                           blocksText(gpu.maxBlocksPerSm),
                           Text::verbatim(formatCount(gpu.regsPerSm)),
                           Text::verbatim(formatBytes(occupancy.sharedPoolBytes)),
                           gpu.barriersPerSm > 0 ? Text::verbatim(formatCount(gpu.barriersPerSm)) : Text(),
                           plural(gpu.tmemColumnsPerSm, "{} column", "{} columns")};
    return pools[static_cast<std::size_t>(resource)];
}

QStringList lineupLines(const Gpu& gpu, const Kernel& kernel)
{
    QStringList lines{toQString(Text("{}: {}", gpuTitle(gpu), headlineText(gpu, kernel)))};
    if (const auto prediction = predictAlone(gpu, kernel))
        lines << toQString(predictionSentence(gpu, *prediction));
    return lines;
}

} // namespace

GpuLineup::GpuLineup(QWidget* parent) : Canvas(parent)
{
    setAccessibleName(tr("The kernel on each GPU"));
    setFocusPolicy(Qt::StrongFocus);
}

void GpuLineup::setLineup(std::vector<Gpu> gpus, int current, const Kernel& kernel, int mark)
{
    m_gpus = std::move(gpus);
    m_current = current;
    m_kernel = kernel;
    m_mark = mark;
    m_resources.assign(smResources.begin(), smResources.end());
    if (kernel.barriers <= 1)
        std::erase(m_resources, SmResource::Barriers);
    if (kernel.tmemColumns > 0)
        m_resources.push_back(SmResource::TensorMemory);
    QStringList lines;
    for (const Gpu& gpu : m_gpus)
        lines << lineupLines(gpu, kernel);
    setAccessibleDescription(lines.join(u'\n'));
    updateGeometry();
    update();
}

QSize GpuLineup::minimumSizeHint() const
{
    return {20 * em(), qCeil((lineupHeadingEms + lineupLeastRowEms * countOf(m_gpus)) * em())};
}

QRectF GpuLineup::rowRect(int row) const
{
    const double top = lineupHeadingEms * em();
    const double pitch = std::min(ratio(height() - top, m_gpus.size()), lineupMostRowEms * em());
    return {0, top + row * pitch, static_cast<double>(width()), pitch};
}

QRectF GpuLineup::cellRect(const QRectF& row, int column) const
{
    std::vector<double> shares{9, 4, m_kernel.work ? 14.0 : 17.0};
    shares.resize(wavesColumn(), 5);
    shares.push_back(m_kernel.grid ? 7.5 : 0);
    shares.push_back(m_kernel.work ? 8.5 : 0);
    const double margin = em() * 2 / 3.0;
    const double unit = (row.width() - 2 * margin) / std::reduce(shares.begin(), shares.end());
    return {margin + unit * std::reduce(shares.begin(), shares.begin() + column), row.top(), unit * shares[column],
            row.height()};
}

int GpuLineup::rowAt(QPointF point) const
{
    for (int row = 0; row < countOf(m_gpus); ++row) {
        if (rowRect(row).contains(point))
            return row;
    }
    return -1;
}

QString GpuLineup::describeAt(QPointF point) const
{
    const int row = rowAt(point);
    if (row < 0)
        return tr("Each resource allows some number of blocks on an SM, and the smallest is the limit.\n"
                  "Under each number, you see how much of that resource one SM has.");
    const Gpu& gpu = m_gpus[row];
    QStringList lines = lineupLines(gpu, m_kernel);
    for (const ResourceDerivation& part : derive(gpu, m_kernel).resources) {
        const auto shown = static_cast<int>(std::ranges::find(m_resources, part.resource) - m_resources.begin());
        if (shown < countOf(m_resources) && cellRect(rowRect(row), Limits + shown).contains(point))
            lines << toQStrings(part.lines);
    }
    lines << toQStrings(occupancyNotes(gpu, m_kernel));
    if (row != m_current)
        lines << tr("Click to switch to this GPU.");
    return lines.join(u'\n');
}

void GpuLineup::draw(QPainter& painter)
{
    drawHeadings(painter);
    for (int row = 0; row < countOf(m_gpus); ++row)
        drawRow(painter, row);
}

void GpuLineup::drawHeadings(QPainter& painter) const
{
    const QRectF upper(0, 0, width(), 1.2 * em());
    const QRectF lower = upper.translated(0, upper.height());
    painter.setFont(scaledFont(font(), 0.9));
    const auto heading = [&](const QRectF& rect, const QString& words) {
        drawLabel(painter, rect, words, theme().muted, Qt::AlignCenter);
    };
    const auto twoLineHeading = [&](auto column, const QString& words) {
        heading(cellRect(upper, column), words.section(u'\n', 0, 0));
        heading(cellRect(lower, column), words.section(u'\n', 1));
    };
    twoLineHeading(Blocks, tr("Blocks\nper SM"));
    drawLabel(painter, cellRect(lower, Slots), tr("One SM's warp slots, block by block"), theme().muted);
    const QRectF limits = cellRect(upper, Limits).united(cellRect(upper, wavesColumn() - 1));
    heading(limits, tr("Blocks that each resource allows"));
    painter.fillRect(QRectF(limits.left() + 4, limits.bottom() - 1, limits.width() - 8, 1), theme().line);
    const std::array titles{tr("Warp slots"),       tr("Block slots"), tr("Registers"),
                            tr("Shared", "memory"), tr("Barriers"),    tr("Tensor", "memory")};
    for (int index = 0; index < countOf(m_resources); ++index)
        heading(cellRect(lower, Limits + index), titles[static_cast<std::size_t>(m_resources[index])]);
    if (m_kernel.grid)
        heading(cellRect(lower, wavesColumn()), tr("Grid"));
    if (m_kernel.work)
        twoLineHeading(timeColumn(), tr("Predicted time\nalone"));
}

void GpuLineup::drawPair(QPainter& painter, const QRectF& cell, const QString& figure, const QString& detail,
                         const QColor& color, Qt::Alignment side) const
{
    const QRectF upper(cell.left(), cell.center().y() - 1.15 * em(), cell.width(), 1.25 * em());
    painter.setFont(scaledFont(font(), 1.15, true));
    drawLabel(painter, upper, figure, color, side | Qt::AlignVCenter);
    painter.setFont(scaledFont(font(), 0.85));
    drawLabel(painter, upper.translated(0, 1.1 * em()), detail, theme().muted, side | Qt::AlignVCenter);
}

void GpuLineup::drawRow(QPainter& painter, int row) const
{
    const Gpu& gpu = m_gpus[row];
    const QRectF rect = rowRect(row);
    const Occupancy occupancy = occupancyOf(gpu, m_kernel);
    if (row == m_current) {
        painter.fillRect(rect, mix(theme().surface, theme().accent, 0.07));
        painter.fillRect(QRectF(rect.topLeft(), QSizeF(3, rect.height())), theme().accent);
    }
    painter.fillRect(QRectF(0, qRound(rect.top()), rect.width(), 1), theme().line);
    drawPair(painter, cellRect(rect, Name), toQString(gpuTitle(gpu)),
             toQString(Text("{} {} · {}", gpu.family, gpu.cc.str(), plural(gpu.sms, "{} SM", "{} SMs"))), theme().text,
             Qt::AlignLeft);
    painter.setFont(scaledFont(font(), 1.9, true));
    drawLabel(painter, cellRect(rect, Blocks), QString::number(occupancy.blocksPerSm),
              occupancy.launches() ? theme().text : theme().danger, Qt::AlignCenter);
    if (!occupancy.launches())
        return drawPair(painter, cellRect(rect, Slots).united(cellRect(rect, timeColumn())), tr("Cannot launch"),
                        toQString(launchFaultText(gpu, m_kernel)), theme().danger, Qt::AlignLeft);
    drawSlots(painter, cellRect(rect, Slots), occupancy);
    for (int index = 0; index < countOf(m_resources); ++index) {
        const SmResource resource = m_resources[index];
        const QRectF cell = cellRect(rect, Limits + index);
        const bool limiting = occupancy.isLimitedBy(resource);
        if (limiting) {
            painter.setPen(QPen(theme().danger, 1.5));
            painter.setBrush(mix(theme().surface, theme().danger, 0.09));
            painter.drawRoundedRect(
                QRectF(cell.left() + 3, cell.center().y() - 1.2 * em(), cell.width() - 6, 2.4 * em()), 5, 5);
        }
        const int limit = occupancy.limit(resource);
        // The driver's reserve alone would allow hundreds, which says nothing about this kernel.
        const bool isUnused = resource == SmResource::Shared && m_kernel.sharedBytes() == 0 && !limiting;
        drawPair(painter, cell, limit == noLimit || isUnused ? tr("any", "number of blocks") : QString::number(limit),
                 toQString(poolText(gpu, occupancy, resource)), limiting ? theme().danger : theme().text);
    }
    if (m_kernel.grid) {
        const double waste = tailWaste(m_kernel.grid->count(), blocksPerWave(gpu, m_kernel, occupancy));
        drawPair(painter, cellRect(rect, wavesColumn()), toQString(wavesText(wavesOf(gpu, m_kernel, occupancy))),
                 toQString(Text("{} left empty", formatPercent(waste))), theme().text);
    }
    if (const auto prediction = predictAlone(gpu, m_kernel))
        drawTime(painter, cellRect(rect, timeColumn()), *prediction);
}

void GpuLineup::drawTime(QPainter& painter, const QRectF& cell, const Prediction& prediction) const
{
    // Where there is a range it takes the bound's line, and the tooltip has both.
    const auto& range = prediction.range;
    const Text detail = range ? Text("{} to {}", formatPredicted(range->fromNs), formatPredicted(range->toNs))
                              : partName(prediction.bound);
    drawPair(painter, cell, toQString(formatPredicted(prediction.timeNs)), toQString(detail), theme().text);
}

void GpuLineup::drawSlots(QPainter& painter, const QRectF& cell, const Occupancy& occupancy) const
{
    // One scale for all rows, so that an SM with half the slots looks it.
    const double slotWidth = (cell.width() - em()) / std::ranges::max(m_gpus, {}, &Gpu::maxWarpsPerSm).maxWarpsPerSm;
    const double barHeight = std::min(cell.height() - 1.5 * em(), 1.8 * em());
    const double top = cell.center().y() - (barHeight + 1.1 * em()) / 2;
    const auto fillSlots = [&](int first, int count, const QColor& color) {
        const double gap = std::min(count * slotWidth / 4, count > 1 ? 2.5 : 1);
        painter.fillRect(QRectF(cell.left() + first * slotWidth, top, count * slotWidth - gap, barHeight), color);
    };
    for (int block = 0; block < occupancy.blocksPerSm; ++block)
        fillSlots(block * occupancy.block.warps, occupancy.block.warps, kernelColor(m_mark));
    for (int slot = occupancy.warpsPerSm(); slot < occupancy.maxWarpsPerSm; ++slot)
        fillSlots(slot, 1, theme().line);
    painter.setFont(scaledFont(font(), 0.9));
    drawLabel(painter, QRectF(cell.left(), top + barHeight + 1, cell.width(), em()),
              toQString(Text("{} occupancy: {} of {}", formatPercent(occupancy.fraction()), occupancy.warpsPerSm(),
                             warpsText(occupancy.maxWarpsPerSm))),
              theme().text);
}

void GpuLineup::mousePressEvent(QMouseEvent* event)
{
    if (const int row = rowAt(event->position()); row >= 0 && event->button() == Qt::LeftButton)
        emit gpuPicked(row);
}

void GpuLineup::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
        return Canvas::keyPressEvent(event);
    emit gpuPicked(std::clamp(m_current + (event->key() == Qt::Key_Up ? -1 : 1), 0, countOf(m_gpus) - 1));
}

} // namespace warpfit
