#include "model/check/check.h"

#include "model/advice/cut.h"
#include "model/check/company.h"
#include "model/check/overlap.h"
#include "model/check/unused_plan_keys.h"
#include "model/gpu/catalogue.h"
#include "model/import/kernel_name.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/summary.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/editing.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/kernel_search.h"
#include "model/scenario/partition_json.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/scenario_check.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

constexpr int mostCheckResults = 100'000;

bool isCompiled(std::string_view key)
{
    const KernelField* field = findKernelField(key);
    return field != nullptr && field->is(KernelField::Compiled);
}

/// The compiler's figures are the build's; how the kernel is launched is the plan's.
Kernel launchedAs(const Kernel& built, const CheckedKernel& entry)
{
    Json json = kernelToJson(built);
    for (const auto& member : entry.stated->items()) {
        const std::string& key = member.key();
        if (key != "name" && (!isCompiled(key) || built.missing.contains(key)))
            json[key] = member.value();
    }
    return readKernel(JsonField(json, entry.place), 1);
}

Text spillFinding(const Kernel& kernel, int mostBytes)
{
    if (kernel.spillBytes == 0)
        return Text("no spills.");
    return Text(mostBytes == 0 ? phrase("{} of spills at {}, expected none.")
                               : phrase("{} of spills at {}, expected at most {}."),
                formatBytes(kernel.spillBytes), plural(kernel.regs, "{} register", "{} registers"),
                formatBytes(mostBytes));
}

class BuildChecker {
public:
    BuildChecker(const CheckPlan& plan, const Gpu& gpu, const Import* build) : m_plan(plan), m_gpu(gpu), m_build(build)
    {
        if (build != nullptr)
            m_finder.emplace(build->scenario.kernels);
    }

    std::vector<CheckResult> check(std::vector<Text>* notes)
    {
        orThrow(checkGpu(m_gpu));
        requireWholePlan();
        requireCodeForGpu();
        std::ranges::transform(m_plan.kernels, std::back_inserter(m_kernels),
                               [this](const CheckedKernel& entry) { return kernelsOf(entry); });
        for (int index = 0; index < countOf(m_kernels); ++index) {
            const CheckedKernel& entry = m_plan.kernels[index];
            for (const Kernel& kernel : m_kernels[index]) {
                checkCompiled(entry, kernel);
                checkLaunch(entry, kernel);
                for (const int other : entry.expect.overlaps)
                    checkOverlaps(index, kernel, other);
                checkInCompany(index, kernel);
            }
        }
        if (m_results.empty())
            throw Error{"kernels", Text("There is nothing to check."),
                        Text("Give a kernel \"expect\", or its \"threads\".")};
        if (notes != nullptr)
            std::ranges::move(unusedKeyNotes(m_plan, m_kernels), std::back_inserter(*notes));
        return std::move(m_results);
    }

private:
    /// One that was built in code may not be.
    void requireWholePlan() const
    {
        const auto isEntry = [this](int other) { return other >= 0 && other < countOf(m_plan.kernels); };
        for (const CheckedKernel& entry : m_plan.kernels) {
            if (!entry.stated || !std::ranges::all_of(entry.expect.overlaps, isEntry))
                throw Error{entry.place, Text("This entry has no stated keys, or overlaps one that is not there."),
                            Text("Make the plan with checkPlanFromJson.")};
        }
    }

    /// Another architecture's register count could pass where this one's would not.
    void requireCodeForGpu() const
    {
        if (m_build != nullptr && m_build->hasUnlinkedCode)
            throw Error{"", Text("The binary is not yet linked for the device, so its figures can be too low."),
                        Text("Check the linked program or library.")};
        if (m_build == nullptr || m_build->architecture.empty())
            return;
        const Result<Gpu> target = findGpu(m_build->architecture);
        if (!target || target->cc.major != m_gpu.cc.major || target->cc.minor > m_gpu.cc.minor)
            throw Error{
                "gpu", Text("The log has no code that the {} runs; it has {}.", gpuTitle(m_gpu), m_build->architecture),
                Text("Build for sm_{}{}, or name another GPU.", m_gpu.cc.major, m_gpu.cc.minor)};
    }

