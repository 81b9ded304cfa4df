#include "model/code/kernel_code.h"

#include "model/code/identifiers.h"
#include "model/code/launch_line.h"
#include "model/placement/kernel_gpus.h"
#include "model/placement/rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warpfit {
namespace {

class KernelCodeWriter {
public:
    KernelCodeWriter(const Scenario& scenario, int kernel, const Text::Translate& translate)
        : m_gpu(gpuOf(scenario, scenario.kernels[kernel])), m_kernel(scenario.kernels[kernel]),
          m_occupancy(occupancyOf(m_gpu, m_kernel)), m_translate(translate),
          m_name(m_names.add(m_kernel.name, "kernel")),
          m_isBlocking(scenario.blockingStreams.contains(m_kernel.stream)),
          m_isGreen(!m_kernel.partition.empty() && !scenario.partitions.empty() &&
                    scenario.partitions[0].kind == PartitionKind::Green)
    {
        // A stream says nothing until there is another, or it has a priority.
        const bool hasOthers =
            std::ranges::any_of(scenario.kernels, [&](const Kernel& other) { return other.stream != m_kernel.stream; });
        if (m_kernel.stream != defaultStream &&
            (hasOthers || !m_kernel.partition.empty() || effectivePriority(m_gpu, m_kernel) != 0))
            m_stream = m_names.add("stream" + std::to_string(m_kernel.stream), "stream");
    }

    Code write(CodeExtent extent)
    {
        if (extent <= CodeExtent::Bare)
            addDeclaration();
        if (extent == CodeExtent::Whole) {
            add({{fmt::format("void {}() {{", m_names.add("launch", "function"))}});
            m_indent = "  ";
            addStream();
        }
        if (extent <= CodeExtent::HostSide)
            addAttributes();
        if (!m_occupancy.launches())
            addComment(Text(m_occupancy.fault == LaunchFault::WarpgroupPool
                                ? phrase("This kernel hangs.")
                                : phrase("This launch fails on this GPU.")));
        Code launch = launchLines(m_gpu, m_kernel, m_name, m_stream);
        // Of a launch with attributes, the line with its figures.
        if (extent == CodeExtent::Launch && launch.size() > 1)
            launch = {launch[1]};
        for (CodeLine& line : launch)
            add(std::move(line.spans));
        m_indent.clear();
        if (extent == CodeExtent::Whole)
            add({{"}"}});
        return std::move(m_code);
    }

private:
    void add(std::vector<CodeSpan> spans)
    {
        if (!m_indent.empty())
            spans.insert(spans.begin(), {m_indent});
        m_code.push_back({std::move(spans)});
    }

    void addComment(const Text& words, KernelFigure figure = KernelFigure::None, const Text& meaning = {})
    {
        add({{"// " + words.str(m_translate), figure, meaning}});
    }

    void addDeclaration()
    {
        if (m_kernel.staticSharedBytes > m_gpu.sharedBytesPerBlock && m_occupancy.launches())
            addComment(Text("Needs -arch=sm_{}{}a", m_gpu.cc.major, m_gpu.cc.minor), KernelFigure::Shared);
        add({{"__global__ void"}});
        if (m_kernel.clusterSize() > 1) {
            // CUDA checks each side, so a grid that is a plain count needs a cluster that is one too.
            const bool isFlat = !m_kernel.grid || m_kernel.grid->x == m_kernel.grid->count();
            const Dim3 sides = isFlat ? Dim3{m_kernel.clusterSize()} : m_kernel.cluster;
            add({{fmt::format("__cluster_dims__({}, {}, {})", sides.x, sides.y, sides.z), KernelFigure::Cluster,
                  Text("Each cluster has {}, which start together.", blocksText(sides.count()))}});
        }
        addSignature();
        m_indent = "  ";
        addBody();
        m_indent.clear();
        add({{"}"}});
    }

    /// With bounds, the compiler would cut the registers of a kernel that is refused for them, and it would run.
    void addSignature()
    {
        if (!m_occupancy.launches())
            return add({{m_name + "() {"}});
        add({{"__launch_bounds__("},
             {std::to_string(m_kernel.threadCount()), KernelFigure::Threads,
              plural(m_kernel.threadCount(), "This promises the compiler that a block has at most {} thread.",
                     "This promises the compiler that a block has at most {} threads.")},
             {", "},
             {std::to_string(m_occupancy.blocksPerSm), KernelFigure::BlocksPerSm,
              Text("This asks the compiler to use so few registers that an SM can hold {}. It does not set the number "
                   "of blocks.",
                   blocksText(m_occupancy.blocksPerSm))},
             {") " + m_name + "() {"}});
    }

