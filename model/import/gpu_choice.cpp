#include "model/import/gpu_choice.h"

#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_search.h"
#include "model/import/record_kernel.h"
#include "model/occupancy/occupancy.h"

#include <cmath>
#include <span>

namespace warpfit::importing {
namespace {

/// Nsight Compute prints waves to two places.
constexpr double wavesRounding = 0.00501;

std::span<const Record> firstRecords(const std::vector<Record>& records)
{
    constexpr std::size_t enough = 200;
    return std::span(records).first(std::min(records.size(), enough));
}

bool hasRefusedLimit(const Gpu& gpu, const Refusal& refusal)
{
    return refusal.resource == Refusal::Threads || refusal.limit == gpu.maxSharedBytesPerBlock() ||
           (refusal.resource == Refusal::StaticShared && refusal.limit == gpu.sharedBytesPerBlock);
}

/// How many of the first launches contradict the GPU: they could not run on it, or the tool's own figures differ.
int misfits(const Gpu& gpu, const std::vector<Record>& records)
{
    int count = 0;
    for (const Record& record : firstRecords(records)) {
        if (record.refusal) {
            count += hasRefusedLimit(gpu, *record.refusal) ? 0 : 2;
            continue;
        }
        const Kernel kernel = statedKernel(record, gpu.cc);
        const Occupancy occupancy = occupancyOf(gpu, kernel);
        const ToolLimits& limits = record.limits;
        const auto differs = [&](const std::optional<int>& stated, SmResource resource) {
            return stated && record.threads && *stated != occupancy.limit(resource);
        };
        if (!occupancy.launches() || differs(limits.blocks, SmResource::Blocks) ||
            differs(limits.warps, SmResource::Warps))
            count += 2;
        else if (limits.sms.value_or(gpu.sms) != gpu.sms ||
                 (limits.waves && record.grid &&
                  std::abs(*limits.waves - wavesOf(gpu, kernel, occupancy)) > wavesRounding))
            ++count;
    }
    return count;
}

/// The preferred one unless another preset fits the launches better.
Gpu bestFitting(Gpu preferred, bool sameCapability, const std::vector<Record>& records)
{
    int fewest = misfits(preferred, records);
    const auto consider = [&](const Gpu& gpu) {
        if (fewest == 0 || (sameCapability && gpu.cc != preferred.cc) || gpu.id.starts_with("sm_") || gpu.isMigSlice)
            return;
        if (const int count = misfits(gpu, records); count < fewest) {
            fewest = count;
            preferred = gpu;
        }
    };
    // Among equals, an architecture's typical product is the best guess.
    for (const Gpu& gpu : gpuCatalogue()) {
        if (fewest > 0)
            consider(findGpu(gpu.cc.str()).value_or(gpu));
    }
    std::ranges::for_each(gpuCatalogue(), consider);
    return preferred;
}

struct SmRange {
    int fewest = 1;
    int most = limits::sms;
};

/// The SM counts that agree with the tool's waves, or with its figures per SM. Nothing where they set no bound, or
/// contradict each other.
std::optional<SmRange> impliedSms(const GpuChoice& choice, const std::vector<Record>& records)
{
    double fewest = 1;
    double most = limits::sms + 1;
    const Record* largest = nullptr;
    for (const Record& record : firstRecords(records)) {
        if (record.limits.sms && (!largest || record.grid->count() > largest->grid->count()))
            largest = &record;
        const auto& waves = record.limits.waves;
        const Kernel kernel = statedKernel(record, choice.gpu.cc);
        const bool calculable = !choice.assumed && kernel.missing.empty();
        const int blocks =
            toolBlocksPerSm(record.limits).value_or(calculable ? occupancyOf(choice.gpu, kernel).blocksPerSm : 0);
        if (!waves || !record.grid || blocks == 0 || kernel.clusterSize() > 1)
            continue;
        const double smWaves = ratio(record.grid->count(), blocks);
        fewest = std::max(fewest, std::ceil(smWaves / (*waves + wavesRounding)));
        if (*waves > wavesRounding)
            most = std::min(most, std::floor(smWaves / (*waves - wavesRounding)));
    }
    if (largest)
        return SmRange{*largest->limits.sms, *largest->limits.sms};
    if (fewest > most || most > limits::sms)
        return std::nullopt;
    return SmRange{static_cast<int>(fewest), static_cast<int>(most)};
}

/// A capability with no preset runs the code of the one below it in its generation.
Result<Gpu> typicalGpu(ComputeCapability cc)
{
    for (int minor = cc.minor; minor >= 0; --minor) {
        if (auto gpu = findGpu(ComputeCapability{cc.major, minor}.str()))
            return gpu;
    }
    return failure({"",
                    Text(cc < oldestPreset() ? phrase("Compute capability {} is older than any preset.")
                                             : phrase("There is no preset for compute capability {}."),
                         cc.str()),
                    Text("Choose a GPU to stand in for it (--gpu on the command line).")});
}

Gpu withDeviceFigures(Gpu gpu, const Device& device, bool isProduct)
{
    if (!isProduct && !device.name.empty())
        gpu.name = shortened(device.name);
    const auto take = [&](auto& limit, const auto& stated, const char* key) {
        if (stated && limit != *stated) {
            limit = *stated;
            gpu.unverified.erase(key);
        }
    };
    take(gpu.sms, device.sms, "sms");
    take(gpu.copyEngines, device.copyEngines, "async_copy_engines");
    take(gpu.memoryGbPerS, device.memoryGbPerS, "mem_bandwidth_gb_s");
    if (device.isIntegrated && !isProduct)
        gpu.unverified.insert("mem_bandwidth_gb_s");
    return gpu;
}

Gpu markedAssumed(Gpu gpu, const Text::Translate& translate)
{
    gpu.name = Text("{} (assumed)", gpu.name).str(translate);
    return gpu;
}

GpuChoice assumeGpu(const Device& device, const std::vector<Record>& records, const Text::Translate& translate)
{
    const std::optional<Gpu> nearest = nearestGpu(device.name);
    const auto cc = nearest ? std::optional(nearest->cc) : std::nullopt;
    const Gpu gpu = bestFitting(nearest.value_or(findGpu("a100").value()), cc.has_value(), records);
    const bool fitted = !records.empty() && records[0].limits.blocks && misfits(gpu, records) == 0;
    const bool byLimit =
        !records.empty() && records[0].refusal && records[0].refusal->limit == gpu.maxSharedBytesPerBlock();
    const Text why = cc                    ? Text("\"{}\" is not a preset, and its name suggests compute capability {}",
                                                  shortened(device.name), cc->str())
                     : device.name.empty() ? Text("The file states no architecture")
                                           : Text("\"{}\" is not a preset", shortened(device.name));
    return {markedAssumed(withDeviceFigures(gpu, device, true), translate), true, false,
            Text(fitted    ? phrase("{}, so the {}, which fits its block limits and waves, is assumed.")
                 : byLimit ? phrase("{}, so the {}, which has that limit, is assumed.")
                           : phrase("{}, so the {} with {} SMs is assumed."),
                 why, gpu.name, device.sms.value_or(gpu.sms))};
}

Result<GpuChoice> chooseByDevice(const Device& device, const std::vector<Record>& records,
                                 const Text::Translate& translate)
{
    const Gpu* product = presetNamed(device.name);
    // "RTX 4060 ..." may go on to "Laptop GPU".
    if (product != nullptr && !device.cc && device.name.ends_with("..."))
        return GpuChoice{markedAssumed(*product, translate), true, false,
                         Text("The name \"{}\" is cut short, so the {} is assumed. nvidia-smi -L prints it whole.",
                              shortened(device.name), product->name)};
    if (product != nullptr && device.cc.value_or(product->cc) == product->cc)
        return GpuChoice{withDeviceFigures(*product, device, device.sms.value_or(product->sms) == product->sms), false,
                         true};
    if (!device.cc)
        return assumeGpu(device, records, translate);
    return typicalGpu(*device.cc).map([&](const Gpu& typical) -> GpuChoice {
        const Text nearest =
            typical.cc == *device.cc
                ? Text()
                : Text("There is no preset for compute capability {}, so the limits of {} are assumed.",
                       device.cc->str(), typical.cc.str());
        if (!device.sms) {
            const Gpu gpu = bestFitting(typical, true, records);
            return {gpu, !nearest.empty(), false,
                    nearest.empty()
                        ? Text("The file gives the architecture but not the product, so the {} with {} stands in.",
                               gpu.name, plural(gpu.sms, "{} SM", "{} SMs"))
                        : nearest};
        }
        const auto sameSize = [&](const Gpu& gpu) {
            return gpu.cc == typical.cc && gpu.sms == device.sms && !gpu.isMigSlice;
        };
        const auto twin = std::ranges::find_if(gpuCatalogue(), sameSize);
        const Gpu& base = sameSize(typical) || twin == gpuCatalogue().end() ? typical : *twin;
        Gpu gpu = withDeviceFigures(base, device, false);
        if (device.name.empty() && !sameSize(base))
            gpu.name = Text("{} GPU with {}", Architecture{*device.cc}.str(), plural(gpu.sms, "{} SM", "{} SMs"))
                           .str(translate);
        return {gpu, !nearest.empty(), true, nearest};
    });
}

} // namespace

Result<GpuChoice> chooseGpu(const Device& device, const std::vector<Record>& records, const Text::Translate& translate)
{
    Result<GpuChoice> choice = chooseByDevice(device, records, translate);
    const auto range = choice && !device.sms ? impliedSms(*choice, records) : std::nullopt;
    if (!range)
        return choice;
    const bool exact = range->fewest == range->most;
    const bool agrees = choice->gpu.sms >= range->fewest && choice->gpu.sms <= range->most;
    if (agrees && (choice->settled || !exact))
        return choice;
    Device counted = device;
    // SMs come in pairs on most chips.
    counted.sms = std::clamp((range->fewest + range->most + 2) / 4 * 2, range->fewest, range->most);
    const Text derived = exact
                             ? Text("The file has no SM count, but its launches show that there are {}.", *counted.sms)
                             : Text("The file has no SM count. Its waves fit {} to {}, and {} are assumed.",
                                    range->fewest, plural(range->most, "{} SM", "{} SMs"), *counted.sms);
    return chooseByDevice(counted, records, translate).map([&](GpuChoice sized) {
        sized.settled = sized.settled && exact;
        sized.note = sized.note.empty() ? derived : Text("{} {}", derived, sized.note);
        return sized;
    });
}

} // namespace warpfit::importing
