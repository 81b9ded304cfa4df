#include "model/check/check.h"
#include "model/compare/comparison.h"
#include "model/import/import_json.h"
#include "model/import/kernel_table.h"
#include "model/import/measured_time.h"
#include "model/scenario/scenario_json.h"
#include "tests/model/import/import_fixture.h"

#include <nlohmann/json.hpp>

#include <sstream>

// Sentences that end up as strings, in a scenario or a recording, and must still follow the language.

namespace warpfit::test {
namespace {

using testing::StartsWith;

std::string inGuillemets(const char* pattern)
{
    return std::string("«") + pattern + "»";
}

TEST(StoredWords, OfAnAssumedGpuAreInTheImportsLanguage)
{
    const Import import = importText("ptxas info    : Used 32 registers\n", {.translate = inGuillemets}).value();
    EXPECT_THAT(import.scenario.gpu.name, testing::AllOf(StartsWith("«"), testing::EndsWith("(assumed)»")));
    EXPECT_THAT(import.scenario.note, StartsWith("««The file states no architecture»"));

    std::ostringstream out;
    writeImportJson(out, import, inGuillemets);
    const Json json = Json::parse(out.str());
    EXPECT_EQ(json["notes"][0], import.scenario.note);
    EXPECT_EQ(json["missing"], Json::array({"gpu"}));
}

TEST(StoredWords, MarkPartOfAProfileInAnyLanguage)
{
    Scenario scenario = imported(sample("made-up-nsys.csv")).scenario;
    scenario.note = "第一步。";
    ASSERT_TRUE(gpuIdlenessOf(scenario));
    EXPECT_EQ(markedNoteText(scenario).str(inGuillemets), "第一步。");
    markAsPartOfProfile(scenario);
    EXPECT_FALSE(gpuIdlenessOf(scenarioFromJson(scenarioToJson(scenario)).value()));
    EXPECT_EQ(markedNoteText(scenario).str(), scenario.note);
    EXPECT_EQ(markedNoteText(scenario).str(inGuillemets), "«第一步。 «These are only some of the profile's kernels.»»");
}

TEST(StoredWords, OfAShippedRecordingCanBeTranslated)
{
    const Json json = parseJson(contentsOf(sourcePath("resources/examples/64-decode-in-a-graph.json"))).value();
    Measurement measurement = measurementFromJson(json).value();
    measurement.notes.emplace_back("My own {note}.");
    const std::vector<Text> notes = recordingNotes(measurement);
    ASSERT_EQ(notes.size(), 2U);
    EXPECT_EQ(notes[0].str(inGuillemets), "«" + measurement.notes[0] + "»");
    EXPECT_EQ(notes[1].str(inGuillemets), "My own {note}.");
}

TEST(StoredWords, DoNotTellACheckWhichToolWroteTheLog)
{
    Import build = imported("ptxas info    : Compiling entry function 'k' for 'sm_80'\n"
                            "ptxas info    : Used 32 registers\n");
    build.format = Text::verbatim("日志");
    const Json plan = Json::parse(R"({"gpu": "a100", "kernels": [{"name": "k", "expect": {"no_spills": true}}]})");
    EXPECT_TRUE(checkBuild(checkPlanFromJson(plan).value(), gpuNamed("a100"), &build).value().at(0).passed);
}

TEST(StoredWords, OfAReplayAreReplacedByTheNextFit)
{
    Import import = imported(form("torch-same-stream-overlap.json"));
    ASSERT_FALSE(import.replayNotes.empty());
    const std::size_t others = import.notes.size() - import.replayNotes.size();
    refreshEstimates(import);
    EXPECT_EQ(import.notes.size(), others + import.replayNotes.size());
}

} // namespace
} // namespace warpfit::test