    void addBody()
    {
        const int blocks = m_occupancy.blocksPerSm;
        addComment(blocks == 0 ? Text("The compiler picks the registers (here {}).", m_kernel.regs)
                               : Text("The compiler picks the registers (here {}), to fit {}.", m_kernel.regs,
                                      blocksText(blocks)),
                   KernelFigure::Registers,
                   Text("No line of code sets the registers per thread. The compiler chooses them, and \"nvcc -Xptxas "
                        "-v\" prints its choice."));
        if (const int bytes = m_kernel.staticSharedBytes; bytes > 0) {
            constexpr int floatBytes = 4;
            const bool isFloats = bytes % floatBytes == 0;
            add({{fmt::format("__shared__ {} {}[{}];", isFloats ? "float" : "char", m_names.add("tile", "array"),
                              isFloats ? bytes / floatBytes : bytes),
                  KernelFigure::Shared,
                  Text("Each block gets {} of static shared memory, if the kernel uses this array.",
                       formatBytes(bytes))}});
        }
        if (m_kernel.dynamicSharedBytes > 0)
            add({{fmt::format("extern __shared__ float {}[];", m_names.add("buffer", "array")), KernelFigure::Shared,
                  Text("This is dynamic shared memory. The launch gives its size.")}});
        if (m_kernel.barriers > 1)
            addComment(Text("It uses {} named barriers.", m_kernel.barriers), KernelFigure::Barriers);
        if (m_kernel.tmemColumns > 0)
            addComment(Text("tcgen05.alloc takes {} columns of tensor memory.", m_kernel.tmemColumns),
                       KernelFigure::TensorMemory);
        if (!m_kernel.warpgroupRegs.empty())
            addComment(Text("setmaxnreg gives its warpgroups {} registers.",
                            fmt::to_string(fmt::join(m_kernel.warpgroupRegs, ", "))),
                       KernelFigure::Registers);
        addWaits();
    }

    void addWaits()
    {
        if (launchesDependently(m_gpu, m_kernel))
            add({{"cudaGridDependencySynchronize();", KernelFigure::None,
                  Text("A block waits here until the kernel before it in the stream has ended.")}});
        Identifiers others;
        for (const std::string& name : m_kernel.waitsFor)
            addComment(Text("Spins until every block of {} has started.", others.add(name, "kernel")));
        if (m_kernel.triggerNs && m_gpu.cc.major >= 9)
            add({{"cudaTriggerProgrammaticLaunchCompletion();", KernelFigure::None,
                  Text("{} into its time, a block lets the next kernel's blocks be placed.",
                       formatDuration(*m_kernel.triggerNs))}});
    }

    void addStream()
    {
        if (m_stream.empty())
            return;
        const int priority = effectivePriority(m_gpu, m_kernel);
        const char* flag = m_isBlocking ? "cudaStreamDefault" : "cudaStreamNonBlocking";
        if (m_isGreen) {
            addComment(
                Text("From cuGreenCtxStreamCreate, for a green context of {}", plural(m_gpu.sms, "{} SM", "{} SMs")));
            return add({{"extern cudaStream_t "}, {m_stream, KernelFigure::Stream}, {";"}});
        }
        add({{"cudaStream_t "}, {m_stream, KernelFigure::Stream}, {";"}});
        add({{priority == 0 ? "cudaStreamCreateWithFlags(&" : "cudaStreamCreateWithPriority(&"},
             {m_stream, KernelFigure::Stream},
             {priority == 0 ? fmt::format(", {});", flag) : fmt::format(", {}, {});", flag, priority)}});
    }

    void addAttribute(const char* attribute, const CodeSpan& value)
    {
        add({{fmt::format("cudaFuncSetAttribute({}, cudaFuncAttribute{}, ", m_name, attribute)}, value, {");"}});
    }

    void addAttributes()
    {
        if (codeNeedsOptIn(m_gpu, m_kernel))
            addAttribute("MaxDynamicSharedMemorySize",
                         {bytesLiteral(m_kernel.dynamicSharedBytes), KernelFigure::Shared,
                          Text("A kernel must ask before it uses this much shared memory.")});
        if (m_kernel.carveoutPercent && m_gpu.hasCarveouts() && !m_gpu.textbook)
            addAttribute("PreferredSharedMemoryCarveout",
                         {std::to_string(*m_kernel.carveoutPercent), KernelFigure::Carveout,
                          Text("The kernel asks for {}% of the most shared memory that the SM can have. The rest is "
                               "L1 cache.",
                               *m_kernel.carveoutPercent)});
        if (m_kernel.clusterSize() > portableClusterSize)
            addAttribute(
                "NonPortableClusterSizeAllowed",
                {"1", KernelFigure::Cluster,
                 Text("A kernel must ask before it uses clusters of more than {} blocks.", portableClusterSize)});
    }

    Gpu m_gpu;
    const Kernel& m_kernel;
    Occupancy m_occupancy;
    const Text::Translate& m_translate;
    Identifiers m_names;
    std::string m_name;
    bool m_isBlocking;
    bool m_isGreen;
    std::string m_stream; ///< Empty where the launch names none
    std::string m_indent;
    Code m_code;
};

} // namespace

Code kernelCode(const Scenario& scenario, int kernel, CodeExtent extent, const Text::Translate& translate)
{
    return KernelCodeWriter(scenario, kernel, translate).write(extent);
}

} // namespace warpfit
