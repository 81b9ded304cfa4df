#pragma once

#include "app/cli/input.h"
#include "app/cli/kernel_flags.h"
#include "app/nvcc/compiled_sources.h"

namespace warpfit::cli {

constexpr const char* anyFileHelp =
    phrase("A scenario, a profile, a build log, a binary, Triton's cache, or a .cu or .ptx file; - is standard input");

/// A file's kernels, with what the flags and the source add to it.
struct FileKernels {
    Import import;
    std::shared_ptr<CompiledSources> sources;
    std::set<std::string> suppliedKeys;
};

/// The flags of `import`. Every command that reads kernels has them, so that it takes every kind of file.
class ImportFlags {
public:
    /// Call it last. A flag that the command already has keeps the command's own meaning.
    void addTo(CLI::App& command);
    /// Only those that say how to read the file, for a command with its own flags for a kernel.
    void addReadingFlagsTo(CLI::App& command);

    /// Refuses words after the files that are no compiler's flags.
    Result<void> refuseExtraFiles() const;

    /// `gpu` stands in where --gpu is not given.
    Result<FileKernels> read(Console& console, const std::vector<ImportSource>& files,
                             const std::optional<Gpu>& gpu = {}) const;
    /// It must have kernels. A scenario gives its own, as one that `import --json` saved does.
    Result<FileKernels> read(Console& console, const Input& input, const std::optional<Gpu>& gpu = {}) const;
    /// A line for each flag that changed nothing in any of those files.
    std::vector<Text> unusedFlags(const std::vector<const FileKernels*>& files) const;

    using Answer = std::function<Result<void>(const Scenario& scenario, const FileKernels* imported)>;
    /// Answers the file's scenarios, its kernels as one scenario, or, where no file is named, the flags' kernel.
    /// Reports what fails, and how a tool's output was read.
    void forEachScenario(Console& console, const std::string& path, const Answer& answer) const;
    /// The same for a command that names kernels in its text: without --json, imported ones get short names.
    void forEachScenario(Console& console, const std::string& path,
                         const std::function<Result<void>(const Scenario&)>& answer) const;

    KernelFlags kernel;
    std::string filter;
    ImportOptions options;

private:
    Result<FileKernels> completed(FileKernels file) const;
    void answerImport(Console& console, const Input& input, const Answer& answer) const;
};

/// Picks the kernel with that short name, as some command printed it, or else those whose names have all the words.
std::function<bool(const Kernel&)> namedBy(const std::vector<Kernel>& kernels, const std::string& words);

/// How to state what the file does not; empty where the GPU and the block sizes are known.
std::vector<Text> hintsToSupply(const Import& import);

} // namespace warpfit::cli
