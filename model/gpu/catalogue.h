#pragma once

#include "model/base/error.h"
#include "model/gpu/gpu.h"

namespace warpfit {

/// Every preset. The typical Pascal, Turing, Ampere and Hopper come first, and new presets go last.
const std::vector<Gpu>& gpuCatalogue();
/// What "all" means: the catalogue without its MIG slices.
std::vector<Gpu> wholeCards();

/// How many presets lead the catalogue.
constexpr int featuredGpuCount = 4;

/// How many presets the first release had.
constexpr int originalGpuCount = 38;

/// A product ("4070ti", "NVIDIA A100-SXM4-80GB"), an architecture ("sm_86", "8.6") or a family ("hopper"), in any case
/// and spacing. The error suggests what to write instead.
Result<Gpu> findGpu(std::string_view name);

/// The same as an element of the catalogue, or null.
const Gpu* presetNamed(std::string_view name);

ComputeCapability oldestPreset();

/// Whether any limit differs from the preset's.
bool isModified(const Gpu& gpu);

/// "A100", or "A100 (modified)".
Text gpuTitle(const Gpu& gpu);
/// Its name alone. That of a partition's GPU has words in it.
Text gpuNameText(const Gpu& gpu);

/// Says that a MIG slice's figures are unmeasured.
Text migSliceNote();

} // namespace warpfit
