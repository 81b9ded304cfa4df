#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpfit {

struct ZipEntry {
    std::string path; ///< UTF-8, with / between folders
    std::string content;
};

/// The same entries give the same bytes: no clock is read. For fewer than 65,536 entries and 4 GiB.
std::string zipFile(const std::vector<ZipEntry>& entries);

/// CRC-32
std::uint32_t checksumOf(std::string_view bytes);

} // namespace warpfit
