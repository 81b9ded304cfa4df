#include "app/gui/exercises/sheet_pdf.h"

#include <QAbstractTextDocumentLayout>
#include <QLocale>
#include <QTextTable>

namespace warpfit {
namespace {

/// Each exercise is a table, and Qt's text engine ignores page-break-inside.
void keepTablesWhole(QTextDocument& document)
{
    const double pageHeight = document.pageSize().height();
    for (QTextFrame* table : document.rootFrame()->childFrames()) {
        // The class's key is meant to run over pages.
        if (table->format().toTableFormat().headerRowCount() > 0)
            continue;
        const auto pageOf = [&](int position, bool atEnd) {
            const QRectF rect = document.documentLayout()->blockBoundingRect(document.findBlock(position));
            return static_cast<int>((atEnd ? rect.bottom() : rect.top()) / pageHeight);
        };
        if (pageOf(table->firstPosition(), false) != pageOf(table->lastPosition(), true)) {
            QTextFrameFormat format = table->frameFormat();
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            table->setFrameFormat(format);
        }
    }
}

} // namespace

SheetPdf::SheetPdf() : m_writer(&m_bytes)
{
    m_bytes.open(QIODevice::WriteOnly);
    m_writer.setPageSize(
        QPageSize(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter : QPageSize::A4));
    m_writer.setPageMargins({18, 18, 18, 18}, QPageLayout::Millimeter);
    // The sheet's paddings are in a browser's pixels.
    m_writer.setResolution(96);
}

void SheetPdf::add(const std::string& html, const QString& owner)
{
    constexpr int footHeight = 24;
    const QSizeF size(m_writer.width(), m_writer.height() - footHeight);
    QTextDocument document;
    document.documentLayout()->setPaintDevice(&m_writer);
    document.setPageSize(size);
    document.setDefaultStyleSheet(QLatin1String(sheetTableRules));
    document.setHtml(QString::fromStdString(html));
    keepTablesWhole(document);
    for (int page = 0; page < document.pageCount(); ++page) {
        if (m_painter.isActive()) {
            m_writer.newPage();
        } else {
            m_writer.setTitle(document.metaInformation(QTextDocument::DocumentTitle));
            m_painter.begin(&m_writer);
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRectF({0, page * size.height()}, size);
        // Whatever the window's theme.
        context.palette.setColor(QPalette::Text, Qt::black);
        m_painter.save();
        m_painter.translate(-context.clip.topLeft());
        m_painter.setClipRect(context.clip);
        document.documentLayout()->draw(&m_painter, context);
        m_painter.restore();
        const QRectF foot(0, size.height(), size.width(), footHeight);
        m_painter.drawText(foot, Qt::AlignBottom | Qt::AlignLeft, owner);
        m_painter.drawText(foot, Qt::AlignBottom | Qt::AlignRight,
                           QStringLiteral("%1 / %2").arg(page + 1).arg(document.pageCount()));
    }
}

std::string SheetPdf::finish()
{
    m_painter.end();
    return m_bytes.data().toStdString();
}

} // namespace warpfit
