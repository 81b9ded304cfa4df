#include "model/check/check.h"
#include "model/import/kernel_table.h"
#include "tests/model/import/import_fixture.h"

#include <nlohmann/json.hpp>

namespace warpfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string logOfKernelNamed(const std::string& name, int regs)
{
    return "ptxas info    : Compiling entry function '" + name + "' for 'sm_80'\nptxas info    : Used " +
           std::to_string(regs) + " registers\n";
}

TEST(ChineseNames, KeepTheirPunctuationAndDoNotSplitARow)
{
    const Import import = imported("Start (ns),Duration (ns),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Name\n"
                                   "0,9000,4,1,1,64,1,1,前向，卷积（3x3）\n");
    EXPECT_EQ(import.scenario.kernels.at(0).name, "前向，卷积（3x3）");
}

TEST(ChineseNames, DoNotKeepFullWidthPunctuationElsewhereInTheLog)
{
    const std::string log = replacedAll(logOfKernelNamed("卷积", 40), ":", "：");
    EXPECT_THAT(figuresOf(imported(log)), ElementsAre("卷积 ? ? 40 0 ?"));
}

TEST(ChineseNames, AreNotTakenForTheEnglishWordInThem)
{
    const Import table = imported("Name,Start (ns),Duration (ns),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ\n"
                                  "total求和,0,9000,4,1,1,64,1,1\n");
    EXPECT_EQ(table.scenario.kernels.at(0).name, "total求和");
    const Import error = imported("out of resource: threads归约, Required: 120000, Hardware limit: 101376.\n");
    EXPECT_EQ(error.scenario.kernels.at(0).dynamicSharedBytes, 120000);
}

TEST(ChineseNames, AreFoundByASearchTypedInFullWidth)
{
    EXPECT_TRUE(nameMatches("卷积_fp16", "卷积\u3000ＦＰ１６"));
    EXPECT_FALSE(nameMatches("卷积_fp16", "归约"));
}

TEST(ChineseNames, WorkAsPaths)
{
    const TemporaryFolder folder;
    const Import import = importFile(folder.write("编译 日志.txt", logOfKernelNamed("卷积", 40))).value();
    EXPECT_EQ(import.scenario.name, "编译 日志.txt");
}

TEST(ChineseNames, AreToldApartByACheckPlan)
{
    const Import build = imported(logOfKernelNamed("卷积", 40) + logOfKernelNamed("归约", 90));
    const auto check = [&](const std::string& name) {
        const Json plan = Json::parse(R"({"gpu": "a100", "kernels": [{"name": ")" + name +
                                      R"(", "expect": {"max_regs": 64, "no_spills": true}}]})");
        return checkBuild(checkPlanFromJson(plan).value(), gpuNamed("a100"), &build);
    };
    EXPECT_TRUE(check("卷积").value().at(0).passed);
    EXPECT_FALSE(check("归约").value().at(0).passed);
    EXPECT_THAT(check("规约").error().fix.str(), HasSubstr("归约"));
}

} // namespace
} // namespace warpfit::test
