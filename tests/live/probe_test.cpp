#include "tests/live/stand_in.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Blocks are long, so that a busy test machine cannot look like another process on the GPU.
std::string planOf(const std::string& kernels = R"({"grid": 600, "threads": 256, "regs": 64, "block_us": 50000})",
                   const std::string& gpu = "h100-sxm")
{
    return R"({"gpu": ")" + gpu + R"(", "kernels": [)" + kernels + "]}\n";
}

CliResult probeOn(const std::string& settings, const std::string& plan = planOf(), std::vector<std::string> flags = {})
{
    flags.insert(flags.begin(), {"probe", "-", "--json"});
    return runOnStandIn(settings, flags, plan);
}

TEST(Probe, RecordsEveryBlockAndTheDevice)
{
    const CliResult result = probeOn("");
    ASSERT_EQ(result.status, 0) << result.err;
    const Json trace = result.json();
    EXPECT_EQ(trace["gpu"], "h100-sxm");
    EXPECT_EQ(trace["device"], "NVIDIA-H100-SXM");
    EXPECT_EQ(trace["driver_version"], "12.4");
    EXPECT_EQ(trace["timer_resolution_ns"], 32);
    EXPECT_EQ(trace["driver_blocks_per_sm"], Json::array({4}));
    EXPECT_EQ(trace["disturbed"], false);
    const Json& entry = trace["measured"][0];
    ASSERT_EQ(entry["sm"].size(), 600U);
    EXPECT_EQ(entry["sm"][133], 1);
    EXPECT_EQ(entry["start_ns"][527], 0);
    EXPECT_EQ(entry["start_ns"][528], 50'000'000);
    EXPECT_EQ(entry["end_ns"][599], 100'000'000);
    EXPECT_EQ(liveDriverObjects(), 0);
}

TEST(Probe, WritesATraceThatOtherCommandsTake)
{
    const std::string trace = probeOn("", planOf(), {"--warp-slots"}).out;
    EXPECT_EQ(Json::parse(trace)["measured"][0]["warp_slots"][132], Json({8, 9, 10, 11, 12, 13, 14, 15}));
    EXPECT_EQ(runCli({"compare", "-", "--json"}, trace).json()["agrees"], true);
    EXPECT_EQ(runCli({"simulate", "-"}, trace).status, 0);
    EXPECT_EQ(probeOn("", trace).status, 0);
    EXPECT_THAT(runOnStandIn("", {"probe", "-"}, planOf()).out, HasSubstr("agrees with the simulation"));
}

TEST(Probe, ReportsTheRegistersThatItReallyHad)
{
    const CliResult result = probeOn("extra_regs=8", planOf(R"({"threads": 256, "regs": 64, "block_us": 50000})"));
    EXPECT_EQ(result.json()["kernels"][0]["regs"], 72);
    EXPECT_EQ(result.json()["measured"][0]["sm"].size(), 3U * 132) << "one wave at 72 registers";
    EXPECT_THAT(result.err, HasSubstr("ran with 72 registers"));
    EXPECT_EQ(runCli({"compare", "-"}, result.out).status, 0);
    EXPECT_EQ(probeOn("", planOf(R"({"threads": 32, "grid": 1, "regs": 16})")).json()["kernels"][0]["regs"], 24);
}

TEST(Probe, KeepsPrioritiesWithinTheDevicesRange)
{
    const CliResult result = probeOn("", planOf(R"({"threads": 32, "grid": 1, "priority": -9})"));
    EXPECT_EQ(result.json()["kernels"][0]["priority"], -5);
    EXPECT_THAT(result.err, HasSubstr("priority -5"));
}

