#pragma once

#include "widgets/common/strings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace warpfit {

inline void addLabelled(QHBoxLayout& row, const QString& title, QWidget* field, int stretch = 0)
{
    field->setAccessibleName(title);
    row.addWidget(plainLabel(title));
    row.addWidget(field, stretch);
    row.addSpacing(8);
}

/// Enter in a field beside it does not press it.
inline QPushButton* addRowButton(QHBoxLayout& row, const QString& label)
{
    auto* button = new QPushButton(label);
    button->setAutoDefault(false);
    button->setAccessibleName(label);
    row.addWidget(button);
    return button;
}

} // namespace warpfit
