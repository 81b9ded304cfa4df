#pragma once

#include "app/gui/document/workspace.h"
#include "app/gui/window/file_actions.h"

#include <QMainWindow>

class QCommandLineParser;
class QLabel;
class QSplitter;
class QStackedWidget;
class QVBoxLayout;

namespace warpfit {

class TabStrip;

/// The frame: header, kernels, views and side panels. Features fill it, through the functions here.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    enum class Menu : std::uint8_t { File, Edit, View, Examples, Teach, Tools, Help };
    enum class Status : std::uint8_t { Opening, File, Memory, SpareCopy, LeftWork };
    enum class Width : std::uint8_t { BesideSidePanel, Full };
    using OptionReader = std::function<Result<void>(const QCommandLineParser&)>;

    /// `addFeatures` is called once the frame stands, and before the menus get their last entries.
    explicit MainWindow(void (&addFeatures)(MainWindow&));
    ~MainWindow() override;

    Workspace& workspace() { return *m_workspace; }
    FileActions& files() { return *m_files; }
    QMenu& menu(Menu which) { return *m_menus[static_cast<int>(which)]; }

    /// `name` is what --view and a scenario's "view" call it.
    void addView(const QString& name, const QString& title, QWidget* view, Width width = Width::Full);
    void addSidePanel(const QString& name, const QString& title, QWidget* panel);
    /// Across the window, under the views.
    void addFooter(QWidget* footer);
    QSplitter& columns() { return *m_splitter; }
    /// For a feature with command-line options of its own.
    void addOptionReader(OptionReader reader) { m_optionReaders.push_back(std::move(reader)); }
    const std::vector<OptionReader>& optionReaders() const { return m_optionReaders; }

    /// Takes a side panel's name too. False where there is none of that name.
    bool showView(const QString& name);
    bool hasView(const QString& name) const;
    QStringList viewNames() const;
    QString currentViewName() const;
    QWidget* currentView() const;

    /// Handles events until every background run has delivered and nothing is sliding.
    void settle();
    /// The remembered size and columns. Screenshots and tests leave them alone.
    void restoreLayout();
    void rememberLayout();
    void setNotice(const QString& words);
    /// A line for each topic, under the views, for what needs no answer. Empty words take the line away.
    void setStatus(Status topic, const QString& words);

signals:
    void viewChanged();
    /// Widgets keep their words, so the program is to make a new window.
    void languageChosen();
    /// With the user's consent, so nothing is left to recover.
    void closed();

protected:
    void closeEvent(QCloseEvent* event) override;
    void customEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildBody();
    void watchDocument();
    void showDocumentState();
    void showNote();
    void whenMayStopExports(const Then& then);
    void showSideColumn();

    Workspace* m_workspace;
    FileActions* m_files;
    std::array<QMenu*, 7> m_menus{};
    QVBoxLayout* m_body = nullptr;
    QSplitter* m_splitter = nullptr;
    TabStrip* m_viewTabs = nullptr;
    QStackedWidget* m_views = nullptr;
    TabStrip* m_panelTabs = nullptr;
    QStackedWidget* m_panels = nullptr;
    QLabel* m_note = nullptr;
    QLabel* m_status = nullptr;
    std::map<Status, QString> m_statuses;
    CloseConsent m_consent;
    bool m_remembersLayout = false;
    std::vector<OptionReader> m_optionReaders;
};

} // namespace warpfit
