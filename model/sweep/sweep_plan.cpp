#include "model/sweep/sweep_plan.h"

#include "model/base/words.h"
#include "model/gpu/gpu_json.h"
#include "model/gpu/gpu_list.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/pattern_json.h"
#include "model/scenario/scenario_json.h"
#include "model/sweep/formula.h"
#include "model/sweep/plan_reading.h"
#include "model/sweep/sweep_work.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

Error badValues(std::string_view part)
{
    return {"", Text("\"{}\" is not a value or a range.", shortened(part)),
            Text("Write values like 64,128,256 or 2..5 or 32..1024+32 or 16..256*2, with no thousands separators.")};
}

double readValue(std::string_view word, std::string_view part)
{
    word = withoutSpaces(word);
    const auto value = parseQuantity(word);
    // The "096" of "4,096".
    if (!value || (word.size() > 1 && word[0] == '0' && word[1] >= '0' && word[1] <= '9'))
        throw badValues(part);
    return *value;
}

/// Binary fractions do not add up: without this, 0.1..0.5+0.1 would hold no 0.3.
double asTyped(double value, double step)
{
    if (value == std::floor(value))
        return value;
    const double scale = std::pow(10.0, 9 - std::floor(std::log10(step)));
    const double rounded = std::round(value * scale) / scale;
    return std::abs(value * scale) < 1e15 ? rounded : value;
}

void appendValues(std::vector<double>& values, std::string_view part)
{
    const std::size_t dots = part.find("..");
    if (dots == std::string_view::npos)
        return values.push_back(readValue(part, part));
    const std::string_view rest = part.substr(dots + 2);
    const std::size_t sign = rest.find_first_of("+*");
    const bool multiplies = sign != std::string_view::npos && rest[sign] == '*';
    const double from = readValue(part.substr(0, dots), part);
    const double to = readValue(rest.substr(0, sign), part);
    const double step = sign == std::string_view::npos ? 1 : readValue(rest.substr(sign + 1), part);
    if (from > to || step <= (multiplies ? 1 : 0) || (multiplies && from <= 0))
        throw Error{"", Text("The range {} never reaches its end.", shortened(part)),
                    Text("Start with the smaller value, and use a step that makes it grow.")};
    constexpr double roundingSlack = 1e-9;
    const double steps = (multiplies ? std::log(to / from) / std::log(step) : (to - from) / step) + roundingSlack;
    if (steps + static_cast<double>(values.size()) >= mostSweepRows)
        throw Error{"", Text("The range {} is over the limit of {} rows in a sweep.", shortened(part), mostSweepRows),
                    Text("Use a larger step.")};
    for (int i = 0; i <= static_cast<int>(steps); ++i)
        values.push_back(multiplies ? from * std::pow(step, i) : asTyped(from + i * step, step));
}

void storeParameter(SweepPlan& plan, std::string_view name, std::string_view list, bool typed = false)
{
    const auto cleaned = [](std::string_view words) {
        return std::string(withoutSpaces(withHalfWidthCharacters(words)));
    };
    SweepParameter parameter{cleaned(name), {}, cleaned(list), typed};
    for (const std::string_view part : splitList(parameter.source, ",[]"))
        appendValues(parameter.values, part);
    if (!isFormulaName(parameter.name))
        throw Error{"", Text("\"{}\" cannot name a parameter.", shortened(parameter.name)),
                    Text("Use up to 64 letters, digits and _, starting with a letter.")};
    if (parameter.values.empty())
        throw Error{"", Text("{} has no values.", parameter.name), Text("Give some, such as 64,128.")};
    const auto same = std::ranges::find(plan.parameters, parameter.name, &SweepParameter::name);
    if (typed && same != plan.parameters.end() && same->mustBeUsed)
        throw Error{"", Text("{} is given twice.", parameter.name),
                    Text("Give all its values at once, such as {}=64,128.", parameter.name)};
    if (same == plan.parameters.end() && countOf(plan.parameters) == mostSweepParameters)
        throw Error{"", Text("This is over the limit of {} parameters.", mostSweepParameters),
                    Text("Write the fixed ones into the formulas.")};
    (same == plan.parameters.end() ? plan.parameters.emplace_back() : *same) = std::move(parameter);
}

/// A number or a formula; a list of them is [x, y, z], or a parameter's values.
std::string readExpressions(const JsonField& field, const char* separator = ", ")
{
    std::string source;
    for (const JsonField& item : field.oneOrMany())
        source += (source.empty() ? "" : separator) + readFormula(item);
    return source;
}

void readParameters(SweepPlan& plan, const JsonField& object)
{
    if (!object.json().is_object())
        object.failExpecting(Text("names with their values, such as {}", R"({"BM": [64, 128]})"));
    for (const auto& member : object.json().items()) {
        const JsonField field(member.value(), object.place() + "." + shortened(member.key()));
        const std::string list = readExpressions(field);
        try {
            storeParameter(plan, member.key(), list);
        } catch (const Error& error) {
            field.fail(error.cause, error.fix);
        }
    }
}

void readColumns(SweepPlan& plan, const JsonField& object)
{
    if (!object.json().is_object())
        object.failExpecting(Text("names with their formulas, such as {}", R"({"tile": "BM*BN"})"));
    for (const auto& member : object.json().items()) {
        const JsonField field(member.value(), object.place() + "." + shortened(member.key()));
        plan.columns.push_back({std::string(withoutSpaces(withHalfWidthCharacters(member.key()))), readFormula(field)});
    }
}

/// They bear on every row, but take no formula.
constexpr std::array fixedSweepKeys{"cooperative", "warpgroup_regs", "tmem_columns"};

