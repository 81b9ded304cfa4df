#pragma once

#include "model/base/json.h"
#include "model/import/idle_time.h"
#include "model/scenario/scenario.h"

#include <filesystem>
#include <iosfwd>
#include <stop_token>

namespace warpfit {

enum class Profiler : std::uint8_t { NsightCompute, NsightSystems };

/// How the user can turn its own report into text to import.
Text exportAdvice(Profiler profiler);

struct ImportOptions {
    /// The scenario's GPU. It also picks among a build log's architectures. Without it, the file decides.
    std::optional<Gpu> gpu;
    /// Which device of a profile or of deviceQuery. Without it, the one with the most launches.
    std::optional<int> device;

    std::string nvcc;                   ///< Compiles a .cu file; looked for in the usual places where empty
    std::vector<std::string> nvccFlags; ///< Such as -I and -D

    /// Called now and then with the bytes read so far, as stored; the total is 0 where it is unknown.
    std::function<void(std::int64_t doneBytes, std::int64_t totalBytes)> progress;
    /// After a stop request the result is an error.
    std::stop_token stop;

    /// Gives the log of compiling a .cu file with -Xptxas -v. The library starts no process, so without it a .cu file
    /// is an error. `nvcc` and `nvccFlags` are only passed on to it.
    std::function<Result<std::string>(const std::filesystem::path& source, const ImportOptions& options)> compile;
    /// The same for PTX that a binary holds in place of machine code. Without it, a note says what is left out.
    std::function<Result<std::string>(std::string_view ptx, const ImportOptions& options)> assemble;
    /// Gives the profiler's CSV for an .ncu-rep or .nsys-rep file. Without it, such a file is an error.
    std::function<Result<std::string>(Profiler profiler, std::istream& report, const std::stop_token& stop)>
        exportReport;
    /// For the words that become part of the scenario: its note, and the name of a GPU that stands in.
    Text::Translate translate;
};

/// A tool's output as a scenario, with all that the user should know about how it was read.
struct Import {
    Text format; ///< "ptxas log"
    /// A log's kernels in the file's order, a profile's in start order; none from a list of GPUs. Names are demangled.
    Scenario scenario;
    std::string architecture; ///< Whose figures a build log gave, such as "sm_86"; empty where it names none
    bool gpuAssumed = false;  ///< Neither the file nor the options settle the GPU; a note says what stands in
    std::int64_t copies = 0;  ///< Memory copies in a profile, which the scenario leaves out
    int device = 0;
    std::vector<int> devices;             ///< Those that ImportOptions::device can name
    std::vector<Nanoseconds> durationsNs; ///< Measured, for each kernel; 0 where the file has none
    std::vector<IdleTime> idle;           ///< On the profiled GPU, most first
    std::vector<Text> notes;
    bool gpuSettled = false;        ///< The file gives the product or the SM count, not only the architecture
    std::optional<Gpu> profiledGpu; ///< Where the durations were measured
    /// For each kernel, the launches that it stands for: more than 1 only where a summary has too many to list.
    std::vector<int> launchCounts;
    std::vector<Text> replayNotes; ///< Those of the notes that change when kernels are dropped or figures supplied
    bool statesSpills = false;     ///< Otherwise a kernel's spillBytes of 0 says nothing
    bool isTriton = false;
    bool hasUnlinkedCode = false; ///< A binary from nvcc -dc, whose figures can be too low
    bool isPtxasLog = false;      ///< Then a kernel with no line on spills has none
};

/// The format is recognised by content, gzipped or not; only a .cu or .ptx file is known by its name, and goes to
/// ImportOptions::compile. A folder is read as Triton's cache.
/// An error's place is the line: the caller adds the name by which the user knows the file.
Result<Import> importFile(const std::filesystem::path& path, const ImportOptions& options = {});
Result<Import> importStream(std::istream& in, const ImportOptions& options = {}, std::int64_t totalBytes = 0);
Result<Import> importText(std::string_view text, const ImportOptions& options = {});

/// Whether its name says that it must be compiled.
bool isSourceFile(const std::filesystem::path& path);

/// One of several inputs.
struct ImportSource {
    EnglishText name; ///< As messages give it
    std::filesystem::path path;
    std::istream* stream = nullptr; ///< Read in place of the path
};

/// One scenario with every source's kernels, in the order given, on a GPU that they all agree with. An error names
/// its source.
Result<Import> importSources(const std::vector<ImportSource>& sources, const ImportOptions& options = {});

enum class InputKind : std::uint8_t {
    OwnJson,    ///< JSON that no tool wrote, such as a scenario
    LargeTrace, ///< A PyTorch trace or gzip data, which only an import reads without holding it all
    Other,
    Binary, ///< Compiled code or a profiler's own report, which may be too large to hold as well
};

/// From a file's first few KiB.
InputKind inputKind(std::string_view head);

} // namespace warpfit
