#include "model/import/assemble.h"

#include "model/base/limits.h"
#include "model/base/utf8.h"
#include "model/import/architecture_choice.h"
#include "model/import/gpu_choice.h"
#include "model/import/kernel_name.h"
#include "model/import/lines.h"
#include "model/import/record_kernel.h"
#include "model/occupancy/launch_error.h"

#include <tuple>
#include <utility>

namespace warpfit::importing {
namespace {

/// One note for all the kernels that it concerns, however many. Repeated launches are named once.
class Concerned {
public:
    void add(const Kernel& kernel, const Text& detail = {})
    {
        constexpr std::size_t mostNamed = 3;
        const std::string name = shortKernelName(kernel.name, 40);
        Text label = detail.empty() ? Text::verbatim(name) : Text("{} ({})", name, detail);
        if (m_seen.insert(label.str()).second && m_named.size() < mostNamed)
            m_named.push_back(std::move(label));
    }

    void note(std::vector<Text>& notes, const char* pattern, const Text& cure = {}) const
    {
        std::vector<Text> names = m_named;
        if (m_seen.size() > m_named.size())
            names.push_back(Text::meaning("kernels at the end of a list", "{} more", m_seen.size() - m_named.size()));
        if (!names.empty())
            notes.push_back(cure.empty() ? Text(pattern, listText(names))
                                         : Text("{} {}", Text(pattern, listText(names)), cure));
    }

private:
    std::vector<Text> m_named;
    std::set<std::string> m_seen;
};

/// A scenario has one GPU, so keep one device's launches.
Device keepOneDevice(ToolReport& report, const ImportOptions& options, Import& import)
{
    std::map<int, int> launches;
    for (const Record& record : report.records)
        ++launches[record.device];
    if (report.gpuOnly) {
        for (const auto& entry : report.devices)
            launches[entry.first] = 0;
    }
    std::vector<Text> numbers;
    for (const auto& entry : launches) {
        import.devices.push_back(entry.first);
        if (numbers.size() < 16)
            numbers.push_back(Text::verbatim(std::to_string(entry.first)));
    }
    const auto busiest = std::ranges::max_element(launches, {}, [](const auto& entry) { return entry.second; });
    const int chosen = options.device.value_or(busiest->first);
    if (!launches.contains(chosen))
        failAt(0, Text("The file has nothing for device {}.", chosen), Text("It has {}.", listText(numbers)));
    if (launches.size() > 1)
        report.notes.emplace_back(phrase("The file has devices {}; device {} is used."), listText(numbers), chosen);
    std::erase_if(report.records, [&](const Record& record) { return record.device != chosen; });
    import.device = chosen;
    return report.devices[chosen];
}

/// A template is compiled again in each file that uses it, and an error is printed again by each rank.
void dropRepeatedBuilds(std::vector<Record>& records)
{
    std::set<std::tuple<std::string, std::optional<int>, std::int64_t, int, int, int>> seen;
    std::erase_if(records, [&](const Record& record) {
        return (record.refusal || (record.architecture && !(record.threads && record.dynamicShared))) &&
               !seen.emplace(record.name, record.regs, record.staticShared.value_or(ByteRange()).low, record.spillBytes,
                             record.refusal.value_or(Refusal()).asked,
                             record.threads ? record.threads->count() : record.maxThreads)
                    .second;
    });
}

/// A summary's row becomes that many launches, where a scenario can hold them.
void listSummedLaunches(ToolReport& report)
{
    std::int64_t launches = 0;
    double nameBytes = 0;
    for (const Record& record : report.records) {
        launches += record.launches;
        nameBytes += static_cast<double>(record.name.size()) * record.launches;
    }
    if (launches == std::ssize(report.records))
        return;
    if (launches > limits::kernels || nameBytes > limits::fileBytes / 4.0) {
        report.notes.emplace_back(
            phrase("This summary has {}, too many to list. Each kernel is listed once, and idle time counts them all."),
            plural(launches, "{} launch", "{} launches"));
        return;
    }
    report.notes.emplace_back(
        phrase("This is a summary: each launch takes its kernel's average time, and their order is not the real one."));
    std::vector<Record> listed;
    listed.reserve(launches);
    for (Record& record : report.records) {
        const int count = std::exchange(record.launches, 1);
        listed.insert(listed.end(), count, record);
    }
    report.records = std::move(listed);
}

void orderByStart(std::vector<Record>& records)
{
    if (!std::ranges::is_sorted(records, {}, &Record::startNs))
        std::ranges::stable_sort(records, {}, &Record::startNs);
    const Nanoseconds firstNs = records.empty() ? 0 : records[0].startNs.value_or(0);
    for (Record& record : records) {
        if (record.startNs)
            *record.startNs -= firstNs;
        if (std::max(record.startNs, record.durationNs) > limits::statedTimeNs)
            failCutShort(0, Text("The times of \"{}\" are over the limit of {}.", shortened(record.name),
                                 formatDuration(limits::statedTimeNs)));
    }
}

/// The tool's own error, and what would mend it on the scenario's GPU.
Text refusalText(const Refusal& refusal, const Kernel& kernel, const Gpu& gpu)
{
    Text cause = Text(
        refusal.resource == Refusal::StaticShared
            ? phrase("Warning: {} did not compile. It has {} B of static shared memory, and the limit was {} B.")
        : refusal.resource == Refusal::DynamicShared
            ? phrase("Warning: {} did not launch. It asks for {} B of shared memory, and the limit was {} B.")
            : phrase("Warning: {} did not launch. It has {} threads per block, and the limit for this kernel was {}."),
        shortKernelName(kernel.name, 40), refusal.asked, refusal.limit);
    const auto error = explainLaunchError(gpu, kernel);
    if (error && error->cure.empty())
        return cause;
    return Text("{} {}", cause, error ? error->cure : Text("It fits on the {}.", gpu.name));
}

/// `gpu` is the one that the file is about.
void addKernels(Import& import, ToolReport& report, const Gpu& gpu)
{
    constexpr int mostRefusalsExplained = 5;
    int refusals = 0;
    Concerned alsoRefused;
    Concerned spilling;
    Concerned rounded;
    Concerned differing;
    Concerned unlinked;
    std::vector<Kernel>& kernels = import.scenario.kernels;
    kernels.reserve(report.records.size());
    for (Record& record : report.records) {
        Kernel& kernel = kernels.emplace_back(statedKernel(record, gpu.cc));
        kernel.name =
            record.name.empty() ? "kernel " + std::to_string(kernels.size()) : demangled(std::move(record.name));
        kernel.launchNs = record.startNs.value_or(0);
        if (settleKernel(kernel, record, gpu))
            rounded.add(kernel);
        if (const auto stated = toolBlocksPerSm(record.limits)) {
            if (const int blocks = occupancyOf(gpu, kernel).blocksPerSm; blocks != *stated)
                differing.add(kernel,
                              Text::meaning("the profiler's count, and the model's", "{}, not {}", *stated, blocks));
        }
        if (record.refusal && ++refusals <= mostRefusalsExplained)
            import.notes.push_back(refusalText(*record.refusal, kernel, import.scenario.gpu));
        else if (record.refusal)
            alsoRefused.add(kernel);
        if (record.isUnlinked)
            unlinked.add(kernel);
        if (kernel.spillBytes > 0)
            spilling.add(kernel, Text::verbatim(formatBytes(kernel.spillBytes)));
        kernel.recorded = recordedTimeOf(record);
        if (record.durationNs)
            estimateBlockTime(kernel, *record.durationNs, gpu);
        if (!kernel.estimated.contains("block_us"))
            kernel.missing.insert("block_us");
        else if (record.loads)
            kernel.work = workFromProfile(gpu, kernel, *record.durationNs, *record.loads);
        import.launchCounts.push_back(record.launches);
        import.durationsNs.push_back(record.durationNs.value_or(0));
    }
    unlinked.note(import.notes,
                  phrase("Warning: this code is not yet linked for the device, so the figures of {} can leave out "
                         "called functions and the shared memory of templates. Use the linked program."));
    alsoRefused.note(import.notes, phrase("Warning: the file has the same kind of error for {}."));
    spilling.note(import.notes, phrase("Warning: registers spill to local memory in {}."));
    rounded.note(import.notes,
                 phrase("The tool rounds shared memory, and the exact size could change the blocks per SM of {}."),
                 report.exactSizes);
    differing.note(import.notes, phrase("Warning: Nsight Compute has other blocks per SM for {}. Check the GPU."));
    if (std::ranges::any_of(kernels, [](const Kernel& kernel) { return kernel.work.has_value(); }))
        import.notes.emplace_back(
            phrase("Each block's work is estimated from the profile's throughput figures on the {}, so "
                   "times follow occupancy and overlap."),
            gpu.name);
    if (std::ranges::any_of(kernels,
                            [](const Kernel& kernel) { return !kernel.work && kernel.estimated.contains("block_us"); }))
        import.notes.emplace_back(
            phrase("Block times are estimates: each kernel's duration, divided among its waves on the {}."), gpu.name);
}

/// Output would replace such bytes, and two names could become one.
void requireUtf8(const std::string& name)
{
    if (!hasSpoiltByte(name) || !firstLineNotUtf8(name))
        return;
    std::string shown = name;
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
    failAt(0, Text("The name \"{}\" is not UTF-8 text.", shortened(shown)),
           Text("Save the file as UTF-8; in a spreadsheet, as \"CSV UTF-8\"."));
}

} // namespace

Import assemble(ToolReport report, const ImportOptions& options)
{
    if (report.records.empty() && !report.gpuOnly)
        failAt(0, Text("This {} has no kernels.", report.format),
               Text("Check that the program launches some, and that the tool recorded the GPU's activity."));
    Import import{.format = report.format,
                  .copies = report.copies,
                  .statesSpills = report.statesSpills,
                  .isTriton = report.isTriton,
                  .isPtxasLog = report.isPtxasLog};
    Device device = keepOneDevice(report, options, import);
    const auto architecture = keepOneArchitecture(report, options.gpu);
    if (architecture) {
        import.architecture = architecture->str();
        device.cc = architecture->cc;
    }
    requireUtf8(device.name);
    for (const Record& record : report.records)
        requireUtf8(record.name);
    dropRepeatedBuilds(report.records);
    orderByStart(report.records);
    const Result<GpuChoice> own = chooseGpu(device, report.records, options.translate);
    listSummedLaunches(report);
    import.notes = std::move(report.notes);

    if (!own && !options.gpu)
        throw Error(own.error());
    // Times belong to the GPU that was profiled, even in a scenario for another.
    const bool keepOwn =
        !options.gpu || (own && !architecture && !own->assumed && (own->settled || own->gpu.cc != options.gpu->cc));
    const Gpu& source = keepOwn ? own->gpu : *options.gpu;
    import.scenario.gpu = options.gpu.value_or(source);
    import.gpuAssumed = !options.gpu && own->assumed;
    import.gpuSettled = own && own->settled && !own->assumed;
    if (!options.gpu && !own->note.empty())
        import.notes.push_back(own->note);
    else if (report.gpuOnly && options.gpu && (!own || own->gpu != *options.gpu))
        import.notes.emplace_back(phrase("The file's own GPU is not used, since the {} was chosen."),
                                  options.gpu->name);
    else if (source.cc != import.scenario.gpu.cc && !report.gpuOnly)
        import.notes.emplace_back(phrase("The profile is from the {}; code for the {} may take other registers."),
                                  source.name, import.scenario.gpu.name);
    if (import.gpuAssumed)
        import.scenario.note = own->note.str(options.translate);

    import.hasUnlinkedCode = std::ranges::any_of(report.records, &Record::isUnlinked);
    addKernels(import, report, source);
    if (std::ranges::any_of(import.durationsNs, [](Nanoseconds timeNs) { return timeNs > 0; }))
        import.profiledGpu = source;
    import.idle = rankByIdleTime(source, import.scenario.kernels, import.durationsNs, import.launchCounts);
    if (import.copies > 0)
        import.notes.emplace_back(phrase("Left out: {}."), plural(import.copies, "{} memory copy", "{} memory copies"));
    return import;
}

} // namespace warpfit::importing
