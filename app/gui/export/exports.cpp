#include "app/gui/export/exports.h"

#include "app/gui/document/saving.h"
#include "app/gui/export/lesson_exports.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/views/own_clock.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace warpfit {
namespace {

std::optional<PictureFormat> pictureFormatOf(const QString& path)
{
    const qsizetype index = QStringList{"png", "svg", "pdf"}.indexOf(QFileInfo(path).suffix().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<PictureFormat>(index));
}

Error unknownEnding(const QString& path, const Text& fix)
{
    return {path.toStdString(), Text("The name's ending does not say what to write."), fix};
}

/// The views that have something to say about this scenario, and the one that the user is looking at.
std::vector<ReportPicture> reportPictures(MainWindow& window)
{
    const Workspace& workspace = window.workspace();
    const std::string kernel = shortened(workspace.kernel().name);
    const std::tuple<const char*, bool, Text> views[] = {
        {"sm", true, Text("One SM, and what {} finds there.", kernel)},
        {"gpu", true, Text("The simulated run on the whole GPU.")},
        {"curves", true, Text("How the occupancy of {} changes with each resource.", kernel)},
        {"warps", workspace.kernel().pattern != Pattern(), Text("The warps of {}, simulated cycle by cycle.", kernel)},
        {"host", !workspace.scenario().host.empty(), Text("The simulated host program.")},
        {"live", window.workspace().document().contents().measurement != nullptr,
         Text("The prediction beside a measurement.")},
        {"gpus", false, Text("{} on several GPUs.", kernel)},
        {"sweep", false, Text("The first rows of a sweep.")},
    };
    // A report's pictures are of the views, not of slides.
    window.findChild<Presenter*>()->end();
    const QString current = window.currentViewName();
    std::vector<ReportPicture> pictures;
    for (const auto& [name, relevant, caption] : views) {
        if ((!relevant && current != name) || !window.showView(name))
            continue;
        window.settle();
        pictures.push_back(
            {caption, "data:image/png;base64," + pictureBytes(window, PictureFormat::Png).toBase64().toStdString()});
    }
    window.showView(current);
    return pictures;
}

Result<void> saveReport(MainWindow& window, const QString& path)
{
    if (const std::optional<Report> question = openQuestionReport(window))
        return saveAtomically(path, renderReport(*question, Markup::Html, windowLanguage()));
    const SnapshotPtr snapshot = window.workspace().snapshot();
    if (snapshot->error)
        return failure(*snapshot->error);
    const Report report = scenarioReport(snapshot->scenario, snapshot->simulation, reportPictures(window));
    return saveAtomically(path, renderReport(report, Markup::Html, windowLanguage()));
}

} // namespace

Result<void> exportTo(MainWindow& window, const QString& path, double scale)
{
    const QuestionAsSlide question(window);
    window.workspace().setPlaying(false);
    window.settle();
    const QString ending = QFileInfo(path).suffix().toLower();
    if (const auto format = pictureFormatOf(path))
        return saveAtomically(path, pictureBytes(window, *format, scale).toStdString());
    if (ending == u"html" || ending == u"htm")
        return saveReport(window, path);
    if (ending == u"md" || ending == u"tex")
        return saveAtomically(path, derivationText(window, ending == u"md" ? Markup::Markdown : Markup::Latex));
    return failure(unknownEnding(
        path,
        Text("End it in .png, .svg or .pdf for the view, .html for a report, or .md or .tex for the derivation.")));
}

bool hasPlayback(MainWindow& window)
{
    return followsCursor(window) || dynamic_cast<OwnClock*>(window.currentView()) != nullptr;
}

QString framePath(const QString& path, int frame)
{
    return QString(path).insert(path.lastIndexOf(u'.'), QStringLiteral("-%1").arg(frame, 4, 10, QChar(u'0')));
}

Result<ExportSteps> frameSteps(MainWindow& window, const QString& path, int count, double scale)
{
    if (!pictureFormatOf(path))
        return failure(unknownEnding(path, Text("End it in .png, .svg or .pdf.")));
    Workspace& workspace = window.workspace();
    workspace.setPlaying(false);
    window.settle();
    if (openQuestionReport(window))
        return failure({"", Text("This step asks a question, and the frames would show its answer."),
                        Text("Add --reveal to show the answer.")});
    if (!hasPlayback(window))
        return failure({"", Text("This view does not change with time, so it has no frames."),
                        Text("Choose a view that plays, such as the GPU view.")});

    auto* clock = dynamic_cast<OwnClock*>(window.currentView());
    const TimeRange range = workspace.visibleRange();
    const std::shared_ptr<void> restore(
        nullptr, [&workspace, clock, progress = clock ? clock->progress() : 0, cursorNs = workspace.cursorNs()](void*) {
            clock ? clock->setProgress(progress) : workspace.setCursor(cursorNs);
        });
    const auto take = [&window, clock, range, restore, path, count, scale](int frame) {
        // The middle of each frame's share: the very ends of a run show an empty GPU.
        const double share = (frame + 0.5) / count;
        if (clock)
            clock->setProgress(share);
        else
            window.workspace().setCursor(range.fromNs + qRound64(share * static_cast<double>(range.lengthNs())));
        return exportTo(window, framePath(path, frame + 1), scale);
    };
    return ExportSteps{count, take};
}

void copyPicture(MainWindow& window)
{
    const QuestionAsSlide question(window);
    window.settle();
    QGuiApplication::clipboard()->setImage(pictureImage(window));
}

std::string derivationText(MainWindow& window, Markup markup)
{
    if (const std::optional<Report> question = openQuestionReport(window))
        return renderReport(*question, markup, windowLanguage());
    const Workspace& workspace = window.workspace();
    return renderReport(derivationReport(workspace.kernelGpu(), workspace.kernel(), false), markup, windowLanguage());
}

} // namespace warpfit
