#include "model/courseware/zip_file.h"

#include <zlib.h>

#include <new>

namespace warpfit {
namespace {

std::string lowBytesFirst(std::uint64_t value, int count)
{
    std::string bytes;
    for (int index = 0; index < count; ++index)
        bytes += static_cast<char>((value >> (8 * index)) & 0xFFU);
    return bytes;
}

std::string deflatedForZip(std::string_view content)
{
    uLongf size = compressBound(static_cast<uLong>(content.size()));
    std::string stream(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(content.data()),
                 static_cast<uLong>(content.size())) != Z_OK)
        throw std::bad_alloc();
    // A zip holds the stream without zlib's own header and checksum.
    constexpr std::size_t header = 2;
    constexpr std::size_t checksum = 4;
    return stream.substr(header, size - header - checksum);
}

/// What an entry's own header and its line in the directory have in common.
std::string zipEntryFields(const ZipEntry& entry, std::size_t packedSize)
{
    constexpr int versionNeeded = 20;
    constexpr int firstOfJanuary1980 = 0x21;
    constexpr int pathIsUtf8 = 0x800;
    return lowBytesFirst(versionNeeded, 2) + lowBytesFirst(pathIsUtf8, 2) + lowBytesFirst(Z_DEFLATED, 2) +
           lowBytesFirst(0, 2) + lowBytesFirst(firstOfJanuary1980, 2) + lowBytesFirst(checksumOf(entry.content), 4) +
           lowBytesFirst(packedSize, 4) + lowBytesFirst(entry.content.size(), 4) + lowBytesFirst(entry.path.size(), 2) +
           lowBytesFirst(0, 2);
}

} // namespace

std::string zipFile(const std::vector<ZipEntry>& entries)
{
    // Unless it was made on Unix, Debian's unzip takes the paths for a DOS code page, whatever the flag says.
    constexpr int madeOnUnix = 0x314;
    constexpr std::uint32_t plainReadableFile = 0100644U << 16U;
    constexpr std::size_t commentDiskAndTextFlag = 6;
    std::string files;
    std::string directory;
    for (const ZipEntry& entry : entries) {
        const std::string packed = deflatedForZip(entry.content);
        const std::string fields = zipEntryFields(entry, packed.size());
        directory.append("PK\1\2").append(lowBytesFirst(madeOnUnix, 2)).append(fields);
        directory.append(commentDiskAndTextFlag, '\0').append(lowBytesFirst(plainReadableFile, 4));
        directory.append(lowBytesFirst(files.size(), 4)).append(entry.path);
        files.append("PK\3\4").append(fields).append(entry.path).append(packed);
    }
    const std::string count = lowBytesFirst(entries.size(), 2);
    return files + directory + "PK\5\6" + lowBytesFirst(0, 4) + count + count + lowBytesFirst(directory.size(), 4) +
           lowBytesFirst(files.size(), 4) + lowBytesFirst(0, 2);
}

std::uint32_t checksumOf(std::string_view bytes)
{
    return static_cast<std::uint32_t>(
        crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size())));
}

} // namespace warpfit