TEST(Probe, LaunchesInOrderOfTime)
{
    const Json trace = probeOn("", planOf(R"({"threads": 32, "grid": 1, "launch_us": 9000, "stream": "default"},
                                             {"threads": 32, "grid": [2, 3, 4], "launch_us": 1000})"))
                           .json();
    EXPECT_EQ(trace["measured"][1]["issued_us"], 0);
    EXPECT_EQ(trace["measured"][1]["sm"].size(), 24U);
    EXPECT_GT(trace["measured"][0]["issued_us"].get<double>(), 7900);
}

TEST(Probe, RunsAnotherGpusScenarioOnTheAttachedOne)
{
    const CliResult result = probeOn("", planOf(R"({"threads": 1024})", "a100"));
    EXPECT_EQ(result.json()["gpu"], "h100-sxm");
    EXPECT_EQ(result.json()["measured"][0]["sm"].size(), 2U * 132);
    EXPECT_THAT(result.err, HasSubstr("names A100"));
    EXPECT_THAT(probeOn("").err, Not(HasSubstr("names")));
}

TEST(Probe, RepeatsAndReportsProgress)
{
    const CliResult result =
        probeOn("devices=2", planOf() + planOf(), {"--repeat", "3", "--progress", "--device", "1"});
    ASSERT_EQ(result.lines().size(), 6U);
    EXPECT_EQ(result.lines()[5]["device"], "Second");
    EXPECT_THAT(result.err, HasSubstr("Recorded 6 runs"));
}

TEST(Probe, DescribesAnUnlistedGpuAsAPresetThatScenariosTake)
{
    const CliResult result = runOnStandIn("name=Slice groups=2,14,10,2", {"probe", "--describe", "--json"});
    const Json preset = result.json();
    EXPECT_EQ(preset["name"], "Slice");
    EXPECT_EQ(preset["sms"], 28);
    EXPECT_EQ(preset["sm_groups"], Json({10, 14, 2, 2}));
    const Json plan{{"gpu", preset}, {"kernels", {{{"threads", 1024}, {"cluster", 4}}}}};
    const CliResult run = probeOn("name=Slice groups=2,14,10,2", plan.dump());
    EXPECT_EQ(run.err, "");
    EXPECT_EQ(run.json()["driver_active_clusters"], Json::array({12}));
    EXPECT_EQ(run.json()["measured"][0]["sm"].size(), 48U);
}

TEST(Probe, TakesTheBandwidthOfAnUnlistedGpuFromItsMemoryClockAndBus)
{
    const CliResult result =
        runOnStandIn("name=NVIDIA-GeForce-RTX-4055 major=8 minor=9 groups=22 memory_khz=8001000 bus_bits=96",
                     {"probe", "--describe", "--json"});
    EXPECT_EQ(result.json()["mem_bandwidth_gb_s"], 192);
    EXPECT_EQ(result.json()["sms"], 22);
    EXPECT_THAT(result.err, testing::Not(HasSubstr("bandwidth")));
}

TEST(Probe, SaysThatTheBandwidthIsAssumedWhereTheDriverCannotTell)
{
    for (const std::string settings : {"memory_khz=0", "integrated=1"}) {
        const CliResult result = runOnStandIn("name=Slice groups=16 " + settings, {"probe", "--describe", "--json"});
        EXPECT_FALSE(result.json().contains("mem_bandwidth_gb_s"));
        EXPECT_THAT(result.err, HasSubstr("The memory bandwidth is assumed: 3352 GB/s"));
    }
}

TEST(Probe, KnowsALaptopCardFromItsDesktopNamesakeOfTheSameSize)
{
    const Json preset = runOnStandIn("name=NVIDIA-GeForce-RTX-4060-Laptop-GPU major=8 minor=9 groups=24",
                                     {"probe", "--describe", "--json"})
                            .json();
    EXPECT_EQ(preset["base"], "rtx-4060-laptop");
    EXPECT_FALSE(preset.contains("mem_bandwidth_gb_s"));
}

TEST(Probe, NumbersSmsWithoutGaps)
{
    EXPECT_EQ(probeOn("sm_id_step=3").json()["measured"][0]["sm"][131], 131);
}

TEST(Probe, RunsASpecificTargetsLargeStaticSharedMemoryAsDynamic)
{
    const CliResult result = probeOn(
        "", planOf(R"({"threads": 32, "grid": 5, "static_smem": "64K", "dynamic_smem": "1K", "target": "sm_90a"})"));
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.json()["kernels"][0]["static_smem"], 0);
    EXPECT_EQ(result.json()["kernels"][0]["dynamic_smem"], 65 * 1024);
    EXPECT_EQ(result.json()["measured"][0]["sm"].size(), 5U);
    EXPECT_THAT(result.out, HasSubstr("64 KiB of static shared memory as dynamic memory"));
}

TEST(Probe, WritesItsNotesAndItsOwnRefusalsInTheChosenLanguage)
{
    const Json json =
        probeOn("", planOf(R"({"threads": 32, "grid": 1, "static_smem": "49K"}, {"threads": 32, "grid": 1})", "a100"),
                {"--language", "zh_CN"})
            .json();
    EXPECT_THAT(json["notes"][0].get<std::string>(), HasSubstr("场景指定的是 A100"));
    EXPECT_THAT(json["measured"][0]["error"].get<std::string>(), HasSubstr("静态共享内存"));
}

