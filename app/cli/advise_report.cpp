#include "app/cli/advise_report.h"

#include "app/cli/import_flags.h"
#include "model/advice/companion.h"
#include "model/advice/kernel_advice.h"
#include "model/advice/ranking.h"
#include "model/advice/schedule.h"
#include "model/gpu/catalogue.h"
#include "model/import/distinct_names.h"
#include "model/import/kernel_name.h"
#include "model/import/kernel_table.h"
#include "model/occupancy/summary.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/prediction.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/kernel_search.h"
#include "model/scenario/scenario_check.h"

#include <nlohmann/json.hpp>

#include <span>
#include <utility>

namespace warpfit::cli {
namespace {

constexpr int mostKernelsAdvised = 1000;
/// With more, the whole advice would scroll away, so only the ranking is printed unless some are named.
constexpr int mostKernelsUnasked = 4;

Json suggestionsJson(const Console& console, const std::vector<Suggestion>& suggestions)
{
    Json list = Json::array();
    std::ranges::transform(suggestions, std::back_inserter(list),
                           [&](const Suggestion& one) { return suggestionToJson(one, console.jsonTranslate); });
    return list;
}

class AdviceReport {
public:
    AdviceReport(Console& console, const Scenario& scenario, const AdviceScope& scope, AdviceContext context)
        : m_console(console), m_scenario(scenario), m_scope(scope), m_context(std::move(context))
    {
        m_context.neighbours = neighboursOf(scenario);
    }

    Result<void> write()
    {
        const bool ranks = m_scope.only.empty() &&
                           countOf(m_scenario.kernels) > (m_console.json ? mostKernelsAdvised : mostKernelsUnasked);
        const Result<std::vector<int>> chosen = ranks ? std::vector<int>() : chosenKernels();
        if (!chosen)
            return failure(chosen.error());
        if (m_console.json) {
            if (ranks)
                m_console.warn(Text("With over {} kernels, only the ranking is given. Choose some with --kernel.",
                                    mostKernelsAdvised));
            m_console.printJson(toJson(*chosen));
            return {};
        }
        printIdleTime();
        if (ranks)
            printRanking();
        for (const int index : *chosen)
            printKernel(index);
        if (const std::vector<Suggestion> schedule = shown(adviceOnAll()); !schedule.empty()) {
            startSection(Text("All kernels together:"));
            printSuggestions(schedule);
        }
        if (m_seeksGain)
            startSection(occupancyCaveat());
        if (m_seeksGain && !ranks && !m_scope.all)
            m_console.print(Text("Add --all for a kernel's headroom, and the room beside it."));
        return {};
    }

private:
    std::vector<Suggestion> shown(std::vector<Suggestion> suggestions) const
    {
        std::erase_if(suggestions, [&](const Suggestion& one) { return one.isAside && !m_scope.all; });
        return suggestions;
    }

    std::vector<int> kernelsAsListed() const
    {
        const auto isNamed = namedBy(m_scenario.kernels, m_scope.only);
        std::vector<int> listed;
        for (int index = 0; index < countOf(m_scenario.kernels); ++index) {
            if (isNamed(m_scenario.kernels[index]))
                listed.push_back(index);
        }
        return listed;
    }

    Result<std::vector<int>> chosenKernels() const
    {
        auto chosen = findKernels(m_scenario.kernels, m_scope.only.empty() ? "*" : m_scope.only);
        const bool isNumber = m_scope.only.find_first_not_of("0123456789") == std::string::npos;
        if (std::vector<int> listed = chosen || isNumber ? std::vector<int>() : kernelsAsListed(); !listed.empty())
            chosen = std::move(listed);
        if (!chosen)
            return failure(chosen.error().within("--kernel"));
        if (!m_console.json)
            chosen = withoutRepeats(m_scenario, *std::move(chosen));
        if (countOf(*chosen) > mostKernelsAdvised)
            return failure({"",
                            Text("{} kernels are over the limit of {} for advice.", chosen->size(), mostKernelsAdvised),
                            Text("Choose some with --kernel.")});
        return chosen;
    }

