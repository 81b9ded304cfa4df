#include "model/advice/register_bounds.h"

#include "model/advice/cut.h"
#include "model/occupancy/curves.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

/// A compiler can usually save about an eighth of the registers without spilling.
constexpr double gentleCutShare = 0.14;
/// Where a time can be predicted, a deeper cut is weighed against its cost. Past this many, only a compiler can tell.
constexpr int mostRegsCutUnseen = 24;
/// A value or two that is parked outside the inner loop costs nothing.
constexpr int harmlessSpillBytes = 16;
constexpr int warpgroupThreads = 4 * warpSize;

/// Whether some warpgroups could not get what they ask for with setmaxnreg. They take it from their own block's
/// registers, and wait until those are free. PTX does not say how many ask, so all but one are taken to, unless
/// fewer use the block's registers up almost exactly.
bool starves(const PtxEntry& entry, int threads, int regs)
{
    constexpr int step = 8;
    if (entry.raisedRegs.empty())
        return false;
    const int groups = divideUp(threads, warpgroupThreads);
    const int held = roundUp(regs, step);
    const int high = std::ranges::max(entry.raisedRegs);
    const int low = entry.loweredRegs.empty() ? held : std::min(held, std::ranges::min(entry.loweredRegs));
    int spare = 0;
    for (int asking = 1; asking <= std::max(1, groups - 1); ++asking) {
        spare = groups * held - asking * high - (groups - asking) * low;
        if (spare < groups * step)
            break;
    }
    return spare < 0;
}

/// Assumed. The compiler recomputes values that it could have kept, and past a gentle cut it likely spills.
double slowdownOfCut(double share, bool isCompiled)
{
    return 1 + share / 4 + (isCompiled ? 0 : std::max(0.0, share - gentleCutShare));
}

Text compiledText(const CompiledFigures& compiled)
{
    return compiled.spillBytes == 0 ? Text("{} and no spills", plural(compiled.regs, "{} register", "{} registers"))
                                    : Text("{} and {} of spills", plural(compiled.regs, "{} register", "{} registers"),
                                           formatBytes(compiled.spillBytes));
}

void takeFigures(Kernel& kernel, const CompiledFigures& compiled)
{
    setKnob(kernel, Knob::Registers, compiled.regs);
    kernel.spillBytes = compiled.spillBytes;
}

tl::expected<CompiledFigures, Obstacle> compileCut(const AdvisedKernel& subject, const Kernel& cut, int blocks)
{
    const KernelSource& source = *subject.source;
    if (!source.entry.raisedRegs.empty() && starves(source.entry, cut.threadCount(), cut.regs))
        return tl::unexpected(
            Obstacle{Text("Leave it: with fewer registers it would hang"),
                     Text("With {} per SM a thread starts with {}, so setmaxnreg would wait for ever for {}.",
                          blocksText(blocks), plural(cut.regs, "{} register", "{} registers"),
                          std::ranges::max(source.entry.raisedRegs))});
    const Result<CompiledFigures> compiled = source.compile({cut.threadCount(), blocks});
    if (!compiled)
        return tl::unexpected(
            Obstacle{Text("Leave it: it does not compile with fewer registers"), compiled.error().cause});
    if (compiled->spillBytes <= harmlessSpillBytes && compiled->regs <= cut.regs)
        return *compiled;
    return tl::unexpected(
        Obstacle{compiled->regs > cut.regs ? Text("Leave it: the compiler will not use fewer registers")
                                           : Text("Leave it: with fewer registers it spills"),
                 Text("Compiled for {} per SM, it has {}.", blocksText(blocks), compiledText(*compiled))});
}

