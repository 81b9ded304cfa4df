#include "widgets/host/step_editor.h"

#include "model/scenario/program_edit.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/host/step_form.h"

#include <QBoxLayout>
#include <QListView>
#include <QMenu>
#include <QScrollBar>
#include <QShortcut>
#include <QToolButton>

namespace warpfit {

/// A row for each thread, followed by a row for each of its steps.
class StepListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const Scenario& scenario() const { return m_scenario; }
    const std::vector<ListedStep>& listing(int thread) const { return m_listings[thread]; }
    int rowOf(StepId id) const { return m_firstRows[id.thread] + 1 + id.step; }

    StepId stepAt(int row) const
    {
        const auto thread = static_cast<int>(std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin()) - 1;
        return {thread, row - m_firstRows[thread] - 1};
    }

    void setScenario(const Scenario& scenario)
    {
        beginResetModel();
        if (scenario.host != m_scenario.host)
            m_errors.clear();
        m_scenario = scenario;
        m_listings.clear();
        m_firstRows = {0};
        for (const HostThread& thread : m_scenario.host)
            m_firstRows.push_back(m_firstRows.back() + 1 + countOf(m_listings.emplace_back(listSteps(thread))));
        endResetModel();
    }

    void setErrors(const std::vector<StepRemark>& errors)
    {
        m_errors.clear();
        for (const StepRemark& error : errors)
            m_errors[{error.thread, error.step}] = error.what.cause;
        if (!m_listings.empty())
            emit dataChanged(index(0), index(m_firstRows.back() - 1));
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_firstRows.back(); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const StepId id = stepAt(index.row());
        const auto error = m_errors.find({id.thread, id.step});
        const bool failed = error != m_errors.end();
        if (role == Qt::FontRole && id.step < 0)
            return scaledFont({}, 0.9, true);
        if (role == Qt::ForegroundRole && failed)
            return theme().danger;
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        if (id.step < 0) {
            const QString title = toQString(
                Text("{} · {}", threadText(m_scenario, id.thread), shortened(m_scenario.host[id.thread].context)));
            return role == Qt::DisplayRole ? title : plainTip(title);
        }
        const ListedStep& listed = m_listings[id.thread][id.step];
        const QString words = toQString(stepText(*listed.step));
        if (role == Qt::DisplayRole)
            return (failed ? QStringLiteral("! ") : QStringLiteral("  ")) +
                   QStringLiteral("│  ").repeated(listed.depth) + words;
        return plainTip(
            (words + u'\n' + (failed ? toQString(error->second) : QString::fromLatin1(cudaCallOf(*listed.step))))
                .trimmed());
    }

private:
    Scenario m_scenario;
    std::vector<std::vector<ListedStep>> m_listings;
    std::vector<int> m_firstRows{0}; ///< Of each thread, and then the count of rows
    std::map<std::pair<int, int>, Text> m_errors;
};

StepEditor::StepEditor(QWidget* parent)
    : QWidget(parent), m_model(new StepListModel(this)), m_list(new QListView), m_form(new StepForm),
      m_up(glyphButton(Glyph::Up, tr("Move the step up, or into or out of a repeat or graph"))),
      m_down(glyphButton(Glyph::Down, tr("Move the step down, or into or out of a repeat or graph")))
{
    m_list->setObjectName(QStringLiteral("host-steps"));
    m_list->setAccessibleName(tr("Steps of the host program"));
    m_list->setFont(scaledFont(font(), 0.9));
    m_list->setUniformItemSizes(true);
    m_list->setSpacing(1);
    m_list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    m_list->setMinimumHeight(3 * fontMetrics().height());
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setModel(m_model);
    QToolButton* removeButton = glyphButton(Glyph::Cross, tr("Remove the step or thread"));
    removeButton->setObjectName(QStringLiteral("remove-step"));
    m_up->setObjectName(QStringLiteral("move-step-up"));
    m_down->setObjectName(QStringLiteral("move-step-down"));

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    buttons->addWidget(makeAddButton());
    buttons->addStretch();
    for (QToolButton* button : {m_up, m_down, removeButton})
        buttons->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(fontMetrics().height() / 4);
    column->addLayout(buttons);
    column->addWidget(m_list, 1);
    column->addWidget(m_form);

    connect(removeButton, &QToolButton::clicked, this, &StepEditor::remove);
    new QShortcut(QKeySequence::Delete, m_list, this, &StepEditor::remove, Qt::WidgetShortcut);
    connect(m_up, &QToolButton::clicked, this, [this] { move(-1); });
    connect(m_down, &QToolButton::clicked, this, [this] { move(1); });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid() && m_model->stepAt(current.row()) != m_selected)
            select(m_model->stepAt(current.row()));
    });
    connect(m_form, &StepForm::stepEdited, this, [this](const HostStep& step) {
        change(tr("Edit step"), [&](Scenario&, HostThread& thread) {
            warpfit::stepAt(thread, m_selected.step) = step;
            return m_selected;
        });
    });
    connect(m_form, &StepForm::threadEdited, this, [this](const std::string& name, const std::string& context) {
        change(tr("Edit thread"), [&](Scenario&, HostThread& thread) {
            thread.name = name;
            thread.context = context;
            return m_selected;
        });
    });
    connect(m_form, &StepForm::blockingEdited, this, [this](int stream, bool blocking) {
        change(tr("Edit stream"), [&](Scenario& scenario, HostThread&) {
            if (blocking)
                scenario.blockingStreams.insert(stream);
            else
                scenario.blockingStreams.erase(stream);
            return m_selected;
        });
    });
}

