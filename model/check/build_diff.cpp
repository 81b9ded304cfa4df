#include "model/check/build_diff.h"

#include "model/check/change_verdict.h"
#include "model/import/tool_report.h"
#include "model/scenario/kernel_label.h"
#include "model/scenario/kernel_search.h"
#include "model/scenario/recorded_time.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

auto figuresOf(const Kernel& kernel)
{
    return std::tuple(kernel.threadCount(), kernel.regs, kernel.staticSharedBytes, kernel.dynamicSharedBytes);
}

/// A profile's launches of one name as one kernel. Of those with the same figures, the largest grid stands for all.
BuiltKernel foldedLaunches(const Import& import, const std::vector<int>& launches)
{
    const std::vector<Kernel>& kernels = import.scenario.kernels;
    const auto blocksOf = [&](int index) { return kernels[index].grid.value_or(Dim3()).count(); };
    std::map<decltype(figuresOf(Kernel())), std::pair<double, int>> timeAndLaunch;
    double totalNs = 0;
    double timedLaunches = 0;
    for (const int index : launches) {
        const double count = import.launchCounts.empty() ? 1 : import.launchCounts[index];
        const double timeNs = static_cast<double>(import.durationsNs[index]) * count;
        auto& [sumNs, largest] = timeAndLaunch.try_emplace(figuresOf(kernels[index]), 0, index).first->second;
        sumNs += timeNs;
        largest = blocksOf(index) > blocksOf(largest) ? index : largest;
        totalNs += timeNs;
        timedLaunches += timeNs > 0 ? count : 0;
    }
    const auto longest = std::ranges::max_element(timeAndLaunch, {}, [](const auto& entry) { return entry.second; });
    BuiltKernel built{kernels[longest->second.second]};
    built.launches = std::llround(timedLaunches);
    if (timedLaunches > 0)
        built.timeNs = std::llround(totalNs / timedLaunches);
    return built;
}

std::vector<BuiltKernel> builtKernels(const Import& import, const Gpu& gpu)
{
    const std::vector<Kernel>& kernels = import.scenario.kernels;
    std::vector<BuiltKernel> built;
    std::map<std::string_view, std::vector<int>> launches;
    for (int index = 0; index < countOf(kernels); ++index)
        launches[kernels[index].name].push_back(index);
    for (int index = 0; index < countOf(kernels); ++index) {
        // In a build, a name that comes again is another file's kernel.
        if (!import.profiledGpu)
            built.push_back({kernels[index]});
        else if (const std::vector<int>& same = launches[kernels[index].name]; same[0] == index)
            built.push_back(foldedLaunches(import, same));
    }
    for (BuiltKernel& one : built) {
        one.occupancy = occupancyOf(gpu, one.kernel);
        if (import.statesSpills)
            one.spillBytes = one.kernel.spillBytes;
    }
    return built;
}

/// Pairs what is still single and has the same key, in the files' order.
template <typename Key>
void pairBy(std::vector<KernelChange>& changes, const Key& keyOf, bool onlyIfUnique)
{
    std::map<decltype(keyOf(Kernel())), std::pair<std::vector<KernelChange*>, std::vector<KernelChange*>>> singles;
    for (KernelChange& change : changes) {
        if (change.before.has_value() != change.after.has_value()) {
            auto& [removed, added] = singles[keyOf(change.kernel())];
            (change.before ? removed : added).push_back(&change);
        }
    }
    for (const auto& entry : singles) {
        const auto& [removed, added] = entry.second;
        if (onlyIfUnique && (removed.size() > 1 || added.size() > 1))
            continue;
        for (std::size_t i = 0; i < std::min(removed.size(), added.size()); ++i)
            added[i]->before.swap(removed[i]->before);
    }
    std::erase_if(changes, [](const KernelChange& change) { return !change.before && !change.after; });
}

std::vector<KernelChange> pairedKernels(std::vector<BuiltKernel> before, std::vector<BuiltKernel> after)
{
    std::vector<KernelChange> changes;
    changes.reserve(before.size() + after.size());
    for (BuiltKernel& kernel : after)
        changes.push_back({.after = std::move(kernel)});
    for (BuiltKernel& kernel : before)
        changes.push_back({.before = std::move(kernel)});
    // A parallel build lists two files' kernels of one name in either order.
    pairBy(
        changes, [](const Kernel& one) { return std::tuple(one.name, figuresOf(one), one.spillBytes, one.localBytes); },
        false);
    pairBy(
        changes, [](const Kernel& one) { return one.name; }, false);
    // A commit may give a kernel other parameters, another namespace, or other template arguments such as a tile's
    // size.
    const auto bareName = [](const Kernel& one) { return shortKernelName(one.name, one.name.size()); };
    pairBy(
        changes, [](const Kernel& one) { return withoutSignature(one.name); }, true);
    pairBy(changes, bareName, true);
    pairBy(
        changes, [&](const Kernel& one) { return bareName(one).substr(0, bareName(one).find('<')); }, true);
    return changes;
}

/// What only one file states is no change. A launch's own figures are taken from the file that has them.
void shareStatedFigures(BuiltKernel& to, const BuiltKernel& from, const Gpu& gpu)
{
    const auto takes = [&](const char* key) {
        return !from.kernel.missing.contains(key) && to.kernel.missing.erase(key) > 0;
    };
    if (takes("threads"))
        to.kernel.threads = from.kernel.threads;
    if (takes("dynamic_smem"))
        to.kernel.dynamicSharedBytes = from.kernel.dynamicSharedBytes;
    to.occupancy = occupancyOf(gpu, to.kernel);
}

