#include "app/cli/kernel_flags.h"

#include "model/base/typed_value.h"
#include "model/gpu/gpu_json.h"
#include "model/gpu/gpu_list.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/scenario_json.h"

#include <nlohmann/json.hpp>

namespace warpfit::cli {
namespace {

std::vector<std::string> flagsOfRole(KernelField::Role role)
{
    std::vector<std::string> flags = kernelKeysOf(role);
    std::ranges::transform(flags, flags.begin(), flagOfKey);
    return flags;
}

const char* valueNameOf(KernelField::Kind kind)
{
    using Kind = KernelField::Kind;
    static const std::map<Kind, const char*> names{
        {Kind::Name, "TEXT"},  {Kind::Target, "NAME"}, {Kind::Pattern, "NAME"}, {Kind::Percent, "PERCENT"},
        {Kind::Size, "SIZE"},  {Kind::Time, "TIME"},   {Kind::Times, "TIME"},   {Kind::Work, "JSON"},
        {Kind::Names, "NAME"}, {Kind::Counts, "N,N"}};
    return names.contains(kind) ? names.at(kind) : "N";
}

Text helpWithDefault(const KernelField& field)
{
    const Json value = fieldToJson(field, Kernel());
    const bool isAbsent = value.is_null() || value.is_array();
    const std::string shown = isAbsent            ? field.whereAbsent
                              : value.is_string() ? value.get<std::string>()
                                                  : jsonLine(value);
    if (shown.empty() || field.is(KernelField::Required))
        return Text(field.help);
    return Text("{} ({})", Text(field.help), isAbsent ? Text(field.whereAbsent) : Text::verbatim(shown));
}

} // namespace

std::string flagOfKey(std::string key)
{
    std::ranges::replace(key, '_', '-');
    return "--" + key;
}

void noteUnusedTiming(Console& console, const CLI::App& command)
{
    noteUnusedFlags(console, command, flagsOfRole(KernelField::Role::Timing),
                    Text("streams and times matter only to simulate, which takes a file"));
}

void noteUnusedPattern(Console& console, const CLI::App& command)
{
    noteUnusedFlags(console, command, flagsOfRole(KernelField::Role::Warps),
                    Text("what threads execute matters only to the warps command"));
}

Result<std::vector<Gpu>> gpusOfFlag(const std::vector<std::string>& values)
{
    Json list = Json::array();
    for (const std::string& value : values)
        list.push_back(value.starts_with('{') ? typedValue(value) : Json(value));
    return catchError([&] { return readGpuList(JsonField(list)); }).map_error([](const Error& error) {
        return Error{"--gpu", error.cause, error.fix};
    });
}

CLI::Option* KernelFlags::add(CLI::App& command, const std::string& key, const char* valueName, const std::string& help)
{
    const auto keep = [this, key](const std::string& value) { m_values[key] = value; };
    return command.add_option_function<std::string>(flagOfKey(key), keep, help)->type_name(valueName);
}

void KernelFlags::addSuppliableTo(CLI::App& command)
{
    const auto lacks = [&](const std::string& key) { return command.get_option_no_throw(flagOfKey(key)) == nullptr; };
    if (lacks("gpu"))
        add(command, "gpu", "GPU", phrase("The GPU, which also picks among a log's architectures (the file's own)"));
    for (const KernelField& field : kernelFieldsByRole()) {
        if (field.is(KernelField::Suppliable) && lacks(field.key))
            add(command, field.key, valueNameOf(field.kind), phrase("For kernels where the file does not state it"));
    }
}

void KernelFlags::addTo(CLI::App& command, const Console& console)
{
    add(command, "gpu", "GPU", phrase("A product (a100), an architecture (sm_86), a family (hopper) or a JSON object"));
    for (const KernelField& field : kernelFieldsByRole()) {
        if (field.kind == KernelField::Kind::Switch)
            // As `--cooperative` or as `--cooperative true`
            add(command, field.key, "BOOL", field.help)->expected(0, 1)->default_str("true");
        else if (field.role != KernelField::Role::Import)
            add(command, field.key, valueNameOf(field.kind), console.words(helpWithDefault(field)));
    }
}

Result<std::optional<Gpu>> KernelFlags::gpu() const
{
    if (!given("gpu"))
        return std::nullopt;
    const Json name = typedValue(m_values.at("gpu"));
    return catchError([&] { return std::optional(readGpu(JsonField(name, "--gpu"))); });
}

Result<Kernel> KernelFlags::supply(const Kernel& kernel, std::set<std::string>& used) const
{
    Result<Kernel> supplied = kernel;
    for (const auto& entry : m_values) {
        const std::string& key = entry.first;
        const KernelField* field = findKernelField(key);
        // No tool is asked for the other keys, so a default there was never stated.
        if (field == nullptr ||
            !(field->is(KernelField::Suppliable) ? kernel.missing.contains(key) : !field->differs(kernel, Kernel())))
            continue;
        Json json = kernelToJson(*supplied);
        json[key] = typedValue(entry.second, typedKindOf(key));
        supplied = catchError([&] { return readKernel(JsonField(json), 1); });
        if (!supplied)
            return failure({flagOfKey(key), supplied.error().cause, supplied.error().fix});
        used.insert(key);
    }
    return supplied;
}

std::vector<std::string> KernelFlags::givenKeys() const
{
    return kernelKeysWhere([this](const KernelField& field) { return given(field.key); });
}

Result<Scenario> KernelFlags::scenario() const
{
    Json query = Json::object();
    for (const auto& [key, value] : m_values)
        query[key] = key == "name" || key == "partition" || key == "waits_for" ? Json(value)
                                                                               : typedValue(value, typedKindOf(key));
    for (const auto& [key, example] : {std::pair{"gpu", "a100"}, {"threads", "256"}}) {
        if (!query.contains(key))
            return failure({"", Text("--{} is missing.", key), Text("Add it, such as --{} {}.", key, example)});
    }
    return queryFromJson(query).map_error([](Error error) {
        const std::size_t keyLength = std::min(error.place.size(), error.place.find_first_of(".["));
        error.place.replace(0, keyLength, flagOfKey(error.place.substr(0, keyLength)));
        return error;
    });
}

} // namespace warpfit::cli
