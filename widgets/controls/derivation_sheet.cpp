#include "widgets/controls/derivation_sheet.h"

#include "widgets/code/spotlight.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QRegularExpression>
#include <QTextLayout>

#include <array>

namespace warpfit {
namespace {

/// Lines after the first are narrower by `indent`. A number stays with its unit, and CUDA's names, which can be wider
/// than the panel, may wrap between their words.
QStringList wrappedLines(QString words, const QFont& font, int width, int indent)
{
    static const QRegularExpression joint(QStringLiteral("(?<=[a-z]{2})(?=[A-Z][a-z])"));
    static const QRegularExpression beforeUnit(
        QStringLiteral("(?<=\\d) (?=[KM]iB|B\\b|block|warp|\\p{Han}|[µmn]s\\b)"));
    constexpr QChar mayBreak(0x200B);
    words.replace(joint, mayBreak).replace(beforeUnit, QChar(QChar::Nbsp)).replace(u'\n', QChar::LineSeparator);
    QTextLayout layout(words, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(lines.isEmpty() ? width : width - indent);
        lines << words.mid(line.textStart(), line.textLength()).remove(mayBreak).replace(QChar::Nbsp, u' ').trimmed();
    }
    layout.endLayout();
    return lines;
}

} // namespace

DerivationSheet::DerivationSheet(QWidget* parent) : Canvas(parent)
{
    setObjectName(QStringLiteral("derivation"));
    setAccessibleName(tr("How the blocks per SM are worked out"));
}

void DerivationSheet::addResource(const ResourceDerivation& part, bool textbook)
{
    const QString title = toQString(part.title);
    const KernelFigure figure = figureOf(part.resource);
    const auto addLine = [&](const QString& words, Tone tone) {
        m_rows.push_back({words, {}, tone, part.limiting, false, figure});
    };
    m_rows.push_back({part.limiting ? tr("%1: the limit").arg(title) : title, toQString(blocksText(part.blocks)),
                      Tone::Heading, part.limiting, true, figure});
    for (const Text& line : part.lines)
        addLine(toQString(line), Tone::Plain);
    // The panel must fit a slide, so the textbook gets a line only where it divides, or misses the limit.
    const bool divides = part.textbookBlocks != noLimit && part.resource != SmResource::Blocks;
    if (!textbook || !(divides || (part.limiting && !part.difference.empty())))
        return;
    addLine(tr("On paper: %1").arg(toQString(part.textbookLine)), Tone::Accent);
    if (!part.difference.empty())
        addLine(toQString(part.difference), Tone::Accent);
}

void DerivationSheet::setDerivation(const Derivation& derivation, bool textbook, const QStringList& warnings,
                                    const QStringList& time, const QStringList& notes)
{
    const int heightBefore = heightForWidth(width());
    const std::vector<Row> before = std::exchange(m_rows, {});
    for (const QString& warning : warnings)
        m_rows.push_back({warning, {}, Tone::Warning, false, true});
    for (const QString& line : time) {
        const bool isFirst = &line == &time.front();
        m_rows.push_back({line, {}, isFirst ? Tone::Heading : Tone::Plain, false, isFirst});
    }
    for (const ResourceDerivation& part : derivation.resources)
        addResource(part, textbook);
    m_rows.push_back({tr("Occupancy"), {}, Tone::Heading, false, true, KernelFigure::BlocksPerSm});
    m_rows.push_back({.left = toQString(derivation.conclusion), .figure = KernelFigure::BlocksPerSm});
    if (textbook)
        m_rows.push_back({toQString(derivation.textbookConclusion), {}, Tone::Accent});
    if (!derivation.nextBlock.empty())
        m_rows.push_back({toQString(derivation.nextBlock), {}, Tone::Accent, false, true});
    for (const QString& note : notes)
        m_rows.push_back({note, {}, Tone::Muted, false, true});
    if (m_rows == before)
        return;
    setAccessibleDescription(text());
    if (heightForWidth(width()) != heightBefore)
        updateGeometry();
    update();
}

QString DerivationSheet::text() const
{
    QStringList lines;
    for (const Row& row : m_rows)
        lines << (row.right.isEmpty() ? row.left : row.left + u'\t' + row.right);
    return lines.join(u'\n');
}

QFont DerivationSheet::fontOf(const Row& row) const
{
    return scaledFont(font(), row.tone == Tone::Heading ? 1 : 0.95, row.tone == Tone::Heading);
}

QStringList DerivationSheet::linesOf(const Row& row, int width) const
{
    constexpr int mostRemembered = 1000;
    if (m_wrapped.size() > mostRemembered)
        m_wrapped.clear();
    QStringList& lines = m_wrapped[{row.left + u'\t' + row.right, width}];
    if (lines.isEmpty()) {
        const int taken = row.right.isEmpty() ? 0 : QFontMetrics(fontOf(row)).horizontalAdvance(row.right) + em() / 3;
        lines = wrappedLines(row.left, fontOf(row), width - taken, row.spaced ? 0 : em() * 2 / 3);
    }
    return lines;
}

std::vector<DerivationSheet::PlacedRow> DerivationSheet::place(int width) const
{
    const int line = em();
    const int margin = line * 2 / 3;
    const int padding = line / 5;
    std::vector<PlacedRow> placed;
    int bottom = 0;
    for (const Row& row : m_rows) {
        QStringList lines = linesOf(row, width - 2 * margin);
        const QRect rect(margin, bottom + (row.spaced ? margin : line / 8), width - 2 * margin, countOf(lines) * line);
        bottom = rect.top() + rect.height();
        placed.push_back({std::move(lines), rect, {0, rect.top() - padding, width, rect.height() + 2 * padding}});
    }
    return placed;
}

int DerivationSheet::heightForWidth(int width) const
{
    return m_rows.empty() ? 0 : place(width).back().rect.bottom() + em() / 2;
}

KernelFigure DerivationSheet::figureAt(QPointF point) const
{
    const std::vector<PlacedRow> placed = place(width());
    for (std::size_t row = 0; row < placed.size(); ++row) {
        if (placed[row].band.contains(point.toPoint()))
            return m_rows[row].figure;
    }
    return KernelFigure::None;
}

QRectF DerivationSheet::figureRect(KernelFigure figure) const
{
    const std::vector<PlacedRow> placed = place(width());
    QRect whole;
    for (std::size_t row = 0; row < placed.size(); ++row)
        whole |= m_rows[row].figure == figure ? placed[row].band : QRect();
    return whole;
}

void DerivationSheet::setLit(KernelFigure figure)
{
    if (std::exchange(m_lit, figure) != figure)
        update();
}

void DerivationSheet::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        m_wrapped.clear();
    Canvas::changeEvent(event);
}

