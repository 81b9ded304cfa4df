#include "app/gui/window/file_actions.h"

#include "app/gui/document/saving.h"
#include "app/gui/document/scenario_file.h"
#include "app/gui/platform/file_choice.h"
#include "model/scenario/examples.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QFileInfo>
#include <QMenu>
#include <QSettings>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

constexpr auto recentFilesKey = "recentFiles";

void rememberFile(const QString& path)
{
    constexpr int mostRecentFiles = 10;
    QSettings settings;
    QStringList paths = settings.value(recentFilesKey).toStringList();
    paths.prepend(fullPath(path));
    paths.removeDuplicates();
    settings.setValue(recentFilesKey, paths.mid(0, mostRecentFiles));
}

void chooseScenario(QWidget& window, const std::vector<Contents>& all, const std::function<void(int)>& use)
{
    QStringList names;
    for (const Contents& contents : all)
        names << toQString(shortened(contents.scenario.name));
    askWhichOf(&window, FileActions::tr("Open"),
               FileActions::tr("This file holds several scenarios. Which one do you want to open?"), names, use);
}

} // namespace

FileActions::FileActions(Document& document, QWidget& window)
    : QObject(&window), m_document(document), m_window(window), m_reader(this)
{
    // What the user has turned to since must not be pushed aside by a file that was slow to read.
    connect(&document, &Document::replaced, this, &FileActions::cancelOpening);
}

void FileActions::fillFileMenu(QMenu& menu)
{
    menu.addAction(tr("&New"), QKeySequence::New, this, [this] { openNew(); });
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &FileActions::chooseAndOpen);
    QMenu* recent = menu.addMenu(tr("Open &recent"));
    recent->menuAction()->setObjectName(QStringLiteral("recent-files"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    menu.addAction(tr("&Save"), QKeySequence::Save, this, [this] { workInFront() ? workInFront()->save() : save(); });
    menu.addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), this,
                   [this] { workInFront() ? workInFront()->saveAs() : saveAs(); });
}

void FileActions::fillRecentMenu(QMenu& menu)
{
    menu.clear();
    for (const QString& path : QSettings().value(recentFilesKey).toStringList())
        menu.addAction(menuText(path), this, [this, path] { open(path); });
    if (menu.isEmpty())
        menu.addAction(tr("You have not opened a file yet"))->setEnabled(false);
}

void FileActions::fillExamplesMenu(QMenu& menu)
{
    // Examples are numbered in twenties, by topic.
    const std::array topics{tr("Recorded on a real GPU"), tr("Keeping the GPU fed"), tr("Sharing a GPU")};
    std::map<int, QMenu*> menus{{0, &menu}};
    for (const Example& example : examples(windowLanguage())) {
        const int topic = std::min(example.number / 20, countOf(topics));
        if (!menus.contains(topic))
            menus[topic] = menu.addMenu(topics[topic - 1]);
        menus[topic]->addAction(menuText(toQString(example.title)), this,
                                [this, number = example.number] { openExample(QString::number(number)); });
    }
}

QString FileActions::folder() const
{
    const QStringList recent = QSettings().value(recentFilesKey).toStringList();
    return recent.isEmpty() ? QString() : QFileInfo(recent[0]).path();
}

std::optional<Result<void>> FileActions::openByType(const OfferedFile& file)
{
    const auto type = std::ranges::find_if(m_types, [&](const FileType& each) { return each.matches(file); });
    if (type == m_types.end())
        return std::nullopt;
    return type->open(file).map([&] {
        if (file.attended && type->listedAsRecent)
            rememberFile(file.path);
    });
}

void FileActions::open(const QString& path)
{
    constexpr qint64 bytesReadAtOnce = 256 * kib;
    cancelOpening();
    if (const auto opened = openByType({path})) {
        showIfFailed(&m_window, *opened);
        return;
    }
    if (stampOf(path).bytes <= bytesReadAtOnce)
        return openWhatWasRead(path, readScenarioFile(path));
    emit statusChanged(tr("Opening %1…").arg(QFileInfo(path).fileName()));
    m_reader.run([path](const std::stop_token&) { return readScenarioFile(path); },
                 [this, path](const std::shared_ptr<ScenarioFile>& file) {
                     emit statusChanged({});
                     openWhatWasRead(path, file);
                 });
}

void FileActions::openAll(const QStringList& paths)
{
    if (paths.size() == 1)
        open(paths[0]);
    else
        emit severalChosen(paths);
}

