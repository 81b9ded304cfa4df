#include "app/gui/panels/header_bar.h"

#include "app/gui/panels/current_view.h"
#include "app/gui/panels/gpu_editor.h"
#include "model/answer/run_answer.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/textbook.h"
#include "model/occupancy/occupancy.h"
#include "model/scenario/editing.h"
#include "model/scenario/waiting.h"
#include "widgets/common/strings.h"
#include "widgets/controls/gpu_picker.h"
#include "widgets/controls/headline.h"

#include <QAction>
#include <QCheckBox>
#include <QDialog>
#include <QHBoxLayout>
#include <QToolButton>

namespace warpfit {

HeaderBar::HeaderBar(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_view(CurrentView::of(workspace)), m_gpus(new GpuPicker),
      m_headline(new Headline), m_runner(this)
{
    connect(&workspace, &Workspace::snapshotChanged, this, &HeaderBar::showAnswer);
    connect(&m_view, &CurrentView::changed, this, &HeaderBar::showAnswer);
    connect(&workspace, &Workspace::timeChanged, this, [this] {
        if (m_view.name() == u"sm")
            showAnswer();
    });
    connect(m_gpus, &QComboBox::activated, this, [this, &workspace] {
        const Gpu& gpu = *m_gpus->preset();
        workspace.document().edit(tr("Choose GPU"), [&](Scenario& scenario) { chooseGpu(scenario, gpu); });
    });
    auto* edit = new QToolButton;
    edit->setText(tr("Edit GPU"));
    edit->setToolTip(tr("See and change this GPU's limits"));
    connect(edit, &QToolButton::clicked, this, &HeaderBar::openGpuEditor);
    addAction(tr("Edit &GPU…"), QKeySequence("Ctrl+G"), this, &HeaderBar::openGpuEditor);

    Guide& guide = workspace.guide();
    guide.addAnchor("header", this);
    guide.addAnchor("headline", m_headline);
    guide.addAnchor("gpu", m_gpus);
    guide.lockWith("gpu", m_gpus);
    guide.hideWith("tools", edit);
    guide.hideWith("answers", this);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 0, 10, 0);
    layout->addWidget(m_gpus);
    layout->addWidget(edit);
    layout->addWidget(m_headline, 1);
    layout->addWidget(makeTextbookSwitch());
}

/// It stands at the far end, where a longer name of the GPU does not move it from under the pointer.
QWidget* HeaderBar::makeTextbookSwitch()
{
    m_textbook = addAction(tr("&Textbook mode"), this, [this](bool on) {
        workspace().document().edit(tr("Textbook mode"),
                                    [&](Scenario& scenario) { scenario.gpu = withTextbook(scenario.gpu, on); });
    });
    m_textbook->setCheckable(true);
    auto* box = new QCheckBox(tr("Textbook mode"));
    box->setObjectName(QStringLiteral("textbook-mode"));
    box->setToolTip(plainTip(tr("Use plain division in every view, as a textbook does. A real GPU has more rules, and "
                                "may hold fewer blocks.")));
    connect(box, &QCheckBox::clicked, m_textbook, &QAction::trigger);
    connect(m_textbook, &QAction::toggled, box, &QCheckBox::setChecked);
    Guide& guide = workspace().guide();
    guide.lockWith("gpu", m_textbook);
    guide.lockWith("gpu", box);
    guide.hideWith("tools", box);
    return box;
}

void HeaderBar::openGpuEditor()
{
    if (m_editor == nullptr) {
        m_editor = new QDialog(this);
        workspace().guide().closeWith("answers", m_editor);
        m_editor->setWindowTitle(tr("Edit GPU"));
        auto* layout = new QVBoxLayout(m_editor);
        layout->setContentsMargins({});
        layout->setSizeConstraint(QLayout::SetFixedSize);
        layout->addWidget(new GpuEditor(workspace()));
    }
    m_editor->show();
    m_editor->raise();
}

/// Null where the view's answer needs no whole run.
HeaderBar::RunReader HeaderBar::runReader() const
{
    const Scenario& scenario = workspace().scenario();
    if (m_view.name() == u"host")
        return hostAnswer;
    const bool isLone = scenario.kernels.size() == 1 && scenario.host.empty() && !anyWaits(scenario);
    return m_view.name() == u"gpu" && !isLone ? runAnswer : nullptr;
}

/// A predicted time's range takes two more simulations, for which the views need not wait.
void HeaderBar::askAboutRun()
{
    const SnapshotPtr& snapshot = workspace().snapshot();
    const RunReader reader = runReader();
    if (reader == nullptr || workspace().lag() >= Lag::Edit || m_asked.is(snapshot->scenario, reader))
        return;
    m_asked = {snapshot->source, reader};
    m_runner.run([snapshot, reader](const std::stop_token& stop) { return reader(*snapshot, stop); },
                 [this, question = m_asked](const Answer& answer) {
                     m_runAnswer = answer;
                     m_answered = question;
                     showAnswer();
                 });
}

/// Nothing while it waits for a simulation.
std::optional<Answer> HeaderBar::currentAnswer() const
{
    const Scenario& scenario = workspace().scenario();
    const int kernel = workspace().selectedKernel();
    const QString& view = m_view.name();
    if (view == u"live")
        return measuredAnswer(scenario, workspace().document().contents().measurement.get(), kernel);
    if (!occupancyOf(workspace().kernelGpu(), workspace().kernel()).launches())
        return roomAnswer(scenario, kernel);
    if (const RunReader reader = runReader()) {
        if (!m_answered.is(scenario, reader))
            return std::nullopt;
        Answer answer = m_runAnswer;
        if (view == u"gpu" && !answer.isBad)
            answer.detail = twoSentences(answer.detail, timeSentence(scenario, kernel));
        return answer;
    }
    if (view == u"sm") {
        if (workspace().lag() >= Lag::Edit)
            return std::nullopt;
        return smAnswer(*workspace().snapshot(), {workspace().selectedSm(), workspace().recordedCursorNs()}, kernel);
    }
    const auto answer = view == u"gpu"       ? gridAnswer
                        : view == u"curves"  ? curveAnswer
                        : view == u"warps"   ? warpsAnswer
                        : view == u"threads" ? threadsAnswer
                                             : roomAnswer;
    return answer(scenario, kernel);
}

void HeaderBar::showAnswer()
{
    askAboutRun();
    const Scenario& scenario = workspace().scenario();
    const int kernel = workspace().selectedKernel();
    const std::optional<Answer> known = currentAnswer();
    const Answer answer = known                    ? *known
                          : runReader() != nullptr ? Answer{Text("Simulating…"), roomSentence(scenario, kernel)}
                                                   : roomAnswer(scenario, kernel);
    m_headline->setWords({toQString(answer.main), toQString(answer.detail),
                          answer.kernel < 0 ? -1 : scenario.markOf(answer.kernel), answer.isBad},
                         !known);
}

void HeaderBar::refresh()
{
    const Gpu& gpu = workspace().scenario().gpu;
    m_gpus->setToolTip(plainTip(toQString(Text("{}, {}", gpuTitle(gpu), plural(gpu.sms, "{} SM", "{} SMs")))));
    m_gpus->showGpu(gpu);
    m_textbook->setChecked(gpu.textbook);
    showAnswer();
}

} // namespace warpfit
