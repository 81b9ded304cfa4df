#include "model/check/build_diff.h"
#include "model/import/import_json.h"
#include "model/scenario/scenario_json.h"
#include "tests/model/import/import_fixture.h"

#include <nlohmann/json.hpp>

#include <random>

namespace warpfit::test {
namespace {

using testing::HasSubstr;

/// Built from kernels.cu by make.sh, both in that folder.
std::string binaryPath(const std::string& name)
{
    return sourcePath("tests/data/binaries/" + name).string();
}

std::string binary(const std::string& name)
{
    return contentsOf(binaryPath(name));
}

#ifndef __linux__

TEST(Binary, IsRefusedWithTheCommandThatReadsIt)
{
    EXPECT_THAT(refusal(binary("cuda13.cubin")), HasSubstr("cuobjdump --dump-resource-usage"));
}

#else

using testing::Not;
using testing::UnorderedElementsAre;

Kernel builtKernel(const Import& import, const std::string& name)
{
    for (const Kernel& kernel : import.scenario.kernels) {
        if (shortKernelName(kernel.name) == name)
            return kernel;
    }
    throw std::runtime_error("no kernel " + name);
}

std::set<std::tuple<std::string, int, int>> resourcesOf(const Import& import)
{
    std::set<std::tuple<std::string, int, int>> all;
    for (const Kernel& kernel : import.scenario.kernels)
        all.emplace(kernel.name, kernel.regs, kernel.staticSharedBytes);
    return all;
}

template <typename Number>
std::string withNumberAt(std::string bytes, std::size_t offset, Number number)
{
    std::memcpy(&bytes.at(offset), &number, sizeof number);
    return bytes;
}

const std::vector<std::string> linkedSamples{"cuda12.cubin", "cuda13.cubin", "cuda12-lz4.o", "cuda13-zstd.fatbin",
                                             "cuda13.so"};

TEST(Binary, HasCuobjdumpsFiguresFromAPathAndFromAStream)
{
    for (const std::string& name : linkedSamples) {
        for (const char* gpu : {"t4", "rtx-3090", "h100-sxm", "rtx-5090"}) {
            // cuobjdump does not say what a bare cubin is for.
            if (name.ends_with(".cubin") && gpu[0] != 'h')
                continue;
            SCOPED_TRACE(name + " on " + gpu);
            const Import byPath = importFile(binaryPath(name), {.gpu = gpuNamed(gpu)}).value();
            EXPECT_EQ(byPath.scenario.kernels.size(), 6U);
            EXPECT_EQ(resourcesOf(byPath), resourcesOf(imported(binary(name + ".txt"), gpu)));
            EXPECT_EQ(byPath.scenario.kernels, imported(binary(name), gpu).scenario.kernels);
        }
    }
}

TEST(Binary, StatesWhatTheSourceDeclares)
{
    for (const std::string& name : linkedSamples) {
        SCOPED_TRACE(name);
        const Import import = imported(binary(name), "h100-sxm");
        EXPECT_EQ(import.architecture, name == "cuda13.so" ? "sm_90" : "sm_90a");
        const Kernel bounded = builtKernel(import, "bounded");
        EXPECT_EQ(bounded.barriers, 5);
        EXPECT_EQ(bounded.maxThreads, 384);
        EXPECT_EQ(bounded.threadCount(), 384);
        EXPECT_EQ(bounded.estimated, std::set<std::string>{"threads"});
        EXPECT_EQ(builtKernel(import, "tile<32>").staticSharedBytes, 32 * 32 * 4);
        EXPECT_EQ(builtKernel(import, "clustered").cluster, (Dim3{2, 2, 1}));
        EXPECT_GE(builtKernel(import, "stacked").localBytes, 40 * 4);
        const Kernel plain = builtKernel(import, "plain");
        EXPECT_EQ(plain.localBytes, 0);
        EXPECT_EQ(plain.barriers, 0);
        EXPECT_THAT(plain.missing, UnorderedElementsAre("threads", "grid", "dynamic_smem", "block_us"));
    }
}

TEST(Binary, ASuppliedBlockSizeReplacesTheBoundButNeverPassesIt)
{
    const Kernel bounded = builtKernel(imported(binary("cuda13.cubin")), "bounded");
    const Kernel smaller = withSupplied(bounded, {{"threads", 128}}).value();
    EXPECT_EQ(smaller.threadCount(), 128);
    EXPECT_TRUE(smaller.estimated.empty());
    EXPECT_EQ(withSupplied(bounded, {{"threads", 512}}).value(), bounded);
    EXPECT_EQ(withSupplied(bounded, {{"grid", 7}})->threadCount(), 384);
}

TEST(Binary, NamesEveryArchitectureThoughItReadsOnlyTheGpusOwn)
{
    EXPECT_THAT(notesOf(imported(binary("cuda12-lz4.o"), "rtx-4090")),
                HasSubstr("sm_75, sm_86, sm_90a and sm_120; sm_86 is used"));
    EXPECT_THAT(notesOf(imported(binary("cuda12-lz4.o"), "a100")), HasSubstr("The figures of sm_75 are used"));
    EXPECT_THAT(notesOf(imported(binary("cuda12-lz4.o"), "a100")), HasSubstr("cannot run on the A100"));
}

TEST(Binary, PrefersLinkedCodeAndWarnsOfUnlinked)
{
    const Import unlinked = imported(binary("unlinked.o"));
    EXPECT_THAT(notesOf(unlinked), HasSubstr("not yet linked"));
    EXPECT_EQ(resourcesOf(unlinked), resourcesOf(imported(binary("unlinked.o.txt"))));
    for (const Import& both : {imported(binary("both.a")), importFile(binaryPath("both.a")).value()}) {
        EXPECT_THAT(notesOf(both), Not(HasSubstr("not yet linked")));
        EXPECT_EQ(both.scenario.kernels.size(), 6U);
        EXPECT_EQ(resourcesOf(both), resourcesOf(imported(binary("cuda13.so"))));
    }
}

TEST(Binary, CompilesItsPtxOnlyForAGpuWithoutMachineCode)
{
    std::vector<std::string> compiled;
    ImportOptions options{.gpu = gpuNamed("t4"), .assemble = [&](std::string_view ptx, const ImportOptions&) {
                              compiled.emplace_back(ptx);
                              return sample("ptxas-13-three-archs.log");
                          }};
    EXPECT_EQ(importText(binary("with-ptx.fatbin"), options)->architecture, "sm_75");
    EXPECT_TRUE(compiled.empty());
    options.gpu = gpuNamed("h100-sxm");
    EXPECT_EQ(importText(binary("with-ptx.fatbin"), options)->architecture, "sm_90");
    EXPECT_THAT(compiled, testing::ElementsAre(HasSubstr(".entry plain")));
    EXPECT_THAT(notesOf(imported(binary("with-ptx.fatbin"), "h100-sxm")),
                testing::AllOf(HasSubstr("cuobjdump --extract-ptx"), HasSubstr("The figures of sm_75 are used")));
}

TEST(Binary, NamesWhatItCannotRead)
{
    EXPECT_THAT(refusal(binary("link-time.o")), HasSubstr("link-time optimization"));
    EXPECT_THAT(importFile("/proc/self/exe").error().cause.str(), HasSubstr("holds no CUDA code"));
    EXPECT_THAT(refusal(std::string("MZ\x90\0\3", 5)), HasSubstr("a Windows program"));
    EXPECT_THAT(refusal(withNumberAt<char>(binary("cuda13.cubin"), 8, 9)), HasSubstr("layout version 9"));
    const std::string otherKind = withNumberAt<std::uint16_t>(binary("cuda13-zstd.fatbin"), 16, 0x40);
    EXPECT_THAT(notesOf(imported(otherKind)), HasSubstr("some code for sm_75 is in a form that Warpfit cannot read"));
}

TEST(Binary, RefusesAPartThatClaimsToBeHuge)
{
    EXPECT_THAT(refusal(withNumberAt<std::uint64_t>(binary("cuda13-zstd.fatbin"), 16 + 56, 1ULL << 40U)),
                HasSubstr("over the limit of 256 MiB"));
}

TEST(Binary, IsRefusedWhereverItIsCut)
{
    for (const char* name : {"cuda12-lz4.o", "cuda13-zstd.fatbin", "cuda13.so", "both.a"}) {
        const std::string whole = binary(name);
        for (std::size_t size = 9; size < whole.size() - 1; size += 97)
            EXPECT_THAT(refusal(whole.substr(0, size)), HasSubstr("cut short or damaged")) << name << " " << size;
    }
}

TEST(Binary, ChangedAtRandomGivesAMessageOrAScenarioThatReadsBack)
{
    std::mt19937 random(17); // NOLINT(bugprone-random-generator-seed,cert-msc*)
    int refused = 0;
    for (const char* name : {"cuda12.cubin", "cuda13.cubin", "cuda12-lz4.o", "cuda13-zstd.fatbin", "both.a"}) {
        const std::string whole = binary(name);
        for (int round = 0; round < 150; ++round) {
            std::string bytes = whole;
            for (int change = 0; change < 8; ++change)
                bytes[random() % bytes.size()] = static_cast<char>(random());
            const Result<Import> import = importText(bytes);
            refused += import ? 0 : 1;
            std::ostringstream json;
            if (import)
                writeImportJson(json, *import);
            EXPECT_TRUE(!import || parseScenario(json.str())) << name << " " << round;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Binary, ReportsProgressAndStops)
{
    std::vector<double> shares;
    const std::stop_source stop;
    const ImportOptions options{
        .progress = [&](std::int64_t done, std::int64_t all) { shares.push_back(ratio(done, all)); },
        .stop = stop.get_token()};
    ASSERT_TRUE(importFile(binaryPath("cuda12-lz4.o"), options));
    EXPECT_EQ(shares.size(), 4U);
    EXPECT_EQ(shares.back(), 1);
    stop.request_stop();
    EXPECT_THAT(importFile(binaryPath("cuda12-lz4.o"), options).error().cause.str(), HasSubstr("stopped"));
}

TEST(Binary, MoreLocalMemoryIsWorseInADiff)
{
    const Import before = imported(binary("cuda13.cubin"));
    Import after = before;
    after.scenario.kernels[0].localBytes = 64;
    const BuildDiff diff = diffBuilds(before, after).value();
    ASSERT_EQ(diff.changes.size(), 1U);
    EXPECT_EQ(diff.changes[0].verdict, ChangeVerdict::Worse);
    EXPECT_THAT(diff.changes[0].reasons.at(0).str(), HasSubstr("64 B of local memory instead of 0 B"));
    EXPECT_EQ(diffBuilds(after, before)->count(ChangeVerdict::Better), 1);
}

// The registers and shared memory are those that Triton 3.6 reported on an H200, as n_regs and metadata.shared.
TEST(TritonCache, GivesEachVariantWithTheRegistersOfItsCubin)
{
    EXPECT_THAT(
        figuresOf(importFile(binaryPath("triton")).value()),
        UnorderedElementsAre("row_sum 128 ? 32 0 16", "double@NN5HWU 256 ? 34 0 0", "double@TWQ5A7 64 ? 10 0 0"));
    EXPECT_THAT(figuresOf(importFile(binaryPath("triton/MFAMQ7PZ/row_sum.json")).value()),
                UnorderedElementsAre("row_sum 128 ? 32 0 16"));
}

TEST(TritonCache, CutsAChineseFolderNameBetweenCharacters)
{
    const TemporaryFolder folder;
    for (const char* name : {"a第一个版本的缓存", "b第二版"})
        std::filesystem::copy(binaryPath("triton/MFAMQ7PZ"), folder.path(name));
    EXPECT_THAT(figuresOf(importFile(folder.path("")).value()),
                UnorderedElementsAre("row_sum@a第一个版本 128 ? 32 0 16", "row_sum@b第二版 128 ? 32 0 16"));
}

TEST(TritonCache, LeavesOutAHalfWrittenKernelAndSaysSo)
{
    const TemporaryFolder folder;
    std::filesystem::copy(binaryPath("triton"), folder.path("cache"), std::filesystem::copy_options::recursive);
    folder.write("cache/MFAMQ7PZ/row_sum.cubin", binary("triton/MFAMQ7PZ/row_sum.cubin").substr(0, 100));
    const Import import = importFile(folder.path("cache")).value();
    EXPECT_EQ(import.scenario.kernels.size(), 2U);
    EXPECT_THAT(notesOf(import),
                HasSubstr("left out 1 kernel that cannot be read. The first is MFAMQ7PZ/row_sum.json"));
    EXPECT_THAT(importFile(sourcePath("tests/fuzz")).error().cause.str(), HasSubstr("no kernels from Triton's cache"));
}

#endif

TEST(ShortName, LeavesOutAReturnTypeThatIsNotSpeltVoid)
{
    EXPECT_EQ(shortKernelName("std::enable_if<!(false), void>::type blas::gemv<float, 7>(float*)"), "gemv<float, 7>");
    EXPECT_EQ(shortKernelName("void f<int>(std::enable_if<true, int>::type const*)"), "f<int>");
}

TEST(ArchitectureChoice, AKernelWithoutTheNewestCodeTakesOlderCodeOfTheGeneration)
{
    const auto built = [](const std::string& name, const std::string& architecture, int regs) {
        return "ptxas info    : Compiling entry function '" + name + "' for '" + architecture +
               "'\nptxas info    : Used " + std::to_string(regs) + " registers\n";
    };
    const Import import = imported(built("both", "sm_80", 20) + built("both", "sm_86", 30) +
                                       built("older", "sm_80", 40) + built("newer", "sm_89", 50),
                                   "rtx-3090");
    EXPECT_THAT(figuresOf(import), testing::ElementsAre("both ? ? 30 0 ?", "older ? ? 40 0 ?"));
    EXPECT_THAT(notesOf(import), testing::AllOf(HasSubstr("Left out: 1 kernel"), HasSubstr("Also listed: 1 kernel")));
}

} // namespace
} // namespace warpfit::test
