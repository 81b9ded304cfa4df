#include "app/gui/import/import_actions.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/links/link_actions.h"
#include "app/gui/platform/file_choice.h"
#include "app/gui/window/main_window.h"
#include "app/nvcc/compiled_sources.h"
#include "model/base/limits.h"
#include "model/import/kernel_table.h"
#include "model/scenario/editing.h"
#include "widgets/common/strings.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>

#include <nlohmann/json.hpp>

#include <numeric>

namespace warpfit {
namespace {

std::filesystem::path nativePath(const QString& path)
{
    return QFileInfo(path).filesystemAbsoluteFilePath();
}

/// A file that cannot be read counts as our own, so that the scenario reader says what is wrong with it.
InputKind kindOfFile(const QString& path)
{
    if (QFileInfo(path).isDir())
        return InputKind::Binary;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return InputKind::OwnJson;
    // Source code may start with a comment, as a scenario may.
    return isSourceFile(nativePath(path)) ? InputKind::Other : inputKind(file.read(64 * kib).toStdString());
}

bool isToolOutput(const OfferedFile& file)
{
    const InputKind kind = kindOfFile(file.path);
    return file.isRead ? kind != InputKind::OwnJson : kind == InputKind::LargeTrace || kind == InputKind::Binary;
}

} // namespace

ImportActions::ImportActions(MainWindow& window) : QObject(&window), m_window(window)
{
    const auto open = [this](const OfferedFile& file) -> Result<void> {
        if (!file.attended)
            return loadWhole(file.path);
        openPath(file.path);
        return {};
    };
    window.files().addType({.matches = isToolOutput, .open = open, .listedAsRecent = false});
    window.installEventFilter(this);

    QMenu& menu = window.menu(MainWindow::Menu::File);
    QAction* fromFile = menu.addAction(tr("&Import a build log or profile…"), QKeySequence("Ctrl+I"), this, [this] {
        chooseFiles(&m_window, {tr("Import"), m_window.files().folder()},
                    [this](const QStringList& paths) { openChosen(paths); });
    });
    connect(&window.files(), &FileActions::severalChosen, this, &ImportActions::openChosen);
    QAction* fromClipboard =
        menu.addAction(tr("Import from the clip&board"), QKeySequence::Paste, this, &ImportActions::paste);
    fromClipboard->setObjectName(QStringLiteral("paste"));
    for (QAction* action : {fromFile, fromClipboard})
        window.workspace().guide().lockWith("answers", action);
}

Result<void> ImportActions::loadWhole(const QString& path)
{
    const auto sources = std::make_shared<CompiledSources>();
    ImportOptions options{.translate = windowLanguage()};
    sources->watch(options);
    Result<Import> import = importFile(nativePath(path), options);
    if (!import)
        return failure(import.error().within(path.toStdString()));
    std::vector<int> all(import->scenario.kernels.size());
    std::iota(all.begin(), all.end(), 0);
    return pickedScenario(*import, all, Json::object()).map([&](Scenario scenario) {
        if (scenario.kernels.empty())
            scenario.kernels = m_window.workspace().scenario().kernels;
        sources->fillIn(scenario);
        m_window.workspace().document().reset({std::move(scenario)});
        emit sourcesImported(sources);
    });
}

bool ImportActions::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto& drop = static_cast<QDropEvent&>(*event);
    const QList<QUrl> urls = drop.mimeData()->urls();
    if (urls.size() == 1 || (urls.isEmpty() && !drop.mimeData()->hasText()))
        return false;
    // As a copy, or the editor that the text came from would delete it.
    drop.setDropAction(Qt::CopyAction);
    drop.accept();
    if (event->type() == QEvent::Drop)
        QTimer::singleShot(0, this, [this, urls, text = drop.mimeData()->text()] {
            urls.isEmpty() ? takeText(text) : openTogether(urls);
        });
    return true;
}

void ImportActions::openPath(const QString& path)
{
    showDialog({QFileInfo(path).fileName(),
                [file = nativePath(path)](const ImportOptions& options) { return importFile(file, options); },
                isSourceFile(nativePath(path))});
}

