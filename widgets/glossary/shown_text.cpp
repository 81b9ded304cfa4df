#include "widgets/glossary/shown_text.h"

#include "widgets/chart/chart.h"
#include "widgets/glossary/word_breaks.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>
#include <QWidget>

#include <algorithm>
#include <cmath>

namespace warpfit {

class ShownText::Listener final : public QPaintDevice, public QPaintEngine {
public:
    Listener(ShownText& shown, const QWidget& widget) : QPaintEngine(AllFeatures), m_shown(shown), m_widget(widget) {}

    QPaintEngine* paintEngine() const override { return const_cast<Listener*>(this); }

    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        m_shown.add({.words = item.text(),
                     .font = item.font(),
                     .box = {at.x(), at.y() - item.ascent(), item.width(), item.ascent() + item.descent()},
                     .baseline = at.y(),
                     .transform = painter()->combinedTransform()});
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawImage(const QRectF& /*to*/, const QImage& /*image*/, const QRectF& /*from*/,
                   Qt::ImageConversionFlags /*flags*/) override
    {
    }
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}

protected:
    int metric(PaintDeviceMetric which) const override
    {
        switch (which) {
        case PdmWidth:
            return m_widget.width();
        case PdmHeight:
            return m_widget.height();
        case PdmDpiX:
        case PdmPhysicalDpiX:
            return m_widget.logicalDpiX();
        case PdmDpiY:
        case PdmPhysicalDpiY:
            return m_widget.logicalDpiY();
        case PdmDepth:
            return m_widget.depth();
        case PdmDevicePixelRatioScaled:
            return qRound(devicePixelRatioFScale());
        default:
            return 1;
        }
    }

private:
    ShownText& m_shown;
    const QWidget& m_widget;
};

ShownText::ShownText(QWidget& widget)
{
    Listener listener(*this, widget);
    QPainter painter(&listener);
    // A chart shows a finished image, in which no text can be found.
    if (auto* chart = qobject_cast<Chart*>(&widget))
        chart->drawOn(painter);
    else
        widget.render(&painter, {}, {}, {});
}

void ShownText::add(Run run)
{
    if (run.words.isEmpty())
        return;
    if (!m_runs.empty()) {
        const Run& last = m_runs.back();
        const QRectF before = last.transform.mapRect(last.box);
        const QRectF box = run.transform.mapRect(run.box);
        const double linesDown = (box.center().y() - before.center().y()) / box.height();
        const bool goesOn = std::abs(linesDown) < 0.3 && std::abs(box.left() - before.right()) < 1.5;
        const bool wraps = linesDown > 0.7 && linesDown < 1.35 && box.left() < before.right() && run.font == last.font;
        const bool mayWrapInAWord = isUnspacedLetter(last.words.back()) && isUnspacedLetter(run.words.front());
        if (!goesOn && !(wraps && mayWrapInAWord))
            m_text += wraps ? u' ' : u'\n';
    }
    run.start = m_text.size();
    m_text += QString(run.words).replace(QChar::Nbsp, u' ');
    m_runs.push_back(std::move(run));
}

std::vector<TextPlace> ShownText::placesOf(qsizetype start, qsizetype length) const
{
    std::vector<TextPlace> places;
    for (const Run& run : m_runs) {
        const qsizetype from = std::max<qsizetype>(start - run.start, 0);
        const qsizetype to = std::min(start + length - run.start, run.words.size());
        if (from >= to)
            continue;
        const QFontMetricsF metrics(run.font);
        const double stretch = run.box.width() / std::max(1.0, metrics.horizontalAdvance(run.words));
        QRectF box = run.box;
        box.setLeft(run.box.left() + stretch * metrics.horizontalAdvance(run.words.left(from)));
        box.setRight(run.box.left() + stretch * metrics.horizontalAdvance(run.words.left(to)));
        const double y = (run.baseline + box.bottom()) / 2;
        places.push_back({run.transform.mapRect(box), run.transform.map(QLineF(box.left(), y, box.right(), y))});
    }
    return places;
}

} // namespace warpfit
