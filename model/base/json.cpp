#include "model/base/json.h"

#include "model/base/limits.h"
#include "model/base/pause.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace warpfit {
namespace {

/// Builds the document as the library would, but stops at our limits and at a repeated key, of which the library
/// would silently keep the last.
class CheckedJsonBuilder final : public Json::json_sax_t {
public:
    explicit CheckedJsonBuilder(Json& root) : m_root(root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*spelling*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return end_array(); }

    bool end_array() override
    {
        Json finished = std::move(m_open.back().json);
        for (auto& [name, value] : m_open.back().members)
            finished[name] = nullptr;
        // Only now the values: the library's objects copy them each time they grow.
        for (auto& [name, value] : m_open.back().members)
            finished[name] = std::move(value);
        m_open.pop_back();
        return add(std::move(finished));
    }

    bool key(string_t& name) override
    {
        auto& members = m_open.back().members;
        if (std::ranges::any_of(members, [&](const auto& member) { return member.first == name; }))
            return refuse(Text("The key \"{}\" is given twice.", shortened(name)), Text("Remove one of them."));
        if (countOf(members) >= limits::keysInObject)
            return refuse(Text("An object is over the limit of {} keys.", limits::keysInObject), notOurs());
        const std::int64_t bytes = bytesOfValue + std::ssize(name);
        members.emplace_back(std::move(name), nullptr);
        return take(bytes);
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& fault) override
    {
        errorOffset = position;
        const std::string_view what = fault.what();
        const std::size_t dash = what.find(" - ");
        const std::string_view detail = what.substr(dash != std::string_view::npos ? dash + 3 : what.find(' ') + 1);
        return refuse(Text("This is not valid JSON: {}.", shortened(detail.substr(0, detail.find("; last read")), 120)),
                      Text("Look for a missing or extra comma, quote or bracket, and save the file as UTF-8."));
    }

    Error error;
    std::size_t errorOffset = 0;

private:
    struct Open {
        Json json;
        std::vector<std::pair<std::string, Json>> members;
    };

    /// Roughly what the library takes for any value, with its list's spare room, and for one that lives on the heap.
    static constexpr std::int64_t bytesOfValue = 32;
    static constexpr std::int64_t bytesOfAllocation = 48;

    static Text notOurs() { return Text("Check that this is the file you meant."); }

    bool refuse(Text cause, Text fix)
    {
        error = {"", std::move(cause), std::move(fix)};
        return false;
    }

    /// Running out of memory here would end the program, because the library allocates even to free a document.
    bool take(std::int64_t bytes)
    {
        return (m_bytes += bytes) <= limits::parsedBytes ||
               refuse(
                   Text("This is over the limit of {} MiB of memory for a document.", limits::parsedBytes / kib / kib),
                   Text("Split it into smaller files."));
    }

