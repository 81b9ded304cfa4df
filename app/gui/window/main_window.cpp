#include "app/gui/window/main_window.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/file_follower.h"
#include "app/gui/panels/current_view.h"
#include "app/gui/panels/header_bar.h"
#include "app/gui/panels/kernel_editor.h"
#include "app/gui/panels/kernel_list.h"
#include "app/gui/panels/notes_label.h"
#include "app/gui/window/menus.h"
#include "app/gui/window/view_tabs.h"
#include "model/import/measured_time.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/icons.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/common/tab_strip.h"
#include "widgets/common/text_size.h"

#include <QAbstractAnimation>
#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace warpfit {
namespace {

QWidget* columnOf(const QString& name, std::initializer_list<QWidget*> parts, QMargins margins = {}, int spacing = 0)
{
    auto* column = new QWidget;
    column->setObjectName(name);
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (QWidget* part : parts)
        layout->addWidget(part);
    return column;
}

QLabel* footnote(const QString& name)
{
    auto* label = new BoundedLabel(4);
    label->setObjectName(name);
    label->setContentsMargins(10, 6, 10, 6);
    label->hide();
    return label;
}

QString droppedPath(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

int indexNamed(const QStackedWidget& pages, const QString& name)
{
    return pages.indexOf(pages.findChild<QWidget*>(name + QStringLiteral("-view"), Qt::FindDirectChildrenOnly));
}

/// These show one kernel by itself, so what is said about the scenario's run has no place under them.
bool ignoresTheRun(const QString& view, const Scenario& scenario)
{
    return view != toQString(scenario.view) && QStringList{"threads", "warps", "gpus", "sweep"}.contains(view);
}

} // namespace

MainWindow::MainWindow(void (&addFeatures)(MainWindow&))
    : m_workspace(new Workspace(this)), m_files(new FileActions(m_workspace->document(), *this))
{
    setWindowIcon(glyphIcon(Glyph::Logo));
    setAcceptDrops(true);
    resize(QSize(1280, 720) * (textSize() / 100.0));
    const std::array titles{tr("&File"),  tr("&Edit"),  tr("&View"), tr("E&xamples"),
                            tr("Te&ach"), tr("&Tools"), tr("&Help")};
    std::ranges::transform(titles, m_menus.begin(), [this](const QString& title) { return menuBar()->addMenu(title); });
    buildBody();
    connect(this, &MainWindow::viewChanged, this, [this] { CurrentView::of(*m_workspace).setName(currentViewName()); });
    fillMenus(*this);
    addFeatures(*this);
    finishMenus(*this);
    connect(m_workspace, &Workspace::viewRequested, this, &MainWindow::showView);
    watchDocument();
}

void MainWindow::watchDocument()
{
    connect(m_files, &FileActions::otherWorkChanged, this, &MainWindow::showDocumentState);
    Document& document = m_workspace->document();
    connect(&document, &Document::changed, this, [this] {
        showDocumentState();
        setStatus(Status::Memory, {});
    });
    connect(&document, &Document::saveStateChanged, this, &MainWindow::showDocumentState);
    connect(&document, &Document::replaced, this, [this] {
        showView(toQString(m_workspace->scenario().view));
        showNote();
        setStatus(Status::LeftWork, {});
    });
    auto* follower = new FileFollower(*m_workspace, this);
    connect(follower, &FileFollower::followed, this, &MainWindow::showNote);
    connect(follower, &FileFollower::statusChanged, this,
            [this](const QString& words) { setStatus(Status::File, words); });
    connect(m_files, &FileActions::statusChanged, this,
            [this](const QString& words) { setStatus(Status::Opening, words); });
    showDocumentState();
}

MainWindow::~MainWindow()
{
    // A field that loses the focus as it goes still edits the document, so the workspace must go last.
    delete takeCentralWidget();
    for (QObject* child : QObjectList(children())) {
        if (child != m_workspace && children().contains(child) && child != layout())
            delete child;
    }
}

void MainWindow::buildBody()
{
    const int em = fontMetrics().height();
    auto* header = new HeaderBar(*m_workspace);
    auto* kernels = new KernelList(*m_workspace);
    QScrollArea* editor = scrolling(new KernelEditor(*m_workspace));
    editor->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_note = footnote(QStringLiteral("note"));
    m_status = footnote(QStringLiteral("file-status"));
    m_status->setBackgroundRole(QPalette::ToolTipBase);
    m_status->setForegroundRole(QPalette::ToolTipText);
    m_status->setAutoFillBackground(true);

    m_viewTabs = new TabStrip;
    m_viewTabs->setAccessibleName(tr("Views"));
    auto* viewTabs = new ViewTabs(m_viewTabs);
    m_views = new QStackedWidget;
    m_views->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_panelTabs = new TabStrip;
    m_panelTabs->setAccessibleName(tr("Side panels"));
    m_panels = new QStackedWidget;

    m_splitter = new QSplitter;
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(columnOf(QStringLiteral("kernel-column"), {kernels, editor}, {10, 4, 6, 4}, 12));
    m_splitter->addWidget(columnOf(QStringLiteral("view-column"), {viewTabs, m_views, notesLabel(*m_workspace)}));
    m_splitter->addWidget(columnOf(QStringLiteral("side-column"), {m_panelTabs, m_panels}));
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({16 * em, 36 * em, 18 * em});
    setCentralWidget(columnOf(QStringLiteral("body"), {header, m_splitter, m_note, m_status}));
    m_body = static_cast<QVBoxLayout*>(centralWidget()->layout());
    m_body->setStretch(1, 1);

    Guide& guide = m_workspace->guide();
    guide.hideWith("kernel-column", kernels->parentWidget());
    guide.hideWith("tabs", viewTabs);
    guide.hideWith("tabs", m_panelTabs);
    connect(&guide, &Guide::changed, m_panels, [this] { showSideColumn(); });
    guide.hideWith("answers", m_splitter);

    connect(m_panelTabs, &QTabBar::currentChanged, m_panels, &QStackedWidget::setCurrentIndex);
    connect(m_viewTabs, &QTabBar::currentChanged, this, [this](int index) {
        showSideColumn();
        m_views->setCurrentIndex(index);
        setNotice(m_note->text());
        emit viewChanged();
    });
}

void MainWindow::addView(const QString& name, const QString& title, QWidget* view, Width width)
{
    view->setObjectName(name + QStringLiteral("-view"));
    // A hidden view's needs must not widen the window for the one that is shown.
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_views->addWidget(view);
    m_workspace->guide().addDrawing("view", view);
    QAction* command = menu(Menu::View).addAction(title, this, [this, name] { showView(name); });
    const int index = static_cast<ViewTabs*>(m_viewTabs->parentWidget())->addView(name, command);
    command->setShortcut(QStringLiteral("Ctrl+%1").arg(index + 1));
    m_viewTabs->setTabData(index, width == Width::BesideSidePanel);
    showSideColumn();
}

void MainWindow::addSidePanel(const QString& name, const QString& title, QWidget* panel)
{
    panel->setObjectName(name + QStringLiteral("-view"));
    m_panels->addWidget(panel);
    m_workspace->guide().addDrawing(name, panel);
    m_panelTabs->addTab(title);
}

void MainWindow::showSideColumn()
{
    const bool withheld = m_workspace->guide().isHidden("side-panels");
    m_panels->parentWidget()->setVisible(!withheld && m_viewTabs->tabData(m_viewTabs->currentIndex()).toBool());
}

void MainWindow::addFooter(QWidget* footer)
{
    m_body->addWidget(footer);
}

bool MainWindow::showView(const QString& name)
{
    if (const int view = indexNamed(*m_views, name); view >= 0) {
        m_viewTabs->setCurrentIndex(view);
        return true;
    }
    const int panel = indexNamed(*m_panels, name);
    if (panel >= 0) {
        m_panelTabs->setCurrentIndex(panel);
        if (!m_viewTabs->tabData(m_viewTabs->currentIndex()).toBool())
            m_viewTabs->setCurrentIndex(0);
    }
    return panel >= 0;
}

bool MainWindow::hasView(const QString& name) const
{
    return indexNamed(*m_views, name) >= 0 || indexNamed(*m_panels, name) >= 0;
}

QStringList MainWindow::viewNames() const
{
    QStringList names;
    for (int index = 0; index < m_views->count(); ++index)
        names << m_views->widget(index)->objectName().section(u'-', 0, -2);
    return names;
}

QString MainWindow::currentViewName() const
{
    return viewNames().value(m_views->currentIndex());
}

QWidget* MainWindow::currentView() const
{
    return m_views->currentWidget();
}

void MainWindow::settle()
{
    BackgroundRunner::waitForAll(*this);
    for (auto* animation : findChildren<QAbstractAnimation*>()) {
        if (animation->state() == QAbstractAnimation::Running && animation->totalDuration() > 0)
            animation->setCurrentTime(animation->totalDuration());
    }
    BackgroundRunner::waitForAll(*this);
}

void MainWindow::setNotice(const QString& words)
{
    const Scenario& scenario = m_workspace->scenario();
    const bool isOutOfPlace =
        words == toQString(markedNoteText(scenario)) && ignoresTheRun(currentViewName(), scenario);
    m_note->setText(words);
    m_note->setVisible(!words.isEmpty() && !isOutOfPlace);
}

void MainWindow::showNote()
{
    setNotice(toQString(markedNoteText(m_workspace->scenario())));
}

void MainWindow::setStatus(Status topic, const QString& words)
{
    if (std::exchange(m_statuses[topic], words) == words)
        return;
    QStringList lines;
    for (const auto& status : m_statuses)
        lines << status.second;
    lines.removeAll(QString());
    showIfAny(*m_status, lines.join(u'\n'));
}

void MainWindow::customEvent(QEvent* event)
{
    if (event->type() != BackgroundRunner::outOfMemoryEvent)
        return;
    setStatus(Status::Memory,
              tr("There was not enough memory to finish, so the pictures may show an older result. Your "
                 "scenario is not lost. Save it. Then close other programs, or make the scenario smaller."));
}

void MainWindow::showDocumentState()
{
    const Document& document = m_workspace->document();
    const OtherWork* other = m_files->workInFront();
    const QString name = other                       ? other->title()
                         : document.path().isEmpty() ? toQString(shortened(document.scenario().name))
                                                     : QFileInfo(document.path()).fileName();
    // Qt takes [*] for its own mark unless it is doubled.
    const QString title =
        QString(name.isEmpty() ? tr("Untitled") : name).replace(QStringLiteral("[*]"), QStringLiteral("[*][*]"));
    setWindowTitle(tr("%1 [*]– Warpfit").arg(title));
    setWindowModified(other ? other->isUnsaved() : document.hasUnsavedWork());
}

void MainWindow::restoreLayout()
{
    m_remembersLayout = true;
    const QSettings settings;
    // On a projector or a small laptop, the title bar would push the window's last lines off the screen.
    const bool fitsTheScreen = screen()->availableGeometry().height() > height() + 2 * fontMetrics().height() &&
                               screen()->availableGeometry().width() >= width();
    if (!restoreGeometry(settings.value("geometry").toByteArray()) && !fitsTheScreen) {
        resize(size().boundedTo(screen()->availableSize() * 0.9));
        setWindowState(Qt::WindowMaximized);
    }
    m_splitter->restoreState(settings.value("columns").toByteArray());
}

void MainWindow::whenMayStopExports(const Then& then)
{
    if (std::ranges::none_of(findChildren<ExportRunner*>(), &BackgroundRunner::isBusy))
        return then();
    askWhich(this, tr("Warpfit is still writing an exported file. If you quit now, that file is not saved."),
             {{QMessageBox::Cancel}, {QMessageBox::Yes, tr("&Quit anyway"), then}});
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_consent.isGiven(
        *this, [this](const Then& agree) { whenMayStopExports([this, agree] { m_files->whenMayQuit(agree); }); }));
    if (!event->isAccepted())
        return;
    m_files->cancelOpening();
    emit closed();
    rememberLayout();
}

void MainWindow::rememberLayout()
{
    if (m_remembersLayout) {
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("columns", m_splitter->saveState());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that a question does not hold up the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedPath(*event)] { m_files->open(path); });
    event->acceptProposedAction();
}

} // namespace warpfit
