#pragma once

#include "model/lessons/facts.h"

namespace warpfit {

/// Replaces "{blocks_per_sm}" with the figure, and "{blocks_per_sm|block}" with "1 block" or "3 blocks".
/// Other languages list their plural forms, as in "{blocks_per_sm|Block|Blöcke}".
/// "{{" and "}}" are the brackets themselves. What is filled in is never read again. Throws Error.
std::string fillInFacts(std::string_view words, FactSheet& facts);

/// The same for CUDA, which has curly brackets of its own: "${threads}" becomes "1024", as a compiler would want it.
std::string fillInCode(std::string_view code, FactSheet& facts);

/// A comparison such as "blocks_per_sm >= 4" or "B.start < A.end", as it stands now.
struct ClaimState {
    bool holds = false;
    Text figure;          ///< "Blocks per SM: 3"
    Text aim;             ///< "at least 4"
    double shortfall = 0; ///< How far it is from holding, as a share of the aim
};

/// Throws Error.
ClaimState checkClaim(const std::string& claim, FactSheet& facts);

} // namespace warpfit
