#include "app/gui/window/crash_recovery.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"

#include <QFileInfo>
#include <QMenu>

namespace warpfit {
namespace {

QString nameOfWork(const LeftWork& work)
{
    const QString name = work.file.path.isEmpty() ? toQString(shortened(work.contents.scenario.name)) : work.file.path;
    return name.isEmpty() ? MainWindow::tr("Untitled") : name;
}

QString timeOfWork(const LeftWork& work)
{
    return QLocale().toString(work.copied, QLocale::ShortFormat);
}

bool mayBelongTo(const LeftWork& work, const QFileInfo& file)
{
    const QFileInfo own(work.file.path);
    if (work.origin == LeftWork::Origin::Unplaced)
        return own.fileName() == file.fileName();
    // Qt takes any two files that do not exist for the same.
    return work.origin != LeftWork::Origin::None &&
           (own.exists() ? own == file : own.absoluteFilePath() == file.absoluteFilePath());
}

/// Why the work comes back without its file; empty where it does not.
QString whyApart(const LeftWork& work)
{
    const QString name = QFileInfo(work.file.path).fileName();
    if (work.origin == LeftWork::Origin::Changed)
        return CrashRecovery::tr("%1 has changed since then. Warpfit leaves that file as it is. When you save, it will "
                                 "ask for a file name.")
            .arg(name);
    if (work.origin == LeftWork::Origin::Unplaced)
        return CrashRecovery::tr(
                   "Warpfit does not know which folder %1 is in. When you save, it will ask for a file name.")
            .arg(name);
    return {};
}

} // namespace

CrashRecovery::CrashRecovery(MainWindow& window, const QString& folder)
    : QObject(&window), m_window(window), m_recovery(window.workspace().document(), folder, this), m_reader(this)
{
    connect(&m_recovery, &Recovery::statusChanged, this,
            [&window](const QString& words) { window.setStatus(MainWindow::Status::SpareCopy, words); });
    connect(&window, &MainWindow::closed, &m_recovery, &Recovery::forget);
    connect(&window, &MainWindow::closed, &m_reader, &BackgroundRunner::cancel);
    // The user has gone on to something else, such as a lesson.
    connect(&window.workspace().document(), &Document::replaced, &m_reader, &BackgroundRunner::cancel);

    auto* recover = new QAction(tr("Recover &unsaved work…"), this);
    recover->setObjectName(QStringLiteral("recover"));
    connect(recover, &QAction::triggered, this, [this] { search([this](const Left& left) { offerAny(left); }); });
    QMenu& menu = window.menu(MainWindow::Menu::File);
    const QList<QAction*> actions = menu.actions();
    menu.insertAction(*std::ranges::find_if(actions, &QAction::isSeparator), recover);
}

void CrashRecovery::search(const std::function<void(const Left&)>& use)
{
    m_reader.cancel();
    m_reader.run([folder = m_recovery.folder()](
                     const std::stop_token&) { return std::make_shared<LeftWorks>(findLeftWork(folder)); },
                 [this, use](const Left& left) {
                     showWhatWaits(*left);
                     use(left);
                 });
}

void CrashRecovery::offerAtStart(const QString& path)
{
    search([this, path](const Left& left) {
        const auto work = std::ranges::find_if(
            left->works, [&](const LeftWork& one) { return path.isEmpty() || mayBelongTo(one, QFileInfo(path)); });
        if (work == left->works.end())
            return;
        const int index = static_cast<int>(work - left->works.begin());
        const bool needsNoQuestion = path.isEmpty() && work->origin != LeftWork::Origin::Changed;
        needsNoQuestion ? restore(left, index) : offer(left, index);
    });
    m_reader.wait();
}

bool CrashRecovery::resume(const QString& copyPath)
{
    LeftWorks left = findLeftWork(m_recovery.folder());
    const auto work = std::ranges::find(left.works, copyPath, &LeftWork::copyPath);
    return work != left.works.end() && m_recovery.restore(std::move(*work));
}

void CrashRecovery::offerAny(const Left& left)
{
    if (left->works.empty())
        return tell(&m_window, tr("There is no unsaved work to recover."));
    QStringList names;
    for (const LeftWork& work : left->works)
        names << tr("%1 (%2)").arg(nameOfWork(work), timeOfWork(work));
    askWhichOf(&m_window, tr("Recover unsaved work"), tr("Which work do you want to get back?"), names,
               [this, left](int index) { offer(left, index); });
}

void CrashRecovery::offer(const Left& left, int index)
{
    const LeftWork& work = left->works[index];
    const QString words =
        tr("Warpfit closed before you saved. It kept a copy of your unsaved work on %1, made at %2.\n\n%3")
            .arg(nameOfWork(work), timeOfWork(work), whyApart(work));
    const auto discard = [this, left, index] {
        if (deleteLeftWork(left->works[index]))
            strikeOff(*left, index);
    };
    askWhich(&m_window, words.trimmed(),
             {{QMessageBox::Open, tr("&Recover it"), [this, left, index] { restore(left, index); }},
              {QMessageBox::Cancel, tr("&Keep it for later")},
              {QMessageBox::Discard, tr("&Delete it"), discard}});
}

void CrashRecovery::restore(const Left& left, int index)
{
    m_window.files().whenMayDiscard([this, left, index] {
        const LeftWork& work = left->works[index];
        const QString notice = tr("Warpfit closed before you saved. This is your unsaved work on %1. %2")
                                   .arg(nameOfWork(work), whyApart(work));
        m_window.setNotice(m_recovery.restore(work) ? notice.trimmed()
                                                    : tr("Another Warpfit window has already recovered that work."));
        strikeOff(*left, index);
    });
}

void CrashRecovery::strikeOff(LeftWorks& left, int index)
{
    left.works.erase(left.works.begin() + index);
    showWhatWaits(left);
}

void CrashRecovery::showWhatWaits(const LeftWorks& left)
{
    QStringList lines;
    if (!left.works.empty())
        lines << toQString(plural(
            countOf(left.works),
            "Warpfit kept {} unsaved scenario from earlier. To get it back, choose File > Recover unsaved work.",
            "Warpfit kept {} unsaved scenarios from earlier. To get them back, choose File > Recover unsaved work."));
    if (!left.unreadable.empty())
        lines << tr("Warpfit kept a copy of your unsaved work, but cannot read it. %1")
                     .arg(toQString(left.unreadable.front().message()));
    m_window.setStatus(MainWindow::Status::LeftWork, lines.join(u'\n'));
}

} // namespace warpfit
