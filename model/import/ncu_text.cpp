// What `ncu` prints by default, with --page raw, and with --print-summary.

#include "model/import/formats.h"
#include "model/import/lines.h"
#include "model/import/ncu_launch.h"

#include <utility>

namespace warpfit::importing {
namespace {

/// The fields after a kernel's name: "Context 1, Stream 7, Device 0, CC 9.0", or a summary's "Invocations 500".
/// Returns whether it is one.
bool readHeadingField(NcuLaunch& launch, std::string_view field, int line)
{
    Record& record = launch.record;
    std::string_view value;
    const auto is = [&](std::string_view label) {
        value = field.substr(std::min(field.size(), label.size()));
        return field.starts_with(label) && startsWithDigit(value);
    };
    const auto count = [&](std::string_view digits, std::int64_t max) {
        return readCount({std::string(digits), "", line}, 1, max);
    };
    if (is("Stream "))
        record.stream = readInt(value, line);
    else if (is("Device "))
        record.device = readInt(value, line);
    else if (is("CC "))
        launch.cc = readCapability(value, line);
    else if (is("Block Size "))
        record.threads = Dim3{count(value, maxStatedThreads)};
    else if (is("Grid Size "))
        record.grid = Dim3{count(value, maxStatedBlocks)};
    else if (is("Invocations "))
        record.launches = static_cast<int>(count(value, maxStatedId));
    else if (is("") && contains(field, " invocation"))
        record.launches = static_cast<int>(count(before(field, " invocation"), maxStatedId));
    else
        return is("Context ") || (is("20") && contains(field, ":"));
    return true;
}

/// "name (64, 64, 1)x(16, 16, 1), Context 1, Stream 7, Device 0, CC 9.0", or until 2022
/// "name, 2020-Jul-28 06:48:36, Context 1, Stream 7".
bool isLaunchHeading(std::string_view text)
{
    return (contains(text, ", Context ") && contains(text, ", Stream ")) ||
           (contains(text, ", Block Size ") && contains(text, ", Grid Size ")) ||
           (contains(text, ")x(") &&
            (contains(text, "), Context ") || contains(text, "), Device ") || contains(text, "), Invocations ")));
}

void readLaunchHeading(NcuLaunch& launch, std::string_view text, int line)
{
    std::string_view name = text;
    for (std::size_t comma = text.rfind(", "); comma != std::string_view::npos; comma = text.rfind(", ")) {
        if (readHeadingField(launch, withoutSpaces(text.substr(comma + 2)), line))
            name = name.substr(0, comma);
        text = text.substr(0, comma);
        // Only fields follow the name's or the sizes' last bracket.
        if (text.ends_with(')') && name == text)
            break;
    }
    if (const std::size_t cross = name.rfind(")x("); cross != std::string_view::npos) {
        const std::size_t open = std::min(cross, name.rfind('(', cross));
        const std::string_view block = name.substr(cross + 2);
        launch.record.grid = readDim3(name.substr(open, cross + 1 - open), maxStatedBlocks, line);
        launch.record.threads = readDim3(block.substr(0, block.find(')') + 1), maxStatedThreads, line);
        name = name.substr(0, open);
    }
    launch.record.name = withoutSpaces(name);
}

/// Takes the figure off the end of the text. Some locales group digits with a space.
std::string_view takeLastFigure(std::string_view& text)
{
    std::size_t start = text.find_last_of(" \t") + 1;
    if (!startsWithDigit(text.substr(start)))
        return {};
    while (start >= 2 && isDigit(text[start - 2]) && leadingDigits(text.substr(start)).size() == 3) {
        const std::size_t earlier = text.find_last_of(" \t", start - 2) + 1;
        if (leadingDigits(text.substr(earlier)).size() != start - 1 - earlier)
            break;
        start = earlier;
    }
    const std::string_view figure = text.substr(start);
    text = withoutSpaces(text.substr(0, start));
    return figure;
}

struct MetricLine {
    Metric metric;
    std::string_view unit;
    std::string_view figure; ///< A summary's average
    std::string_view most;   ///< Only a summary has these
    std::string_view least;
};

/// "Static Shared Memory Per Block   Kbyte/block   2.05". The unit may be absent, and a summary has three figures.
std::optional<MetricLine> readMetricLine(std::string_view text)
{
    if (const auto name = after(text, "device__attribute_display_name"))
        return MetricLine{Metric::DeviceName, "", withoutSpaces(name->substr(name->starts_with(')') ? 1 : 0))};
    const std::string_view figure = takeLastFigure(text);
    if (figure.empty())
        return std::nullopt;
    const std::string_view most = takeLastFigure(text);
    const std::string_view least = takeLastFigure(text);
    std::string_view unit;
    auto metric = metricNamed(text);
    if (const std::size_t gap = text.find_last_of(" \t"); !metric && gap != std::string_view::npos) {
        unit = text.substr(gap + 1);
        metric = metricNamed(withoutSpaces(text.substr(0, gap)));
    }
    return metric ? std::optional(MetricLine{*metric, unit, figure, least.empty() ? "" : most, least}) : std::nullopt;
}

/// What every line has before the tool's own text, such as "# " or "web-1 | ", as the first table's heading shows it.
std::string_view marginOf(std::string_view text)
{
    const std::string_view above = before(text, "Metric Name").size() < before(text, "Section: ").size()
                                       ? before(text, "Metric Name")
                                       : before(text, "Section: ");
    return above.size() == text.size() ? "" : withoutSpaces(above.substr(above.rfind('\n') + 1));
}

class NcuTextReader {
public:
    explicit NcuTextReader(bool hasHeadings) : m_hasHeadings(hasHeadings) {}