std::optional<Obstacle> obstacleToCutting(const Kernel& kernel, const Kernel& cut, int blocks, bool isCompiled)
{
    const int regs = kernel.regs - cut.regs;
    const Text need = Text(
        cut.sharedBytes() == kernel.sharedBytes()
            ? phrase("{} per SM would need {} registers in place of {}.")
            : phrase("{} per SM would need {} registers in place of {}, and {} of shared memory in place of {}."),
        blocksText(blocks), cut.regs, kernel.regs, formatBytes(cut.sharedBytes()), formatBytes(kernel.sharedBytes()));
    const bool isWeighed = kernel.work && (isCompiled || regs <= mostRegsCutUnseen);
    if (ratio(regs, kernel.regs) > gentleCutShare && !isWeighed)
        return isCompiled
                   ? Obstacle{Text("Leave it: so deep a cut in registers would probably slow it"),
                              Text("{} That compiles, but only a profile or a timing can tell if it pays.", need)}
                   : Obstacle{Text("Leave it: with fewer registers it would probably spill"), need};
    if (isCompiled)
        return std::nullopt;
    if (kernel.spillBytes > 0)
        return Obstacle{Text("Leave it: with fewer registers it would spill more"), need};
    if (kernel.localBytes > harmlessSpillBytes)
        return Obstacle{Text("Leave it: it may spill already, and would spill more"), need};
    // Or one gentle cut after another would add up to a deep one.
    if (kernel.estimated.contains("regs"))
        return Obstacle{Text("Leave it: its register count is only an estimate"),
                        Text("Compile it, and enter the real count before you cut any more.")};
    return std::nullopt;
}

bool mayUseSetmaxnreg(const Gpu& gpu, const Kernel& kernel)
{
    return gpu.cc >= firstSpecificTarget && kernel.threadCount() % warpgroupThreads == 0 &&
           kernel.threadCount() > warpgroupThreads && (!kernel.target.empty() || kernel.regs >= 96);
}

/// The most blocks per SM at which the compiler gives the kernel what it needs.
std::optional<Suggestion> compiledWayBack(const AdvisedKernel& subject, AdviceTopic topic)
{
    const int threads = subject.kernel.threadCount();
    std::optional<int> lastRegs;
    for (int blocks = subject.now.blocksPerSm; blocks >= 1; --blocks) {
        const auto regs = largestValueGiving(subject.gpu, subject.kernel, Knob::Registers, blocks);
        if (std::exchange(lastRegs, regs) == regs || regs <= subject.kernel.regs)
            continue;
        const Result<CompiledFigures> compiled = subject.source->compile({threads, blocks});
        if (!compiled || starves(subject.source->entry, threads, compiled->regs))
            continue;
        // With one block per SM, spilling less is all that is left.
        const int mostBytes = blocks > 1 ? harmlessSpillBytes : subject.kernel.spillBytes / 2;
        if (topic == AdviceTopic::Spill && compiled->spillBytes > mostBytes)
            continue;
        Kernel relaxed = subject.kernel;
        takeFigures(relaxed, *compiled);
        Suggestion suggestion =
            subject.suggest(topic, Text("Go back to {}", plural(relaxed.regs, "{} register", "{} registers")), relaxed);
        addLaunchBounds(suggestion, subject, blocks, *compiled);
        return suggestion;
    }
    return std::nullopt;
}

/// Without a compiler: the next count at which the registers could have been cut.
std::optional<Suggestion> likelyWayBack(const AdvisedKernel& subject)
{
    for (int blocks = subject.now.blocksPerSm; blocks >= 1; --blocks) {
        const auto regs = largestValueGiving(subject.gpu, subject.kernel, Knob::Registers, blocks);
        if (regs < subject.kernel.regs + 8)
            continue;
        Kernel relaxed = subject.kernel;
        takeFigures(relaxed, {*regs, 0});
        relaxed.estimated.insert("regs");
        Suggestion suggestion = subject.suggest(
            AdviceTopic::Spill, Text("Go back: allow up to {}", plural(*regs, "{} register", "{} registers")), relaxed);
        addLaunchBounds(suggestion, subject, blocks);
        suggestion.caution = Text("Remove any -maxrregcount too, and check with nvcc -Xptxas -v that the spills go.");
        return suggestion;
    }
    return std::nullopt;
}

} // namespace

