#include "model/sweep/sweep_table.h"

#include "model/base/csv.h"
#include "model/base/words.h"
#include "model/gpu/catalogue.h"
#include "model/occupancy/summary.h"
#include "model/occupancy/tail.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/kernel_json.h"
#include "model/sweep/formula_order.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <ostream>

namespace warpfit {
namespace {

std::optional<double> timeNumber(const SweepTime* time, SweepField field)
{
    if (time == nullptr)
        return std::nullopt;
    if (field == SweepField::Bound)
        return static_cast<int>(time->bound);
    if (field == SweepField::Time)
        return toMicroseconds(time->timeNs);
    if (!time->range)
        return std::nullopt;
    return toMicroseconds(field == SweepField::TimeLow ? time->range->fromNs : time->range->toNs);
}

/// Whole numbers in full, and others to three digits, since they often come from a prediction.
Text derivedText(double value)
{
    const bool isCount = std::abs(value) < 1e15 && (value == std::floor(value) || std::abs(value) >= 100);
    return isCount ? Text("{}", std::llround(value)) : Text::verbatim(fmt::format("{:.3g}", value));
}

/// After all others, so that a program that counts the columns of a CSV file still finds them.
void appendTimeAndDerived(const SweepPlan& plan, std::vector<SweepColumn>& columns)
{
    if (plan.hasWork()) {
        columns.push_back({SweepField::Time, "time_us", Text("Predicted time")});
        columns.push_back({SweepField::Bound, "bound", Text::meaning("what limits the speed", "Bound")});
    }
    if (const auto& work = plan.kernel.work; work && work->profile && work->profile->latencyRange) {
        columns.push_back({SweepField::TimeLow, "time_low_us", Text("At least")});
        columns.push_back({SweepField::TimeHigh, "time_high_us", Text("At most")});
    }
    for (int column = 0; column < countOf(plan.columns); ++column) {
        const std::string& name = plan.columns[column].name;
        columns.push_back({SweepField::Derived, name, Text::verbatim(name), column});
    }
}

/// The cell's value, or for a column of words its rank.
std::optional<double> sweepNumber(const Sweep& sweep, const SweepRow& row, const SweepColumn& column)
{
    const auto when = [](bool known, auto value) {
        return known ? std::optional(static_cast<double>(value)) : std::nullopt;
    };
    const bool hasKernel = row.threads > 0;
    const bool hasWaves = row.launches() && row.gridBlocks > 0;
    switch (column.field) {
    case SweepField::Gpu:
        return row.gpu;
    case SweepField::Parameter:
        return sweep.parameterValue(row, column.parameter);
    case SweepField::Threads:
        return when(hasKernel, row.threads);
    case SweepField::Regs:
        return when(hasKernel, row.regs);
    case SweepField::StaticShared:
        return when(hasKernel, row.staticSharedBytes);
    case SweepField::DynamicShared:
        return when(hasKernel, row.dynamicSharedBytes);
    case SweepField::Grid:
        return when(row.gridBlocks > 0, row.gridBlocks);
    case SweepField::BlocksPerSm:
        return row.blocksPerSm;
    case SweepField::Occupancy:
        return ratio(row.warpsPerSm, sweep.plan().gpus[row.gpu].maxWarpsPerSm);
    case SweepField::LimitedBy:
        return when(row.launches(), row.limitedBy);
    case SweepField::Waves:
        return when(hasWaves, ratio(row.gridBlocks, row.blocksPerWave));
    case SweepField::TailWaste:
        return when(hasWaves, hasWaves ? tailWaste(row.gridBlocks, row.blocksPerWave) : 0);
    case SweepField::Time:
    case SweepField::Bound:
    case SweepField::TimeLow:
    case SweepField::TimeHigh:
        return timeNumber(sweep.time(row), column.field);
    case SweepField::Derived:
        return sweep.derivedValue(row, column.parameter);
    case SweepField::LaunchError:
        break;
    }
    return when(!row.launches(), row.limitedBy);
}

template <typename Name>
auto limitNames(const SweepRow& row, const Name& name)
{
    std::vector<decltype(name(SmResource::Warps))> names;
    for (const SmResource resource : everySmResource) {
        if (row.launches() && (row.limitedBy >> static_cast<unsigned>(resource) & 1U) != 0)
            names.push_back(name(resource));
    }
    return names;
}

/// A changed GPU must not pass for its preset, nor two changed ones for each other.
std::vector<std::string> gpuKeys(const SweepPlan& plan)
{
    std::vector<std::string> keys;
    for (const Gpu& gpu : plan.gpus)
        keys.push_back(isModified(gpu) ? fmt::format("{} #{}", gpuTitle(gpu).str(), keys.size() + 1) : gpu.id);
    return keys;
}

std::string exportedCell(const Sweep& sweep, const SweepRow& row, const SweepColumn& column,
                         const Text::Translate& translate)
{
    if (column.field == SweepField::LimitedBy)
        return fmt::format("{}", fmt::join(limitNames(row, resourceKey), " "));
    if (column.field == SweepField::LaunchError)
        return sweep.problem(row).str(translate);
    const auto number = sweepNumber(sweep, row, column);
    if (number && column.field == SweepField::Bound)
        return boundKey(sweep.time(row)->bound);
    return number ? quantityText(*number) : std::string();
}

} // namespace

std::vector<SweepColumn> sweepColumns(const Sweep& sweep)
{
    std::vector<SweepColumn> columns{{SweepField::Gpu, "gpu", Text("GPU")},
                                     {SweepField::Threads, "threads", Text("Threads")},
                                     {SweepField::Regs, "regs", Text("Registers")},
                                     {SweepField::StaticShared, "static_smem", Text("Static shared")},
                                     {SweepField::DynamicShared, "dynamic_smem", Text("Dynamic shared")},
                                     {SweepField::Grid, "grid", Text("Grid")},
                                     {SweepField::BlocksPerSm, "blocks_per_sm", Text("Blocks/SM")},
                                     {SweepField::Occupancy, "occupancy", Text("Occupancy")},
                                     {SweepField::LimitedBy, "limited_by", Text("Limited by")},
                                     {SweepField::Waves, "waves", Text("Waves")},
                                     {SweepField::TailWaste, "tail_waste", Text("Tail waste")},
                                     {SweepField::LaunchError, "launch_error", Text("Why it cannot launch")}};
    const SweepPlan& plan = sweep.plan();
    appendTimeAndDerived(plan, columns);
    auto next = columns.begin() + 1;
    for (int parameter = 0; parameter < countOf(plan.parameters); ++parameter) {
        const std::string& name = plan.parameters[parameter].name;
        const auto same = std::ranges::find(columns, name, &SweepColumn::key);
        const auto swept = static_cast<std::size_t>(std::ranges::find(sweptKeyNames, name) - sweptKeyNames.begin());
        if (same != columns.end() && swept < sweptKeyNames.size() && withoutSpaces(plan.formulas[swept]) == name)
            continue;
        std::string key = name;
        while (std::ranges::count(columns, key, &SweepColumn::key) > 0)
            key.insert(0, "param_");
        next = columns.insert(next, {SweepField::Parameter, key, Text::verbatim(name), parameter}) + 1;
    }
    return columns;
}

std::vector<SweepColumn> informativeColumns(const Sweep& sweep)
{
    std::vector<SweepColumn> columns = sweepColumns(sweep);
    std::erase_if(columns, [&](const SweepColumn& column) {
        if (column.field == SweepField::Parameter)
            return sweep.plan().parameters[column.parameter].values.size() == 1;
        // The time's own cell gives its range.
        if (column.field == SweepField::TimeLow || column.field == SweepField::TimeHigh)
            return true;
        if (column.field == SweepField::Derived)
            return false;
        const bool isSize = column.field == SweepField::StaticShared || column.field == SweepField::DynamicShared;
        return std::ranges::none_of(sweep.rows, [&](const SweepRow& row) {
            const auto number = sweepNumber(sweep, row, column);
            return number && (!isSize || *number > 0);
        });
    });
    std::ranges::stable_sort(columns, {}, [](const SweepColumn& column) {
        return column.field <= SweepField::Parameter ? 0 : column.field > SweepField::LaunchError ? 1 : 2;
    });
    return columns;
}

Text sweepCellText(const Sweep& sweep, const SweepRow& row, const SweepColumn& column)
{
    const auto number = sweepNumber(sweep, row, column);
    if (!number)
        return {};
    switch (column.field) {
    case SweepField::Gpu:
        return gpuTitle(sweep.plan().gpus[row.gpu]);
    case SweepField::Parameter:
        return Text::verbatim(quantityText(*number));
    case SweepField::StaticShared:
    case SweepField::DynamicShared:
        return Text::verbatim(formatBytes(std::llround(*number)));
    case SweepField::Occupancy:
    case SweepField::TailWaste:
        return Text::verbatim(formatPercent(*number));
    case SweepField::LimitedBy:
        return listText(limitNames(row, resourceText));
    case SweepField::Waves: {
        // 3.001 waves must not pass for 3.
        const bool nearlyWhole = *number != std::round(*number) && std::abs(*number - std::round(*number)) < 0.005;
        return Text::verbatim(formatDecimal(*number, nearlyWhole ? 5 : 2));
    }
    case SweepField::LaunchError:
        return sweep.problem(row);
    case SweepField::Time:
        return predictedTimeText(sweep.time(row)->timeNs, sweep.time(row)->range);
    case SweepField::TimeLow:
    case SweepField::TimeHigh:
        return Text::verbatim(formatPredicted(std::llround(*number * 1000)));
    case SweepField::Bound:
        return partName(sweep.time(row)->bound);
    case SweepField::Derived:
        return derivedText(*number);
    default:
        return Text("{}", std::llround(*number));
    }
}

Result<std::vector<SweepOrder>> parseSweepOrder(const Sweep& sweep, std::string_view list)
{
    const std::vector<SweepColumn> columns = sweepColumns(sweep);
    std::vector<std::string> keys;
    std::ranges::transform(columns, std::back_inserter(keys), &SweepColumn::key);
    std::vector<SweepOrder> orders;
    for (std::string_view key : splitList(list, ",")) {
        const bool descending = key.ends_with(":desc");
        if (descending || key.ends_with(":asc"))
            key = key.substr(0, key.rfind(':'));
        const auto column = std::ranges::find(columns, key, &SweepColumn::key);
        if (column == columns.end() && (key == "time_us" || key == "bound"))
            return failure(timeWithoutWork(key));
        if (column == columns.end())
            return failure({"", Text("There is no column \"{}\".", shortened(key)),
                            Text("Did you mean \"{}\"? Add :desc for the largest first.", nearestWord(key, keys))});
        orders.push_back({*column, descending});
    }
    return orders;
}

void sortSweep(Sweep& sweep, const std::vector<SweepOrder>& orders)
{
    // One pass a column, the last first, over keys that are worked out once.
    std::vector<std::pair<double, int>> keys(sweep.rows.size());
    for (auto order = orders.rbegin(); order != orders.rend(); ++order) {
        for (int index = 0; index < countOf(keys); ++index) {
            const SweepRow& row = sweep.rows[index];
            const auto number = sweepNumber(sweep, row, order->column);
            const double lacking = row.launches() ? std::numeric_limits<double>::infinity() : 0;
            keys[index] = {!number ? lacking : order->descending ? -*number : *number, index};
        }
        std::sort(keys.begin(), keys.end());
        std::vector<SweepRow> sorted;
        sorted.reserve(keys.size());
        for (const bool launches : {true, false}) {
            for (const auto& key : keys) {
                if (sweep.rows[key.second].launches() == launches)
                    sorted.push_back(sweep.rows[key.second]);
            }
        }
        sweep.rows = std::move(sorted);
    }
}

Text sweepSummary(const Sweep& sweep)
{
    if (sweep.rows.empty())
        return Text("No combination passes the filter.");
    const Text rows = plural(std::ssize(sweep.rows), "{} row", "{} rows");
    const auto refused = std::ssize(sweep.rows) - std::ranges::count_if(sweep.rows, &SweepRow::launches);
    return refused == 0 ? Text("{}.", rows) : Text("{}, of which {} cannot launch.", rows, refused);
}

std::vector<Text> sweepNotes(const Sweep& sweep)
{
    std::vector<Text> notes = sweep.planNotes();
    if (const Text assumed = assumedDefaultsText(sweep.plan().kernel); !assumed.empty())
        notes.push_back(assumed);
    std::set<ComputeCapability> architectures;
    std::vector<Text> assumedSms;
    for (const Gpu& gpu : sweep.plan().gpus) {
        architectures.insert(gpu.cc);
        if (gpu.unverified.contains("sms"))
            assumedSms.push_back(gpuTitle(gpu));
    }
    if (architectures.size() > 1)
        notes.emplace_back(
            phrase("Registers are held the same on every GPU; the compiler's count differs by architecture."));
    if (!assumedSms.empty() && std::ranges::any_of(sweep.rows, &SweepRow::gridBlocks))
        notes.emplace_back(phrase("Waves rest on an assumed count of SMs for {}."), listText(assumedSms));
    return notes;
}

void writeSweepCsv(std::ostream& out, const Sweep& sweep, const Text::Translate& translate)
{
    const std::vector<SweepColumn> columns = sweepColumns(sweep);
    const std::vector<std::string> gpus = gpuKeys(sweep.plan());
    std::vector<std::string> cells;
    std::ranges::transform(columns, std::back_inserter(cells), &SweepColumn::key);
    out << csvRow(cells);
    for (const SweepRow& row : sweep.rows) {
        cells[0] = gpus[row.gpu];
        for (std::size_t i = 1; i < columns.size(); ++i)
            cells[i] = exportedCell(sweep, row, columns[i], translate);
        if (!(out << csvRow(cells)))
            return;
    }
}

void writeSweepJson(std::ostream& out, const Sweep& sweep, const Text::Translate& translate)
{
    // An object built for each row would take most of the time. Keys are plain names, and need no escaping.
    const std::vector<SweepColumn> columns = sweepColumns(sweep);
    std::vector<std::string> gpus = gpuKeys(sweep.plan());
    for (std::string& gpu : gpus)
        gpu = jsonLine(gpu);
    std::string line;
    for (const SweepRow& row : sweep.rows) {
        line.assign(R"({"gpu":)").append(gpus[row.gpu]);
        for (std::size_t i = 1; i < columns.size(); ++i) {
            line.append(",\"").append(columns[i].key).append("\":");
            if (columns[i].field == SweepField::LimitedBy) {
                line +=
                    row.launches() ? fmt::format(R"(["{}"])", fmt::join(limitNames(row, resourceKey), "\",\"")) : "[]";
            } else {
                const std::string cell = exportedCell(sweep, row, columns[i], translate);
                line += cell.empty() ? "null" : columns[i].isNumber() ? cell : jsonLine(cell);
            }
        }
        if (!(out << line << "}\n"))
            return;
    }
}

} // namespace warpfit
