#include "app/desktop/desktop_program.h"

#include "app/desktop/window_in_language.h"
#include "app/gui/document/saving.h"
#include "app/gui/export/export_options.h"
#include "app/gui/features.h"
#include "app/gui/lessons/lessons.h"
#include "app/gui/start/welcome.h"
#include "app/gui/window/crash_recovery.h"
#include "app/gui/window/language_menu.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/menus.h"
#include "app/gui/window/option_error.h"
#include "model/base/files.h"
#include "model/base/typed_value.h"
#include "widgets/common/text_size.h"
#include "widgets/common/window_language.h"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QImageReader>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

#include <iostream>

namespace warpfit {
namespace {

constexpr int badInputStatus = 2;

void printError(const Error& error)
{
    std::cerr << "warpfit: " << error.message().str(windowLanguage()) << '\n';
}

void declareOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription(MainWindow::tr("Shows how CUDA thread blocks pack into a GPU's SMs.") + "\n\n" +
                                     MainWindow::tr("Examples:") +
                                     "\n  warpfit plan.json\n  warpfit plan.json --view gpu --screenshot plan.png");
    parser.addPositionalArgument("file", MainWindow::tr("A scenario, recording, lesson, sweep, build log or profile."),
                                 "[file]");
    parser.addOptions(
        {{{"h", "help"}, MainWindow::tr("Show this help.")},
         {"version", MainWindow::tr("Show the version.")},
         {"language", MainWindow::tr("Such as zh_CN or en; the default follows the system."), "code"},
         {"example", MainWindow::tr("Open an example, by its id or number."), "name"},
         {"view", MainWindow::tr("sm, gpu, curves, live, warps, host, gpus, sweep, threads or advice."), "name"},
         {"kernel", MainWindow::tr("Select this kernel, counting from 1."), "number"},
         {"cursor-us", MainWindow::tr("Put the time cursor here."), "time"},
         {"theme", MainWindow::tr("light or dark; the default follows the system."), "name"},
         {"text-size", MainWindow::tr("85, 100, 115, 130 or 150 percent."), "size"},
         {"welcome", MainWindow::tr("Show the ways to begin, as on the first start.")},
         {"screenshot", MainWindow::tr("Draw the window to a PNG file and exit. Needs no display."), "file"},
         {"size", MainWindow::tr("The window's size, such as 1280x720."), "size"}});
    declareExportOptions(parser);
    declareLessonOptions(parser);
}

Result<void> applyThemeOption(const QCommandLineParser& parser, ThemeChoice otherwise)
{
    const QString name = parser.value("theme").toLower();
    if (parser.isSet("theme") && name != "light" && name != "dark")
        return failure(optionError(parser, "theme", Text("light or dark")));
    applyTheme(name.isEmpty() ? otherwise : name == "dark" ? ThemeChoice::Dark : ThemeChoice::Light);
    return {};
}

Result<void> applyTextSizeOption(const QCommandLineParser& parser, int otherwise)
{
    const int percent = parser.isSet("text-size") ? parser.value("text-size").remove(u'%').toInt() : otherwise;
    if (std::ranges::count(textSizes, percent) == 0)
        return failure(optionError(parser, "text-size", Text("85, 100, 115, 130 or 150")));
    setTextSize(percent);
    return {};
}

Result<void> applyLookOptions(const QCommandLineParser& parser, ThemeChoice theme, int textPercent)
{
    return applyThemeOption(parser, theme).and_then([&] { return applyTextSizeOption(parser, textPercent); });
}

Result<void> applyViewOptions(const QCommandLineParser& parser, MainWindow& window)
{
    if (parser.isSet("example") && !parser.positionalArguments().isEmpty())
        printError({"", Text("--example is not used: a file is named too.")});
    if (parser.isSet("size")) {
        const auto match = QRegularExpression("^(\\d{3,4})[x×X](\\d{3,4})$").match(parser.value("size"));
        if (!match.hasMatch())
            return failure(optionError(parser, "size", Text("a width and height from 100 to 9999, such as 1280x720")));
        window.setWindowState(Qt::WindowNoState);
        window.setMinimumSize(100, 100);
        window.resize(match.captured(1).toInt(), match.captured(2).toInt());
    }
    for (const MainWindow::OptionReader& reader : window.optionReaders()) {
        if (Result<void> applied = reader(parser); !applied)
            return applied;
    }
    if (parser.isSet("view") && !window.showView(parser.value("view").toLower()))
        return failure(optionError(parser, "view", Text("one of {}", window.viewNames().join(", ").toStdString())));
    if (parser.isSet("welcome"))
        showWelcome(window);
    Workspace& workspace = window.workspace();
    if (parser.isSet("kernel")) {
        const int number = parser.value("kernel").toInt();
        if (number < 1 || number > countOf(workspace.scenario().kernels))
            return failure(
                optionError(parser, "kernel", Text("a number from 1 to {}", workspace.scenario().kernels.size())));
        workspace.selectKernel(number - 1);
    }
    if (parser.isSet("cursor-us")) {
        const double timeUs = typedMicroseconds(parser.value("cursor-us").toStdString()).value_or(-1);
        if (!(timeUs >= 0 && timeUs < toMicroseconds(never)))
            return failure(optionError(parser, "cursor-us", Text("a time in microseconds")));
        window.settle();
        workspace.setCursor(qRound64(1000 * timeUs));
    }
    return {};
}

Result<void> loadNamedDocument(const QCommandLineParser& parser, MainWindow& window)
{
    const QStringList paths = parser.positionalArguments();
    return paths.isEmpty() ? window.files().loadExample(parser.value("example")) : window.files().load(paths[0]);
}

/// A picture of an earlier result must not pass for the one that was asked for.
class MemoryWatch final : public QObject {
public:
    explicit MemoryWatch(MainWindow& window) : m_window(window) { window.installEventFilter(this); }

