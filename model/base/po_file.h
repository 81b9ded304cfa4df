#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpfit {

/// One message of a gettext PO file. The one with no English is the file's header.
struct PoMessage {
    int line = 0;
    std::string context;
    std::string english;
    std::string englishPlural;
    std::vector<std::string> forms; ///< One, unless it has a plural
    bool fuzzy = false;             ///< A tool's guess, which no translator has accepted
};

/// Throws Error. gettext's own library is no use here: its language is global, and a browser or Windows has none.
std::vector<PoMessage> readPoFile(std::string_view source, std::size_t mostMessages = std::string::npos);

/// The value of a field such as "Language" in the header's text.
std::string poHeaderField(std::string_view header, std::string_view name);

/// Sorted, and each once: "{0}" for a first "{}", "%1", and a lesson's "{regs}" or "${regs}" without its "|noun".
std::vector<std::string> placeholdersOf(std::string_view pattern);

} // namespace warpfit
