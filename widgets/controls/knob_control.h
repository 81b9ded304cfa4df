#pragma once

#include "widgets/controls/cliff_slider.h"
#include "widgets/controls/quantity_box.h"

class QLabel;

namespace warpfit {

struct KnobState {
    qint64 value = 0;
    int min = 0;
    int sliderMax = 0;
    qint64 typedMax = 0; ///< Typing may go further than the slider, to a launch that is refused
    int step = 1;
    std::vector<SliderStretch> stretches;
    QColor color;
    QString label; ///< Shown instead of the title, unless it is empty
};

/// One resource: its name and a spin box over a slider.
class KnobControl : public QWidget {
    Q_OBJECT

public:
    /// `key` becomes the object's name.
    KnobControl(const QString& key, const QString& title, const QString& help, QuantityBox::Unit unit,
                QWidget* parent = nullptr);

    void display(const KnobState& state);
    const QString& title() const { return m_title; }
    /// It shows with the next display.
    void setTitle(const QString& title) { m_title = title; }
    CliffSlider& slider() const { return *m_slider; }
    QuantityBox& box() const { return *m_box; }

signals:
    /// `dragging` is true for every step of one drag, and dragFinished follows the last.
    void edited(qint64 value, bool dragging);
    void dragFinished();

private:
    QString m_title;
    QLabel* m_label;
    QuantityBox* m_box;
    CliffSlider* m_slider;
};

} // namespace warpfit
