#include "model/gpu/gpu_list.h"

#include "model/base/words.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_json.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

void addGpuOnce(std::vector<Gpu>& gpus, const Gpu& gpu)
{
    if (std::ranges::find(gpus, gpu) == gpus.end())
        gpus.push_back(gpu);
}

} // namespace

Result<std::vector<Gpu>> parseGpuList(std::string_view list)
{
    if (foldName(list) == "all")
        return wholeCards();
    std::vector<Gpu> gpus;
    const std::string plain = withHalfWidthCharacters(list);
    for (const std::string_view name : splitList(plain, ",;")) {
        const Result<Gpu> gpu = findGpu(name);
        if (!gpu)
            return failure(gpu.error());
        addGpuOnce(gpus, *gpu);
    }
    return gpus;
}

std::vector<Gpu> readGpuList(const JsonField& field)
{
    constexpr int mostGpus = 256;
    const std::vector<JsonField> items = field.oneOrMany();
    if (countOf(items) > mostGpus)
        field.fail(Text("This is over the limit of {} GPUs.", mostGpus), Text("Name fewer."));
    std::vector<Gpu> gpus;
    for (const JsonField& item : items) {
        const auto some = item.json().is_string() ? parseGpuList(item.string()) : std::vector{readGpu(item)};
        if (!some)
            item.fail(some.error().cause, some.error().fix);
        for (const Gpu& gpu : *some)
            addGpuOnce(gpus, gpu);
    }
    if (gpus.empty())
        field.failExpecting(Text("at least one GPU, such as \"a100\""));
    return gpus;
}

} // namespace warpfit
