// What `ptxas -v` and `nvlink -v` print, among any other build output.

#include "model/import/formats.h"
#include "model/import/lines.h"
#include "model/import/powershell_log.h"
#include "model/import/printed_number.h"

#include <charconv>
#include <utility>

namespace warpfit::importing {
namespace {

/// What follows "ptxas info    : ", which Visual Studio spells "ptxas : info : ".
std::optional<std::string_view> toolMessage(std::string_view line, std::string_view tool, std::string_view kind)
{
    const auto skipGap = [](std::string_view text) {
        return text.substr(std::min(text.size(), text.find_first_not_of(" \t:")));
    };
    // The tool's name may also be in a prefix, such as a folder's name.
    for (auto rest = after(line, tool); rest; rest = after(*rest, tool)) {
        if (const std::string_view word = skipGap(*rest); word.starts_with(kind))
            return withoutSpaces(skipGap(word.substr(kind.size())));
    }
    return std::nullopt;
}

/// From "name' for 'sm_86'" or "name':". A name that has been demangled may hold quotes itself.
std::string quotedName(std::string_view rest)
{
    const std::size_t end = contains(rest, "' for ") ? rest.rfind("' for ") : rest.rfind('\'');
    return std::string(rest.substr(0, end));
}

/// From "... (target: sm_90)". nvlink names none where there is only one.
std::optional<Architecture> linkerTarget(std::string_view message, int line)
{
    const std::string_view tail = message.substr(message.rfind('\'') + 1);
    const auto target = parseArchitecture(before(after(tail, "target:").value_or(""), ")"));
    if (!target && (contains(tail, "target") || contains(tail, "sm_")))
        failCutShort(line, Text("The kernel's architecture cannot be read."));
    return target;
}

/// From "0xc000" or "49152".
int readByteCount(std::string_view figure, int line)
{
    if (!figure.starts_with("0x"))
        return readInt(figure, line, maxStatedBytes);
    std::int64_t bytes = -1;
    const char* end = figure.data() + figure.size();
    if (std::from_chars(figure.data() + 2, end, bytes, 16).ptr != end || bytes < 0 || bytes > maxStatedBytes)
        failCutShort(line, Text("No GPU could mean the figure {} here.", shortened(figure)));
    return static_cast<int>(bytes);
}

/// MSBuild runs projects side by side, and starts each line with the project's number: "2>".
std::string projectOf(std::string_view line)
{
    const std::string_view prefix = line.substr(0, std::min(line.find('>'), line.find("ptxas")));
    if (!line.substr(prefix.size()).starts_with('>'))
        return {};
    return std::string(prefix.substr(prefix.find_last_not_of("0123456789") + 1));
}

/// From "Used 32 registers, used 1 barriers, 8192 bytes smem, 380 bytes cmem[0]".
void readUsage(Record& record, std::string_view message, const Line& line)
{
    record.staticShared.reset();
    const bool hasMemory = contains(message, "smem") || contains(message, "cmem");
    if (!hasMemory && (message.ends_with(',') || contains(message, "...") || contains(message, "…")))
        failCutShort(line.number, Text("The list of resources stops before its end."));
    for (std::string_view clause : split(message, ", ")) {
        if (clause.starts_with("Used ") || clause.starts_with("used "))
            clause.remove_prefix(5);
        const std::string_view figure = before(clause, " ");
        const std::string_view what = withoutSpaces(clause.substr(figure.size()));
        const auto is = [&](std::string_view word) { return what.starts_with(word); };
        const auto stopsWithin = [&](std::string_view words) { return words.starts_with(what) && words != what; };
        if (is("register")) {
            record.regs = readInt(figure, line.number, maxStatedRegs);
        } else if (is("barrier")) {
            record.barriers = readInt(figure, line.number, maxBarriersPerBlock);
        } else if (is("bytes smem")) {
            // Before Fermi it was a sum, "8+16", of the kernel's own bytes and the system's.
            record.staticShared = ByteRange::exactly(readInt(before(figure, "+"), line.number, maxStatedBytes));
        } else if (stopsWithin("bytes smem") || stopsWithin("barriers") || stopsWithin("bytes cumulative stack size") ||
                   message.ends_with(',')) {
            failCutShort(line.number, Text("The list of resources stops in the middle of \"{}\".", shortened(clause)));
        } else if (hasSpoiltByte(what.substr(0, 10)) && startsWithDigit(figure)) {
            failCutShort(line.number, Text("The resource \"{}\" cannot be read.", shortened(clause)));
        }
    }
    // No figure means no shared memory, so one that was not understood must not pass.
    if (!record.staticShared && contains(message, "smem"))
        failCutShort(line.number, Text("The shared memory in this list of resources cannot be read."));
    record.staticShared = record.staticShared.value_or(ByteRange::exactly(0));
    if (!record.regs)
        failCutShort(line.number, Text("The list of resources has no register count."));
}

/// Terminals and mail programs break long lines. What is left of one may look whole, but lack a figure.
class WrapWatch {
public:
    void startLine(std::string_view message, int line)
    {
        constexpr int mostParts = 5;
        m_line = line;
        m_partsLeft = mostParts;
        m_joined.clear();
        join(message);
        m_awaited = message.starts_with("Used") && !contains(message, "cmem") ? "bytessmem"
                    : message.starts_with("Compiling")                        ? "for'sm_"
                                                                              : "";
        if (contains(m_joined, m_awaited))
            m_partsLeft = 0;
    }

