#include "app/gui/export/svg_writer.h"

#include "widgets/common/window_language.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPainterPath>
#include <QXmlStreamWriter>

namespace warpfit {
namespace {

QString svgNumbers(std::initializer_list<double> values)
{
    QStringList words;
    for (const double value : values)
        words << QString::number(value);
    return words.join(u' ');
}

QString svgPathData(const QPainterPath& path)
{
    QString data;
    QPointF start;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        start = element.isMoveTo() ? element : start;
        const bool last = i + 1 == path.elementCount() || path.elementAt(i + 1).isMoveTo();
        if (last && element.isLineTo() && start == element)
            data += u'Z';
        else
            data += QLatin1Char("MLC "[element.type]) + svgNumbers({element.x, element.y});
    }
    return data;
}

} // namespace

class SvgEngine : public QPaintEngine {
public:
    SvgEngine() : QPaintEngine(AllFeatures), m_xml(&m_bytes) {}

    const QByteArray& bytes() const { return m_bytes; }
    Type type() const override { return SVG; }

    bool begin(QPaintDevice* device) override
    {
        m_page = m_clip = QRectF(0, 0, device->width(), device->height());
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(0);
        m_xml.writeStartDocument();
        m_xml.writeStartElement("svg");
        m_xml.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
        m_xml.writeAttribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
        // Chinese and Japanese share characters but draw them differently, so a reader picks its font by this.
        m_xml.writeAttribute("xml:lang", QString::fromStdString(windowLanguage().code()).replace(u'_', u'-'));
        writeSize(m_page);
        m_xml.writeAttribute("viewBox", svgNumbers({0, 0, m_page.width(), m_page.height()}));
        return true;
    }

    bool end() override
    {
        m_xml.writeEndDocument();
        return true;
    }

    void updateState(const QPaintEngineState& changed) override
    {
        const DirtyFlags dirty = changed.state();
        if (!dirty.testAnyFlags(DirtyClipPath | DirtyClipRegion))
            return;
        const QRectF clip = changed.transform().mapRect(
            dirty.testFlag(DirtyClipPath) ? changed.clipPath().boundingRect() : changed.clipRegion().boundingRect());
        const Qt::ClipOperation operation = changed.clipOperation();
        m_clip = operation == Qt::NoClip ? m_page : clip & (operation == Qt::ReplaceClip ? m_page : m_clip);
    }

    void drawPath(const QPainterPath& path) override { writePath(path, state->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList(points, points + count));
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        if (mode != PolylineMode)
            path.closeSubpath();
        writePath(path, mode == PolylineMode ? QBrush() : state->brush());
    }

    void drawPixmap(const QRectF& target, const QPixmap& pixmap, const QRectF& source) override
    {
        writeElement("image", target, [&] {
            QBuffer png;
            pixmap.copy(source.toRect()).save(&png, "PNG");
            writePlace(target.topLeft());
            writeSize(target);
            m_xml.writeAttribute("preserveAspectRatio", "none");
            m_xml.writeAttribute("xlink:href", "data:image/png;base64," + QString::fromLatin1(png.data().toBase64()));
        });
    }

    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        const QRectF bounds(at.x(), at.y() - item.ascent(), item.width(), item.ascent() + item.descent());
        writeElement("text", bounds, [&] {
            const QFont font = item.font();
            writePlace(at);
            writeColor("fill", state->pen().brush());
            m_xml.writeAttribute("font-family",
                                 QStringLiteral("'%1', Helvetica, Arial, sans-serif").arg(font.family()));
            m_xml.writeAttribute("font-size", QString::number(QFontInfo(font).pixelSize()));
            m_xml.writeAttribute("font-weight", QString::number(font.weight()));
            // A reader without this font squeezes its own into the same room.
            m_xml.writeAttribute("textLength", QString::number(item.width()));
            m_xml.writeAttribute("lengthAdjust", "spacingAndGlyphs");
            // On each one, since Chromium does not inherit it. A run between two fonts begins or ends with a space.
            m_xml.writeAttribute("xml:space", "preserve");
            // The XML writer drops the control characters that XML forbids.
            m_xml.writeCharacters(item.text());
        });
    }

