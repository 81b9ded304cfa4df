#include "widgets/live/comparison_table.h"

#include "widgets/common/canvas.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace warpfit {

class ComparisonTable::Model final : public QAbstractTableModel {
public:
    enum Column : std::uint8_t {
        Name,
        ModelBlocks,
        DriverBlocks,
        Peak,
        Start,
        End,
        Sharing,
        EndError,
        Started,
        ColumnCount
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setRun(const ComparedRunPtr& shown)
    {
        beginResetModel();
        run = shown;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return run && !parent.isValid() ? countOf(run->comparison.kernels) : 0;
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const std::array<std::array<QString, 2>, ColumnCount> headings{{
            {ComparisonTable::tr("Kernel"), ComparisonTable::tr("A kernel marked ≠ is outside a tolerance.")},
            {ComparisonTable::tr("Blocks per SM\nmodel"),
             ComparisonTable::tr("What Warpfit works out for the kernel alone on an SM")},
            {ComparisonTable::tr("Blocks per SM\ndriver"),
             ComparisonTable::tr("What the driver's occupancy call predicted")},
            {ComparisonTable::tr("Peak per SM\nmeasured / simulated"),
             ComparisonTable::tr("The most blocks that one SM held. Beside other kernels it varies from run to run.")},
            {ComparisonTable::tr("Start\nmeasured / simulated"), ComparisonTable::tr("When its first block started")},
            {ComparisonTable::tr("End\nmeasured / simulated"), ComparisonTable::tr("When its last block ended")},
            {ComparisonTable::tr("Sharing SMs\nmeasured / simulated"),
             ComparisonTable::tr("The share of its time on SMs with another kernel beside it")},
            {ComparisonTable::tr("Error of the\npredicted end"),
             ComparisonTable::tr(
                 "How much longer the predicted time from its launch to its end is than the measured one")},
            {ComparisonTable::tr("Blocks that started\nmeasured / simulated"),
             ComparisonTable::tr("In a deadlock, the others never start")},
        }};
        if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return {};
        return headings[section][role == Qt::DisplayRole ? 0 : 1];
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const bool isName = index.column() == Name;
        switch (role) {
        case Qt::DisplayRole:
            return cellText(index.row(), index.column());
        case Qt::ToolTipRole:
            return plainTip((QStringList(cellText(index.row(), index.column())) + remarksOn(index.row())).join(u'\n'));
        case Qt::TextAlignmentRole:
            return static_cast<int>(Qt::AlignVCenter | (isName ? Qt::AlignLeft : Qt::AlignHCenter));
        case Qt::ForegroundRole:
            return isName && differs(index.row()) ? theme().danger : theme().text;
        case Qt::DecorationRole:
            return isName ? badgeOf(index.row()) : QVariant();
        default:
            return {};
        }
    }

    ComparedRunPtr run;

private:
    bool differs(int kernel) const
    {
        return std::ranges::count(run->comparison.differences, kernel, &Difference::kernel) > 0;
    }

    QStringList remarksOn(int kernel) const
    {
        QStringList remarks;
        if (const auto& error = run->measurement->trace[kernel].error)
            remarks << ComparisonTable::tr("The launch was refused: %1")
                           .arg(toQString(shortened(error->text().str(windowLanguage()), 200)));
        for (const Difference& difference : run->comparison.differences) {
            if (difference.kernel == kernel)
                remarks << toQString(difference.text);
        }
        return remarks;
    }

    QPixmap badgeOf(int kernel) const
    {
        const auto* table = static_cast<const QWidget*>(parent());
        const int side = table->fontMetrics().height();
        QPixmap badge(QSize(side, side) * table->devicePixelRatioF());
        badge.setDevicePixelRatio(table->devicePixelRatioF());
        badge.fill(Qt::transparent);
        QPainter painter(&badge);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(table->font());
        drawKernelBadge(painter, QRectF(0, 0, side, side), run->measurement->scenario.markOf(kernel));
        return badge;
    }

    QString cellText(int kernel, int column) const
    {
        const KernelComparison& figures = run->comparison.kernels[kernel];
        const auto both = [&](const auto& format) {
            const auto side = [&](const RunFigures& of) {
                return of.refused ? ComparisonTable::tr("refused") : toQString(format(of));
            };
            return QStringLiteral("%1 / %2").arg(side(figures.measured), side(figures.simulated));
        };
        const std::optional<int>& driver = run->measurement->launches[kernel].driverBlocksPerSm;
        switch (column) {
        case Name:
            return (differs(kernel) ? QStringLiteral("≠ ") : QString()) +
                   toQString(shortened(run->measurement->scenario.kernels[kernel].name));
        case ModelBlocks:
            return QString::number(figures.modelBlocksPerSm);
        case DriverBlocks:
            return driver ? QString::number(*driver) : QStringLiteral("–");
        case Peak:
            return both([](const RunFigures& of) { return formatCount(of.peakBlocksPerSm()); });
        case Start:
            return both([](const RunFigures& of) {
                return of.blocks > 0 ? Text::verbatim(formatDuration(of.startNs))
                                     : Text::meaning("when a kernel starts", "never");
            });
        case Started:
            return both([](const RunFigures& of) { return formatCount(of.blocks); });
        case End:
            return both([](const RunFigures& of) { return formatDuration(of.endNs); });
        case EndError:
            return figures.endError ? toQString(formatError(*figures.endError)) : QStringLiteral("–");
        default:
            return both([](const RunFigures& of) { return formatPercent(of.sharedFraction()); });
        }
    }
};

ComparisonTable::ComparisonTable(QWidget* parent) : QTableView(parent), m_model(new Model(this))
{
    setObjectName(QStringLiteral("comparison"));
    setAccessibleName(tr("Figures for each kernel"));
    setModel(m_model);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    showAsRows(*this);
    setSelectionMode(NoSelection);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (const int narrow : {Model::ModelBlocks, Model::DriverBlocks, Model::EndError})
        horizontalHeader()->setSectionResizeMode(narrow, QHeaderView::ResizeToContents);
}

void ComparisonTable::setRun(const ComparedRunPtr& run)
{
    horizontalHeader()->setFont(scaledFont(font(), 0.85));
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);
    if (run == m_model->run)
        return;
    m_model->setRun(run);
    setColumnHidden(Model::EndError, !run || !run->comparison.totalError);
    const bool hangs = run && run->comparison.anyHangs();
    for (const int column : {Model::End, Model::Sharing, Model::Started})
        setColumnHidden(column, hangs != (column == Model::Started));
    updateGeometry();
    if (run && !run->comparison.agrees())
        scrollTo(m_model->index(run->comparison.differences[0].kernel, 0), PositionAtTop);
}

QSize ComparisonTable::sizeHint() const
{
    constexpr int mostRows = 4;
    const int rows = std::min(mostRows, m_model->rowCount());
    return {20 * fontMetrics().height(),
            horizontalHeader()->sizeHint().height() + rows * verticalHeader()->defaultSectionSize()};
}

} // namespace warpfit