    void readOtherLine(std::string_view text)
    {
        if (m_partsLeft == 0)
            return;
        --m_partsLeft;
        join(text);
        if (contains(m_joined, m_awaited))
            failAt(m_line, Text("This line of ptxas is wrapped: its end is on a later line."),
                   Text("Join the lines, or save the log to a file: nvcc ... 2> build.log."));
    }

private:
    void join(std::string_view text) { std::ranges::remove_copy(text, std::back_inserter(m_joined), ' '); }

    std::string m_joined; ///< Without spaces, since a break may add or drop one
    std::string_view m_awaited;
    int m_line = 0;
    int m_partsLeft = 0;
};

class BuildLogReader {
public:
    void read(const Line& line)
    {
        const auto linker = toolMessage(line.text, "nvlink", "info");
        const auto compiler = toolMessage(line.text, "ptxas", "info");
        if (linker || compiler)
            m_wraps.startLine(compiler.value_or(""), line.number);
        else
            m_wraps.readOtherLine(line.text);
        if (linker)
            readLinker(*linker, line);
        else if (compiler)
            readCompiler(*compiler, line);
        else if (contains(line.text, "bytes stack frame"))
            readSpills(line);
        else if (contains(line.text, "uses too much shared data"))
            readRefusal(line);
        else if (m_otherError.empty())
            m_otherError = compilerError(line.text);
    }

    std::optional<ToolReport> finish()
    {
        for (const auto& [project, state] : m_projects)
            requireNoneWaiting(state.kernel);
        requireNoneWaiting(m_linking);
        if (m_orphanLine > 0 && m_sawEntry)
            failCutShort(m_orphanLine, Text("These resources follow no \"Compiling entry function\" line."));
        if (m_report.records.empty() && m_linked.records.empty() && m_refused.records.empty())
            return std::nullopt;
        const bool hasLinker = !m_linked.records.empty() || m_linkerRefused;
        m_report.format = !hasLinker                 ? Text("ptxas log")
                          : m_report.records.empty() ? Text("nvlink log")
                                                     : Text("ptxas and nvlink log");
        m_report.isPtxasLog = !m_report.records.empty() || !hasLinker;
        mergeLinked();
        mergeRefused();
        if (!m_otherError.empty())
            m_report.notes.emplace_back(phrase("Warning: the build failed, so kernels may be missing: {}"),
                                        m_otherError);
        return std::move(m_report);
    }

private:
    /// A kernel that has been named, and whose resources have yet to come.
    struct Waiting {
        Record record;
        int line = 0;
    };

