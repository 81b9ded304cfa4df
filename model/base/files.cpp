#include "model/base/files.h"

#include "model/base/text_decoder.h"

#include <cerrno>
#include <fstream>

namespace warpfit {
namespace {

/// The system's own words are English, so the usual ones are spelt out.
Text openFailureText(int systemCode)
{
    return systemCode == ENOENT   ? Text("No such file or directory")
           : systemCode == EACCES ? Text("Permission denied")
                                  : Text::verbatim(std::generic_category().message(systemCode));
}

Error fileTooLarge(std::int64_t maxBytes)
{
    return {"", Text("This is over the file size limit of {} MiB.", maxBytes / kib / kib),
            Text("Split it into smaller files.")};
}

} // namespace

Result<std::string> readAll(std::istream& in, std::int64_t maxBytes)
{
    std::string text;
    std::string piece;
    TextDecoder decoder;
    do {
        piece.resize(64 * kib);
        piece.resize(in.read(piece.data(), std::ssize(piece)).gcount());
        if (in.bad())
            return failure(
                {"", Text("Reading failed part of the way through."), Text("Check the disk, and try again.")});
        if (const Result<void> decoded = decoder.decode(piece, !in); !decoded)
            return failure(decoded.error());
        if (std::ssize(text) + std::ssize(piece) > maxBytes)
            return failure(fileTooLarge(maxBytes));
        text += piece;
    } while (in);
    return text;
}

Result<std::string> readFile(const std::filesystem::path& path, std::int64_t maxBytes)
{
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return failure({"", Text("This is a folder."), Text("Name a file in it.")});
    std::ifstream in(path, std::ios::binary);
    if (!in)
        return failure({"", Text("The file cannot be opened: {}.", openFailureText(errno)),
                        Text("Check its name and permissions.")});
    if (std::filesystem::is_regular_file(path, ignored) &&
        std::filesystem::file_size(path, ignored) > static_cast<std::uintmax_t>(maxBytes))
        return failure(fileTooLarge(maxBytes));
    return readAll(in, maxBytes);
}

Error writeError(int systemCode)
{
    switch (systemCode) {
    case 0:
        return {"", Text("Writing failed."), Text("Try another folder.")};
    case ENOENT:
        return {"", Text("Its folder does not exist."), Text("Make the folder, or choose another one.")};
    case ENOTDIR:
        return {"", Text("A part of its path is a file, not a folder."), Text("Choose another folder.")};
    case EISDIR:
        return {"", Text("This is a folder."), Text("Choose another name for the file.")};
    case EACCES:
    case EPERM:
        return {"", Text("You do not have permission to write there."), Text("Choose a folder of your own.")};
    case EROFS:
        return {"", Text("The disk is read-only."), Text("Choose a folder on another disk.")};
    case ENOSPC:
        return {"", Text("The disk is full."), Text("Make room on it, or choose another disk.")};
#ifdef EDQUOT
    case EDQUOT:
        return {"", Text("Your share of the disk (your quota) is used up."),
                Text("Delete some of your files, or choose another disk.")};
#endif
    case EFBIG:
        return {"", Text("The file would be larger than this disk or account allows."), Text("Choose another disk.")};
    case ENAMETOOLONG:
        return {"", Text("The name is too long."), Text("Choose a shorter one.")};
    default:
        return {"", Text("Writing failed: {}.", std::generic_category().message(systemCode))};
    }
}

Result<void> checkWritable(const std::filesystem::path& path)
{
    namespace fs = std::filesystem;
    std::error_code code;
    const fs::file_status status = fs::status(path, code);
    if (fs::is_directory(status))
        return failure(writeError(EISDIR));
    // An administrator could write it all the same, but someone marked it so for a reason.
    constexpr fs::perms anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::exists(status) && (status.permissions() & anyWrite) == fs::perms::none)
        return failure({"", Text("The file is read-only."), Text("Choose another name, or make the file writable.")});
    if (code == std::errc::not_a_directory)
        return failure(writeError(ENOTDIR));
    if (path.has_parent_path() && fs::status(path.parent_path(), code).type() == fs::file_type::not_found)
        return failure(writeError(ENOENT));
    return {};
}

} // namespace warpfit
