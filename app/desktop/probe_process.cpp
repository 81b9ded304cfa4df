#include "app/desktop/probe_process.h"

#include "app/desktop/probe_settings.h"
#include "model/base/limits.h"
#include "widgets/common/strings.h"

namespace warpfit {

ProbeProcess::ProbeProcess(QObject* parent) : Probe(parent)
{
    m_silence.setSingleShot(true);
    connect(&m_silence, &QTimer::timeout, this, [this] {
        fail(tr("The probe said nothing for %1 and was stopped. Check the GPU with nvidia-smi, and that the command "
                "prefix needs no password.")
                 .arg(toQString(formatDuration(Nanoseconds{1'000'000} * m_silence.interval()))));
    });
}

ProbeProcess::~ProbeProcess()
{
    cancel();
    constexpr int graceMs = 500;
    for (QProcess* process : findChildren<QProcess*>()) {
        if (process->state() == QProcess::NotRunning || process->waitForFinished(graceMs))
            continue;
        process->kill();
        // One that is stuck inside the driver cannot even be killed, and its destructor would wait for it.
        if (!process->waitForFinished(graceMs))
            process->setParent(nullptr);
    }
}

void ProbeProcess::start(const QStringList& arguments, const QByteArray& input, int answerLines)
{
    cancel();
    m_answerLines = answerLines;
    const ProbeSettings settings = ProbeSettings::load();
    const QStringList command = settings.commandLine(arguments);
    auto* process = m_process = new QProcess(this);
    process->setReadChannel(QProcess::StandardError);
    connect(process, &QProcess::readyReadStandardOutput, this, &ProbeProcess::readOutput);
    connect(process, &QProcess::readyReadStandardError, this, &ProbeProcess::readErrors);
    connect(process, &QProcess::finished, this, &ProbeProcess::finish);
    connect(process, &QProcess::started, this, [process, input] {
        process->write(input);
        process->closeWriteChannel();
    });
    connect(process, &QProcess::errorOccurred, this, [this, process](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            fail(tr("%1 could not be started: %2. Check where probes run, under Settings.")
                     .arg(process->program(), process->errorString()));
    });
    m_silence.start(settings.prefix.isEmpty() ? m_patience : 5 * m_patience);
    process->start(command.first(), command.mid(1));
}

void ProbeProcess::cancel()
{
    m_silence.stop();
    m_output.clear();
    m_lastLine.clear();
    m_lastOwnLine.clear();
    QProcess* process = std::exchange(m_process, nullptr);
    if (!process)
        return;
    process->disconnect(this);
    if (process->state() == QProcess::NotRunning)
        return process->deleteLater();
    // Politely first, so that srun gives its GPU back. Deleting a running QProcess would wait for it.
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    process->closeReadChannel(QProcess::StandardOutput);
    process->closeReadChannel(QProcess::StandardError);
    process->terminate();
    QTimer::singleShot(std::chrono::seconds(2), process, &QProcess::kill);
}

void ProbeProcess::readOutput()
{
    m_silence.start();
    m_output += m_process->readAllStandardOutput();
    if (m_output.size() > limits::fileBytes)
        fail(tr("The probe wrote more than any recording holds, and was stopped. Check the command prefix, under "
                "Settings."));
}

void ProbeProcess::readErrors()
{
    m_silence.start();
    constexpr int longestLine = 1000;
    const QLatin1String ownMark("warpfit-cli: ");
    // An unfinished line waits for its end, unless none can come.
    while (m_process && m_process->bytesAvailable() > 0 &&
           (m_process->canReadLine() || m_process->bytesAvailable() > longestLine ||
            m_process->state() == QProcess::NotRunning)) {
        QString line = QString::fromUtf8(m_process->readLine(longestLine)).simplified();
        if (line.startsWith(ownMark))
            m_lastOwnLine = line.remove(0, ownMark.size());
        if (!line.isEmpty())
            emit progressed(m_lastLine = line);
    }
}

void ProbeProcess::finish(int status, QProcess::ExitStatus how)
{
    readErrors();
    // A login script may print on standard output too.
    QByteArrayList lines = m_output.split('\n');
    lines.removeIf([](const QByteArray& line) { return !line.startsWith('{'); });
    const QString lastWords = m_lastLine.isEmpty() ? QString() : u' ' + tr("Its last words: %1").arg(m_lastLine);
    if (how == QProcess::CrashExit)
        return fail(tr("The probe crashed, most likely inside the GPU's driver. Nothing here was lost.") + lastWords);
    // Status 1 is a refused launch, which is an answer too.
    if (status <= 1 && !lines.isEmpty()) {
        cancel();
        emit answered(lines.last(std::min<qsizetype>(m_answerLines, lines.size())).join('\n'));
    } else if (status == 3 && !m_lastOwnLine.isEmpty()) {
        fail(m_lastOwnLine + u' ' + tr("Under Settings, probes can be sent to another machine."));
    } else if (status == 2 && !m_lastOwnLine.isEmpty()) {
        fail(QString(m_lastOwnLine).remove(toQString(Error{Text("standard input")}.message())));
    } else {
        fail(tr("%1 ended with status %2 and gave no measurement.").arg(m_process->program(), QString::number(status)) +
             lastWords);
    }
}

void ProbeProcess::fail(const QString& message)
{
    cancel();
    emit failed(message);
}

Probe* makeProbe(QObject* parent)
{
    return new ProbeProcess(parent);
}

} // namespace warpfit
