#include "model/gpu/catalogue.h"

#include "model/base/json_field.h"
#include "model/base/resources.h"
#include "model/gpu/gpu_json.h"
#include "model/gpu/gpu_search.h"
#include "model/gpu/product_name.h"
#include "model/gpu/textbook.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

namespace warpfit {
namespace {

struct Catalogue {
    std::vector<Gpu> gpus;
    std::map<std::string, std::size_t> byFoldedName;
    std::vector<std::pair<std::string, std::size_t>> productNames; ///< As written, in the catalogue's order
};

void applyPreset(Gpu& gpu, const Json& entry)
{
    applyGpuLimits(gpu, JsonField(entry));
    for (const Json& key : entry.value("unverified", Json::array()))
        gpu.unverified.insert(key.get<std::string>());
}

/// The figures that few sources give.
void estimateTheRest(Gpu& gpu, const Gpu& typical)
{
    if (gpu.gpcs == 0) {
        gpu.gpcs = std::max(1, (gpu.sms * typical.gpcs + typical.sms / 2) / typical.sms);
        gpu.unverified.insert("gpc_count");
    }
    if (gpu.copyEngines == 0) {
        gpu.copyEngines = typical.copyEngines;
        gpu.unverified.insert("async_copy_engines");
    }
    if (gpu.clockMhz == 0) {
        gpu.clockMhz = typical.clockMhz;
        gpu.unverified.insert("clock_mhz");
    }
    if (gpu.l2GbPerS == 0) {
        constexpr double bytesPerSmAndClock = 16; // as on an RTX 4090, whose L2 cache is five times as fast as its DRAM
        gpu.l2GbPerS = std::round(std::max(2 * gpu.memoryGbPerS, bytesPerSmAndClock * gpu.sms * gpu.clockMhz / 1000));
        gpu.unverified.insert("l2_bandwidth_gb_s");
    }
    if (gpu.maxClusterSize > 1 && gpu.smGroups.empty())
        gpu.unverified.insert("sm_groups");
}

/// A slice has its eighths of the memory system. Only its exact names mean it, since "A100 40GB" is the whole card.
void addMigSlices(Catalogue& catalogue, const Json& card)
{
    const Gpu whole = catalogue.gpus[catalogue.byFoldedName.at(foldName(card["of"].get<std::string>()))];
    for (const Json& slice : card["slices"]) {
        const std::string profile = slice["profile"];
        const double share = slice["memory_eighths"].get<double>() / 8;
        Gpu gpu = whole;
        gpu.id += "-" + profile;
        gpu.name += " MIG " + profile;
        gpu.isMigSlice = true;
        gpu.sms = slice["sms"];
        gpu.gpcs = slice["gpcs"];
        gpu.copyEngines = slice["copy_engines"];
        gpu.memoryGbPerS *= share;
        gpu.l2GbPerS *= share;
        gpu.smGroups.clear();
        gpu.unverified.insert({"mem_bandwidth_gb_s", "l2_bandwidth_gb_s", "gpc_count", "async_copy_engines"});
        if (gpu.maxClusterSize > 1)
            gpu.unverified.insert("sm_groups");
        for (const std::string& name : {gpu.id, gpu.name})
            catalogue.byFoldedName[foldName(name)] = catalogue.gpus.size();
        for (const std::string& name : card["also"].get<std::vector<std::string>>()) {
            for (const char* joint : {"", "mig"})
                catalogue.byFoldedName[foldName(name) + joint + foldName(profile)] = catalogue.gpus.size();
        }
        catalogue.gpus.push_back(std::move(gpu));
    }
}

Catalogue loadCatalogue()
{
    const Json architectures = parseJson(resource("gpus/architectures.json")).value();
    std::map<std::string, Gpu> blanks;
    for (const auto& entry : architectures["architectures"].items()) {
        const std::string& cc = entry.key();
        Gpu& blank = blanks[cc] = {.family = entry.value()["family"], .cc = {std::stoi(cc), cc.back() - '0'}};
        applyPreset(blank, architectures["common"]);
        applyPreset(blank, entry.value());
    }

    const Json products = parseJson(resource("gpus/products.json")).value();
    Catalogue catalogue;
    for (const Json& product : products["products"]) {
        const std::string cc = product["cc"];
        Gpu gpu = blanks.at(cc);
        gpu.id = product["id"];
        gpu.name = product["name"];
        applyPreset(gpu, product);

        std::vector<std::string> names = product.value("also", std::vector<std::string>());
        names.push_back(gpu.name);
        for (const std::string& name : names)
            catalogue.productNames.emplace_back(name, catalogue.gpus.size());
        names.push_back(gpu.id);
        if (product.value("typical", false))
            names.insert(names.end(), {cc, "sm" + cc, "compute" + cc, "sm" + cc + "a", "sm" + cc + "f"});
        for (const std::string& name : names)
            catalogue.byFoldedName[foldName(name)] = catalogue.gpus.size();
        catalogue.gpus.push_back(std::move(gpu));
    }
    for (Gpu& gpu : catalogue.gpus)
        estimateTheRest(gpu, catalogue.gpus[catalogue.byFoldedName.at(foldName(gpu.cc.str()))]);
    for (const Json& card : products["mig"])
        addMigSlices(catalogue, card);
    return catalogue;
}

const Catalogue& loadedCatalogue()
{
    static const Catalogue catalogue = loadCatalogue();
    return catalogue;
}

} // namespace

const std::vector<Gpu>& gpuCatalogue()
{
    return loadedCatalogue().gpus;
}

const Gpu* presetNamed(std::string_view name)
{
    const Catalogue& catalogue = loadedCatalogue();
    std::string folded = foldName(withLaptopInEnglish(name));
    for (const std::string_view brand : {"nvidia", "geforce", "tesla"}) {
        if (folded.starts_with(brand))
            folded.erase(0, brand.size());
    }
    if (const auto found = catalogue.byFoldedName.find(folded); found != catalogue.byFoldedName.end())
        return &catalogue.gpus[found->second];

    const ProductName wanted(name);
    const Gpu* best = nullptr;
    int mostDetails = -1;
    for (const auto& [written, index] : catalogue.productNames) {
        const ProductName preset(written);
        const int details = (preset.pcie ? 2 : 0) + (wanted.memoryGb > 0 && wanted.memoryGb == preset.memoryGb ? 1 : 0);
        if (!wanted.model.empty() && wanted.canMean(preset) && details > mostDetails) {
            best = &catalogue.gpus[index];
            mostDetails = details;
        }
    }
    return best;
}

Result<Gpu> findGpu(std::string_view name)
{
    if (const Gpu* preset = presetNamed(name))
        return *preset;
    return failure(unknownGpu(name));
}

ComputeCapability oldestPreset()
{
    return std::ranges::min(gpuCatalogue(), {}, &Gpu::cc).cc;
}

bool isModified(const Gpu& gpu)
{
    return gpuToJson(gpu).is_object();
}

Text gpuNameText(const Gpu& gpu)
{
    return gpu.partOf.empty() ? Text::verbatim(gpu.name)
                              : Text::counted(gpu.sms, "{} SM of the {}", "{} SMs of the {}", gpu.sms, gpu.partOf);
}

Text gpuTitle(const Gpu& gpu)
{
    const bool keptItsName = findGpu(gpu.id).value().name == gpu.name;
    if (keptItsName && isModified(withTextbook(gpu, false)))
        return Text(gpu.textbook ? phrase("{} (modified, textbook)") : phrase("{} (modified)"), gpu.name);
    return gpu.textbook ? Text("{} (textbook)", gpuNameText(gpu)) : gpuNameText(gpu);
}

std::vector<Gpu> wholeCards()
{
    return {gpuCatalogue().begin(), std::ranges::find_if(gpuCatalogue(), &Gpu::isMigSlice)};
}

Text migSliceNote()
{
    return Text("This MIG slice's SMs and bandwidth follow NVIDIA's documentation, and were not measured.");
}

} // namespace warpfit
