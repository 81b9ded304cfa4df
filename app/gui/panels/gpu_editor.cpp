#include "app/gui/panels/gpu_editor.h"

#include "model/base/typed_value.h"
#include "model/base/words.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_fields.h"
#include "model/gpu/gpu_json.h"
#include "model/gpu/peak_rates.h"
#include "model/gpu/textbook.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/editing.h"
#include "model/speed/block_cost.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/controls/quantity_box.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

/// Commas or spaces separate the values.
Json typedList(const QString& text)
{
    const QStringList values =
        toQString(withHalfWidthCharacters(text.toStdString())).replace(u',', u' ').split(u' ', Qt::SkipEmptyParts);
    return parseJson('[' + values.join(u',').toStdString() + ']').value_or(text.toStdString());
}

/// After the count of SMs and the threads per SM.
constexpr std::array mainLimits{&Gpu::maxBlocksPerSm, &Gpu::regsPerSm, &Gpu::sharedBytesPerSm};

const GpuField& gpuFieldOf(int Gpu::*member)
{
    return *std::ranges::find(gpuFields(), member, &GpuField::member);
}

} // namespace

GpuEditor::GpuEditor(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument, parent), m_main(new QFormLayout),
      m_message(new BoundedLabel(3, QPalette::PlaceholderText))
{
    setObjectName(QStringLiteral("gpu-editor"));
    auto* others = new QWidget;
    auto* columns = new QHBoxLayout(others);
    columns->setContentsMargins({});
    columns->setSpacing(24);
    for (QFormLayout*& form : m_forms) {
        columns->addLayout(form = new QFormLayout);
        form->setVerticalSpacing(4);
    }
    m_main->setVerticalSpacing(4);
    m_main->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    addMainRows();
    addOtherRows();

    // The window's own shortcuts do not reach a dialog.
    QUndoStack& history = workspace.document().history();
    addAction(tr("Undo"), QKeySequence::Undo, this, [&history] {
        finishTyping();
        history.undo();
    });
    addAction(tr("Redo"), &history, &QUndoStack::redo)
        ->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});

    auto* reset = new QPushButton(tr("Back to the real limits"));
    reset->setAutoDefault(false);
    connect(reset, &QPushButton::clicked, this, [&workspace] {
        workspace.document().edit(tr("Reset GPU"),
                                  [](Scenario& scenario) { chooseGpu(scenario, findGpu(scenario.gpu.id).value()); });
    });
    m_displays.emplace_back([reset](const Gpu& gpu) { reset->setEnabled(isModified(withTextbook(gpu, false))); });
    m_message->setMinimumWidth(20 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_main);
    layout->addWidget(foldButton(others), 0, Qt::AlignLeft);
    layout->addWidget(others);
    layout->addWidget(m_message);
    layout->addWidget(reset, 0, Qt::AlignRight);
}

QWidget* GpuEditor::foldButton(QWidget* folded)
{
    auto* fold = new QToolButton;
    fold->setObjectName(QStringLiteral("other-limits"));
    fold->setText(tr("Other limits and peak rates"));
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold->setArrowType(Qt::RightArrow);
    fold->setAutoRaise(true);
    fold->setCheckable(true);
    folded->hide();
    connect(fold, &QToolButton::toggled, this, [fold, folded](bool open) {
        fold->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
        folded->setVisible(open);
    });
    return fold;
}

/// The five figures that a textbook's exercise states.
void GpuEditor::addMainRows()
{
    addLimitRow(gpuFieldOf(&Gpu::sms), m_main);
    const GpuField& warps = gpuFieldOf(&Gpu::maxWarpsPerSm);
    auto* threads = new QuantityBox(QuantityBox::Unit::Count);
    threads->setSingleStep(warpSize);
    addRow(
        "max_threads_per_sm", phrase("Threads per SM"), threads,
        [threads, &warps](const Gpu& gpu) {
            threads->display(qint64{warpSize} * gpu.maxWarpsPerSm, qint64{warpSize} * warps.min,
                             qint64{warpSize} * warps.max);
        },
        m_main);
    connect(threads, &QuantityBox::edited, this, [this, &warps](qint64 count) {
        if (count % warpSize == 0)
            return setLimit(warps.key, count / warpSize);
        refresh();
        m_message->setText(toQString(Text("An SM holds whole warps of 32 threads. Give a multiple of 32, such as {}.",
                                          count / warpSize * warpSize)));
    });
    for (const auto member : mainLimits)
        addLimitRow(gpuFieldOf(member), m_main);
}

void GpuEditor::addLimitRow(const GpuField& field, QFormLayout* form)
{
    auto* box = new QuantityBox(field.isBytes ? QuantityBox::Unit::Bytes : QuantityBox::Unit::Count);
    addRow(
        field.key, field.label, box,
        [box, &field](const Gpu& gpu) { box->display(gpu.*field.member, field.min, field.max); }, form);
    connect(box, &QuantityBox::edited, this, [this, &field](qint64 value) { setLimit(field.key, value); });
}

