#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpfit::test {

/// The text of a PO file that has every sentence of the catalogue in look-alike letters, such as "ƀĺóçķš". Whatever is
/// still shown in plain letters was never translated. The sentences are those of zh_CN.po in the source folder, which
/// another test holds to the code. `code` decides which language Qt's own buttons get.
std::string pseudoLanguagePo(const std::string& code = "pseudo");

/// The words in plain letters. Left out are code, flags, paths, abbreviations, units and the names of products, and
/// every word in `usersText`.
std::vector<std::string> englishWordsIn(std::string_view shown, std::string_view usersText = {});

} // namespace warpfit::test
