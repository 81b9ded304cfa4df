#include "widgets/gpu/chip_painting.h"

#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/gpu/tile_painting.h"
#include "widgets/gpu/timeline_words.h"

#include <algorithm>
#include <cmath>

namespace warpfit {
namespace {

/// The die is dark in either theme, as silicon is, so that the SMs stand apart on it.
QColor dieColor()
{
    return theme().dark ? mix(theme().surface, Qt::black, 0.55) : mix(theme().text, theme().muted, 0.35);
}

QColor memoryColor()
{
    return theme().dark ? theme().free : theme().muted;
}

QColor emptySmColor()
{
    return theme().dark ? theme().line : theme().free;
}

bool cellHasWords(const QRectF& cell, double em)
{
    return cell.height() >= 4 * em && cell.width() >= 3 * em;
}

/// All of an SM's tiles have their numbers, or none does.
bool tilesHoldNumbers(const QPainter& painter, const TraceIndex& index, const std::vector<BlockTile>& tiles)
{
    const double digit = 0.55 * painter.fontMetrics().height();
    return std::ranges::all_of(tiles, [&](const BlockTile& tile) {
        const QString letter = kernelLetter(index.scenario().markOf(tile.block.kernel));
        return digit * countOf(letter + QString::number(index.numberInGrid(tile.block))) + 5 <= tile.rect.width();
    });
}

void drawBlockTile(QPainter& painter, const ChipMoment& moment, const BlockTile& tile, bool hasNumber, double em)
{
    const TraceIndex& index = moment.index;
    const int mark = index.scenario().markOf(tile.block.kernel);
    const double side = std::min(tile.rect.width(), tile.rect.height());
    const double seam = side >= em ? std::round(em / 9) : side > 2 ? 1 : 0;
    const QRectF box = tile.rect.adjusted(0, seam, -seam, 0);
    const QColor color = kernelColor(mark);
    if (moment.timeNs < index.beginNs(tile.block)) {
        drawHeld(painter, box, color);
        if (const QString letter = kernelLetter(mark); box.width() >= em)
            drawHeldLabel(painter, box,
                          {toQString(Text::meaning("a kernel's letter", "{} waits", letter.toStdString())), letter},
                          color);
        return;
    }
    // Bright seams between tiny tiles would glitter.
    if (side < 0.4 * em && !theme().dark)
        painter.fillRect(tile.rect, mix(color, emptySmColor(), 0.45));
    fillTile(painter, box, color, em);
    if (box.height() < lowestLabel(em) || box.width() < lowestLabel(em))
        return;
    const QString letter = kernelLetter(mark);
    if (tile.count > 1 && box.width() >= 2 * em)
        drawFirstThatFits(painter, box, blockCountLabels(index.scenario(), tile.block.kernel, tile.count),
                          inkOn(color));
    else if (!hasNumber || tile.count > 1 ||
             !drawLabelIfItFits(painter, box, letter + QString::number(index.numberInGrid(tile.block)), inkOn(color)))
        drawLabelIfItFits(painter, box, letter, inkOn(color));
}

enum class SmUse : std::uint8_t { Idle, Held, AtWork };

SmUse drawSmCell(QPainter& painter, const ChipMoment& moment, int sm, const QRectF& cell, const QFont& font, double em)
{
    const TraceIndex& index = moment.index;
    const QRectF room = slotsOfCell(cell, em);
    const SmInMotion motion = smInMotion(index, sm, moment.timeNs, moment.moveNs, room);
    int warps = 0;
    SmUse use = SmUse::Idle;
    const auto count = [&](const BlockTile& tile) {
        warps += tile.count * index.warpsPerBlock(tile.block.kernel);
        use = std::max(use, moment.timeNs < index.beginNs(tile.block) ? SmUse::Held : SmUse::AtWork);
    };
    std::ranges::for_each(motion.settled, count);
    std::ranges::for_each(motion.arriving, count, &BlockMove::tile);

    // An idle SM is dim, so that one with a single small block still shows as working.
    const bool hasWords = cellHasWords(cell, em);
    const QColor ground = warps > 0 || hasWords ? emptySmColor() : mix(dieColor(), emptySmColor(), 0.3);
    if (hasWords)
        fillTile(painter, cell, ground, em);
    else if (use == SmUse::Held && !motion.settled.empty())
        drawHeld(painter, cell, kernelColor(index.scenario().markOf(motion.settled[0].block.kernel)));
    else
        painter.fillRect(cell, ground);
    for (const BlockMove& move : motion.retiring) {
        QRectF ghost({}, move.tile.rect.size() * (1 - move.progress));
        ghost.moveCenter(move.tile.rect.center());
        painter.fillRect(ghost, withAlpha(kernelColor(index.scenario().markOf(move.tile.block.kernel)), 0.6));
    }
    for (const BlockMove& move : motion.arriving) {
        if (hasWords)
            painter.fillRect(move.tile.rect.adjusted(0, 2, -2, 0),
                             withAlpha(kernelColor(index.scenario().markOf(move.tile.block.kernel)), 0.2));
    }
    const bool hasNumbers = cell.width() >= 2 * em && tilesHoldNumbers(painter, index, motion.settled);
    for (const BlockTile& tile : motion.settled)
        drawBlockTile(painter, moment, tile, hasNumbers, em);
    if (!hasWords)
        return use;

    const QRectF heading(room.left(), cell.top(), room.width() - em / 8, room.top() - cell.top());
    const QString name = toQString(Text("SM {}", sm));
    drawLabel(painter, heading, name, theme().text);
    const QFont bold = painter.font();
    const double left = heading.width() - painter.fontMetrics().horizontalAdvance(name) - em / 3;
    painter.setFont(scaledFont(font, 0.8));
    const int capacity = index.scenario().gpu.maxWarpsPerSm;
    for (const QString& words : toQStrings({Text("{} of {} warp slots in use", warps, capacity),
                                            Text("{} of {} warps", warps, capacity), Text("{}/{}", warps, capacity)})) {
        if (painter.fontMetrics().horizontalAdvance(words) < left) {
            drawLabel(painter, heading, words, theme().text, Qt::AlignRight | Qt::AlignVCenter);
            break;
        }
    }
    painter.setFont(bold);
    return use;
}

void drawChipMemory(QPainter& painter, const ChipLayout& layout, double em)
{
    const QColor ink = inkOn(memoryColor());
    painter.fillRect(layout.l2, memoryColor());
    drawLabelIfItFits(painter, layout.l2, toQString(Text("L2 cache")), ink);
    const int wires = std::max(2, static_cast<int>(layout.dram.height() / em));
    for (int wire = 0; wire < wires; ++wire)
        painter.fillRect(QRectF(layout.die.right(),
                                std::round(layout.dram.top() + layout.dram.height() * (wire + 0.5) / wires) - 1,
                                layout.dram.left() - layout.die.right(), 2),
                         theme().dark ? theme().line : theme().muted);
    fillTile(painter, layout.dram, memoryColor(), em);
    painter.save();
    painter.translate(layout.dram.bottomLeft());
    painter.rotate(-90);
    drawFirstThatFits(painter, {QPointF(), layout.dram.size().transposed()},
                      toQStrings({Text("DRAM (global memory)"), Text("DRAM")}), ink);
    painter.restore();
}

void drawChipTitle(QPainter& painter, const ChipLayout& layout, const Gpu& gpu, const std::vector<SmUse>& uses,
                   double em)
{
    const QColor ink = inkOn(dieColor());
    const int sms = countOf(layout.cells);
    const auto held = std::ranges::count(uses, SmUse::Held);
    const auto atWork = std::ranges::count(uses, SmUse::AtWork);
    const QString busy =
        toQString(held > 0 ? Text::counted(sms, "{} of {} SM at work, {} waiting", "{} of {} SMs at work, {} waiting",
                                           atWork, sms, held)
                           : Text::counted(sms, "{} of {} SM at work", "{} of {} SMs at work", atWork, sms));
    drawLabel(painter, layout.title, busy, ink, Qt::AlignRight | Qt::AlignVCenter);
    const QRectF rest = layout.title.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(busy) - em, 0);
    if (rest.width() >= 2 * em)
        drawLabel(painter, rest,
                  toQString(layout.groups.empty() || !layout.sections.empty()
                                ? Text::verbatim(shortened(gpu.name))
                                : Text("{}: {}", shortened(gpu.name),
                                       plural(countOf(layout.groups), "{} group of SMs", "{} groups of SMs"))),
                  ink);
}

void drawFrameRound(QPainter& painter, const QRectF& rect, double width, const QColor& color)
{
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(rect.adjusted(-width / 2, -width / 2, width / 2, width / 2));
}

/// Each has an outline with a tab. A narrow partition's tab reaches over its neighbour, whose own then gives way.
void drawPartitions(QPainter& painter, const ChipLayout& layout, const std::vector<ChipSection>& sections, double em)
{
    const QColor color = mix(dieColor(), inkOn(dieColor()), 0.9);
    const double line = std::max(1.0, std::round(em / 10));
    const QRectF& row = layout.sectionNames;
    double freeX = row.left();
    for (int index = 0; index < countOf(layout.sections); ++index) {
        const QRectF& outline = layout.sections[index];
        drawFrameRound(painter, outline.adjusted(line, line, -line, -line), line, color);
        if (row.isEmpty())
            continue;
        const ChipSection& section = sections[index];
        const double most = std::max(outline.width(), row.width() / countOf(sections) - em / 4);
        const auto lengthOf = [&](const QString& words) {
            return painter.fontMetrics().horizontalAdvance(words) + em / 2;
        };
        QString name = toQString(Text("{}: {}", section.name, plural(section.smCount(), "{} SM", "{} SMs")));
        name = lengthOf(name) <= most ? name : toQString(section.name);
        const double length = std::min(most, lengthOf(name));
        const QRectF tab(std::max(freeX, std::min(outline.left(), row.right() - length)), row.top(), length,
                         row.height());
        if (tab.right() > row.right() + 1)
            continue;
        painter.fillRect(tab, color);
        drawLabel(painter, tab, name, inkOn(color), Qt::AlignCenter);
        freeX = tab.right() + em / 4;
    }
}

} // namespace

