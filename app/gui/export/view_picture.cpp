#include "app/gui/export/view_picture.h"

#include "app/gui/export/svg_writer.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/views/transport_bar.h"
#include "app/gui/window/main_window.h"
#include "model/gpu/catalogue.h"
#include "model/occupancy/summary.h"
#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/slides/slide.h"
#include "widgets/slides/widget_drawing.h"

#include <QApplication>
#include <QBuffer>
#include <QPdfWriter>
#include <QPointer>

namespace warpfit {
namespace {

/// While it lives, the window's view has given its controls' room to its drawings, and shows no focus.
class ViewWithoutControls {
public:
    explicit ViewWithoutControls(MainWindow& window)
        : m_window(window), m_focus(window.focusWidget()),
          m_showedFocus(window.testAttribute(Qt::WA_KeyboardFocusChange))
    {
        window.setAttribute(Qt::WA_KeyboardFocusChange, false);
        if (m_focus && window.currentView()->isAncestorOf(m_focus))
            m_focus->clearFocus();
        for (QWidget* widget : window.currentView()->findChildren<QWidget*>()) {
            if (widget->isVisible() && isOnlyForClicking(*widget))
                m_controls << widget;
        }
        setControlsVisible(false);
    }

    ~ViewWithoutControls()
    {
        setControlsVisible(true);
        m_window.setAttribute(Qt::WA_KeyboardFocusChange, m_showedFocus);
        if (m_focus)
            m_focus->setFocus();
    }

    Q_DISABLE_COPY_MOVE(ViewWithoutControls)

private:
    void setControlsVisible(bool visible)
    {
        for (QWidget* control : m_controls)
            control->setVisible(visible);
        // Each round carries the change up through one more parent.
        constexpr int deepestNesting = 6;
        for (int round = 0; round < deepestNesting; ++round)
            QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }

    MainWindow& m_window;
    QPointer<QWidget> m_focus;
    bool m_showedFocus;
    QWidgetList m_controls;
};

int titleHeight(const MainWindow& window)
{
    return 2 * window.fontMetrics().height();
}

void drawTitle(QPainter& painter, MainWindow& window)
{
    const Workspace& workspace = window.workspace();
    const Gpu& gpu = workspace.scenario().gpu;
    const double em = window.fontMetrics().height();
    QRectF room(em / 2, 0, window.currentView()->width() - em, titleHeight(window));
    painter.setFont(window.font());
    painter.fillRect(QRectF(room.left(), room.bottom() - 1, room.width(), 1), theme().line);
    if (followsCursor(window)) {
        const QString time = MainWindow::tr("at %1", "a time").arg(toQString(formatDuration(workspace.cursorNs())));
        drawLabel(painter, room, time, theme().muted, Qt::AlignRight | Qt::AlignVCenter);
        room.setRight(room.right() - 5 * em);
    }
    drawKernelBadge(painter, {room.left(), em / 2, em, em}, workspace.scenario().markOf(workspace.selectedKernel()));
    room.setLeft(room.left() + 1.5 * em);
    QString title = toQString(Text("{} on {}: {}", shortened(workspace.kernel().name, 32), gpuTitle(gpu),
                                   headlineText(gpu, workspace.kernel())));
    constexpr double smallest = 0.7;
    const auto fit = [&] { return room.width() / (window.fontMetrics().horizontalAdvance(title) + em); };
    // The last figures matter least, and half of one would mislead.
    while (fit() < smallest && title.contains(u" · "))
        title.truncate(title.lastIndexOf(u" · "));
    painter.setFont(scaledFont(window.font(), std::clamp(fit(), smallest, 1.0)));
    drawLabel(painter, room, title, theme().text);
}

const Slide* slideShownIn(MainWindow& window)
{
    return window.findChild<Presenter*>()->slide();
}

void drawPicture(QPaintDevice& device, MainWindow& window)
{
    QPainter painter(&device);
    if (const Slide* slide = slideShownIn(window))
        return slide->drawOn(painter);
    painter.fillRect(QRect({}, pictureSize(window)), theme().surface);
    drawTitle(painter, window);
    const ViewWithoutControls plain(window);
    painter.translate(0, titleHeight(window));
    drawWidget(painter, *window.currentView(), window.currentView()->rect());
}

QByteArray svgBytes(MainWindow& window)
{
    SvgWriter svg(pictureSize(window), window.logicalDpiX());
    drawPicture(svg, window);
    return svg.bytes();
}

QByteArray pdfBytes(MainWindow& window)
{
    constexpr double pointsPerInch = 72;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator(QStringLiteral("Warpfit"));
    pdf.setResolution(window.logicalDpiX());
    const QSizeF points = QSizeF(pictureSize(window)) * pointsPerInch / window.logicalDpiX();
    pdf.setPageSize(QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    drawPicture(pdf, window);
    return buffer.data();
}

} // namespace

bool followsCursor(MainWindow& window)
{
    const QWidget* transport = window.workspace().guide().anchor("transport", window.currentView()).widget;
    return qobject_cast<const TransportBar*>(transport) != nullptr && transport->isVisible();
}

QSize pictureSize(MainWindow& window)
{
    if (const Slide* slide = slideShownIn(window))
        return slide->size();
    return window.currentView()->size() + QSize(0, titleHeight(window));
}

QImage pictureImage(MainWindow& window, double scale)
{
    QImage image(pictureSize(window) * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme().surface);
    drawPicture(image, window);
    return image;
}

QByteArray pictureBytes(MainWindow& window, PictureFormat format, double scale)
{
    if (format != PictureFormat::Png)
        return format == PictureFormat::Svg ? svgBytes(window) : pdfBytes(window);
    QBuffer buffer;
    pictureImage(window, scale).save(&buffer, "PNG");
    return buffer.data();
}

} // namespace warpfit