void ImportActions::openTogether(const QList<QUrl>& urls)
{
    std::vector<ImportSource> sources;
    bool compiled = false;
    for (const QUrl& url : urls) {
        const QString path = url.toLocalFile();
        if (kindOfFile(path) == InputKind::OwnJson)
            return showError(&m_window, {url.fileName().toStdString(),
                                         Text("Only build logs and profiles can be opened together."),
                                         Text("Open this one alone.")});
        sources.push_back({url.fileName().toStdString(), nativePath(path)});
        compiled |= isSourceFile(nativePath(path));
    }
    showDialog({toQString(plural(urls.size(), "{} file", "{} files")),
                [sources](const ImportOptions& options) { return importSources(sources, options); }, compiled});
}

void ImportActions::openChosen(const QStringList& paths)
{
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
    if (paths.size() == 1)
        openPath(paths[0]);
    else if (!paths.isEmpty())
        openTogether(urls);
}

void ImportActions::paste()
{
    const QMimeData* data = QApplication::clipboard()->mimeData();
    if (data && data->urls().size() > 1 && data->urls()[0].isLocalFile())
        openTogether(data->urls());
    else if (data && data->urls().value(0).isLocalFile())
        m_window.files().open(data->urls()[0].toLocalFile());
    else
        takeText(QApplication::clipboard()->text());
}

void ImportActions::takeText(const QString& text)
{
    const auto bytes = std::make_shared<const std::string>(text.toStdString());
    if (text.trimmed().isEmpty()) {
        tell(&m_window, tr("Copy the output of ptxas -v or of a profiler first, then paste it here."));
    } else if (const QString fragment = fragmentOfLink(text); !fragment.isEmpty()) {
        openLink(m_window, fragment);
    } else if (inputKind(*bytes) != InputKind::OwnJson) {
        showDialog({tr("pasted text"), [bytes](const ImportOptions& options) { return importText(*bytes, options); }});
    } else if (Result<Contents> contents = parseJson(*bytes).and_then(contentsFromJson); !contents) {
        showError(&m_window, contents.error().within(Text("pasted text")));
    } else {
        m_window.files().whenMayDiscard(
            [this, pasted = *std::move(contents)] { m_window.workspace().document().reset(pasted); });
    }
}

void ImportActions::showDialog(ImportDialog::Source source)
{
    auto* dialog = new ImportDialog(std::move(source), &m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    Document& document = m_window.workspace().document();
    connect(dialog, &ImportDialog::openRequested, this, [this, dialog, &document](const Scenario& scenario) {
        m_window.files().whenMayDiscard([this, dialog, &document, scenario] {
            document.reset({scenario});
            emit sourcesImported(dialog->compiledSources());
            dialog->accept();
        });
    });
    connect(dialog, &ImportDialog::addRequested, this, [this, dialog](const Scenario& scenario) {
        if (!addKernels(scenario))
            return;
        emit sourcesImported(dialog->compiledSources());
        dialog->accept();
    });
    connect(dialog, &ImportDialog::gpuRequested, this, [dialog, &document](const Gpu& gpu) {
        document.edit(tr("Import GPU"), [&](Scenario& scenario) { chooseGpu(scenario, gpu); });
        dialog->accept();
    });
    dialog->open();
}

bool ImportActions::addKernels(const Scenario& picked)
{
    Workspace& workspace = m_window.workspace();
    const int first = countOf(workspace.scenario().kernels);
    if (first + countOf(picked.kernels) > limits::kernels) {
        showError(&m_window, {"", Text("This is over the limit of {} kernels.", limits::kernels), Text("Pick fewer.")});
        return false;
    }
    workspace.document().edit(tr("Import kernels"), [&](Scenario& scenario) {
        // A stream has one priority.
        std::map<int, int> priorities;
        for (const Kernel& kernel : scenario.kernels)
            priorities[kernel.stream] = kernel.priority;
        for (const Kernel& kernel : picked.kernels)
            scenario.kernels.emplace_back(kernel).priority = priorities[kernel.stream];
    });
    workspace.selectKernel(first);
    if (picked.gpu.cc != workspace.scenario().gpu.cc)
        m_window.setNotice(toQString(Text(
            "The added kernels were read for the {}; code for this GPU may take other registers.", picked.gpu.name)));
    return true;
}

} // namespace warpfit