void FileActions::chooseAndOpen()
{
    chooseFiles(&m_window, {tr("Open"), folder(), tr("All files (*);;Scenarios and recordings (*.json *.jsonl)")},
                [this](const QStringList& paths) { openAll(paths); });
}

void FileActions::openNew(const Then& opened)
{
    whenMayDiscard([this, opened] {
        m_document.reset({{.gpu = m_document.scenario().gpu, .kernels = {{.name = "kernel 1"}}}});
        if (opened)
            opened();
    });
}

void FileActions::openExample(const QString& name, const Then& opened)
{
    whenMayDiscard([this, name, opened] {
        const Result<void> loaded = loadExample(name);
        showIfFailed(&m_window, loaded);
        if (loaded && opened)
            opened();
    });
}

void FileActions::cancelOpening()
{
    m_reader.cancel();
    emit statusChanged({});
}

void FileActions::openWhatWasRead(const QString& path, const std::shared_ptr<ScenarioFile>& file)
{
    if (!file->scenarios)
        return showIfFailed(&m_window, openByType({.path = path, .isRead = true, .json = file->otherJson.get()})
                                           .value_or(failure(file->scenarios.error())));
    chooseScenario(m_window, *file->scenarios, [this, path, file](int index) {
        whenMayDiscard([this, path, file, index] { adopt(path, std::move((*file->scenarios)[index]), file->version); });
    });
}

void FileActions::adopt(const QString& path, Contents contents, const FileVersion& version)
{
    // The user may just have saved the document to this very file, and what was read from it is then out of date.
    const FileVersion& own = m_document.file();
    if (own.writtenHere && !m_document.isModified() && QFileInfo(own.path) == QFileInfo(path) &&
        own.stamp == stampOf(path) && own.digest != version.digest)
        return;
    m_document.reset(std::move(contents), version);
    rememberFile(path);
}

Result<void> FileActions::load(const QString& path)
{
    const std::shared_ptr<ScenarioFile> file = readScenarioFile(path);
    if (!file->scenarios)
        return openByType({.path = path, .isRead = true, .json = file->otherJson.get(), .attended = false})
            .value_or(failure(file->scenarios.error()));
    m_document.reset(std::move(file->scenarios->front()), file->version);
    return {};
}

Result<void> FileActions::loadExample(const QString& name)
{
    std::vector<std::string> ids;
    for (const Example& example : examples(windowLanguage())) {
        if (name.isEmpty() || name.toStdString() == example.id || name.toInt() == example.number)
            return contentsFromJson(exampleToJson(example)).map([&](Contents contents) {
                m_document.reset(std::move(contents));
            });
        ids.push_back(example.id);
    }
    return failure({"--example", Text("There is no example \"{}\".", name.toStdString()),
                    Text("Did you mean \"{}\"?", nearestWord(name.toStdString(), ids))});
}

Result<void> FileActions::saveTo(const QString& path)
{
    return writeScenarioFile(path, m_document.contents()).map([&](FileVersion version) {
        m_document.markSaved(std::move(version));
        rememberFile(path);
    });
}

void FileActions::saveWithCare(const QString& path, const Then& saved)
{
    finishTyping();
    confirmSavePath(
        &m_window, path, {.start = folder(), .filters = tr("Scenarios and recordings (*.json)")},
        [this](const QString& to) { return lossInReplacing(to, m_document.contents(), m_document.file()); },
        [this, saved](const QString& to) {
            const Result<void> result = saveTo(to);
            showIfFailed(&m_window, result);
            if (result && saved)
                saved();
        });
}

void FileActions::save(const Then& saved)
{
    saveWithCare(QString(m_document.path()), saved);
}

void FileActions::saveAs()
{
    saveWithCare({}, {});
}

void FileActions::whenMayDiscard(const Then& then)
{
    finishTyping();
    if (!m_document.hasUnsavedWork())
        return then();
    // Or a file could arrive in the middle of the question, and change what that is about.
    cancelOpening();
    askToSave(
        &m_window, tr("This scenario has unsaved changes. Do you want to save them?"),
        [this](const Then& saved) { save(saved); }, then);
}

void FileActions::whenMayQuit(const Then& then)
{
    Then next = [this, then] { whenMayDiscard(then); };
    for (const SideWork& work : m_sideWorks)
        next = [ask = work.whenMayDiscard, next] { ask(next); };
    next();
}

} // namespace warpfit
