#include "model/import/kernel_table.h"

#include "model/gpu/catalogue.h"
#include "model/import/distinct_names.h"
#include "model/import/import_json.h"
#include "model/import/kernel_name.h"
#include "model/import/lines.h"
#include "model/import/record_kernel.h"
#include "model/import/replay_fit.h"
#include "model/occupancy/summary.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/recorded_time.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

std::string nameInTable(const Kernel& kernel, const DistinctNames* names)
{
    return names != nullptr ? names->of(kernel) : shortKernelName(kernel.name, tableNameBytes);
}

/// One kernel's launches may differ in their grids and shared memory, and so in what limits them.
Text limitOfLaunchesText(const Gpu& gpu, const std::vector<Kernel>& kernels, const Kernel& longest)
{
    std::map<std::string, std::pair<int, Text>> launchesByLimit;
    for (const Kernel& kernel : kernels) {
        if (const auto prediction = kernel.name == longest.name ? predictAlone(gpu, kernel) : std::nullopt) {
            const Text limit = briefLimitText(gpu, *prediction);
            ++launchesByLimit.try_emplace(limit.str(), 0, limit).first->second.first;
        }
    }
    if (const auto prediction = predictAlone(gpu, longest); prediction && launchesByLimit.size() == 1)
        return limitText(gpu, *prediction);
    std::vector<std::pair<int, Text>> counted;
    for (const auto& entry : launchesByLimit)
        counted.push_back(entry.second);
    std::ranges::stable_sort(counted, std::greater(), &std::pair<int, Text>::first);
    std::vector<Text> parts;
    for (const auto& [launches, limit] : counted)
        parts.emplace_back(phrase("{} ({})"), limit, plural(launches, "{} launch", "{} launches"));
    return parts.empty() ? Text() : Text("limited by {}", listText(parts));
}

Text figureCell(const Kernel& kernel, const std::string& key, const std::string& figure)
{
    return Text::verbatim(kernel.missing.contains(key) ? "?" : kernel.estimated.contains(key) ? "~" + figure : figure);
}

/// Registers or shared memory that were supplied change the waves that the duration is divided among.
void refreshBlockTime(Kernel& kernel, const Import& import, int index)
{
    if (import.profiledGpu && kernel.estimated.contains("block_us"))
        importing::estimateBlockTime(kernel, import.durationsNs[index], *import.profiledGpu);
}

/// Whether the kernels, in ascending order, have others of the profile between them.
bool leavesGapsInProfile(const Import& import, const std::vector<int>& kernels)
{
    return !kernels.empty() && kernels.back() - kernels.front() >= countOf(kernels) &&
           !measuredTimeline(import.scenario.kernels).empty();
}

} // namespace

Text importHeadline(const Import& import)
{
    const Gpu& gpu = import.scenario.gpu;
    if (import.scenario.kernels.empty())
        return Text("{}: {}, compute capability {}, {}", import.format, gpu.name, gpu.cc.str(),
                    plural(gpu.sms, "{} SM", "{} SMs"));
    const Text kernels = plural(countOf(import.scenario.kernels), "{} kernel", "{} kernels");
    return import.architecture.empty()
               ? Text("{}: {}, on {}", import.format, kernels, gpuTitle(gpu))
               : Text("{}: {} for {}, on {}", import.format, kernels, import.architecture, gpuTitle(gpu));
}

std::vector<Text> kernelHeadings()
{
    return {Text("kernel"),
            Text("grid"),
            Text("threads"),
            Text("registers"),
            Text::meaning("shared memory", "static"),
            Text::meaning("shared memory", "dynamic"),
            Text("blocks per SM"),
            Text("limited by")};
}

std::vector<Text> kernelCells(const Gpu& gpu, const Kernel& kernel, const DistinctNames* names)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    const bool known = !kernel.missing.contains("threads") && !kernel.missing.contains("regs");
    // Too much shared memory is too much for a block of any size.
    const bool refused = !occupancy.launches() && (known || occupancy.limit(SmResource::Shared) == 0 ||
                                                   occupancy.fault == LaunchFault::ThreadsPerBlock);
    const std::string name = nameInTable(kernel, names);
    return {kernel.spillBytes > 0 ? Text("{} (spills)", name) : Text::verbatim(name),
            figureCell(kernel, "grid", formatCount(gridBlocks(gpu, kernel, occupancy))),
            figureCell(kernel, "threads", formatCount(kernel.threadCount())),
            figureCell(kernel, "regs", formatCount(kernel.regs)),
            figureCell(kernel, "static_smem", formatBytes(kernel.staticSharedBytes)),
            figureCell(kernel, "dynamic_smem", formatBytes(kernel.dynamicSharedBytes)),
            known || refused ? Text("{}", occupancy.blocksPerSm) : Text::verbatim("?"),
            refused ? Text("cannot launch")
            : known ? limitingResourcesText(occupancy)
                    : Text()};
}

std::vector<Text> timeHeadings()
{
    return {Text("kernel"), Text("launches"), Text("time"), Text::meaning("of the total time", "share"), Text()};
}

