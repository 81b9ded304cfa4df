#include "widgets/gpu/chip_map.h"

#include "model/scenario/kernel_label.h"
#include "widgets/common/strings.h"
#include "widgets/gpu/chip_painting.h"

#include <QKeyEvent>

#include <map>
#include <numeric>
#include <utility>

namespace warpfit {
namespace {

std::vector<ChipSection> sectionsToDraw(const TraceIndex& index)
{
    const Scenario& scenario = index.scenario();
    const bool hasClusters =
        scenario.gpu.maxClusterSize > 1 &&
        std::ranges::any_of(scenario.kernels, [](const Kernel& kernel) { return kernel.clusterSize() > 1; });
    if (index.smCount() == scenario.gpu.sms && (hasClusters || !scenario.partitions.empty()))
        return chipSections(scenario, hasClusters);
    std::vector<int> sms(index.smCount());
    std::iota(sms.begin(), sms.end(), 0);
    return {{.groups = {sms}}};
}

} // namespace

ChipMap::ChipMap(QWidget* parent) : Canvas(parent)
{
    setObjectName(QStringLiteral("chip-map"));
    setAccessibleName(tr("Map of all SMs at the cursor's time"));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
}

void ChipMap::setTrace(std::shared_ptr<const TraceIndex> index)
{
    if (index == m_index)
        return;
    m_index = std::move(index);
    m_sections = m_index ? sectionsToDraw(*m_index) : std::vector<ChipSection>();
    m_laidOutFor = {};
    update();
}

void ChipMap::setCursorTime(Nanoseconds timeNs)
{
    m_cursorNs = timeNs;
    update();
}

void ChipMap::setMoveTime(Nanoseconds moveNs)
{
    m_moveNs = moveNs;
    update();
}

void ChipMap::setSelectedSm(int sm)
{
    m_selectedSm = sm;
    update();
}

const ChipLayout& ChipMap::chipLayout() const
{
    if (const std::pair key(size(), em()); std::exchange(m_laidOutFor, key) != key)
        m_layout = layOutChip(m_sections, QRectF(rect().adjusted(2, 2, -em() / 2, -2)), em());
    return m_layout;
}

std::vector<BlockMove> ChipMap::arrivals() const
{
    const std::vector<QRectF>& cells = chipLayout().cells;
    std::vector<BlockMove> moves;
    for (int sm = 0; sm < countOf(cells) && m_moveNs > 0; ++sm) {
        const SmInMotion motion = smInMotion(*m_index, sm, m_cursorNs, m_moveNs, slotsOfCell(cells[sm], em()));
        moves.insert(moves.end(), motion.arriving.begin(), motion.arriving.end());
    }
    return moves;
}

int ChipMap::markedSm() const
{
    const int sm = m_hoveredSm >= 0 ? m_hoveredSm : m_selectedSm;
    const bool matters = hasFocus() || !chipLayout().closeUp.isEmpty();
    return matters && sm < countOf(chipLayout().cells) ? sm : -1;
}

int ChipMap::smOrCloseUpAt(QPointF point) const
{
    return chipLayout().closeUp.contains(point) ? markedSm() : chipLayout().smAt(point);
}

QString ChipMap::describeAt(QPointF point) const
{
    if (chipLayout().l2.contains(point))
        return tr("All SMs share the L2 cache. It stands between them and DRAM.");
    if (chipLayout().dram.contains(point))
        return tr("DRAM is the GPU's main memory, beside the chip. CUDA calls it global memory.");
    if (chipLayout().sectionNames.contains(point))
        return tr("Each outline is a partition of the GPU. Click here to change their sizes.");
    const int sm = smOrCloseUpAt(point);
    if (sm < 0)
        return {};
    std::map<std::pair<int, bool>, int> blocksByKernel; // And by whether they only hold their places
    int warps = 0;
    for (const BlockRef ref : m_index->blocksAt(sm, m_cursorNs)) {
        ++blocksByKernel[{ref.kernel, m_cursorNs < m_index->beginNs(ref)}];
        warps += m_index->warpsPerBlock(ref.kernel);
    }
    const Scenario& scenario = m_index->scenario();
    QStringList lines{tr("SM %1: %2 of %3 warp slots").arg(sm).arg(warps).arg(scenario.gpu.maxWarpsPerSm)};
    for (const auto& [which, blocks] : blocksByKernel) {
        const std::string name = kernelLabel(scenario.kernels[which.first].name);
        lines << toQString(which.second ? Text("{} of {}, waiting for other blocks", blocksText(blocks), name)
                                        : Text::meaning("blocks of a kernel", "{} of {}", blocksText(blocks), name));
    }
    for (const ChipSection& section : m_sections) {
        for (const std::vector<int>& group : section.groups) {
            if (std::ranges::count(group, sm) == 0)
                continue;
            if (!section.name.empty())
                lines << toQString(
                    Text("One of {} in {}.", plural(section.smCount(), "{} SM", "{} SMs"), section.name));
            if (!chipLayout().groups.empty())
                lines << toQString(Text("One of a group of {}. A cluster stays within one group.",
                                        plural(countOf(group), "{} SM", "{} SMs")));
        }
    }
    return lines.join(u'\n');
}

void ChipMap::draw(QPainter& painter)
{
    if (m_index)
        drawChip(painter, chipLayout(), {*m_index, m_sections, m_cursorNs, m_moveNs, markedSm()}, em());
}

void ChipMap::mousePressEvent(QMouseEvent* event)
{
    if (const int sm = smOrCloseUpAt(event->position()); sm >= 0)
        emit smActivated(sm);
    else if (chipLayout().sectionNames.contains(event->position()))
        emit partitionsActivated();
}

void ChipMap::mouseMoveEvent(QMouseEvent* event)
{
    const int sm = chipLayout().closeUp.isEmpty() ? -1 : chipLayout().smAt(event->position());
    if (std::exchange(m_hoveredSm, sm) != sm)
        update();
}

void ChipMap::leaveEvent(QEvent* /*event*/)
{
    m_hoveredSm = -1;
    update();
}

void ChipMap::keyPressEvent(QKeyEvent* event)
{
    const ChipLayout& chip = chipLayout();
    m_hoveredSm = -1;
    if (chip.cells.empty())
        return Canvas::keyPressEvent(event);
    const int sm = std::clamp(m_selectedSm, 0, countOf(chip.cells) - 1);
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit smActivated(sm);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        emit smSelected(std::clamp(sm + (key == Qt::Key_Left ? -1 : 1), 0, countOf(chip.cells) - 1));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        const QRectF& cell = chip.cells[sm];
        const double pitch = cell.height() + chip.gap;
        if (const int next = chip.smAt(cell.center() + QPointF(0, key == Qt::Key_Up ? -pitch : pitch)); next >= 0)
            emit smSelected(next);
    } else {
        Canvas::keyPressEvent(event);
    }
}

} // namespace warpfit