void DerivationSheet::draw(QPainter& painter)
{
    const std::array colors{theme().text, theme().text, theme().muted, theme().danger, theme().accent};
    const std::vector<PlacedRow> placed = place(width());
    const int line = em();
    for (std::size_t index = 0; index < placed.size(); ++index) {
        if (m_rows[index].limiting)
            painter.fillRect(placed[index].band, mix(theme().surface, theme().danger, 0.09));
    }
    if (m_lit != KernelFigure::None)
        drawLit(painter, figureRect(m_lit));
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const Row& row = m_rows[index];
        const auto& [lines, rect, band] = placed[index];
        if (row.limiting)
            painter.fillRect(QRect(0, band.top(), line / 5, band.height()), theme().danger);
        const QColor color =
            row.limiting && row.tone == Tone::Heading ? theme().danger : colors[static_cast<std::size_t>(row.tone)];
        if (index == 0 || (row.tone == Tone::Heading) != (m_rows[index - 1].tone == Tone::Heading))
            painter.setFont(fontOf(row));
        if (!row.right.isEmpty())
            drawLabel(painter, rect, row.right, color, Qt::AlignRight | Qt::AlignTop);
        for (int at = 0; at < countOf(lines); ++at)
            drawLabel(
                painter,
                QRect(rect.left() + (at == 0 || row.spaced ? 0 : line * 2 / 3), rect.top() + at * line, width(), line),
                lines[at], color);
    }
}

} // namespace warpfit
