#include "widgets/sweep/gpu_chooser.h"

#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_search.h"
#include "widgets/common/strings.h"
#include "widgets/controls/gpu_search_popup.h"

#include <QStyleOptionButton>

namespace warpfit {

GpuChooser::GpuChooser(QWidget* parent) : QPushButton(parent)
{
    setAccessibleName(tr("GPUs"));
    setAutoDefault(false);
    auto* popup = new GpuSearchPopup(GpuSearchPopup::Mode::TickSeveral, this);
    popup->addButton(tr("Pascal to Hopper"), [this] { choose(featuredGpus()); });
    popup->addButton(tr("All that are found"), [this, popup] { choose(popup->shownGpus()); });
    connect(this, &QPushButton::clicked, this, [this, popup] { popup->open(m_gpus); });
    connect(popup, &GpuSearchPopup::picked, this, [this](const Gpu& gpu) {
        std::vector<Gpu> gpus = m_gpus;
        if (std::erase(gpus, gpu) == 0)
            gpus.push_back(gpu);
        choose(std::move(gpus));
    });
}

void GpuChooser::setGpus(std::vector<Gpu> gpus)
{
    m_gpus = std::move(gpus);
    QStringList names;
    for (const Gpu& gpu : m_gpus)
        names << toQString(gpuTitle(gpu));
    const QString list = names.join(listSeparator());
    const bool fits = !list.isEmpty() && fontMetrics().horizontalAdvance(list) < 20 * fontMetrics().height();
    setText(fits ? menuText(list) : toQString(plural(names.size(), "{} GPU", "{} GPUs")));
    setToolTip(plainTip(tr("Choose the GPUs. Now: %1").arg(toQString(shortened(list.toStdString(), 300)))));
}

void GpuChooser::initStyleOption(QStyleOptionButton* option) const
{
    QPushButton::initStyleOption(option);
    option->features |= QStyleOptionButton::HasMenu;
}

QSize GpuChooser::sizeHint() const
{
    return QPushButton::sizeHint() + QSize(style()->pixelMetric(QStyle::PM_MenuButtonIndicator, nullptr, this), 0);
}

void GpuChooser::choose(std::vector<Gpu> gpus)
{
    setGpus(std::move(gpus));
    emit gpusChosen();
}

} // namespace warpfit
