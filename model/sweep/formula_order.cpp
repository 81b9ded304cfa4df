#include "model/sweep/formula_order.h"

#include "model/base/words.h"
#include "model/scenario/kernel_fields.h"
#include "model/speed/bound.h"
#include "model/sweep/plan_reading.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warpfit {
namespace {

/// A parameter or a column hides the row's value of the same name, as in files that had such a name first.
std::vector<std::string> variableNames(const SweepPlan& plan)
{
    std::vector<std::string> names;
    std::ranges::transform(plan.parameters, std::back_inserter(names), &SweepParameter::name);
    std::ranges::transform(plan.columns, std::back_inserter(names), &DerivedColumn::name);
    const auto append = [&](const auto& builtIn) {
        for (std::string name : builtIn) {
            while (std::ranges::count(names, name) > 0)
                name.insert(0, "row_");
            names.push_back(name);
        }
    };
    append(sweptKeyNames);
    append(workKeyNames);
    append(rowResultNames);
    return names;
}

void requireFreeName(const SweepPlan& plan, const std::string& name)
{
    const auto isAmong = [&](const auto& names) { return std::ranges::find(names, name) != names.end(); };
    constexpr std::array otherColumns{"gpu", "limited_by", "launch_error", "time_low_us", "time_high_us"};
    const Text fix = Text("Give the column another name.");
    if (!isFormulaName(name))
        throw Error{"columns", Text("\"{}\" cannot name a column.", shortened(name)),
                    Text("Use up to 64 letters, digits and _, starting with a letter.")};
    if (plan.hasParameter(name))
        throw Error{"columns." + name, Text("A parameter is also called {}.", name), fix};
    if (std::ranges::count(plan.columns, name, &DerivedColumn::name) > 1)
        throw Error{"columns." + name, Text("Two columns are called {}.", name), fix};
    if (isAmong(sweptKeyNames) || isAmong(rowResultNames) || isAmong(otherColumns))
        throw Error{"columns." + name, Text("Every row already has a value called {}.", name), fix};
}

/// Formulas know only numbers, so the word in `bound == dram` becomes one. It may stand in quotes.
std::string withBoundsAsNumbers(std::string source)
{
    const auto isNameAt = [&](std::size_t at) {
        return at < source.size() && isFormulaName("_" + source.substr(at, 1));
    };
    std::vector<std::string> keys;
    for (int bound = 0; bound <= static_cast<int>(Bound::Latency); ++bound)
        keys.emplace_back(boundKey(static_cast<Bound>(bound)));
    constexpr std::string_view word = "bound";
    for (std::size_t at = source.find(word); at != std::string::npos; at = source.find(word, at + 1)) {
        const std::size_t sign = std::min(source.size(), source.find_first_not_of(' ', at + word.size()));
        if (isNameAt(at - 1) || (source.substr(sign, 2) != "==" && source.substr(sign, 2) != "!="))
            continue;
        const std::size_t from = sign + 2;
        const std::size_t length = std::min(source.size(), source.find_first_of("&|?:,)", from)) - from;
        const std::string name = foldUsersName(source.substr(from, length));
        const auto key = std::ranges::find(keys, name);
        if (key == keys.end())
            throw Error{"", Text("\"{}\" is not a bound.", shortened(name)),
                        Text("Use one of {}.", fmt::to_string(fmt::join(keys, ", ")))};
        source.replace(from, length, std::to_string(key - keys.begin()));
    }
    return source;
}

/// A figure alone may be typed as anywhere else: 16x16 threads, 65,536 bytes, a latency of 3 ms.
std::string plainFormula(const FormulaStep& step, const std::string& source)
{
    std::string plain = withHalfWidthCharacters(source);
    if (step.kind == FormulaStep::Work && static_cast<WorkKey>(step.index) == WorkKey::Latency) {
        const std::vector<std::string> words = splitTyped(plain, TypedAs::Time).numbers;
        const auto time = words.size() == 1 ? typedMicroseconds(words[0]) : std::nullopt;
        return time ? quantityText(*time) : plain;
    }
    return step.kind == FormulaStep::Key || step.kind == FormulaStep::Work ? asFormula(plain) : plain;
}

std::string placeOfStep(const FormulaStep& step)
{
    return (step.kind == FormulaStep::Column ? "columns." : step.kind == FormulaStep::Work ? "work." : "") + step.name;
}

/// Makes a plan's steps, and puts them in order by walking down from each to those that it reads.
class FormulaOrderer {
public:
    FormulaOrderer(const SweepPlan& plan, std::span<double> variables)
        : m_plan(plan), m_layout(plan), m_names(variableNames(plan)), m_variables(variables),
          m_setBy(variables.size(), -1)
    {
    }

