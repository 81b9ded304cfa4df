#include "model/advice/launch_ways.h"

#include "model/advice/gain.h"
#include "model/host/idle.h"
#include "model/placement/rules.h"
#include "model/scenario/program.h"

#include <cmath>

namespace warpfit {
namespace {

bool onlyLaunches(const HostStep& step)
{
    return step.kind == StepKind::Launch ||
           (step.kind == StepKind::Repeat && !step.steps.empty() && std::ranges::all_of(step.steps, onlyLaunches));
}

/// A loop's body becomes one graph that is launched again and again, as a program would do it.
std::vector<HostStep> withGraphs(const std::vector<HostStep>& steps)
{
    std::vector<HostStep> result;
    for (auto step = steps.begin(); step != steps.end();) {
        const auto end = std::find_if_not(step, steps.end(), onlyLaunches);
        const bool isOneLoop = end == step + 1 && step->kind == StepKind::Repeat;
        if (end > step + 1 || (isOneLoop && step->steps.size() == 1 && !step->steps[0].holdsSteps())) {
            result.push_back({.kind = StepKind::Graph, .steps = {step, end}});
            step = end;
        } else {
            result.push_back(*step);
            result.back().steps = withGraphs(step++->steps);
        }
    }
    return result;
}

std::vector<HostStep> withoutGraphs(const std::vector<HostStep>& steps)
{
    std::vector<HostStep> result;
    for (const HostStep& step : steps) {
        const std::vector<HostStep> inner = withoutGraphs(step.steps);
        if (step.kind == StepKind::Graph)
            result.insert(result.end(), inner.begin(), inner.end());
        else
            result.emplace_back(step).steps = inner;
    }
    return result;
}

bool hasGraphs(const std::vector<HostThread>& host)
{
    return std::ranges::any_of(host,
                               [](const HostThread& thread) { return withoutGraphs(thread.steps) != thread.steps; });
}

/// Making a context takes hundreds of milliseconds once, which would hide what a loop saves each time.
Nanoseconds startUpNs(const HostRun& run)
{
    const std::vector<IdleTotal> totals = idleTotals(run);
    const auto found = std::ranges::find(totals, IdleCause::Context, &IdleTotal::cause);
    return found == totals.end() ? 0 : found->timeNs;
}

bool launchesLeaveItIdle(const HostRun& run)
{
    constexpr double worthOffering = 0.1;
    Nanoseconds lostNs = 0;
    for (const IdleTotal& total : idleTotals(run))
        lostNs += total.cause == IdleCause::Calls || total.cause == IdleCause::Handover ? total.timeNs : 0;
    constexpr int shortestChain = 4;
    return ratio(lostNs, run.endNs - startUpNs(run)) >= worthOffering &&
           std::ranges::count(run.work, WorkKind::Kernel, &StreamWork::kind) >= shortestChain;
}

Suggestion changeTo(const Scenario& scenario, const LaunchWay& way, const LaunchWay& now)
{
    Suggestion change{AdviceTopic::Idle};
    if (way.usesGraphs != now.usesGraphs) {
        for (HostThread& thread : change.host.emplace(scenario.host))
            thread.steps = way.usesGraphs ? withGraphs(thread.steps) : withoutGraphs(thread.steps);
    }
    for (int index = 0; way.isDependent != now.isDependent && index < countOf(scenario.kernels); ++index)
        (change.changes[index] = scenario.kernels[index]).dependentLaunch = way.isDependent;
    change.action =
        Text(way.usesGraphs && way.isDependent ? phrase("Launch the kernels in a graph, with dependent launch")
             : way.usesGraphs                  ? phrase("Launch the kernels in a graph")
             : way.isDependent                 ? phrase("Use dependent launch")
                                               : phrase("Launch the kernels one by one"));
    if (way.isDependent && !now.isDependent)
        change.caution = Text("Each kernel must call cudaGridDependencySynchronize before it reads earlier results.");
    else if (way.usesGraphs && !now.usesGraphs)
        change.caution = Text("Making the graph takes time once, which is not counted here.");
    return change;
}

} // namespace

Text LaunchWay::name() const
{
    if (usesGraphs)
        return isDependent ? Text::meaning("ways to launch", "Both") : Text("In a graph");
    return Text(isDependent ? phrase("Dependent launch") : phrase("One by one"));
}

std::vector<LaunchWay> launchWays(const Scenario& scenario, const Simulation& simulation, const std::stop_token& stop)
{
    const auto isDependent = [&](const Kernel& kernel) { return launchesDependently(scenario.gpu, kernel); };
    const LaunchWay now{hasGraphs(scenario.host), std::ranges::any_of(scenario.kernels, isDependent)};
    if (!simulation.host || simulation.stall ||
        !(now.usesGraphs || now.isDependent || launchesLeaveItIdle(*simulation.host)))
        return {};
    std::vector<LaunchWay> ways;
    for (LaunchWay way : {LaunchWay{false, false}, {true, false}, {false, true}, {true, true}}) {
        way.isCurrent = way.usesGraphs == now.usesGraphs && way.isDependent == now.isDependent;
        way.change = changeTo(scenario, way, now);
        const Scenario changed = applySuggestion(scenario, way.change);
        if (way.usesGraphs != hasGraphs(changed.host) ||
            way.isDependent != std::ranges::any_of(changed.kernels, isDependent))
            continue;
        const Result<Simulation> run = way.isCurrent ? simulation : simulate(changed, {.stop = stop});
        if (!run || run->stall)
            continue;
        way.startUpNs = startUpNs(*run->host);
        way.makespanNs = run->makespanNs - way.startUpNs;
        ways.push_back(std::move(way));
    }
    const bool hasBaseline = ways.size() > 1 && !ways[0].usesGraphs && !ways[0].isDependent;
    return hasBaseline ? ways : std::vector<LaunchWay>();
}

Text savingText(const std::vector<LaunchWay>& ways, const LaunchWay& way)
{
    if (&way == ways.data())
        return {};
    const long percent = std::lround(100 * (1 - ratio(way.makespanNs, ways[0].makespanNs)));
    return Text(percent > 0    ? phrase("saves {}%")
                : percent == 0 ? phrase("saves nothing")
                               : phrase("costs {}% more"),
                std::abs(percent));
}

Text launchWaysText(const std::vector<LaunchWay>& ways)
{
    std::vector<Text> parts;
    parts.reserve(ways.size());
    for (const LaunchWay& way : ways)
        parts.emplace_back(&way == ways.data() ? (way.isCurrent ? phrase("{0}, as now: {1}") : phrase("{0}: {1}"))
                           : way.isCurrent     ? phrase("{0}, as now: {1} ({2})")
                                               : phrase("{0}: {1} ({2})"),
                           way.name(), formatDuration(way.makespanNs), savingText(ways, way));
    return parts.empty()
               ? Text()
               : Text(ways[0].startUpNs > 0 ? phrase("Simulated ways to launch, without making the context. {}.")
                                            : phrase("Simulated ways to launch. {}."),
                      joinedText(parts, phrase("{}. {}")));
}

std::vector<Suggestion> launchWayAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    if (scenario.host.empty())
        return {};
    const Result<Simulation> now = simulate(scenario, {.stop = stop});
    std::vector<LaunchWay> ways = now ? launchWays(scenario, *now, stop) : std::vector<LaunchWay>();
    std::ranges::stable_sort(ways, {}, &LaunchWay::makespanNs);
    const Nanoseconds nowNs = now ? now->makespanNs - startUpNs(*now->host) : 0;
    std::vector<Suggestion> suggestions;
    for (LaunchWay& way : ways) {
        way.change.gain = 1 - ratio(way.makespanNs, nowNs);
        way.change.outcome =
            Text(way.startUpNs > 0 ? phrase("Simulated, without making the context: {} instead of {}, which saves {}%.")
                                   : phrase("Simulated: {} instead of {}, which saves {}%."),
                 formatDuration(way.makespanNs), formatDuration(nowNs), std::lround(100 * way.change.gain));
        if (way.change.gain >= leastGain)
            suggestions.push_back(std::move(way.change));
    }
    return suggestions;
}

} // namespace warpfit
