#include "model/sweep/sweep_work.h"

#include "model/base/words.h"
#include "model/prediction/prediction_caveats.h"
#include "model/scenario/work_fields.h"
#include "model/scenario/work_json.h"
#include "model/sweep/formula.h"
#include "model/sweep/plan_reading.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cctype>

namespace warpfit {
namespace {

/// Those that a sweep states as it would a scenario's.
constexpr std::array fixedWorkKeys{"unit", "profile"};

std::vector<std::string> allSweptWorkKeys()
{
    std::vector<std::string> keys(workKeyNames.begin(), workKeyNames.end());
    keys.insert(keys.end(), fixedWorkKeys.begin(), fixedWorkKeys.end());
    return keys;
}

bool hasAmounts(const BlockWork& work)
{
    return work.profile || std::ranges::any_of(workCounts, [&](const auto& count) { return work.*count.member > 0; });
}

bool statesAmounts(const SweepPlan& plan)
{
    for (std::size_t key = 0; key < workKeyNames.size(); ++key) {
        if (static_cast<WorkKey>(key) != WorkKey::Latency && !plan.workFormulas[key].empty())
            return true;
    }
    return false;
}

/// Whether the formula of the key gives anything but the kernel's own figure.
bool isSwept(const SweepPlan& plan, SweptKey swept)
{
    const auto key = static_cast<std::size_t>(swept);
    const std::string& formula = plan.formulas[key];
    return formula.empty() ? plan.hasParameter(sweptKeyNames[key]) : formula != formulasOf(plan.kernel)[key];
}

} // namespace

Result<SweepPlan> withWork(SweepPlan plan, std::string_view definition)
{
    return catchError([&] {
        if (withoutSpaces(definition).starts_with('{')) {
            const Json json = orThrow(parseJson(definition));
            readSweptWork(plan, JsonField(json));
            return plan;
        }
        const auto [name, formula] = splitDefinition(definition, "flops=2*BM*BN*K");
        const Json json{{name, formula}};
        std::vector<std::string> keys = allSweptWorkKeys();
        std::erase(keys, "profile");
        JsonField(json).allowKeys(keys);
        BlockWork& work = plan.kernel.work ? *plan.kernel.work : plan.kernel.work.emplace();
        // A profile's range is around its own latency.
        if (name == "latency_us" && work.profile && work.latencyNs)
            work.profile->latencyRange.reset();
        if (const auto key = std::ranges::find(workKeyNames, name); key != workKeyNames.end())
            plan.workFormulas[key - workKeyNames.begin()] = formula;
        else
            work.unit = readWork(JsonField(json)).unit;
        return plan;
    });
}

void keepWorkPerThread(SweepPlan& plan)
{
    const Kernel& kernel = plan.kernel;
    if (!kernel.work || !hasAmounts(*kernel.work) || kernel.missing.contains("threads") || statesAmounts(plan) ||
        !isSwept(plan, SweptKey::Threads))
        return;
    const std::string& formula = plan.formula(SweptKey::Threads);
    const bool isHidden = plan.hasParameter("threads") && !formula.empty() && formula != "threads";
    const char* threads = isHidden ? "row_threads" : "threads";
    plan.formula(WorkKey::Scale) = fmt::format("{}/{}", threads, kernel.threadCount());
    plan.notes.emplace_back(phrase("Each thread does the same work as in the kernel's block of {}."),
                            kernel.threadCount());
    // A grid of clusters cannot take just any size.
    if (!kernel.grid || isSwept(plan, SweptKey::Grid) || kernel.clusterSize() > 1)
        return;
    const double total = static_cast<double>(kernel.grid->count()) * kernel.threadCount();
    plan.formula(SweptKey::Grid) = fmt::format("cdiv({}, {})", quantityText(total), threads);
    plan.notes.emplace_back(phrase("The grid is scaled to keep the total of threads."));
}

void readSweptWork(SweepPlan& plan, const JsonField& object)
{
    object.allowKeys(allSweptWorkKeys());
    Json fixed = Json::object();
    for (const char* key : fixedWorkKeys) {
        if (const auto field = object.find(key))
            fixed[key] = field->json();
    }
    plan.kernel.work = readWork(JsonField(fixed, object.place()));
    for (std::size_t key = 0; key < workKeyNames.size(); ++key) {
        const auto field = object.find(workKeyNames[key]);
        plan.workFormulas[key] = field ? readFormula(*field) : std::string();
    }
}

Json sweptWorkToJson(const SweepPlan& plan)
{
    Json json = workToJson(plan.kernel.work.value_or(BlockWork()));
    for (std::size_t key = 0; key < workKeyNames.size(); ++key) {
        if (!plan.workFormulas[key].empty())
            json[workKeyNames[key]] = plan.workFormulas[key];
    }
    return json;
}

std::vector<std::string> workDefinitions(const SweepPlan& plan)
{
    std::vector<std::string> definitions;
    const Json json = sweptWorkToJson(plan);
    for (const auto& member : json.items()) {
        if (!member.value().is_object())
            definitions.push_back(member.key() + " = " + readFormula(JsonField(member.value())));
    }
    return definitions;
}

std::vector<Text> sweptWorkNotes(const SweepPlan& plan)
{
    std::vector<Text> notes{Text("Times are predicted, not measured: each row runs alone, without a launch's cost.")};
    const std::string& flops = plan.workFormulas[static_cast<std::size_t>(WorkKey::Flops)];
    if (const auto count = parseQuantity(flops); count && std::isalpha(static_cast<unsigned char>(flops.back())) != 0)
        notes.emplace_back(phrase("flops {} is read as a size, {}. Write powers of ten like 2e9."), flops,
                           quantityText(*count));
    // The caveats ask only which figures the work has.
    BlockWork work = plan.kernel.work.value_or(BlockWork());
    for (std::size_t key = 0; key < workCounts.size(); ++key)
        work.*workCounts[key].member += plan.workFormulas[key].empty() ? 0 : 1;
    if (!plan.workFormulas[static_cast<std::size_t>(WorkKey::Latency)].empty())
        work.latencyNs = 1;
    if (work.profile && (work.flops > 0 || work.l2Bytes > 0 || work.sharedBytes > 0))
        notes.emplace_back(phrase("flops, l2_bytes and shared_bytes are added to the work that the profile shows."));
    std::ranges::move(predictionCaveats(plan.gpus, work), std::back_inserter(notes));
    if (plan.fillsOneWave())
        notes.emplace_back(phrase("There is no grid, so each time is for one full wave."));
    return notes;
}

} // namespace warpfit
