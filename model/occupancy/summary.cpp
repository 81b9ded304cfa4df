#include "model/occupancy/summary.h"

#include "model/gpu/catalogue.h"
#include "model/gpu/textbook.h"
#include "model/occupancy/launch_error.h"
#include "model/occupancy/warpgroups.h"
#include "model/scenario/kernel_json.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace warpfit {

const char* resourceKey(SmResource resource)
{
    constexpr std::array keys{"warps", "blocks", "registers", "shared", "barriers", "tmem"};
    return keys[static_cast<std::size_t>(resource)];
}

Text resourceText(SmResource resource)
{
    const std::array names{Text("warp slots"),    Text("block slots"), Text("registers"),
                           Text("shared memory"), Text("barriers"),    Text("tensor memory")};
    return names[static_cast<std::size_t>(resource)];
}

Text limitingResourcesText(const Occupancy& occupancy)
{
    return limitingResourcesText(Gpu(), occupancy);
}

Text limitingResourcesText(const Gpu& gpu, const Occupancy& occupancy)
{
    std::vector<Text> names;
    for (const SmResource resource : everySmResource) {
        if (occupancy.isLimitedBy(resource))
            names.push_back(gpu.textbook && resource == SmResource::Warps ? Text("threads") : resourceText(resource));
    }
    return listText(names);
}

Text wavesText(double waves)
{
    if (waves < 1)
        return Text("{} of a wave",
                    formatPercent(waves < 0.01 ? waves : std::min(std::round(100 * waves), 99.0) / 100));
    const double fromWhole = std::abs(waves - std::round(waves));
    if (waves >= 1000 || fromWhole == 0)
        return plural(static_cast<std::int64_t>(std::ceil(waves)), "{} wave", "{} waves");
    return Text::meaning("with a fraction", "{} waves",
                         formatDecimal(waves, std::max(2, static_cast<int>(std::ceil(-std::log10(fromWhole))))));
}

Text refusalText(const Occupancy& occupancy)
{
    return Text(occupancy.fault == LaunchFault::WarpgroupPool ? phrase("It hangs in setmaxnreg")
                                                              : phrase("Cannot launch"));
}

std::vector<Text> headlineParts(const Gpu& gpu, const Kernel& kernel)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    if (const auto error = explainLaunchError(gpu, kernel))
        return {refusalText(occupancy), error->cause};
    return {plural(occupancy.blocksPerSm, "{} block per SM", "{} blocks per SM"),
            Text("{} occupancy", formatPercent(occupancy.fraction())),
            Text("limited by {}", limitingResourcesText(gpu, occupancy)), wavesText(wavesOf(gpu, kernel, occupancy))};
}

Text headlineText(const Gpu& gpu, const Kernel& kernel)
{
    return joinedText(headlineParts(gpu, kernel), phrase("{} · {}"));
}

Text tensorMemoryNote(const Gpu& gpu, const Kernel& kernel)
{
    if (kernel.tmemColumns == 0 || gpu.tmemColumnsPerSm == 0)
        return {};
    return Text("The limit of tensor memory follows NVIDIA's documentation, and was not measured. A GPU may place "
                "further blocks, which then wait for their columns.");
}

