#include "widgets/exercises/kind_chooser.h"

#include "widgets/common/strings.h"

#include <QCheckBox>
#include <QFrame>
#include <QStyleOptionButton>
#include <QVBoxLayout>

namespace warpfit {

KindChooser::KindChooser(QWidget* parent) : QPushButton(parent)
{
    setAutoDefault(false);
    // Not a QMenu, which would close after each tick, and which a button runs in a loop that a browser cannot wait for.
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setFrameShape(QFrame::StyledPanel);
    auto* layout = new QVBoxLayout(popup);
    for (const ExerciseKind kind : exerciseKinds) {
        QCheckBox* tick = m_ticks.emplace_back(new QCheckBox(menuText(toQString(exerciseKindTitle(kind)))));
        tick->setAccessibleName(tick->text());
        tick->setChecked(kind == ExerciseKind::Blocks);
        layout->addWidget(tick);
        connect(tick, &QCheckBox::toggled, this, [this] {
            showKinds();
            emit kindsChosen();
        });
    }
    connect(this, &QPushButton::clicked, this, [this, popup] {
        popup->move(mapToGlobal(rect().bottomLeft()));
        popup->show();
        m_ticks.front()->setFocus();
    });
    showKinds();
}

std::vector<ExerciseKind> KindChooser::kinds() const
{
    std::vector<ExerciseKind> chosen;
    std::ranges::copy_if(exerciseKinds, std::back_inserter(chosen),
                         [&](ExerciseKind kind) { return m_ticks[static_cast<std::size_t>(kind)]->isChecked(); });
    return chosen;
}

QSize KindChooser::sizeHint() const
{
    return QPushButton::sizeHint() + QSize(style()->pixelMetric(QStyle::PM_MenuButtonIndicator, nullptr, this), 0);
}

void KindChooser::initStyleOption(QStyleOptionButton* option) const
{
    QPushButton::initStyleOption(option);
    option->features |= QStyleOptionButton::HasMenu;
}

void KindChooser::showKinds()
{
    const std::vector<ExerciseKind> chosen = kinds();
    setText(menuText(
        toQString(chosen.size() == 1 ? exerciseKindTitle(chosen[0]) : plural(countOf(chosen), "{} kind", "{} kinds"))));
}

} // namespace warpfit
