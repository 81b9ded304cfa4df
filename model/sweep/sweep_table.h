#pragma once

#include "model/sweep/sweep.h"

#include <iosfwd>

namespace warpfit {

enum class SweepField : std::uint8_t {
    Gpu,
    Parameter,
    Threads,
    Regs,
    StaticShared,
    DynamicShared,
    Grid,
    BlocksPerSm,
    Occupancy,
    LimitedBy,
    Waves,
    TailWaste,
    LaunchError,
    Time, ///< Predicted. It and the next three are only in a sweep with work.
    Bound,
    TimeLow, ///< The ends of its range, where a profile leaves the latency open
    TimeHigh,
    Derived,
};

struct SweepColumn {
    SweepField field = SweepField::Gpu;
    std::string key; ///< In CSV, JSON and sort orders. A parameter with a result's name gets "param_" before it.
    Text title;
    int parameter = 0; ///< Or which derived column it is

    bool isNumber() const
    {
        return field != SweepField::Gpu && field != SweepField::LimitedBy && field != SweepField::LaunchError &&
               field != SweepField::Bound;
    }
};

struct SweepOrder {
    SweepColumn column;
    bool descending = false;
};

/// Every column, as exports have them.
std::vector<SweepColumn> sweepColumns(const Sweep& sweep);

/// For people: without the parameters of one value, and without columns that no row fills. The time and the derived
/// columns come straight after the parameters.
std::vector<SweepColumn> informativeColumns(const Sweep& sweep);

/// "37.5%", "48 KiB"; empty where the row has no such value.
Text sweepCellText(const Sweep& sweep, const SweepRow& row, const SweepColumn& column);

/// "tail_waste,occupancy:desc"
Result<std::vector<SweepOrder>> parseSweepOrder(const Sweep& sweep, std::string_view list);

/// Stable. Rows that cannot launch go last, whatever the order, after those that lack the value.
void sortSweep(Sweep& sweep, const std::vector<SweepOrder>& orders);

/// "96 rows, of which 12 cannot launch"
Text sweepSummary(const Sweep& sweep);

/// The plan's notes, and the assumed values that the rows rest on.
std::vector<Text> sweepNotes(const Sweep& sweep);

/// Only "launch_error" is translated: the other cells and the headings are read back.
void writeSweepCsv(std::ostream& out, const Sweep& sweep, const Text::Translate& translate = {});
/// One object a line.
void writeSweepJson(std::ostream& out, const Sweep& sweep, const Text::Translate& translate = {});

} // namespace warpfit
