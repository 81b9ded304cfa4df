// Triton keeps each compiled variant of a kernel in a folder of its own: NAME.json, with NAME.cubin beside it.

#include "model/base/files.h"
#include "model/base/pause.h"
#include "model/base/words.h"
#include "model/import/formats.h"
#include "model/import/lines.h"

namespace warpfit::importing {
namespace {

std::filesystem::path cubinBeside(std::filesystem::path metadata)
{
    return metadata.replace_extension(".cubin");
}

/// PyTorch's compiler keeps them deeper down: in triton/DEVICE/HASH of its own cache.
std::vector<std::filesystem::path> metadataUnder(const std::filesystem::path& folder, const std::stop_token& stop)
{
    namespace fs = std::filesystem;
    constexpr int deepest = 3;
    constexpr int mostFiles = 2'000'000;
    std::vector<fs::path> found;
    std::error_code code;
    fs::recursive_directory_iterator next(folder, fs::directory_options::skip_permission_denied, code);
    for (int files = 0; !code && next != fs::recursive_directory_iterator(); next.increment(code)) {
        if (++files > mostFiles || mustStop(stop))
            failAt(0, Text("The search of this folder stopped after {}.", plural(files - 1, "{} file", "{} files")),
                   Text("Name Triton's cache itself."));
        if (next.depth() == deepest)
            next.disable_recursion_pending();
        if (hasCubinBeside(next->path()))
            found.push_back(next->path());
    }
    if (code)
        failAt(0, Text("This folder cannot be read: {}.", code.message()), {});
    std::ranges::sort(found);
    return found;
}

/// The metadata knows the launch, and the cubin what the compiler used.
Record compiledVariant(const std::filesystem::path& metadata, const ImportOptions& options)
{
    auto launch = readTritonMetadata(plainText(orThrow(readFile(metadata))));
    if (!launch || launch->records.size() != 1)
        failAt(0, Text("This is not one kernel's metadata from Triton."), {});
    Record record = std::move(launch->records[0]);
    const std::vector<Record> kernels = readBinaryFile(cubinBeside(metadata), {.stop = options.stop}).records;
    const auto built = record.name.empty() ? kernels.begin() : std::ranges::find(kernels, record.name, &Record::name);
    if (built == kernels.end())
        failAt(0, Text("The cubin beside it has no kernel named \"{}\".", shortened(record.name)), {});
    record.name = built->name;
    record.architecture = built->architecture;
    record.regs = built->regs;
    record.barriers = built->barriers;
    record.staticShared = built->staticShared;
    record.reserve = built->reserve;
    record.localBytes = built->localBytes;
    record.maxThreads = built->maxThreads;
    return record;
}

std::string startOfFolderName(std::string_view name)
{
    constexpr std::size_t shownCharacters = 6;
    const std::vector<std::string_view> characters = splitCharacters(name);
    return std::string(
        characters.size() <= shownCharacters ? name : name.substr(0, characters[shownCharacters].data() - name.data()));
}

} // namespace

bool hasCubinBeside(const std::filesystem::path& path)
{
    std::error_code ignored;
    return path.extension() == ".json" && std::filesystem::is_regular_file(path, ignored) &&
           std::filesystem::is_regular_file(cubinBeside(path), ignored);
}

std::optional<ToolReport> readTritonVariant(const std::filesystem::path& metadata, const ImportOptions& options)
{
    Result<Record> record = catchError([&] { return compiledVariant(metadata, options); });
    if (!record)
        return std::nullopt;
    return ToolReport{.format = Text("Triton metadata and cubin"), .records = {*std::move(record)}, .isTriton = true};
}

ToolReport readTritonCache(const std::filesystem::path& folder, const ImportOptions& options)
{
    const std::vector<std::filesystem::path> files = metadataUnder(folder, options.stop);
    if (files.empty())
        failAt(0, Text("This is a folder, and it has no kernels from Triton's cache."),
               Text("Name a file in it, or the cache: ~/.triton/cache, unless TRITON_CACHE_DIR moves it."));
    ToolReport report{.format = Text("Triton cache"), .isTriton = true};
    std::vector<std::string> variants;
    std::map<std::string, int> variantsOfName;
    std::optional<Error> firstError;
    for (const std::filesystem::path& file : files) {
        if (mustStop(options.stop))
            failAt(0, Text("The import was stopped."), {});
        // A killed compilation leaves half a file, which must not hide the rest.
        if (Result<Record> record = catchError([&] { return compiledVariant(file, options); })) {
            ++variantsOfName[report.add(*std::move(record)).name];
            variants.push_back(file.parent_path().filename().string());
        } else if (!firstError) {
            firstError = record.error().within(file.lexically_relative(folder).string());
        }
        if (options.progress)
            options.progress(&file - files.data() + 1, std::ssize(files));
    }
    if (report.records.empty())
        throw Error(*firstError);
    if (firstError)
        report.notes.emplace_back(phrase("Warning: left out {} that cannot be read. The first is {}"),
                                  plural(countOf(files) - countOf(variants), "{} kernel", "{} kernels"),
                                  firstError->message());

    for (std::size_t i = 0; i < variants.size(); ++i) {
        if (std::string& name = report.records[i].name; variantsOfName[name] > 1)
            name += "@" + startOfFolderName(variants[i]);
    }
    if (variantsOfName.size() < variants.size())
        report.notes.emplace_back(
            phrase("A kernel with several variants has the start of each one's folder after its @."));
    return report;
}

} // namespace warpfit::importing
