#include "live/probe/probe_kernel.h"

#include "model/occupancy/occupancy.h"

#include <cmath>

namespace warpfit::live {
namespace {

/// A side too long for the call stays too long for the GPU, so the driver still refuses it.
unsigned launchSide(std::int64_t side)
{
    return static_cast<unsigned>(std::min<std::int64_t>(side, std::numeric_limits<unsigned>::max()));
}

} // namespace

ProbeKernel::ProbeKernel(Device& device, const Kernel& kernel, Workbench* bench)
    : m_device(&device), m_kernel(kernel), m_bench(bench)
{
    const int plainSharedBytes = device.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK).value_or(48 * kib);
    if (kernel.staticSharedBytes > plainSharedBytes)
        m_refusal = Text("not compiled, since over {} of static shared memory needs a target such as sm_90a, and a GPU "
                         "that runs it",
                         formatBytes(plainSharedBytes));
    else if (kernel.clusterSize() > 1 && device.cc.major < 9)
        m_refusal = Text("not launched, since this GPU has no clusters");
    if (m_refusal)
        return;
    m_kernel.dependentLaunch &= device.cc.major >= 9;
    if (m_kernel.dependentLaunch)
        device.require("cuLaunchKernelEx", Text("dependent launch"), "11.8");

    if (kernel.work && bench != nullptr)
        m_recipe = workRecipe(bench->gpu(), device.cc, kernel);
    m_function = loadFunction(device, probePtx(device.cc, kernel, m_recipe), "probe");
    device.cuda.funcGetAttribute(&m_kernel.regs, CU_FUNC_ATTRIBUTE_NUM_REGS, m_function.handle);
    device.cuda.funcGetAttribute(&m_kernel.staticSharedBytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, m_function.handle);
    if (m_kernel.sharedBytes() > plainSharedBytes)
        setAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel.dynamicSharedBytes);
    if (kernel.carveoutPercent && device.cc.major >= 7)
        setAttribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, *kernel.carveoutPercent);
    if (kernel.clusterSize() > portableClusterSize)
        setAttribute(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
    if (m_recipe && m_recipe->latencyNs > 0)
        fitWaits();
}

/// Times a block on the idle GPU, and lets it wait for what its work leaves of the stated latency. Of a long block
/// it runs only the first steps.
void ProbeKernel::fitWaits()
{
    constexpr std::int64_t mostSteps = 512;
    const std::int64_t steps = std::min(m_recipe->steps, mostSteps);
    const double stepNs = ratio(m_recipe->latencyNs, m_recipe->steps);
    const Dim3 grid{m_kernel.clusterSize()};
    if (grid.x > m_bench->gpu().maxClusterSize)
        return;
    const Owned<CUdeviceptr> records = allocate(*m_device, grid.x * sizeof(BlockRecord));
    // The second round takes out what waiting itself costs.
    for (int round = 0; round < 2; ++round) {
        std::array<Nanoseconds, 3> timesNs{};
        for (Nanoseconds& timeNs : timesNs) {
            WorkArguments work = m_bench->place(*m_recipe, grid.x, nullptr);
            work.steps = static_cast<std::uint32_t>(steps);
            if (issue(grid, nullptr, {.records = records, .work = work}))
                return;
            m_device->cuda.ctxSynchronize();
            const BlockRecord block = download<BlockRecord>(*m_device, records, 1)[0];
            timeNs = block.endNs - block.startNs;
        }
        std::ranges::sort(timesNs);
        constexpr double longestWaitNs = 100'000;
        const double waitNs = m_waitNs + stepNs - ratio(timesNs[1], steps);
        m_waitNs = static_cast<std::uint32_t>(std::lround(std::clamp(waitNs, 0.0, longestWaitNs)));
    }
}

int ProbeKernel::driverBlocksPerSm() const
{
    int blocks = 0;
    const bool refused =
        m_refusal || refusalOf("cuOccupancyMaxActiveBlocksPerMultiprocessor",
                               m_device->cuda.maxActiveBlocks.attempt(
                                   &blocks, m_function.handle, m_kernel.threadCount(), m_kernel.dynamicSharedBytes));
    return refused ? 0 : blocks;
}

std::optional<int> ProbeKernel::driverActiveClusters(CUstream stream) const
{
    if (m_kernel.clusterSize() == 1)
        return std::nullopt;
    Attributes attributes{};
    CUlaunchConfig config = launchConfig(m_kernel.cluster, stream, attributes);
    config.numAttrs = 1;
    int clusters = 0;
    const bool refused =
        m_refusal || refusalOf("cuOccupancyMaxActiveClusters",
                               m_device->cuda.maxActiveClusters.attempt(&clusters, m_function.handle, &config));
    return refused ? 0 : clusters;
}

