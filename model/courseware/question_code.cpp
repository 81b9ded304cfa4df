#include "model/courseware/question_code.h"

#include <fmt/format.h>

#include <charconv>

namespace warpfit {
namespace {

constexpr std::string_view questionCodeStart = "[WF-";

/// Takes the number and the mark after it off the text.
template <typename Number>
bool takeCodePart(std::string_view& text, Number& number, char mark, int base)
{
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    text.remove_prefix(end - text.data());
    if (fault != std::errc() || !text.starts_with(mark))
        return false;
    text.remove_prefix(1);
    return true;
}

} // namespace

std::string QuestionCode::str() const
{
    return fmt::format("{}{}-{}-{:08X}]", questionCodeStart, exercise, variant, checksum);
}

std::optional<QuestionCode> findQuestionCode(std::string_view text)
{
    for (auto start = text.find(questionCodeStart); start != std::string_view::npos;
         start = text.find(questionCodeStart)) {
        text.remove_prefix(start + questionCodeStart.size());
        QuestionCode code;
        if (takeCodePart(text, code.exercise, '-', 10) && takeCodePart(text, code.variant, '-', 10) &&
            takeCodePart(text, code.checksum, ']', 16) && code.exercise > 0 && code.variant > 0)
            return code;
    }
    return std::nullopt;
}

} // namespace warpfit
