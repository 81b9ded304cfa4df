#include "widgets/warps/pattern_editor.h"

#include "model/scenario/pattern_json.h"
#include "widgets/common/strings.h"
#include "widgets/controls/cliff_slider.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

namespace warpfit {
namespace {

/// A preset names the step alone, and leaves the settings of the experiment as they are.
Pattern withSettingsOf(Pattern step, const Pattern& other)
{
    step.warps = other.warps;
    step.loadCycles = other.loadCycles;
    return step;
}

/// A kernel's work decides its step, but for the elements side by side where its latency is estimated.
bool hasASay(int Pattern::*member, const WarpWorkload& workload)
{
    if (workload.timed)
        return member == &Pattern::warps ||
               (member == &Pattern::independent && !workload.timed->kernel.work->latencyNs);
    return member != &Pattern::loadCycles || workload.pattern.memory != MemoryUse::None;
}

} // namespace

PatternEditor::PatternEditor(QWidget* parent)
    : QWidget(parent), m_layout(new QGridLayout(this)), m_preset(new QComboBox), m_memory(new QComboBox),
      m_barrier(new QCheckBox(tr("Barrier"))), m_ownWarps(new QCheckBox(tr("Set warps")))
{
    setObjectName(QStringLiteral("pattern"));
    m_preset->setObjectName(QStringLiteral("base"));
    m_preset->setAccessibleName(tr("Instruction pattern"));
    m_preset->setPlaceholderText(tr("A pattern of your own"));
    for (const NamedPattern& named : namedPatterns())
        m_preset->addItem(toQString(Text(named.title)));
    m_memory->setObjectName(QStringLiteral("memory"));
    m_memory->setAccessibleName(tr("Memory use of a step"));
    m_memory->addItems({tr("No memory"), tr("Load", "from memory"), tr("Load and store")});
    m_barrier->setObjectName(QStringLiteral("barrier"));
    m_barrier->setAccessibleName(m_barrier->text());
    m_barrier->setToolTip(tr("End each step with __syncthreads()"));
    m_ownWarps->setObjectName(QStringLiteral("set_warps"));
    m_ownWarps->setAccessibleName(m_ownWarps->text());
    m_ownWarps->setToolTip(tr("Choose how many warps the SM holds. Otherwise the kernel's sliders decide."));

    m_layout->setContentsMargins({});
    m_layout->setVerticalSpacing(4);
    m_layout->setColumnStretch(1, 1);
    m_layout->setColumnMinimumWidth(2, fontMetrics().horizontalAdvance(QStringLiteral("00000")));
    m_layout->addWidget(m_preset, 0, 0, 1, 3);
    m_layout->addWidget(m_barrier, 1, 0);
    m_layout->addWidget(m_memory, 1, 1, 1, 2);
    addCount(nullptr, QStringLiteral("arithmetic"), tr("FMAs per step"),
             tr("The multiply-adds on each element between two loads. Each needs the result of the one before."),
             &Pattern::arithmetic, 0, maxArithmetic);
    addCount(nullptr, QStringLiteral("independent"), tr("Independent", "elements of a thread"),
             tr("The elements that one thread works on together. Their instructions do not wait for each other."),
             &Pattern::independent, 1, maxIndependent);
    addCount(nullptr, QStringLiteral("branch_lanes"), tr("if (lane < n)"),
             tr("Puts the FMAs in a branch. Lanes below n run the if side, and the others run the else side."),
             &Pattern::branchLanes, 0, warpSize);
    addCount(nullptr, QStringLiteral("load_cycles"), tr("Load cycles"),
             tr("How many cycles a load takes. At the far left, the GPU's own figure is used."), &Pattern::loadCycles,
             0, maxLoadCycles);
    addCount(m_ownWarps, QStringLiteral("warps"), tr("Resident warps"), m_ownWarps->toolTip(), &Pattern::warps, 1,
             maxPatternWarps);

    connect(m_preset, &QComboBox::activated, this, &PatternEditor::choosePreset);
    connect(m_memory, &QComboBox::activated, this, [this](int index) {
        Pattern pattern = m_pattern;
        pattern.memory = static_cast<MemoryUse>(index);
        request(pattern);
    });
    connect(m_barrier, &QCheckBox::clicked, this, [this](bool on) {
        Pattern pattern = m_pattern;
        pattern.barrier = on;
        request(pattern);
    });
    connect(m_ownWarps, &QCheckBox::clicked, this, [this](bool on) {
        Pattern pattern = m_pattern;
        pattern.warps = on ? std::max(1, m_residentWarps) : 0;
        request(pattern);
    });
}

void PatternEditor::addCount(QWidget* label, const QString& key, const QString& title, const QString& help,
                             int Pattern::*member, int min, int max)
{
    auto* slider = new CliffSlider;
    slider->setObjectName(key);
    slider->setAccessibleName(title);
    slider->setToolTip(plainTip(help));
    slider->setRange(min, max);
    QLabel* value = plainLabel();
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const int row = m_layout->rowCount();
    label = label != nullptr ? label : plainLabel(title);
    m_layout->addWidget(label, row, 0);
    m_layout->addWidget(slider, row, 1);
    m_layout->addWidget(value, row, 2);
    m_counts.push_back({key, member, label, slider, value});
    connect(slider, &QSlider::valueChanged, this, [this, slider, member](int count) {
        Pattern pattern = m_pattern;
        pattern.*member = count;
        request(pattern, slider->isSliderDown());
    });
    connect(slider, &QSlider::sliderReleased, this, &PatternEditor::dragFinished);
}

std::vector<std::pair<QString, QWidget*>> PatternEditor::controls() const
{
    std::vector<std::pair<QString, QWidget*>> all{{"base", m_preset}, {"memory", m_memory}, {"barrier", m_barrier}};
    for (const Count& count : m_counts)
        all.emplace_back(count.key, count.slider);
    all.emplace_back("warps", m_ownWarps);
    return all;
}

void PatternEditor::choosePreset(int index)
{
    request(withSettingsOf(namedPatterns()[index].pattern, m_pattern));
}

void PatternEditor::request(Pattern pattern, bool dragging)
{
    if (pattern.memory == MemoryUse::None)
        pattern.arithmetic = std::max(1, pattern.arithmetic);
    emit edited(pattern, dragging);
}

void PatternEditor::display(const WarpWorkload& workload, const QColor& color)
{
    m_pattern = workload.pattern;
    m_residentWarps = workload.warps;
    const auto& presets = namedPatterns();
    const auto preset = std::ranges::find(presets, withSettingsOf(m_pattern, {}), &NamedPattern::pattern);
    m_preset->setCurrentIndex(preset == presets.end() ? -1 : static_cast<int>(preset - presets.begin()));
    m_memory->setCurrentIndex(static_cast<int>(m_pattern.memory));
    m_barrier->setChecked(m_pattern.barrier);
    m_ownWarps->setChecked(m_pattern.warps > 0);
    for (QWidget* choice : std::initializer_list<QWidget*>{m_preset, m_memory, m_barrier})
        choice->setVisible(!workload.timed);
    for (const Count& count : m_counts) {
        displayCount(count, workload);
        count.slider->setColor(color);
        for (QWidget* part : std::initializer_list<QWidget*>{count.label, count.slider, count.value})
            part->setVisible(hasASay(count.member, workload));
    }
}

void PatternEditor::displayCount(const Count& count, const WarpWorkload& workload)
{
    const QSignalBlocker quiet(count.slider);
    const int value = count.member == &Pattern::warps ? workload.warps : m_pattern.*count.member;
    if (count.member == &Pattern::warps) {
        count.slider->setRange(workload.warpStep(), workload.maxWarps);
        count.slider->setSingleStep(workload.warpStep());
    }
    if (count.member == &Pattern::arithmetic)
        count.slider->setMinimum(m_pattern.memory == MemoryUse::None ? 1 : 0);
    count.slider->setValue(value);
    count.value->setText(QString::number(value));
    if (value == 0 && count.member == &Pattern::branchLanes)
        count.value->setText(tr("off"));
    if (value == 0 && count.member == &Pattern::loadCycles)
        count.value->setText(tr("GPU's", "own load latency"));
}

} // namespace warpfit
