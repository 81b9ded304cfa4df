#include "app/gui/live/recording_list.h"

#include "model/compare/measurement.h"
#include "model/scenario/examples.h"
#include "widgets/common/paragraph.h"
#include "widgets/common/strings.h"

#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

namespace warpfit {

RecordingList::RecordingList(QWidget* parent) : QWidget(parent), m_list(new QTreeWidget)
{
    auto* hint = new Paragraph(3);
    hint->setText(
        tr("Run on GPU launches probe kernels with this scenario's threads, registers, shared memory and work, and "
           "lays what happened over the simulation. No GPU at hand? Click a recording from a real one."));
    m_list->setObjectName(QStringLiteral("recordings"));
    m_list->setAccessibleName(tr("Recordings from real GPUs"));
    m_list->setHeaderLabels({tr("Recording"), tr("Measured on"), tr("What it shows")});
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    m_list->setRootIsDecorated(false);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->viewport()->setCursor(Qt::PointingHandCursor);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(hint);
    layout->addWidget(m_list, 1);

    // Some styles send both for one click; by the second the list is hidden.
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_list, signal, this, [this](const QTreeWidgetItem* item) {
            if (isVisible())
                emit chosen(item->data(0, Qt::UserRole).toInt());
        });
    }
}

void RecordingList::showEvent(QShowEvent* /*event*/)
{
    if (m_list->topLevelItemCount() > 0)
        return;
    for (const Example& example : examples(windowLanguage())) {
        const Json json = parseJson(example.source).value();
        if (!hasMeasurement(json))
            continue;
        const QString note = toQString(example.note);
        auto* item = new QTreeWidgetItem(
            m_list, {toQString(example.title), toQString(json.value("device", std::string())), note});
        item->setData(0, Qt::UserRole, example.number);
        item->setToolTip(2, plainTip(note));
        item->setSizeHint(0, {fontMetrics().horizontalAdvance(item->text(0)) + 2 * fontMetrics().height(),
                              fontMetrics().height() * 3 / 2});
    }
}

} // namespace warpfit
