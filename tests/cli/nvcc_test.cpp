#include "app/nvcc/nvcc.h"
#include "tests/cli/run_cli.h"
#include "tests/model/import/import_fixture.h"

namespace warpfit::test {
namespace {

using testing::HasSubstr;

TEST(ImportSource, IsCompiledWithItsPathKeptFromAnyShell)
{
    const TemporaryFolder folder;
    const std::string path =
        folder.write("$(false) `a`.cu", "#define SIZE N\n__global__ void k(int* out) {"
                                        "__shared__ int s[SIZE]; s[*out] = 1; *out = s[out[1]]; }");
    const Result<Import> import =
        importFile(path, {.gpu = gpuNamed("a100"), .nvccFlags = {"-DN=100"}, .compile = compileWithNvcc});
    if (!import && import.error().cause.str().find("none was found") != std::string::npos)
        GTEST_SKIP() << "no nvcc";
    ASSERT_TRUE(import) << import.error().message().str();
    EXPECT_EQ(import->architecture, "sm_80");
    EXPECT_EQ(import->scenario.kernels.at(0).staticSharedBytes, 400);
    EXPECT_THAT(importFile(path, {.compile = compileWithNvcc}).error().cause.str(), HasSubstr("\"N\" is undefined"));
    EXPECT_THAT(runCli({"advise", path}).err, HasSubstr("\"N\" is undefined"));
}

TEST(ImportSource, IsCompiledFromAChinesePath)
{
    const TemporaryFolder folder;
    const std::string path = folder.write("作业 一（卷积）.cu", "__global__ void k(int* out) { *out = 1; } // 注释");
    const Result<Import> import = importFile(path, {.compile = compileWithNvcc});
    if (!import && import.error().cause.str().find("none was found") != std::string::npos)
        GTEST_SKIP() << "no nvcc";
    ASSERT_TRUE(import) << import.error().message().str();
    EXPECT_EQ(import->scenario.kernels.at(0).name, "k(int*)");
}

TEST(ImportSource, KeepsItsLaunchBoundsInEveryCommand)
{
    const TemporaryFolder folder;
    const std::string path = folder.write("k.cu", "__global__ void __launch_bounds__(96) k(int* out) { *out = 1; }");
    const CliResult import = runCli({"import", path, "--gpu", "a100", "--json"});
    if (import.err.find("none was found") != std::string::npos)
        GTEST_SKIP() << "no nvcc";
    EXPECT_EQ(import.json()["kernels"][0]["threads"], 96);
    EXPECT_THAT(runCli({"occupancy", path, "--threads", "128"}).err, HasSubstr("allow 96 threads"));
    const auto check = [&](const std::string& threads) {
        return runCli({"check", "-", path},
                      R"({"gpu": "a100", "kernels": [{"name": "k", "expect": {"no_spills": true}, "threads": )" +
                          threads + "}]}");
    };
    EXPECT_EQ(check("96").status, 0);
    EXPECT_THAT(check("128").out, HasSubstr("CUDA refuses a launch with 128"));
}

TEST(ImportSource, SaysWhatToDoWithoutNvcc)
{
    const TemporaryFolder folder;
    EXPECT_THAT(runCli({"import", folder.write("a.cu", ""), "--nvcc", folder.path("nvcc")}).err,
                testing::AllOf(HasSubstr("none was found"), HasSubstr("-Xptxas -v")));
}

} // namespace
} // namespace warpfit::test
