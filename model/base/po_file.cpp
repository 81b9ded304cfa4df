#include "model/base/po_file.h"

#include "model/base/json.h"
#include "model/base/words.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <utility>

namespace warpfit {
namespace {

Error notPoLine(int line)
{
    return {linePlace(line), Text("This is not a line of a PO file."),
            Text("Check the file with \"msgfmt --check\", or save it from Qt Linguist.")};
}

/// The escapes that translators' tools write are JSON's too.
std::string poString(std::string_view quoted, int line)
{
    if (quoted.size() >= 2 && quoted.find_first_of("\\\"", 1) == quoted.size() - 1 && quoted.back() == '"')
        return std::string(quoted.substr(1, quoted.size() - 2));
    const Json value = Json::parse(quoted, nullptr, false);
    if (!value.is_string())
        throw notPoLine(line);
    return value.get<std::string>();
}

std::string& poField(PoMessage& message, std::string_view keyword, int line)
{
    if (keyword == "msgctxt")
        return message.context;
    if (keyword == "msgid")
        return message.english;
    if (keyword == "msgid_plural")
        return message.englishPlural;
    if (!keyword.starts_with("msgstr"))
        throw notPoLine(line);
    return message.forms.emplace_back();
}

} // namespace

std::vector<PoMessage> readPoFile(std::string_view source, std::size_t mostMessages)
{
    if (source.starts_with("\xEF\xBB\xBF"))
        source.remove_prefix(3);
    std::vector<PoMessage> messages;
    std::string* field = nullptr;
    bool fuzzy = false;
    for (int number = 1; !source.empty(); ++number) {
        const std::size_t end = std::min(source.find('\n'), source.size() - 1);
        const std::string_view line = withoutSpaces(source.substr(0, end + 1));
        source.remove_prefix(end + 1);
        if (line.empty() || line.starts_with('#')) {
            fuzzy = !line.starts_with("#~") && (fuzzy || line.starts_with("#, fuzzy"));
            continue;
        }
        const std::size_t quote = line.find('"');
        if (quote == std::string_view::npos || (quote == 0 && field == nullptr))
            throw notPoLine(number);
        if (const std::string_view keyword = withoutSpaces(line.substr(0, quote)); !keyword.empty()) {
            if (messages.empty() || (!messages.back().forms.empty() && !keyword.starts_with("msgstr"))) {
                if (messages.size() == mostMessages)
                    break;
                messages.push_back({.line = number, .fuzzy = std::exchange(fuzzy, false)});
            }
            field = &poField(messages.back(), keyword, number);
        }
        *field += poString(line.substr(quote), number);
    }
    return messages;
}

std::string poHeaderField(std::string_view header, std::string_view name)
{
    for (const std::string_view line : splitList(header, "\n")) {
        if (line.starts_with(name) && line.substr(name.size()).starts_with(':'))
            return std::string(withoutSpaces(line.substr(name.size() + 1)));
    }
    return {};
}

std::vector<std::string> placeholdersOf(std::string_view pattern)
{
    std::vector<std::string> found;
    int unnumbered = 0;
    bool numbered = false;
    const auto isDigit = [&](std::size_t at) {
        return at < pattern.size() && std::isdigit(static_cast<unsigned char>(pattern[at])) != 0;
    };
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const std::string_view pair = pattern.substr(at, 2);
        if (pair == "{{" || pair == "}}") {
            ++at;
        } else if (pattern[at] == '%' && isDigit(at + 1)) {
            found.emplace_back(pattern.substr(at, isDigit(at + 2) ? 3 : 2));
        } else if (const std::size_t end = pattern[at] == '{' ? pattern.find('}', at) : std::string_view::npos;
                   end != std::string_view::npos) {
            std::string_view inside = pattern.substr(at + 1, end - at - 1);
            if (!inside.empty() && !isDigit(at + 1) && !inside.starts_with('|'))
                inside = inside.substr(0, inside.find('|'));
            numbered = numbered || (inside.size() == 1 && isDigit(at + 1));
            found.push_back("{" + (inside.empty() ? std::to_string(unnumbered++) : std::string(inside)) + "}");
            at = end;
        } else if (pattern[at] == '{' || pattern[at] == '}') {
            found.emplace_back(1, pattern[at]);
        }
    }
    // The two kinds cannot be mixed, so such a pattern must match no sound one.
    if (numbered && unnumbered > 0)
        found.emplace_back("{}");
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace warpfit
