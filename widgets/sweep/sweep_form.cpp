#include "widgets/sweep/sweep_form.h"

#include "model/gpu/textbook.h"
#include "model/sweep/sweep_work.h"
#include "widgets/common/strings.h"
#include "widgets/sweep/gpu_chooser.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTabWidget>

namespace warpfit {
namespace {

void retype(QLineEdit& field, const std::string& words)
{
    field.selectAll();
    field.insert(toQString(words));
    field.home(false);
}

void retype(QPlainTextEdit& box, const QStringList& lines)
{
    box.selectAll();
    box.insertPlainText(lines.join(u'\n'));
    box.moveCursor(QTextCursor::Start);
}

/// Throws the first Error that `take` does, with its line.
template <typename Take>
void forEachDefinition(const QPlainTextEdit& box, const char* place, const Take& take)
{
    int line = 0;
    for (const QString& definition : box.toPlainText().split(u'\n')) {
        ++line;
        if (definition.trimmed().isEmpty())
            continue;
        try {
            take(definition);
        } catch (const Error& error) {
            throw error.within(linePlace(line)).within(place);
        }
    }
}

QStringList workLines(const SweepPlan& plan)
{
    QStringList lines;
    for (const std::string& definition : workDefinitions(plan))
        lines << toQString(definition).simplified();
    return lines;
}

} // namespace

SweepForm::SweepForm(QWidget* parent)
    : QWidget(parent), m_parameters(new QPlainTextEdit(QStringLiteral("threads = 32..1024+32"))),
      m_work(new QPlainTextEdit), m_columns(new QPlainTextEdit), m_where(new QLineEdit), m_gpus(new GpuChooser),
      m_followsKernel(new QCheckBox(tr("Empty fields use the selected kernel's values")))
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(3);
    grid->addWidget(buildLists(), 0, 0, 6, 1);

    const auto addField = [&](const QString& title, QWidget* field, int row, int column) {
        field->setAccessibleName(title);
        grid->addWidget(plainLabel(title), row, column, Qt::AlignRight);
        grid->addWidget(field, row, column + 1);
    };
    const std::array titles{tr("Threads"), tr("Registers"), tr("Static shared"), tr("Dynamic shared"),
                            tr("Grid"),    tr("Barriers"),  tr("Carve-out %"),   tr("Cluster")};
    constexpr int wideFields = 5;
    for (int key = 0; key < countOf(m_formulas); ++key) {
        QLineEdit* field = m_formulas[key] = new QLineEdit;
        field->setObjectName(QStringLiteral("sweep-%1").arg(QLatin1String(sweptKeyNames[key])));
        field->setToolTip(plainTip(tr("A number, or a formula such as (BM+BN)*BK*2 or ceil(M/BM).\nA parameter called "
                                      "%1 fills this field when it is empty.")
                                       .arg(QLatin1String(sweptKeyNames[key]))));
        addField(titles[key], field, key % wideFields, key < wideFields ? 1 : 3);
        connect(field, &QLineEdit::textChanged, this, &SweepForm::edited);
    }
    m_where->setPlaceholderText(tr("all rows"));
    m_where->setToolTip(
        plainTip(tr("Keeps the rows for which this is true, such as BM >= BN,\ntime_us < 200 or bound != dram.")));
    addField(tr("Only where"), m_where, 3, 3);
    addField(tr("GPUs"), m_gpus, 4, 3);
    m_followsKernel->setObjectName(QStringLiteral("follows-kernel"));
    m_followsKernel->setChecked(true);
    grid->addWidget(m_followsKernel, 5, 2, 1, 3);
    for (const auto& [column, stretch] : {std::pair{0, 5}, {2, 6}, {4, 4}})
        grid->setColumnStretch(column, stretch);

    connect(m_where, &QLineEdit::textChanged, this, &SweepForm::edited);
    connect(m_followsKernel, &QCheckBox::toggled, this, &SweepForm::edited);
    connect(m_gpus, &GpuChooser::gpusChosen, this, [this] {
        m_followsGpu = false;
        emit edited();
    });
    connect(this, &SweepForm::edited, this, &SweepForm::showInheritedValues);
}

QWidget* SweepForm::buildLists()
{
    auto* lists = new QTabWidget;
    lists->tabBar()->setAccessibleName(tr("Parameters, work and columns"));
    lists->setDocumentMode(true);
    lists->tabBar()->setAccessibleName(tr("Lists of the sweep"));
    lists->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const auto add = [&](QPlainTextEdit* box, const QString& title, const QString& example, const QString& tip) {
        box->setAccessibleName(title);
        box->setTabChangesFocus(true);
        box->setPlaceholderText(example);
        box->setToolTip(plainTip(tip));
        const int page = lists->addTab(box, title);
        connect(box, &QPlainTextEdit::textChanged, this, [=, this] {
            // A list that is out of sight still counts, so its tab says that it has lines.
            const auto lines = box->toPlainText().split(u'\n', Qt::SkipEmptyParts).size();
            lists->setTabText(page, lines > 0 && page > 0 ? tr("%1 (%2)").arg(title).arg(lines) : title);
            emit edited();
        });
    };
    add(m_parameters, tr("Parameters"), QStringLiteral("BM = 64, 128"),
        tr("Write one on each line. Every combination of the values gets a row.\nBM = 64, 128, 256\nstages = 2..5\n"
           "threads = 32..1024+32  (adding)\nBK = 16..128*2  (multiplying)"));
    add(m_work, tr("Work"), {},
        tr("What one block does, with one key on each line. Each row then gets a predicted time.\n"
           "flops, dram_bytes, l2_bytes, shared_bytes, latency_us and scale take formulas.\n"
           "unit is fp32, fp64, tf32, tensor16 or tensor8."));
    add(m_columns, tr("Columns"), QStringLiteral("tflops = flops*grid/time_us/1e6"),
        tr("Your own columns. Write a name and its formula on each line. Other formulas may use them."));
    m_columns->setObjectName(QStringLiteral("sweep-columns"));
    return lists;
}