    std::vector<Kernel> kernelsOf(const CheckedKernel& entry)
    {
        if (!m_finder)
            return {launchedAs(
                {.name = entry.name, .missing = {"threads", "regs", "grid", "static_smem", "spill_bytes"}}, entry)};
        const auto found = m_finder->find(entry.name);
        if (!found)
            throw Error{entry.place, Text("The log has no kernel named \"{}\".", shortened(entry.name)),
                        Text("{} An incremental build logs only what it recompiles.", found.error().fix)};
        // Before the kernels are made: a thousand wildcards on a large log would fill the memory first.
        const Expectations& expect = entry.expect;
        if (expect.maxRegs || expect.maxSpillBytes || expect.needsLaunch() || entry.stated->contains("threads"))
            requireWithinLimit(m_leastResults += countOf(*found));
        std::vector<Kernel> kernels;
        for (const int index : *found) {
            Kernel built = m_build->scenario.kernels[index];
            // Only the compiler tells spills; other tools' silence does not mean that there are none.
            if (!m_build->statesSpills && !m_build->isPtxasLog && built.localBytes != 0)
                built.missing.insert("spill_bytes");
            kernels.push_back(launchedAs(built, entry));
        }
        return kernels;
    }

    static void require(const CheckedKernel& entry, const Kernel& kernel, const std::string& key)
    {
        if (!kernel.missing.contains(key))
            return;
        if (key == "spill_bytes" && kernel.localBytes)
            throw Error{entry.place,
                        Text("{} has {} of local memory, and a binary does not tell if that is spills.",
                             shortKernelName(kernel.name), formatBytes(*kernel.localBytes)),
                        Text("Give the log of a build with nvcc -Xptxas -v.")};
        throw Error{
            entry.place, Text("Checking {} needs its \"{}\", which nothing states.", shortKernelName(kernel.name), key),
            isCompiled(key) ? Text("Give the log of a build with nvcc -Xptxas -v, or add the key to this entry.")
                            : Text("Add the key to this entry: a compiler does not know how a kernel is launched.")};
    }

    static void requireWithinLimit(int results)
    {
        if (results > mostCheckResults)
            throw Error{"kernels", Text("This is over the limit of {} checks on one GPU.", mostCheckResults),
                        Text("Name fewer kernels.")};
    }

    void report(const Kernel& kernel, const char* key, double expected, double actual, bool passed, const Text& finding)
    {
        requireWithinLimit(countOf(m_results) + 1);
        m_results.push_back({kernel.name, m_gpu.id, key, expected, actual, passed,
                             Text::meaning("a kernel on a GPU, and a finding", "{} on {}: {}",
                                           shortKernelName(kernel.name), gpuTitle(m_gpu), finding)});
    }

    void checkCompiled(const CheckedKernel& entry, const Kernel& kernel)
    {
        if (const auto most = entry.expect.maxRegs) {
            require(entry, kernel, "regs");
            report(kernel, "max_regs", *most, kernel.regs, kernel.regs <= *most,
                   Text::counted(kernel.regs, "{} register, expected at most {}.", "{} registers, expected at most {}.",
                                 kernel.regs, *most));
        }
        if (const auto most = entry.expect.maxSpillBytes) {
            require(entry, kernel, "spill_bytes");
            report(kernel, "max_spill_bytes", *most, kernel.spillBytes, kernel.spillBytes <= *most,
                   spillFinding(kernel, *most));
        }
    }

    /// The finding, and for too few blocks also the limit and the way back.
    Text withCliff(const Text& finding, const Kernel& kernel, const Occupancy& occupancy, double neededBlocks) const
    {
        if (occupancy.blocksPerSm >= neededBlocks)
            return finding;
        const auto cut = neededBlocks <= m_gpu.maxBlocksPerSm
                             ? smallestCut(m_gpu, kernel, static_cast<int>(neededBlocks))
                             : std::nullopt;
        return Text("{} It is limited by {}. {}", finding, limitingResourcesText(occupancy),
                    cut ? Text("{} to pass.", cutText(kernel, *cut))
                        : Text("No cut in registers or shared memory is enough."));
    }

