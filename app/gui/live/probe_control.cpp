#include "app/gui/live/probe_control.h"

#include "app/gui/document/guide.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace warpfit {
namespace {

/// The probe cannot be given a translation that is only a file here, since it may run on another machine.
QStringList probeLanguageFlag()
{
    const std::string code = windowLanguage().code();
    const bool isShipped = std::ranges::count(shippedLanguages(), code, &LanguageName::code) > 0;
    // An older warpfit-cli on another machine does not know the flag.
    return isShipped && !windowLanguage().isEnglish() ? QStringList{"--language", toQString(code)} : QStringList();
}

} // namespace

ProbeControl::ProbeControl(QString label, Guide& guide, QWidget* parent)
    : QWidget(parent), m_label(std::move(label)), m_probe(makeProbe(this)), m_row(new QHBoxLayout),
      m_button(new QPushButton), m_busy(new QProgressBar), m_status(plainLabel()), m_problem(new BoundedLabel(5))
{
    guide.addAnchor("run-on-gpu", m_button);
    m_busy->setAccessibleName(tr("The probe is running"));
    m_busy->setRange(0, 0);
    m_busy->setFixedWidth(5 * fontMetrics().height());
    m_status->setObjectName(QStringLiteral("probe-status"));
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_problem->setObjectName(QStringLiteral("probe-problem"));
    m_problem->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_problem->setFrameShape(QFrame::StyledPanel);
    m_problem->setMargin(6);
    m_problem->setAutoFillBackground(true);
    m_problem->setBackgroundRole(QPalette::Window);
    auto* settings = new QPushButton(tr("Settings…"));
    settings->setObjectName(QStringLiteral("probe-settings"));
    settings->setToolTip(tr("Run probes on another machine, or on another GPU"));
    m_row->addWidget(m_button);
    m_row->addWidget(m_busy);
    m_row->addWidget(m_status, 1);
    m_row->addWidget(settings);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->addLayout(m_row);
    layout->addWidget(m_problem);
    settings->setHidden(!hasProbeSettings());
    showProblem({});

    connect(m_button, &QPushButton::clicked, this, [this] { isRunning() ? cancel() : emit requested(); });
    connect(settings, &QPushButton::clicked, this, [this] { editProbeSettings(this); });
    connect(m_probe, &Probe::progressed, m_status, &QLabel::setText);
    connect(m_probe, &Probe::failed, this, &ProbeControl::showProblem);
    connect(m_probe, &Probe::answered, this, [this](const QByteArray& json) {
        showState();
        emit answered(json);
    });
}

void ProbeControl::start(const QStringList& arguments, const QByteArray& input, int answerLines)
{
    // The start itself may fail at once.
    showProblem({});
    m_probe->start(arguments + probeLanguageFlag(), input, answerLines);
    showState();
}

void ProbeControl::cancel()
{
    m_probe->cancel();
    showProblem({});
}

void ProbeControl::setStatus(const QString& words)
{
    m_idleStatus = words;
    if (!isRunning())
        showState();
}

void ProbeControl::showProblem(const QString& words)
{
    showIfAny(*m_problem, words);
    showState();
}

void ProbeControl::showUnreadable(const Error& error)
{
    showProblem(tr("The probe's answer cannot be read; is warpfit-cli the same version there? %1")
                    .arg(toQString(error.message())));
}

void ProbeControl::addControl(QWidget* control)
{
    m_row->addWidget(control);
}

void ProbeControl::makeCompact()
{
    m_status->hide();
    m_busy->setFixedWidth(3 * fontMetrics().height());
    layout()->setContentsMargins(0, 0, 0, 0);
}

void ProbeControl::showState()
{
    m_button->setText(isRunning() ? tr("Cancel") : m_label);
    m_busy->setVisible(isRunning());
    m_status->setText(isRunning() ? tr("Starting the probe…") : m_idleStatus.simplified());
}

} // namespace warpfit