    Result<void> settle()
    {
        m_window.settle();
        return m_ranOut ? failure(outOfMemoryError()) : Result<void>();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_ranOut = m_ranOut || event->type() == BackgroundRunner::outOfMemoryEvent;
        return false;
    }

private:
    MainWindow& m_window;
    bool m_ranOut = false;
};

Result<void> runWithoutDisplay(const QCommandLineParser& parser)
{
    return applyLookOptions(parser, ThemeChoice::System, 100).and_then([&] {
        MainWindow window(addFeatures);
        MemoryWatch memory(window);
        return loadNamedDocument(parser, window)
            .and_then([&] { return applyViewOptions(parser, window); })
            .and_then([&] { return memory.settle(); })
            .and_then([&] {
                return parser.isSet("screenshot") ? saveScreenshot(window, parser.value("screenshot")) : Result<void>();
            })
            .and_then([&] { return wantsExport(parser) ? runExport(parser, window) : Result<void>(); })
            .and_then([&] { return memory.settle(); });
    });
}

Result<void> startWith(const QCommandLineParser& parser, MainWindow& window, const QString& recoveryFolder)
{
    if (Result<void> loaded = window.files().loadExample(parser.value("example")); !loaded)
        return loaded;
    auto* recovery = new CrashRecovery(window, recoveryFolder);
    window.show();
    const QString path = parser.positionalArguments().value(0);
    if (!path.isEmpty()) {
        window.files().open(path);
        window.files().finishOpening();
        waitForAnswers();
    }
    // A lecture starts with no question, and what a crash left waits for another start.
    const bool isLecture = parser.isSet("lesson") || window.workspace().document().isScratch();
    if (window.isVisible() && !isLecture && !(path.isEmpty() && parser.isSet("example")))
        recovery->offerAtStart(path.isEmpty() ? path : fullPath(path));
    waitForAnswers();
    const bool asksForSomething = !path.isEmpty() || isLecture || parser.isSet("example") || parser.isSet("present");
    if (!asksForSomething && !window.workspace().document().hasUnsavedWork())
        showWelcomeOnce(window);
    // It may have been closed while a large file was being read.
    return window.isVisible() ? applyViewOptions(parser, window) : Result<void>();
}

Result<void> keepSettings()
{
    QSettings settings;
    errno = 0;
    settings.sync();
    const Error error = writeError(errno);
    if (settings.status() != QSettings::AccessError)
        return {};
    return failure({settings.fileName().toStdString(),
                    Text("The settings and the lessons' progress cannot be saved. {}", error.cause)});
}

Result<void> runInteractively(const QCommandLineParser& parser)
{
    return applyLookOptions(parser, rememberedTheme(), rememberedTextSize()).and_then([&] {
        const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
        WindowInLanguage shown(folder);
        return startWith(parser, shown.window(), folder).map([&] {
            if (shown.window().isVisible())
                QApplication::exec();
            keepSettings().or_else(printError);
        });
    });
}

/// A picture or an export depends on no setting.
Result<void> applyLanguageOption(const QCommandLineParser& parser, bool interactive)
{
    useLanguage(interactive ? rememberedLanguage() : systemLanguage());
    if (parser.value("language").isEmpty())
        return {};
    return Language::chosen(parser.value("language").toStdString()).map(useLanguage).map_error([](const Error& error) {
        return error.within("--language");
    });
}

} // namespace

