#include "widgets/sm/sm_painting.h"

#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <algorithm>

namespace warpfit {
namespace {

/// On whole pixels, which is also much the quickest to fill. A gap at the right keeps neighbours apart.
QRect crisp(const QRectF& rect, int gap)
{
    const int left = qRound(rect.left());
    return {left, qRound(rect.top()), std::max(1, qRound(rect.right()) - left - gap),
            qRound(rect.bottom()) - qRound(rect.top())};
}

void drawDivisions(QPainter& painter, const QRectF& rect, int cells, const QColor& color, double length)
{
    for (int cell = 1; cell < cells && rect.width() / cells >= 4; ++cell)
        painter.fillRect(QRect(qRound(rect.left() + rect.width() * cell / cells) - 1,
                               qRound(rect.bottom()) - qRound(length), 1, qRound(length)),
                         color);
}

/// As filled rectangles: stroking a dashed path costs more than all the blocks. `dash` may be as long as a side.
void drawOutline(QPainter& painter, const QRect& rect, const QColor& color, int width, int dash)
{
    const int pitch = dash + dash / 2;
    for (int x = 0; x < rect.width(); x += pitch) {
        const QRect top(rect.left() + x, rect.top(), std::min(dash, rect.width() - x), width);
        painter.fillRect(top, color);
        painter.fillRect(top.translated(0, rect.height() - width), color);
    }
    for (int y = 0; y < rect.height(); y += pitch) {
        const QRect left(rect.left(), rect.top() + y, width, std::min(dash, rect.height() - y));
        painter.fillRect(left, color);
        painter.fillRect(left.translated(rect.width() - width, 0), color);
    }
}

/// A label, with the note under it where there is room for both.
bool drawTwoLines(QPainter& painter, const SmPiece& piece, const QRectF& room, const SmFonts& fonts, int em,
                  const QColor& ink)
{
    const QRectF line(room.left(), room.center().y() - em / 2.0, room.width(), em);
    bool hasNote = false;
    if (!piece.note.isEmpty() && room.height() > 2.6 * em && room.width() > 2 * em) {
        painter.setFont(fonts.note);
        hasNote = drawLabelIfItFits(painter, line.translated(0, 0.55 * em), piece.note, ink);
    }
    painter.setFont(hasNote && piece.kind == SmPiece::Kind::Used ? fonts.largeLabel : fonts.label);
    return drawLabelIfItFits(painter, hasNote ? line.translated(0, -0.55 * em) : room, piece.label, ink);
}

} // namespace

SmFonts::SmFonts(const QFont& usual)
    : heading(scaledFont(usual, 1, true)), headingNote(scaledFont(usual, 0.92)),
      largeLabel(scaledFont(usual, 1.05, true)), label(scaledFont(usual, 0.85, true)), note(scaledFont(usual, 0.85))
{
}

void drawSmPiece(QPainter& painter, const SmPiece& piece, const QRectF& place, int em)
{
    using Kind = SmPiece::Kind;
    const int thin = std::max(1, em / 14);
    const QRect rect = crisp(place, place.width() > 2 * em ? 2 * thin : thin);
    const QColor color = kernelColor(std::max(0, piece.key.mark));
    const double tick = std::min(0.2 * place.height(), 0.5 * em);
    switch (piece.kind) {
    case Kind::Heading:
    case Kind::Caption:
        return;
    case Kind::Free:
        painter.fillRect(rect, theme().free);
        return drawDivisions(painter, place, piece.cells, theme().surface,
                             place.height() > 2.6 * em ? tick : place.height());
    case Kind::Cache:
        return painter.fillRect(rect, mix(theme().free, theme().muted, 0.4));
    case Kind::Unusable:
        painter.fillRect(rect, theme().free);
        return drawHatch(painter, rect, mix(theme().free, theme().muted, 0.5), false);
    case Kind::Used:
        painter.fillRect(rect, color);
        return drawDivisions(painter, place, piece.cells, mix(color, theme().surface, 0.7), tick);
    case Kind::Rounding:
        painter.fillRect(rect, mix(color, theme().surface, 0.72));
        return drawHatch(painter, rect, color);
    case Kind::Reserved:
        return painter.fillRect(crisp(place, 0), theme().text);
    case Kind::WouldFit:
        painter.fillRect(rect, mix(color, theme().surface, 0.85));
        return drawOutline(painter, rect, mix(color, theme().surface, 0.5), thin, rect.width() + rect.height());
    case Kind::Next:
        return drawOutline(painter, rect, piece.limiting ? theme().danger : color, piece.limiting ? 2 * thin : thin,
                           std::max(2, em * 2 / 5));
    case Kind::Lacking:
        return painter.fillRect(rect, withAlpha(theme().danger, 0.3));
    }
}

bool drawSmWords(QPainter& painter, const SmPiece& piece, const QRectF& room, const SmFonts& fonts, int em)
{
    using Kind = SmPiece::Kind;
    if (piece.label.isEmpty())
        return false;
    if (piece.kind == Kind::Heading) {
        painter.setFont(fonts.heading);
        drawLabel(painter, room, piece.label, piece.limiting ? theme().danger : theme().text);
        const int taken = painter.fontMetrics().horizontalAdvance(piece.label) + em / 2;
        painter.setFont(fonts.headingNote);
        drawLabel(painter, room.adjusted(taken, 0, 0, 0), piece.note, theme().muted, Qt::AlignRight | Qt::AlignVCenter);
        return true;
    }
    if (piece.kind == Kind::Caption) {
        painter.setFont(fonts.note);
        return drawLabelIfItFits(painter, room, piece.label, theme().muted);
    }
    if (piece.kind == Kind::Next)
        return room.width() > 2 * em &&
               (drawTwoLines(painter, piece, room, fonts, em, theme().text) ||
                drawLabelIfItFits(painter, room.height() > 2.6 * em ? room.translated(0, -0.55 * em) : room,
                                  toQString(Text::meaning("the next block", "next")), theme().text));
    const QColor ink = inkOn(kernelColor(piece.key.mark));
    if (room.width() >= 1.6 * em && drawTwoLines(painter, piece, room, fonts, em, ink))
        return true;
    painter.setFont(fonts.label);
    return drawLabelIfItFits(painter, room, kernelLetter(piece.key.mark), ink);
}

} // namespace warpfit
