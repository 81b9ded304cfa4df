#include "widgets/common/canvas.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QGuiApplication>
#include <QHelpEvent>
#include <QPaintEngine>
#include <QStaticText>
#include <QToolTip>

#include <cmath>

namespace warpfit {
namespace {

/// Shaping the same few labels anew was the largest cost of a frame. The result holds until the next call.
const QStaticText& shapedLabel(const QFont& font, const QString& text)
{
    constexpr int mostLabels = 4000;
    static QHash<std::pair<QFont, QString>, QStaticText> labels;
    // Fonts must go before the application does.
    [[maybe_unused]] static const bool clearsAtExit = (qAddPostRoutine([] { labels.clear(); }), true);
    // A browser fetches glyphs when they are first needed.
    static const auto clearsForNewFont =
        QObject::connect(qGuiApp, &QGuiApplication::fontDatabaseChanged, [] { labels.clear(); });
    if (labels.size() > mostLabels)
        labels.clear();
    QStaticText& label = labels[{font, text}];
    if (label.text().isEmpty()) {
        label.setTextFormat(Qt::PlainText);
        label.setText(QString(text).replace(u'\n', u' '));
        label.prepare({}, font);
    }
    return label;
}

void drawLine(QPainter& painter, const QRectF& rect, const QString& text, Qt::Alignment alignment)
{
    // Exports need the words themselves, not their glyphs.
    if (painter.paintEngine()->type() != QPaintEngine::Raster)
        return painter.drawText(rect, static_cast<int>(alignment) | Qt::TextSingleLine | Qt::TextDontClip, text);
    const QStaticText& label = shapedLabel(painter.font(), text);
    const QSizeF spare = rect.size() - label.size();
    const auto share = [&](Qt::AlignmentFlag middle, Qt::AlignmentFlag end) {
        return alignment.testFlag(end) ? 1 : alignment.testFlag(middle) ? 0.5 : 0;
    };
    painter.drawStaticText(rect.topLeft() + QPointF(spare.width() * share(Qt::AlignHCenter, Qt::AlignRight),
                                                    spare.height() * share(Qt::AlignVCenter, Qt::AlignBottom)),
                           label);
}

} // namespace

Canvas::Canvas(QWidget* parent) : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
}

QString Canvas::describeAt(QPointF /*point*/) const
{
    return {};
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().surface);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().text);
    painter.save();
    draw(painter);
    painter.restore();
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(theme().accent, 2));
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
    }
}

bool Canvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString description = describeAt(help->pos());
    QToolTip::showText(help->globalPos(), description.isEmpty() ? toolTip() : plainTip(description), this);
    return true;
}

void drawLabel(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color, Qt::Alignment alignment)
{
    const int room = static_cast<int>(std::ceil(rect.width()));
    const bool fits = shapedLabel(painter.font(), text).size().width() <= room;
    painter.setPen(color);
    drawLine(painter, rect, fits ? text : painter.fontMetrics().elidedText(text, Qt::ElideRight, room), alignment);
}

bool drawLabelIfItFits(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color)
{
    if (text.isEmpty() || painter.fontMetrics().capHeight() + 3 > rect.height() ||
        std::round(shapedLabel(painter.font(), text).size().width()) + 3 > rect.width())
        return false;
    painter.setPen(color);
    drawLine(painter, rect, text, Qt::AlignCenter);
    return true;
}

void drawHatch(QPainter& painter, const QRectF& rect, const QColor& color, bool rising)
{
    constexpr double pitch = 6;
    QList<QLineF> lines;
    const double height = rect.height();
    for (int line = 0; line * pitch < rect.width() + height; ++line) {
        const double x = line * pitch - height + pitch / 2;
        const double from = std::max(0.0, -x);
        const double to = std::min(height, rect.width() - x);
        const auto at = [&](double along) {
            return QPointF(rect.left() + x + along, rising ? rect.bottom() - along : rect.top() + along);
        };
        if (from < to)
            lines.append({at(from), at(to)});
    }
    painter.setPen(QPen(color, 1));
    painter.drawLines(lines);
}

void drawKernelBadge(QPainter& painter, const QRectF& rect, int kernel)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(kernelColor(kernel));
    painter.drawRoundedRect(rect, rect.height() / 5, rect.height() / 5);
    QFont font = painter.font();
    font.setPixelSize(std::max(1, qRound(rect.height() * (kernel < 26 ? 0.7 : 0.45))));
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    drawLabelIfItFits(painter, rect, kernelLetter(kernel), inkOn(kernelColor(kernel)));
    painter.restore();
}

} // namespace warpfit