    void read(std::string_view words, const Line& line)
    {
        const bool afterDeviceName = std::exchange(m_inDeviceName, false);
        if (words.starts_with("----")) {
            m_ruleWidth = words.size();
            m_openLine = 0;
        } else if (isLaunchHeading(words)) {
            startLaunch(words, line);
        } else if (words.starts_with("Section: ")) {
            m_sawSection = true;
        } else if (words.starts_with("Device ") && startsWithDigit(words.substr(7)) && contains(words, ", CC ")) {
            // A summary by GPU names the device once, above its kernels.
            for (const std::string_view field : split(words, ", "))
                readHeadingField(m_device, field, line.number);
        } else if (const auto metric = readMetricLine(words)) {
            addMetric(*metric, words, line);
        } else if (afterDeviceName && !words.empty() && !contains(words, "__")) {
            // The raw page wraps a long value.
            m_profile.launches.back().metrics[Metric::DeviceName].digits.append(" ").append(words);
            m_inDeviceName = true;
        }
    }

    std::optional<ToolReport> finish()
    {
        if (!m_headed && std::ranges::none_of(m_profile.launches, [](const NcuLaunch& launch) {
                return launch.metrics.contains(Metric::Registers);
            }))
            return std::nullopt;
        ToolReport report = m_profile.toReport(Text("Nsight Compute text"));
        if (m_openLine > 0)
            report.notes.emplace_back(
                phrase("The output stops inside a table, after line {}: it may have been cut short."), m_openLine);
        return report;
    }

private:
    void startLaunch(std::string_view words, const Line& line)
    {
        if (!line.ended)
            failCutShort(line.number, Text("No metrics follow this launch."));
        readLaunchHeading(m_profile.addLaunch() = m_device, words, line.number);
        m_headed = true;
        m_openLine = line.number;
    }

    void addMetric(const MetricLine& found, std::string_view words, const Line& line)
    {
        // Figures are aligned on the right, so a whole line is as wide as the rule above it.
        if (!line.ended && words.size() < m_ruleWidth)
            failCutShort(line.number, Text("The table stops in the middle of a figure."));
        // People paste tables without their headings too. Before a table, it is the program's own output.
        if (!m_headed && m_ruleWidth == 0 && m_hasHeadings)
            return;
        if (!m_headed && (m_profile.launches.empty() || m_profile.launches.back().metrics.contains(found.metric)))
            m_profile.addLaunch();
        NcuLaunch& launch = m_profile.launches.back();
        const std::string_view figure = launch.summarized(found.metric, found.least, found.most, found.figure);
        const bool isNew =
            launch.metrics
                .try_emplace(found.metric, PrintedNumber{std::string(figure), std::string(found.unit), line.number})
                .second;
        m_inDeviceName = isNew && found.metric == Metric::DeviceName;
        if (found.metric != Metric::DeviceName)
            m_profile.locale.learn(figure);
        // No rule closes the raw page, which has no sections.
        const bool raw = !m_sawSection && contains(words, "__");
        m_openLine = m_ruleWidth > 0 && !raw ? line.number : 0;
    }

    bool m_hasHeadings;
    NcuProfile m_profile;
    NcuLaunch m_device; ///< What the launches below have in common
    bool m_headed = false;
    bool m_sawSection = false;
    bool m_inDeviceName = false;
    std::size_t m_ruleWidth = 0;
    int m_openLine = 0; ///< The last heading or metric that no rule has closed
};

} // namespace

std::optional<ToolReport> readNcuText(std::string_view text)
{
    const bool hasHeadings = contains(text, ", Context ") || contains(text, ", Invocations ");
    if (!hasHeadings && !contains(text, "Registers Per Thread") && !contains(text, "launch__"))
        return std::nullopt;
    const std::string_view margin = marginOf(text);
    NcuTextReader reader(hasHeadings);
    for (Lines lines(text); const auto line = lines.next();) {
        const std::string_view words = withoutSpaces(line->text);
        reader.read(words.starts_with(margin) ? withoutSpaces(words.substr(margin.size())) : words, *line);
    }
    return reader.finish();
}

} // namespace warpfit::importing
