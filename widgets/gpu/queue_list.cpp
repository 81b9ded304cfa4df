#include "widgets/gpu/queue_list.h"

#include "model/scenario/kernel_label.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/gpu/tile_painting.h"

#include <QGuiApplication>

#include <algorithm>
#include <cmath>
#include <utility>

namespace warpfit {

QueueList::QueueList(QWidget* parent) : Canvas(parent)
{
    setObjectName(QStringLiteral("kernel-status"));
    setAccessibleName(tr("Each stream's queue, and what its kernel is doing"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    // A browser fetches glyphs when they are first needed.
    connect(qGuiApp, &QGuiApplication::fontDatabaseChanged, this, [this] {
        m_wrapped.clear();
        m_laidOutFor = {};
    });
}

void QueueList::setBoard(std::shared_ptr<const Scenario> scenario, QueueBoard board)
{
    m_scenario = std::move(scenario);
    m_board = std::move(board);
    m_notes.clear();
    for (const QueueRow& row : m_board.rows) {
        QStringList& notes = m_notes.emplace_back();
        for (const QueueNote& note : row.notes)
            notes << toQString(
                Text("{} · {}", kernelLabel(m_scenario->kernels[note.kernel].name, 32), note.status.text));
    }
    m_laidOutFor = {};
    setAccessibleDescription(text());
    update();
}

QString QueueList::text() const
{
    QStringList lines;
    for (const QStringList& notes : m_notes)
        lines << notes;
    return lines.join(u'\n');
}

/// Wrapping takes far longer than drawing, and most words stay the same from one frame to the next.
const QTextLayout& QueueList::wrapped(const QString& words, double width) const
{
    constexpr int mostRemembered = 200;
    if (m_wrapped.size() > mostRemembered)
        m_wrapped.clear();
    const auto [place, isNew] = m_wrapped.try_emplace({words, width, em()}, words, scaledFont(font(), 0.9));
    QTextLayout& paragraph = place->second;
    if (!isNew)
        return paragraph;
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    paragraph.setTextOption(option);
    paragraph.setCacheEnabled(true);
    paragraph.beginLayout();
    double top = 0;
    for (QTextLine line = paragraph.createLine(); line.isValid(); line = paragraph.createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, top});
        top += std::round(line.height());
    }
    paragraph.endLayout();
    return paragraph;
}

const QueueLayout& QueueList::queueLayout() const
{
    if (const std::pair key(size(), em()); std::exchange(m_laidOutFor, key) != key)
        m_layout = layOutQueues(m_board, rect().adjusted(em() / 2, em() / 4, 0, 0), em(),
                                [&](int row, int note, double width) {
                                    return std::ceil(wrapped(m_notes[row][note], width).boundingRect().height());
                                });
    return m_layout;
}

QRectF QueueList::placeInQueue(int kernel, int place) const
{
    for (const PlacedQueue& queue : queueLayout().queues) {
        if (!queue.tray.isEmpty() && std::ranges::count(m_board.rows[queue.row].notes, kernel, &QueueNote::kernel) > 0)
            return placeInTray(queue.tray, place, em());
    }
    // The footer stands for the queues that are left out.
    return place == 0 ? QRectF(width() - 2 * em(), height() - em(), em(), em()) : QRectF();
}

QString QueueList::describeAt(QPointF point) const
{
    for (const PlacedQueue& queue : queueLayout().queues) {
        if (!(queue.title | queue.tray).contains(point))
            continue;
        const QueueRow& row = m_board.rows[queue.row];
        QStringList lines{toQString(Text("Blocks that wait in {}: {}", row.title, row.queue.waitingBlocks))};
        for (const QueuedBlocks& blocks : row.queue.first)
            lines << toQString(Text::meaning("blocks of a kernel", "{} of {}", blocksText(blocks.count),
                                             kernelLabel(m_scenario->kernels[blocks.kernel].name)));
        return (lines + m_notes[queue.row]).join(u'\n');
    }
    return text();
}

void QueueList::drawQueue(QPainter& painter, const PlacedQueue& queue) const
{
    const QueueRow& row = m_board.rows[queue.row];
    const double unit = em();
    painter.setFont(scaledFont(font(), 0.85, true));
    const QString title = toQString(row.title);
    const QRectF titleRoom = queue.title.adjusted(0, 0, -2, 0);
    if (painter.fontMetrics().horizontalAdvance(title) <= titleRoom.width()) {
        drawLabel(painter, titleRoom, title, theme().text);
    } else {
        painter.setFont(scaledFont(font(), 0.72, true));
        painter.setPen(theme().text);
        painter.drawText(titleRoom, Qt::AlignVCenter | Qt::TextWordWrap, title);
    }
    fillTile(painter, queue.tray, theme().free, unit);
    for (const QueueTile& tile : queue.tiles) {
        const int mark = m_scenario->markOf(tile.kernel);
        painter.fillRect(tile.rect, kernelColor(mark));
        drawLabelIfItFits(painter, tile.rect, kernelLetter(mark), inkOn(kernelColor(mark)));
    }
    const bool isStuck = std::ranges::any_of(row.notes, [&](const QueueNote& note) {
        return !queue.tiles.empty() && note.kernel == queue.tiles[0].kernel && note.waits() && note.status.blocker >= 0;
    });
    painter.setFont(scaledFont(font(), 0.85));
    const std::int64_t waiting = row.queue.waitingBlocks;
    QRectF rest = queue.tray;
    rest.setRight(std::min(rest.left() + 6 * unit, placeInTray(queue.tray, 0, unit).left()));
    if (waiting == 0)
        drawFirstThatFits(painter, rest, {tr("no blocks wait"), tr("empty", "queue or stack")}, theme().muted);
    else
        drawFirstThatFits(painter, rest,
                          toQStrings({plural(waiting, "{} block waits", "{} blocks wait"),
                                      plural(waiting, "{} waits", "{} wait"), Text("many wait")}),
                          theme().text);
    // Another kernel bars the way.
    if (isStuck)
        painter.fillRect(QRectF(queue.tray.right() + std::round(unit / 6), queue.tray.top() - 2, std::round(unit / 4),
                                queue.tray.height() + 4),
                         theme().danger);
    else
        drawPointer(painter, {queue.tray.right() + unit / 2, queue.tray.center().y()}, {1, 0}, 0.7 * unit,
                    waiting > 0 ? theme().text : theme().line);
}

void QueueList::draw(QPainter& painter)
{
    const QueueLayout& shown = queueLayout();
    int waitingLeftOut = m_board.waitingStreams;
    for (const PlacedQueue& queue : shown.queues) {
        const QueueRow& row = m_board.rows[queue.row];
        waitingLeftOut -= row.queue.waitingBlocks > 0 ? 1 : 0;
        if (!queue.tray.isEmpty())
            drawQueue(painter, queue);

        for (int note = 0; note < countOf(queue.notes); ++note) {
            const QRectF& room = queue.notes[note];
            const double side = std::round(0.9 * em());
            drawKernelBadge(painter, {room.left() - std::round(1.25 * em()), room.top(), side, side},
                            m_scenario->markOf(row.notes[note].kernel));
            painter.setPen(row.notes[note].waits() || row.stream < 0 ? theme().text : theme().muted);
            const QTextLayout& paragraph = wrapped(m_notes[queue.row][note], room.width());
            for (int line = 0;
                 line < paragraph.lineCount() && paragraph.lineAt(line).rect().bottom() <= room.height() + 1; ++line)
                paragraph.lineAt(line).draw(&painter, room.topLeft());
        }
    }
    if (shown.footer.isEmpty())
        return;
    const Text streams = plural(shown.streamsLeftOut, "{} more stream", "{} more streams");
    painter.setFont(scaledFont(font(), 0.85));
    drawLabel(painter, shown.footer,
              toQString(waitingLeftOut > 0 ? Text("{}; blocks wait in {} of them", streams, waitingLeftOut) : streams),
              theme().muted);
}

} // namespace warpfit
