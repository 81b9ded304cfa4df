#include "model/code/launch_line.h"

#include "model/placement/rules.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

std::string sidesLiteral(const Dim3& sides)
{
    if (sides.z > 1)
        return fmt::format("dim3({}, {}, {})", sides.x, sides.y, sides.z);
    return sides.y > 1 ? fmt::format("dim3({}, {})", sides.x, sides.y) : std::to_string(sides.x);
}

} // namespace

std::string bytesLiteral(std::int64_t bytes)
{
    constexpr std::int64_t mib = std::int64_t{kib} * kib;
    if (bytes > 0 && bytes % mib == 0)
        return fmt::format("{}{} << 20", bytes / mib, bytes > std::numeric_limits<int>::max() ? "ull" : "");
    return bytes > kib && bytes < mib && bytes % kib == 0 ? fmt::format("{} * 1024", bytes / kib)
                                                          : std::to_string(bytes);
}

std::vector<CodeSpan> launchSpans(const Gpu& gpu, const Kernel& kernel, const std::string& name,
                                  const std::string& stream)
{
    // A refused kernel has no wave to fill.
    const Dim3 grid = kernel.grid.value_or(
        Dim3{std::max<std::int64_t>(kernel.clusterSize(), gridBlocks(gpu, kernel, occupancyOf(gpu, kernel)))});
    std::vector<CodeSpan> spans{
        {name + "<<<"},
        {sidesLiteral(grid), KernelFigure::Grid,
         Text(kernel.grid ? phrase("The grid has {}.")
                          : phrase("The grid has {}. That is one wave: as many as the GPU holds at once."),
              blocksText(grid.count()))},
        {", "},
        {sidesLiteral(kernel.threads), KernelFigure::Threads,
         plural(kernel.threadCount(), "Each block has {} thread.", "Each block has {} threads.")}};
    if (kernel.dynamicSharedBytes > 0 || !stream.empty())
        spans.insert(spans.end(),
                     {{", "},
                      {bytesLiteral(kernel.dynamicSharedBytes), KernelFigure::Shared,
                       Text("Each block gets {} of dynamic shared memory.", formatBytes(kernel.dynamicSharedBytes))}});
    if (!stream.empty())
        spans.insert(spans.end(),
                     {{", "}, {stream, KernelFigure::Stream, Text("Kernels in one stream run one after another.")}});
    spans.push_back({">>>();"});
    return spans;
}

Code launchLines(const Gpu& gpu, const Kernel& kernel, const std::string& name, const std::string& stream)
{
    std::vector<CodeSpan> spans = launchSpans(gpu, kernel, name, stream);
    std::vector<std::pair<const char*, const char*>> attributes;
    if (kernel.cooperative)
        attributes.emplace_back("Cooperative", "cooperative");
    if (launchesDependently(gpu, kernel))
        attributes.emplace_back("ProgrammaticStreamSerialization", "programmaticStreamSerializationAllowed");
    if (attributes.empty())
        return {{std::move(spans)}};
    // Its fields begin as the figures between the brackets do.
    spans.front() = {"  cudaLaunchConfig_t config{"};
    spans.back() = {"};"};
    Code lines{
        {{{"{"}}}, {std::move(spans)}, {{{fmt::format("  cudaLaunchAttribute how[{}] = {{}};", attributes.size())}}}};
    for (std::size_t i = 0; i < attributes.size(); ++i)
        lines.insert(lines.end(), {{{{fmt::format("  how[{}].id = cudaLaunchAttribute{};", i, attributes[i].first)}}},
                                   {{{fmt::format("  how[{}].val.{} = 1;", i, attributes[i].second)}}}});
    for (const std::string& line :
         {std::string("  config.attrs = how;"), fmt::format("  config.numAttrs = {};", attributes.size()),
          fmt::format("  cudaLaunchKernelEx(&config, ::{});", name), std::string("}")})
        lines.push_back({{{line}}});
    return lines;
}

bool codeNeedsOptIn(const Gpu& gpu, const Kernel& kernel)
{
    constexpr int withoutOptInBytes = 48 * kib;
    return needsSharedOptIn(gpu, kernel) || (kernel.dynamicSharedBytes > 0 && kernel.sharedBytes() > withoutOptInBytes);
}

} // namespace warpfit
