#pragma once

#include "model/base/language.h"
#include "model/compare/comparison.h"
#include "model/simulation/simulation.h"
#include "model/warps/throughput.h"

#include <map>
#include <span>

namespace warpfit {

/// A step that quotes its run is simulated while the class waits, so it has to be small.
constexpr std::int64_t mostBlocksInLesson = 200'000;

/// Times are in microseconds and shares in percent, as lesson files write them.
enum class FactUnit : std::uint8_t { Count, Decimal, Percent, Bytes, Time, Words };

struct FactValue {
    FactUnit unit = FactUnit::Count;
    double number = 0;
    std::string words;
    bool isPredicted = false; ///< A time then has three digits, as in the window

    /// "3", "37.5%", "48 KiB", "2.5 ms"
    std::string str() const;
};

class FactSheet;

/// Something that the model knows about a scenario, and that a lesson can quote, ask for or aim at.
struct LessonFact {
    const char* key;
    const char* title; ///< A pattern for Text
    FactUnit unit;
    double (*number)(FactSheet& sheet, int kernel) = nullptr;
    EnglishText (*words)(FactSheet& sheet, int kernel) = nullptr;
};

std::span<const LessonFact> lessonFacts();

/// One scenario's facts. Each slow result is worked out when it is first needed. What cannot be known throws Error.
class FactSheet {
public:
    FactSheet(Scenario scenario, MeasurementPtr measurement, int selectedKernel, std::stop_token stop = {},
              Language language = {});

    /// "blocks_per_sm" is the selected kernel's, "B.start" the second kernel's, and "t4:occupancy" is on another GPU.
    /// Figures and numbers can be joined by + - * and /, with a space on each side: "regs * 32".
    FactValue value(std::string_view name);
    /// "Blocks per SM", or "Start time of copy"
    Text title(std::string_view name) const;

    const Scenario& scenario() const { return m_scenario; }
    int selectedKernel() const { return m_selected; }
    /// Of the figures that are words.
    const Language& language() const { return m_language; }
    const Simulation& simulation();
    const WarpThroughput& throughput(int kernel);
    const Measurement& measurement() const;
    const Comparison& comparison();

private:
    Scenario m_scenario;
    MeasurementPtr m_measurement;
    int m_selected;
    std::stop_token m_stop;
    Language m_language;
    std::optional<Simulation> m_simulation;
    std::optional<Comparison> m_comparison;
    std::map<int, WarpThroughput> m_throughputs;
};

/// Splits "B.regs" into kernel 1 and "regs". Without a letter it is the selected kernel's. Throws Error.
std::pair<int, std::string> splitKernelLetter(std::string_view name, const Scenario& scenario, int selectedKernel);

} // namespace warpfit
