// Chooses the parts of a binary that the GPU would run, and says what is left out.

#include "model/base/limits.h"
#include "model/base/pause.h"
#include "model/import/binary/cubin.h"
#include "model/import/binary/fat_binary.h"
#include "model/import/formats.h"
#include "model/import/lines.h"

#include <numeric>

namespace warpfit::importing {
namespace {

using ImageForm = CodeImage::Form;

constexpr std::uint64_t mostUnpackedBytes = 32ULL * kib * kib * kib;
constexpr std::uint64_t mostCompiledPtxBytes = 8ULL * kib * kib;

bool isMachineCodeFor(const CodeImage& image, const std::optional<Gpu>& gpu)
{
    return image.form == ImageForm::Cubin && (!gpu || !image.architecture || image.architecture->runsOn(gpu->cc));
}

/// The driver compiles plain PTX for any later GPU.
bool isPtxFor(const CodeImage& image, const std::optional<Gpu>& gpu)
{
    return image.form == ImageForm::Ptx &&
           (!gpu || (image.architecture->suffix == 0 ? image.architecture->cc <= gpu->cc
                                                     : image.architecture->runsOn(gpu->cc)));
}

/// The newest PTX of each fat binary that has no machine code for the GPU.
std::vector<CodeImage> neededPtx(const std::vector<CodeImage>& images, const std::optional<Gpu>& gpu)
{
    std::map<int, CodeImage> newest;
    for (const CodeImage& image : images) {
        if (isPtxFor(image, gpu)) {
            CodeImage& known = newest.try_emplace(image.fatBinary, image).first->second;
            known = image.architecture > known.architecture ? image : known;
        }
    }
    for (const CodeImage& image : images) {
        if (isMachineCodeFor(image, gpu))
            newest.erase(image.fatBinary);
    }
    std::vector<CodeImage> needed;
    needed.reserve(newest.size());
    for (const auto& entry : newest)
        needed.push_back(entry.second);
    return needed;
}

std::uint64_t unpackedBytesOf(const std::vector<CodeImage>& images)
{
    return std::transform_reduce(
        images.begin(), images.end(), std::uint64_t{0}, std::plus(),
        [](const CodeImage& image) { return std::min<std::uint64_t>(image.unpackedBytes, limits::fileBytes); });
}

Result<std::vector<Record>> compiledPtx(const BinaryFile& file, const std::vector<CodeImage>& images,
                                        const ImportOptions& options)
{
    if (!options.assemble)
        return failure({"", Text("The library starts no compiler.")});
    if (unpackedBytesOf(images) > mostCompiledPtxBytes)
        return failure({"", Text("It is over the limit of {} MiB of PTX.", mostCompiledPtxBytes / kib / kib)});
    return catchError([&] {
        std::vector<Record> kernels;
        for (const CodeImage& image : images) {
            const std::string ptx(before(unpacked(file, image), std::string_view("\0", 1)));
            if (!contains(ptx, ".entry"))
                continue;
            if (auto log = readBuildLog(plainText(orThrow(options.assemble(ptx, options)))))
                std::ranges::move(log->records, std::back_inserter(kernels));
        }
        return kernels;
    });
}

/// Returns whether it added any kernel.
bool addKernelsOfPtx(ToolReport& report, const BinaryFile& file, const std::vector<CodeImage>& ptx,
                     const ImportOptions& options)
{
    const Text parts = plural(countOf(ptx), "{} source file", "{} source files");
    Result<std::vector<Record>> kernels = compiledPtx(file, ptx, options);
    if (!kernels) {
        report.notes.emplace_back(
            phrase("Warning: the driver would compile the PTX of {}, which is not compiled here. {} "
                   "\"cuobjdump --extract-ptx all FILE\" saves it as files to import."),
            parts, kernels.error().cause);
        return false;
    }
    for (Record& kernel : *kernels)
        report.add(std::move(kernel));
    if (!kernels->empty())
        report.notes.emplace_back(phrase("The driver would compile the PTX of {}, so your ptxas did. The driver's own "
                                         "compiler may take other registers."),
                                  parts);
    return !kernels->empty();
}

void addKernelsOfCubins(ToolReport& report, const BinaryFile& file, const std::vector<CodeImage>& images,
                        const ImportOptions& options)
{
    const std::uint64_t totalBytes = unpackedBytesOf(images);
    if (totalBytes > mostUnpackedBytes)
        failAt(0, Text("This is over the limit of {} GiB of machine code.", mostUnpackedBytes / kib / kib / kib), {});
    std::int64_t doneBytes = 0;
    std::int64_t nameBytes = 0;
    for (const CodeImage& image : images) {
        if (mustStop(options.stop))
            failAt(0, Text("The import was stopped."), {});
        std::string bytes = unpacked(file, image);
        for (Record& kernel : readCubin(bytes.data(), bytes.size())) {
            nameBytes += std::ssize(kernel.name);
            if (report.records.size() >= limits::kernels || nameBytes > limits::fileBytes / 2)
                failAt(0,
                       Text("This is over the limit of {} kernels, or of {} MiB for their names.", limits::kernels,
                            limits::fileBytes / 2 / kib / kib),
                       Text("Choose a GPU, so that only its code is read (--gpu on the command line)."));
            // Only the fat binary tells a family's code, such as sm_100f, from plain code.
            if (image.architecture)
                kernel.architecture = image.architecture;
            report.add(std::move(kernel));
        }
        if (options.progress)
            options.progress(doneBytes += std::ssize(bytes), static_cast<std::int64_t>(totalBytes));
    }
}

/// A static library may hold its objects and also the result of linking them for the device.
void dropUnlinkedTwins(std::vector<Record>& kernels)
{
    if (std::ranges::none_of(kernels, &Record::isUnlinked))
        return;
    std::set<std::pair<std::string, std::optional<Architecture>>> linked;
    for (const Record& kernel : kernels) {
        if (!kernel.isUnlinked)
            linked.emplace(kernel.name, kernel.architecture);
    }
    std::erase_if(kernels, [&](const Record& kernel) {
        return kernel.isUnlinked && linked.contains({kernel.name, kernel.architecture});
    });
}

void noteUnreadForms(ToolReport& report, const std::vector<CodeImage>& images)
{
    std::set<int> readable;
    for (const CodeImage& image : images) {
        if (image.form == ImageForm::Cubin || image.form == ImageForm::Ptx)
            readable.insert(image.fatBinary);
    }
    if (std::ranges::any_of(images, [&](const CodeImage& image) {
            return image.form == ImageForm::LinkTimeCode && !readable.contains(image.fatBinary);
        }))
        report.notes.emplace_back(
            phrase("Warning: code for link-time optimization (-dlto) has no registers until it is "
                   "linked. Read the linked program."));
    std::set<std::string> unknown;
    for (const CodeImage& image : images) {
        if (image.form == ImageForm::Unknown && unknown.size() < 20)
            unknown.insert(image.architecture->str());
    }
    std::vector<Text> names;
    std::ranges::transform(unknown, std::back_inserter(names), [](const auto& name) { return Text::verbatim(name); });
    if (!names.empty())
        report.notes.emplace_back(phrase("Warning: some code for {} is in a form that Warpfit cannot read. Import what "
                                         "\"cuobjdump --dump-resource-usage FILE\" prints to see it."),
                                  listText(names));
}

ToolReport readImages(BinaryFile& file, const ImportOptions& options)
{
    const std::vector<CodeImage> images = codeImagesOf(file);
    if (images.empty())
        failAt(0, Text("This compiled file holds no CUDA code."),
               Text("Its kernels may be in a library that it loads, or be compiled as it runs. \"cuobjdump --list-elf "
                    "FILE\" gives a second opinion."));
    ToolReport report{.format = Text("CUDA binary")};
    const std::vector<CodeImage> ptx = neededPtx(images, options.gpu);
    const bool hasMachineCode =
        std::ranges::any_of(images, [&](const CodeImage& image) { return isMachineCodeFor(image, options.gpu); });
    const bool anyRuns = (!ptx.empty() && addKernelsOfPtx(report, file, ptx, options)) || hasMachineCode;
    if (options.gpu && !hasMachineCode && ptx.empty())
        report.notes.emplace_back(
            phrase("Warning: this binary cannot run on the {}: it has no machine code or PTX for it."),
            options.gpu->name);
    // Where none runs, another architecture's figures stand in, with a warning.
    std::vector<CodeImage> chosen;
    for (const CodeImage& image : images) {
        if (isMachineCodeFor(image, anyRuns ? options.gpu : std::nullopt))
            chosen.push_back(image);
        else if (image.form == ImageForm::Cubin && hasMachineCode)
            report.unreadArchitectures.insert(*image.architecture);
    }
    addKernelsOfCubins(report, file, chosen, options);
    dropUnlinkedTwins(report.records);
    noteUnreadForms(report, images);
    if (report.records.empty())
        failAt(0, Text("This binary has no kernels that can be read."),
               report.notes.empty()
                   ? Text("Its fat binaries have only device functions or data. A library such as cuFFT keeps its "
                          "kernels in a form of its own, so only a profile shows them.")
                   : joinedText(report.notes, phrase("{} {}")));
    return report;
}

} // namespace

ToolReport readBinaryFile(const std::filesystem::path& path, const ImportOptions& options)
{
    BinaryFile file(path);
    return readImages(file, options);
}

ToolReport readBinaryBytes(std::string bytes, const ImportOptions& options)
{
    BinaryFile file(std::move(bytes));
    return readImages(file, options);
}

} // namespace warpfit::importing