    FormulaOrder order()
    {
        for (const DerivedColumn& column : m_plan.columns)
            requireFreeName(m_plan, column.name);
        if (!withoutSpaces(m_plan.where).empty())
            add({FormulaStep::Filter, 0, "where"}, m_plan.where, {});
        addKeys();
        if (m_plan.hasWork())
            addWork();
        for (int column = 0; column < countOf(m_plan.columns); ++column)
            add({FormulaStep::Column, column, m_plan.columns[column].name}, m_plan.columns[column].formula,
                {m_layout.columns + column});
        m_states.assign(m_steps.size(), State::Unseen);
        for (int step = 0; step < countOf(m_steps); ++step)
            visit(step);
        return std::move(m_order);
    }

private:
    enum class State : std::uint8_t { Unseen, Open, ForCombination, ForGpu };

    void addKeys()
    {
        FormulaStep occupancy{FormulaStep::Occupancy, 0, "occupancy", {}, {m_layout.of(RowResult::Sms)}};
        std::vector<int> results{m_layout.of(RowResult::BlocksPerSm), m_layout.of(RowResult::Occupancy),
                                 m_layout.of(RowResult::Waves), m_layout.of(RowResult::TailWaste)};
        for (int key = 0; key < countOf(sweptKeyNames); ++key) {
            const int variable = m_layout.keys + key;
            if (!withoutSpaces(m_plan.formulas[key]).empty()) {
                add({FormulaStep::Key, key, sweptKeyNames[key]}, m_plan.formulas[key], {variable});
                occupancy.inputs.push_back(variable);
            } else if (variable == m_layout.of(SweptKey::Grid) && !m_plan.kernel.grid) {
                results.push_back(variable); // One full wave
            }
        }
        add({FormulaStep::Sms, 0, "sms"}, {}, {m_layout.of(RowResult::Sms)});
        add(std::move(occupancy), {}, results);
    }

    void addWork()
    {
        FormulaStep time{FormulaStep::Time, 0, "time_us", {}, {m_layout.of(RowResult::Occupancy)}};
        for (int key = 0; key < countOf(workKeyNames); ++key) {
            FormulaStep step{FormulaStep::Work, key, workKeyNames[key]};
            if (key < static_cast<int>(WorkKey::Latency))
                step.inputs.push_back(m_layout.of(WorkKey::Scale));
            add(std::move(step), m_plan.workFormulas[key], {m_layout.work + key});
            time.inputs.push_back(m_layout.work + key);
        }
        add(std::move(time), {}, {m_layout.of(RowResult::Time), m_layout.of(RowResult::Bound)});
    }

    void add(FormulaStep step, const std::string& source, const std::vector<int>& outputs)
    {
        if (!withoutSpaces(source).empty() || step.kind == FormulaStep::Column)
            step.formula = orThrow(catchError([&] { return compile(step, source); }), placeOfStep(step));
        for (const int variable : outputs)
            m_setBy[variable] = countOf(m_steps);
        m_steps.push_back(std::move(step));
    }

