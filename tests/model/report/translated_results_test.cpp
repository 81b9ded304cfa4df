#include "model/base/language.h"
#include "model/gpu/catalogue.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/occupancy_json.h"
#include "model/report/markup.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace warpfit::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string inBrackets(const char* pattern)
{
    return std::string("«") + pattern + "»";
}

TEST(TranslatedResults, ARefusedLaunchIsToldInTheReadersLanguage)
{
    const Scenario scenario = scenarioOf(R"({"gpu": "a100", "kernels": [{"threads": 2048}]})");
    const Simulation simulation = simulate(scenario).value();
    EXPECT_THAT(simulation.trace.at(0).error.value_or(""), StartsWith("A block has 2,048 threads"));

    const Json run = simulationToJson(scenario, simulation, false, inBrackets);
    EXPECT_THAT(run["kernels"][0]["launch_error"].get<std::string>(), HasSubstr("«A block has 2,048 threads"));
    const Json alone = occupancyAndTimeToJson(scenario.gpu, scenario.kernels[0], inBrackets);
    EXPECT_EQ(alone["launch_error"], run["kernels"][0]["launch_error"]);
}

TEST(TranslatedResults, APartitionsGpuIsNamedInTheReadersLanguage)
{
    const Scenario scenario = scenarioOf(R"({"gpu": "h100-sxm", "partitions": [{"name": "p", "sms": 16}],
        "kernels": [{"threads": 256, "stream": 1, "partition": "p"}]})");
    const Gpu part = gpuOf(scenario, scenario.kernels[0]);
    EXPECT_EQ(part.name, "16 SMs of the " + scenario.gpu.name);
    EXPECT_EQ(gpuTitle(part).str(inBrackets), "«" + part.name + "»");
}

TEST(TranslatedResults, AnHtmlReportStatesItsLanguage)
{
    const Report report = derivationReport(gpuNamed("a100"), {.name = "卷积"}, false);
    EXPECT_THAT(renderReport(report, Markup::Html), HasSubstr("<html lang=\"en\">"));
    EXPECT_THAT(renderReport(report, Markup::Html, Language::named("zh_CN").value()),
                AllOf(HasSubstr("<html lang=\"zh-CN\">"), HasSubstr("charset=\"utf-8\""), HasSubstr("卷积")));
}

TEST(TranslatedResults, LatexNamesThePackageThatChineseNeeds)
{
    const Gpu gpu = gpuNamed("a100");
    EXPECT_THAT(renderReport(derivationReport(gpu, {.name = "卷积"}, false), Markup::Latex),
                AllOf(StartsWith("% "), HasSubstr("\\usepackage{ctex}")));
    EXPECT_THAT(renderReport(derivationReport(gpu, {.name = "gemm"}, false), Markup::Latex), Not(HasSubstr("ctex")));
}

TEST(TranslatedResults, LatexMeasuresChineseByItsWidth)
{
    const auto tableOf = [](const char* name) {
        const ReportTable table{{Text::verbatim("k")}, {ReportRow{{{Text::verbatim(name)}}}}};
        return renderReport({.parts = {table}}, Markup::Latex);
    };
    EXPECT_THAT(tableOf("分块矩阵乘法"), HasSubstr("{tabular}{l}"));
    EXPECT_THAT(tableOf("分块矩阵乘法的第二版"), HasSubstr("{tabular}{p{"));
}

} // namespace
} // namespace warpfit::test