void readSweptKernel(SweepPlan& plan, const JsonField& kernel)
{
    std::vector<std::string> keys(sweptKeyNames.begin(), sweptKeyNames.end());
    keys.insert(keys.end(), {"name", "target", "work", "pattern"});
    keys.insert(keys.end(), fixedSweepKeys.begin(), fixedSweepKeys.end());
    kernel.allowKeys(keys);
    for (const char* key : fixedSweepKeys) {
        if (const auto field = kernel.find(key))
            readField(*findKernelField(key), *field, plan.kernel);
    }
    if (const auto field = kernel.find("target"))
        plan.kernel.target = readTarget(*field);
    if (const auto field = kernel.find("name"))
        plan.kernel.name = field->string();
    if (const auto field = kernel.find("work"))
        readSweptWork(plan, *field);
    if (const auto field = kernel.find("pattern"))
        plan.kernel.pattern = readPattern(*field);
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key) {
        if (const auto field = kernel.find(sweptKeyNames[key]))
            plan.formulas[key] = readExpressions(*field);
    }
}

Result<void> defineParameter(SweepPlan& plan, std::string_view words, bool typed)
{
    const std::string definition = withHalfWidthCharacters(words);
    const std::size_t equals = definition.find('=');
    if (equals == std::string_view::npos)
        return failure({"", Text("\"{}\" has no values.", shortened(definition)), Text("Write it like BM=64,128.")});
    try {
        storeParameter(plan, definition.substr(0, equals), definition.substr(equals + 1), typed);
        return {};
    } catch (const Error& error) {
        return failure(error);
    }
}

} // namespace

bool SweepPlan::hasParameter(std::string_view name) const
{
    return std::ranges::count(parameters, name, &SweepParameter::name) > 0;
}

bool SweepPlan::hasWork() const
{
    return kernel.work || !std::ranges::all_of(workFormulas, &std::string::empty);
}

bool SweepPlan::fillsOneWave() const
{
    return !kernel.grid && withoutSpaces(formulas[static_cast<std::size_t>(SweptKey::Grid)]).empty();
}

Result<void> setParameter(SweepPlan& plan, std::string_view definition)
{
    return defineParameter(plan, definition, false);
}

Result<void> setTypedParameter(SweepPlan& plan, std::string_view definition)
{
    return defineParameter(plan, definition, true);
}

Result<SweepPlan> withColumn(SweepPlan plan, std::string_view definition)
{
    return catchError([&] {
        const DerivedColumn column = splitDefinition(definition, "tile=BM*BN");
        const auto same = std::ranges::find(plan.columns, column.name, &DerivedColumn::name);
        (same == plan.columns.end() ? plan.columns.emplace_back() : *same) = column;
        return plan;
    });
}

std::array<std::string, sweptKeyNames.size()> formulasOf(const Kernel& kernel)
{
    const Json json = kernelToJson(kernel);
    std::array<std::string, sweptKeyNames.size()> formulas;
    for (std::size_t key = 0; key < formulas.size(); ++key) {
        if (const auto field = JsonField(json).find(sweptKeyNames[key]))
            formulas[key] = readExpressions(*field, "x");
    }
    return formulas;
}

void copySweptKeys(const Kernel& from, Kernel& to)
{
    for (const char* key : sweptKeyNames) {
        findKernelField(key)->copy(from, to);
        to.missing.erase(key);
        to.estimated.erase(key);
    }
    if (from.work) {
        to.work = from.work;
        // An estimated latency depends on it.
        to.pattern = from.work->latencyNs ? to.pattern : from.pattern;
    }
}

Result<SweepPlan> sweepPlanFromJson(const Json& json)
{
    return catchError([&] {
        const JsonField root(json);
        checkFormat(root);
        root.allowKeys({"format", "name", "gpu", "parameters", "columns", "where", "kernel"});
        SweepPlan plan;
        plan.kernel.missing = {"threads"};
        if (const auto field = root.find("gpu"))
            plan.gpus = readGpuList(*field);
        if (const auto field = root.find("parameters"))
            readParameters(plan, *field);
        if (const auto field = root.find("columns"))
            readColumns(plan, *field);
        if (const auto field = root.find("where"))
            plan.where = field->string();
        readSweptKernel(plan,
                        root.require("kernel", Text("Add one, such as {}.", R"("kernel": {"threads": "32*warps"})")));
        return plan;
    });
}

Json sweepPlanToJson(const SweepPlan& plan)
{
    Json json{{"format", fileFormat}, {"gpu", Json::array()}, {"parameters", Json::object()}};
    std::ranges::transform(plan.gpus, std::back_inserter(json["gpu"]), gpuToJson);
    for (const SweepParameter& parameter : plan.parameters)
        json["parameters"][parameter.name] = parameter.source;
    for (const DerivedColumn& column : plan.columns)
        json["columns"][column.name] = column.formula;
    if (!plan.where.empty())
        json["where"] = plan.where;
    Json& kernel = json["kernel"] = Json::object();
    if (!plan.kernel.target.empty())
        kernel["target"] = plan.kernel.target;
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key) {
        if (!plan.formulas[key].empty())
            kernel[sweptKeyNames[key]] = plan.formulas[key];
    }
    for (const char* key : fixedSweepKeys) {
        if (const KernelField& field = *findKernelField(key); field.differs(plan.kernel, Kernel()))
            kernel[key] = fieldToJson(field, plan.kernel);
    }
    if (plan.hasWork())
        kernel["work"] = sweptWorkToJson(plan);
    if (plan.hasWork() && plan.kernel.pattern != Pattern())
        kernel["pattern"] = patternToJson(plan.kernel.pattern);
    return json;
}

} // namespace warpfit
