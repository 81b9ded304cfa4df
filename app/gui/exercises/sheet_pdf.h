#pragma once

#include <QBuffer>
#include <QEventLoop>
#include <QPainter>
#include <QPdfWriter>

namespace warpfit {

/// For a QTextDocument that holds a sheet: Qt 6.8 draws no rules for a table's `border` alone.
inline constexpr char sheetTableRules[] = "table[border] td, table[border] th { border: 1px solid darkgray; }";

/// Sheets' HTML in, a PDF's bytes out: on the locale's paper, with no exercise cut by the end of a page.
class SheetPdf {
public:
    SheetPdf();

    /// On a new page. The first gives the PDF its title. Each page's foot has its number and `owner`, since pages come
    /// apart.
    void add(const std::string& html, const QString& owner = {});
    std::string finish();

private:
    QEventLoop m_timers; ///< Never run. Qt's text engine starts timers, and a worker can have none without a loop.
    QBuffer m_bytes;
    QPdfWriter m_writer;
    QPainter m_painter;
};

} // namespace warpfit
