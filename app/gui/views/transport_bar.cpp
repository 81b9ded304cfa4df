#include "app/gui/views/transport_bar.h"

#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/controls/cliff_slider.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace warpfit {

constexpr int scrubberSteps = 10'000;

TransportBar::TransportBar(Workspace& workspace, Zoom zoom, QWidget* parent)
    : View(workspace, OnSnapshot | OnSelection | OnTime, parent), m_layout(new QHBoxLayout(this)),
      m_scrubber(new CliffSlider), m_time(plainLabel())
{
    workspace.guide().addAnchor("transport", this);
    m_layout->setContentsMargins(8, 2, 8, 2);
    m_layout->setSpacing(4);
    const auto addButton = [&](Glyph glyph, const QString& name, const std::function<void()>& action) {
        QToolButton* button = glyphButton(glyph, name);
        connect(button, &QToolButton::clicked, this, action);
        m_layout->addWidget(button);
        return button;
    };
    addButton(Glyph::StepBack, tr("Step back"), [&workspace] { workspace.step(-1); });
    m_play =
        addButton(Glyph::Play, tr("Play or pause"), [&workspace] { workspace.setPlaying(!workspace.isPlaying()); });
    addButton(Glyph::StepForward, tr("Step forward"), [&workspace] { workspace.step(1); });

    m_scrubber->setRange(0, scrubberSteps);
    m_scrubber->setSingleStep(10);
    m_scrubber->setPageStep(scrubberSteps / 10);
    m_scrubber->setAccessibleName(tr("Time"));
    connect(m_scrubber, &QSlider::valueChanged, this, [&workspace](int value) {
        workspace.setCursor(
            static_cast<Nanoseconds>(ratio(value, scrubberSteps) * static_cast<double>(workspace.extent().toNs)));
    });
    m_layout->addWidget(m_scrubber, 1);
    m_time->setAlignment(Qt::AlignCenter);
    // A fixed size keeps each frame of playback from laying out the window again.
    m_time->setFixedSize(
        fontMetrics().horizontalAdvance(tr("%1 of %2", "time of the whole run").arg("888.8 ms", "888.8 ms")) + 8,
        fontMetrics().height());
    m_layout->addWidget(m_time);
    if (zoom == Zoom::Shown) {
        addButton(Glyph::Minus, tr("Zoom out"), [&workspace] { workspace.zoom(2); });
        addButton(Glyph::Plus, tr("Zoom in"), [&workspace] { workspace.zoom(0.5); });
        addButton(Glyph::Fit, tr("Show the whole run"), [&workspace] { workspace.setVisibleRange({}); });
    }
}

void TransportBar::addControl(QWidget* control)
{
    m_layout->addWidget(control);
}

void TransportBar::refresh()
{
    const Nanoseconds cursorNs = workspace().cursorNs();
    const Nanoseconds endNs = workspace().extent().toNs;
    const QSignalBlocker quiet(m_scrubber);
    m_scrubber->setValue(qRound(scrubberSteps * ratio(cursorNs, endNs)));
    m_time->setText(tr("%1 of %2", "time of the whole run")
                        .arg(toQString(formatDuration(cursorNs)), toQString(formatDuration(endNs))));
    if (std::exchange(m_showsPause, workspace().isPlaying()) != m_showsPause)
        m_play->setIcon(glyphIcon(m_showsPause ? Glyph::Pause : Glyph::Play));
}

} // namespace warpfit
