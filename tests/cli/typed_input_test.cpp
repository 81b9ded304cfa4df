#include "app/cli/console.h"
#include "tests/cli/run_cli.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace warpfit::test {
namespace {

CliResult occupancyWithFlag(const std::string& flag, const std::string& value)
{
    return runCli({"occupancy", "--gpu", "a100", "--threads", "256", flag, value});
}

TEST(TypedInput, AnUnknownUnitIsNotTakenForBytes)
{
    for (const char* size : {"48КБ", "48千", "50%", "48K?"})
        EXPECT_EQ(occupancyWithFlag("--dynamic-smem", size).status, 2) << size;
    for (const char* size : {"48 kb ", "48\u00A0KiB", "４８K", "48Ｋ"})
        EXPECT_THAT(occupancyWithFlag("--dynamic-smem", size).out, testing::HasSubstr("× 48 KiB:")) << size;
}

TEST(TypedInput, ACountWithThousandsSeparatorsIsOneNumberAndSaysSo)
{
    const CliResult grid = occupancyWithFlag("--grid", "1,984");
    EXPECT_EQ(grid.out, occupancyWithFlag("--grid", "1984").out);
    EXPECT_THAT(grid.err, testing::HasSubstr("--grid 1,984 is read as the one number 1984. For sides, write 1x984."));
    const CliResult square = occupancyWithFlag("--grid", "128,128");
    EXPECT_EQ(square.out, occupancyWithFlag("--grid", "16384").out);
    EXPECT_THAT(square.err, testing::HasSubstr("For one number, write 128128."));
    for (const char* plain : {"1984", "64,64", "128x128", "4,096"})
        EXPECT_EQ(occupancyWithFlag("--grid", plain).err, "") << plain;
}

TEST(TypedInput, EveryKindOfFlagFollowsTheRuleForAComma)
{
    EXPECT_THAT(occupancyWithFlag("--dynamic-smem", "49,152").out, testing::HasSubstr("× 48 KiB:"));
    EXPECT_THAT(occupancyWithFlag("--regs", "32,64").err, testing::HasSubstr("32,64 is read as 32.64"));
    const auto onHopper = [](const char* threads, const char* cluster) {
        return runCli({"occupancy", "--gpu", "h100", "--threads", threads, "--cluster", cluster, "--json"}).json();
    };
    EXPECT_EQ(onHopper("16,16", "2,1"), onHopper("256", "2"));
    const Json imported =
        runCli({"import", "-", "--grid", "16,384", "--block-us", "2,500", "--threads", "16x16", "--json"},
               "ptxas info    : Compiling entry function 'scale' for 'sm_80'\n"
               "ptxas info    : Used 72 registers, 352 bytes cmem[0]\n")
            .json()["kernels"][0];
    EXPECT_EQ(imported["grid"], 16384);
    EXPECT_EQ(imported["block_us"], 2500);
    EXPECT_EQ(imported["threads"], Json::array({16, 16, 1}));
    EXPECT_EQ(runCli({"exercises", "--seed", "1,000", "--json"}).lines(),
              runCli({"exercises", "--seed", "1000", "--json"}).lines());
}

TEST(TypedInput, AFlagThatChangesNothingIsNamed)
{
    const std::vector<std::pair<std::vector<std::string>, std::vector<std::string>>> cases{
        {{"occupancy", "--gpu", "t4", "--threads", "64"}, {"--block-us", "50"}},
        {{"occupancy", "--gpu", "t4", "--threads", "64"}, {"--pattern", "copy"}},
        {{"occupancy", "--gpu", "t4", "--threads", "64", "--json"}, {"--textbook"}},
        {{"report", "--gpu", "t4", "--threads", "64"}, {"--stream", "2"}},
        {{"advise", "--gpu", "t4", "--threads", "64"}, {"--launch-us", "9"}},
        {{"warps", "--gpu", "t4"}, {"--priority", "1"}},
        {{"warps", "--gpu", "t4", "--json"}, {"--cycles", "8"}},
        {{"warps", "--gpu", "t4", "--warps", "4"}, {"--grid", "1"}},
        {{"exercises", "--template"}, {"--seed", "7"}},
        {{"exercises", "--json"}, {"--title", "Week 3"}},
        {{"lessons", "generations"}, {"--gpu", "p100"}},
        {{"sweep", sourcePath("docs/examples/tiles.json").string(), "--top", "1"}, {"--kernel", "gemm"}}};
    for (auto [arguments, extra] : cases) {
        const CliResult without = runCli(arguments);
        arguments.insert(arguments.end(), extra.begin(), extra.end());
        const CliResult with = runCli(arguments);
        EXPECT_EQ(with.status, 0) << with.err;
        EXPECT_EQ(with.out, without.out) << extra[0];
        EXPECT_EQ(without.err, "");
        EXPECT_THAT(with.err, testing::HasSubstr(extra[0] + " is not used: "));
    }
}

TEST(TypedInput, AReportUsesTheWorkAndDoesNotDenyIt)
{
    const CliResult result = runCli({"report", "--gpu", "t4", "--threads", "64", "--work", R"({"flops": 1e6})"});
    EXPECT_THAT(result.out, testing::HasSubstr("Predicted"));
    EXPECT_EQ(result.err, "");
}

TEST(TypedInput, ARangeOfDecimalsHoldsThoseDecimals)
{
    const CliResult result =
        runCli({"sweep", "--gpu", "t4", "--threads", "64", "--param", "f=-0.3..0.7+0.1", "--where", "f<1", "--json"});
    const std::vector<Json> rows = result.lines();
    ASSERT_EQ(rows.size(), 11);
    for (int row = 0; row < 11; ++row)
        EXPECT_EQ(rows[row]["f"].get<double>(), (row - 3) / 10.0);
}

TEST(TypedInput, ASuggestedCommandQuotesItsWords)
{
    EXPECT_EQ(cli::shellWord("logs/build-1.log"), "logs/build-1.log");
    EXPECT_EQ(cli::shellWord("it's $HOME"), R"('it'\''s $HOME')");
}

} // namespace
} // namespace warpfit::test
