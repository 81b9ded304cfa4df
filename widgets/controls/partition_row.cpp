#include "widgets/controls/partition_row.h"

#include "widgets/common/icons.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace warpfit {

PartitionRow::PartitionRow(QWidget* parent)
    : QWidget(parent), m_name(new QLineEdit), m_rest(new QCheckBox(tr("the rest"))),
      m_size(new KnobControl(QStringLiteral("partition-size"), tr("Size"),
                             tr("The SMs that this partition asks for, or its share in percent. The driver rounds it."),
                             QuantityBox::Unit::Count)),
      m_outcome(hintLabel())
{
    m_name->setObjectName(QStringLiteral("partition-name"));
    m_name->setAccessibleName(tr("Name of the partition"));
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_rest->setObjectName(QStringLiteral("partition-rest"));
    m_rest->setToolTip(tr("It gets all the SMs that the other partitions leave"));
    QToolButton* remove = glyphButton(Glyph::Cross, tr("Remove the partition"));
    remove->setObjectName(QStringLiteral("remove-partition"));
    auto* top = new QHBoxLayout;
    top->addWidget(m_name, 1);
    top->addWidget(m_rest);
    top->addWidget(remove);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(top);
    column->addWidget(m_size);
    column->addWidget(m_outcome);

    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (!m_name->isModified())
            return;
        m_name->setModified(false);
        emit renamed(m_name->text().trimmed());
    });
    connect(m_rest, &QCheckBox::clicked, this, &PartitionRow::restChosen);
    connect(remove, &QToolButton::clicked, this, &PartitionRow::removed);
    connect(m_size, &KnobControl::edited, this, &PartitionRow::sized);
    connect(m_size, &KnobControl::dragFinished, this, &PartitionRow::dragFinished);
}

void PartitionRow::display(const Partition& partition, int sms, const KnobState& size)
{
    const bool isMps = partition.kind == PartitionKind::Mps;
    const bool isRest = !isMps && !partition.sms;
    m_name->setText(toQString(partition.name));
    m_rest->setVisible(!isMps);
    m_rest->setChecked(isRest);
    m_size->setVisible(!isRest);
    const Text got = plural(sms, "{} SM", "{} SMs");
    m_size->setTitle(toQString(isMps                  ? Text("Percent ({})", got)
                               : partition.sms == sms ? Text("SMs")
                                                      : Text("SMs (it gets {})", sms)));
    m_size->display(size);
    showIfAny(*m_outcome, isRest ? toQString(Text("It gets {}.", got)) : QString());
}

} // namespace warpfit
