#include "app/gui/import/import_dialog.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/platform/command_words.h"
#include "app/nvcc/compiled_sources.h"
#include "model/import/kernel_table.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/controls/gpu_picker.h"
#include "widgets/import/kernel_picker.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>

namespace warpfit {

ImportDialog::ImportDialog(Source source, QWidget* parent)
    : QDialog(parent), m_source(std::move(source)), m_headline(plainLabel()),
      m_gpus(new GpuPicker(tr("The file's own"))), m_devices(new QComboBox), m_nvccFlags(new QLineEdit),
      m_pages(new QStackedWidget), m_message(plainLabel()), m_progress(new QProgressBar), m_picker(new KernelPicker),
      m_hint(hintLabel(tr("Select rows to take only those, or none to take all that are listed."))),
      m_open(new QPushButton), m_add(new QPushButton), m_runner(new BackgroundRunner(this))
{
    setWindowTitle(tr("Import %1").arg(m_source.name));
    resize(std::min(1120, 62 * fontMetrics().height()), 620);
    m_headline->setFont(scaledFont(font(), 1.15, true));
    m_headline->setWordWrap(true);
    m_message->setObjectName(QStringLiteral("message"));
    m_message->setWordWrap(true);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setAccessibleName(tr("Progress"));

    auto* waiting = new QWidget;
    auto* centre = new QVBoxLayout(waiting);
    centre->setContentsMargins(120, 0, 120, 0);
    centre->addStretch();
    centre->addWidget(m_message);
    centre->addWidget(m_progress);
    centre->addStretch();
    m_pages->addWidget(waiting);
    m_pages->addWidget(m_picker);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(buildChoices());
    layout->addWidget(m_nvccFlags);
    layout->addWidget(m_pages, 1);
    layout->addLayout(buildButtons());
    m_nvccFlags->setVisible(m_source.isCompiled);
    m_devices->hide();

    m_progressPoll.setInterval(50);
    connect(&m_progressPoll, &QTimer::timeout, this, [this] { m_progress->setValue(*m_permille); });
    connect(m_picker, &KernelPicker::pickChanged, this, &ImportDialog::showPick);
    connect(m_picker, &KernelPicker::activated, m_open, &QPushButton::click);
    connect(this, &QDialog::finished, m_runner, &BackgroundRunner::cancel);
    read();
}

QLayout* ImportDialog::buildChoices()
{
    m_gpus->setObjectName(QStringLiteral("import-gpu"));
    m_devices->setAccessibleName(tr("Device"));
    m_nvccFlags->setAccessibleName(tr("Flags for nvcc"));
    m_nvccFlags->setPlaceholderText(tr("Flags for nvcc, such as -Iinclude -DTILE=64; Enter compiles again"));
    connect(m_gpus, &QComboBox::activated, this, &ImportDialog::read);
    connect(m_devices, &QComboBox::activated, this, &ImportDialog::read);
    connect(m_nvccFlags, &QLineEdit::returnPressed, this, &ImportDialog::read);

    QLabel* label = plainLabel(tr("&GPU"));
    label->setBuddy(m_gpus);
    auto* row = new QHBoxLayout;
    row->addWidget(m_headline, 1);
    row->addWidget(m_devices);
    row->addWidget(label);
    row->addWidget(m_gpus);
    return row;
}

QLayout* ImportDialog::buildButtons()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_open->setObjectName(QStringLiteral("open"));
    m_add->setObjectName(QStringLiteral("add"));
    m_add->setText(tr("&Add to this scenario"));
    buttons->addButton(m_open, QDialogButtonBox::AcceptRole);
    buttons->addButton(m_add, QDialogButtonBox::ActionRole);
    // Or Enter would cancel, once Open has been disabled for a moment.
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    m_add->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_add, &QPushButton::clicked, this, [this] { request(&ImportDialog::addRequested); });
    connect(m_open, &QPushButton::clicked, this, [this] {
        if (m_import->scenario.kernels.empty())
            emit gpuRequested(m_import->scenario.gpu);
        else
            request(&ImportDialog::openRequested);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_hint, 1);
    row->addWidget(buttons);
    return row;
}

void ImportDialog::read()
{
    ImportOptions options{.translate = windowLanguage()};
    m_compiled = std::make_shared<CompiledSources>();
    m_compiled->watch(options);
    if (const Gpu* gpu = m_gpus->preset())
        options.gpu = *gpu;
    if (m_devices->currentIndex() >= 0)
        options.device = m_devices->currentData().toInt();
    for (const QString& flag : commandWords(m_nvccFlags->text()))
        options.nvccFlags.push_back(flag.toStdString());
    *m_permille = 0;
    options.progress = [permille = m_permille](std::int64_t doneBytes, std::int64_t totalBytes) {
        *permille = qRound(1000 * std::min(1.0, ratio(doneBytes, totalBytes)));
    };

    m_import.reset();
    m_headline->setText(m_source.name);
    m_message->setText(m_source.isCompiled ? tr("Compiling with nvcc…") : tr("Reading…"));
    m_progress->setRange(0, m_source.isCompiled ? 0 : 1000);
    m_progress->show();
    m_progressPoll.start();
    m_pages->setCurrentIndex(0);
    showPick();
    m_runner->cancel();
    m_runner->run(
        [readSource = m_source.read, options](const std::stop_token& stop) {
            ImportOptions stoppable = options;
            stoppable.stop = stop;
            return readSource(stoppable).map(
                [](Import&& import) { return std::make_shared<const Import>(std::move(import)); });
        },
        [this](const Result<SharedImport>& result) { showResult(result); });
}

void ImportDialog::showResult(const Result<SharedImport>& result)
{
    m_progressPoll.stop();
    m_progress->hide();
    if (!result) {
        m_message->setText(toQString(result.error().within(m_source.name.toStdString()).message()));
        return;
    }
    m_import = *result;
    m_headline->setText(toQString(importHeadline(*m_import)));
    m_devices->clear();
    for (const int device : m_import->devices)
        m_devices->addItem(tr("Device %1").arg(device), device);
    m_devices->setCurrentIndex(m_devices->findData(m_import->device));
    m_devices->setVisible(m_devices->count() > 1);
    m_picker->setImport(m_import);
    if (m_import->scenario.kernels.empty()) {
        m_message->setText(tr("This file describes a GPU, and has no kernels. Using it keeps the scenario's own."));
        return;
    }
    m_pages->setCurrentWidget(m_picker);
    if (!m_gpus->hasFocus() || m_gpus->currentIndex() == 0)
        m_picker->setFocus();
}

void ImportDialog::showPick()
{
    const bool gpuOnly = m_import && m_import->scenario.kernels.empty();
    const int count = m_import ? countOf(m_picker->pickedKernels()) : 0;
    m_open->setText(gpuOnly      ? tr("&Use this GPU")
                    : count == 0 ? tr("&Open")
                                 : tr("&Open %1").arg(toQString(plural(count, "{} kernel", "{} kernels"))));
    m_open->setEnabled(gpuOnly || count > 0);
    m_open->setDefault(true);
    m_add->setEnabled(count > 0);
    m_add->setHidden(gpuOnly);
    m_hint->setVisible(m_import && !gpuOnly);
}

void ImportDialog::request(void (ImportDialog::*signal)(const Scenario&))
{
    Result<Scenario> scenario = m_picker->scenario();
    if (!scenario)
        return showError(this, scenario.error());
    m_compiled->fillIn(*scenario);
    emit(this->*signal)(*scenario);
}

} // namespace warpfit
