#include "model/lessons/facts.h"

#include "model/base/decimal.h"
#include "model/gpu/catalogue.h"
#include "model/prediction/bound_words.h"
#include "model/simulation/timing_summary.h"

#include <cmath>

namespace warpfit {
namespace {

const LessonFact& factNamed(const std::string& key)
{
    std::vector<std::string> keys;
    for (const LessonFact& fact : lessonFacts()) {
        if (key == fact.key)
            return fact;
        keys.emplace_back(fact.key);
    }
    throw Error{"", Text("The model has no figure \"{}\".", shortened(key)),
                Text("Did you mean \"{}\"?", nearestWord(key, keys))};
}

constexpr double largestFigure = 1e15;

/// Where the operation that is done last stands in "a + b * c", if there is one.
std::optional<std::size_t> lastOperatorIn(std::string_view words)
{
    for (const std::string_view signs : {"+-", "*/"}) {
        for (std::size_t end = words.size(); end >= 3; --end) {
            if (words[end - 3] == ' ' && words[end - 1] == ' ' && signs.find(words[end - 2]) != std::string_view::npos)
                return end - 2;
        }
    }
    return std::nullopt;
}

FactValue calculated(const FactValue& left, char sign, const FactValue& right)
{
    if (left.unit == FactUnit::Words || right.unit == FactUnit::Words)
        throw Error{"", Text("Words cannot be used in a calculation."), Text("Use figures that are numbers.")};
    const double number = sign == '+'   ? left.number + right.number
                          : sign == '-' ? left.number - right.number
                          : sign == '*' ? left.number * right.number
                                        : left.number / right.number;
    if (!(std::abs(number) <= largestFigure))
        throw Error{"", Text("This calculation divides by zero, or its result is too large."),
                    Text("Check its figures.")};
    const auto isPlain = [](FactUnit unit) { return unit == FactUnit::Count || unit == FactUnit::Decimal; };
    FactUnit unit = isPlain(left.unit) ? right.unit : left.unit;
    if (isPlain(unit) || (sign == '/' && !isPlain(right.unit)))
        unit = number == std::round(number) ? FactUnit::Count : FactUnit::Decimal;
    return {.unit = unit, .number = number, .isPredicted = left.isPredicted || right.isPredicted};
}

} // namespace

std::string FactValue::str() const
{
    switch (unit) {
    case FactUnit::Count:
        return formatCount(std::llround(number));
    case FactUnit::Decimal:
        return formatDecimal(number, 2);
    case FactUnit::Percent:
        return formatPercent(number / 100);
    case FactUnit::Bytes:
        return formatBytes(std::llround(number));
    case FactUnit::Time:
        return (isPredicted ? formatPredicted : formatDuration)(std::llround(1000 * number));
    case FactUnit::Words:
        break;
    }
    return words;
}

std::pair<int, std::string> splitKernelLetter(std::string_view name, const Scenario& scenario, int selectedKernel)
{
    if (name.size() < 2 || name[1] != '.' || name[0] < 'A' || name[0] > 'Z')
        return {selectedKernel, std::string(name)};
    const int kernel = name[0] - 'A';
    if (kernel >= countOf(scenario.kernels))
        throw Error{"", Text("There is no kernel {}.", name.substr(0, 1)),
                    Text("The first kernel is A, the second B, and so on.")};
    return {kernel, std::string(name.substr(2))};
}

FactSheet::FactSheet(Scenario scenario, MeasurementPtr measurement, int selectedKernel, std::stop_token stop,
                     Language language)
    : m_scenario(std::move(scenario)), m_measurement(std::move(measurement)),
      m_selected(std::min(selectedKernel, countOf(m_scenario.kernels) - 1)), m_stop(std::move(stop)),
      m_language(std::move(language))
{
}

FactValue FactSheet::value(std::string_view name)
{
    if (const auto at = lastOperatorIn(name))
        return calculated(value(name.substr(0, *at - 1)), name[*at], value(name.substr(*at + 2)));
    double number = 0;
    const auto [end, problem] = readDecimal(name, number);
    if (problem == std::errc() && end == name.data() + name.size() && std::abs(number) <= largestFigure)
        return {FactUnit::Decimal, number};
    if (const std::size_t colon = name.rfind(':'); colon != std::string_view::npos) {
        Scenario moved = m_scenario;
        moved.gpu = orThrow(findGpu(name.substr(0, colon)));
        return FactSheet(std::move(moved), nullptr, m_selected, m_stop, m_language).value(name.substr(colon + 1));
    }
    const auto [kernel, key] = splitKernelLetter(name, m_scenario, m_selected);
    const LessonFact& fact = factNamed(key);
    if (fact.unit == FactUnit::Words)
        return {fact.unit, 0, fact.words(*this, kernel).text().str(m_language)};
    return {.unit = fact.unit, .number = fact.number(*this, kernel), .isPredicted = anyStatesWork(m_scenario)};
}

Text FactSheet::title(std::string_view name) const
{
    if (const std::size_t colon = name.rfind(':'); colon != std::string_view::npos)
        // Translators: a figure, such as "Blocks per SM", and a GPU's name.
        return Text("{} on the {}", title(name.substr(colon + 1)), orThrow(findGpu(name.substr(0, colon))).name);
    const auto [kernel, key] = splitKernelLetter(name, m_scenario, m_selected);
    const Text words(factNamed(key).title);
    return key == name ? words
                       : Text::meaning("a figure of a kernel", "{} of {}", words,
                                       shortened(m_scenario.kernels[kernel].name, 32));
}

const Simulation& FactSheet::simulation()
{
    if (!m_simulation) {
        if (const std::int64_t blocks = totalBlocks(m_scenario); blocks > mostBlocksInLesson)
            throw Error{"", Text("A lesson can quote a run of up to {} blocks, not {}.", mostBlocksInLesson, blocks),
                        Text("Use a smaller grid.")};
        m_simulation = orThrow(simulate(m_scenario, {TimeRange(), m_stop}));
    }
    return *m_simulation;
}

const WarpThroughput& FactSheet::throughput(int kernel)
{
    if (!m_throughputs.contains(kernel))
        m_throughputs[kernel] = simulateThroughput(workloadOf(m_scenario.gpu, m_scenario.kernels[kernel]));
    return m_throughputs[kernel];
}

const Measurement& FactSheet::measurement() const
{
    if (!m_measurement || m_measurement->scenario.kernels.size() != m_scenario.kernels.size())
        throw Error{"", Text("This figure needs a recording of the step's kernels."),
                    Text("Give the step a scenario with \"measured\", or an example that has one.")};
    return *m_measurement;
}

const Comparison& FactSheet::comparison()
{
    if (!m_comparison)
        m_comparison = orThrow(compare(measurement(), m_stop));
    return *m_comparison;
}

} // namespace warpfit
