#pragma once

#include "model/exercises/slips.h"

#include <bitset>

namespace warpfit {

constexpr int hardwareRules = 5;
/// By the first slips.
using ForgottenRules = std::bitset<hardwareRules>;

/// What a student thinks that a block takes. Warps are a fraction where they were not rounded up.
struct HandFootprint {
    double warps = 0;
    int regsPerWarp = 0;
    int sharedBytes = 0;
};

HandFootprint footprintWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten);

/// A student's quotient for each resource, before rounding down.
std::array<double, smResources.size()> quotientsWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten);
/// The smallest of those.
double quotientWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten);

std::vector<Slip> slipsOf(ForgottenRules forgotten);
/// The slip of leaving out that limit.
Slip slipOfForgetting(SmResource resource);

} // namespace warpfit
