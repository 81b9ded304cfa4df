#pragma once

#include "app/gui/window/main_window.h"

namespace warpfit {

/// Owns the program's window, and replaces it with one that shows the same work when another language is chosen.
class WindowInLanguage : public QObject {
public:
    explicit WindowInLanguage(QString recoveryFolder);

    /// The first one is not shown yet, and has no CrashRecovery; it needs one before a language is chosen.
    MainWindow& window() { return *m_window; }

private:
    void makeWindow();
    void replaceWindow();

    QString m_recoveryFolder;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace warpfit
