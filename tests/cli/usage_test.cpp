#include "tests/cli/run_cli.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

TEST(Usage, AnErrorNamesTheFlagAtFault)
{
    const std::pair<std::vector<std::string>, std::string> mistakes[] = {
        {{"gpus", "--nope"}, "The following argument was not expected: --nope"},
        {{"compare", "a", "b", "c"}, "The following arguments were not expected: b c"},
        {{"occupancy", "--threads", "64", "--gpu"}, "--gpu needs a value"},
        {{"occupancy", "--regs", "1", "--gpu", "t4", "--regs", "2"}, "--regs is given more than once"},
        {{"--language", "en", "probe", "--device", "1", "--repeat", "0", "--nvcc", "x"},
         "--repeat: Value 0 not in range 1 to 1000000"},
        {{"report", "--gpu", "t4", "--format", "pdf", "a.json"}, "--format: pdf not in {markdown,latex,html}"},
        {{"import", "a.log", "--gpu", "t4", "--device", "x", "--all"}, "Could not convert: --device = x"},
        {{"diff", "a.log"}, "new is required"},
        {{"import", "a.log", "--csv"}, "--csv requires --idle"},
        {{"probe", "a.json", "--describe"}, "file excludes --describe"}};
    for (const auto& [arguments, message] : mistakes) {
        const CliResult result = runCli(arguments);
        EXPECT_EQ(result.status, 2);
        EXPECT_EQ(result.err, message + "\nRun with --help for more information.\n");
    }
}

TEST(Usage, PipedSourceIsToldThatItNeedsAPath)
{
    for (const char* source :
         {"__global__ void k() {}\n", "// {Licence}\n/* \"gpu\" */\n__global__ void k() {}\n",
          "/* Licence */\n#include \"kernels.cuh\"\n", "#include <cstdio>\n__global__ void k() { puts(\"gpu\"); }\n"}) {
        for (const char* command : {"occupancy", "simulate", "import"})
            EXPECT_THAT(runCli({command, "-"}, source).err, testing::HasSubstr("Give the path of a .cu")) << source;
    }
    const std::string scenario = "// A __global__ function\n"
                                 R"({"gpu": "t4", "kernels": [{"name": "__global__ k", "threads": 64}]})";
    EXPECT_EQ(runCli({"occupancy", "-"}, scenario).status, 0);
}

TEST(Usage, AnEmptyPlanIsCalledEmpty)
{
    for (const char* plan : {"", " \r\n"}) {
        const CliResult result = runCli({"check", "-"}, plan);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, testing::HasSubstr("standard input: The plan is empty."));
    }
}

} // namespace
} // namespace warpfit::test
