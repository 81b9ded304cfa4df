#include "model/sweep/plan_reading.h"

#include "model/base/typed_value.h"
#include "model/base/words.h"
#include "model/sweep/formula.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace warpfit {
namespace {

/// Nothing where it is a formula. Every key is read as a shape, so that 32,64 registers are two values, and refused.
std::optional<TypedNumbers> plainNumbersOf(const std::string& typed)
{
    TypedNumbers read = splitTyped(typed, TypedAs::Shape);
    const auto isNumber = [](const std::string& word) { return parseQuantity(word).has_value(); };
    return !read.numbers.empty() && std::ranges::all_of(read.numbers, isNumber) ? std::optional(read) : std::nullopt;
}

/// In "2*16,384", the comma starts a second side.
bool splitsDigits(std::string_view formula)
{
    int depth = 0;
    for (std::size_t at = 0; at + 1 < formula.size(); ++at) {
        depth += formula[at] == '(' ? 1 : formula[at] == ')' ? -1 : 0;
        if (depth == 0 && at > 0 && formula[at] == ',' && parseQuantity(formula.substr(at - 1, 1)) &&
            parseQuantity(formula.substr(at + 1, 1)))
            return true;
    }
    return false;
}

Text commaNote(const char* key, const std::string& formula)
{
    const auto read = plainNumbersOf(formula);
    const std::string typed = shortened(withoutSpaces(formula));
    if (!read)
        return splitsDigits(formula)
                   ? Text("In {} {}, the comma starts another side. Write 16384, not 16,384.", key, typed)
                   : Text();
    if (formula.find(',') == std::string::npos)
        return read->reading.empty() ? Text() : Text("{} {}", key, read->reading);
    if (read->numbers.size() == 1)
        return read->reading.empty() ? Text()
                                     : Text("{0} {1} is read as the one number {2}. To try each value in turn, make it "
                                            "a parameter: {0}={1}.",
                                            key, typed, read->numbers[0]);
    double product = 1;
    for (const std::string& side : read->numbers)
        product *= parseQuantity(side).value_or(1);
    return Text("{0} {1} is read as one size, {2} = {3}. To try each value in turn, make it a parameter: {0}={4}.", key,
                typed, fmt::to_string(fmt::join(read->numbers, " × ")), quantityText(product),
                fmt::to_string(fmt::join(read->numbers, ",")));
}

} // namespace

std::string asFormula(const std::string& typed)
{
    const auto read = plainNumbersOf(typed);
    if (!read || read->numbers.size() == 1)
        return read ? read->numbers[0] : typed;
    std::vector<std::string> sides;
    for (const std::string& side : read->numbers)
        sides.push_back(quantityText(parseQuantity(side).value_or(0)));
    return fmt::to_string(fmt::join(sides, ", "));
}

std::string readFormula(const JsonField& field)
{
    if (!field.json().is_number() && !field.json().is_string())
        field.failExpecting(Text("a number, or a formula or range in double quotes"));
    return field.json().is_string() ? field.string() : jsonLine(field.json());
}

DerivedColumn splitDefinition(std::string_view definition, const char* example)
{
    const std::string plain = withHalfWidthCharacters(definition);
    const std::size_t equals = plain.find('=');
    if (equals == std::string::npos || withoutSpaces(std::string_view(plain).substr(equals + 1)).empty())
        throw Error{"", Text("\"{}\" has no formula.", shortened(definition)), Text("Write it like {}.", example)};
    return {std::string(withoutSpaces(plain.substr(0, equals))), std::string(withoutSpaces(plain.substr(equals + 1)))};
}

Error unusedParameter(const SweepParameter& parameter, const std::set<std::string>& usedNames)
{
    const std::string& name = parameter.name;
    const Text cause = Text("No formula uses the parameter \"{}\".", name);
    if (!parameter.replacedKey.empty())
        return {"parameters", cause,
                Text("The file's formula for {} did, but a flag replaced that formula.", parameter.replacedKey)};
    if (std::ranges::count(sweptKeyNames, name) > 0)
        return {"parameters", cause, Text("{} has a value of its own too: remove that, or the parameter.", name)};
    std::vector<std::string> names(usedNames.begin(), usedNames.end());
    names.insert(names.end(), sweptKeyNames.begin(), sweptKeyNames.end());
    return {"parameters", cause,
            Text("Use it or remove it. The nearest name that would count is \"{}\".", nearestWord(name, names))};
}

std::vector<Text> readingNotes(const SweepPlan& plan)
{
    std::vector<Text> notes = plan.notes;
    const auto noteChain = [&](const char* key, const std::string& formula) {
        if (chainsComparisons(formula))
            notes.emplace_back(phrase("In {}, a < b < c is read as (a < b) < c. For a range, write a < b && b < c."),
                               key);
    };
    for (const SweepParameter& parameter : plan.parameters) {
        const auto read = plainNumbersOf(parameter.source);
        if (parameter.values.size() == 2 && read && read->numbers.size() == 1)
            notes.emplace_back(phrase("{}={} is read as two values. For one, write {}."), parameter.name,
                               parameter.source, read->numbers[0]);
    }
    const auto kernelsOwn = formulasOf(plan.kernel);
    for (std::size_t key = 0; key < sweptKeyNames.size(); ++key) {
        const bool isSize = std::string_view(sweptKeyNames[key]).ends_with("smem");
        const bool isTypedSize = isSize && plan.formulas[key] != kernelsOwn[key] && typedNumber(plan.formulas[key]);
        if (Text note = commaNote(sweptKeyNames[key], plan.formulas[key]); !note.empty())
            notes.push_back(std::move(note));
        else if (const Text size = splitTyped(plan.formulas[key], TypedAs::Size).reading; isTypedSize && !size.empty())
            notes.emplace_back(phrase("{} {}"), sweptKeyNames[key], size);
        noteChain(sweptKeyNames[key], plan.formulas[key]);
    }
    for (std::size_t key = 0; key < workKeyNames.size(); ++key)
        noteChain(workKeyNames[key], plan.workFormulas[key]);
    for (const DerivedColumn& column : plan.columns)
        noteChain(column.name.c_str(), column.formula);
    noteChain("where", plan.where);
    return notes;
}

} // namespace warpfit
