#include "model/base/words.h"
#include "model/gpu/gpu_fields.h"
#include "model/import/import_json.h"
#include "model/lessons/lesson.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/scenario_json.h"
#include "model/scenario/statable_costs.h"
#include "model/scenario/view_names.h"
#include "model/simulation/simulation.h"
#include "model/sweep/sweep_plan.h"
#include "tests/support/fixtures.h"
#include "tests/support/random_sharing.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

// Or else the JSON library asks whether these are ranges while their iterators are incomplete, which GCC 15 refuses.
namespace valijson::adapters {
class NlohmannJsonArray;
class NlohmannJsonObject;
} // namespace valijson::adapters
template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonArray> {
};
template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonObject> {
};

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace warpfit::test {
namespace {

using valijson::adapters::NlohmannJsonAdapter;

/// The validator takes the library's unordered kind of object.
nlohmann::json plainJson(const std::string& text)
{
    return nlohmann::json::parse(text, nullptr, true, true);
}

nlohmann::json schemaFile(const std::string& name)
{
    return plainJson(contentsOf(sourcePath("resources/schemas/" + name)));
}

/// Empty where the text is valid.
std::string schemaFaults(const std::string& kind, const std::string& text)
{
    const nlohmann::json source = schemaFile(kind + ".schema.json");
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(
        NlohmannJsonAdapter(source), schema,
        [](const std::string& name) -> const nlohmann::json* { return new nlohmann::json(schemaFile(name)); },
        [](const nlohmann::json* fetched) { delete fetched; });
    const nlohmann::json document = plainJson(text);
    valijson::ValidationResults results;
    if (valijson::Validator().validate(schema, NlohmannJsonAdapter(document), &results))
        return {};
    std::string faults;
    for (const auto& fault : results)
        faults += testing::PrintToString(fault.context) + " " + fault.description + "\n";
    return faults;
}

std::string schemaKindOf(const nlohmann::json& document)
{
    if (document.contains("lesson"))
        return "lesson";
    if (document.contains("lesson_answers"))
        return "lesson-answers";
    if (document.contains("kernel"))
        return "sweep";
    if (document.dump().find("\"expect\":") != std::string::npos)
        return "check";
    return document.contains("measured") || document.contains("simulated") ? "trace" : "scenario";
}

TEST(Schemas, TheFixturesAndShippedFilesAreValid)
{
    for (const char* folder : {"tests/data/format1", "resources/examples", "resources/lessons", "docs/examples"}) {
        for (const auto& file : std::filesystem::recursive_directory_iterator(sourcePath(folder))) {
            if (file.path().extension() != ".json")
                continue;
            const std::string text = contentsOf(file);
            EXPECT_EQ(schemaFaults(schemaKindOf(plainJson(text)), text), "") << file;
        }
    }
}

TEST(Schemas, WhatWarpfitWritesIsValid)
{
    for (const std::string name : {"scenario.json", "host.json"}) {
        const Scenario scenario = scenarioOf(contentsOf(sourcePath("tests/data/format1/" + name)));
        EXPECT_EQ(schemaFaults("scenario", jsonDocument(scenarioToJson(scenario))), "") << name;
        const Simulation run = simulate(scenario, {.record = TimeRange()}).value();
        EXPECT_EQ(schemaFaults("trace", jsonLine(simulationToJson(scenario, run, true))), "") << name;
    }
    for (const std::string name : {"ptxas-13-three-archs.log", "ncu-demo-details.txt", "made-up-devicequery.txt"}) {
        std::ostringstream json;
        writeImportJson(json, importFile(sourcePath("tests/data/import/" + name)).value());
        EXPECT_EQ(schemaFaults("scenario", json.str()), "") << name;
    }
}

TEST(Schemas, TheTraceOfEveryWayToShareAGpuIsValid)
{
    for (int seed = 0; seed < 12; ++seed) {
        const Scenario scenario = randomSharing(seed);
        if (const Result<Simulation> run = simulate(scenario, {.record = TimeRange()})) {
            EXPECT_EQ(schemaFaults("trace", jsonLine(simulationToJson(scenario, *run, true))), "") << seed;
        }
    }
}

TEST(Schemas, MistakesAreFound)
{
    for (const char* text : {R"({"kernels": [{"threads": 64}]})", R"({"gpu": "t4", "kernels": [{"thread": 64}]})",
                             R"({"gpu": "t4", "kernels": [{"threads": 64, "barriers": 17}]})",
                             R"({"gpu": {"base": "t4", "sms": 0}, "kernels": [{"threads": 64}]})",
                             R"({"gpu": "t4", "kernels": [{"threads": 64}], "host": [{"steps": [{"copy": "h2d"}]}]})"})
        EXPECT_NE(schemaFaults("scenario", text), "") << text;
    for (const char* text : {R"({"gpu": "t4", "kernels": [{"threads": 64}], "measured": [{"sm": [0]}]})",
                             R"({"gpu": "t4", "kernels": [{"threads": 0}], "measured": [{"error": ""}]})"})
        EXPECT_NE(schemaFaults("trace", text), "") << text;
    EXPECT_NE(schemaFaults("check", R"({"gpu": "t4", "kernels": [{"name": "k", "regs": -1}]})"), "");
    EXPECT_NE(schemaFaults("lesson", R"({"lesson": "a", "title": "A", "steps": [{"text": "", "view": "x"}]})"), "");
    EXPECT_NE(schemaFaults("sweep", R"({"gpu": true, "kernel": {"threads": "32*warps"}})"), "");
}

TEST(Schemas, TheyHaveTheReadersKeysAndRanges)
{
    const nlohmann::json definitions = schemaFile("scenario.schema.json").at("definitions");
    EXPECT_EQ(definitions["kernelKeys"]["items"]["enum"], kernelKeys());
    const nlohmann::json step = schemaFile("lesson.schema.json")["definitions"]["lessonStep"]["properties"];
    EXPECT_EQ(step["view"]["enum"], viewNames());
    EXPECT_EQ(step["point"]["enum"], lessonTargets());
    const auto expectRange = [&](const char* object, const auto& field) {
        const nlohmann::json entry = definitions[object]["properties"].value(field.key, nlohmann::json::object());
        EXPECT_EQ(entry.value("minimum", -1.0), field.min) << field.key;
        EXPECT_EQ(entry.value("maximum", -1.0), field.max) << field.key;
    };
    for (const GpuField& field : gpuFields())
        expectRange("changedGpu", field);
    for (const CostFigure& figure : statableCosts(gpuNamed("a100")))
        expectRange("costs", figure);
}

TEST(Schemas, TheyFollowTheTableOfKernelFields)
{
    using Kind = KernelField::Kind;
    const nlohmann::json scenario = schemaFile("scenario.schema.json")["definitions"]["kernel"]["properties"];
    const nlohmann::json check = schemaFile("check.schema.json")["definitions"]["entry"]["properties"];
    const nlohmann::json sweep = schemaFile("sweep.schema.json")["definitions"]["kernel"]["properties"];
    const std::map<Kind, std::string> definitionOf{{Kind::Size, "size"},       {Kind::Shape, "dim3"},
                                                   {Kind::Stream, "stream"},   {Kind::Time, "microseconds"},
                                                   {Kind::Pattern, "pattern"}, {Kind::Keys, "kernelKeys"}};
    EXPECT_EQ(check.size(), kernelFields().size() + 1);
    for (const KernelField& field : kernelFields()) {
        SCOPED_TRACE(field.key);
        EXPECT_TRUE(check.contains(field.key));
        EXPECT_TRUE(!field.affectsOccupancy() || sweep.contains(field.key));
        ASSERT_TRUE(scenario.contains(field.key));
        const nlohmann::json& entry = scenario[field.key];
        if (entry.contains("default")) {
            EXPECT_EQ(entry["default"].dump(), jsonLine(fieldToJson(field, Kernel())));
        }
        if (definitionOf.contains(field.kind)) {
            EXPECT_THAT(entry.dump(), testing::HasSubstr("#/definitions/" + definitionOf.at(field.kind) + '"'));
        } else if (field.kind == Kind::Count || field.kind == Kind::Percent) {
            EXPECT_EQ(entry.at("minimum"), field.kind == Kind::Percent ? -1 : field.min);
            EXPECT_EQ(entry.at("maximum"), field.max);
        }
    }
}

TEST(Schemas, TheManualFollowsTheTableOfKernelFields)
{
    std::istringstream manual(contentsOf(sourcePath("docs/formats.md")));
    std::string line;
    while (std::getline(manual, line) && !line.starts_with("| Kernel key |")) {
    }
    std::vector<std::string> listed;
    while (std::getline(manual, line) && line.starts_with('|')) {
        const std::string lastCell = line.substr(line.rfind('|', line.size() - 2));
        for (const std::string_view word : splitList(std::string_view(line).substr(0, line.find('|', 1)), "|`, ")) {
            if (word == "---")
                continue;
            const KernelField* field = findKernelField(listed.emplace_back(word));
            ASSERT_NE(field, nullptr) << word;
            const Json value = fieldToJson(*field, Kernel());
            if (field->is(KernelField::Required)) {
                EXPECT_EQ(lastCell, "| required |");
            } else if (value.is_number() && field->role != KernelField::Role::Import) {
                EXPECT_EQ(lastCell, "| " + jsonLine(value) + " |") << word;
            } else {
                EXPECT_THAT(lastCell, testing::HasSubstr(field->whereAbsent)) << word;
            }
        }
    }
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(kernelKeys()));
}

} // namespace
} // namespace warpfit::test
