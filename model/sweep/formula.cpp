#include "model/sweep/formula.h"

#include "model/base/decimal.h"
#include "model/base/json_field.h"
#include "model/base/words.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace warpfit {
namespace {

constexpr std::size_t longestFormula = 1000;

/// What kernel authors write in C++, Python and Triton, and muparser lacks.
void defineKernelArithmetic(mu::Parser& parser)
{
    // It would turn 49*x/49 into 0.999...*x, which // and floor() then round down.
    parser.EnableOptimizer(false);
    parser.DefineFun(
        "ceil", +[](double x) { return std::ceil(x); });
    parser.DefineFun(
        "floor", +[](double x) { return std::floor(x); });
    parser.DefineFun(
        "cdiv", +[](double x, double y) { return std::ceil(x / y); });
    parser.DefineFun(
        "round_up", +[](double x, double y) { return std::ceil(x / y) * y; });
    // By its name: the number of each precedence differs between muparser's versions.
    parser.DefineOprt(
        "//", [](double x, double y) { return std::floor(x / y); }, mu::prMUL_DIV);
    parser.DefineOprt(
        "%", [](double x, double y) { return x - y * std::floor(x / y); }, mu::prMUL_DIV);
}

/// As an operator of its own, ** would group from the left beside ^.
std::string withOnePowerSign(std::string_view source)
{
    std::string text(source);
    for (std::size_t at = text.find("**"); at != std::string::npos; at = text.find("**", at))
        text.replace(at, 2, "^");
    return text;
}

/// What muparser would take, and read as the user did not mean it.
std::optional<Error> misleadingSyntax(std::string_view source)
{
    const auto isDigitAt = [&](std::size_t at) {
        return at < source.size() && std::isdigit(static_cast<unsigned char>(source[at])) != 0;
    };
    for (std::size_t at = 0; at < source.size(); ++at) {
        const bool endsComparison = at > 0 && std::string_view("=<>!").find(source[at - 1]) != std::string_view::npos;
        if (source[at] == '=' && !endsComparison && !source.substr(at).starts_with("=="))
            return Error{"", Text("A formula cannot assign with \"=\"."), Text("Compare with \"==\".")};
        if (source.substr(at).starts_with(",0") && isDigitAt(at + 2))
            return Error{"", Text("A comma separates values here."), Text("Write 1024, not 1,024.")};
    }
    return std::nullopt;
}

Error unknownNameError(const std::string& name, const std::vector<std::string>& names)
{
    const std::string nearest = names.empty() ? "" : nearestWord(name, names);
    // Some name is always the nearest, however far. A slip seldom changes both ends.
    const std::string typed = lowerCase(name);
    const bool isNear = lowerCase(nearest).starts_with(typed.front()) || lowerCase(nearest).ends_with(typed.back());
    return {"", Text("\"{}\" is not a parameter or a column.", shortened(name)),
            isNear ? Text("Did you mean \"{}\"? Otherwise add it to the parameters.", nearest)
                   : Text("Add it to the parameters, with its values.")};
}

/// In place of muparser's own message, which is always English.
Text formulaFaultText(const mu::ParserError& fault)
{
    const std::string token = shortened(withoutSpaces(fault.GetToken()));
    switch (fault.GetCode()) {
    case mu::ecEMPTY_EXPRESSION:
        return Text("it is empty");
    case mu::ecUNEXPECTED_EOF:
        return Text("it ends where a value is needed");
    case mu::ecMISSING_PARENS:
        return Text("a closing parenthesis is missing");
    case mu::ecTOO_MANY_PARAMS:
        return Text("the function {} is given too many values", token);
    case mu::ecTOO_FEW_PARAMS:
        return Text("the function {} is given too few values", token);
    case mu::ecMISSING_ELSE_CLAUSE:
        return Text("a \"?\" has no \":\"");
    case mu::ecUNEXPECTED_STR:
    case mu::ecUNTERMINATED_STRING:
    case mu::ecSTR_RESULT:
        return Text("it has text in quotes, where only numbers can be");
    default:
        return token.empty() ? Text("a part of it is out of place") : Text("\"{}\" is not expected there", token);
    }
}

Error formulaError(const mu::ParserError& fault, const std::vector<std::string>& names)
{
    const std::string& token = fault.GetToken();

    if (fault.GetCode() == mu::ecUNASSIGNABLE_TOKEN && isFormulaName(token) &&
        std::ranges::find(names, token) == names.end())
        return unknownNameError(token, names);

    return {"", Text("The formula cannot be read: {}.", formulaFaultText(fault)),
            Text("Write it like (BM+BN)*BK*2 or ceil(M/BM).")};
}

} // namespace

