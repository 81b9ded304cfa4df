#include "app/gui/exercises/sheet_files.h"

#include "app/gui/exercises/sheet_pdf.h"
#include "model/base/pause.h"
#include "model/courseware/zip_file.h"
#include "widgets/common/strings.h"

namespace warpfit {
namespace {

Result<std::string> sharedSheetHtml(const SheetOrder& order)
{
    return makeExercises(order.recipe).map([&](const std::vector<Exercise>& exercises) {
        return sheetHtml(order.recipe, exercises, order.style);
    });
}

std::string pdfOfOne(const std::string& html, const QString& owner = {})
{
    SheetPdf pdf;
    pdf.add(html, owner);
    return pdf.finish();
}

/// Throws Error.
void stopIfAsked(const std::stop_token& stop)
{
    if (mustStop(stop))
        throw Error{.cause = Text("Stopped."), .code = ErrorCode::Stopped};
}

std::string zipOfSheets(const ClassSheets& sheets, const SheetStyle& style, SheetFormat format,
                        const std::stop_token& stop)
{
    std::vector<ZipEntry> files;
    for (const std::string& name : studentFileNames(sheets.roster())) {
        stopIfAsked(stop);
        const std::string html = sheets.studentHtml(countOf(files), style);
        const QString owner = toQString(sheets.roster().students[files.size()].label());
        files.push_back(format == SheetFormat::Pdf ? ZipEntry{name + ".pdf", pdfOfOne(html, owner)}
                                                   : ZipEntry{name + ".html", html});
    }
    return zipFile(files);
}

/// Laid out a student at a time, which is far quicker than as one document.
std::string pdfOfClass(const ClassSheets& sheets, SheetStyle style, const std::stop_token& stop)
{
    SheetPdf pdf;
    for (int student = 0; style.part != SheetPart::Key && student < countOf(sheets.roster().students); ++student) {
        stopIfAsked(stop);
        pdf.add(sheets.studentHtml(student, style), toQString(sheets.roster().students[student].label()));
    }
    if (std::exchange(style.part, SheetPart::Key) != SheetPart::Questions)
        pdf.add(sheets.html(style));
    return pdf.finish();
}

} // namespace

Result<std::string> sheetPreview(const SheetOrder& order)
{
    if (!order.roster)
        return sharedSheetHtml(order);
    return ClassSheets::of(order.recipe, *order.roster).map([&](const ClassSheets& sheets) {
        return sheets.previewHtml(order.style);
    });
}

Result<std::string> sheetFile(const SheetOrder& order, SheetFormat format, const std::stop_token& stop)
{
    return catchError([&] {
        if (!order.roster) {
            const std::string html = orThrow(sharedSheetHtml(order));
            return format == SheetFormat::Pdf ? pdfOfOne(html) : html;
        }
        const ClassSheets sheets = orThrow(ClassSheets::of(order.recipe, *order.roster));
        return order.fileEach               ? zipOfSheets(sheets, order.style, format, stop)
               : format == SheetFormat::Pdf ? pdfOfClass(sheets, order.style, stop)
                                            : sheets.html(order.style);
    });
}

} // namespace warpfit
