#include "app/gui/document/scenario_file.h"

#include "app/gui/document/background_runner.h"
#include "app/gui/document/saving.h"

#include <QFileInfo>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

Result<std::vector<Contents>> readScenarios(const QString& path, ScenarioFile& file)
{
    // The stamp comes first, so that a write during the reading shows as a change later.
    const FileStamp stamp = stampOf(path);
    const Result<std::string> source = readUserFile(path);
    if (!source)
        return failure(source.error());
    Result<std::vector<Contents>> all;
    forEachJson(*source, [&](const Result<Json>& json, int line) {
        Result<Contents> contents = json.and_then(contentsFromJson);
        if (contents)
            all->push_back(*std::move(contents));
        else
            all = failure(contents.error().within(linePlace(json ? line : 0)).within(path.toStdString()));
        if (!all && json && line == 0)
            file.otherJson = std::make_shared<const Json>(*json);
        return all.has_value();
    });
    if (stamp.exists() && all && all->size() == 1)
        file.version = {fullPath(path), digestOf(*source), stamp};
    return all;
}

bool hasComments(const std::string& source)
{
    return (source.find("//") != std::string::npos || source.find("/*") != std::string::npos) && !Json::accept(source);
}

Text whatSavingDrops(const std::string& name, const std::string& source, const Contents& contents)
{
    int scenarios = 0;
    Text loss;
    forEachJson(source, [&](const Result<Json>& json, int /*line*/) {
        if (!json || !json->contains("gpu") || !json->contains("kernels")) {
            loss = Text("{} is not a scenario file. If you replace it, you lose everything in it.", name);
            return false;
        }
        if (++scenarios > 1)
            loss =
                Text::counted(scenarios, "{} holds {} scenario. If you replace it, only the open one is kept.",
                              "{} holds {} scenarios. If you replace it, only the open one is kept.", name, scenarios);
        else if (json->contains("simulated"))
            loss = Text("{} holds a simulated trace: the times of all its blocks. If you replace it, you lose these.",
                        name);
        else if (hasMeasurement(*json) && !contents.measurement)
            loss = Text("{} holds a measurement from a real GPU. If you replace it, you lose the measurement.", name);
        return true;
    });
    return loss;
}

} // namespace

std::shared_ptr<ScenarioFile> readScenarioFile(const QString& path)
{
    auto file = std::make_shared<ScenarioFile>();
    file->scenarios = resultWithinMemory([&] { return readScenarios(path, *file); });
    return file;
}

Result<FileVersion> writeScenarioFile(const QString& path, const Contents& contents)
{
    return resultWithinMemory([&] {
        const std::string bytes = jsonDocument(contentsToJson(contents));
        return saveAtomically(path, bytes).map([&] {
            return FileVersion{fullPath(path), digestOf(bytes), stampOf(path), true};
        });
    });
}

Text lossInReplacing(const QString& path, const Contents& contents, const FileVersion& known)
{
    return lossInReplacing(path, known, [&](const std::string& name, const std::string& source) {
        return whatSavingDrops(name, source, contents);
    });
}

Text lossInReplacing(const QString& path, const FileVersion& known,
                     const std::function<Text(const std::string& name, const std::string& source)>& dropped)
{
    if (stampOf(path).bytes <= 0)
        return {};
    const std::string name = QFileInfo(path).fileName().toStdString();
    const auto lossOf = [&](const std::string& source) {
        const Text loss = dropped(name, source);
        return loss.empty() && hasComments(source) ? Text("{} holds comments. If you replace it, you lose them.", name)
                                                   : loss;
    };
    const auto examine = [&](const std::string& source) {
        if (known.path.isEmpty() || QFileInfo(path) != QFileInfo(known.path))
            return lossOf(source);
        if (known.digest.isEmpty())
            return Text("{} may have changed since you began this work. If you replace it, you lose those changes.",
                        name);
        if (known.digest != digestOf(source))
            return Text("{} was changed by another program or window. If you replace it, you lose those changes.",
                        name);
        return known.writtenHere ? Text() : lossOf(source);
    };
    return resultWithinMemory([&] { return readUserFile(path).map(examine); })
        .value_or(Text("Warpfit cannot read {}, so it cannot tell what you lose if you replace it.", name));
}

} // namespace warpfit