    struct Project {
        std::optional<Waiting> kernel;
        std::string function; ///< Whose properties were last announced; device functions have them too
        int functionSpillBytes = 0;
    };

    static void requireNoneWaiting(const std::optional<Waiting>& waiting)
    {
        if (waiting)
            failAt(
                waiting->line, Text("No register count follows the kernel \"{}\".", shortened(waiting->record.name)),
                Text("The log was cut short, or parallel jobs mixed their lines: build with Ninja, or with make -O."));
    }

    void readCompiler(std::string_view message, const Line& line)
    {
        Project& project = m_projects[projectOf(line.text)];
        if (message.starts_with("Compiling entry function")) {
            requireNoneWaiting(project.kernel);
            const std::string_view name = after(message, "'").value_or("");
            if (message.ends_with("entry function") || (contains(message, "'") && !contains(name, "'")))
                failCutShort(line.number, Text("The line stops before the end of the kernel's name."));
            const auto architecture = parseArchitecture(before(after(name, "' for '").value_or(""), "'"));
            if (!architecture && contains(name, "' for"))
                failCutShort(line.number, Text("The kernel's architecture cannot be read."));
            project = {Waiting{{.name = quotedName(name), .architecture = architecture}, line.number}};
            m_sawEntry = true;
        } else if (const auto function = after(message, "Function properties for ")) {
            project.function = withoutSpaces(*function);
            project.functionSpillBytes = 0;
        } else if (message.starts_with("Used")) {
            finishKernel(project, message, line);
        } else if (!line.ended && std::string_view("Compiling entry function").starts_with(message)) {
            failCutShort(line.number, Text("The log stops in the middle of a line."));
        }
    }

    void finishKernel(Project& project, std::string_view message, const Line& line)
    {
        // People paste just these lines too.
        if (!project.kernel && m_orphanLine == 0)
            m_orphanLine = line.number;
        Record record = project.kernel ? std::move(project.kernel->record)
                                       : Record{.name = project.function, .spillBytes = project.functionSpillBytes};
        readUsage(record, message, line);
        // Shared memory comes just before constant memory, and is left out where there is none.
        if (!line.ended && !contains(message, "smem") && !contains(message, "cmem")) {
            record.staticShared.reset();
            m_report.notes.emplace_back(
                phrase("Line {} has no line end, so a shared-memory figure may have been cut from it."), line.number);
        }
        m_report.add(std::move(record));
        project = {};
    }

    void readSpills(const Line& line)
    {
        const std::string_view stores = after(line.text, "stack frame,").value_or("");
        if (!contains(stores, "bytes spill stores"))
            return;
        Project& project = m_projects[projectOf(line.text)];
        const int bytes = readInt(withoutSpaces(before(stores, "bytes")), line.number, maxStatedBytes);
        if (project.kernel && project.kernel->record.name == project.function)
            project.kernel->record.spillBytes = bytes;
        else
            project.functionSpillBytes = bytes;
    }

    void readLinker(std::string_view message, const Line& line)
    {
        if (const auto name = after(message, "Function properties for '")) {
            requireNoneWaiting(m_linking);
            m_linking = {{.name = quotedName(*name),
                          .architecture = linkerTarget(message, line.number),
                          .reserve = ReserveCounted::OnlyOn90},
                         line.number};
        } else if (message.starts_with("used")) {
            if (!m_linking || !contains(message, "bytes smem"))
                failCutShort(line.number, Text("This line of nvlink lacks its kernel or its shared memory."));
            readUsage(m_linking->record, before(message, " (target"), line);
            m_linked.add(std::move(m_linking->record));
            m_linking.reset();
        }
    }

