#include "app/cli/input.h"

#include "model/base/text_decoder.h"
#include "model/base/words.h"
#include "model/import/import.h"

#include <fstream>
#include <utility>

namespace warpfit::cli {
namespace {

constexpr int headBytes = 64 * kib;

/// Nsight Compute's text and many logs start with a bracket too, but go on with a word or a number.
bool startsAsJsonList(const std::string& head)
{
    const std::size_t next = head.find_first_not_of(" \t\r\n", 1);
    return head.starts_with('[') && next != std::string::npos && (head[next] == '[' || head[next] == '{');
}

/// Source and JSON may both start with comments, but JSON goes on with a bracket.
bool looksLikeSource(std::string_view head)
{
    head = withoutSpaces(head.substr(head.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    while (head.starts_with("//") || head.starts_with("/*")) {
        const std::string_view close = head.starts_with("//") ? "\n" : "*/";
        const std::size_t end = head.find(close, 2);
        head = end == std::string_view::npos ? "" : withoutSpaces(head.substr(end + close.size()));
    }
    const auto has = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
    return !head.starts_with('{') && !head.starts_with('[') && (has("__global__") || has("#include") || has(".entry "));
}

bool holdsToolOutput(const Input& input, const std::string& head)
{
    const auto has = [&](std::string_view key) { return head.find(key) != std::string::npos; };
    const InputKind kind = inputKind(head);
    if (kind == InputKind::Binary || looksLikeSource(head))
        return true;
    // A sweep may have a parameter called num_warps, by which Triton's metadata is known.
    if (kind == InputKind::LargeTrace || (has(R"("parameters")") && has(R"("kernel")")))
        return kind == InputKind::LargeTrace;
    const bool hasOwnKeys = has(R"("kernels")") || has(R"("gpu")");
    if (hasOwnKeys == (kind == InputKind::OwnJson || startsAsJsonList(head)))
        return !hasOwnKeys;
    // A log that starts like JSON or quotes such a word, or else a damaged scenario, which needs the JSON reader's
    // message.
    return (input.piped ? importText(*input.piped) : importFile(input.path)).has_value();
}

} // namespace

std::optional<Input> openInput(Console& console, const std::string& path)
{
    Input input{path};
    std::string head;
    std::error_code ignored;
    if (path != "-" && std::filesystem::is_directory(path, ignored))
        return Input{.path = path, .isToolOutput = true};
    if (path != "-" && std::filesystem::is_regular_file(path, ignored)) {
        head.resize(headBytes);
        head.resize(std::ifstream(path, std::ios::binary).read(head.data(), headBytes).gcount());
    } else {
        input.piped = console.read(path);
        if (!input.piped)
            return std::nullopt;
        head = input.piped->substr(0, headBytes);
    }
    head = decodedHead(std::move(head));
    input.isBlank = std::ssize(head) < headBytes && head.find_first_not_of(" \t\r\n") == std::string::npos;
    input.isToolOutput = isSourceFile(path) || input.isBlank || holdsToolOutput(input, head);
    return input;
}

std::optional<std::string> takeBytes(Console& console, Input& input)
{
    return input.piped ? std::exchange(input.piped, std::nullopt) : console.read(input.path);
}

} // namespace warpfit::cli
