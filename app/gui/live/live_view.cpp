#include "app/gui/live/live_view.h"

#include "app/gui/live/comparison_panel.h"
#include "app/gui/live/probe_bar.h"
#include "app/gui/live/recording_list.h"
#include "app/gui/window/main_window.h"

#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace warpfit {

LiveView::LiveView(MainWindow& window)
    : View(window.workspace(), OnDocument), m_bar(new ProbeBar(window.workspace())),
      m_browse(new QPushButton(tr("Recordings"))), m_pages(new QStackedWidget)
{
    m_browse->setCheckable(true);
    m_browse->setToolTip(tr("Show the recordings that come with Warpfit"));
    m_bar->addControl(m_browse);
    auto* recordings = new RecordingList;
    m_pages->addWidget(new ComparisonPanel(window.workspace()));
    m_pages->addWidget(recordings);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 4);
    layout->setSpacing(2);
    layout->addWidget(m_bar);
    layout->addWidget(m_pages, 1);

    connect(m_browse, &QPushButton::toggled, this, &LiveView::invalidate);
    connect(&workspace().document(), &Document::changed, m_browse, [this] { m_browse->setChecked(false); });
    connect(recordings, &RecordingList::chosen, this,
            [&window](int number) { window.files().openExample(QString::number(number)); });
}

void LiveView::refresh()
{
    const bool measured = workspace().document().contents().measurement != nullptr;
    m_browse->setVisible(measured);
    m_pages->setCurrentIndex(measured && !m_browse->isChecked() ? 0 : 1);
}

void addLiveView(MainWindow& window)
{
    auto* view = new LiveView(window);
    window.addView("live", LiveView::tr("Live"), view);
    Document& document = window.workspace().document();
    QObject::connect(&document, &Document::replaced, view, [&window, &document] {
        if (document.contents().measurement && document.scenario().view.empty())
            window.showView("live");
    });
    QMenu& tools = window.menu(MainWindow::Menu::Tools);
    tools.addAction(LiveView::tr("&Run on GPU"), QKeySequence("Ctrl+R"), view, [&window, view] {
        window.showView("live");
        view->probeBar().run();
    });
    QAction* remove = tools.addAction(LiveView::tr("Remove the &measurement"), view, [&document] {
        document.editContents(LiveView::tr("Remove the measurement"),
                              [](Contents& contents) { contents.measurement.reset(); });
    });
    remove->setEnabled(false);
    QObject::connect(&document, &Document::changed, remove,
                     [remove, &document] { remove->setEnabled(document.contents().measurement != nullptr); });
    if (hasProbeSettings())
        tools.addAction(LiveView::tr("Where &probes run…"), view, [view] { editProbeSettings(view); });
    tools.addSeparator();
}

} // namespace warpfit