/// Empty where two profiles' times can be held against each other, or one file has none.
Text whyTimesDiffer(const Import& before, const Import& after)
{
    if (!before.profiledGpu || !after.profiledGpu)
        return {};
    if (before.profiledGpu != after.profiledGpu)
        return Text("the profiles are from the {} and the {}", before.profiledGpu->name, after.profiledGpu->name);
    // Nsight Compute runs each kernel alone, with empty caches, and gives no start.
    if (std::ranges::any_of(before.scenario.kernels, hasRecordedStart) !=
        std::ranges::any_of(after.scenario.kernels, hasRecordedStart))
        return Text("the profiles are from tools that measure in different ways");
    return {};
}

void addNotes(BuildDiff& diff, const Import& before, const Import& after)
{
    if (const Text why = whyTimesDiffer(before, after); !why.empty())
        diff.notes.emplace_back(phrase("Times are not compared: {}."), why);
    if (before.hasUnlinkedCode || after.hasUnlinkedCode)
        diff.notes.emplace_back(
            phrase("Warning: this code is not yet linked for the device, so a loss in called functions or "
                   "in the shared memory of templates does not show. Compare the linked programs."));
    const auto runsHere = [&](const Import& import) {
        const auto code = importing::parseArchitecture(import.architecture);
        return !code || code->runsOn(diff.gpu.cc);
    };
    if (!before.architecture.empty() && !after.architecture.empty() && before.architecture != after.architecture &&
        !(runsHere(before) && runsHere(after)))
        diff.notes.emplace_back(phrase("Warning: this compares code for {} with code for {}."), before.architecture,
                                after.architecture);
    if (const int gone = diff.count(ChangeVerdict::Removed); gone > diff.count(ChangeVerdict::Added))
        diff.notes.emplace_back(
            phrase(
                "Warning: the new file lacks {}. A build that fails, or recompiles only some files, logs only some."),
            plural(gone, "{} kernel", "{} kernels"));
    const auto statesLocal = [](const Import& import) {
        return std::ranges::any_of(import.scenario.kernels,
                                   [](const Kernel& one) { return one.localBytes.has_value(); });
    };
    if ((!before.statesSpills || !after.statesSpills) && !(before.profiledGpu && after.profiledGpu) &&
        !(statesLocal(before) && statesLocal(after)))
        diff.notes.emplace_back(
            phrase("Spills are not compared: that needs two logs from -Xptxas -v, or two binaries."));
    const auto anyLacks = [&](const char* key) {
        return std::ranges::any_of(diff.changes, [&](const KernelChange& change) {
            return change.after && change.after->kernel.missing.contains(key);
        });
    };
    if (anyLacks("threads"))
        diff.notes.emplace_back(phrase("Blocks of {} threads are assumed, since the files do not state the size."),
                                Kernel().threadCount());
    if (anyLacks("dynamic_smem"))
        diff.notes.emplace_back(phrase("No dynamic shared memory is assumed, since the files do not state it."));
}

Json builtKernelToJson(const std::optional<BuiltKernel>& built)
{
    if (!built)
        return nullptr;
    const Kernel& kernel = built->kernel;
    const auto stated = [&](const char* key, int value) { return kernel.missing.contains(key) ? Json() : Json(value); };
    return {{"name", kernel.name},
            {"threads", stated("threads", kernel.threadCount())},
            {"regs", stated("regs", kernel.regs)},
            {"static_smem", stated("static_smem", kernel.staticSharedBytes)},
            {"dynamic_smem", stated("dynamic_smem", kernel.dynamicSharedBytes)},
            {"spill_bytes", built->spillBytes ? Json(*built->spillBytes) : Json()},
            {"local_bytes", kernel.localBytes ? Json(*kernel.localBytes) : Json()},
            {"blocks_per_sm", built->occupancy.blocksPerSm},
            {"occupancy", built->occupancy.fraction()},
            {"time_us", built->timeNs ? microsecondsJson(*built->timeNs) : Json()}};
}

} // namespace

int BuildDiff::count(ChangeVerdict verdict) const
{
    return static_cast<int>(std::ranges::count(changes, verdict, &KernelChange::verdict));
}

Result<BuildDiff> diffBuilds(const Import& before, const Import& after)
{
    BuildDiff diff{after.scenario.gpu};
    const bool comparesTimes = whyTimesDiffer(before, after).empty();
    bool anyInCommon = false;
    std::vector<Kernel> named;
    for (KernelChange& change : pairedKernels(builtKernels(before, diff.gpu), builtKernels(after, diff.gpu))) {
        if (change.before && change.after) {
            anyInCommon = true;
            shareStatedFigures(*change.before, *change.after, diff.gpu);
            shareStatedFigures(*change.after, *change.before, diff.gpu);
            if (!comparesTimes)
                change.before->timeNs = change.after->timeNs = std::nullopt;
        }
        named.push_back({.name = change.kernel().name});
        if (judgeChange(change, diff.gpu))
            diff.changes.push_back(std::move(change));
        else
            ++diff.unchanged;
    }
    if (!anyInCommon)
        return failure({"", Text("The two files have no kernel in common."),
                        Text("Give two whole builds, or two profiles, of one program.")});
    std::ranges::stable_sort(diff.changes, {}, &KernelChange::verdict);
    diff.names = DistinctNames(named);
    addNotes(diff, before, after);
    return diff;
}

Json kernelChangeToJson(const KernelChange& change, const Text::Translate& translate)
{
    Json reasons = Json::array();
    for (const Text& reason : change.reasons)
        reasons.push_back(reason.str(translate));
    return {{"kernel", change.kernel().name},
            {"old", builtKernelToJson(change.before)},
            {"new", builtKernelToJson(change.after)},
            {"worse", change.verdict == ChangeVerdict::Worse},
            {"reasons", reasons}};
}

} // namespace warpfit