void GpuEditor::addOtherRows()
{
    auto* name = new QLineEdit;
    addRow("name", phrase("Name"), name, [name](const Gpu& gpu) { name->setText(toQString(gpu.name)); });
    connect(name, &QLineEdit::editingFinished, this, [this, name] { setLimit("name", name->text().toStdString()); });
    for (const GpuField& field : gpuFields()) {
        if (field.member != &Gpu::sms && std::ranges::count(mainLimits, field.member) == 0)
            addLimitRow(field, nullptr);
    }
    const auto addTyped = [this](const auto& field, Json (*read)(const QString&), QFormLayout* form) {
        auto* edit = new QLineEdit;
        addRow(
            field.key, field.label, edit,
            [edit, &field](const Gpu& gpu) {
                edit->setText(toQString(jsonLine(gpu.*field.member)).remove(u'[').remove(u']'));
                edit->setCursorPosition(0);
            },
            form);
        connect(edit, &QLineEdit::editingFinished, this, [=, this, &field] {
            if (edit->isModified())
                setLimit(field.key, read(edit->text()));
        });
    };
    for (const GpuListField& field : gpuListFields())
        addTyped(field, typedList, nullptr);
    addConnectionsRow();
    m_forms.back()->addRow(hintLabel(tr("Peak rates, for kernels that state their work:")));
    for (const GpuRateField& field : gpuRateFields())
        addTyped(
            field, [](const QString& text) { return typedValue(text.toStdString(), TypedAs::Number); }, m_forms.back());
    addPeaksLabel();
}

/// The program's setting and not the GPU's, so it stays when another GPU is chosen.
void GpuEditor::addConnectionsRow()
{
    auto* box = new QuantityBox(QuantityBox::Unit::Count);
    box->setToolTip(plainTip(tr("CUDA_DEVICE_MAX_CONNECTIONS: the hardware queues that the streams share. With more "
                                "streams than queues, a kernel can wait behind another stream's. CUDA's default is %1.")
                                 .arg(defaultConnections)));
    addRow("connections", phrase("Connections (queues for streams)"), box,
           [this, box](const Gpu&) { box->display(workspace().scenario().connections, 1, maxConnections); });
    connect(box, &QuantityBox::edited, this, [this](qint64 count) {
        workspace().document().edit(tr("Connections"),
                                    [&](Scenario& scenario) { scenario.connections = static_cast<int>(count); });
    });
}

/// As a data sheet gives them, to check the rates against.
void GpuEditor::addPeaksLabel()
{
    QLabel* peaks = hintLabel();
    peaks->setObjectName(QStringLiteral("peaks"));
    m_forms.back()->addRow(peaks);
    m_displays.emplace_back([peaks](const Gpu& gpu) {
        std::vector<Text> units;
        for (int index = 0; index < countOf(mathUnitKeys); ++index) {
            const auto unit = static_cast<MathUnit>(index);
            if (const double tflops = peakTflops(gpu, flopsPerClock(gpu, unit)); tflops > 0)
                units.push_back(Text::meaning("TFLOP/s of a unit", "{} for {}",
                                              formatDecimal(tflops, tflops < 1 ? 3 : 1), unitText(unit)));
        }
        peaks->setText(toQString(Text("The whole GPU's TFLOP/s are {}.", listText(units))));
    });
}

void GpuEditor::addRow(const char* key, const char* label, QWidget* field,
                       const std::function<void(const Gpu&)>& display, QFormLayout* form)
{
    constexpr int rowsInFirstColumn = 11;
    const QString title = toQString(Text(label));
    QLabel* caption = plainLabel();
    field->setObjectName(key);
    field->setAccessibleName(title);
    if (form == nullptr)
        form = m_forms[m_forms[0]->rowCount() < rowsInFirstColumn ? 0 : 1];
    form->addRow(caption, field);
    m_displays.emplace_back([=](const Gpu& gpu) {
        caption->setText(gpu.unverified.contains(key) ? title + QStringLiteral(" *") : title);
        for (QWidget* part : {static_cast<QWidget*>(caption), field})
            part->setEnabled(!gpu.textbook || !isFinerRule(key));
        display(gpu);
    });
}

void GpuEditor::setLimit(const char* key, const Json& value)
{
    // Through the file's reader, so that the window can make no GPU that a saved file could not hold.
    const Gpu& current = workspace().scenario().gpu;
    Json json = isModified(current) ? gpuToJson(current) : Json{{"base", current.id}};
    if (std::string_view(key) == "sms")
        json.erase("sm_groups");
    json[key] = value;
    const Result<Gpu> gpu = catchError([&] { return readGpu(JsonField(json)); });
    if (gpu)
        workspace().document().edit(tr("Edit GPU"), [&](Scenario& scenario) { scenario.gpu = *gpu; });
    else
        m_message->setText(toQString(gpu.error().message()));
}

void GpuEditor::refresh()
{
    const Gpu& gpu = workspace().scenario().gpu;
    for (const auto& display : m_displays)
        display(gpu);
    const std::string capability = gpu.cc.str() + (gpu.unverified.contains("cc") ? " *" : "");
    m_message->setText(toQString(
        Text("{}, compute capability {}. A figure with * is assumed, or was not checked.", gpu.family, capability)));
}

} // namespace warpfit
