#include "widgets/glossary/sketch.h"

#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <algorithm>

namespace warpfit {

Sketch::Sketch(QPainter& painter, const QRectF& room)
    : m_painter(painter), m_unit(std::min(room.width() / width, room.height() / height)),
      m_origin(room.center() - QPointF(width, height) * m_unit / 2)
{
    painter.setFont(scaledFont(painter.font(), 0.95 * m_unit / painter.fontMetrics().height()));
}

QRectF Sketch::inPixels(const QRectF& rect) const
{
    return {m_origin + rect.topLeft() * m_unit, rect.size() * m_unit};
}

void Sketch::box(const QRectF& rect, const QColor& color, const QString& words)
{
    // Whole pixels, so that the gaps between tiles are alike.
    const QRectF exact = inPixels(rect);
    const QRectF tile = QRect(exact.topLeft().toPoint(), exact.bottomRight().toPoint() - QPoint(3, 3));
    if (color.isValid()) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        m_painter.drawRoundedRect(tile, 2, 2);
    }
    if (!words.isEmpty())
        drawLabel(m_painter, tile, words, color.isValid() ? inkOn(color) : theme().muted, Qt::AlignCenter);
}

void Sketch::frame(const QRectF& rect, const QString& name)
{
    m_painter.setPen(QPen(theme().muted, 1));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(inPixels(rect), m_unit / 4, m_unit / 4);
    words({rect.left() + 0.4, rect.top() + 0.1, rect.width() - 0.8, 1.2}, name, Qt::AlignLeft | Qt::AlignVCenter);
}

void Sketch::tiles(const QRectF& rect, int columns, int rows, const std::function<Part(int index)>& part)
{
    const QSizeF size(rect.width() / columns, rect.height() / rows);
    for (int line = 0; line < rows; ++line) {
        for (int column = 0; column < columns; ++column) {
            const Part tile = part(line * columns + column);
            box({rect.topLeft() + QPointF(column * size.width(), line * size.height()), size}, tile.color, tile.words);
        }
    }
}

void Sketch::row(double top, const QString& name, const std::vector<Part>& parts, double rowHeight)
{
    words({0, top - 0.05, gutter - 0.5, rowHeight}, name, Qt::AlignRight | Qt::AlignVCenter);
    double left = gutter;
    for (const Part& part : parts) {
        box({left, top, part.length, rowHeight}, part.color, part.words);
        left += part.length;
    }
}

void Sketch::arrow(QPointF from, QPointF to)
{
    const QLineF shaft(m_origin + to * m_unit, m_origin + from * m_unit);
    m_painter.setPen(QPen(theme().muted, m_unit / 11, Qt::SolidLine, Qt::RoundCap));
    m_painter.drawLine(shaft);
    for (const double turn : {-30.0, 30.0})
        m_painter.drawLine(QLineF::fromPolar(0.4 * m_unit, shaft.angle() + turn).translated(shaft.p1()));
}

void Sketch::words(const QRectF& rect, const QString& text, Qt::Alignment alignment)
{
    drawLabel(m_painter, inPixels(rect), text, theme().text, alignment);
}

void Sketch::caption(const QString& text)
{
    drawLabel(m_painter, inPixels({0, height - 1.3, width, 1.3}), text, theme().muted, Qt::AlignCenter);
}

void Sketch::timeAxis(double top)
{
    drawLabel(m_painter, inPixels({0, top, gutter - 0.5, 1}), toQString(Text::meaning("drawing", "time")),
              theme().muted, Qt::AlignRight | Qt::AlignVCenter);
    arrow({gutter, top + 0.5}, {width - 0.2, top + 0.5});
}

} // namespace warpfit