    /// "Entry function 'k' uses too much shared data (0x16000 bytes, 0xc000 max)". It is printed without -v too.
    void readRefusal(const Line& line)
    {
        const std::string_view function = before(after(line.text, "ntry function '").value_or(""), " uses too much");
        const std::string_view sizes = *after(line.text, "uses too much shared data");
        const std::string_view toLimit = before(sizes, " max)");
        if (toLimit == sizes || !contains(toLimit, ", "))
            failCutShort(line.number, Text("This error stops before its sizes."));
        const Refusal refusal{Refusal::StaticShared,
                              readByteCount(before(after(sizes, "(").value_or(""), " "), line.number),
                              readByteCount(toLimit.substr(toLimit.rfind(' ') + 1), line.number)};
        m_refused.add({.name = quotedName(function),
                       .architecture = linkerTarget(sizes, line.number),
                       .staticShared = ByteRange::exactly(refusal.asked),
                       .refusal = refusal});
        m_linkerRefused |= contains(before(line.text, "'"), "nvlink");
    }

    /// With -v a refused kernel is listed as well, perhaps for several architectures, of which some may accept it.
    void mergeRefused()
    {
        std::map<std::string, std::map<int, Refusal>> byLimit;
        for (const Record& refused : m_refused.records)
            byLimit[refused.name][refused.refusal->limit] = *refused.refusal;
        std::set<std::string> listed;
        for (Record& record : m_report.records) {
            const auto found = byLimit.find(record.name);
            if (found == byLimit.end())
                continue;
            listed.insert(record.name);
            const bool specific = record.architecture && record.architecture->suffix == 'a';
            const Refusal& refusal = specific ? found->second.rbegin()->second : found->second.begin()->second;
            if ((!specific || refusal.limit > 48 * kib) &&
                record.staticShared.value_or(ByteRange()).low > refusal.limit)
                record.refusal = refusal;
        }
        for (Record& refused : m_refused.records) {
            if (!listed.contains(refused.name))
                m_report.add(std::move(refused));
        }
    }

    /// The linker's figures include the functions that a kernel calls, so they replace the compiler's.
    void mergeLinked()
    {
        std::map<std::string, std::map<std::optional<Architecture>, std::vector<std::size_t>>> compiled;
        for (std::size_t i = 0; i < m_report.records.size(); ++i)
            compiled[m_report.records[i].name][m_report.records[i].architecture].push_back(i);
        for (Record& linked : m_linked.records) {
            auto& builds = compiled[linked.name];
            // nvlink names no target where there is only one.
            if (!linked.architecture && builds.size() == 1)
                linked.architecture = builds.begin()->first;
            const std::vector<std::size_t> replaced = std::exchange(builds[linked.architecture], {});
            for (const std::size_t i : replaced) {
                linked.spillBytes = m_report.records[i].spillBytes;
                m_report.records[i] = linked;
            }
            if (replaced.empty())
                m_report.add(std::move(linked));
        }
    }

    ToolReport m_report;
    ToolReport m_linked;
    ToolReport m_refused;
    bool m_linkerRefused = false;
    std::string m_otherError;
    std::map<std::string, Project> m_projects;
    std::optional<Waiting> m_linking;
    WrapWatch m_wraps;
    bool m_sawEntry = false;
    int m_orphanLine = 0;
};

} // namespace

std::string compilerError(std::string_view text)
{
    for (Lines lines(text); const auto line = lines.next();) {
        for (const std::string_view tool : {"ptxas", "nvlink"}) {
            for (const std::string_view kind : {"error", "fatal"}) {
                if (const auto message = toolMessage(line->text, tool, kind))
                    return shortened(*message, 300);
            }
        }
    }
    return {};
}

std::optional<ToolReport> readBuildLog(std::string_view text)
{
    BuildLogReader reader;
    std::string quoted = withoutErrorRecords(text);
    // Chat programs, JSON logs and Markdown change the quotes around a name.
    std::ranges::replace_if(
        quoted, [](char letter) { return letter == '"' || letter == '`'; }, '\'');
    for (Lines lines(quoted); const auto line = lines.next();)
        reader.read(*line);
    std::optional<ToolReport> report = reader.finish();
    if (report)
        report->statesSpills = contains(quoted, "bytes spill stores");
    return report;
}

} // namespace warpfit::importing
