#include "app/cli/commands.h"

#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_json.h"
#include "model/gpu/gpu_search.h"

#include <nlohmann/json.hpp>

#include <map>

namespace warpfit::cli {
namespace {

std::string markedFigure(const Gpu& gpu, const char* key, const std::string& figure)
{
    return gpu.unverified.contains(key) ? figure + "*" : figure;
}

/// Products of one architecture differ mostly in their SMs, so the limits of an SM stand once.
void printGpuOverview(Console& console)
{
    constexpr std::size_t columns = 4;
    std::map<ComputeCapability, std::vector<std::string>> products;
    for (const Gpu& gpu : gpusInListOrder())
        products[gpu.cc].push_back(gpu.id + " (" + markedFigure(gpu, "sms", formatCount(gpu.sms)) + ")");
    for (const auto& [cc, cells] : products) {
        const Gpu& typical = *presetNamed(cc.str());
        console.print(Text("{} {}: an SM holds {} warps, {} blocks, {} registers and {} of shared memory",
                           typical.family, cc.str(), typical.maxWarpsPerSm, typical.maxBlocksPerSm, typical.regsPerSm,
                           formatBytes(typical.sharedBytesPerSm)));
        std::vector<std::vector<std::string>> rows(divideUp(cells.size(), columns), {""});
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            rows[cell % rows.size()].push_back(cells[cell]);
        console.printTable(rows);
    }
    console.print(Text("In brackets: the number of SMs, with * where it was not checked against a source."));
    console.print(Text("\"warpfit-cli gpus 4060\" searches, and says more about each. --json gives every limit."));
}

void printGpuTable(Console& console, const std::vector<Gpu>& gpus)
{
    std::vector<std::vector<std::string>> rows{
        console.cells({Text("id"), Text("name"), Text("family"), Text::meaning("compute capability", "cc"), Text("SMs"),
                       Text::verbatim("GB/s"), Text("warps/SM"), Text("blocks/SM"), Text("shared/SM")})};
    for (const Gpu& gpu : gpus)
        rows.push_back({gpu.id, gpu.name, gpu.family, markedFigure(gpu, "cc", gpu.cc.str()),
                        markedFigure(gpu, "sms", formatCount(gpu.sms)),
                        markedFigure(gpu, "mem_bandwidth_gb_s", formatDecimal(gpu.memoryGbPerS, 0)),
                        formatCount(gpu.maxWarpsPerSm), formatCount(gpu.maxBlocksPerSm),
                        formatBytes(gpu.sharedBytesPerSm)});
    console.printTable(rows);
    console.print(Text("* assumed, or not checked against a source. --json gives every limit."));
}

void listGpus(Console& console, const std::vector<std::string>& words)
{
    std::string search;
    for (const std::string& word : words)
        search += (search.empty() ? "" : " ") + word;
    const std::vector<Gpu> gpus = search.empty() ? gpuCatalogue() : searchGpus(gpusInListOrder(), search);
    if (gpus.empty()) {
        console.fail(unknownGpu(search));
    } else if (console.json) {
        for (const Gpu& gpu : gpus)
            console.printJson(describeGpu(gpu));
    } else if (search.empty()) {
        printGpuOverview(console);
    } else {
        printGpuTable(console, gpus);
    }
}

} // namespace

void addGpusCommand(CLI::App& app, Console& console)
{
    const auto words = std::make_shared<std::vector<std::string>>();
    CLI::App& command = addCommand(app, console, "gpus", phrase("List the GPUs and their limits"),
                                   {"warpfit-cli gpus 4060 laptop", "warpfit-cli gpus --json"});
    command.add_option("words", *words,
                       phrase("List only the GPUs with these words in their name, family or architecture"));
    command.callback([&console, words] { listGpus(console, *words); });
}

} // namespace warpfit::cli
