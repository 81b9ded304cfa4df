#include "widgets/lessons/thread_picture.h"

#include "model/code/thread_index.h"
#include "widgets/common/strings.h"

#include <QKeyEvent>

#include <algorithm>
#include <array>

namespace warpfit {

ThreadPicture::ThreadPicture(QWidget* parent) : Canvas(parent)
{
    setAccessibleName(tr("The grid, a block and a warp, and their memories"));
    setFocusPolicy(Qt::StrongFocus);
}

void ThreadPicture::setShape(const ThreadShape& shape)
{
    m_shape = shape;
    choose(m_block, m_thread);
}

void ThreadPicture::choose(std::int64_t block, std::optional<int> thread)
{
    m_block = std::clamp<std::int64_t>(block, 0, std::max<std::int64_t>(0, m_shape.grid.count() - 1));
    m_thread = thread ? std::optional(std::clamp(*thread, 0, threadCount() - 1)) : std::nullopt;
    setAccessibleDescription(
        (QStringList{headingOf(Level::Grid), headingOf(Level::Block), headingOf(Level::Warp)} + working()).join(u'\n'));
    update();
}

QStringList ThreadPicture::working() const
{
    if (!m_thread)
        return {};
    const Dim3 grid = gridOrOneBlock();
    const Text title = Text("The index of thread {} in block {}", coordinatesText(*m_thread, m_shape.block),
                            coordinatesText(m_block, grid));
    return QStringList(toQString(title)) + toQStrings(threadIndexWorking(grid, m_shape.block, m_block, *m_thread));
}

QRectF ThreadPicture::workingRect() const
{
    const int dimensions = dimensionsOf(m_shape.block);
    const bool isShortOfRoom = !m_thread && height() < 26 * em();
    const int lines = isShortOfRoom ? 1 : std::max(dimensions, dimensionsOf(m_shape.grid)) + (dimensions > 1 ? 3 : 2);
    const double tall = (1.2 * lines + 0.5) * em();
    return {0.8 * em(), height() - tall - 0.5 * em(), width() - 1.6 * em(), tall};
}

QRectF ThreadPicture::bandOf(Level level) const
{
    constexpr std::array edges{0.0, 0.27, 0.71, 1.0};
    const double gap = 0.9 * em();
    const double top = 0.5 * em();
    const double pitch = workingRect().top() - 0.5 * em() - top + gap;
    const auto index = static_cast<std::size_t>(level);
    return {0.8 * em(), top + edges[index] * pitch, width() - 1.6 * em(),
            (edges[index + 1] - edges[index]) * pitch - gap};
}

QRectF ThreadPicture::memoryRect(Level level) const
{
    QRectF band = bandOf(level);
    band.setLeft(band.right() - std::min(15.0 * em(), 0.3 * band.width()));
    return band;
}

QRectF ThreadPicture::levelRect(Level level) const
{
    QRectF band = bandOf(level);
    band.setRight(memoryRect(level).left() - em());
    return band;
}

QRectF ThreadPicture::cellArea(Level level) const
{
    return levelRect(level).adjusted(0.6 * em(), 1.7 * em(), -0.6 * em(), -0.5 * em());
}

std::vector<NumberedCell> ThreadPicture::cellsOf(Level level) const
{
    if (level == Level::Grid)
        return gridCells(cellArea(level), m_shape.grid, m_block, em());
    return level == Level::Block ? blockCells(cellArea(level), m_shape.block, shownWarp(), em()).threads
                                 : laneCells(cellArea(level), shownWarp(), em());
}

std::optional<NumberedCell> ThreadPicture::cellAt(Level level, QPointF point) const
{
    for (const NumberedCell& cell : cellsOf(level)) {
        if (cell.rect.adjusted(0, 0, 1, 1).contains(point) && (level == Level::Grid || cell.number < threadCount()))
            return cell;
    }
    return std::nullopt;
}

QString ThreadPicture::headingOf(Level level) const
{
    const Text threads = Text::counted(m_shape.block.count(), "{} thread", "{} threads", sidesText(m_shape.block));
    const Text blocks = Text::counted(m_shape.grid.count(), "{} block", "{} blocks", sidesText(m_shape.grid));
    if (level == Level::Grid)
        return toQString(Text("The grid has {} of {}", blocks, threads));
    if (level == Level::Block)
        return toQString(Text("Block {} has {}, in {}", coordinatesText(m_block, gridOrOneBlock()), threads,
                              warpsText(warpCount())));
    const int idle = std::max(0, (shownWarp() + 1) * warpSize - threadCount());
    return toQString(idle == 0 ? Text("Warp {} has 32 lanes, each with one thread", shownWarp())
                               : Text("Warp {} has 32 lanes, {} without a thread", shownWarp(), idle));
}

std::pair<QString, QString> ThreadPicture::memoryOf(Level level) const
{
    if (level == Level::Grid)
        return {tr("Global memory"),
                tr("All threads of all blocks can use it. It is large and slow, and outside the SMs.")};
    if (level == Level::Warp)
        return {tr("Registers"), tr("Each thread has %1 of its own. They are the fastest memory.").arg(m_shape.regs)};
    return {tr("Shared memory"),
            m_shape.sharedBytes == 0
                ? tr("The threads of one block can share it. It is small and fast, and inside the SM. This kernel "
                     "uses none.")
                : tr("The threads of one block can share it. It is small and fast, and inside the SM. Each block has "
                     "%1.")
                      .arg(toQString(formatBytes(m_shape.sharedBytes)))};
}

QString ThreadPicture::describeAt(QPointF point) const
{
    const std::array meanings{tr("Blocks can run in any order. Each block runs on one SM."),
                              tr("The threads of a block can wait for each other with __syncthreads()."),
                              tr("A warp runs one instruction at a time, on all of its lanes. A lane is the place of "
                                 "one thread in the warp.")};
    for (const Level level : {Level::Grid, Level::Block, Level::Warp}) {
        if (levelRect(level).contains(point))
            return headingOf(level) + u'\n' + meanings[static_cast<std::size_t>(level)];
        if (memoryRect(level).contains(point))
            return memoryOf(level).first + u'\n' + memoryOf(level).second;
    }
    return {};
}

QRectF ThreadPicture::figureRect(KernelFigure figure) const
{
    return figure == KernelFigure::Grid        ? levelRect(Level::Grid)
           : figure == KernelFigure::Threads   ? levelRect(Level::Block)
           : figure == KernelFigure::Shared    ? memoryRect(Level::Block)
           : figure == KernelFigure::Registers ? memoryRect(Level::Warp)
                                               : QRectF();
}

KernelFigure ThreadPicture::figureAt(QPointF point) const
{
    for (const auto figure :
         {KernelFigure::Grid, KernelFigure::Threads, KernelFigure::Shared, KernelFigure::Registers}) {
        if (figureRect(figure).contains(point))
            return figure;
    }
    return KernelFigure::None;
}

void ThreadPicture::setLit(KernelFigure figure)
{
    if (std::exchange(m_lit, figure) != figure)
        update();
}

void ThreadPicture::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return event->ignore();
    if (const auto block = cellAt(Level::Grid, event->position()))
        return choose(block->number, m_thread);
    for (const Level level : {Level::Block, Level::Warp}) {
        if (const auto thread = cellAt(level, event->position()))
            return choose(m_block, static_cast<int>(thread->number));
    }
}

void ThreadPicture::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int across = (key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0);
    const int down = (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0);
    const bool toEnd = key == Qt::Key_Home || key == Qt::Key_End;
    if (across == 0 && down == 0 && !toEnd)
        return Canvas::keyPressEvent(event);
    const auto moved = [&](std::int64_t from, const Dim3& sides, std::int64_t flatRow) {
        const std::int64_t to = toEnd ? (key == Qt::Key_End ? sides.count() - 1 : 0)
                                      : from + across + down * (dimensionsOf(sides) > 1 ? sides.x : flatRow);
        return to >= 0 && to < sides.count() ? to : from;
    };
    if (event->modifiers().testFlag(Qt::ShiftModifier))
        choose(moved(m_block, m_shape.grid, blocksInARow), m_thread);
    else
        choose(m_block, m_thread || toEnd ? static_cast<int>(moved(m_thread.value_or(0), m_shape.block, warpSize)) : 0);
}

} // namespace warpfit