private:
    void writePlace(QPointF at)
    {
        m_xml.writeAttribute("x", QString::number(at.x()));
        m_xml.writeAttribute("y", QString::number(at.y()));
    }

    void writeSize(const QRectF& rect)
    {
        m_xml.writeAttribute("width", QString::number(rect.width()));
        m_xml.writeAttribute("height", QString::number(rect.height()));
    }

    void writeColor(const QString& key, const QBrush& brush)
    {
        if (brush.style() == Qt::NoBrush)
            return m_xml.writeAttribute(key, "none");
        const QColor color = brush.gradient() != nullptr ? brush.gradient()->stops().front().second : brush.color();
        m_xml.writeAttribute(key, color.name());
        if (color.alpha() < 255)
            m_xml.writeAttribute(key + "-opacity", QString::number(color.alphaF(), 'g', 3));
    }

    void writeStroke(const QPen& pen)
    {
        const double width = pen.widthF() > 0 ? pen.widthF() : 1;
        writeColor("stroke", pen.brush());
        m_xml.writeAttribute("stroke-width", QString::number(width));
        if (pen.capStyle() != Qt::FlatCap)
            m_xml.writeAttribute("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "square");
        if (pen.joinStyle() == Qt::RoundJoin || pen.joinStyle() == Qt::BevelJoin)
            m_xml.writeAttribute("stroke-linejoin", pen.joinStyle() == Qt::RoundJoin ? "round" : "bevel");
        QStringList dashes;
        for (const double length : pen.dashPattern())
            dashes << QString::number(length * width);
        if (!dashes.isEmpty())
            m_xml.writeAttribute("stroke-dasharray", dashes.join(u' '));
    }

    void writePath(const QPainterPath& path, const QBrush& brush)
    {
        const QPen pen = state->pen();
        const double reach = pen.style() == Qt::NoPen ? 0 : std::max(1.0, pen.widthF()) / 2;
        writeElement("path", path.controlPointRect().adjusted(-reach, -reach, reach, reach), [&] {
            m_xml.writeAttribute("d", svgPathData(path));
            writeColor("fill", brush);
            if (brush.style() != Qt::NoBrush && path.fillRule() == Qt::OddEvenFill && path.elementCount() > 5)
                m_xml.writeAttribute("fill-rule", "evenodd");
            if (pen.style() != Qt::NoPen)
                writeStroke(pen);
        });
    }

    void startClippedGroup(const QRectF& clip)
    {
        const QString id = QStringLiteral("clip%1").arg(++m_clipCount);
        m_xml.writeStartElement("defs");
        m_xml.writeStartElement("clipPath");
        m_xml.writeAttribute("id", id);
        m_xml.writeEmptyElement("rect");
        writePlace(clip.topLeft());
        writeSize(clip);
        m_xml.writeEndElement();
        m_xml.writeEndElement();
        m_xml.writeStartElement("g");
        m_xml.writeAttribute("clip-path", QStringLiteral("url(#%1)").arg(id));
    }

    /// What is wholly out of sight stays out of the file, and only what is partly so gets a clip.
    void writeElement(const QString& name, const QRectF& bounds, const std::function<void()>& writeContents)
    {
        const QTransform to = state->transform();
        const QRectF clip = painter()->hasClipping() ? m_clip : m_page;
        if (!clip.intersects(to.mapRect(bounds)))
            return;
        const bool cut = !clip.contains(to.mapRect(bounds));
        if (cut)
            startClippedGroup(clip);
        m_xml.writeStartElement(name);
        if (!to.isIdentity())
            m_xml.writeAttribute(
                "transform", "matrix(" + svgNumbers({to.m11(), to.m12(), to.m21(), to.m22(), to.dx(), to.dy()}) + u')');
        if (state->opacity() < 1)
            m_xml.writeAttribute("opacity", QString::number(state->opacity()));
        writeContents();
        m_xml.writeEndElement();
        if (cut)
            m_xml.writeEndElement();
    }

    QByteArray m_bytes;
    QXmlStreamWriter m_xml;
    QRectF m_page;
    QRectF m_clip;
    int m_clipCount = 0;
};

SvgWriter::SvgWriter(QSize size, int dotsPerInch)
    : m_size(size), m_dotsPerInch(dotsPerInch), m_engine(std::make_unique<SvgEngine>())
{
}

SvgWriter::~SvgWriter() = default;

const QByteArray& SvgWriter::bytes() const
{
    return m_engine->bytes();
}

QPaintEngine* SvgWriter::paintEngine() const
{
    return m_engine.get();
}

int SvgWriter::metric(PaintDeviceMetric which) const
{
    switch (which) {
    case PdmWidth:
        return m_size.width();
    case PdmHeight:
        return m_size.height();
    case PdmDpiX:
    case PdmDpiY:
    case PdmPhysicalDpiX:
    case PdmPhysicalDpiY:
        return m_dotsPerInch;
    case PdmDepth:
        return 32;
    case PdmDevicePixelRatioScaled:
        return qRound(devicePixelRatioFScale());
    default:
        return 1;
    }
}

} // namespace warpfit
