#include "app/gui/sweep/sweep_view.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/platform/file_choice.h"
#include "app/gui/sweep/sweep_file.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/sweep/refusal_delegate.h"
#include "widgets/sweep/sweep_form.h"
#include "widgets/sweep/sweep_rows.h"

#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTableView>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

constexpr auto tileExample = R"json(
{"gpu": "h100-sxm",
 "parameters": {"M": 4096, "N": 4096, "K": 4096, "BM": "32..256*2", "BN": "32..256*2", "BK": "32..128*2",
                "warps": [4, 8], "stages": "2..4"},
 "columns": {"tflops": "2*M*N*K/time_us/1e6"},
 "where": "BM*BN/threads <= 128",
 "kernel": {"threads": "32*warps", "regs": "40+1.25*BM*BN/threads", "dynamic_smem": "(BM+BN)*BK*2*stages",
            "grid": "cdiv(M, BM)*cdiv(N, BN)",
            "work": {"flops": "2*BM*BN*K", "unit": "tensor16", "l2_bytes": "2*(BM+BN)*K",
                     "dram_bytes": "2*(M*K+K*N+M*N)/grid", "latency_us": "2+0.5*K/BK/(stages-1)"}}})json";

struct ShownSweep {
    std::shared_ptr<const Sweep> sweep;
    std::vector<SweepColumn> columns;
};

/// A figure that every row shares stands in the fields already, and its room is needed for the results.
std::vector<SweepColumn> columnsToShow(const Sweep& sweep)
{
    const std::map<SweepField, std::int32_t SweepRow::*> inputs{
        {SweepField::Threads, &SweepRow::threads},
        {SweepField::Regs, &SweepRow::regs},
        {SweepField::StaticShared, &SweepRow::staticSharedBytes},
        {SweepField::DynamicShared, &SweepRow::dynamicSharedBytes}};
    std::vector<SweepColumn> columns = informativeColumns(sweep);
    std::erase_if(columns, [&](const SweepColumn& column) {
        // RefusalDelegate writes the reason under the results' headings, where there are any.
        if (column.field == SweepField::LaunchError)
            return std::ranges::any_of(sweep.rows, &SweepRow::launches);
        return sweep.rows.size() > 1 && inputs.contains(column.field) &&
               std::ranges::adjacent_find(sweep.rows, std::not_equal_to(), inputs.at(column.field)) == sweep.rows.end();
    });
    return columns;
}

/// By each column's longest text in the first rows. Measuring every cell, as Qt does, is too slow for a drag.
void fitColumns(QTableView& table)
{
    constexpr int mostRows = 100;
    const QAbstractItemModel& rows = *table.model();
    QHeaderView& headings = *table.horizontalHeader();
    for (int column = 0; column < rows.columnCount(); ++column) {
        QModelIndex longest;
        qsizetype mostLetters = 0;
        for (int row = 0; row < std::min(mostRows, rows.rowCount()); ++row) {
            const QModelIndex cell = rows.index(row, column);
            if (const qsizetype letters = cell.data().toString().size(); letters > mostLetters) {
                mostLetters = letters;
                longest = cell;
            }
        }
        // Another text with as many letters may be a little wider.
        const int slack = table.fontMetrics().height() / 3;
        headings.resizeSection(
            column, std::max(headings.sectionSizeHint(column), table.sizeHintForIndex(longest).width() + slack));
    }
}

} // namespace

SweepView::SweepView(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_form(new SweepForm), m_file(new SweepFile(*m_form)),
      m_rows(new SweepRows(this)), m_table(new QTableView), m_status(new BoundedLabel(5, QPalette::PlaceholderText)),
      m_use(new QPushButton(tr("Use this row"))), m_export(new QPushButton(tr("Export"))),
      m_runner(new BackgroundRunner(this)), m_exporter(new ExportRunner(this))
{
    // Fields have the colour of a view, and would vanish in the dark theme.
    setBackgroundRole(QPalette::Window);
    buildTable();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 6);
    layout->addWidget(m_form);
    layout->addWidget(m_table, 1);
    layout->addLayout(buildFoot());
    connect(m_form, &SweepForm::edited, this, &SweepView::invalidate);
    m_slowRun.setSingleShot(true);
    m_slowRun.setInterval(300);
    connect(&m_slowRun, &QTimer::timeout, this, &SweepView::sayWorking);
}

