#include "model/scenario/kernel_json.h"

#include "model/scenario/kernel_fields.h"
#include "model/scenario/pattern_json.h"
#include "model/scenario/recorded_time.h"
#include "model/scenario/work_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace warpfit {
namespace {

using FieldKind = KernelField::Kind;

Dim3 readDim3(const JsonField& field, std::int64_t maxCount)
{
    if (!field.json().is_array())
        return {field.integer(1, maxCount)};
    std::vector<std::int64_t> sides = field.integers(1, maxCount);
    if (sides.empty() || sides.size() > 3)
        field.failExpecting(Text("a count or [x, y, z]"));
    sides.resize(3, 1);
    if (sides[0] > maxCount / sides[1] / sides[2])
        field.failExpecting(Text("sides whose product is at most {}", maxCount));
    return {sides[0], sides[1], sides[2]};
}

// A reader and a writer for each type of member. Where kinds share a type, the kind decides.

void readMember(const KernelField& field, const JsonField& value, std::string& text)
{
    text = field.kind == FieldKind::Target ? readTarget(value) : value.string();
}

void readMember(const KernelField& field, const JsonField& value, int& number)
{
    if (field.kind == FieldKind::Stream)
        number = readStream(value);
    else
        number = static_cast<int>(field.kind == FieldKind::Size ? value.bytes(field.max)
                                                                : value.integer(field.min, field.max));
}

void readMember(const KernelField& field, const JsonField& value, Dim3& size)
{
    size = readDim3(value, field.max);
}

void readMember(const KernelField& field, const JsonField& value, Nanoseconds& timeNs)
{
    timeNs = value.microseconds(field.min);
}

void readMember(const KernelField& field, const JsonField& value, std::vector<Nanoseconds>& timesNs)
{
    if (!value.json().is_array()) {
        timesNs = {value.microseconds(field.min)};
        return;
    }
    timesNs.clear();
    for (const JsonField& item : value.items())
        timesNs.push_back(item.microseconds(field.min));
    if (timesNs.empty())
        value.failExpecting(Text("a time in microseconds, or a list of at least one"));
}

void readMember(const KernelField& /*field*/, const JsonField& value, Pattern& pattern)
{
    pattern = readPattern(value);
}

void readMember(const KernelField& /*field*/, const JsonField& value, BlockWork& work)
{
    work = readWork(value);
}

void readMember(const KernelField& /*field*/, const JsonField& value, TimeRange& range)
{
    range = value.json().is_number() ? recordedWithoutStart(value.microseconds(1)) : readTimeRange(value);
}

void readMember(const KernelField& /*field*/, const JsonField& value, std::set<std::string>& keys)
{
    for (const JsonField& item : value.items())
        keys.insert(kernelKeys()[item.choice(kernelKeys())]);
}

void readMember(const KernelField& /*field*/, const JsonField& value, bool& isOn)
{
    isOn = value.boolean();
}

void readMember(const KernelField& /*field*/, const JsonField& value, std::vector<std::string>& names)
{
    for (const JsonField& item : value.oneOrMany())
        names.push_back(item.string());
}

void readMember(const KernelField& field, const JsonField& value, std::vector<int>& counts)
{
    constexpr std::size_t mostCounts = 32;
    if (value.json().size() > mostCounts)
        value.failExpecting(Text("at most {} numbers", mostCounts));
    for (const JsonField& item : value.oneOrMany())
        counts.push_back(static_cast<int>(item.integer(field.min, field.max)));
}

template <typename Value>
void readMember(const KernelField& field, const JsonField& value, std::optional<Value>& stated)
{
    // -1 is CUDA's own spelling of "the driver chooses".
    if (field.kind != FieldKind::Percent || value.json() != -1)
        readMember(field, value, stated.emplace());
}

template <typename Value>
Json memberToJson(const KernelField& field, const Value& value)
{
    if constexpr (std::is_same_v<Value, int>) {
        return field.kind == FieldKind::Stream ? streamToJson(value) : Json(value);
    } else if constexpr (std::is_same_v<Value, Dim3>) {
        return value.y == 1 && value.z == 1 ? Json(value.x) : Json{value.x, value.y, value.z};
    } else if constexpr (std::is_same_v<Value, Nanoseconds>) {
        return microsecondsJson(value);
    } else if constexpr (std::is_same_v<Value, std::vector<Nanoseconds>>) {
        if (value.size() == 1)
            return microsecondsJson(value[0]);
        Json times = Json::array();
        std::ranges::transform(value, std::back_inserter(times), microsecondsJson);
        return times;
    } else if constexpr (std::is_same_v<Value, Pattern>) {
        return patternToJson(value);
    } else if constexpr (std::is_same_v<Value, BlockWork>) {
        return workToJson(value);
    } else if constexpr (std::is_same_v<Value, TimeRange>) {
        return value.fromNs < 0 ? microsecondsJson(value.lengthNs()) : timeRangeToJson(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? memberToJson(field, *value) : Json();
    } else {
        return value;
    }
}

} // namespace

const std::vector<std::string>& kernelKeys()
{
    static const std::vector<std::string> keys = kernelKeysWhere([](const KernelField&) { return true; });
    return keys;
}

Json fieldToJson(const KernelField& field, const Kernel& kernel)
{
    return std::visit([&](auto held) { return memberToJson(field, kernel.*held); }, field.member);
}

void readField(const KernelField& field, const JsonField& value, Kernel& kernel)
{
    std::visit([&](auto held) { readMember(field, value, kernel.*held); }, field.member);
}

int readStream(const JsonField& field)
{
    if (field.json().is_string() && foldName(field.string()) == "default")
        return defaultStream;
    if (!field.json().is_number())
        field.failExpecting(Text("a stream's number, or \"default\""));
    return field.smallInteger(0, std::numeric_limits<int>::max());
}

std::string readTarget(const JsonField& field)
{
    const std::string name = field.json().is_string() ? foldName(field.string()) : "";
    const std::size_t end = std::min(name.size(), name.find_first_not_of("0123456789", 2));
    if (!name.starts_with("sm") || end < 4 || end > 5 ||
        !(end == name.size() || name.substr(end) == "a" || name.substr(end) == "f"))
        field.failExpecting(Text("a target of nvcc, such as \"sm_90a\""));
    return "sm_" + name.substr(2);
}

Json streamToJson(int stream)
{
    return stream == defaultStream ? Json("default") : Json(stream);
}

Kernel readKernel(const JsonField& object, int number)
{
    Kernel kernel{.name = "kernel " + std::to_string(number)};
    bool lacksRequired = false;
    for (const KernelField& field : kernelFields()) {
        if (const auto value = object.find(field.key))
            readField(field, *value, kernel);
        else if (field.is(KernelField::Required))
            lacksRequired = true;
    }
    // Filling in a value is enough; the user need not tidy the list too.
    std::erase_if(kernel.missing, [&](const std::string& key) { return object.find(key).has_value(); });
    if (lacksRequired && !kernel.missing.contains("threads"))
        object.require("threads", Text("Give the threads per block, such as 256."));
    return kernel;
}

Json kernelToJson(const Kernel& kernel)
{
    static const Kernel defaults;
    Json json = Json::object();
    // An ordered object copies its values whenever it grows, which a large profile would feel.
    json.get_ref<Json::object_t&>().reserve(kernelKeys().size());
    for (const KernelField& field : kernelFields()) {
        const bool always = field.role == KernelField::Role::Label || field.role == KernelField::Role::Resource;
        if (field.differs(kernel, defaults) || (always && !kernel.missing.contains(field.key)))
            json[field.key] = fieldToJson(field, kernel);
    }
    return json;
}

Text streamText(int stream)
{
    if (stream == defaultStream)
        return Text("the default stream");
    // To a CUDA programmer a bare "stream 0" is the default stream.
    return Text(stream == 0 ? phrase("non-blocking stream {}") : phrase("stream {}"), std::to_string(stream));
}

Text assumedDefaultsText(const Kernel& kernel)
{
    std::vector<Text> assumed;
    for (const std::string& key : kernel.missing) {
        if (kernel.work && key == "block_us")
            continue;
        const KernelField* field = findKernelField(key);
        const Json value = field != nullptr ? fieldToJson(*field, Kernel()) : Json();
        const Text absent = key == "grid" ? Text("one full wave") : Text("the default");
        assumed.emplace_back(phrase("{} = {}"), key, value.is_number() ? Text::verbatim(jsonLine(value)) : absent);
    }
    return assumed.empty() ? Text() : Text("Not stated by the source, so assumed: {}.", listText(assumed));
}

} // namespace warpfit
