#include "model/placement/trace_json.h"

#include "model/base/limits.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

KernelTrace readKernelTrace(const JsonField& entry)
{
    entry.allowKeys({"sm", "start_ns", "end_ns", "error", "issued_us", "warp_slots"});
    if (const auto error = entry.find("error"))
        return {.error = error->string()};
    const Text fix = Text("Each entry needs \"sm\", \"start_ns\" and \"end_ns\", or else \"error\".");
    const auto sms = entry.require("sm", fix).integers(0, limits::sms - 1);
    const auto starts = entry.require("start_ns", fix).integers(0, never - 1);
    const auto ends = entry.require("end_ns", fix).integers(0, never - 1);
    if (starts.size() != sms.size() || ends.size() != sms.size())
        entry.fail(Text("The lists have {}, {} and {} items.", sms.size(), starts.size(), ends.size()),
                   Text("\"sm\", \"start_ns\" and \"end_ns\" need one item for each block."));
    KernelTrace kernel;
    kernel.blocks.reserve(sms.size());
    for (std::size_t i = 0; i < sms.size(); ++i) {
        if (ends[i] < starts[i])
            entry.fail(Text("Block {} ends before it starts.", i), Text("Record the trace again."));
        kernel.blocks.push_back({starts[i], ends[i], static_cast<std::int32_t>(sms[i])});
    }
    return kernel;
}

} // namespace

Trace readTrace(const JsonField& list, int kernelCount)
{
    Trace trace;
    std::int64_t blocks = 0;
    for (const JsonField& entry : list.items()) {
        trace.push_back(readKernelTrace(entry));
        blocks += std::ssize(trace.back().blocks);
        if (blocks > limits::recordedBlocks)
            list.fail(Text("This is over the limit of {} recorded blocks.", limits::recordedBlocks),
                      Text("Record a smaller grid."));
    }
    if (countOf(trace) != kernelCount)
        list.fail(Text::counted(countOf(trace), "There is {} entry for {}.", "There are {} entries for {}.",
                                trace.size(), plural(kernelCount, "{} kernel", "{} kernels")),
                  Text("Give one entry for each kernel, in the same order."));
    return trace;
}

Json traceToJson(const Trace& trace, const Text::Translate& translate)
{
    Json list = Json::array();
    for (const KernelTrace& kernel : trace) {
        if (kernel.error) {
            list.push_back({{"error", kernel.error->text().str(translate)}});
            continue;
        }
        // The keys come first: an ordered object copies its values whenever it grows.
        Json entry{{"sm", Json::array()}, {"start_ns", Json::array()}, {"end_ns", Json::array()}};
        Json& sms = entry["sm"];
        Json& starts = entry["start_ns"];
        Json& ends = entry["end_ns"];
        for (const BlockRun& block : kernel.blocks) {
            sms.push_back(block.sm);
            starts.push_back(block.startNs);
            ends.push_back(block.endNs);
        }
        list.push_back(std::move(entry));
    }
    return list;
}

} // namespace warpfit
