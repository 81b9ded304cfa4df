#include "model/lessons/goal_search.h"

#include "model/base/pause.h"
#include "model/occupancy/summary.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/pattern_json.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

namespace warpfit {
namespace {

/// As the goal spells it, and the values to try.
struct SearchedField {
    std::string name;
    std::vector<Json> values;
};

std::vector<Json> valuesWorthTrying(const StagedStep& staged, const LessonGoal& goal, const FieldName& field)
{
    const Gpu& gpu = staged.step.scenario.gpu;
    if (field.key == "barrier" || field.key == "cooperative" || field.key == "dependent_launch")
        return {Json(false), Json(true)};
    struct Range {
        std::int64_t first;
        std::int64_t last;
        std::int64_t step = 1;
    };
    const Range sharedBytes{0, gpu.sharedBytesPerSm, kib};
    const std::multimap<std::string, Range> ranges{{"threads", {warpSize, 1024, warpSize}},
                                                   {"threads", {1, warpSize}},
                                                   {"regs", {1, 255}},
                                                   {"dynamic_smem", sharedBytes},
                                                   {"static_smem", sharedBytes},
                                                   {"grid", {1, 16}},
                                                   {"grid", {gpu.sms, std::int64_t{64} * gpu.sms, gpu.sms}},
                                                   {"barriers", {0, 16}},
                                                   {"carveout", {0, 100, 5}},
                                                   {"cluster", {1, 16}},
                                                   {"stream", {0, 8}},
                                                   {"priority", {-5, 0}},
                                                   {"launch_us", {0, 5000, 100}},
                                                   {"block_us", {1, 10}},
                                                   {"block_us", {50, 5000, 50}},
                                                   {"arithmetic", {0, maxArithmetic, 4}},
                                                   {"independent", {1, maxIndependent}},
                                                   {"branch_lanes", {1, warpSize}},
                                                   {"warps", {1, gpu.maxWarpsPerSm}},
                                                   {"load_cycles", {50, maxLoadCycles, 50}}};
    std::set<std::int64_t> values;
    for (auto [range, end] = ranges.equal_range(field.key); range != end; ++range) {
        for (std::int64_t value = range->second.first; value <= range->second.last; value += range->second.step)
            values.insert(value);
    }
    if (values.empty())
        return {};
    // A goal such as "grid == 217" names a value that no range has.
    for (const std::string& claim : goal.reach) {
        const std::int64_t named = std::strtoll(claim.c_str() + claim.rfind(' ') + 1, nullptr, 10);
        if (named > 0 && named < mostBlocksInLesson)
            values.insert({named - 1, named, named + 1});
    }
    return {values.begin(), values.end()};
}

/// Null where the scenario leaves it at its default.
Json fieldValueIn(const Scenario& scenario, const FieldName& field)
{
    if (field.kernel < 0)
        return scenarioToJson(scenario)[field.key];
    const Kernel& kernel = scenario.kernels[field.kernel];
    if (findKernelField(field.key) != nullptr)
        return kernelToJson(kernel)[field.key];
    // The writer gives a name in place of the keys where one fits, and none fits a pattern that sets its warps.
    const Pattern& pattern = kernel.pattern;
    return Json{{"memory", patternToJson({.memory = pattern.memory, .warps = 1})["memory"]},
                {"arithmetic", pattern.arithmetic},
                {"independent", pattern.independent},
                {"barrier", pattern.barrier},
                {"branch_lanes", pattern.branchLanes},
                {"warps", pattern.warps},
                {"load_cycles", pattern.loadCycles}}[field.key];
}

class GoalSearch {
public:
    GoalSearch(const StagedStep& staged, std::stop_token stop) : m_staged(staged), m_stop(std::move(stop))
    {
        // Each try may be a simulation, and copies every kernel.
        const Scenario& scenario = staged.step.scenario;
        const std::int64_t cost = std::min(totalBlocks(scenario), mostBlocksInLesson) + 300 * countOf(scenario.kernels);
        m_mostTries = static_cast<int>(std::clamp<std::int64_t>(20'000'000 / cost, 60, 3000));
    }

    void varyEach(const std::vector<SearchedField>& fields)
    {
        for (const SearchedField& field : fields) {
            Json values = m_best;
            const int room = m_mostTries / 3 / countOf(fields);
            for (const Json& value : spreadOver(field.values, room)) {
                values[field.name] = value;
                attempt(values);
            }
        }
    }

    /// Some goals need two changes, of which neither helps alone.
    void varyTogether(const std::vector<SearchedField>& fields)
    {
        const int perField = static_cast<int>(std::pow(m_mostTries / 3.0, 1.0 / countOf(fields)));
        std::vector<Json> all{Json::object()};
        for (const SearchedField& field : fields) {
            std::vector<Json> longer;
            for (const Json& value : spreadOver(field.values, perField)) {
                for (const Json& values : all) {
                    if (countOf(longer) < m_mostTries / 3)
                        longer.emplace_back(values)[field.name] = value;
                }
            }
            all = std::move(longer);
        }
        for (const Json& values : all)
            attempt(values);
    }