    /// Also lists the step's inputs.
    Formula compile(FormulaStep& step, const std::string& source)
    {
        const std::string plain = plainFormula(step, source);
        Formula formula = orThrow(
            Formula::compile(m_plan.hasParameter("bound") ? plain : withBoundsAsNumbers(plain), m_names, m_variables));
        const bool isShape =
            step.kind == FormulaStep::Key && findKernelField(step.name)->kind == KernelField::Kind::Shape;
        if (const std::size_t count = formula.evaluate().size(); count > (isShape ? 3U : 1U))
            throw Error{"", Text("The commas here give {}.", plural(count, "{} value", "{} values")),
                        Text("Give one formula. To try several values, make them a parameter.")};
        for (const std::string& name : formula.usedNames()) {
            m_order.usedNames.insert(name);
            const auto variable = static_cast<int>(std::ranges::find(m_names, name) - m_names.begin());
            const bool isOfWork =
                variable >= m_layout.of(RowResult::Time) || (variable >= m_layout.work && variable < m_layout.results);
            if (isOfWork && !m_plan.hasWork())
                throw timeWithoutWork(name);
            if (variable >= m_layout.columns)
                step.inputs.push_back(variable);
        }
        return formula;
    }

    State visit(int step)
    {
        if (m_states[step] == State::Open)
            throw circleError(step);
        if (m_states[step] != State::Unseen)
            return m_states[step];
        m_states[step] = State::Open;
        m_path.push_back(step);
        bool needsGpu = m_steps[step].kind == FormulaStep::Sms;
        for (const int variable : m_steps[step].inputs) {
            if (m_setBy[variable] >= 0 && visit(m_setBy[variable]) == State::ForGpu)
                needsGpu = true;
        }
        m_path.pop_back();
        (needsGpu ? m_order.forGpu : m_order.forCombination).push_back(m_steps[step]);
        return m_states[step] = needsGpu ? State::ForGpu : State::ForCombination;
    }

    Error circleError(int start) const
    {
        std::vector<int> circle(std::ranges::find(m_path, start), m_path.end());
        // It is told from a formula that the user wrote, and can change.
        const auto isWritten = [this](int step) { return m_steps[step].formula.has_value(); };
        std::rotate(circle.begin(), std::ranges::find_if(circle, isWritten), circle.end());
        const FormulaStep& first = m_steps[circle[0]];
        if (circle.size() == 1)
            return {placeOfStep(first), Text("The formula for {0} uses {0} itself.", first.name),
                    Text("Write it with other names, or add a parameter.")};
        std::vector<Text> names;
        for (const int step : circle)
            names.push_back(Text::verbatim(m_steps[step].name));
        names.push_back(names[0]);
        return {placeOfStep(first),
                Text("These need each other in a circle: {}.", joinedText(names, phrase("{} → {}"))),
                Text("Work out one of them from the parameters alone.")};
    }

    const SweepPlan& m_plan;
    VariableLayout m_layout;
    std::vector<std::string> m_names;
    std::span<double> m_variables;
    std::vector<int> m_setBy; ///< For each variable, the step that sets it; -1 where none does
    std::vector<FormulaStep> m_steps;
    std::vector<State> m_states;
    std::vector<int> m_path;
    FormulaOrder m_order;
};

} // namespace

VariableLayout::VariableLayout(const SweepPlan& plan)
    : columns(countOf(plan.parameters)), keys(columns + countOf(plan.columns)), work(keys + countOf(sweptKeyNames)),
      results(work + countOf(workKeyNames)), count(results + countOf(rowResultNames))
{
}

FormulaOrder orderFormulas(const SweepPlan& plan, std::span<double> variables)
{
    return FormulaOrderer(plan, variables).order();
}

Error timeWithoutWork(std::string_view name)
{
    return {"", Text("{} needs the kernel's work, and this sweep has none.", name),
            Text("State what one block does, such as flops=2*BM*BN*K and dram_bytes=4096.")};
}

} // namespace warpfit
