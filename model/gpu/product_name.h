#pragma once

#include "model/gpu/gpu.h"

#include <optional>
#include <string_view>

namespace warpfit {

/// A product's name, as people and tools write it, taken apart. The examples are for
/// "NVIDIA GeForce RTX 3050 Ti 4GB Laptop GPU".
struct ProductName {
    explicit ProductName(std::string_view name);

    std::vector<std::string> words; ///< rtx, 3050, ti, 4gb, laptop: in lower case, without those that say nothing
    std::string model;              ///< "rtx3050ti": the words that tell one chip from another
    std::string letters;            ///< Before the number, without "rtx" or "gtx": none here, and "a" for an A100
    int number = 0;                 ///< 3050
    int memoryGb = 0;               ///< 4, or 0 where it is not stated
    bool laptop = false;
    bool pcie = false;

    /// Whether this can be a way to write that preset's name. It may leave out the "RTX" or the memory size.
    bool canMean(const ProductName& preset) const;

    /// What NVIDIA's way of naming says, for a product that is not listed too. Nothing for a name such as "RTX 6000",
    /// which several generations have.
    std::optional<ComputeCapability> generation() const;
};

/// Folding drops Chinese, which would make an "RTX 4090 笔记本" the desktop card.
std::string withLaptopInEnglish(std::string_view name);

} // namespace warpfit