QToolButton* StepEditor::makeAddButton()
{
    QToolButton* button = glyphButton(Glyph::Plus, tr("Add a step after the selected one, or a thread"));
    button->setObjectName(QStringLiteral("add-step"));
    button->setText(tr("Add"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    const std::vector<std::pair<StepKind, QString>> kinds{{StepKind::Launch, tr("Launch")},
                                                          {StepKind::Copy, tr("Copy", "step of a host program")},
                                                          {StepKind::Cpu, tr("CPU work")},
                                                          {StepKind::Sync, tr("Synchronize")},
                                                          {StepKind::Repeat, tr("Repeat")},
                                                          {StepKind::Graph, tr("Graph", "step of a host program")},
                                                          {StepKind::Record, tr("Record an event")},
                                                          {StepKind::Wait, tr("Wait for an event")},
                                                          {StepKind::Init, tr("Start up: cudaFree(0)")},
                                                          {StepKind::Push, tr("Push a context")},
                                                          {StepKind::Pop, tr("Pop the context")},
                                                          {StepKind::Destroy, tr("Destroy a context")}};
    for (const auto& entry : kinds) {
        button->menu()->addAction(entry.second, this, [this, kind = entry.first] {
            change(tr("Add step"), [&](const Scenario& scenario, HostThread& thread) {
                return StepId{m_selected.thread, insertStep(thread, m_selected.step, newStep(kind, scenario))};
            });
        });
    }
    button->menu()->addSeparator();
    button->menu()->addAction(tr("Thread", "of the CPU"), this, [this] {
        change(tr("Add thread"), [](Scenario& scenario, HostThread&) {
            scenario.host.emplace_back();
            return StepId{countOf(scenario.host) - 1};
        });
    });
    return button;
}

void StepEditor::setScenario(const Scenario& scenario)
{
    const int scrolled = m_list->verticalScrollBar()->value();
    m_model->setScenario(scenario);
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
    select(m_selected);
}

void StepEditor::setErrors(const std::vector<StepRemark>& errors)
{
    m_model->setErrors(errors);
}

std::optional<StepId> StepEditor::stepAt(QPoint point) const
{
    const QModelIndex row = m_list->indexAt(point);
    return row.isValid() ? std::optional(m_model->stepAt(row.row())) : std::nullopt;
}

void StepEditor::select(StepId step)
{
    if (m_model->scenario().host.empty())
        return;
    m_selected.thread = std::min(step.thread, countOf(m_model->scenario().host) - 1);
    m_selected.step = std::min(step.step, countOf(m_model->listing(m_selected.thread)) - 1);
    m_list->setCurrentIndex(m_model->index(m_model->rowOf(m_selected)));
    m_up->setEnabled(m_selected.step >= 0);
    m_down->setEnabled(m_selected.step >= 0);
    if (m_selected.step < 0)
        m_form->showThread(m_model->scenario().host[m_selected.thread]);
    else
        m_form->showStep(m_model->scenario(), *m_model->listing(m_selected.thread)[m_selected.step].step);
    emit selectionChanged(m_selected);
}

void StepEditor::change(const QString& what, const std::function<StepId(Scenario&, HostThread&)>& apply)
{
    // A field that loses the focus may report after the program has gone.
    if (m_model->scenario().host.empty())
        return;
    Scenario scenario = m_model->scenario();
    const StepId next = apply(scenario, scenario.host[m_selected.thread]);
    emit edited(scenario, what);
    // Where the edit was refused, this shows the old values again.
    select(m_model->scenario() == scenario ? next : m_selected);
}

void StepEditor::remove()
{
    change(m_selected.step < 0 ? tr("Remove thread") : tr("Remove step"),
           [this](Scenario& scenario, HostThread& thread) {
               if (m_selected.step >= 0)
                   return StepId{m_selected.thread, removeStep(thread, m_selected.step)};
               scenario.host.erase(scenario.host.begin() + m_selected.thread);
               if (scenario.host.empty())
                   scenario.blockingStreams.clear();
               return StepId();
           });
}

void StepEditor::move(int direction)
{
    change(tr("Move step"), [&](Scenario&, HostThread& thread) {
        return StepId{m_selected.thread, moveStep(thread, m_selected.step, direction)};
    });
}

} // namespace warpfit
