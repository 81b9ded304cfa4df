#include "app/gui/panels/launch_editor.h"

#include "app/gui/panels/form_parts.h"
#include "app/gui/panels/knob_states.h"
#include "app/gui/panels/partition_editor.h"
#include "model/base/limits.h"
#include "model/base/typed_value.h"
#include "model/scenario/editing.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/kernel_label.h"
#include "model/scenario/waiting.h"
#include "widgets/code/spotlight.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/controls/box_message.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include <nlohmann/json.hpp>

namespace warpfit {

LaunchEditor::LaunchEditor(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_form(new QFormLayout)
{
    setAutoFillBackground(false);
    setBackgroundRole(QPalette::Window);
    // Not in the form: Qt 6.4's writes out of bounds where it has both hidden rows and a wrapping label.
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(new PartitionEditor(workspace));
    column->addLayout(m_form);
    addWaiting();
    addBlockFields();
    connect(&workspace.guide(), &Guide::changed, this, &LaunchEditor::invalidate);
}

bool LaunchEditor::isUsedIn(const Scenario& scenario)
{
    return !scenario.partitions.empty() || std::ranges::any_of(scenario.kernels, [](const Kernel& kernel) {
        return kernel.cooperative || !kernel.waitsFor.empty() || kernel.dependentLaunch || kernel.triggerNs ||
               !kernel.warpgroupRegs.empty() || kernel.tmemColumns > 0;
    });
}

QCheckBox* LaunchEditor::addSwitch(const char* key, bool Kernel::*member, const QString& title, const QString& help)
{
    auto* box = new QCheckBox;
    addKeyRow(*m_form, workspace().guide(), box, key, title, help);
    connect(box, &QCheckBox::clicked, this, [this, member, title](bool isOn) {
        workspace().editKernel(title, [&](Kernel& kernel) { kernel.*member = isOn; });
    });
    return box;
}

void LaunchEditor::addWaiting()
{
    Guide& guide = workspace().guide();
    m_cooperative =
        addSwitch("cooperative", &Kernel::cooperative, tr("Cooperative"),
                  tr("A cooperative launch starts only when all its blocks fit at once. CUDA refuses a grid "
                     "that could never fit: one of more blocks than this."));
    m_waitsFor = new QPushButton;
    m_waitsFor->setMenu(new QMenu(m_waitsFor));
    addKeyRow(*m_form, guide, m_waitsFor, "waits_for", tr("Waits for"),
              tr("Its blocks hold their SMs and do nothing until every block of these kernels has started. A kernel "
                 "with a barrier across its whole grid waits for itself."));
    connect(m_waitsFor->menu(), &QMenu::aboutToShow, this, &LaunchEditor::listKernelsToAwait);

    m_dependent = addSwitch("dependent_launch", &Kernel::dependentLaunch, tr("Dependent"),
                            tr("With dependent launch, its blocks get their places while the kernel before it in its "
                               "stream still runs. This "
                               "shortens the gap between the two. It needs compute capability 9.0."));
    m_trigger = new QuantityBox(QuantityBox::Unit::Time);
    m_trigger->setSpecialValueText(tr("its end"));
    addKeyRow(
        *m_form, guide, m_trigger, "trigger_us", tr("Triggers at"),
        tr("How far into its own time a block lets the next kernel's dependent launch be placed. For \"its end\", "
           "go below 0."));
    connect(m_trigger, &QuantityBox::edited, this, [this](qint64 timeNs) {
        workspace().editKernel(tr("Trigger"), [&](Kernel& kernel) {
            kernel.triggerNs = timeNs < 0 ? std::nullopt : std::optional<Nanoseconds>(timeNs);
        });
    });
}

void LaunchEditor::addBlockFields()
{
    Guide& guide = workspace().guide();
    m_warpgroups = new QLineEdit;
    m_warpgroups->setPlaceholderText(QStringLiteral("40 232 232"));
    addKeyRow(*m_form, guide, m_warpgroups, "warpgroup_regs", tr("setmaxnreg"),
              tr("The registers per thread that each warpgroup of 128 threads sets for itself, with spaces between "
                 "them. Together they must not need more than the block got at its launch."));
    connect(m_warpgroups, &QLineEdit::editingFinished, this, &LaunchEditor::applyWarpgroups);

    const QString title = tr("Tensor memory");
    m_tensorMemory = new KnobControl(QStringLiteral("tmem_columns"), title,
                                     tr("The columns of tensor memory that one block allocates, on Blackwell."),
                                     QuantityBox::Unit::Count);
    m_form->addRow(m_tensorMemory);
    Spotlight::of(workspace()).addControl(*m_tensorMemory, KernelFigure::TensorMemory);
    guide.addAnchor("tmem_columns", m_tensorMemory);
    guide.lockWith("tmem_columns", m_tensorMemory);
    connect(m_tensorMemory, &KnobControl::dragFinished, &workspace().document(), &Document::endDrag);
    connect(m_tensorMemory, &KnobControl::edited, this, [this, title](qint64 columns, bool dragging) {
        workspace().editKernel(
            title, [&](Kernel& kernel) { kernel.tmemColumns = static_cast<int>(columns); },
            dragging ? Document::Step::Drag : Document::Step::Single);
    });
}

/// Of a long list, the kernels near the selected one and those that it already waits for.
void LaunchEditor::listKernelsToAwait()
{
    const Scenario& scenario = workspace().scenario();
    const int selected = workspace().selectedKernel();
    QMenu& menu = *m_waitsFor->menu();
    menu.clear();
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        const std::string& name = scenario.kernels[index].name;
        const bool isAwaited = std::ranges::count(workspace().kernel().waitsFor, name) > 0;
        if (!isAwaited && std::abs(index - selected) >= limits::awaitedKernels / 2)
            continue;
        const std::string label = kernelLabel(name, 40);
        const Text words = index == selected ? Text("{} (its own blocks)", label) : Text::verbatim(label);
        QAction* action = menu.addAction(menuText(toQString(words)), this, [this, selected, index, isAwaited] {
            workspace().document().edit(tr("Waits for"),
                                        [&](Scenario& edited) { setWaitsFor(edited, selected, index, !isAwaited); });
        });
        action->setCheckable(true);
        action->setChecked(isAwaited);
        action->setEnabled(isAwaited || countOf(workspace().kernel().waitsFor) < limits::awaitedKernels);
    }
}

void LaunchEditor::applyWarpgroups()
{
    if (!m_warpgroups->isModified())
        return;
    m_warpgroups->setModified(false);
    const std::string typed = m_warpgroups->text().trimmed().toStdString();
    invalidate();
    const Result<std::vector<int>> counts = catchError([&] {
        Kernel read;
        const Json value = typed.empty() ? Json::array() : typedValue(typed, TypedAs::Counts);
        readField(*findKernelField("warpgroup_regs"), JsonField(value), read);
        return read.warpgroupRegs;
    });
    if (!counts)
        return showBoxMessage(*m_warpgroups, counts.error().message());
    workspace().editKernel(m_warpgroups->accessibleName(), [&](Kernel& kernel) { kernel.warpgroupRegs = *counts; });
}

void LaunchEditor::refresh()
{
    const Gpu gpu = workspace().kernelGpu();
    const Kernel& kernel = workspace().kernel();
    m_cooperative->setChecked(kernel.cooperative);
    m_cooperative->setText(toQString(Text::meaning("blocks of a cooperative launch", "up to {}",
                                                   cooperativeLimit(gpu, kernel, occupancyOf(gpu, kernel)))));
    QStringList awaited;
    for (const std::string& name : kernel.waitsFor)
        awaited << (name == kernel.name ? tr("itself") : toQString(kernelLabel(name, 12)));
    m_waitsFor->setText(awaited.isEmpty()    ? tr("no kernel")
                        : awaited.size() > 1 ? toQString(plural(awaited.size(), "{} kernel", "{} kernels"))
                                             : menuText(awaited[0]));
    m_dependent->setChecked(kernel.dependentLaunch);
    m_trigger->display(kernel.triggerNs.value_or(-1), -1, limits::statedTimeNs);
    QStringList counts;
    for (const int regs : kernel.warpgroupRegs)
        counts << QString::number(regs);
    m_warpgroups->setText(counts.join(u' '));
    m_tensorMemory->setVisible(gpu.tmemColumnsPerSm + kernel.tmemColumns > 0 &&
                               !workspace().guide().isHidden("tmem_columns"));
    KnobState columns = tensorMemoryKnobState(gpu, kernel);
    columns.color = kernelColor(workspace().scenario().markOf(workspace().selectedKernel()));
    m_tensorMemory->display(columns);
}

} // namespace warpfit
