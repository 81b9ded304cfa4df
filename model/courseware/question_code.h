#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace warpfit {

/// Names a question of a bank in any language, and survives the platforms' ways of flattening HTML.
struct QuestionCode {
    int exercise = 0; ///< From 1
    int variant = 0;  ///< From 1
    /// Of the figures that the question shows, so it tells another bank's question and says nothing of the seed.
    std::uint32_t checksum = 0;

    /// "[WF-3-7-1A2B3C4D]"
    std::string str() const;
    bool operator==(const QuestionCode&) const = default;
};

/// The first in the text.
std::optional<QuestionCode> findQuestionCode(std::string_view text);

} // namespace warpfit