void SweepView::buildTable()
{
    m_table->setAccessibleName(tr("Rows of the sweep"));
    m_table->setModel(m_rows);
    m_table->setItemDelegate(new RefusalDelegate(*m_table));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setAlternatingRowColors(true);
    m_table->setShowGrid(false);
    showAsRows(*m_table);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    QHeaderView* headings = m_table->horizontalHeader();
    connect(headings, &QHeaderView::sectionClicked, this, &SweepView::sortBy);
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex& index) { useRow(index.row()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { m_use->setEnabled(index.isValid()); });
    QAction* sort = m_table->addAction(tr("Sort by this column"), Qt::Key_S, this,
                                       [this] { sortBy(m_table->currentIndex().column()); });
    sort->setShortcutContext(Qt::WidgetShortcut);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
}

QLayout* SweepView::buildFoot()
{
    m_status->setObjectName(QStringLiteral("sweep-status"));
    m_status->setMinimumSize(1, 2 * fontMetrics().height());
    auto* example = new QPushButton(tr("Tile example"));
    example->setObjectName(QStringLiteral("tile-example"));
    example->setToolTip(tr("Fill the fields with a matrix multiplication's tiles"));
    connect(example, &QPushButton::clicked, this,
            [this] { showPlan(sweepPlanFromJson(Json::parse(tileExample)).value(), {}); });
    connect(&workspace().document(), &Document::replaced, this, [this] {
        m_runner->cancel();
        m_started.clear();
        m_rows->setSweep(nullptr, {});
        m_use->setEnabled(false);
        m_export->setEnabled(false);
    });
    m_use->setObjectName(QStringLiteral("use-row"));
    m_use->setEnabled(false);
    m_use->setToolTip(tr("Copy this row's figures to the selected kernel, and choose this row's GPU"));
    connect(m_use, &QPushButton::clicked, this, [this] { useRow(m_table->currentIndex().row()); });
    m_export->setObjectName(QStringLiteral("export-sweep"));
    m_export->setMenu(new QMenu(m_export));
    m_export->menu()->addAction(tr("Rows as &CSV…"), this,
                                [this] { exportRows(writeSweepCsv, "sweep.csv", tr("CSV (*.csv)")); });
    m_export->menu()->addAction(tr("Rows as &JSON…"), this, [this] {
        exportRows(writeSweepJson, "sweep.jsonl", tr("JSON Lines (*.jsonl *.json)"));
    });
    m_export->menu()->addAction(tr("The &fields, to open again…"), this, [this] { m_file->saveAs(); });
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_status, 1);
    for (QPushButton* button : {example, m_use, m_export})
        foot->addWidget(button);
    return foot;
}

void SweepView::showPlan(const SweepPlan& plan, const QString& path)
{
    // A plan with work asks which row is fastest.
    if (plan.hasWork() && m_orders.empty())
        m_orders = {{{SweepField::Time, "time_us"}}};
    m_file->open(plan, path);
    emit workspace().viewRequested(QStringLiteral("sweep"));
}

void SweepView::refresh()
{
    m_form->follow(workspace().scenario().gpu, workspace().kernel());
    const Result<SweepPlan> plan = m_form->plan();
    if (!plan) {
        m_runner->cancel();
        m_started.clear();
        return showProblem(plan.error());
    }
    const std::string asked = jsonLine(sweepPlanToJson(*plan));
    if (std::exchange(m_started, asked) != asked)
        start(*plan);
}

void SweepView::sayWorking()
{
    m_status->setForegroundRole(QPalette::PlaceholderText);
    m_status->setText(tr("Working…"));
}

void SweepView::start(const SweepPlan& plan)
{
    // Beside rows, a quick run says nothing, or the words would flicker under a drag.
    if (m_rows->sweep())
        m_slowRun.start();
    else
        sayWorking();
    m_export->setEnabled(false);
    m_runner->run(
        [plan, orders = m_orders](const std::stop_token& stop) {
            return runSortedSweep(plan, orders, stop).map([](Sweep&& sweep) {
                std::vector<SweepColumn> columns = columnsToShow(sweep);
                return ShownSweep{std::make_shared<const Sweep>(std::move(sweep)), std::move(columns)};
            });
        },
        [this](const Result<ShownSweep>& shown) {
            if (shown)
                showRows(shown->sweep, shown->columns);
            else
                showProblem(shown.error());
        });
}

