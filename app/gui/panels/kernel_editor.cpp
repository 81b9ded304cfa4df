#include "app/gui/panels/kernel_editor.h"

#include "app/gui/code/kernel_code_panel.h"
#include "app/gui/code/shape_field.h"
#include "app/gui/panels/form_parts.h"
#include "app/gui/panels/knob_states.h"
#include "app/gui/panels/launch_editor.h"
#include "app/gui/panels/work_editor.h"
#include "model/base/limits.h"
#include "model/base/typed_value.h"
#include "model/placement/rules.h"
#include "model/scenario/editing.h"
#include "widgets/code/spotlight.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/controls/box_message.h"
#include "widgets/controls/count_box.h"

#include <QEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QTimer>
#include <QToolButton>

namespace warpfit {
namespace {

/// As tall as the controls in it where there is room. Otherwise they scroll, and the code below stays in sight.
class ControlsArea final : public QScrollArea {
public:
    explicit ControlsArea(QWidget* controls)
    {
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        setWidgetResizable(true);
        setWidget(controls);
    }

    QSize sizeHint() const override
    {
        const QSize hint = widget()->sizeHint();
        return {0, widget()->hasHeightForWidth() ? widget()->heightForWidth(width()) : hint.height()};
    }
    QSize minimumSizeHint() const override { return {}; }

