#include "model/exercises/exercise.h"

#include "model/base/words.h"
#include "model/exercises/answer_layout.h"
#include "model/exercises/typed_number.h"
#include "model/exercises/typed_words.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace warpfit {
namespace {

/// "1,024" is a count where an answer can be so large. "32,000" may still be a spreadsheet's 32.
std::string withoutThousandsMark(std::string answer)
{
    constexpr std::string_view digits = "0123456789";
    const std::size_t start = answer.find_first_of(digits);
    const std::size_t mark = answer.find_first_not_of(digits, start);
    if (mark != std::string::npos && mark == start + 1 && (answer[mark] == ',' || answer[mark] == ' ') &&
        std::min(answer.size(), answer.find_first_not_of(digits, mark + 1)) == mark + 4)
        answer.erase(mark, 1);
    return answer;
}

/// "37.5", "37.5%", "0.375", ".375" or "24/64".
std::optional<double> typedPercent(std::string answer)
{
    // The question asks for a rounded figure.
    for (const std::string_view about : {"≈", "~"})
        answer.erase(0, answer.starts_with(about) ? about.size() : 0);
    if (const std::size_t slash = answer.find('/'); slash != std::string::npos) {
        const auto part = parseAnswer(answer.substr(0, slash));
        const auto whole = parseAnswer(answer.substr(slash + 1));
        if (part && whole && *whole > 0)
            return 100 * *part / *whole;
    }
    if (withoutSpaces(answer).starts_with('.'))
        answer = "0" + std::string(withoutSpaces(answer));
    const auto value = parseAnswer(answer);
    return value && *value <= 1 && answer.find('%') == std::string::npos ? std::optional(100 * *value) : value;
}

/// "4 (64/13)" is 4, and "276+18=294" is 294. The words of a reason stay, since they may hedge.
std::string withoutWorking(std::string answer)
{
    const auto isDigit = [](unsigned char letter) { return std::isdigit(letter) != 0; };
    const std::size_t firstDigit = answer.find_first_of("0123456789");
    const std::size_t equals = answer.rfind('=');
    const std::string sum = answer.substr(0, equals);
    if (equals != std::string::npos && letterRuns(sum).empty() &&
        sum.find_first_of("+*/", firstDigit) != std::string::npos &&
        std::ranges::count(sum, '(') == std::ranges::count(sum, ')') && sum.find(';') == std::string::npos)
        return answer.substr(equals + 1);
    const std::size_t reason = answer.find_first_of("(;", firstDigit);
    // A bare number in brackets is a second answer.
    if (reason != std::string::npos && answer.find_first_not_of("0123456789();.,% ", reason) != std::string::npos)
        answer.erase(std::remove_if(answer.begin() + static_cast<std::ptrdiff_t>(reason), answer.end(), isDigit),
                     answer.end());
    return answer;
}

std::optional<double> typedValueOf(const Exercise& exercise, const RightAnswer& right, const std::string& answer)
{
    const std::string number = withoutUnitWords(exercise.kind, withoutWorking(answer));
    switch (exercise.kind) {
    case ExerciseKind::Limit:
    case ExerciseKind::Sharing:
        return namedChoice(right.choices, answer);
    case ExerciseKind::Occupancy:
        return typedPercent(number);
    case ExerciseKind::Blocks:
    case ExerciseKind::Waves:
        return parseAnswer(number);
    default:
        return parseAnswer(withoutThousandsMark(number));
    }
}

} // namespace

Judgement judgeAnswer(const Exercise& exercise, std::string_view typed)
{
    const std::string answer = plainAnswer(typed);
    if (answer.empty())
        return {};
    const RightAnswer right = rightAnswer(exercise);
    const std::optional<double> value = typedValueOf(exercise, right, answer);
    if (!value)
        return {Verdict::Unreadable};
    // "25%" or "8 warps" is not a count of blocks, even where the number is the same.
    const bool isPercent = !right.isPercent && right.choices.empty() && answer.find('%') < answer.find_first_of("(;");
    // The sheet asks for the limit too, so "4 warps" can be the right number and the right limit.
    const bool namesTheLimit =
        *value == right.value && occupancyOf(exercise.gpu, exercise.kernel).isLimitedBy(SmResource::Warps);
    if (exercise.kind == ExerciseKind::Blocks && (isPercent || (countsWarps(answer) && !namesTheLimit)))
        return {Verdict::Wrong, {{isPercent ? Slip::GaveOccupancy : Slip::GaveWarps}}, value};
    if (isPercent)
        return {Verdict::Wrong, {}, value};

    constexpr double roundingError = 1e-9;
    const auto isNear = [&](double other, double tolerance) {
        return std::abs(*value - other) <= tolerance + roundingError;
    };
    if (isNear(right.value, right.tolerance))
        return {Verdict::Right, {}, value};
    if (exercise.kind == ExerciseKind::Blocks)
        return {Verdict::Wrong, diagnose(exercise.gpu, exercise.kernel, *value), value};
    for (const WrongAnswer& wrong : wrongAnswers(exercise)) {
        // A fraction may be written with more digits or fewer.
        const bool areFractions = wrong.value != std::floor(wrong.value) && *value != std::floor(*value);
        // A count of 1 was read as the fraction 100%.
        const bool isMisreadCount = right.isPercent && wrong.value == 1 && *value == 100 && parseAnswer(answer) == 1;
        if (isMisreadCount || isNear(wrong.value, std::max(right.tolerance, areFractions ? 0.1 : 0)))
            return {Verdict::Wrong, wrong.diagnosis, value};
    }
    return {Verdict::Wrong, {}, value};
}

} // namespace warpfit
