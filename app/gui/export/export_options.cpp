#include "app/gui/export/export_options.h"

#include "app/gui/export/exports.h"
#include "app/gui/export/lesson_exports.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/option_error.h"
#include "model/base/typed_value.h"

#include <QClipboard>
#include <QCommandLineParser>
#include <QGuiApplication>

namespace warpfit {
namespace {

/// On X11 the clipboard is served by the program that filled it.
Result<void> copyAndServe(MainWindow& window)
{
    if (QGuiApplication::platformName() == u"offscreen")
        return failure(
            {"--copy", Text("There is no X11 display, and so no clipboard."), Text("Use --export instead.")});
    copyPicture(window);
    const QClipboard& clipboard = *QGuiApplication::clipboard();
    while (QGuiApplication::platformName() == u"xcb" && clipboard.ownsClipboard())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return {};
}

/// Where no flag asks for one step, one view or its frames.
bool asksForDeck(const QCommandLineParser& parser)
{
    return parser.value("export").endsWith(u".pdf", Qt::CaseInsensitive) && !parser.isSet("step") &&
           !parser.isSet("view") && !parser.isSet("frames");
}

} // namespace

void declareExportOptions(QCommandLineParser& parser)
{
    parser.addOptions(
        {{"export",
          MainWindow::tr("Write the view (.png, .svg, .pdf), a report (.html) or the derivation (.md, .tex), and exit. "
                         "With a lesson and no --step, a .pdf holds all its slides."),
          "file"},
         {"frames", MainWindow::tr("With --export: the playback, as this many numbered files."), "count"},
         {"scale", MainWindow::tr("With --export: a PNG's pixels for each of the window's (2)."), "factor", "2"},
         {"copy",
          MainWindow::tr("Put the view on the clipboard. On X11 it then waits until something else is copied.")}});
}

bool wantsExport(const QCommandLineParser& parser)
{
    return parser.isSet("export") || parser.isSet("copy") || parser.isSet("frames") || parser.isSet("scale");
}

const char* platformWithoutWindow(const QCommandLineParser& parser)
{
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return parser.isSet("copy") ? "" : "offscreen";
#else
    // Wayland gives the clipboard only to a window with the focus, but its X11 server passes it on.
    return parser.isSet("copy") && !qEnvironmentVariableIsEmpty("DISPLAY") ? "xcb" : "offscreen";
#endif
}

Result<void> runExport(const QCommandLineParser& parser, MainWindow& window)
{
    constexpr int longestSide = 16'384;
    const double scale = typedNumber(parser.value("scale").toStdString()).value_or(0);
    const int mostScale = std::min(8, longestSide / std::max(window.width(), window.height()));
    if (!(scale >= 0.5 && (scale <= mostScale || !parser.isSet("scale"))))
        return failure(optionError(parser, "scale", Text("a number from 0.5 to {}", mostScale)));
    const int frames = QString::fromStdString(plainNumber(parser.value("frames").toStdString())).toInt();
    if (parser.isSet("frames") && (frames < 1 || frames > mostFrames))
        return failure(optionError(parser, "frames", Text("a count from 1 to {}", mostFrames)));
    if (!parser.isSet("export") && (parser.isSet("frames") || parser.isSet("scale")))
        return failure({"", Text("--frames and --scale need --export."), Text("Add it, such as --export run.png.")});

    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.show();
    Result<void> result;
    const QString path = parser.value("export");
    if (const std::optional<Lesson> lesson = asksForDeck(parser) ? lessonBeingPlayed(window) : std::nullopt)
        result = takeAll(
            deckSteps(window, *lesson, parser.isSet("reveal") ? DeckAnswers::Shown : DeckAnswers::Withheld, path));
    else if (parser.isSet("export"))
        result = frames > 0 ? frameSteps(window, path, frames, scale).and_then(takeAll) : exportTo(window, path, scale);
    return result && parser.isSet("copy") ? copyAndServe(window) : result;
}

} // namespace warpfit
