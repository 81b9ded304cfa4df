#include "widgets/host/gauges.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

namespace warpfit {

GaugeRow::GaugeRow(QWidget* parent) : Canvas(parent)
{
    setObjectName(QStringLiteral("host-gauges"));
    setAccessibleName(tr("Total time and gauges"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void GaugeRow::setTotal(const QString& simulated, const QString& measured, bool isCurrent)
{
    m_simulated = simulated;
    m_measured = measured;
    m_isCurrent = isCurrent;
    update();
}

void GaugeRow::setGauges(std::vector<Gauge> gauges)
{
    m_gauges = std::move(gauges);
    QStringList readings;
    for (const Gauge& gauge : m_gauges)
        readings << gauge.title + u' ' + toQString(formatPercent(gauge.fraction));
    setAccessibleDescription(readings.join(listSeparator()));
    update();
}

QRectF GaugeRow::cell(int index) const
{
    const double length = ratio(width(), m_gauges.size() + 1);
    return {index * length, 0.4 * em(), length, height() - 0.6 * em()};
}

QString GaugeRow::describeAt(QPointF point) const
{
    for (int index = 0; index < countOf(m_gauges); ++index) {
        if (const Gauge& gauge = m_gauges[index]; cell(index + 1).contains(point))
            return tr("%1: %2\n%3").arg(gauge.title, toQString(formatPercent(gauge.fraction)), gauge.explanation);
    }
    return tr("%1 simulated. This is the time until the last step, copy or block ends.\n%2")
        .arg(m_simulated, m_measured)
        .trimmed();
}

void GaugeRow::draw(QPainter& painter)
{
    const auto caption = [&](const QRectF& box) { return QRectF(box.left(), box.bottom() - em(), box.width(), em()); };
    const QRectF total = cell(0);
    painter.setFont(scaledFont(font(), 1.8, true));
    drawLabel(painter, total.adjusted(0, 0, 0, -2 * em()), m_simulated, theme().text, Qt::AlignCenter);
    painter.setFont(scaledFont(font(), 0.9));
    drawLabel(painter, caption(total).translated(0, -1.1 * em()), tr("total, simulated"), theme().muted,
              Qt::AlignCenter);
    drawLabel(painter, caption(total), m_measured, m_isCurrent ? theme().good : theme().muted, Qt::AlignCenter);

    for (int index = 0; index < countOf(m_gauges); ++index) {
        const Gauge& gauge = m_gauges[index];
        const QRectF box = cell(index + 1);
        const double thickness = 0.5 * em();
        const double radius = box.height() - 1.2 * em() - thickness / 2;
        const QRectF dial(box.center().x() - radius, box.top() + thickness / 2, 2 * radius, 2 * radius);
        constexpr int halfTurn = 180 * 16;
        painter.setPen(QPen(theme().free, thickness, Qt::SolidLine, Qt::FlatCap));
        painter.drawArc(dial, halfTurn, -halfTurn);
        painter.setPen(QPen(theme().accent, thickness, Qt::SolidLine, Qt::FlatCap));
        painter.drawArc(dial, halfTurn, -qRound(halfTurn * gauge.fraction));
        painter.setFont(scaledFont(font(), 1.2, true));
        drawLabel(painter, {dial.left(), dial.center().y() - 1.4 * em(), dial.width(), 1.4 * em()},
                  toQString(formatPercent(gauge.fraction)), theme().text, Qt::AlignCenter);
        const double fit = box.width() / (fontMetrics().horizontalAdvance(gauge.title) + em() / 2.0);
        painter.setFont(scaledFont(font(), std::clamp(fit, 0.75, 0.9)));
        drawLabel(painter, caption(box), gauge.title, theme().text, Qt::AlignCenter);
    }
}

} // namespace warpfit
