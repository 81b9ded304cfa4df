#include "app/browser/page_window.h"

#include "app/browser/page.h"
#include "app/gui/import/import_actions.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"

#include <QAbstractButton>
#include <QApplication>
#include <QJsonArray>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScreen>
#include <QWindow>

namespace warpfit {
namespace {

/// Or menus and tooltips would name keys that never arrive.
void dropBrowserKeys(MainWindow& window)
{
    for (QAction* title : window.menuBar()->actions())
        title->setText(title->text().remove(QRegularExpression(QStringLiteral(R"(\(&.\)|&)"))));
    const QList<QAbstractButton*> buttons = window.findChildren<QAbstractButton*>();
    for (QAction* action : window.findChildren<QAction*>()) {
        QList<QKeySequence> kept;
        for (const QKeySequence& keys : action->shortcuts()) {
            if (!askPage("isBrowserKey", keys.toString()).toBool()) {
                kept << keys;
                continue;
            }
            const QString mention =
                toQString(Text("{} ({})", "", keys.toString(QKeySequence::NativeText).toStdString()));
            action->setToolTip(action->toolTip().remove(mention));
            for (QAbstractButton* button : buttons)
                button->setToolTip(button->toolTip().remove(mention));
        }
        action->setShortcuts(kept);
    }
}

void adaptMenus(MainWindow& window)
{
    for (const char* name : {"quit", "recent-files"})
        window.findChild<QAction*>(QLatin1String(name))->setVisible(false);
    // Qt knows only what was last pasted with the keys.
    auto* paste = window.findChild<QAction*>(QStringLiteral("paste"));
    QObject::disconnect(paste, &QAction::triggered, window.findChild<ImportActions*>(), nullptr);
    QObject::connect(paste, &QAction::triggered, paste, [] { askPage("readClipboard"); });
    window.menu(MainWindow::Menu::Help).addAction(MainWindow::tr("Li&cence and source code"), [] {
        askPage("showLicence");
    });
}

void takeWhatArrives(MainWindow& window)
{
    const auto unlessAsking = [](const std::function<void(const QJsonValue&)>& take) {
        return [take](const QJsonValue& news) {
            if (QApplication::activeModalWidget() == nullptr)
                take(news);
        };
    };
    onPageEvent("files", unlessAsking([&window](const QJsonValue& names) {
                    window.files().openAll(names.toVariant().toStringList());
                }));
    onPageEvent("text", unlessAsking([&window](const QJsonValue& text) {
                    window.findChild<ImportActions*>()->takeText(text.toString());
                }));
    onPageEvent("problem", [&window](const QJsonValue& words) { tell(&window, words.toString()); });
    answerPage("isTyping", [](const QJsonValue&) {
        const QWidget* focus = QApplication::focusWidget();
        return focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled);
    });
}

void presentOnTheWholeScreen(MainWindow& window)
{
    auto* presenter = window.findChild<Presenter*>();
    QObject::connect(presenter, &Presenter::changed, presenter,
                     [presenter] { askPage("setFullScreen", presenter->fillsTheScreen()); });
    // The browser keeps the Escape key that ends it.
    onPageEvent("fullScreenEnded", [presenter](const QJsonValue&) {
        if (presenter->fillsTheScreen())
            presenter->end();
    });
}

/// There is no window manager to keep dialogs in front and on the page, nor to stop the page from squeezing the window.
class WindowKeeper final : public QObject {
public:
    explicit WindowKeeper(MainWindow& window) : QObject(&window), m_window(window) { qApp->installEventFilter(this); }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched == &m_window && (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show))
            QTimer::singleShot(0, this, [this] { tellLeastSize(); });
        if (event->type() == QEvent::WindowActivate && watched->isWidgetType())
            keepFirstFocus(*static_cast<QWidget*>(watched));
        if (event->type() == QEvent::Show && watched != &m_window && watched->isWidgetType()) {
            auto* widget = static_cast<QWidget*>(watched);
            if (widget->windowType() == Qt::Dialog || widget->windowType() == Qt::Window)
                QTimer::singleShot(0, widget, [widget] { keepOnThePage(*widget); });
        }
        return false;
    }

private:
    /// Here Qt activates a window before it shows it, and so moves the focus on: from Save to Discard, for one.
    static void keepFirstFocus(QWidget& dialog)
    {
        if (QWidget* first = dialog.focusWidget(); dialog.isWindow() && first != nullptr && !first->isVisible())
            QTimer::singleShot(0, first, [first] { first->setFocus(); });
    }

    static void keepOnThePage(QWidget& dialog)
    {
        // Qt puts a new dialog behind a modal one that is not its parent.
        if (dialog.isVisible() && !dialog.testAttribute(Qt::WA_DontShowOnScreen)) {
            dialog.raise();
            dialog.activateWindow();
        }
        const QRect page = dialog.screen()->geometry();
        const QSize frame = dialog.frameGeometry().size() - dialog.size();
        if (page.contains(dialog.frameGeometry()))
            return;
        dialog.resize(dialog.size().boundedTo(page.size() - frame));
        const QSize spare = (page.size() - dialog.size() - frame).expandedTo({0, 0});
        dialog.move(page.topLeft() + QPoint(spare.width(), spare.height()) / 2);
    }

    void tellLeastSize()
    {
        // The views ask for no room of their own. Below this, their labels are cut short.
        const QSize least = m_window.minimumSizeHint().expandedTo(QSize(58, 32) * m_window.fontMetrics().height());
        if (std::exchange(m_least, least) != least)
            askPage("setLeastSize", QJsonArray{least.width(), least.height()});
    }

    MainWindow& m_window;
    QSize m_least;
};

} // namespace

void fitIntoPage(MainWindow& window)
{
    dropBrowserKeys(window);
    adaptMenus(window);
    takeWhatArrives(window);
    presentOnTheWholeScreen(window);
    new WindowKeeper(window);
    window.showFullScreen();
    const auto showTitle = [](const QString& title) { askPage("setTitle", title); };
    QObject::connect(window.windowHandle(), &QWindow::windowTitleChanged, &window, showTitle);
    showTitle(window.windowHandle()->title());
}

} // namespace warpfit
