#pragma once

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace warpfit {

/// Sheets' HTML in, a PDF's bytes out: on the locale's paper, with no exercise cut by the end of a page.
class SheetPdf {
public:
    SheetPdf();

    /// On a new page. The first gives the PDF its title.
    void add(const std::string& html);
    std::string finish();

private:
    QBuffer m_bytes;
    QPdfWriter m_writer;
    QPainter m_painter;
};

} // namespace warpfit