    std::vector<Suggestion> adviceOn(int index)
    {
        std::vector<Suggestion> suggestions = kernelAdvice(m_scenario, index, m_context);
        if (suggestions[0].topic == AdviceTopic::Launch)
            m_console.raise(Status::No);
        else if (const auto companion = companionAdvice(m_scenario, index))
            suggestions.push_back(*companion);
        return suggestions;
    }

    std::vector<Suggestion> adviceOnAll()
    {
        std::vector<Suggestion> suggestions = scheduleAdvice(m_scenario);
        if (!suggestions.empty() && suggestions[0].topic == AdviceTopic::Hang)
            m_console.raise(Status::No);
        return suggestions;
    }

    std::vector<Prospect> ranked()
    {
        std::vector<Prospect> prospects = rankProspects(m_scenario, {}, m_context);
        if (m_scope.only.empty() && prospects[0].topic == AdviceTopic::Launch)
            m_console.raise(Status::No);
        return prospects;
    }

    Json toJson(const std::vector<int>& chosen)
    {
        Json kernels = Json::array();
        for (const int index : chosen) {
            const Kernel& kernel = m_scenario.kernels[index];
            Json answer{{"name", kernel.name}};
            const Gpu gpu = gpuOf(m_scenario, kernel);
            answer.update(occupancyToJson(gpu, kernel, m_console.jsonTranslate));
            const auto prediction = predictAlone(gpu, kernel);
            answer["predicted_us"] = prediction ? Json(toMicroseconds(prediction->timeNs)) : Json();
            answer["bound"] = prediction ? Json(boundKey(prediction->bound)) : Json();
            answer["suggestions"] = suggestionsJson(m_console, adviceOn(index));
            kernels.push_back(std::move(answer));
        }
        Json ranking = Json::array();
        std::ranges::transform(ranked(), std::back_inserter(ranking),
                               [&](const Prospect& one) { return prospectToJson(one, m_console.jsonTranslate); });
        Json idle;
        if (const auto advice = idleGpuAdvice(m_scenario))
            idle = {{"share", advice->gain},
                    {"action", m_console.jsonWords(advice->action)},
                    {"outcome", m_console.jsonWords(advice->outcome)}};
        return {{"idle", idle},
                {"kernels", kernels},
                {"ranking", ranking},
                {"schedule", suggestionsJson(m_console, adviceOnAll())},
                {"caveat", m_console.jsonWords(occupancyCaveat())}};
    }

    void startSection(const Text& heading)
    {
        if (std::exchange(m_started, true))
            m_console.print({});
        m_console.print(heading);
    }

    void printIdleTime()
    {
        const auto advice = idleGpuAdvice(m_scenario);
        if (!advice)
            return;
        startSection(Text("{}.", advice->action));
        for (const Text& line : {advice->outcome, advice->caution}) {
            if (!line.empty())
                m_console.print(Text("  {}", line));
        }
    }

    void printSuggestions(const std::vector<Suggestion>& suggestions)
    {
        std::vector<std::vector<std::string>> rows;
        std::optional<AdviceTopic> topic;
        for (const Suggestion& suggestion : suggestions) {
            const bool newTopic = std::exchange(topic, suggestion.topic) != suggestion.topic;
            rows.push_back({"", newTopic ? m_console.words(topicTitle(suggestion.topic)) : "",
                            m_console.words(suggestion.action)});
            rows.push_back({"", "", "  " + m_console.words(suggestion.outcome)});
            for (const std::string& line : suggestion.code)
                rows.push_back({"", "", "    " + line});
            if (!suggestion.caution.empty())
                rows.push_back({"", "", "  " + m_console.words(suggestion.caution)});
            m_seeksGain |= suggestion.gain > 0 && !suggestion.changes.empty();
        }
        m_console.printTable(rows);
    }

