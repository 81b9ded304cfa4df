#include "model/import/combine.h"

#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/import/assemble.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/recorded_time.h"

#include <nlohmann/json.hpp>

namespace warpfit::importing {
namespace {

/// One file, read alone.
struct Part {
    const NamedReport* file = nullptr;
    Import import;
    std::set<Architecture> architectures;

    bool suits(const Gpu& gpu) const
    {
        if (!architectures.empty())
            return std::ranges::any_of(architectures, [&](const Architecture& code) { return code.runsOn(gpu.cc); });
        const Gpu& own = import.scenario.gpu;
        return import.gpuAssumed || (own.cc == gpu.cc && (!import.gpuSettled || own.sms == gpu.sms));
    }

    Text madeFor() const
    {
        const Gpu& gpu = import.scenario.gpu;
        return import.gpuSettled
                   ? Text("{} is for the {} with {}", file->name, gpu.name, plural(gpu.sms, "{} SM", "{} SMs"))
                   : Text("{} is for {}", file->name,
                          architectures.empty() ? Architecture{gpu.cc}.str() : import.architecture);
    }
};

Import assembleAlone(const NamedReport& file, ImportOptions options)
{
    // A build log has no devices to choose among.
    if (file.report.devices.empty() &&
        std::ranges::none_of(file.report.records, [](const Record& record) { return record.startNs.has_value(); }))
        options.device.reset();
    return orThrow(catchError([&] { return assemble(file.report, options); }), file.name);
}

/// The GPU that some file states most exactly, among those that suit every file. That file is null where only an
/// older architecture of the build logs does.
std::pair<Gpu, const Part*> commonGpu(const std::vector<Part>& parts)
{
    std::vector<std::pair<Gpu, const Part*>> candidates;
    const auto offer = [&](const auto& wanted) {
        for (const Part& part : parts) {
            if (wanted(part.import))
                candidates.emplace_back(part.import.scenario.gpu, &part);
        }
    };
    offer([](const Import& import) { return import.gpuSettled; });
    offer([](const Import& import) { return !import.gpuSettled && !import.gpuAssumed; });
    std::set<Architecture, std::greater<>> newestFirst;
    for (const Part& part : parts)
        newestFirst.insert(part.architectures.begin(), part.architectures.end());
    for (const Architecture& code : newestFirst) {
        if (const auto typical = findGpu(code.cc.str()))
            candidates.emplace_back(*typical, nullptr);
    }
    offer([](const Import& import) { return import.gpuAssumed; });
    for (const auto& candidate : candidates) {
        if (std::ranges::all_of(parts, [&](const Part& part) { return part.suits(candidate.first); }))
            return candidate;
    }
    std::vector<Text> claims;
    const auto& [first, owner] = candidates[0];
    if (owner != nullptr)
        claims.push_back(owner->madeFor());
    const Gpu& gpu = first;
    claims.push_back(std::ranges::find_if(parts, [&](const Part& part) { return !part.suits(gpu); })->madeFor());
    failAt(0,
           claims.size() == 1 ? Text("A scenario has one GPU, but {}.", claims[0])
                              : Text("A scenario has one GPU, but {} and {}.", claims[0], claims[1]),
           Text("Import them one at a time, or choose one GPU for all (--gpu on the command line)."));
}

/// When its last launch ends, where each stream runs those without start times in turn.
Nanoseconds profileEndNs(const Import& import)
{
    std::map<int, Nanoseconds> streamEndNs;
    Nanoseconds endNs = 0;
    for (std::size_t i = 0; i < import.durationsNs.size() && endNs <= limits::statedTimeNs; ++i) {
        const Kernel& kernel = import.scenario.kernels[i];
        Nanoseconds& streamNs = streamEndNs[kernel.stream];
        streamNs = hasRecordedStart(kernel) ? kernel.recorded->toNs
                                            : std::max(streamNs, kernel.launchNs) + import.durationsNs[i];
        endNs = std::max(endNs, streamNs);
    }
    return endNs;
}

void joinKernels(Import& all, std::vector<Part>& parts)
{
    std::vector<Kernel>& kernels = all.scenario.kernels;
    std::map<std::tuple<std::string, std::string, int, int>, std::size_t> compiled;
    int repeats = 0;
    int profiles = 0;
    Nanoseconds startNs = 0;
    for (Part& part : parts) {
        Import& import = part.import;
        const Nanoseconds lengthNs = profileEndNs(import);
        if (startNs + lengthNs > limits::statedTimeNs)
            failAt(0, Text("Together, the profiles are over the limit of {}.", formatDuration(limits::statedTimeNs)),
                   Text("Import them one at a time."));
        for (std::size_t i = 0; i < import.durationsNs.size(); ++i) {
            Kernel& kernel = import.scenario.kernels[i];
            if (kernel.name == "kernel " + std::to_string(i + 1)) {
                kernel.name = "kernel " + std::to_string(kernels.size() + 1);
            } else if ((kernel.missing.contains("threads") || kernel.missing.contains("dynamic_smem")) &&
                       !import.profiledGpu) {
                const auto [known, isNew] = compiled.try_emplace(
                    {kernel.name, kernel.target, kernel.regs, kernel.staticSharedBytes}, kernels.size());
                if (!isNew) {
                    // Not every tool tells these two.
                    Kernel& first = kernels[known->second];
                    first.barriers = std::max(first.barriers, kernel.barriers);
                    first.spillBytes = std::max(first.spillBytes, kernel.spillBytes);
                    ++repeats;
                    continue;
                }
            }
            requireRoomForKernel(kernels.size());
            shiftInTime(kernel, import.profiledGpu ? startNs : 0);
            kernels.push_back(std::move(kernel));
            all.durationsNs.push_back(import.durationsNs[i]);
            all.launchCounts.push_back(import.launchCounts[i]);
        }
        startNs += lengthNs;
        if (import.profiledGpu)
            all.profiledGpu =
                ++profiles == 1 || all.profiledGpu == import.profiledGpu ? *import.profiledGpu : all.scenario.gpu;
    }
    if (repeats > 0)
        all.notes.emplace_back(phrase("Listed once: {} that several files compile alike."),
                               plural(repeats, "{} kernel", "{} kernels"));
    if (profiles > 1)
        all.notes.emplace_back(phrase("Each profile starts when the one before it ends."));
}

/// A note that not every file has starts with its file's name.
void joinNotes(Import& all, const std::vector<Part>& parts)
{
    std::map<std::string, std::size_t> files;
    for (const Part& part : parts) {
        for (const Text& note : part.import.notes)
            ++files[note.str()];
    }
    for (const Part& part : parts) {
        for (const Text& note : part.import.notes) {
            if (files[note.str()] < parts.size())
                all.notes.emplace_back(phrase("{}: {}"), part.file->name, note);
            else if (&part == parts.data())
                all.notes.push_back(note);
        }
    }
}

} // namespace

Import combine(const std::vector<NamedReport>& files, const ImportOptions& options)
{
    std::vector<Part> parts;
    for (const NamedReport& file : files) {
        Part& part = parts.emplace_back(Part{&file, assembleAlone(file, options)});
        for (const Record& record : file.report.records) {
            if (record.architecture)
                part.architectures.insert(*record.architecture);
        }
    }
    Import all{.scenario = {.gpu = parts[0].import.scenario.gpu}};
    if (!options.gpu) {
        const auto [gpu, owner] = commonGpu(parts);
        ImportOptions chosen = options;
        chosen.gpu = all.scenario.gpu = gpu;
        for (Part& part : parts) {
            if (&part != owner)
                part.import = assembleAlone(*part.file, chosen);
        }
        if (owner == nullptr) {
            all.notes.emplace_back(phrase("The {} stands in, since every file has code that it runs."), gpu.name);
        } else {
            all.gpuAssumed = owner->import.gpuAssumed;
            all.gpuSettled = owner->import.gpuSettled;
            all.scenario.note = owner->import.scenario.note;
        }
    }

    std::set<std::string> seenFormats;
    std::vector<Text> formats;
    std::set<std::string> architectures;
    for (const Part& part : parts) {
        const Import& import = part.import;
        if (seenFormats.insert(import.format.str()).second)
            formats.push_back(import.format);
        if (!import.scenario.kernels.empty())
            architectures.insert(import.architecture);
        if (import.devices.size() > all.devices.size()) {
            all.devices = import.devices;
            all.device = import.device;
        }
        all.copies += import.copies;
        all.hasUnlinkedCode |= import.hasUnlinkedCode;
    }
    all.format = Text("{} ({})", plural(countOf(parts), "{} file", "{} files"), joinedText(formats, phrase("{}; {}")));
    all.architecture = architectures.size() == 1 ? *architectures.begin() : "";
    all.statesSpills = std::ranges::all_of(
        parts, [](const Part& part) { return part.import.statesSpills || part.import.scenario.kernels.empty(); });
    joinNotes(all, parts);
    joinKernels(all, parts);
    all.idle = rankByIdleTime(all.profiledGpu.value_or(all.scenario.gpu), all.scenario.kernels, all.durationsNs,
                              all.launchCounts);
    return all;
}

} // namespace warpfit::importing