std::vector<Text> occupancyNotes(const Gpu& gpu, const Kernel& kernel)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    std::vector<Text> notes;
    if (gpu.textbook)
        notes.push_back(textbookNote(gpu));
    if (needsSharedOptIn(gpu, kernel))
        notes.emplace_back(phrase("To use more than {} of shared memory, the program must opt in: set "
                                  "cudaFuncAttributeMaxDynamicSharedMemorySize to {}."),
                           formatBytes(gpu.sharedBytesPerBlock), std::to_string(kernel.dynamicSharedBytes));
    if (kernel.staticSharedBytes > gpu.sharedBytesPerBlock && occupancy.launches())
        notes.emplace_back(
            phrase(
                "More than {} of static shared memory compiles only for a target that ends in \"a\", here sm_{}{}a."),
            formatBytes(gpu.sharedBytesPerBlock), gpu.cc.major, gpu.cc.minor);
    if (const int size = kernel.clusterSize(); size > 1 && occupancy.launches()) {
        const bool measured = smGroupSizes(gpu) == gpu.smGroups;
        notes.emplace_back(
            measured
                ? phrase("The GPU holds {} of {} blocks at once. An SM holds at most {} blocks of clusters.")
                : phrase("The GPU holds {} of {} blocks at once, if its groups of SMs are as assumed. An SM holds at "
                         "most {} blocks of clusters."),
            plural(activeClusters(gpu, size, occupancy.blocksPerSm), "{} cluster", "{} clusters"), size,
            gpu.maxClusteredBlocksPerSm);
        if (size > portableClusterSize)
            notes.emplace_back(phrase("For clusters of more than {} blocks, the program must set "
                                      "cudaFuncAttributeNonPortableClusterSizeAllowed."),
                               portableClusterSize);
    }
    if (kernel.cooperative && occupancy.launches())
        notes.emplace_back(phrase("A cooperative launch of this kernel can have at most {}."),
                           blocksText(cooperativeLimit(gpu, kernel, occupancy)));
    if (const Text note = tensorMemoryNote(gpu, kernel); !note.empty())
        notes.push_back(note);
    if (occupancy.launches() && kernel.tmemColumns > 0 &&
        !std::has_single_bit(static_cast<unsigned>(occupancy.block.tmemColumns)))
        notes.emplace_back(
            phrase("One tcgen05.alloc takes a power of two of columns, so {} must be the sum of several."),
            kernel.tmemColumns);
    if (gpu.isMigSlice)
        notes.push_back(migSliceNote());
    if (kernel.spillBytes > 0)
        notes.emplace_back(phrase("Warning: the compiler spills {} of registers to local memory."),
                           formatBytes(kernel.spillBytes));
    else if (kernel.localBytes > 0)
        notes.emplace_back(phrase("Each thread has {} of local memory, for arrays, calls or spilled registers."),
                           formatBytes(*kernel.localBytes));
    if (kernel.maxThreads > 0 && kernel.threadCount() > kernel.maxThreads)
        notes.emplace_back(
            phrase("Warning: its __launch_bounds__ allow {} threads, so CUDA refuses this launch until they "
                   "are raised."),
            kernel.maxThreads);
    if (const Text assumed = assumedDefaultsText(kernel); !assumed.empty())
        notes.push_back(assumed);
    for (const std::string& key : kernel.estimated) {
        if (key == "threads" && kernel.threadCount() == kernel.maxThreads)
            notes.emplace_back(
                phrase("The block size is the most that its __launch_bounds__ allow; a launch may use fewer."));
        else if (!kernel.work || key != "block_us")
            notes.emplace_back(phrase("{} is an estimate."), key);
    }
    if (gpu.unverified.contains("sms") && kernel.grid)
        notes.emplace_back(phrase("The number of waves assumes that this GPU has {}."),
                           plural(gpu.sms, "{} SM", "{} SMs"));
    return notes;
}

Json occupancyToJson(const Gpu& gpu, const Kernel& kernel, const Text::Translate& translate)
{
    const Occupancy occupancy = occupancyOf(gpu, kernel);
    Json limits;
    Json limitedBy = Json::array();
    for (const SmResource resource : everySmResource) {
        if (resource == SmResource::TensorMemory && kernel.tmemColumns == 0)
            continue;
        limits[resourceKey(resource)] = occupancy.limit(resource) == noLimit ? Json() : Json(occupancy.limit(resource));
        if (occupancy.isLimitedBy(resource))
            limitedBy.push_back(resourceKey(resource));
    }
    Json json{{"blocks_per_sm", occupancy.blocksPerSm},
              {"warps_per_sm", occupancy.warpsPerSm()},
              {"occupancy", occupancy.fraction()},
              {"limits", limits},
              {"limited_by", limitedBy}};
    if (kernel.grid)
        json["waves"] = occupancy.launches() ? Json(wavesOf(gpu, kernel, occupancy)) : Json();
    if (kernel.clusterSize() > 1)
        json["active_clusters"] = activeClusters(gpu, kernel.clusterSize(), occupancy.blocksPerSm);
    json["cooperative_limit"] = cooperativeLimit(gpu, kernel, occupancy);
    const auto error = explainLaunchError(gpu, kernel);
    json["launch_error"] = error ? Json(error->message().str(translate)) : Json();
    json["needs_opt_in"] = needsSharedOptIn(gpu, kernel);
    json["notes"] = Json::array();
    for (const Text& note : occupancyNotes(gpu, kernel))
        json["notes"].push_back(note.str(translate));
    return json;
}

} // namespace warpfit
