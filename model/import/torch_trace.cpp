// The Chrome-format trace that PyTorch's profiler (Kineto) exports, from 2021 on.

#include "model/base/limits.h"
#include "model/import/byte_stream.h"
#include "model/import/formats.h"
#include "model/import/lines.h"

#include <nlohmann/json.hpp>

#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <istream>
#include <span>

namespace warpfit::importing {
namespace {

enum class TraceKey : std::uint8_t {
    // These hold numbers.
    Start,
    Duration,
    Regs,
    Shared,
    Stream,
    Device,
    Id,
    Major,
    Minor,
    Sms,
    WarpSize,
    // These hold something else, or a fraction that can be done without.
    Name,
    BlocksPerSm,
    WarpsPerSm,
    Category,
    Grid,
    Block,
    Arguments,
    Events,
    Devices,
    TraceName,
    Other,
};

using KeyName = std::pair<std::string_view, TraceKey>;
constexpr KeyName rootKeys[] = {{"traceEvents", TraceKey::Events},
                                {"traceName", TraceKey::TraceName},
                                {"deviceProperties", TraceKey::Devices},
                                {"computeProperties", TraceKey::Devices}};
constexpr KeyName eventKeys[] = {{"cat", TraceKey::Category},
                                 {"name", TraceKey::Name},
                                 {"ts", TraceKey::Start},
                                 {"dur", TraceKey::Duration},
                                 {"args", TraceKey::Arguments}};
constexpr KeyName argumentKeys[] = {{"registers per thread", TraceKey::Regs},
                                    {"shared memory", TraceKey::Shared},
                                    {"stream", TraceKey::Stream},
                                    {"device", TraceKey::Device},
                                    {"blocks per SM", TraceKey::BlocksPerSm},
                                    {"warps per SM", TraceKey::WarpsPerSm},
                                    {"grid", TraceKey::Grid},
                                    {"block", TraceKey::Block}};
constexpr KeyName deviceKeys[] = {{"id", TraceKey::Id},
                                  {"name", TraceKey::Name},
                                  {"computeMajor", TraceKey::Major},
                                  {"major", TraceKey::Major},
                                  {"computeMinor", TraceKey::Minor},
                                  {"minor", TraceKey::Minor},
                                  {"numSms", TraceKey::Sms},
                                  {"multiProcessorCount", TraceKey::Sms},
                                  {"warpSize", TraceKey::WarpSize}};

/// A number in thousandths, which makes microseconds nanoseconds. A double would lose them in a date.
using Thousandths = std::int64_t;
constexpr Thousandths unreadable = -1;

Thousandths toThousandths(double value, std::string_view spelling)
{
    if (!(value >= 0 && value < static_cast<double>(never) / 1000))
        return unreadable;
    const std::size_t point = leadingDigits(spelling).size();
    if (value < 1e12 || point == spelling.size() || contains(spelling, "e") || contains(spelling, "E"))
        return std::llround(value * 1000);
    const std::string digits =
        std::string(spelling.substr(0, point)) + (std::string(spelling.substr(point + 1)) + "000").substr(0, 3);
    Thousandths result = unreadable;
    std::from_chars(digits.data(), digits.data() + digits.size(), result);
    return result;
}

/// Changes the words in place, as plainText changes every other format. Nearly all are ASCII, and cost no copy.
const std::string& withPlainLetters(std::string& words)
{
    if (std::ranges::any_of(words, [](unsigned char byte) { return byte > 0x7F; }))
        words = plainText(words);
    return words;
}

/// Moves to the next event, or to the end of their list, which PyTorch starts on a line of its own at this indent.
/// False where there is neither, or where the text passed over may hold a kernel.
bool skipRestOfEvent(ByteStream& bytes)
{
    std::string recent;
    for (int next = bytes.sgetc(); next != EOF; next = bytes.snextc()) {
        if (recent.ends_with("\n  ") && (next == '{' || next == ']'))
            return true;
        recent = recent.substr(recent.size() > 8 ? 1 : 0) + static_cast<char>(next);
        if (recent.ends_with("\"cat\"") || recent.ends_with("\"grid\""))
            break;
    }
    return false;
}

/// Follows the document with a stack of what each open object or list is, and keeps one event at a time.
class TorchTraceReader final : public Json::json_sax_t {
public:
    explicit TorchTraceReader(ByteStream& bytes) : m_bytes(bytes) {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return number(unreadable); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool number_integer(number_integer_t value) override { return number(value == 0 ? 0 : unreadable); }
    bool number_unsigned(number_unsigned_t value) override
    {
        keepPerSm(static_cast<double>(value));
        return number(value < never / 1000 ? static_cast<Thousandths>(value) * 1000 : unreadable);
    }
    bool number_float(number_float_t value, const string_t& spelling) override
    {
        keepPerSm(value);
        return number(toThousandths(value, spelling));
    }

    bool string(string_t& value) override
    {
        if (m_key == TraceKey::Name)
            m_name = withPlainLetters(value);
        else if (m_key == TraceKey::Category)
            m_category = foldName(withPlainLetters(value));
        return number(unreadable);
    }

    bool key(string_t& name) override
    {
        m_bytes.sawValue();
        withPlainLetters(name);
        const auto among = [&](std::span<const KeyName> keys) {
            const auto found = std::ranges::find(keys, std::string_view(name), &KeyName::first);
            return found == keys.end() ? TraceKey::Other : found->second;
        };
        m_key = place() == Place::Event       ? among(eventKeys)
                : place() == Place::Arguments ? among(argumentKeys)
                : place() == Place::Root      ? among(rootKeys)
                : place() == Place::Device    ? among(deviceKeys)
                                              : TraceKey::Other;
        return true;
    }

    bool start_object(std::size_t /*size*/) override
    {
        if (place() == Place::Events || place() == Place::Devices) {
            m_name.clear();
            m_category.clear();
            m_numbers = {};
            m_blocksPerSm = m_warpsPerSm = 0;
            m_grid.clear();
            m_block.clear();
            return open(place() == Place::Events ? Place::Event : Place::Device);
        }
        return open(m_open.empty() ? Place::Root : m_key == TraceKey::Arguments ? Place::Arguments : Place::Other);
    }

    bool start_array(std::size_t /*size*/) override
    {
        // Chrome's format also allows a bare list of events.
        const bool events = m_open.empty() || m_key == TraceKey::Events;
        m_sawEvents |= events;
        return open(events                       ? Place::Events
                    : m_key == TraceKey::Devices ? Place::Devices
                    : m_key == TraceKey::Grid    ? Place::Grid
                    : m_key == TraceKey::Block   ? Place::Block
                                                 : Place::Other);
    }

    bool end_object() override
    {
        if (place() == Place::Event)
            finishEvent();
        else if (place() == Place::Device)
            finishDevice();
        return end_array();
    }

    bool end_array() override
    {
        m_open.pop_back();
        m_key = TraceKey::Other;
        return true;
    }

    /// PyTorch leaves quotes and backslashes unescaped in Python functions' names and in the file's own path.
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& /*fault*/) override
    {
        const int line = m_bytes.line();
        if (m_bytes.peek().empty())
            failCutShort(line, Text("The JSON stops before it is complete."));
        if (m_key == TraceKey::TraceName && m_sawEvents)
            return false;
        const bool inEvent = m_open.size() > 2 && m_open[2] == Place::Event;
        if (!inEvent || m_category == "kernel" || !m_grid.empty() || !skipRestOfEvent(m_bytes))
            failCutShort(line, Text("This is not valid JSON."));
        if (m_brokenEvents++ == 0)
            m_firstBrokenLine = line;
        m_open.resize(2);
        m_key = TraceKey::Other;
        return false;
    }