    /// From its top, once the layout has made room for it.
    void bringIntoSight(const QWidget& unfolded)
    {
        QTimer::singleShot(
            0, this, [this, &unfolded] { verticalScrollBar()->setValue(unfolded.y() - 2 * fontMetrics().height()); });
    }

protected:
    bool event(QEvent* event) override
    {
        if ((event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize) &&
            std::exchange(m_wantedHeight, sizeHint().height()) != m_wantedHeight)
            updateGeometry();
        return QScrollArea::event(event);
    }

private:
    int m_wantedHeight = 0;
};

} // namespace

KernelEditor::KernelEditor(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_more(new QWidget)
{
    setAutoFillBackground(false);
    setBackgroundRole(QPalette::Window);
    const int em = fontMetrics().height();
    auto* controls = new QWidget;
    auto* column = new QVBoxLayout(controls);
    column->setContentsMargins({});
    column->setSpacing(em / 3);
    addMainKnobs(*column);
    auto* rare = new QVBoxLayout(m_more);
    rare->setContentsMargins({});
    rare->setSpacing(em * 2 / 3);
    column->addWidget(new WorkEditor(workspace, *m_more));

    m_fold = foldButton(QStringLiteral("more"), tr("Stream, timing and more"), *m_more);
    auto* sharing = new LaunchEditor(workspace);
    m_sharingFold = foldButton(QStringLiteral("sharing"), tr("Sharing the GPU"), *sharing);
    for (QWidget* part : std::initializer_list<QWidget*>{m_fold, m_more, m_sharingFold, sharing})
        column->addWidget(part);
    column->addStretch();
    auto* area = new ControlsArea(controls);
    connect(m_fold, &QToolButton::toggled, this, &KernelEditor::invalidate);
    connect(m_sharingFold, &QToolButton::toggled, area, [area, sharing](bool open) {
        if (open)
            area->bringIntoSight(*sharing);
    });
    addLaunchFields(*rare);
    addRareKnobs(*rare);

    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(em / 4);
    whole->addWidget(area);
    whole->addWidget(new KernelCodePanel(workspace), 1);
    // For when a lesson hides the code.
    whole->addStretch();

    Guide& guide = workspace.guide();
    guide.hideWith("more", m_fold);
    connect(&guide, &Guide::unfoldRequested, this, [this](bool opensRare, bool opensSharing) {
        m_fold->setChecked(opensRare);
        m_sharingFold->setChecked(opensSharing);
        invalidate();
    });
    // Last, so that the controls which come back are there to be refreshed.
    connect(&guide, &Guide::changed, this, &KernelEditor::invalidate);
}

KnobControl* KernelEditor::addKnob(QVBoxLayout& column, const char* key, KernelFigure figure, const QString& title,
                                   const QString& help, QuantityBox::Unit unit, const Reader& read, const Setter& set)
{
    auto* control = new KnobControl(key, title, help, unit);
    column.addWidget(control);
    m_knobs.emplace_back(control, read);
    Spotlight::of(workspace()).addControl(*control, figure);
    Guide& guide = workspace().guide();
    guide.addAnchor(key, control);
    guide.hideWith(key, control);
    // The knob as a whole is enabled by its range.
    guide.lockWith(key, &control->slider());
    guide.lockWith(key, &control->box());
    connect(control, &KnobControl::edited, this, [=, this](qint64 value, bool dragging) {
        workspace().editKernel(
            title,
            [&](Kernel& kernel) {
                set(kernel, value);
                markStated(kernel, key);
            },
            dragging ? Document::Step::Drag : Document::Step::Single);
    });
    connect(control, &KnobControl::dragFinished, &workspace().document(), &Document::endDrag);
    return control;
}

ShapeField* KernelEditor::keepSides(KnobControl& control)
{
    auto* field = new ShapeField(control.box());
    connect(field, &ShapeField::sidesEdited, &control, [&control](qint64 count) { emit control.edited(count, false); });
    return field;
}

void KernelEditor::addMainKnobs(QVBoxLayout& column)
{
    const auto addResource = [&](Knob knob, const char* key, KernelFigure figure, const QString& title,
                                 const QString& help, QuantityBox::Unit unit) {
        return addKnob(
            column, key, figure, title,
            help + u'\n' +
                tr("The numbers under the slider say how many blocks fit in one SM. Page Up and Page Down jump to the "
                   "next value where that changes."),
            unit, [knob](const Gpu& gpu, const Kernel& kernel) { return resourceKnobState(gpu, kernel, knob); },
            [this, knob](Kernel& kernel, qint64 value) {
                setKnob(kernel, knob, static_cast<int>(value));
                if (knob == Knob::Threads)
                    kernel.threads = m_blockShape->shapeFor(value);
            });
    };
    m_blockShape = keepSides(*addResource(
        Knob::Threads, "threads", KernelFigure::Threads, tr("Threads per block"),
        tr("A block runs on one SM, in warps of 32 threads. For a 2-D block, type its sides, such as 16x16."),
        QuantityBox::Unit::Shape));
    addResource(Knob::Registers, "regs", KernelFigure::Registers, tr("Registers per thread"),
                tr("The compiler chooses this number, and \"nvcc -Xptxas -v\" prints it."), QuantityBox::Unit::Count);
    addResource(Knob::Shared, "dynamic_smem", KernelFigure::Shared, tr("Shared memory"),
                tr("The shared memory of one block, static and dynamic together. Type a size such as 48K or 30740 B."),
                QuantityBox::Unit::Bytes);
    KnobControl* grid = addKnob(
        column, "grid", KernelFigure::Grid, tr("Blocks in the grid"),
        tr("The marks under the slider are waves. One wave is as many blocks as the whole GPU holds at once. At the "
           "far left, the grid is always one wave. For a 2-D grid, type its sides, such as 64x64."),
        QuantityBox::Unit::Shape, gridKnobState, [this](Kernel& kernel, qint64 blocks) {
            kernel.grid = blocks == 0 ? std::nullopt : std::optional(m_gridShape->typedShapeFor(blocks));
        });
    grid->box().setSpecialValueText(tr("1 wave"));
    m_gridShape = keepSides(*grid);
}

void KernelEditor::addRareKnobs(QVBoxLayout& column)
{
    m_carveout = addKnob(column, "carveout", KernelFigure::Carveout, tr("Carve-out, %"),
                         tr("Shared memory and the L1 cache are two parts of one memory in the SM. The carve-out says "
                            "how large the kernel would like the shared part to be."),
                         QuantityBox::Unit::Count, carveoutKnobState, [](Kernel& kernel, qint64 percent) {
                             kernel.carveoutPercent =
                                 percent < 0 ? std::nullopt : std::optional(static_cast<int>(percent));
                         });
    m_carveout->box().setSpecialValueText(tr("driver's", "carve-out"));
    addKnob(column, "static_smem", KernelFigure::Shared, tr("Static shared"),
            tr("The part of the shared memory that has a fixed size in the code."), QuantityBox::Unit::Bytes,
            staticSharedKnobState,
            [](Kernel& kernel, qint64 bytes) { kernel.staticSharedBytes = static_cast<int>(bytes); });
    addKnob(column, "barriers", KernelFigure::Barriers, tr("Barriers"),
            tr("The number of named barriers that a block uses. __syncthreads() uses one. From compute capability 9.0, "
               "barriers can limit the blocks per SM."),
            QuantityBox::Unit::Count, barriersKnobState,
            [](Kernel& kernel, qint64 count) { kernel.barriers = static_cast<int>(count); });
    addKnob(column, "cluster", KernelFigure::Cluster, tr("Blocks per cluster"),
            tr("The blocks of a cluster start together, on SMs that are near each other. Clusters need compute "
               "capability 9.0."),
            QuantityBox::Unit::Shape, clusterKnobState,
            [](Kernel& kernel, qint64 blocks) { kernel.cluster = {blocks}; });
}

void KernelEditor::addLaunchFields(QVBoxLayout& column)
{
    auto* form = new QFormLayout;
    column.addLayout(form);
    const auto addField = [&](QWidget* field, const char* key, const QString& title, const QString& help) {
        addKeyRow(*form, workspace().guide(), field, key, title, help);
    };
    const auto editScenario = [this](const QString& label, void (*set)(Scenario&, int, int)) {
        return [this, label, set](int value) {
            workspace().document().edit(
                label, [&](Scenario& scenario) { set(scenario, workspace().selectedKernel(), value); });
        };
    };
    m_stream = new CountBox;
    m_stream->setRange(defaultStream, std::numeric_limits<int>::max());
    m_stream->setSpecialValueText(tr("legacy default"));
    m_stream->setPrefix(tr("label ", "before a stream's number"));
    m_stream->setKeyboardTracking(false);
    addField(m_stream, "stream", tr("Stream"),
             tr("Kernels with the same label are in one stream, and run one after another. Each label is a "
                "non-blocking stream, even label 0. For CUDA's legacy default stream, go below 0."));
    connect(m_stream, &QSpinBox::valueChanged, this, editScenario(tr("Stream"), setStream));

    Spotlight::of(workspace()).addControl(*form->labelForField(m_stream), KernelFigure::Stream);

    m_priority = new CountBox;
    m_priority->setKeyboardTracking(false);
    addField(m_priority, "priority", tr("Priority"), {});
    connect(m_priority, &QSpinBox::valueChanged, this, editScenario(tr("Priority"), setStreamPriority));

    m_launch = new QuantityBox(QuantityBox::Unit::Time);
    addField(m_launch, "launch_us", tr("Launched at"), tr("The time at which the CPU launches the kernel."));
    connect(m_launch, &QuantityBox::edited, this, [this](qint64 timeNs) {
        workspace().editKernel(tr("Launch time"), [&](Kernel& kernel) {
            kernel.launchNs = timeNs;
            markStated(kernel, "launch_us");
        });
    });

    m_blockTimes = new QLineEdit;
    m_blockTimes->setAccessibleDescription(tr("Microseconds, with spaces between several"));
    addField(m_blockTimes, "block_us", tr("Block time, µs"),
             tr("How long a block runs, such as 250 or 3 ms. If blocks differ, type several times with spaces "
                "between them. The blocks take these times in turn."));
    m_blockTimesLabel = form->labelForField(m_blockTimes);
    connect(m_blockTimes, &QLineEdit::editingFinished, this, &KernelEditor::applyBlockTimes);
}

void KernelEditor::applyBlockTimes()
{
    if (!m_blockTimes->isModified())
        return;
    m_blockTimes->setModified(false);
    const std::string typed = m_blockTimes->text().toStdString();
    // The field then shows how it was read; or, like the boxes, goes back to what it held.
    invalidate();
    const TypedNumbers read = splitTyped(typed, TypedAs::Times);
    std::vector<Nanoseconds> times;
    for (const std::string& word : read.numbers.empty() ? std::vector{typed} : read.numbers) {
        const Result<double> timeUs = boxNumber(word, TypedAs::Time);
        if (!timeUs)
            return showBoxMessage(*m_blockTimes,
                                  word == typed && !read.reading.empty() ? read.reading : timeUs.error().message());
        if (*timeUs < 0 || *timeUs > toMicroseconds(limits::statedTimeNs))
            return showBoxMessage(*m_blockTimes, outOfRangeText(toQString(word), QStringLiteral("1 ns"),
                                                                toQString(formatDuration(limits::statedTimeNs))));
        times.push_back(std::max<Nanoseconds>(1, qRound64(1000 * *timeUs)));
    }
    workspace().editKernel(tr("Block time"), [&](Kernel& kernel) {
        kernel.blockNs = times;
        markStated(kernel, "block_us");
    });
}

void KernelEditor::refresh()
{
    const Scenario& scenario = workspace().scenario();
    const Gpu gpu = workspace().kernelGpu();
    const Kernel& kernel = workspace().kernel();
    // A beginner sees this fold only inside the other.
    m_sharingFold->setVisible(!workspace().guide().isHidden("more") &&
                              (m_fold->isChecked() || m_sharingFold->isChecked() || LaunchEditor::isUsedIn(scenario)));
    m_carveout->setHidden(gpu.textbook || workspace().guide().isHidden("carveout"));
    m_blockShape->display(kernel.threads);
    m_gridShape->display(kernel.grid.value_or(Dim3{0}));
    for (const auto& [control, read] : m_knobs) {
        if (!control->isVisibleTo(this))
            continue;
        KnobState state = read(gpu, kernel);
        state.color = kernelColor(scenario.markOf(workspace().selectedKernel()));
        if (const std::string key = control->objectName().toStdString(); kernel.missing.contains(key))
            state.label = assumedLabel(key, control->title());
        control->setEnabled(state.sliderMax > state.min || state.value != state.min);
        control->display(state);
    }
    if (m_more->isHidden())
        return;
    const QSignalBlocker quietStream(m_stream);
    const QSignalBlocker quietPriority(m_priority);
    m_stream->setValue(kernel.stream);
    const bool hasPriority = kernel.stream != defaultStream;
    m_priority->setRange(hasPriority ? placementRules(gpu).highestPriority : 0, 0);
    m_priority->setValue(effectivePriority(gpu, kernel));
    m_priority->setSpecialValueText(hasPriority ? QString() : tr("none", "priority"));
    m_priority->setToolTip(plainTip(
        toQString(hasPriority ? Text("This is the priority of the whole stream. {} A running block is never stopped.",
                                     priorityRangeText(gpu))
                              : Text("The default stream cannot be given a priority. Choose a numbered stream."))));
    m_launch->display(kernel.launchNs, 0, limits::statedTimeNs);
    // A host program's steps say when.
    m_launch->setEnabled(scenario.host.empty() && !workspace().guide().isLocked("launch_us"));
    for (QWidget* part : {static_cast<QWidget*>(m_blockTimes), m_blockTimesLabel})
        part->setVisible(!kernel.work && !workspace().guide().isHidden("block_us"));
    QStringList times;
    for (const Nanoseconds timeNs : kernel.blockNs)
        times << toQString(formatDecimal(toMicroseconds(timeNs), 3));
    m_blockTimes->setMaxLength(std::numeric_limits<int>::max());
    m_blockTimes->setText(times.join(u' '));
}

} // namespace warpfit
