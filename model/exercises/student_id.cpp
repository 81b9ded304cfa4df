#include "model/exercises/student_id.h"

#include "model/base/words.h"

namespace warpfit {

std::string comparableId(std::string_view id)
{
    const std::string plain = lowerCase(withPlainCharacters(id));
    std::string_view rest = withoutSpaces(plain);
    if (rest.size() > 2 && rest.starts_with("=\"") && rest.ends_with('"'))
        rest = rest.substr(2, rest.size() - 3);
    else if (rest.starts_with('\''))
        rest.remove_prefix(1);
    std::string_view digits = rest.substr(0, rest.size() - (rest.ends_with(".00") ? 3 : rest.ends_with(".0") ? 2 : 0));
    if (!digits.empty() && digits.find_first_not_of("0123456789") == std::string_view::npos) {
        while (digits.size() > 1 && digits.starts_with('0'))
            digits.remove_prefix(1);
        return std::string(digits);
    }
    std::string words;
    for (const std::string_view word : splitList(rest, " \t\r\n"))
        words.append(words.empty() ? "" : " ").append(word);
    return words;
}

} // namespace warpfit