    /// After a broken event the rest are parsed one by one: whether another follows.
    bool reachNextEvent()
    {
        if (place() != Place::Events)
            return false;
        int next = m_bytes.sgetc();
        while (next == ',' || std::isspace(next) != 0)
            next = m_bytes.snextc();
        return next != ']';
    }

    std::optional<ToolReport> finish()
    {
        if (!m_sawEvents)
            return std::nullopt;
        if (m_brokenEvents > 0)
            m_report.notes.emplace_back(phrase("Left out: {} with invalid JSON and no kernel, from line {} on."),
                                        plural(m_brokenEvents, "{} event", "{} events"), m_firstBrokenLine);
        if (std::ranges::any_of(m_report.records, [](const Record& record) {
                return record.dynamicShared && record.dynamicShared->high > 0;
            }))
            m_report.notes.emplace_back(
                phrase("PyTorch records only the sum of static and dynamic shared memory; it is listed "
                       "as dynamic."));
        return std::move(m_report);
    }

private:
    enum class Place : std::uint8_t { Root, Events, Event, Arguments, Grid, Block, Devices, Device, Other };

    Place place() const { return m_open.empty() ? Place::Other : m_open.back(); }

    bool open(Place inner)
    {
        if (countOf(m_open) >= limits::nesting)
            failCutShort(m_bytes.line(), Text("This is over the nesting limit of {} levels.", limits::nesting));
        // A list or an object in place of a figure must not pass as an absent one.
        if (m_key < TraceKey::Name)
            number(unreadable);
        m_open.push_back(inner);
        m_key = TraceKey::Other;
        return true;
    }

    bool number(Thousandths value)
    {
        m_bytes.sawValue();
        if (m_key < TraceKey::Name) {
            m_numbers[static_cast<std::size_t>(m_key)] = value;
        } else if (place() == Place::Grid || place() == Place::Block) {
            if (auto& sides = place() == Place::Grid ? m_grid : m_block; sides.size() <= 3)
                sides.push_back(value % 1000 == 0 ? value / 1000 : 0);
        }
        return true;
    }

