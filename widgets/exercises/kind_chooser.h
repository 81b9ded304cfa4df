#pragma once

#include "model/exercises/exercise.h"

#include <QPushButton>

class QCheckBox;

namespace warpfit {

/// A button that names the kinds of exercise, over a list in which to tick them.
class KindChooser : public QPushButton {
    Q_OBJECT

public:
    explicit KindChooser(QWidget* parent = nullptr);

    std::vector<ExerciseKind> kinds() const;

    QSize sizeHint() const override;

signals:
    void kindsChosen();

protected:
    /// With a menu's arrow.
    void initStyleOption(QStyleOptionButton* option) const override;

private:
    void showKinds();

    std::vector<QCheckBox*> m_ticks; ///< One for each of exerciseKinds
};

} // namespace warpfit