    void checkLaunch(const CheckedKernel& entry, const Kernel& kernel)
    {
        const Expectations& expect = entry.expect;
        if (!expect.needsLaunch() && kernel.missing.contains("threads"))
            return;
        requireLaunch(entry, kernel);
        const Gpu gpu = gpuOf(orThrow(scenarioOf({kernel}), entry.place), kernel);
        if (kernel.maxThreads > 0 && kernel.threadCount() > kernel.maxThreads)
            return report(kernel, "launches", 1, 0, false,
                          Text("cannot launch. Its __launch_bounds__ allow {}, so CUDA refuses a launch with {}.",
                               plural(kernel.maxThreads, "{} thread", "{} threads"), kernel.threadCount()));
        const auto error = explainLaunchError(gpu, kernel);
        report(kernel, "launches", 1, error ? 0 : 1, !error,
               error ? Text("cannot launch. {}", error->message())
                     : Text("launches with {}, {} and {} of shared memory.",
                            plural(kernel.threadCount(), "{} thread", "{} threads"),
                            plural(kernel.regs, "{} register", "{} registers"), formatBytes(kernel.sharedBytes())));
        if (error)
            return;
        const Occupancy occupancy = occupancyOf(gpu, kernel);
        if (const auto least = expect.minBlocksPerSm)
            report(kernel, "min_blocks_per_sm", *least, occupancy.blocksPerSm, occupancy.blocksPerSm >= *least,
                   withCliff(Text("{} per SM, expected at least {}.", blocksText(occupancy.blocksPerSm), *least),
                             kernel, occupancy, *least));
        if (const auto least = expect.minOccupancy) {
            // So that 0.667 asks for two thirds.
            constexpr double typedRounding = 0.0005;
            const double needed = std::ceil((*least - typedRounding) * m_gpu.maxWarpsPerSm / occupancy.block.warps);
            report(kernel, "min_occupancy", *least, occupancy.fraction(), occupancy.blocksPerSm >= needed,
                   withCliff(Text("{} occupancy, expected at least {}.", formatPercent(occupancy.fraction()),
                                  formatPercent(*least)),
                             kernel, occupancy, needed));
        }
        if (const auto most = expect.maxWaves) {
            require(entry, kernel, "grid");
            const double waves = wavesOf(gpu, kernel, occupancy);
            const double needed = std::ceil(ratio(gridBlocks(gpu, kernel, occupancy), *most * gpu.sms));
            const Text finding = Text("{}, expected at most {}.", wavesText(waves), formatDecimal(*most, 3));
            report(kernel, "max_waves", *most, waves, waves <= *most,
                   kernel.clusterSize() > 1 ? finding : withCliff(finding, kernel, occupancy, needed));
        }
    }

    void requireLaunch(const CheckedKernel& entry, const Kernel& kernel) const
    {
        require(entry, kernel, "threads");
        require(entry, kernel, "regs");
        if (m_build != nullptr)
            require(entry, kernel, "static_smem");
    }

    void checkOverlaps(int index, Kernel kernel, int otherIndex)
    {
        const CheckedKernel& entry = m_plan.kernels[index];
        const CheckedKernel& otherEntry = m_plan.kernels[otherIndex];
        for (Kernel other : m_kernels[otherIndex]) {
            requireLaunch(otherEntry, other);
            if (!entry.stated->contains("stream") || !otherEntry.stated->contains("stream")) {
                kernel.stream = 0;
                other.stream = 1;
            }
            std::vector pair = index < otherIndex ? std::vector{kernel, other} : std::vector{other, kernel};
            for (Kernel& each : pair)
                each.waitsFor.clear();
            const Overlap overlap = orThrow(scenarioOf(std::move(pair)).and_then(overlapOfPair), entry.place);
            if (const Text hang = deadlockBeside(index, kernel); !hang.empty()) {
                report(kernel, "overlaps", leastOverlap, 0, false, hang);
                continue;
            }
            const Text finding =
                Text("overlaps {} for {} of the shorter one's simulated run, counted in blocks; expected at least {}.",
                     shortKernelName(other.name), formatPercent(overlap.share), formatPercent(leastOverlap));
            report(kernel, "overlaps", leastOverlap, overlap.share, overlap.enough(),
                   Text("{} {}", finding, overlap.enough() ? overlap.timing : overlap.cure));
        }
    }