void SweepForm::follow(const Gpu& gpu, const Kernel& kernel)
{
    m_kernel = kernel;
    m_textbook = gpu.textbook;
    if (m_followsGpu)
        m_gpus->setGpus({gpu});
    showInheritedValues();
}

void SweepForm::setPlan(const SweepPlan& plan)
{
    m_opened = plan.kernel;
    m_openedLines.clear();
    for (const SweepParameter& parameter : plan.parameters)
        m_openedLines << toQString(parameter.name + " = " + parameter.source).simplified();
    retype(*m_parameters, m_openedLines);
    retype(*m_work, workLines(plan));
    QStringList columns;
    for (const DerivedColumn& column : plan.columns)
        columns << toQString(column.name + " = " + column.formula).simplified();
    retype(*m_columns, columns);
    for (std::size_t key = 0; key < m_formulas.size(); ++key)
        retype(*m_formulas[key], plan.formulas[key]);
    retype(*m_where, plan.where);
    m_followsKernel->setChecked(false);
    m_followsGpu = plan.gpus.empty();
    if (!m_followsGpu)
        m_gpus->setGpus(plan.gpus);
    emit edited();
}

Result<SweepPlan> SweepForm::plan() const
{
    const bool follows = m_followsKernel->isChecked();
    SweepPlan plan{.gpus = m_gpus->gpus(), .kernel = follows ? m_kernel : unfilledKernel()};
    for (Gpu& gpu : plan.gpus)
        gpu = withTextbook(gpu, gpu.textbook || m_textbook);
    return catchError([&] {
        readLists(plan);
        for (std::size_t key = 0; key < m_formulas.size(); ++key) {
            plan.formulas[key] = m_formulas[key]->text().trimmed().toStdString();
            if (plan.formulas[key].empty() && plan.hasParameter(sweptKeyNames[key]))
                plan.formulas[key] = sweptKeyNames[key];
        }
        keepWorkPerThread(plan);
        const auto inherited = formulasOf(m_kernel);
        for (std::size_t key = 0; follows && key < m_formulas.size(); ++key) {
            if (plan.formulas[key].empty())
                plan.formulas[key] = inherited[key];
        }
        plan.where = m_where->text().trimmed().toStdString();
        return plan;
    });
}

Kernel SweepForm::unfilledKernel() const
{
    Kernel kernel{.missing = {"threads"},
                  .pattern = m_opened.pattern,
                  .target = m_opened.target,
                  .cooperative = m_opened.cooperative,
                  .warpgroupRegs = m_opened.warpgroupRegs,
                  .tmemColumns = m_opened.tmemColumns};
    if (m_opened.work && m_opened.work->profile)
        kernel.work.emplace().profile = m_opened.work->profile;
    return kernel;
}

void SweepForm::readLists(SweepPlan& plan) const
{
    forEachDefinition(*m_parameters, "parameters", [&](const QString& definition) {
        const auto define = m_openedLines.contains(definition) ? setParameter : setTypedParameter;
        orThrow(define(plan, definition.toStdString()));
    });
    forEachDefinition(*m_work, "work", [&](const QString& definition) {
        plan = orThrow(withWork(std::move(plan), definition.toStdString()));
    });
    // Each is read alone, so that a name that stands twice is refused, and not replaced.
    forEachDefinition(*m_columns, "columns", [&](const QString& definition) {
        plan.columns.push_back(orThrow(withColumn({}, definition.toStdString())).columns[0]);
    });
}

QStringList SweepForm::entries() const
{
    QStringList all{m_parameters->toPlainText(), m_work->toPlainText(), m_columns->toPlainText(), m_where->text(),
                    QString::number(m_followsKernel->checkState())};
    for (const QLineEdit* field : m_formulas)
        all << field->text();
    if (!m_followsGpu) {
        for (const Gpu& gpu : m_gpus->gpus())
            all << toQString(gpu.id);
    }
    return all;
}

void SweepForm::showInheritedValues()
{
    const Result<SweepPlan> current = plan();
    if (!current)
        return;
    const std::array defaults{tr("needed", "a field that must be filled"),
                              QString::number(Kernel().regs),
                              QStringLiteral("0"),
                              QStringLiteral("0"),
                              tr("one full wave"),
                              QStringLiteral("1"),
                              tr("the driver chooses"),
                              QStringLiteral("1")};
    for (std::size_t key = 0; key < m_formulas.size(); ++key) {
        const std::string& formula = current->formulas[key];
        m_formulas[key]->setPlaceholderText(formula.empty() ? defaults[key] : toQString(formula));
    }
    m_work->setPlaceholderText(current->hasWork()
                                   ? tr("The kernel's own: %1").arg(workLines(*current).join(QStringLiteral(", ")))
                                   : QStringLiteral("dram_bytes = 8*threads"));
}

} // namespace warpfit
