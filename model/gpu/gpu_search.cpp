#include "model/gpu/gpu_search.h"

#include "model/base/words.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/product_name.h"

#include <charconv>

namespace warpfit {
namespace {

/// The preset with the nearest minor version, for "sm_88" or "8.8".
const Gpu* nearestArchitecture(std::string_view name)
{
    std::string number = foldName(shortened(name));
    if (number.starts_with("sm") || number.starts_with("compute"))
        number.erase(0, number.find_first_of("0123456789"));
    else if (name.find('.') == std::string_view::npos)
        return nullptr;
    int version = 0;
    std::from_chars(number.data(), number.data() + number.size(), version);
    const auto distance = [&](const Gpu& gpu) {
        return std::pair(gpu.cc.major != version / 10, std::abs(gpu.cc.minor - version % 10));
    };
    const ComputeCapability cc = std::ranges::min_element(gpuCatalogue(), {}, distance)->cc;
    return cc.major == version / 10 ? presetNamed(cc.str()) : nullptr;
}

/// "hoper" is a slip for "hopper".
std::optional<std::string> familyLike(std::string_view name)
{
    const std::string start = foldName(shortened(name)).substr(0, 3);
    for (const Gpu& gpu : gpuCatalogue()) {
        if (start.size() == 3 && foldName(gpu.family).starts_with(start))
            return foldName(gpu.family);
    }
    return std::nullopt;
}

Text guessFor(std::string_view name)
{
    if (const std::optional<Gpu> nearest = nearestGpu(name))
        return Text("The nearest listed card of its generation is \"{}\", with {} SMs. If yours has another number of "
                    "SMs, give this as the GPU, with your number: {}.",
                    nearest->id, nearest->sms,
                    R"({"base": ")" + nearest->id + R"(", "sms": )" + std::to_string(nearest->sms) + "}");
    if (const Gpu* nearest = nearestArchitecture(name))
        return Text("The nearest listed architecture is \"{}\".", nearest->cc.str());
    constexpr int mostNamed = 8;
    if (const std::vector<Gpu> found = searchGpus(gpusInListOrder(), name);
        !found.empty() && countOf(found) <= mostNamed) {
        std::vector<Text> ids;
        ids.reserve(found.size());
        for (const Gpu& gpu : found)
            ids.emplace_back(phrase("\"{}\" ({})"), gpu.id, gpu.family);
        return Text("These have it in their name: {}.", listText(ids));
    }
    if (const std::optional<std::string> family = familyLike(name))
        return Text("Did you mean \"{}\"?", *family);
    return Text("For a card that is not listed, give its architecture and its number of SMs, such as {}.",
                R"({"base": "sm_86", "sms": 46})");
}

} // namespace

const std::vector<Gpu>& gpusInListOrder()
{
    static const std::vector<Gpu> sorted = [] {
        std::vector<Gpu> gpus = gpuCatalogue();
        // By the number's value, so that the A2 comes before the A10.
        std::ranges::sort(gpus, {}, [](const Gpu& gpu) {
            const std::size_t digit = std::min(gpu.name.find_first_of("0123456789"), gpu.name.size());
            int number = 0;
            std::from_chars(gpu.name.data() + digit, gpu.name.data() + gpu.name.size(), number);
            return std::tuple(gpu.cc, gpu.name.substr(0, digit), number, gpu.id);
        });
        return gpus;
    }();
    return sorted;
}

std::vector<Gpu> featuredGpus()
{
    return {gpuCatalogue().begin(), gpuCatalogue().begin() + featuredGpuCount};
}

std::vector<Gpu> gpusLedBy(const std::vector<Gpu>& leading)
{
    std::vector<Gpu> gpus = leading;
    std::ranges::copy_if(gpusInListOrder(), std::back_inserter(gpus),
                         [&](const Gpu& gpu) { return std::ranges::find(leading, gpu) == leading.end(); });
    return gpus;
}

std::vector<Gpu> searchGpus(const std::vector<Gpu>& gpus, std::string_view words)
{
    const Gpu* named = presetNamed(words);
    // Folding would make "9.0" a part of "4090", and "sm_90" two words.
    std::vector<std::string> wanted;
    std::string others;
    for (const std::string_view word : splitList(words.substr(0, 200), " ")) {
        if (word.find('.') != std::string_view::npos)
            wanted.push_back(" " + std::string(word));
        else
            others.append(foldName(word).starts_with("sm") ? foldName(word) : std::string(word)).append(" ");
    }
    std::ranges::copy(ProductName(others).words, std::back_inserter(wanted));
    // Chinese words fold to nothing, which every name would match.
    if (wanted.empty() && foldUsersName(words) != foldName(words))
        return {};

    std::vector<Gpu> found;
    for (const Gpu& gpu : gpus) {
        const std::string cc = gpu.cc.str();
        const std::string known =
            foldName(gpu.name) + " " + foldName(gpu.id) + " " + foldName(gpu.family) + " " + cc + " sm" + foldName(cc);
        if (named != nullptr && gpu == *named)
            found.insert(found.begin(), gpu);
        else if (std::ranges::all_of(wanted, [&](const std::string& word) { return known.find(word) != known.npos; }))
            found.push_back(gpu);
    }
    return found;
}

std::optional<Gpu> nearestGpu(std::string_view name)
{
    const ProductName wanted(name);
    const std::optional<ComputeCapability> cc = wanted.generation();
    if (!cc)
        return std::nullopt;
    const std::string typical = presetNamed(cc->str())->id;
    const auto distance = [&](const Gpu& gpu) {
        const ProductName listed(gpu.name);
        const bool hasSameDigits = std::ranges::is_permutation(listed.model, wanted.model);
        // Workstation cards have round numbers, and GeForce cards do not.
        const bool isSameLine =
            listed.letters == wanted.letters && (listed.number % 100 == 0) == (wanted.number % 100 == 0);
        const auto has = [&](const std::string& word) { return std::ranges::count(listed.words, word) > 0; };
        return std::tuple(gpu.isMigSlice, gpu.cc != *cc, !hasSameDigits, !isSameLine,
                          std::abs(listed.number - wanted.number), listed.laptop != wanted.laptop,
                          -std::ranges::count_if(wanted.words, has), gpu.id != typical);
    };
    return *std::ranges::min_element(gpuCatalogue(), {}, distance);
}

Error unknownGpu(std::string_view name)
{
    return {"", Text("Unknown GPU \"{}\".", shortened(name)),
            Text("{} \"warpfit-cli gpus\" lists all GPUs.", guessFor(name))};
}

} // namespace warpfit