    bool add(Json value)
    {
        // The files that fill statics, such as the GPUs' and the examples, are all smaller than this.
        if (m_values >= 100'000 && m_values % 1024 == 0)
            mayPause();
        if (++m_values > limits::valuesInDocument)
            return refuse(Text("This is over the limit of {} values in a document.", limits::valuesInDocument),
                          Text("Split it into smaller files."));
        const std::int64_t textBytes = value.is_string() ? std::ssize(value.get_ref<const string_t&>()) : 0;
        if (!take(bytesOfValue + (value.is_structured() || value.is_string() ? bytesOfAllocation : 0) + textBytes))
            return false;
        if (m_open.empty())
            m_root = std::move(value);
        else if (m_open.back().json.is_array())
            m_open.back().json.push_back(std::move(value));
        else
            m_open.back().members.back().second = std::move(value);
        return true;
    }

    bool open(Json container)
    {
        if (countOf(m_open) >= limits::nesting)
            return refuse(Text("This is over the nesting limit of {} levels.", limits::nesting), notOurs());
        m_open.push_back({std::move(container), {}});
        return true;
    }

    Json& m_root;
    std::vector<Open> m_open;
    std::int64_t m_values = 0;
    std::int64_t m_bytes = 0;
};

/// Calls visit(line, number) for each line that is neither blank nor a comment, until it returns false.
template <typename Visit>
void forEachContentLine(std::string_view source, const Visit& visit)
{
    for (int number = 1; !source.empty(); ++number) {
        const std::string_view line = source.substr(0, source.find('\n'));
        source.remove_prefix(std::min(source.size(), line.size() + 1));
        if (!isBlankOrComment(line) && !visit(line, number))
            return;
    }
}

/// JSON Lines has an object of its own on an unindented line; a value spread over lines has none at either end.
bool isJsonLines(std::string_view source)
{
    std::vector<std::string_view> ends;
    forEachContentLine(source, [&](std::string_view line, int /*number*/) {
        if (ends.size() == 2)
            ends.pop_back();
        ends.push_back(line);
        return true;
    });
    const auto isObject = [](std::string_view line) {
        const Result<Json> json = parseJson(line);
        return json && json->is_object();
    };
    return ends.size() == 2 && (isObject(ends[0]) || (ends[1].starts_with('{') && isObject(ends[1])));
}

bool startsCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// What a chat or a word processor does to JSON, from the text at the fault; empty for anything else.
Text fixForPastedJson(std::string_view atFault)
{
    if (atFault.starts_with("```"))
        return Text("Remove the code fence around it.");
    if (atFault.starts_with("“") || atFault.starts_with('\''))
        return Text("Use straight double quotes.");
    if (atFault.starts_with("，") || atFault.starts_with("："))
        return Text("This comma or colon is a full-width one. Type it with an English keyboard.");
    return {};
}

std::string spacedJson(const Json& json)
{
    if (!json.is_structured())
        return jsonLine(json);
    std::string text;
    for (const auto& item : json.items()) {
        text += text.empty() ? "" : ", ";
        text += (json.is_object() ? jsonLine(item.key()) + ": " : "") + spacedJson(item.value());
    }
    return json.is_object() ? '{' + text + '}' : '[' + text + ']';
}

} // namespace

Result<Json> parseJson(std::string_view source, int firstLine)
{
    Json json;
    CheckedJsonBuilder builder(json);
    if (Json::sax_parse(source, &builder, Json::input_format_t::json, true, true))
        return json;
    if (builder.errorOffset == 0)
        return failure(builder.error.within(linePlace(firstLine > 1 ? firstLine : 0)));
    const std::string_view before = source.substr(0, builder.errorOffset - 1);
    if (Text fix = fixForPastedJson(source.substr(before.size())); !fix.empty())
        builder.error.fix = std::move(fix);
    const int line = firstLine + static_cast<int>(std::ranges::count(before, '\n'));
    const auto column = 1 + std::ranges::count_if(before.substr(before.rfind('\n') + 1), startsCharacter);
    return failure(builder.error.within(Text("line {}, column {}", std::to_string(line), std::to_string(column))));
}

bool isBlankOrComment(std::string_view line)
{
    const std::size_t start = line.find_first_not_of(" \t\r\xEF\xBB\xBF");
    return start == std::string_view::npos || line.substr(start).starts_with("//");
}

void forEachJson(std::string_view source, const std::function<bool(const Result<Json>&, int)>& visit)
{
    bool empty = true;
    forEachContentLine(source, [&](std::string_view /*line*/, int /*number*/) { return empty = false; });
    if (empty)
        visit(failure({"", Text("The input is empty."), Text("Give a JSON object, or one on each line.")}), 0);
    else if (isJsonLines(source))
        forEachContentLine(source,
                           [&](std::string_view line, int number) { return visit(parseJson(line, number), number); });
    else
        visit(parseJson(source), 0);
}

EnglishText linePlace(int line)
{
    return line == 0 ? Text() : Text("line {}", std::to_string(line));
}

std::string jsonLine(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string jsonDocument(const Json& json)
{
    std::string text = "{";
    for (const auto& item : json.items()) {
        const Json& value = item.value();
        text += (text.size() > 1 ? ",\n  " : "\n  ") + jsonLine(item.key()) + ": ";
        if (!value.is_array() || value.empty() || !value.front().is_object()) {
            text += spacedJson(value);
            continue;
        }
        for (const Json& element : value)
            text += (&element == &value.front() ? "[\n    " : ",\n    ") + spacedJson(element);
        text += "\n  ]";
    }
    return text + "\n}\n";
}

Json microsecondsJson(Nanoseconds timeNs)
{
    return timeNs % 1000 == 0 ? Json(timeNs / 1000) : Json(toMicroseconds(timeNs));
}

Json numberJson(double value)
{
    return value == std::floor(value) ? Json(std::llround(value)) : Json(value);
}

} // namespace warpfit
