#include "model/exercises/exercise.h"

#include "model/base/words.h"
#include "model/exercises/kind_rules.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_json.h"
#include "model/occupancy/summary.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

/// By ExerciseKind: the key and the title.
constexpr std::array<std::pair<const char*, const char*>, exerciseKinds.size()> exerciseKindNames{
    {{"blocks", phrase("Blocks per SM")},
     {"occupancy", phrase("Occupancy")},
     {"limit", phrase("The limiting resource")},
     {"block-size", phrase("The best block size")},
     {"waves", phrase("Waves")},
     {"tail", phrase("The tail")},
     {"sharing", phrase("Two kernels on one SM")},
     {"divergence", phrase("Lanes lost to divergence")}}};

Json exerciseQuery(const Gpu& gpu, const Kernel& kernel)
{
    Json query{{"gpu", gpuToJson(gpu)},
               {"threads", kernel.threadCount()},
               {"regs", kernel.regs},
               {"dynamic_smem", kernel.dynamicSharedBytes}};
    if (kernel.barriers > 1)
        query["barriers"] = kernel.barriers;
    if (kernel.grid)
        query["grid"] = kernel.grid->count();
    if (kernel.carveoutPercent)
        query["carveout"] = *kernel.carveoutPercent;
    return query;
}

void addKindToJson(Json& json, const Exercise& exercise)
{
    const RightAnswer right = rightAnswer(exercise);
    json["kind"] = exerciseKindKey(exercise.kind);
    Json& value = json["answer"]["value"];
    value = right.isPercent ? Json(right.value) : Json(std::llround(right.value));
    if (exercise.kind == ExerciseKind::Limit || exercise.kind == ExerciseKind::Sharing)
        value = std::ranges::find(right.choices, right.value, &AnswerChoice::value)->key;
    if (right.tolerance > 0)
        json["answer"]["tolerance"] = right.tolerance;
    for (const AnswerChoice& choice : right.choices)
        json["choices"].push_back(exercise.kind == ExerciseKind::BlockSize ? Json(std::llround(choice.value))
                                                                           : Json(choice.key));
    if (exercise.kind == ExerciseKind::Sharing) {
        json["resident_blocks"] = exercise.residentBlocks;
        json["other_query"] = exerciseQuery(exercise.gpu, exercise.newcomer);
    }
    if (exercise.kind == ExerciseKind::Divergence)
        json["branch"] = {{"bound", exercise.branch.bound},
                          {"in_every_warp", exercise.branch.inEveryWarp},
                          {"if_instructions", exercise.branch.ifInstructions},
                          {"else_instructions", exercise.branch.elseInstructions}};
}

} // namespace

const char* exerciseKindKey(ExerciseKind kind)
{
    return exerciseKindNames[static_cast<std::size_t>(kind)].first;
}

Text exerciseKindTitle(ExerciseKind kind)
{
    return Text(exerciseKindNames[static_cast<std::size_t>(kind)].second);
}

Result<std::vector<ExerciseKind>> parseExerciseKinds(std::string_view list)
{
    std::vector<ExerciseKind> kinds;
    std::vector<Text> keys;
    keys.reserve(exerciseKinds.size());
    for (const ExerciseKind kind : exerciseKinds)
        keys.push_back(Text::verbatim(exerciseKindKey(kind)));
    const Text fix = Text("The kinds are {}. Put commas between them, or write all.", listText(keys));
    for (const std::string_view name : splitList(list, ",; ")) {
        const std::size_t before = kinds.size();
        std::ranges::copy_if(exerciseKinds, std::back_inserter(kinds), [&](ExerciseKind kind) {
            return foldName(name) == "all" || foldName(name) == foldName(exerciseKindKey(kind));
        });
        if (kinds.size() == before)
            return failure({"", Text("There is no kind of exercise \"{}\".", shortened(name)), fix});
    }
    if (kinds.empty())
        return failure({"", Text("No kind of exercise is chosen."), fix});
    return kinds;
}

std::vector<Gpu> SheetRecipe::defaultGpus()
{
    std::vector<Gpu> gpus;
    for (const char* id : {"gtx-1080", "t4", "a100", "h100-sxm"})
        gpus.push_back(findGpu(id).value());
    return gpus;
}

std::vector<Gpu> SheetRecipe::drawnGpus() const
{
    const std::vector<Gpu> all = wholeCards();
    return std::ranges::is_permutation(gpus, all) ? std::vector(all.begin(), all.begin() + originalGpuCount) : gpus;
}