Result<Formula> Formula::compile(std::string_view source, const std::vector<std::string>& names,
                                 std::span<double> values)
{
    const std::string plain = withHalfWidthCharacters(source);
    source = withoutSpaces(plain);
    Formula formula;
    if (const auto name = std::ranges::find(names, source); name != names.end()) {
        formula.m_variable = &values[name - names.begin()];
        formula.m_usedNames = {*name};
        return formula;
    }
    if (const auto constant = parseQuantity(source)) {
        formula.m_constant = *constant;
        return formula;
    }
    if (source.size() > longestFormula)
        return failure(
            {"", Text("This is over the limit of {} characters in a formula.", longestFormula), Text("Shorten it.")});
    if (const auto error = misleadingSyntax(source))
        return failure(*error);
    try {
        mu::Parser& parser = *(formula.m_parser = std::make_shared<mu::Parser>());
        defineKernelArithmetic(parser);
        for (std::size_t i = 0; i < names.size(); ++i)
            parser.DefineVar(names[i], &values[i]);
        parser.SetExpr(withOnePowerSign(source));
        // Only the first evaluation parses, and so only it can throw. Asking for the names makes it parse again.
        formula.evaluate();
        for (const auto& variable : parser.GetUsedVar())
            formula.m_usedNames.push_back(variable.first);
        formula.evaluate();
    } catch (const mu::ParserError& fault) {
        return failure(formulaError(fault, names));
    }
    return formula;
}

std::span<const double> Formula::evaluate() const
{
    if (!m_parser)
        return {m_variable != nullptr ? m_variable : &m_constant, 1};
    int count = 0;
    const double* results = m_parser->Eval(count);
    return {results, static_cast<std::size_t>(count)};
}

bool chainsComparisons(std::string_view source)
{
    std::vector<int> comparisons{0}; // For each open bracket
    for (std::size_t at = 0; at < source.size(); ++at) {
        const auto isOneOf = [&](std::string_view signs) { return signs.find(source[at]) != std::string_view::npos; };
        if (source[at] == '(') {
            comparisons.push_back(0);
        } else if (source[at] == ')' && comparisons.size() > 1) {
            comparisons.pop_back();
        } else if (isOneOf("&|?:,")) {
            comparisons.back() = 0;
        } else if (isOneOf("<>=!")) {
            if (++comparisons.back() > 1)
                return true;
            at += source.substr(at + 1).starts_with('=') ? 1 : 0;
        }
    }
    return false;
}

bool isFormulaName(std::string_view word)
{
    constexpr std::size_t mostNameLetters = 64;
    return !word.empty() && word.size() <= mostNameLetters && std::isdigit(static_cast<unsigned char>(word[0])) == 0 &&
           std::ranges::all_of(word, [](unsigned char letter) {
               return letter == '_' || (letter < 0x80 && std::isalnum(letter) != 0);
           });
}

std::optional<double> parseQuantity(std::string_view word)
{
    double value = 0;
    const auto [end, fault] = readDecimal(word, value);
    if (fault != std::errc() || !std::isfinite(value))
        return std::nullopt;
    const std::string_view unit = withoutSpaces(word.substr(end - word.data()));
    if (unit.empty())
        return value;
    const auto size = isFormulaName(unit) ? parseSize(word) : std::nullopt;
    return size ? std::optional(static_cast<double>(*size)) : std::nullopt;
}

std::string quantityText(double value)
{
    // Most values are whole, and integers print several times faster.
    constexpr double largestExact = 9e15;
    const bool whole = std::abs(value) < largestExact && value == std::floor(value);
    return whole ? std::to_string(static_cast<std::int64_t>(value)) : fmt::format("{}", value);
}

} // namespace warpfit
