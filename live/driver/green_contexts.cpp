#include "live/driver/green_contexts.h"

#include "model/scenario/partition_sizes.h"

#include <numeric>
#include <span>

namespace warpfit::live {

GreenContexts::GreenContexts(const Device& device, const Scenario& scenario)
    : m_device(&device), m_contexts(scenario.partitions.size()), m_sms(scenario.partitions.size())
{
    if (!scenario.partitions.empty())
        make(scenario);
}

#if CUDA_VERSION >= 12050

namespace {

struct Pieces {
    int sms = 0;             ///< What to ask for each
    std::vector<int> counts; ///< By partition
};

/// The largest pieces that make up every size. A single size goes to the driver as it is, to be rounded there.
Pieces piecesFor(const Scenario& scenario)
{
    const std::vector<Partition>& partitions = scenario.partitions;
    const bool isSingle =
        std::ranges::count_if(partitions, [](const Partition& each) { return each.sms.has_value(); }) == 1;
    Pieces pieces{.counts = partitionSizes(scenario.gpu, partitions)};
    for (std::size_t index = 0; index < partitions.size(); ++index) {
        const std::optional<int> asked = partitions[index].sms;
        pieces.counts[index] = !asked ? 0 : isSingle ? *asked : pieces.counts[index];
        pieces.sms = std::gcd(pieces.sms, pieces.counts[index]);
    }
    for (int& count : pieces.counts)
        count /= std::max(1, pieces.sms);
    return pieces;
}

} // namespace

/// NVIDIA advises against splitting a remainder again, so one split makes equal pieces, and each context joins some.
void GreenContexts::make(const Scenario& scenario)
{
    const DriverLibrary& library = m_device->cuda.library;
    const std::vector<Partition>& partitions = scenario.partitions;
    const Pieces plan = piecesFor(scenario);
    CUdevResource whole{};
    DriverCall<PFN_cuDeviceGetDevResource_v12040>(library, "cuDeviceGetDevResource")(m_device->handle, &whole,
                                                                                     CU_DEV_RESOURCE_TYPE_SM);
    const auto wanted = static_cast<unsigned>(std::reduce(plan.counts.begin(), plan.counts.end()));
    std::vector<CUdevResource> pieces(wanted);
    CUdevResource rest = whole;
    unsigned made = wanted;
    const bool byPairs = std::ranges::any_of(partitions, &Partition::ignoresCoscheduling);
    if (wanted > 0)
        DriverCall<PFN_cuDevSmResourceSplitByCount_v12040>(library, "cuDevSmResourceSplitByCount")(
            pieces.data(), &made, &whole, &rest, byPairs ? CU_DEV_SM_RESOURCE_SPLIT_IGNORE_SM_COSCHEDULING : 0,
            plan.sms);
    if (made < wanted)
        throw GpuError{Text("These green contexts need {} of {}, but the driver makes only {}.",
                            plural(wanted, "{} piece", "{} pieces"), plural(plan.sms, "{} SM", "{} SMs"), made),
                       Text("Ask for fewer SMs, and let one partition take the rest.")};

    const DriverCall<PFN_cuGreenCtxDestroy_v12040> destroy(library, "cuGreenCtxDestroy");
    for (std::size_t index = 0, first = 0; index < partitions.size(); first += plan.counts[index++]) {
        const std::span<CUdevResource> own =
            partitions[index].sms ? std::span(pieces).subspan(first, plan.counts[index]) : std::span(&rest, 1);
        CUdevResourceDesc description = nullptr;
        DriverCall<PFN_cuDevResourceGenerateDesc_v12040>(library, "cuDevResourceGenerateDesc")(
            &description, own.data(), static_cast<unsigned>(own.size()));
        CUgreenCtx context = nullptr;
        DriverCall<PFN_cuGreenCtxCreate_v12040>(library, "cuGreenCtxCreate")(&context, description, m_device->handle,
                                                                             CU_GREEN_CTX_DEFAULT_STREAM);
        m_contexts[index] = {context, [destroy](void* done) { destroy.attempt(static_cast<CUgreenCtx>(done)); }};
        for (const CUdevResource& piece : own)
            m_sms[index] += static_cast<int>(piece.sm.smCount);
    }
}

Owned<CUstream> GreenContexts::createStream(int partition, int priority, bool blocking) const
{
    if (partition < 0)
        return live::createStream(*m_device, priority, blocking);
    CUstream stream = nullptr;
    DriverCall<PFN_cuGreenCtxStreamCreate_v12050>(m_device->cuda.library, "cuGreenCtxStreamCreate")(
        &stream, static_cast<CUgreenCtx>(static_cast<void*>(m_contexts[partition])), CU_STREAM_NON_BLOCKING, priority);
    return {stream, [device = m_device](CUstream done) { device->cuda.streamDestroy.attempt(done); }};
}

#else

void GreenContexts::make(const Scenario& /*scenario*/)
{
    throw GpuError{Text("This Warpfit was built with CUDA headers that lack green contexts."),
                   Text("Build it with those of CUDA 12.5 or later.")};
}

Owned<CUstream> GreenContexts::createStream(int /*partition*/, int priority, bool blocking) const
{
    return live::createStream(*m_device, priority, blocking);
}

#endif

} // namespace warpfit::live
