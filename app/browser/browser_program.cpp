#include "app/browser/browser_program.h"

#include "app/browser/page.h"
#include "app/browser/page_fonts.h"
#include "app/browser/page_window.h"
#include "app/browser/widget_list.h"
#include "app/gui/features.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/links/link_actions.h"
#include "app/gui/links/link_dialog.h"
#include "app/gui/start/resuming.h"
#include "app/gui/start/welcome.h"
#include "app/gui/window/crash_recovery.h"
#include "app/gui/window/language_menu.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/menus.h"
#include "widgets/common/strings.h"
#include "widgets/common/text_size.h"

#include <QApplication>
#include <QDir>

namespace warpfit {
namespace {

void startApplication(int argc, char** argv, bool systemIsDark)
{
    // Qt keeps a reference to it.
    static int count = argc;
    new QApplication(count, argv);
    QApplication::setOrganizationName("warpfit");
    QApplication::setApplicationName("warpfit");
    QApplication::setApplicationVersion(WARPFIT_VERSION);
    // Qt's own choice is larger than any desktop's.
    QFont font = QApplication::font();
    font.setPointSizeF(10.5);
    QApplication::setFont(font);
    setSystemTheme(systemIsDark);
    applyTheme(rememberedTheme());
    onPageEvent("theme", [](const QJsonValue& dark) { setSystemTheme(dark.toBool()); });
    QDir::setCurrent(QLatin1String(userFolder));
}

/// Inside a course page, it leaves the student's own work and progress alone.
void startEmbedded(MainWindow& window, const QString& fragment)
{
    window.setMinimumSize(1, 1);
    window.showFullScreen();
    const Result<void> opened = readLink(fragment).and_then([&](const Link& link) { return openLink(window, link); });
    if (opened)
        window.findChild<Presenter*>()->begin(Presenter::Screen::Embedded);
    else
        askPage("fail", toQString(opened.error().message()));
}

void startWhole(MainWindow& window, const QString& fragment, const QJsonValue& earlier)
{
    fitIntoPage(window);
    auto* recovery = new CrashRecovery(window, QLatin1String(spareFolder));
    if (earlier.isObject()) {
        resume(window, *recovery, earlier.toObject());
    } else if (!fragment.isEmpty()) {
        openLink(window, fragment);
    } else {
        recovery->offerAtStart({});
        if (!window.workspace().document().hasUnsavedWork())
            showWelcomeOnce(window);
    }
    onPageEvent("link", [&window](const QJsonValue& other) { openLink(window, other.toString()); });
    QObject::connect(&window, &MainWindow::languageChosen,
                     [] { askPage("reloadInLanguage", rememberedLanguageCode()); });
    answerPage("stateToResume", [&window, recovery](const QJsonValue&) { return stateToResume(window, *recovery); });
}

} // namespace

void startBrowserProgram(int argc, char** argv)
{
    const QJsonObject page = askPage("describe").toObject();
    const bool isEmbedded = page["isEmbedded"].toBool();
    startApplication(argc, argv, page["isDark"].toBool());
    useLanguage(Language::named(page["language"].toString().toStdString()).value_or(rememberedLanguage()));
    askPage("setLanguage", toQString(windowLanguage().code()));
    takeFontsFromPage();
    setTextSize(isEmbedded ? 100 : rememberedTextSize());
    proposeSiteAddress(page["address"].toString());

    static auto* window = new MainWindow(addFeatures);
    // Or a click on it would bring it in front of its own dialogs.
    window->setWindowFlags(Qt::Window | Qt::FramelessWindowHint | Qt::WindowStaysOnBottomHint);
    window->files().loadExample({});
    if (isEmbedded)
        startEmbedded(*window, page["link"].toString());
    else
        startWhole(*window, page["link"].toString(), page["earlier"]);
    askForMissingGlyphs(*window);
    answerPage("widgets", [](const QJsonValue&) { return listWidgets(); });
    answerPage("isBusy", [](const QJsonValue&) {
        return std::ranges::any_of(window->findChildren<BackgroundRunner*>(), &BackgroundRunner::isBusy);
    });
}

} // namespace warpfit