std::vector<ExerciseKind> SheetRecipe::drawnKinds() const
{
    const std::set<ExerciseKind> ordered(kinds.begin(), kinds.end());
    return {ordered.begin(), ordered.end()};
}

Text questionText(const Exercise& exercise)
{
    return rulesOf(exercise.kind).question(exercise);
}

Text answerLabel(const Exercise& exercise)
{
    return rulesOf(exercise.kind).label();
}

std::vector<Text> exerciseHints(const Exercise& exercise)
{
    return rulesOf(exercise.kind).hints(exercise);
}

RightAnswer rightAnswer(const Exercise& exercise)
{
    return rulesOf(exercise.kind).answer(exercise);
}

Text answerValueText(const RightAnswer& answer, double value)
{
    const auto choice = std::ranges::find(answer.choices, value, &AnswerChoice::value);
    if (choice != answer.choices.end())
        return choice->text;
    return Text::verbatim(answer.isPercent ? formatPercent(value / 100) : formatDecimal(value, 2));
}

Text answerText(const Exercise& exercise)
{
    return rulesOf(exercise.kind).conclusion(exercise);
}

std::vector<Text> workingLines(const Exercise& exercise)
{
    return rulesOf(exercise.kind).working(exercise);
}

std::vector<WrongAnswer> wrongAnswers(const Exercise& exercise)
{
    const KindRules& rules = rulesOf(exercise.kind);
    const RightAnswer right = rules.answer(exercise);
    std::vector<WrongAnswer> wrong;
    // Gives the entry for a value, which is new if it has no slips; or null where the value is right.
    const auto entryFor = [&](double value) -> Diagnosis* {
        const auto isNear = [&](double other) { return std::abs(value - other) <= right.tolerance; };
        if (isNear(right.value))
            return nullptr;
        const auto known = std::ranges::find_if(wrong, isNear, &WrongAnswer::value);
        return &(known != wrong.end() ? *known : wrong.emplace_back(WrongAnswer{value})).diagnosis;
    };
    // The simplest account comes first: one forgotten rule, then a slip of method, then several rules together.
    const auto forget = [&](std::size_t count) {
        for (unsigned bits = 1; bits < 1U << hardwareRules; ++bits) {
            const ForgottenRules forgotten(bits);
            const auto value = forgotten.count() == count ? rules.answerWithout(exercise, forgotten) : std::nullopt;
            Diagnosis* entry = value ? entryFor(*value) : nullptr;
            if (entry != nullptr && count == 1)
                entry->slips.push_back(slipsOf(forgotten)[0]);
            else if (entry != nullptr && entry->slips.empty())
                *entry = {slipsOf(forgotten), true};
        }
    };
    forget(1);
    for (const auto& [value, slip] : rules.slipsOfMethod(exercise)) {
        Diagnosis* entry = entryFor(value);
        if (entry != nullptr && (entry->slips.empty() || static_cast<int>(entry->slips[0]) >= hardwareRules) &&
            std::ranges::count(entry->slips, slip) == 0)
            entry->slips.push_back(slip);
    }
    for (std::size_t count = 2; count <= hardwareRules; ++count)
        forget(count);
    // `diagnose` also knows answers that no list could hold, such as every way to keep a fraction.
    if (exercise.kind == ExerciseKind::Blocks) {
        for (WrongAnswer& answer : wrong)
            answer.diagnosis = diagnose(exercise.gpu, exercise.kernel, answer.value);
    }
    return wrong;
}

Json exerciseToJson(const Exercise& exercise, int number, const Text::Translate& translate)
{
    Json working = Json::array();
    for (const Text& line : workingLines(exercise))
        working.push_back(line.str(translate));
    Json json{{"number", number},
              {"question", questionText(exercise).str(translate)},
              {"query", exerciseQuery(exercise.gpu, exercise.kernel)},
              {"answer", occupancyToJson(exercise.gpu, exercise.kernel, translate)},
              {"working", working}};
    if (exercise.kind != ExerciseKind::Blocks)
        addKindToJson(json, exercise);
    return json;
}

Json exerciseQuestionToJson(const Exercise& exercise, int number, const Text::Translate& translate)
{
    Json json = exerciseToJson(exercise, number, translate);
    json.erase("answer");
    json.erase("working");
    if (exercise.kind == ExerciseKind::BlockSize)
        json["query"].erase("threads");
    return json;
}

} // namespace warpfit