Result<void> saveScreenshot(MainWindow& window, const QString& path)
{
    // As in "--screenshot plan.json", where the picture's name was forgotten.
    if (QFileInfo(path).isFile() && QFileInfo(path).size() > 0 && !path.endsWith(u".png", Qt::CaseInsensitive) &&
        QImageReader::imageFormat(path) != "png")
        return failure({path.toStdString(), Text("This file is not a PNG image, and the screenshot would replace it."),
                        Text("Name the picture after --screenshot, such as --screenshot out.png.")});
    window.show();
    window.settle();
    QBuffer png;
    window.grab().save(&png, "PNG");
    return saveAtomically(path, png.data().toStdString());
}

Result<void> startWindow(MainWindow& window, const QStringList& arguments, const QString& recoveryFolder)
{
    QCommandLineParser parser;
    declareOptions(parser);
    parser.parse(arguments);
    return startWith(parser, window, recoveryFolder);
}

int runDesktopProgram(int argc, char** argv)
{
    // The flags are read before Qt starts, because they decide whether it needs a display.
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments << QString::fromLocal8Bit(argv[i]);
    QCommandLineParser parser;
    declareOptions(parser);
    const bool understood = parser.parse(arguments) && parser.positionalArguments().size() <= 1;
    const bool interactive = understood && !parser.isSet("screenshot") && !wantsExport(parser) &&
                             !parser.isSet("help") && !parser.isSet("version");
    if (!interactive)
        qputenv("QT_QPA_PLATFORM", platformWithoutWindow(parser));
    if (!interactive && qEnvironmentVariableIsEmpty("QT_LOGGING_RULES"))
        qputenv("QT_LOGGING_RULES", "*.warning=false");

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("warpfit");
    QApplication::setApplicationName("warpfit");
    QApplication::setApplicationVersion(WARPFIT_VERSION);
    const Result<void> result = applyLanguageOption(parser, interactive).and_then([&]() -> Result<void> {
        if (understood && !parser.isSet("help") && !parser.isSet("version"))
            return interactive ? runInteractively(parser) : runWithoutDisplay(parser);
        // The first one has its words in English.
        QCommandLineParser worded;
        declareOptions(worded);
        worded.parse(arguments);
        if (const std::string cause = worded.errorText().toStdString(); !understood)
            return failure({"", cause.empty() ? Text("Only one file can be opened.") : Text::verbatim(cause),
                            Text("See warpfit --help.")});
        std::cout << (parser.isSet("help") ? worded.helpText().toStdString() : "warpfit " WARPFIT_VERSION "\n");
        return {};
    });
    if (!result)
        printError(result.error());
    return result ? 0 : badInputStatus;
}

} // namespace warpfit