void SweepView::showRows(const std::shared_ptr<const Sweep>& sweep, const std::vector<SweepColumn>& columns)
{
    m_slowRun.stop();
    const int currentColumn = m_table->currentIndex().column();
    m_rows->setSweep(sweep, columns);
    m_use->setEnabled(false);
    m_table->setEnabled(true);
    if (m_table->hasFocus())
        m_table->setCurrentIndex(m_rows->index(0, currentColumn));
    QHeaderView* headings = m_table->horizontalHeader();
    const auto sorted =
        m_orders.empty() ? columns.end() : std::ranges::find(columns, m_orders[0].column.key, &SweepColumn::key);
    // Qt leaves room for the arrow in every heading, so the widths are taken without it.
    headings->setSortIndicatorShown(false);
    headings->setStretchLastSection(false);
    fitColumns(*m_table);
    const int spare = std::max(0, m_table->viewport()->width() - headings->length() - 3 * fontMetrics().height());
    for (int column = 0; column < countOf(columns); ++column)
        headings->resizeSection(column, headings->sectionSize(column) + spare / countOf(columns));
    if (sorted != columns.end()) {
        const auto column = static_cast<int>(sorted - columns.begin());
        headings->setSortIndicatorShown(true);
        headings->setSortIndicator(column, m_orders[0].descending ? Qt::DescendingOrder : Qt::AscendingOrder);
        headings->resizeSection(column, std::max(headings->sectionSize(column), headings->sectionSizeHint(column)));
    }
    headings->setStretchLastSection(true);
    const QStringList words = QStringList(toQString(sweepSummary(*sweep))) + toQStrings(sweepNotes(*sweep));
    m_status->setForegroundRole(QPalette::PlaceholderText);
    m_status->setText(words.join(u' '));
    m_export->setEnabled(true);
}

/// The last good rows stay, greyed, so that the table does not flash while a formula is half typed.
void SweepView::showProblem(const Error& error)
{
    m_slowRun.stop();
    m_status->setForegroundRole(QPalette::Text);
    m_status->setText(QStringLiteral("⚠ ") + toQString(error.message()));
    for (QWidget* control : std::initializer_list<QWidget*>{m_table, m_use, m_export})
        control->setEnabled(false);
}

void SweepView::sortBy(int column)
{
    const Result<SweepPlan> plan = m_form->plan();
    if (column < 0 || !plan)
        return;
    constexpr std::size_t mostOrders = 3;
    SweepOrder order{m_rows->columns()[column]};
    const bool again = !m_orders.empty() && m_orders[0].column.key == order.column.key;
    const bool moreIsBetter =
        order.column.field == SweepField::Occupancy || order.column.field == SweepField::BlocksPerSm;
    order.descending = again ? !m_orders[0].descending : moreIsBetter;
    std::erase_if(m_orders, [&](const SweepOrder& other) { return other.column.key == order.column.key; });
    m_orders.insert(m_orders.begin(), order);
    m_orders.resize(std::min(m_orders.size(), mostOrders));
    start(*plan);
}

void SweepView::useRow(int row)
{
    const Sweep& sweep = *m_rows->sweep();
    const auto kernel = sweep.kernel(sweep.rows[row]);
    if (!kernel)
        return showError(this, {"", kernel.error()});
    const Gpu gpu = sweep.plan().gpus[sweep.rows[row].gpu];
    workspace().document().edit(tr("Use a sweep's row"), [&](Scenario& scenario) {
        scenario.gpu = gpu;
        copySweptKeys(*kernel, scenario.kernels[workspace().selectedKernel()]);
    });
}

void SweepView::exportRows(SweepWriter write, const QString& proposal, const QString& filter)
{
    // A second export would stop the first.
    if (m_exporter->isBusy())
        return showError(this, {"", Text("The last export is still being written."), Text("Try again when it ends.")});
    confirmSavePath(this, {}, {.start = proposal, .filters = filter}, {},
                    [this, write](const QString& path) { writeRows(write, path); });
}

void SweepView::writeRows(SweepWriter write, const QString& path)
{
    m_status->setText(tr("Writing %1…").arg(path));
    m_exporter->run(
        [plan = m_rows->sweep()->plan(), orders = m_orders, write, path,
         language = windowLanguage()](const std::stop_token& stop) {
            return runSortedSweep(plan, orders, stop).and_then([&](const Sweep& sweep) {
                return exportSweep(sweep, write, path, stop, language);
            });
        },
        [this, path](const Result<void>& saved) {
            m_status->setText(saved ? tr("Saved %1.").arg(path) : toQString(saved.error().message()));
            showIfFailed(this, saved);
        });
}

} // namespace warpfit
