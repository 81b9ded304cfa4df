#include "app/gui/start/resuming.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/links/link_actions.h"
#include "app/gui/window/crash_recovery.h"
#include "app/gui/window/main_window.h"
#include "model/scenario/scenario_json.h"
#include "widgets/common/parts.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

/// This link goes no further than a browser's tab, whose storage holds about five million letters.
constexpr LinkLimits withinTheTab{.letters = 2'000'000, .documentBytes = 16'000'000};
constexpr int mostKernelsWithinTheTab = 20'000;

/// A link gives a step as it begins. This is what the student has done in it since.
QJsonObject workInStep(MainWindow& window, const LessonPlayer& player)
{
    return {{"isAsking", player.isAsking()},
            {"view", window.currentViewName()},
            {"tried", QString::fromStdString(jsonLine(scenarioToJson(window.workspace().scenario())))}};
}

void resumeStep(MainWindow& window, LessonPlayer& player, const QJsonObject& work)
{
    if (!work["isAsking"].toBool())
        player.reveal();
    window.showView(work["view"].toString());
    parseJson(work["tried"].toString().toStdString()).and_then(scenarioFromJson).map([&](Scenario tried) {
        // It is the step's title, perhaps in another language now.
        tried.name = window.workspace().scenario().name;
        window.workspace().document().edit(MainWindow::tr("Changes before the reload"),
                                           [&](Scenario& scenario) { scenario = tried; });
    });
}

} // namespace

QJsonObject stateToResume(MainWindow& window, CrashRecovery& recovery)
{
    finishTyping();
    const Document& document = window.workspace().document();
    bool isWhole = recovery.recovery().keepCopyNow();
    QJsonObject state;
    if (document.hasUnsavedWork()) {
        state["copy"] = recovery.recovery().copyPath();
        state["link"] = linkFragment(linkToView(window)).value_or(QString());
    } else if (countOf(document.scenario().kernels) <= mostKernelsWithinTheTab) {
        state["link"] = linkFragment(linkTo(window), withinTheTab).value_or(QString());
        if (const auto& player = *window.findChild<LessonPlayer*>(); player.isActive())
            state["step"] = workInStep(window, player);
    }
    // A browser's files go with its page, so the link holds the scenario as well.
    if (!document.isModified() && !document.path().isEmpty()) {
        state["path"] = document.path();
        state["view"] = linkFragment(linkToView(window)).value_or(QString());
    }
    for (const SideWork& work : window.files().sideWorks()) {
        const Result<std::string> unsaved = work.unsaved();
        isWhole = isWhole && unsaved;
        state[work.name] = QString::fromStdString(unsaved.value_or(""));
    }
    state["isWhole"] = isWhole;
    return state;
}

void resume(MainWindow& window, CrashRecovery& recovery, const QJsonObject& state)
{
    const bool hasFile = state.contains(u"path") && window.files().load(state["path"].toString());
    if (!state.contains(u"copy") || recovery.resume(state["copy"].toString()))
        readLink(state[hasFile ? "view" : "link"].toString(), withinTheTab).and_then([&](const Link& link) {
            return openLink(window, link);
        });
    if (auto& player = *window.findChild<LessonPlayer*>(); player.isActive())
        resumeStep(window, player, state["step"].toObject());
    for (const SideWork& work : window.files().sideWorks()) {
        if (const QString unsaved = state[work.name].toString(); !unsaved.isEmpty())
            work.restore(unsaved.toStdString());
    }
}

} // namespace warpfit