    Result<Scenario> scenarioOf(std::vector<Kernel> kernels) const
    {
        Scenario scenario{.gpu = m_gpu,
                          .kernels = std::move(kernels),
                          .connections = m_plan.connections,
                          .partitions = m_plan.partitions};
        separateStreams(scenario);
        if (const Result<void> sound = checkPartitions(scenario); !sound)
            return failure({"", sound.error().cause, sound.error().fix});
        return scenario;
    }

    /// That kernel, beside every other entry that says how one kernel is launched. Each has its entry's name, and a
    /// stream of its own unless it states one. Returns the kernel's index there too.
    std::pair<Scenario, int> companyOf(int index, const Kernel& kernel) const
    {
        Scenario all;
        std::vector<bool> statesStream;
        int own = 0;
        for (int other = 0; other < countOf(m_kernels); ++other) {
            const CheckedKernel& entry = m_plan.kernels[other];
            const Kernel& member = other == index ? kernel : m_kernels[other].front();
            if (other != index && (member.missing.contains("threads") || entry.name == "*"))
                continue;
            if (other != index && m_kernels[other].size() > 1)
                throw Error{entry.place,
                            Text("\"{}\" names {}, so it is unclear which of them runs beside {}.",
                                 shortened(entry.name), plural(countOf(m_kernels[other]), "{} kernel", "{} kernels"),
                                 shortKernelName(kernel.name)),
                            Text("Give its whole name.")};
            requireLaunch(entry, member);
            own = other == index ? countOf(all.kernels) : own;
            all.kernels.emplace_back(member).name = entry.name;
            statesStream.push_back(entry.stated->contains("stream"));
        }
        for (std::size_t member = 0; member < statesStream.size(); ++member) {
            if (!statesStream[member])
                all.kernels[member].stream = unusedStream(all);
        }
        return {orThrow(scenarioOf(std::move(all.kernels)), m_plan.kernels[index].place), own};
    }

    /// Empty unless the plan hangs as it stands. Kernels that hang side by side do not overlap.
    Text deadlockBeside(int index, const Kernel& kernel) const
    {
        const auto waits = [](const std::vector<Kernel>& kernels) { return !kernels.front().waitsFor.empty(); };
        if (std::ranges::none_of(m_kernels, waits))
            return {};
        return orThrow(findHang(companyOf(index, kernel).first), m_plan.kernels[index].place);
    }

    void checkInCompany(int index, const Kernel& kernel)
    {
        const CheckedKernel& entry = m_plan.kernels[index];
        if (!entry.expect.noDeadlock && !entry.expect.allResident)
            return;
        const auto [company, own] = companyOf(index, kernel);
        const auto add = [&](const char* key, const Result<CompanyFinding>& found) {
            const CompanyFinding finding = orThrow(found, entry.place);
            report(kernel, key, finding.expected, finding.actual, finding.passed(), finding.text);
        };
        if (entry.expect.noDeadlock)
            add("no_deadlock", findNoDeadlock(company));
        if (entry.expect.allResident && occupancyOf(gpuOf(company, kernel), kernel).launches())
            add("all_resident", findAllResident(company, own));
    }

    const CheckPlan& m_plan;
    const Gpu& m_gpu;
    const Import* m_build;
    std::optional<KernelFinder> m_finder;
    int m_leastResults = 0;
    std::vector<std::vector<Kernel>> m_kernels; ///< For each entry of the plan
    std::vector<CheckResult> m_results;
};

} // namespace

Result<std::vector<CheckResult>> checkBuild(const CheckPlan& plan, const Gpu& gpu, const Import* build,
                                            std::vector<Text>* notes)
{
    return catchError([&] { return BuildChecker(plan, gpu, build).check(notes); });
}

Json checkResultToJson(const CheckResult& result, const Text::Translate& translate)
{

    return {{"kernel", result.kernel},
            {"gpu", result.gpu},
            {"check", result.expectation},
            {"expected", numberJson(result.expected)},
            {"actual", numberJson(result.actual)},
            {"passed", result.passed},
            {"message", result.message.str(translate)}};
}

} // namespace warpfit