void addLaunchBounds(Suggestion& suggestion, const AdvisedKernel& subject, int blocks,
                     const std::optional<CompiledFigures>& compiled)
{
    const int threads = suggestion.changes.at(subject.index).threadCount();
    std::vector<std::string> lines{fmt::format("__launch_bounds__({}, {})", threads, blocks)};
    if (subject.source && subject.source->isPtx) {
        lines = {fmt::format(".minnctapersm {}", blocks)};
        if (!subject.source->entry.requiresThreads)
            lines.insert(lines.begin(), fmt::format(".maxntid {}", threads));
    }
    suggestion.code.insert(suggestion.code.begin(), lines.begin(), lines.end());
    suggestion.compiled = compiled;
    if (compiled)
        suggestion.outcome =
            Text("{} Compiled with this bound, it has {}.", suggestion.outcome, compiledText(*compiled));
    else
        suggestion.caution =
            mayUseSetmaxnreg(subject.gpu, subject.kernel)
                ? Text("Cutting registers can spill, and makes a kernel that uses setmaxnreg hang. Give Warpfit the "
                       ".cu file or PTX to have it checked.")
                : Text("Cutting registers can spill to local memory: check with nvcc -Xptxas -v.");
}

tl::expected<Suggestion, Obstacle> registerCutAdvice(const AdvisedKernel& subject, AdviceTopic topic, Kernel cut)
{
    const int blocks = occupancyOf(subject.gpu, cut).blocksPerSm;
    std::optional<CompiledFigures> compiled;
    if (subject.source) {
        const auto figures = compileCut(subject, cut, blocks);
        if (!figures)
            return tl::unexpected(figures.error());
        compiled = *figures;
    }
    if (const auto obstacle = obstacleToCutting(subject.kernel, cut, blocks, compiled.has_value()))
        return tl::unexpected(*obstacle);
    const double slowdown = slowdownOfCut(1 - ratio(cut.regs, subject.kernel.regs), compiled.has_value());
    if (compiled)
        takeFigures(cut, *compiled);
    else
        cut.estimated.insert("regs");
    Suggestion suggestion = subject.suggest(topic, cutText(subject.kernel, cut), cut, slowdown);
    addLaunchBounds(suggestion, subject, blocks, compiled);
    return suggestion;
}

std::optional<Suggestion> goBackAdvice(const AdvisedKernel& subject)
{
    const Kernel& kernel = subject.kernel;
    const bool hangs = subject.source && starves(subject.source->entry, kernel.threadCount(), kernel.regs);
    if (!hangs && kernel.spillBytes <= harmlessSpillBytes)
        return std::nullopt;
    const AdviceTopic topic = hangs ? AdviceTopic::Hang : AdviceTopic::Spill;
    const Text fault = hangs ? Text("Its block starts with {} a thread, too few for the {} that setmaxnreg asks for. "
                                    "Those warps would wait for ever.",
                                    plural(kernel.regs, "{} register", "{} registers"),
                                    std::ranges::max(subject.source->entry.raisedRegs))
                             : Text("With {} it spills {}, which usually costs more than occupancy gains.",
                                    plural(kernel.regs, "{} register", "{} registers"), formatBytes(kernel.spillBytes));
    std::optional<Suggestion> suggestion = subject.source ? compiledWayBack(subject, topic) : likelyWayBack(subject);
    if (suggestion) {
        suggestion->outcome = Text("{} Then: {}", fault, suggestion->outcome);
        return suggestion;
    }
    const bool isAtLimit = kernel.regs > knobRange(subject.gpu, Knob::Registers).max - 8;
    return Suggestion{topic,
                      hangs       ? Text("Ask setmaxnreg for fewer registers")
                      : isAtLimit ? Text("Give each thread less to hold, such as a smaller tile")
                                  : Text("Use fewer threads per block, so that each can have more registers"),
                      Text("{} No launch bound cures that.", fault)};
}

} // namespace warpfit
