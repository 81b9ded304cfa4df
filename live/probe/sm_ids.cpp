#include "live/probe/sm_ids.h"

#include "live/gpu_error.h"

#include <map>

namespace warpfit::live {

void closeGapsInSmIds(Trace& trace, int sms)
{
    std::map<std::int32_t, std::int32_t> ranks;
    for (const KernelTrace& kernel : trace) {
        for (const BlockRun& block : kernel.blocks)
            ranks.emplace(block.sm, 0);
    }
    if (countOf(ranks) > sms)
        throw GpuError{
            Text("Blocks ran on {}, though the driver reports {}.", plural(countOf(ranks), "{} SM", "{} SMs"), sms),
            Text("Run the probe without MPS limits.")};
    if (ranks.empty() || ranks.rbegin()->first < sms)
        return;
    std::int32_t rank = 0;
    for (auto& entry : ranks)
        entry.second = rank++;
    for (KernelTrace& kernel : trace) {
        for (BlockRun& block : kernel.blocks)
            block.sm = ranks[block.sm];
    }
}

} // namespace warpfit::live
