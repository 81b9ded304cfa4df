#include "widgets/controls/knob_control.h"

#include "widgets/common/strings.h"

#include <QGridLayout>
#include <QLabel>

namespace warpfit {

KnobControl::KnobControl(const QString& key, const QString& title, const QString& help, QuantityBox::Unit unit,
                         QWidget* parent)
    : QWidget(parent), m_title(title), m_label(plainLabel(title)), m_box(new QuantityBox(unit)),
      m_slider(new CliffSlider)
{
    setObjectName(key);
    setToolTip(plainTip(help));
    m_box->setAccessibleName(title);
    m_slider->setAccessibleName(title);
    m_slider->setAccessibleDescription(help);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(3);
    layout->addWidget(m_label, 0, 0);
    layout->addWidget(m_box, 0, 1);
    layout->addWidget(m_slider, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    connect(m_box, &QuantityBox::edited, this, [this](qint64 value) { emit edited(value, false); });
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int value) { emit edited(value, m_slider->isSliderDown()); });
    connect(m_slider, &QSlider::sliderReleased, this, &KnobControl::dragFinished);
}

void KnobControl::display(const KnobState& state)
{
    m_label->setText(state.label.isEmpty() ? m_title : state.label);
    m_box->display(state.value, state.min, std::max<qint64>(state.typedMax, state.sliderMax));
    m_box->setSingleStep(state.step);
    const QSignalBlocker quiet(m_slider);
    // A range that followed the value would run away from the pointer.
    if (!m_slider->isSliderDown())
        m_slider->setRange(state.min, state.sliderMax);
    m_slider->setSingleStep(state.step);
    m_slider->setValue(static_cast<int>(std::min<qint64>(state.value, m_slider->maximum())));
    m_slider->setStretches(state.stretches);
    m_slider->setColor(state.color);
}

} // namespace warpfit
