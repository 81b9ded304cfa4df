#include "app/nvcc/nvcc.h"

#include "app/nvcc/compiler_run.h"
#include "model/base/files.h"
#include "model/import/lines.h"
#include "model/import/tool_report.h"
#include "model/occupancy/occupancy.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

using namespace importing;

/// nvcc hands the names of its inputs to a shell, so the user's path goes only into an #include.
std::string writeWrapper(const SourceBuild& build, const ScratchFolder& scratch, const std::string& preamble = {})
{
    const std::string path = build.path.generic_string();
    // Without the mark, Visual C++ reads the path in the system's code page, and does not find a Chinese one.
    const char* byteOrderMark = hasSpoiltByte(path) ? "\xEF\xBB\xBF" : "";
    return scratch.write("import.cu", byteOrderMark + preamble + "#include \"" + path + "\"\n");
}

CompilerRun runFor(const SourceBuild& build, std::vector<std::string> arguments, const ScratchFolder& scratch,
                   const std::stop_token& stop)
{
    arguments.insert(arguments.end(), build.flags.begin(), build.flags.end());
    return runCompiler(build.isPtx() ? "ptxas" : "nvcc", build.nvcc, std::move(arguments), scratch, stop);
}

/// From a .cu or .ptx file in the scratch folder to machine code, with ptxas's figures in the log.
CompilerRun runToCubin(const SourceBuild& build, const std::string& input, const std::string& ptxasFlag,
                       const ScratchFolder& scratch, const std::stop_token& stop)
{
    std::vector<std::string> arguments{"-o", scratch.file("import.cubin"), input};
    if (!build.isPtx())
        arguments.insert(arguments.end(), {"-cubin", "--keep", "--keep-dir", scratch.path().string()});
    for (const std::string& flag : {std::string("-v"), ptxasFlag}) {
        if (!flag.empty() && !build.isPtx())
            arguments.emplace_back("-Xptxas");
        if (!flag.empty())
            arguments.push_back(flag);
    }
    return runFor(build, std::move(arguments), scratch, stop);
}

/// An empty one leaves the choice to the compiler or the user's flags. The later ones are for code that needs more,
/// such as setmaxnreg.
std::vector<std::string> architecturesToTry(const SourceBuild& build, const std::optional<Gpu>& gpu)
{
    const auto setsArchitecture = [](const std::string& flag) {
        return contains(flag, "-arch") || contains(flag, "-gencode") || contains(flag, "-gpu-name");
    };
    if (std::ranges::any_of(build.flags, setsArchitecture))
        return {""};
    if (build.isPtx()) {
        const auto target = parseArchitecture(ptxTarget(build.ptx));
        if (!target)
            failAt(0, Text("This PTX has no .target line."), Text("Give the whole file, as nvcc -ptx writes it."));
        return {gpu && target->suffix == 0 && target->cc < gpu->cc ? Architecture{gpu->cc}.str() : target->str()};
    }
    if (!gpu)
        return {"", "sm_90a", "sm_100a"};
    if (gpu->cc < firstSpecificTarget)
        return {Architecture{gpu->cc}.str()};
    return {Architecture{gpu->cc}.str(), Architecture{gpu->cc, 'a'}.str()};
}

std::string keptPtx(const ScratchFolder& scratch)
{
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(scratch.path(), ignored)) {
        if (file.path().extension() == ".ptx")
            return readFile(file.path()).value_or("");
    }
    return {};
}

SourceBuild buildOrThrow(const std::filesystem::path& source, const ImportOptions& options)
{
    std::error_code ignored;
    SourceBuild build{std::filesystem::absolute(source, ignored), options.nvcc, options.nvccFlags};
    if (build.isPtx())
        build.ptx = orThrow(readFile(source));
    else if (build.path.string().find_first_of("\"\n\r") != std::string::npos)
        failAt(0, Text("nvcc cannot take a path with a quote or a line end in it."), Text("Rename the file."));

    std::string complaint;
    for (const std::string& architecture : architecturesToTry(build, options.gpu)) {
        build.flags = options.nvccFlags;
        if (!architecture.empty())
            build.flags.push_back("-arch=" + architecture);
        const ScratchFolder scratch;
        const std::string input = build.isPtx() ? scratch.write("import.ptx", build.ptx) : writeWrapper(build, scratch);
        CompilerRun run = runToCubin(build, input, {}, scratch, options.stop);
        if (run.succeeded) {
            build.log = std::move(run.log);
            build.ptx = keptPtx(scratch);
            return build;
        }
        if (complaint.empty())
            complaint = run.complaint();
        if (!contains(run.log, "not supported") && !contains(run.log, "requires .target"))
            break;
    }
    if (build.isPtx())
        failAt(0, Text("ptxas could not compile it: {}.", complaint),
               Text("Choose a GPU that it was written for, or a newer toolkit."));
    if (contains(complaint, "cl.exe"))
        failAt(0, Text("nvcc could not compile it: {}.", complaint),
               Text("Start Warpfit from Visual Studio's \"x64 Native Tools Command Prompt\", or import your build's "
                    "log from -Xptxas -v."));
    failAt(0, Text("nvcc could not compile it: {}.", complaint),
           Text("Give it the flags that it needs, such as -I and -D, or import your build's log from -Xptxas -v."));
}

void requireSuccess(const CompilerRun& run)
{
    if (!run.succeeded)
        failAt(0, Text("The compiler says: {}", run.complaint()), {});
}

} // namespace

Result<SourceBuild> buildSource(const std::filesystem::path& source, const ImportOptions& options)
{
    return catchError([&] { return buildOrThrow(source, options); });
}

Result<std::string> compileWithNvcc(const std::filesystem::path& source, const ImportOptions& options)
{
    return buildSource(source, options).map([](SourceBuild&& build) { return std::move(build.log); });
}

Result<std::string> ptxForBounds(const SourceBuild& build, LaunchBounds bounds, const std::stop_token& stop)
{
    // nvcc has read its own definitions of these before the first line.
    const std::string preamble =
        fmt::format("#undef __launch_bounds__\n#define __launch_bounds__(...)\n"
                    "#undef __maxnreg__\n#define __maxnreg__(...)\n"
                    "#undef __global__\n#define __global__ __location__(global) __annotate__(launch_bounds({}, {}))\n",
                    bounds.threads, bounds.blocks);
    return catchError([&] {
        const ScratchFolder scratch;
        const std::string output = scratch.file("import.ptx");
        requireSuccess(runFor(build, {"-ptx", "-o", output, writeWrapper(build, scratch, preamble)}, scratch, stop));
        return orThrow(readFile(output));
    });
}

Result<std::string> assembleEntry(const SourceBuild& build, std::string_view ptx, const std::string& symbol,
                                  const std::stop_token& stop)
{
    // Another kernel of the file may not compile with this one's bounds. nvcc's shell would read a $ in the name.
    const std::string onlyIt = symbol.find('$') == std::string::npos ? "--entry=" + symbol : "";
    return catchError([&] {
        const ScratchFolder scratch;
        CompilerRun run = runToCubin(build, scratch.write("bounded.ptx", ptx), onlyIt, scratch, stop);
        requireSuccess(run);
        return std::move(run.log);
    });
}

} // namespace warpfit
