// The OutOfResources error of Triton, also as TorchInductor words it, among any other output.

#include "model/import/formats.h"
#include "model/import/lines.h"
#include "model/import/printed_number.h"

namespace warpfit::importing {
namespace {

/// The number in "Required: 120000," or "Hardware limit:101376".
std::optional<int> numberAfter(std::string_view message, std::string_view label, int line)
{
    std::string_view rest = withoutSpaces(after(after(message, label).value_or(""), ":").value_or(""));
    rest = rest.substr(0, rest.find_first_not_of("0123456789,"));
    if (!startsWithDigit(rest))
        return std::nullopt;
    return readInt(rest.substr(0, rest.find_last_not_of(',') + 1), line, maxStatedBytes);
}

/// From "shared memory, Required: 120000, Hardware limit: 101376". TorchInductor has the kernel's name in place of
/// "shared memory".
void readOutOfResources(ToolReport& report, std::string_view message, int line)
{
    const auto asked = numberAfter(message, "Required", line);
    const auto limit = numberAfter(message, "limit", line);
    // A traceback also quotes the source line that makes the message.
    if (!asked || !limit)
        return;
    const std::string_view subject = withoutSpaces(before(before(message, "Required"), ","));
    const std::string resource = foldUsersName(subject);
    Record record{.staticShared = ByteRange::exactly(0)};
    if (resource == "threads") {
        record.threads = checkedDim3({*asked}, maxStatedThreads, line);
        record.refusal = {Refusal::Threads, *asked, *limit};
    } else if (resource == "sharedmemory" ||
               (resource != "registers" && subject.find_first_of(" \n") == std::string_view::npos)) {
        record.name = resource == "sharedmemory" ? "" : subject;
        record.dynamicShared = ByteRange::exactly(*asked);
        record.refusal = {Refusal::DynamicShared, *asked, *limit};
    } else {
        if (report.notes.empty())
            report.notes.emplace_back(
                phrase("Triton needs {} of \"{}\", and the limit is {}; Warpfit has no model of that."), *asked,
                shortened(subject), *limit);
        return;
    }
    report.add(std::move(record));
}

} // namespace

std::optional<ToolReport> readTritonError(std::string_view text)
{
    constexpr std::string_view marker = "out of resource:";
    constexpr std::size_t longestMessage = 400;
    ToolReport report{.format = Text("Triton error")};
    for (Lines lines(text); const auto line = lines.next();) {
        // A terminal may have wrapped the message.
        for (auto rest = after(line->text, marker); rest; rest = after(*rest, marker))
            readOutOfResources(report, before(text.substr(rest->data() - text.data(), longestMessage), marker),
                               line->number);
    }
    if (report.records.empty() && !report.notes.empty())
        failAt(0, report.notes[0], Text("Use smaller blocks or fewer stages."));
    return report.records.empty() ? std::nullopt : std::optional(std::move(report));
}

} // namespace warpfit::importing