TEST(Probe, RecordsARefusalAndRunsTheRest)
{
    const CliResult result = probeOn("", planOf(R"({"threads": 1024, "regs": 128}, {"threads": 32, "grid": 5},
        {"threads": 32, "dynamic_smem": "300K"}, {"threads": 32, "static_smem": "49K"})"));
    EXPECT_EQ(result.status, 1);
    const Json measured = result.json()["measured"];
    EXPECT_THAT(measured[0]["error"].get<std::string>(), HasSubstr("CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES"));
    EXPECT_EQ(measured[1]["sm"].size(), 5U);
    EXPECT_THAT(measured[2]["error"].get<std::string>(), HasSubstr("CUDA_ERROR_INVALID_VALUE"));
    EXPECT_THAT(measured[3]["error"].get<std::string>(), HasSubstr("static shared memory"));
    EXPECT_EQ(result.json()["driver_blocks_per_sm"], Json({0, 32, 0, 0}));
}

TEST(Probe, MarksARunThatAnotherProcessInterrupted)
{
    const CliResult result = probeOn("paused_launches=99");
    EXPECT_EQ(result.json()["disturbed"], true);
    EXPECT_THAT(result.err, HasSubstr("Another process took the GPU"));
    EXPECT_THAT(runCli({"compare", "-"}, result.out).out, HasSubstr("Another process took the GPU"));
    EXPECT_EQ(probeOn("paused_launches=1").json()["disturbed"], false) << "a short run is tried again";
}

TEST(Probe, ScalesDownForADisplaysWatchdog)
{
    const std::string plan = planOf(R"({"threads": 32, "grid": 1, "block_us": 4000000})");
    const CliResult result = probeOn("watchdog=1", plan);
    EXPECT_EQ(result.json()["kernels"][0]["block_us"], 800'000);
    EXPECT_THAT(result.err, HasSubstr("Scaled down: every time was divided by 5"));
    EXPECT_EQ(probeOn("", plan).json()["measured"][0]["end_ns"][0], 4'000'000'000);
}

TEST(Probe, RefusesWhatCannotBeScaledOrRecorded)
{
    const auto refusal = [](const std::string& kernels) {
        const CliResult result = probeOn("watchdog=1", planOf(kernels));
        EXPECT_EQ(result.status, 2);
        EXPECT_EQ(result.out, "");
        return result.err;
    };
    EXPECT_THAT(refusal(R"({"threads": 32, "grid": 2, "block_us": [100, 900000000]})"), HasSubstr("too long"));
    EXPECT_THAT(refusal(R"({"threads": 32, "grid": 2000001})"), HasSubstr("too large to record"));
    std::string streams = R"({"threads": 32, "grid": 1})";
    for (int stream = 1; stream <= 1024; ++stream)
        streams += R"(, {"threads": 32, "grid": 1, "stream": )" + std::to_string(stream) + "}";
    EXPECT_THAT(refusal(streams), HasSubstr("1,024 streams"));
}

TEST(Probe, GivesEachFailureItsOwnMessage)
{
    const std::pair<const char*, const char*> failures[] = {
        {"cuInit=100", "finds no GPU"},
        {"devices=0", "finds no GPU"},
        {"version=9020", "too old: it serves CUDA 9.2"},
        {"cuLinkAddData_v2=222", "too old for this probe"},
        {"cuLinkAddData_v2=218", "could not compile"},
        {"cuInit=803", "do not match"},
        {"cuInit=34", "stub"},
        {"major=5", "needs Pascal"},
        {"cuDevicePrimaryCtxRetain=46", "has the GPU to itself"},
        {"cuDevicePrimaryCtxRetain=2", "out of memory"},
        {"cuMemAlloc_v2=2", "out of memory"},
        {"cuStreamCreateWithPriority=2", "out of memory"},
        {"cuCtxSynchronize=702", "watchdog"},
        {"cuLaunchKernel=999", "The GPU failed: cuLaunchKernel"},
        {"paused_launches=99 paused_us=60000000", "stopped at its deadline"},
    };
    for (const auto& [settings, message] : failures) {
        const CliResult result = probeOn(settings);
        EXPECT_EQ(result.status, 3) << settings;
        EXPECT_EQ(result.out, "") << settings;
        EXPECT_THAT(result.err, HasSubstr(message)) << settings;
        EXPECT_EQ(liveDriverObjects(), 0) << settings;
    }
    EXPECT_THAT(probeOn("", planOf(), {"--device", "1"}).err, HasSubstr("no device 1"));
}

TEST(Probe, NeedsNoDriverToRefuseBadInput)
{
    const CliResult missing = runOnStandIn("", {"probe", "-"}, planOf(), "no-such-driver.so");
    EXPECT_EQ(missing.status, 3);
    EXPECT_THAT(missing.err, HasSubstr("No NVIDIA driver"));
    EXPECT_EQ(runOnStandIn("", {"probe", "-"}, "{}", "no-such-driver.so").status, 2);
    EXPECT_EQ(runOnStandIn("", {"probe"}, "", "no-such-driver.so").status, 2);
}

TEST(Probe, NeedsTheNewerCallsOnlyForClusters)
{
    EXPECT_EQ(runOnStandIn("", {"probe", "-"}, planOf(), OLD_STAND_IN_DRIVER).status, 0);
    const CliResult result =
        runOnStandIn("", {"probe", "-"}, planOf(R"({"threads": 32, "cluster": 2})"), OLD_STAND_IN_DRIVER);
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.err, HasSubstr("it has no cuLaunchKernelEx"));
}

} // namespace
} // namespace warpfit::test