std::vector<Text> timeCells(const KernelTime& time, const Import& import, const DistinctNames* names)
{
    const std::vector<Kernel>& kernels = import.scenario.kernels;
    const Gpu& gpu = import.profiledGpu ? *import.profiledGpu : import.scenario.gpu;
    std::vector<Text> remarks;
    if (kernels[time.kernel].work)
        remarks.push_back(limitOfLaunchesText(gpu, kernels, kernels[time.kernel]));
    if (time.neighbour >= 0)
        remarks.emplace_back(phrase("ran beside {}"), nameInTable(kernels[time.neighbour], names));
    return {Text::verbatim(nameInTable(kernels[time.kernel], names)), Text("{}", time.launches),
            Text::verbatim(formatTotalTime(time.timeNs)), Text::verbatim(formatPercent(time.share)),
            joinedText(remarks, phrase("{}; {}"))};
}

std::vector<Text> idleHeadings()
{
    return {Text("kernel"), Text("launches"), Text("time"), Text("idle"), Text("idle SM time"), Text("cause")};
}

std::vector<Text> idleCells(const IdleTime& idle, const Kernel& kernel, const DistinctNames* names)
{
    return {Text::verbatim(nameInTable(kernel, names)),       Text("{}", idle.launches),
            Text::verbatim(formatTotalTime(idle.durationNs)), Text::verbatim(formatPercent(idle.idleShare)),
            Text::verbatim(formatTotalTime(idle.idleSmNs)),   idle.explanation};
}

std::vector<std::string> missingKeys(const std::vector<Kernel>& kernels)
{
    std::set<std::string> missing;
    for (const Kernel& kernel : kernels)
        missing.insert(kernel.missing.begin(), kernel.missing.end());
    std::vector<std::string> keys = kernelKeys();
    std::erase_if(keys, [&](const std::string& key) { return !missing.contains(key); });
    return keys;
}

bool nameMatches(std::string_view name, std::string_view search)
{
    const std::string lower = lowerCase(withHalfWidthCharacters(name));
    const std::string words = withHalfWidthCharacters(search);
    return std::ranges::all_of(splitList(words, " "),
                               [&](std::string_view word) { return importing::contains(lower, lowerCase(word)); });
}

Result<Scenario> pickedScenario(const Import& import, std::vector<int> kernels, const Json& supplied)
{
    const Scenario& all = import.scenario;
    Scenario scenario{
        .name = all.name, .note = all.note, .gpu = all.gpu, .costs = all.costs, .connections = all.connections};
    std::ranges::sort(kernels);
    if (!kernels.empty() && (kernels.front() < 0 || kernels.back() >= countOf(all.kernels)))
        return failure({"", Text("The import has no such kernel."), Text("Count its kernels from 0.")});
    if (leavesGapsInProfile(import, kernels))
        markAsPartOfProfile(scenario);
    // Of several files, a later one's kernel can have an earlier time.
    Nanoseconds firstNs = never;
    for (const int index : kernels)
        firstNs = std::min(firstNs, all.kernels[index].launchNs);
    for (const int index : kernels) {
        Result<Kernel> kernel = withSupplied(all.kernels[index], supplied);
        if (!kernel)
            return failure(kernel.error());
        if (!supplied.empty())
            refreshBlockTime(*kernel, import, index);
        shiftInTime(*kernel, -firstNs);
        scenario.kernels.push_back(*std::move(kernel));
    }
    if (import.profiledGpu && (!supplied.empty() || kernels.size() != all.kernels.size()))
        importing::fitReplay(scenario, *import.profiledGpu);
    return withDistinctNames(std::move(scenario));
}

void refreshEstimates(Import& import)
{
    std::vector<Kernel>& kernels = import.scenario.kernels;
    for (int index = 0; index < countOf(kernels); ++index)
        refreshBlockTime(kernels[index], import, index);
    importing::fitReplay(import);
    import.idle = rankByIdleTime(import.profiledGpu.value_or(import.scenario.gpu), kernels, import.durationsNs,
                                 import.launchCounts);
}

void keepKernels(Import& import, const std::function<bool(const Kernel&)>& keep)
{
    std::vector<int> kept;
    for (int index = 0; index < countOf(import.scenario.kernels); ++index) {
        if (keep(import.scenario.kernels[index]))
            kept.push_back(index);
    }
    if (leavesGapsInProfile(import, kept))
        markAsPartOfProfile(import.scenario);
    std::vector<Kernel> kernels;
    std::vector<Nanoseconds> durationsNs;
    std::vector<int> launchCounts;
    std::vector<int> newIndex(import.scenario.kernels.size(), -1);
    for (const int index : kept) {
        newIndex[index] = countOf(kernels);
        kernels.push_back(std::move(import.scenario.kernels[index]));
        durationsNs.push_back(import.durationsNs[index]);
        launchCounts.push_back(import.launchCounts.empty() ? 1 : import.launchCounts[index]);
    }
    for (IdleTime& idle : import.idle)
        idle.kernel = newIndex[idle.kernel];
    std::erase_if(import.idle, [](const IdleTime& idle) { return idle.kernel < 0; });
    import.scenario.kernels = std::move(kernels);
    import.durationsNs = std::move(durationsNs);
    import.launchCounts = std::move(launchCounts);
    importing::fitReplay(import);
}

} // namespace warpfit
