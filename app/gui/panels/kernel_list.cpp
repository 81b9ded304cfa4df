#include "app/gui/panels/kernel_list.h"

#include "app/gui/dialogs/messages.h"
#include "model/base/limits.h"
#include "model/occupancy/summary.h"
#include "model/prediction/typical_work.h"
#include "model/scenario/editing.h"
#include "model/scenario/kernel_label.h"
#include "widgets/common/canvas.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QAction>
#include <QLabel>
#include <QListView>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QVBoxLayout>

namespace warpfit {
namespace {

constexpr int refusalRole = Qt::UserRole;
constexpr int kernelMarkRole = Qt::UserRole + 1;

class KernelRowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {0, option.fontMetrics.height() * 3 / 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const int em = option.fontMetrics.height();
        const QRect row = option.rect.adjusted(em / 3, 0, -em / 3, 0);
        const QString refusal = index.data(refusalRole).toString();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect,
                              withAlpha(theme().accent, option.state.testFlag(QStyle::State_HasFocus) ? 0.3 : 0.16));
        drawKernelBadge(*painter, QRectF(row.left(), row.center().y() + 1 - em / 2.0, em, em),
                        index.data(kernelMarkRole).toInt());
        drawLabel(*painter, row, refusal, theme().danger, Qt::AlignRight | Qt::AlignVCenter);
        drawLabel(*painter, row.adjusted(em * 4 / 3, 0, -option.fontMetrics.horizontalAdvance(refusal) - em / 2, 0),
                  index.data().toString(), theme().text);
    }
};

} // namespace

class KernelList::Model final : public QAbstractListModel {
public:
    Model(Workspace& workspace, QObject* parent) : QAbstractListModel(parent), m_workspace(workspace) {}

    void follow()
    {
        if (const int count = countOf(m_workspace.scenario().kernels); count != m_rows) {
            beginResetModel();
            m_rows = count;
            endResetModel();
        }
    }

    int rowCount(const QModelIndex& /*parent*/) const override { return m_rows; }
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return QAbstractListModel::flags(index) | Qt::ItemIsEditable;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Scenario& scenario = m_workspace.scenario();
        if (index.row() >= countOf(scenario.kernels))
            return {};
        const Kernel& kernel = scenario.kernels[index.row()];
        if (role == Qt::DisplayRole)
            return toQString(kernelLabel(kernel.name, 400));
        if (role == Qt::EditRole)
            return toQString(kernel.name);
        if (role == Qt::ToolTipRole)
            return plainTip(toQString(
                Text("{}\nAlone: {}", shortened(kernel.name, 400), headlineText(gpuOf(scenario, kernel), kernel))));
        if (role == kernelMarkRole)
            return scenario.markOf(index.row());
        if (role != refusalRole)
            return {};
        if (const Occupancy occupancy = occupancyOf(gpuOf(scenario, kernel), kernel); !occupancy.launches())
            return occupancy.fault == LaunchFault::WarpgroupPool ? KernelList::tr("hangs")
                                                                 : KernelList::tr("cannot launch");
        return {};
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override
    {
        m_workspace.document().edit(KernelList::tr("Rename kernel"), [&](Scenario& scenario) {
            renameKernel(scenario, index.row(), value.toString().trimmed().toStdString());
        });
        return true;
    }

private:
    Workspace& m_workspace;
    int m_rows = 0;
};

KernelList::KernelList(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_model(new Model(workspace, this)), m_list(new QListView),
      m_arranging(new QWidget)
{
    workspace.guide().addAnchor("kernels", this);
    workspace.guide().hideWith("kernels", this);
    setAutoFillBackground(false);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_list->setAccessibleName(tr("Kernels"));
    m_list->setModel(m_model);
    m_list->setItemDelegate(new KernelRowDelegate(this));
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [&workspace](const QModelIndex& current) { workspace.selectKernel(current.row()); });

    auto* tools = new QHBoxLayout;
    tools->setSpacing(0);
    QLabel* title = plainLabel(tr("Kernels"));
    QFont bold;
    bold.setWeight(QFont::DemiBold);
    title->setFont(bold);
    tools->addWidget(title, 1);
    // To the left of the others, so that no button moves under the pointer when these appear.
    auto* arranging = new QHBoxLayout(m_arranging);
    arranging->setContentsMargins({});
    arranging->setSpacing(0);
    tools->addWidget(m_arranging);
    const auto addTool = [&](QBoxLayout& row, Glyph glyph, const QString& name, const QKeySequence& keys,
                             const std::function<void()>& act) {
        QAction* action = addAction(glyphIcon(glyph), name, keys, this, act);
        QToolButton* button = glyphButton(glyph, name);
        button->setDefaultAction(action);
        row.addWidget(button);
        workspace.guide().hideWith("tools", button);
        return action;
    };
    addTool(*tools, Glyph::Plus, tr("Add a kernel"), QKeySequence("Ctrl+K"),
            [this, &workspace] { insertKernel(tr("Add kernel"), newKernelBeside(workspace.scenario())); });
    addTool(*tools, Glyph::Copy, tr("Copy the kernel"), QKeySequence("Ctrl+D"), [this, &workspace] {
        Kernel copy = workspace.kernel();
        copy.recorded.reset();
        insertKernel(tr("Copy kernel"), std::move(copy));
    });
    m_up = addTool(*arranging, Glyph::Up, tr("Move the kernel up"), QKeySequence("Alt+Up"), [this] { moveKernel(-1); });
    m_down = addTool(*arranging, Glyph::Down, tr("Move the kernel down"), QKeySequence("Alt+Down"),
                     [this] { moveKernel(1); });
    m_remove = addTool(*arranging, Glyph::Cross, tr("Remove the kernel"), QKeySequence("Ctrl+Shift+K"),
                       [this] { removeKernel(); });
    addAction(tr("Rename the kernel"), Qt::Key_F2, this, [this] { m_list->edit(m_list->currentIndex()); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(tools);
    layout->addWidget(m_list);
}

void KernelList::insertKernel(const QString& label, Kernel kernel)
{
    if (countOf(workspace().scenario().kernels) >= limits::kernels)
        return showError(this, {"", Text("One more would be over the limit of {} kernels.", limits::kernels),
                                Text("Remove a kernel first.")});
    const int at = workspace().selectedKernel() + 1;
    workspace().document().edit(label, [&](Scenario& scenario) { warpfit::insertKernel(scenario, at, kernel); });
    workspace().selectKernel(at);
}

void KernelList::moveKernel(int by)
{
    const int from = workspace().selectedKernel();
    workspace().document().edit(tr("Move kernel"), [&](Scenario& scenario) { swapKernels(scenario, from, from + by); });
    workspace().selectKernel(from + by);
}

void KernelList::removeKernel()
{
    workspace().document().edit(tr("Remove kernel"), [&](Scenario& scenario) {
        warpfit::removeKernel(scenario, workspace().selectedKernel());
    });
}

void KernelList::refresh()
{
    const int count = countOf(workspace().scenario().kernels);
    const int selected = workspace().selectedKernel();
    m_model->follow();
    m_list->setFixedHeight(std::min(count, 5) * (fontMetrics().height() * 3 / 2) + 2 * m_list->frameWidth());
    m_list->setCurrentIndex(m_model->index(selected));
    m_list->viewport()->update();
    m_up->setEnabled(selected > 0);
    m_down->setEnabled(selected + 1 < count);
    m_remove->setEnabled(count > 1);
    m_arranging->setVisible(count > 1);
}

} // namespace warpfit
