#include "model/import/import.h"

#include "model/base/files.h"
#include "model/base/text_decoder.h"
#include "model/import/assemble.h"
#include "model/import/byte_stream.h"
#include "model/import/combine.h"
#include "model/import/formats.h"
#include "model/import/lines.h"
#include "model/import/replay_fit.h"
#include "model/scenario/scenario_check.h"

#include <fstream>
#include <sstream>

namespace warpfit {
namespace importing {
namespace {

std::string_view withoutMargin(std::string_view head)
{
    return withoutSpaces(head.substr(head.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

/// `{"` or `[{`, with any spacing. Nsight Compute's text and many logs start with a bracket too.
bool startsLikeJson(std::string_view head)
{
    head = withoutMargin(head);
    const std::string_view second = withoutSpaces(head.substr(head.empty() ? 0 : 1));
    return (head.starts_with('{') && second.starts_with('"')) || (head.starts_with('[') && second.starts_with('{'));
}

bool hasTraceKeys(std::string_view text)
{
    return contains(text, "\"traceEvents\"") || contains(text, "\"schemaVersion\"") || contains(text, "\"ph\":");
}

bool isCompiledCode(std::string_view head)
{
    return head.starts_with("\177ELF") || head.starts_with("!<arch>\n") || head.starts_with(fatBinarySignature);
}

std::optional<Profiler> profilerOfReport(std::string_view head)
{
    if (head.starts_with("NVR") && head.find('\0') != std::string_view::npos)
        return Profiler::NsightCompute;
    return head.starts_with("NVIDIA Tegra Profiler") ? std::optional(Profiler::NsightSystems) : std::nullopt;
}

void refuseOtherBinary(std::string_view head)
{

    if (head.starts_with("MZ") && head.find('\0') != std::string_view::npos)
        failAt(0, Text("This is a Windows program or library, which Warpfit cannot read."),
               Text("Import what \"cuobjdump --dump-resource-usage FILE\" prints."));
    if (head.starts_with("!<thin>\n"))
        failAt(0, Text("This is a thin archive, which only names its objects."), Text("Import those objects."));
    if (head.starts_with("SQLite format"))
        failAt(0, Text("This is a profiler's own database."), exportAdvice(Profiler::NsightSystems));
}

[[noreturn]] void failUnrecognised(std::string_view text)
{
    if (contains(text, "NVPROF is profiling") || contains(text, "== Profiling result") ||
        contains(text, "GPU activities"))
        failAt(0, Text("This nvprof output has no GPU trace."), Text("Run nvprof with --print-gpu-trace."));
    if (contains(text, "Total Time") &&
        (contains(text, "Instances") || contains(text, "Num Calls") || contains(text, "(ns)")))
        failAt(0, Text("This is a summary from Nsight Systems, with no launches."),
               Text("Run nsys stats with --report cuda_gpu_trace."));
    if (const auto complaint = after(text, "==ERROR== "))
        failAt(0, Text("Nsight Compute profiled nothing: {}", shortened(before(*complaint, "\n"), 200)), {});
    if (const std::string error = compilerError(text); !error.empty())
        failAt(0, Text("The build failed before it listed any kernel: {}", error), {});
    if (contains(text, "ptxas info"))
        failAt(0, Text("This build log has no kernels."), Text("Rebuild the files that hold them, with -Xptxas -v."));
    if (contains(text, "__global__") || text.starts_with("#include") || contains(text, "\n#include") ||
        contains(text, ".entry "))
        failAt(0, Text("This looks like CUDA source or PTX, which is known only by its file's name."),
               Text("Give the path of a .cu or .ptx file."));
    failAt(0, Text("This is not output that Warpfit recognises."),
           Text("It reads CUDA binaries, ptxas -v and nvlink -v logs, cuobjdump --dump-resource-usage, Nsight Compute "
                "text and CSV, "
                "GPU traces from Nsight Systems and nvprof, PyTorch traces, Triton's metadata and errors, deviceQuery, "
                "nvidia-smi and .cu files."));
}

/// A trace below other output, such as a notebook's.
std::optional<ToolReport> readEmbeddedTrace(std::string_view text)
{
    if (!contains(text, "{") || !hasTraceKeys(text))
        return std::nullopt;
    std::istringstream in(jsonPart(text));
    const ImportOptions quiet;
    ByteStream bytes(in, quiet, 0);
    return readTorchTrace(bytes);
}

ToolReport readToolText(const std::string& text)
{
    if (withoutSpaces(text).empty())
        failAt(0, Text("The input is empty."),
               Text("If it is from ptxas or nvprof, they write to standard error: redirect it with 2>&1."));
    // A profile says the most, so it wins in a log of building and then profiling.
    const std::string bare = withoutPrefixes(text);
    for (const auto reader : {readNcuCsv, readNsysTrace, readNvprofTrace, readNcuText}) {
        if (auto report = reader(bare))
            return std::move(*report);
    }
    if (auto report = readBuildLog(text))
        return std::move(*report);
    for (const auto reader :
         {readCuobjdump, readEmbeddedTrace, readTritonMetadata, readTritonError, readDeviceQuery, readNvidiaSmi}) {
        if (auto report = reader(bare))
            return std::move(*report);
    }
    failUnrecognised(text);
}

ToolReport readOwnReport(Profiler profiler, ByteStream& bytes, const ImportOptions& options)
{
    const bool isCompute = profiler == Profiler::NsightCompute;
    if (!options.exportReport)
        failAt(0,
               Text(isCompute ? phrase("This is Nsight Compute's own report.")
                              : phrase("This is Nsight Systems' own report.")),
               exportAdvice(profiler));
    bytes.allowAnyStretch();
    std::istream in(&bytes);
    const std::string text = plainText(orThrow(options.exportReport(profiler, in, options.stop)));
    auto report = isCompute ? readNcuCsv(text) : readNsysTrace(text);
    if (!report)
        failAt(0, Text("The profiler finds no kernel launches in this report."),
               Text("Check that the program launches some, and that the tool recorded the GPU's activity."));
    return std::move(*report);
}

ToolReport readPipedBinary(ByteStream& bytes, const ImportOptions& options)
{
    return readBinaryBytes(bytes.rest(Text("Give the path of the unpacked binary, which may have any size.")), options);
}

ToolReport readReport(ByteStream& bytes, const ImportOptions& options)
{
    const std::string_view head = bytes.peek();
    if (isCompiledCode(head))
        return readPipedBinary(bytes, options);
    if (const auto profiler = profilerOfReport(head))
        return readOwnReport(*profiler, bytes, options);
    refuseOtherBinary(head);
    if (inputKind(head) == InputKind::OwnJson && contains(head, "\"gpu\"") && !contains(head, "__global__"))
        failAt(0, Text("This is already a scenario."), Text("Open it, or give it to another command."));
    // A trace with colour codes or a code fence is no longer JSON, and has to be cleaned first.
    if (inputKind(head) != InputKind::LargeTrace || contains(head, "\x1B") || contains(head, "\n```"))
        return readToolText(plainText(bytes.rest()));
    auto report = readTorchTrace(bytes);
    if (!report)
        failUnrecognised({});
    return std::move(*report);
}

ToolReport readSource(const std::filesystem::path& path, const ImportOptions& options)
{
    if (!options.compile)
        failAt(0, Text("A .cu file must be compiled first, and the library starts no compiler."),
               Text("Build it with nvcc -Xptxas -v and import the log, or set ImportOptions::compile."));
    auto report = readBuildLog(plainText(orThrow(options.compile(path, options))));
    if (!report)
        failAt(0, Text("nvcc found no kernels in it."),
               Text("A template needs a launch or an explicit instantiation."));
    report->format =
        path.extension() == ".ptx" ? Text("PTX, compiled with ptxas") : Text("CUDA source, compiled with nvcc");
    return std::move(*report);
}

void requireSoundOptions(const ImportOptions& options)
{
    if (options.gpu)
        orThrow(checkGpu(*options.gpu));
}

ToolReport readStream(std::istream& in, const ImportOptions& options, std::int64_t totalBytes)
{
    ByteStream bytes(in, options, totalBytes);
    return readReport(bytes, options);
}

ToolReport readPath(const std::filesystem::path& path, const ImportOptions& options)
{
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return readTritonCache(path, options);
    std::ifstream in(path, std::ios::binary);
    // readFile words the cause.
    if (!in)
        return readToolText(plainText(orThrow(readFile(path))));
    if (isSourceFile(path))
        return readSource(path, options);
    const bool sized = std::filesystem::is_regular_file(path, ignored);
    if (std::string head(8, '\0');
        sized && std::ifstream(path, std::ios::binary).read(head.data(), 8) && isCompiledCode(head))
        return readBinaryFile(path, options);
    if (auto report = hasCubinBeside(path) ? readTritonVariant(path, options) : std::nullopt)
        return std::move(*report);
    return readStream(in, options, sized ? static_cast<std::int64_t>(std::filesystem::file_size(path, ignored)) : 0);
}

} // namespace
} // namespace importing

Text exportAdvice(Profiler profiler)
{
    return Text("Import what \"{}\" prints.", profiler == Profiler::NsightCompute
                                                  ? "ncu --import FILE --csv --page raw"
                                                  : "nsys stats --report cuda_gpu_trace --format csv FILE");
}

bool isSourceFile(const std::filesystem::path& path)
{
    return path.extension() == ".cu" || path.extension() == ".ptx";
}

Result<Import> importFile(const std::filesystem::path& path, const ImportOptions& options)
{
    return importSources({{.path = path}}, options);
}

Result<Import> importSources(const std::vector<ImportSource>& sources, const ImportOptions& options)
{
    using namespace importing;
    return catchError([&] {
        requireSoundOptions(options);
        std::vector<NamedReport> files;
        std::string names;
        std::size_t kernels = 0;
        for (const ImportSource& source : sources) {
            const auto read = [&] {
                return source.stream ? readStream(*source.stream, options, 0) : readPath(source.path, options);
            };
            files.push_back({source.name, orThrow(catchError(read), source.name)});
            kernels += files.back().report.records.size();
            requireRoomForKernel(std::max<std::size_t>(kernels, 1) - 1);
            if (!source.stream)
                names += (names.empty() ? "" : ", ") + source.path.filename().string();
        }
        if (files.empty())
            failAt(0, Text("There is nothing to import."), Text("Name a file."));
        Import import =
            files.size() > 1
                ? combine(files, options)
                : orThrow(catchError([&] { return assemble(std::move(files[0].report), options); }), files[0].name);
        fitReplay(import, options.stop);
        import.scenario.name = files.size() > 1 ? shortened(names, 200) : names;
        return import;
    });
}

Result<Import> importStream(std::istream& in, const ImportOptions& options, std::int64_t totalBytes)
{
    return catchError([&] {
        importing::requireSoundOptions(options);
        Import import = importing::assemble(importing::readStream(in, options, totalBytes), options);
        importing::fitReplay(import, options.stop);
        return import;
    });
}

Result<Import> importText(std::string_view text, const ImportOptions& options)
{
    std::istringstream in{std::string(text)};
    return importStream(in, options, std::ssize(text));
}

InputKind inputKind(std::string_view head)
{
    using namespace importing;
    if (isCompiledCode(head) || profilerOfReport(head))
        return InputKind::Binary;
    const std::string decoded = decodedHead(std::string(head));
    const std::string_view text = withoutMargin(decoded);
    if (head.starts_with('\x1F') || (startsLikeJson(text) && hasTraceKeys(text)))
        return InputKind::LargeTrace;
    const bool json = text.starts_with('{') || text.starts_with("//") || text.starts_with("/*");
    return json && !contains(text, "\"num_warps\"") ? InputKind::OwnJson : InputKind::Other;
}

} // namespace warpfit
