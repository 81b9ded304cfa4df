#include "model/host/host_report.h"

#include "model/host/idle.h"
#include "model/host/stalls.h"
#include "model/scenario/costs.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

std::vector<Text> hostNotes(const Scenario& scenario, const HostRun& run)
{
    std::vector<Text> notes;
    notes.reserve(run.notes.size() + 1);
    for (const StepRemark& note : run.notes)
        notes.push_back(note.what.message());
    std::vector<Text> assumed;
    for (const CostFigure& figure : costFigures(scenario.gpu, scenario.costs)) {
        if (figure.source == CostSource::Assumed)
            assumed.push_back(Text::verbatim(figure.key));
    }
    if (!assumed.empty())
        notes.emplace_back(
            phrase("Assumed, not measured on this GPU: {}. `warpfit-cli probe --describe` measures yours."),
            listText(assumed));
    return notes;
}

} // namespace

Text idleSummary(const HostRun& run)
{
    Nanoseconds idleNs = 0;
    std::vector<Text> causes;
    for (const IdleTotal& total : idleTotals(run)) {
        idleNs += total.timeNs;
        if (causes.size() < 3 && ratio(total.timeNs, run.endNs) >= 0.01)
            causes.emplace_back(phrase("{} ({})"), idleCauseName(total.cause),
                                formatPercent(ratio(total.timeNs, run.endNs)));
    }
    if (idleNs == 0)
        return run.endNs == 0 ? Text("Nothing runs.")
                              : Text("The SMs are never idle: at least one kernel runs at all times.");
    if (causes.empty())
        return Text("The SMs are idle for {} of the time.", formatPercent(ratio(idleNs, run.endNs)));
    return Text("The SMs are idle for {} of the time, because of {}.", formatPercent(ratio(idleNs, run.endNs)),
                listText(causes));
}

Text idleAdvice(const Scenario& scenario, const HostRun& run)
{
    constexpr double worthCuring = 0.33;
    const std::vector<IdleTotal> totals = idleTotals(run);
    if (!totals.empty() && ratio(totals[0].timeNs, run.endNs) >= worthCuring)
        return Text::meaning("two sentences", "{} {}", idleSummary(run), idleCauseText(totals[0].cause));
    const std::vector<Text> stalls = stallAdvice(scenario, run);
    return stalls.empty() ? idleSummary(run)
                          : Text::meaning("two sentences", "{} {}", idleSummary(run), stalls.front());
}

std::vector<Text> hostReport(const Scenario& scenario, const HostRun& run)
{
    std::vector<Text> lines;
    if (!run.deadlockNs) {
        lines = stallAdvice(scenario, run);
        lines.insert(lines.begin(), idleSummary(run));
    }
    for (const StepRemark& error : run.errors)
        lines.emplace_back(phrase("Error at {}"), error.what.message());
    std::ranges::move(hostNotes(scenario, run), std::back_inserter(lines));
    return lines;
}

void writeHostResults(const Scenario& scenario, const HostRun& run, Json& json, const Text::Translate& translate)
{
    for (const Text& note : hostNotes(scenario, run))
        json["notes"].push_back(note.str(translate));
    json["idle_us"] = Json::object();
    for (const IdleTotal& total : idleTotals(run))
        json["idle_us"][idleCauseKey(total.cause)] = microsecondsJson(total.timeNs);
    json["host_errors"] = Json::array();
    for (const StepRemark& error : run.errors)
        json["host_errors"].push_back({{"step", error.what.place},
                                       {"time_us", microsecondsJson(error.timeNs)},
                                       {"error", error.what.cause.str(translate)},
                                       {"fix", error.what.fix.str(translate)}});
}

} // namespace warpfit
