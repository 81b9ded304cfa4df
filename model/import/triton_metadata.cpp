// The JSON file that Triton keeps beside each compiled kernel in its cache.

#include "model/base/json_field.h"
#include "model/import/formats.h"
#include "model/import/lines.h"

#include <nlohmann/json.hpp>

namespace warpfit::importing {
namespace {

/// The target has been a bare "arch", ["cuda", 80], and {"backend": "cuda", "arch": 80}.
std::optional<Architecture> tritonArchitecture(const JsonField& root)
{
    std::optional<JsonField> backend = root.find("backend_name");
    std::optional<JsonField> arch = root.find("arch");
    if (const auto target = root.find("target"); target && target->json().is_object()) {
        backend = target->find("backend");
        arch = target->find(target->find("arch") ? "arch" : "capability");
    } else if (target && target->json().is_array() && target->json().size() >= 2) {
        backend = target->items()[0];
        arch = target->items()[1];
    }
    if (backend && foldName(backend->string()) != "cuda")
        backend->fail(Text("This kernel was compiled for \"{}\".", shortened(backend->string())),
                      Text("Warpfit models CUDA GPUs only."));
    if (!arch)
        return std::nullopt;
    const auto architecture =
        parseArchitecture(arch->json().is_string() ? arch->string() : std::to_string(arch->integer(10, 999)));
    if (!architecture)
        arch->failExpecting(Text("an architecture such as 90"));
    return architecture;
}

Dim3 tritonCluster(const JsonField& root)
{
    if (const auto dims = root.find("cluster_dims")) {
        const std::vector<std::int64_t> sides = dims->integers(1, maxStatedCluster);
        if (sides.size() != 3)
            dims->failExpecting(Text("[x, y, z]"));
        if (const Dim3 cluster{sides[0], sides[1], sides[2]}; cluster.count() > 1)
            return checkedDim3(cluster, maxStatedCluster, 0);
    }
    const auto blocks = root.find("num_ctas");
    return {blocks ? blocks->integer(1, maxStatedCluster) : 1};
}

void readTritonKernel(ToolReport& report, const JsonField& root)
{
    const JsonField warps = root.require("num_warps", Text("Give the kernel's own .json file from Triton's cache."));
    Record record{.architecture = tritonArchitecture(root),
                  .threads = Dim3{warps.integer(1, maxStatedThreads / warpSize) * warpSize},
                  .cluster = tritonCluster(root),
                  // Triton asks for all of its shared memory at launch.
                  .staticShared = ByteRange::exactly(0)};
    if (const auto name = root.find("name"))
        record.name = name->string();
    if (const auto shared = root.find("shared"))
        record.dynamicShared = ByteRange::exactly(shared->integer(0, maxStatedBytes));
    if (const auto columns = root.find("tmem_size"))
        record.tmemColumns = columns->smallInteger(0, 65'536);
    if (const auto cooperative = root.find("launch_cooperative_grid"))
        record.cooperative = cooperative->boolean();
    if (const auto dependent = root.find("launch_pdl"))
        record.dependentLaunch = dependent->boolean();
    report.add(std::move(record));
}

} // namespace

std::optional<ToolReport> readTritonMetadata(std::string_view text)
{
    if (!contains(text, "{") || !contains(text, "\"num_warps\""))
        return std::nullopt;
    ToolReport report{.format = Text("Triton metadata"), .isTriton = true};
    forEachJson(jsonPart(text), [&](const Result<Json>& value, int /*line*/) {
        const Json json = orThrow(value);
        readTritonKernel(report, JsonField(json));
        return true;
    });
    report.notes.emplace_back(phrase("Triton's metadata has no register count: a compiled kernel's n_regs gives it."));
    return report;
}

} // namespace warpfit::importing
