#include "app/desktop/window_in_language.h"

#include "app/gui/features.h"
#include "app/gui/start/resuming.h"
#include "app/gui/window/crash_recovery.h"
#include "app/gui/window/language_menu.h"
#include "widgets/common/strings.h"

namespace warpfit {

WindowInLanguage::WindowInLanguage(QString recoveryFolder) : m_recoveryFolder(std::move(recoveryFolder))
{
    makeWindow();
}

void WindowInLanguage::makeWindow()
{
    m_window = std::make_unique<MainWindow>(addFeatures);
    m_window->restoreLayout();
    // Later, since the menu that sends this goes with the window.
    connect(m_window.get(), &MainWindow::languageChosen, this, &WindowInLanguage::replaceWindow, Qt::QueuedConnection);
}

void WindowInLanguage::replaceWindow()
{
    const QJsonObject state = stateToResume(*m_window, *m_window->findChild<CrashRecovery*>());
    const bool hasScenario = state.contains(u"copy") || state.contains(u"path") || !state["link"].toString().isEmpty();
    const bool isExporting = std::ranges::any_of(m_window->findChildren<ExportRunner*>(), &BackgroundRunner::isBusy);
    if (!state["isWhole"].toBool() || !hasScenario || isExporting) {
        const Text words = Text("The language changes the next time you start Warpfit, so that your work is not lost.");
        return tell(m_window.get(), toQString(words.str(rememberedLanguage())));
    }
    m_window->rememberLayout();
    m_window.reset();

    useLanguage(rememberedLanguage());
    makeWindow();
    m_window->files().loadExample({});
    auto* recovery = new CrashRecovery(*m_window, m_recoveryFolder);
    m_window->show();
    resume(*m_window, *recovery, state);
}

} // namespace warpfit