std::optional<EnglishText> ProbeKernel::launch(const Dim3& grid, CUstream stream, ProbeArguments arguments) const
{
    std::optional<EnglishText> refusal = enqueue(grid, stream, arguments);
    m_device->flush(stream);
    return refusal;
}

std::optional<EnglishText> ProbeKernel::enqueue(const Dim3& grid, CUstream stream, ProbeArguments arguments) const
{
    if (m_recipe)
        arguments.work = m_bench->place(*m_recipe, grid.count(), stream);
    return issue(grid, stream, arguments);
}

std::optional<EnglishText> ProbeKernel::issue(const Dim3& grid, CUstream stream, ProbeArguments arguments) const
{
    if (m_refusal)
        return m_refusal;
    arguments.work.waitNs = m_waitNs;
    Attributes attributes{};
    const CUlaunchConfig config = launchConfig(grid, stream, attributes);
    void* parameters[] = {&arguments};
    const Driver& cuda = m_device->cuda;
    if (m_kernel.clusterSize() > 1 || m_kernel.dependentLaunch)
        return refusalOf("cuLaunchKernelEx", cuda.launchKernelEx.attempt(&config, m_function.handle, parameters, {}));
    if (m_kernel.cooperative)
        return refusalOf("cuLaunchCooperativeKernel",
                         cuda.launchCooperativeKernel.attempt(
                             m_function.handle, config.gridDimX, config.gridDimY, config.gridDimZ, config.blockDimX,
                             config.blockDimY, config.blockDimZ, config.sharedMemBytes, stream, parameters));
    return refusalOf("cuLaunchKernel",
                     cuda.launchKernel.attempt(m_function.handle, config.gridDimX, config.gridDimY, config.gridDimZ,
                                               config.blockDimX, config.blockDimY, config.blockDimZ,
                                               config.sharedMemBytes, stream, parameters, {}));
}

std::optional<EnglishText> ProbeKernel::refusalOf(const char* symbol, CUresult result) const
{
    switch (result) {
    case CUDA_SUCCESS:
        return std::nullopt;
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    case CUDA_ERROR_INVALID_CLUSTER_SIZE:
    case CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE:
        return m_device->cuda.library.describe(result);
    default:
        m_device->cuda.library.fail(symbol, result);
    }
}

void ProbeKernel::setAttribute(CUfunction_attribute attribute, int value)
{
    if (!m_refusal)
        m_refusal = refusalOf("cuFuncSetAttribute",
                              m_device->cuda.funcSetAttribute.attempt(m_function.handle, attribute, value));
}

CUlaunchConfig ProbeKernel::launchConfig(const Dim3& grid, CUstream stream, Attributes& attributes) const
{
    // A grid given as a plain count has no shape, so its clusters lie along x too.
    const Dim3 shape = grid.x == grid.count() ? Dim3{m_kernel.clusterSize()} : m_kernel.cluster;
    unsigned count = 0;
    const auto add = [&](CUlaunchAttributeID id) -> CUlaunchAttributeValue& {
        attributes[count].id = id;
        return attributes[count++].value;
    };
    if (shape.count() > 1)
        add(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION).clusterDim = {launchSide(shape.x), launchSide(shape.y),
                                                                 launchSide(shape.z)};
    if (m_kernel.cooperative)
        add(CU_LAUNCH_ATTRIBUTE_COOPERATIVE).cooperative = 1;
    if (m_kernel.dependentLaunch)
        add(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION).programmaticStreamSerializationAllowed = 1;
    return {.gridDimX = launchSide(grid.x),
            .gridDimY = launchSide(grid.y),
            .gridDimZ = launchSide(grid.z),
            .blockDimX = launchSide(m_kernel.threads.x),
            .blockDimY = launchSide(m_kernel.threads.y),
            .blockDimZ = launchSide(m_kernel.threads.z),
            .sharedMemBytes = static_cast<unsigned>(m_kernel.dynamicSharedBytes),
            .hStream = stream,
            .attrs = attributes.data(),
            .numAttrs = count};
}

GpuTimer::GpuTimer(Device& device)
    : m_device(&device), m_function(loadFunction(device, timerPtx(device.cc), "timer")),
      m_result(allocate(device, sizeof(Reading)))
{
}

GpuTimer::Reading GpuTimer::read() const
{
    CUdeviceptr address = m_result;
    void* parameters[] = {&address};
    m_device->cuda.ctxSynchronize();
    m_device->cuda.launchKernel(m_function.handle, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr);
    Reading reading = download<Reading>(*m_device, m_result, 1)[0];
    // All ones where the timer never moved.
    reading.resolutionNs = std::max<Nanoseconds>(0, reading.resolutionNs);
    return reading;
}

} // namespace warpfit::live