    void keepPerSm(double value)
    {
        if (m_key == TraceKey::BlocksPerSm)
            m_blocksPerSm = value;
        else if (m_key == TraceKey::WarpsPerSm)
            m_warpsPerSm = value;
    }

    /// PyTorch's figures "per SM" are the whole grid's, divided by the SM count.
    std::optional<int> smsOf(const Record& record) const
    {
        if (!record.grid || !record.threads || (m_blocksPerSm <= 0 && m_warpsPerSm <= 0))
            return std::nullopt;
        const double blocksPerSm =
            m_blocksPerSm > 0 ? m_blocksPerSm : m_warpsPerSm / ratio(record.threads->count(), warpSize);
        const double sms = std::round(static_cast<double>(record.grid->count()) / blocksPerSm);
        return sms >= 1 && sms <= limits::sms ? std::optional(static_cast<int>(sms)) : std::nullopt;
    }

    [[noreturn]] void failFigure(std::string_view key) const
    {
        failCutShort(m_bytes.line(),
                     Text("\"{}\" of \"{}\" is not a figure that a GPU could mean.", key, shortened(m_name)));
    }

    std::optional<Nanoseconds> time(TraceKey key, std::string_view name) const
    {
        const auto& value = m_numbers[static_cast<std::size_t>(key)];
        if (value == unreadable)
            failFigure(name);
        return value;
    }

    std::optional<int> count(TraceKey key, std::string_view name, std::int64_t max = maxStatedId) const
    {
        const auto value = time(key, name);
        if (value && (*value % 1000 != 0 || *value / 1000 > max))
            failFigure(name);
        return value ? std::optional(static_cast<int>(*value / 1000)) : std::nullopt;
    }

    std::optional<Dim3> shape(const std::vector<std::int64_t>& sides, std::string_view name, std::int64_t max) const
    {
        if (sides.empty())
            return std::nullopt;
        if (sides.size() != 3 || std::ranges::min(sides) < 1 || sides[0] > max / sides[1] / sides[2])
            failFigure(name);
        return Dim3{sides[0], sides[1], sides[2]};
    }

    void finishEvent()
    {
        if (m_category == "gpumemcpy" || m_category == "memcpy")
            ++m_report.copies;
        if (m_category != "kernel")
            return;
        Record record{.name = m_name,
                      .device = count(TraceKey::Device, "device").value_or(0),
                      .grid = shape(m_grid, "grid", maxStatedBlocks),
                      .threads = shape(m_block, "block", maxStatedThreads),
                      .regs = count(TraceKey::Regs, "registers per thread", maxStatedRegs),
                      .stream = count(TraceKey::Stream, "stream").value_or(0),
                      .startNs = time(TraceKey::Start, "ts"),
                      .durationNs = time(TraceKey::Duration, "dur")};
        if (!record.startNs)
            failFigure("ts");
        if (const auto shared = count(TraceKey::Shared, "shared memory", maxStatedBytes)) {
            record.staticShared = ByteRange::exactly(0);
            record.dynamicShared = ByteRange::exactly(*shared);
        }
        record.limits.sms = smsOf(record);
        m_report.add(std::move(record));
    }

    void finishDevice()
    {
        if (count(TraceKey::WarpSize, "warpSize").value_or(warpSize) != warpSize || m_name.starts_with("AMD"))
            failAt(m_bytes.line(), Text("This trace is from \"{}\".", shortened(m_name)),
                   Text("Warpfit models CUDA GPUs only."));
        Device& device = m_report.devices[count(TraceKey::Id, "id", limits::sms).value_or(0)];
        device = {.name = m_name, .sms = count(TraceKey::Sms, "numSms", limits::sms)};
        if (device.sms == 0)
            failFigure("numSms");
        if (const auto major = count(TraceKey::Major, "computeMajor", 99))
            device.cc = {*major, count(TraceKey::Minor, "computeMinor", 9).value_or(0)};
    }

    ByteStream& m_bytes;
    ToolReport m_report{.format = Text("PyTorch profiler trace")};
    bool m_sawEvents = false;
    std::int64_t m_brokenEvents = 0;
    int m_firstBrokenLine = 0;
    std::vector<Place> m_open;
    TraceKey m_key = TraceKey::Other;

    std::string m_name;
    std::string m_category;
    std::array<std::optional<Thousandths>, static_cast<std::size_t>(TraceKey::Name)> m_numbers;
    double m_blocksPerSm = 0;
    double m_warpsPerSm = 0;
    std::vector<std::int64_t> m_grid;
    std::vector<std::int64_t> m_block;
};

} // namespace

std::optional<ToolReport> readTorchTrace(ByteStream& bytes)
{
    TorchTraceReader reader(bytes);
    std::istream in(&bytes);
    Json::sax_parse(in, &reader);
    while (reader.reachNextEvent())
        Json::sax_parse(in, &reader, Json::input_format_t::json, false);
    return reader.finish();
}

} // namespace warpfit::importing
