// The reports of `nsys stats` that have launches' sizes, in any of its formats.

#include "model/import/formats.h"
#include "model/import/gpu_trace.h"
#include "model/import/named_rows.h"

namespace warpfit::importing {
namespace {

/// The report that has both headings; the first is as the tool spells it.
std::optional<Table> findNsysReport(std::string_view text, std::string_view spelt, std::string_view other)
{
    auto table = Table::find(text, {foldName(spelt), other});
    if (!table)
        table = findNamedRows(text, spelt);
    return table && table->column({other}) ? table : std::nullopt;
}

ToolReport withoutResources(ToolReport report, Text format)
{
    report.format = std::move(format);
    report.notes.emplace_back(
        phrase("This report has no registers, shared memory or streams. To get them, run nsys stats "
               "with --report cuda_gpu_trace."));
    return report;
}

} // namespace

std::optional<ToolReport> readNsysTrace(std::string_view text)
{
    // cuda_gpu_trace, once gputrace
    if (auto table = findNsysReport(text, "GrdX", "blkx")) {
        ToolReport report = readGpuTrace(*table, {.grid = {"grdx", "grdy", "grdz"},
                                                  .block = {"blkx", "blky", "blkz"},
                                                  .regs = "regtrd",
                                                  .staticShared = "stcsmem",
                                                  .dynamicShared = "dymsmem",
                                                  .stream = "strm",
                                                  .sizes = {.kilo = 1000, .decimals = 3},
                                                  // Versions before 2021 print bytes, and name no unit.
                                                  .defaultSizeUnit = "B"});
        report.format = Text("Nsight Systems GPU trace");
        report.exactSizes = Text("For exact sizes, run nsys stats with -f csv:mem=B.");
        return report;
    }
    // cuda_kern_exec_trace
    if (auto table = findNsysReport(text, "GridXYZ", "kernelstart"))
        return withoutResources(readGpuTrace(*table, {.grid = {"gridxyz"},
                                                      .block = {"blockxyz"},
                                                      .name = "kernelname",
                                                      .start = "kernelstart",
                                                      .duration = "kerneldur"}),
                                Text("Nsight Systems kernel trace"));
    // cuda_gpu_kern_gb_sum
    if (auto table = findNsysReport(text, "GridXYZ", "instances"))
        return withoutResources(readGpuTrace(*table, {.grid = {"gridxyz"},
                                                      .block = {"blockxyz"},
                                                      .start = "",
                                                      .duration = "totaltime",
                                                      .launches = "instances"}),
                                Text("Nsight Systems kernel summary"));
    return std::nullopt;
}

} // namespace warpfit::importing