QRectF slotsOfCell(const QRectF& cell, double em)
{
    // Each tile leaves a seam above it and to its right.
    const double rim = std::round(em / 4);
    if (cellHasWords(cell, em))
        return cell.adjusted(rim, std::round(1.2 * em), -rim / 2, -rim);
    return std::min(cell.width(), cell.height()) >= 8 ? cell.adjusted(1, 0, 0, -1) : cell;
}

void drawChip(QPainter& painter, const ChipLayout& layout, const ChipMoment& moment, double em)
{
    const QFont font = painter.font();
    fillTile(painter, layout.die, dieColor(), 2 * em);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRectF& group : layout.groups)
        drawFrameRound(painter, group.adjusted(1, 1, -1, -1), 1, mix(dieColor(), inkOn(dieColor()), 0.6));
    painter.setFont(scaledFont(font, cellHasWords(layout.cells.front(), em) ? 0.9 : 0.75, true));
    std::vector<SmUse> uses(layout.cells.size());
    for (int sm = 0; sm < countOf(layout.cells); ++sm)
        uses[sm] = drawSmCell(painter, moment, sm, layout.cells[sm], font, em);
    painter.setFont(scaledFont(font, 0.8, true));
    drawPartitions(painter, layout, moment.sections, em);

    painter.setFont(scaledFont(font, 0.85, true));
    const double ring = std::max(1.0, std::min(std::round(em / 8), layout.gap));
    if (moment.markedSm >= 0)
        drawFrameRound(painter, layout.cells[moment.markedSm], ring,
                       layout.closeUp.isEmpty() ? theme().accent : inkOn(dieColor()));
    if (!layout.closeUp.isEmpty() && moment.markedSm >= 0) {
        const double rim = std::round(em / 6);
        fillTile(painter, layout.closeUp, dieColor(), 2 * em);
        drawSmCell(painter, moment, moment.markedSm, layout.closeUp.adjusted(rim, rim, -rim, -rim), font, em);
    }
    if (layout.title.isEmpty())
        return;
    drawChipTitle(painter, layout, moment.index.scenario().gpu, uses, em);
    painter.setFont(scaledFont(font, 0.8));
    drawChipMemory(painter, layout, em);
}

} // namespace warpfit