    bool isSolved() const { return m_state && m_state->met; }
    const Json& best() const { return m_best; }

    Error whyNot(const std::vector<Text>& names) const
    {
        const Text cause = Text("This goal seems impossible: none of {} tries with other values of {} reaches it.",
                                m_tries, listText(names));
        const Text fix = Text("Make the goal easier, let the student change more, or give a solution.");
        if (!m_state)
            return {"goal", cause, fix};
        const Text nearest = Text("{} The nearest try ends with \"{}\".", cause, m_state->text);
        const auto isAboutFit = [](const std::string& claim) {
            return claim.starts_with("blocks_per_sm") || claim.starts_with("warps_per_sm") ||
                   claim.starts_with("occupancy");
        };
        if (!m_staged.step.goal || std::ranges::none_of(m_staged.step.goal->reach, isAboutFit))
            return {"goal", nearest, fix};
        return {"goal", Text("{} The SM is then limited by {}.", nearest, m_limits), fix};
    }

private:
    static std::vector<Json> spreadOver(const std::vector<Json>& values, int room)
    {
        const int count = std::min(countOf(values), std::max(2, room));
        std::vector<Json> some;
        some.reserve(count);
        for (int index = 0; index < count; ++index)
            some.push_back(values[index * (countOf(values) - 1) / std::max(1, count - 1)]);
        return some;
    }

    /// How far the numbers lie from those that the student starts with. Of two solutions the nearer is the better.
    double changeIn(const Json& values) const
    {
        double change = 0;
        for (const auto& member : values.items()) {
            const Json start = fieldValueIn(step().scenario, findField(member.key(), step().scenario, step().kernel));
            const double from = start.is_number() ? start.get<double>() : 0;
            const double to = member.value().is_number() ? member.value().get<double>() : 1;
            change += std::abs(to - from) / std::max(1.0, std::abs(from));
        }
        return change;
    }

    void attempt(const Json& values)
    {
        if (mustStop(m_stop) || (isSolved() && changeIn(values) >= changeIn(m_best)))
            return;
        const auto changed =
            catchError([&] { return withFieldsSet(step().scenario, step().kernel, JsonField(values)); });
        if (!changed)
            return;
        ++m_tries;
        GoalState state = checkGoal(m_staged, *changed, m_stop);
        if (!state.shortfall || (m_state && *state.shortfall >= m_state->shortfall && !state.met))
            return;
        m_best = values;
        m_state = std::move(state);
        m_limits = limitingResourcesText(occupancyOf(changed->gpu, changed->kernels[step().kernel]));
    }

    const LessonStep& step() const { return m_staged.step; }

    const StagedStep& m_staged;
    std::stop_token m_stop;
    Json m_best = Json::object();
    std::optional<GoalState> m_state; ///< Of the best
    Text m_limits;
    int m_mostTries = 0;
    int m_tries = 0;
};

} // namespace

Result<std::string> findSolution(const StagedStep& staged, const std::stop_token& stop)
{
    if (!staged.step.goal)
        return std::string();
    StagedStep open = staged;
    LessonGoal& goal = open.step.goal.emplace(*staged.step.goal);
    goal.secret = false;
    std::vector<SearchedField> fields;
    std::vector<Text> names;
    for (int index = 0; index < countOf(staged.free); ++index) {
        if (std::vector<Json> values = valuesWorthTrying(staged, goal, staged.free[index]); !values.empty()) {
            fields.push_back({goal.free[index], std::move(values)});
            names.push_back(Text::verbatim(goal.free[index]));
        }
    }
    GoalSearch search(open, stop);
    search.varyEach(fields);
    if (fields.size() > 1) {
        if (!search.isSolved())
            search.varyTogether(fields);
        search.varyEach(fields);
    }
    if (search.isSolved())
        return jsonLine(search.best());
    if (fields.size() < staged.free.size())
        return failure({"goal", Text("Warpfit cannot tell whether this goal is possible."),
                        Text("Reach it yourself in the window, and take the solution from there.")});
    return failure(search.whyNot(names));
}

Result<std::string> solutionShownBy(const StagedStep& staged, const Scenario& solved)
{
    const GoalState state = checkGoal(staged, solved);
    if (!state.met || !staged.step.goal)
        return failure({"goal", Text("What the window shows does not reach the goal."), state.text});
    Json values = Json::object();
    for (int index = 0; index < countOf(staged.free); ++index) {
        const FieldName& field = staged.free[index];
        if (Json value = fieldValueIn(solved, field); value != fieldValueIn(staged.step.scenario, field))
            values[staged.step.goal->free[index]] = std::move(value);
    }
    return jsonLine(values);
}

} // namespace warpfit