    void printKernel(int index)
    {
        const Kernel& kernel = m_scenario.kernels[index];
        const Gpu gpu = gpuOf(m_scenario, kernel);
        std::vector<Suggestion> suggestions = shown(adviceOn(index));
        startSection(Text("{} on {}: {}", m_names.of(kernel), gpuTitle(gpu), headlineText(gpu, kernel)));
        const bool isLeft = suggestions[0].topic == AdviceTopic::Leave;
        if (isLeft) {
            m_console.print(Text("  {}. {}", suggestions[0].action, suggestions[0].outcome));
            suggestions.erase(suggestions.begin());
        }
        printSuggestions(suggestions);
        for (const Text& note :
             suggestions.empty() ? std::vector{assumedDefaultsText(kernel)} : occupancyNotes(gpu, kernel)) {
            if (!note.empty())
                m_console.print(note);
        }
    }

    std::vector<std::string> rankingRow(const Prospect& prospect) const
    {
        const Kernel& kernel = m_scenario.kernels[prospect.kernel];
        const bool timed =
            prospect.timeNs > 0 && (kernel.work || kernel.recorded || !kernel.missing.contains("block_us"));
        const Text gain = gainText(prospect);
        return {"",
                std::to_string(prospect.kernel + 1),
                m_names.of(kernel),
                formatCount(prospect.launches),
                timed ? (kernel.recorded && !kernel.work ? "" : "~") + formatTotalTime(prospect.timeNs) : "",
                m_console.words(gain.empty() ? prospect.action : Text("{} ({})", prospect.action, gain))};
    }

    void printRanking()
    {
        constexpr int mostPrinted = 30;
        const std::vector<Prospect> prospects = ranked();
        const auto printed =
            std::span(prospects).first(m_scope.all ? prospects.size() : std::min(countOf(prospects), mostPrinted));
        startSection(Text(gainText(prospects[0]).empty()
                              ? phrase("{} kernels on {}:")
                              : phrase("{} kernels on {}, those with the most to gain first:"),
                          m_scenario.kernels.size(), gpuTitle(m_scenario.gpu)));
        std::vector<std::vector<std::string>> rows{m_console.cells({{},
                                                                    Text::meaning("of a kernel in its file", "number"),
                                                                    Text("kernel"),
                                                                    Text("launches"),
                                                                    Text("time"),
                                                                    Text("try first")})};
        std::ranges::transform(printed, std::back_inserter(rows), [&](const Prospect& one) { return rankingRow(one); });
        constexpr int timeColumn = 4;
        if (std::all_of(rows.begin() + 1, rows.end(), [](const auto& row) { return row[timeColumn].empty(); })) {
            for (std::vector<std::string>& row : rows)
                row.erase(row.begin() + timeColumn);
        }
        m_console.printTable(rows);
        if (printed.size() < prospects.size())
            m_console.print(Text("  These are the first {}; --all lists more.", mostPrinted));
        if (std::ranges::any_of(printed, [](const Prospect& one) { return !one.timeGain && !gainText(one).empty(); }))
            m_console.print(Text("\"Fills\" is the share of the GPU's warp slots in use, and no forecast of time. For "
                                 "that, give a profile from ncu --set full, or the kernel's \"work\"."));
        const Prospect& first = prospects[0];
        m_seeksGain |= std::ranges::any_of(printed, [](const Prospect& one) { return !gainText(one).empty(); });
        m_console.print(Text("Add --kernel {} for all the advice on the first.", std::to_string(first.kernel + 1)));
        if (const Text assumed = assumedDefaultsText(m_scenario.kernels[first.kernel]); !assumed.empty())
            m_console.print(assumed);
    }

    Console& m_console;
    const Scenario& m_scenario;
    const AdviceScope& m_scope;
    AdviceContext m_context;
    DistinctNames m_names{m_scenario.kernels};
    bool m_started = false;
    bool m_seeksGain = false;
};

} // namespace

Result<void> writeAdvice(Console& console, const Scenario& scenario, const AdviceScope& scope, AdviceContext context)
{
    if (Result<void> sound = checkScenario(scenario); !sound)
        return sound;
    return AdviceReport(console, scenario, scope, std::move(context)).write();
}

} // namespace warpfit::cli
