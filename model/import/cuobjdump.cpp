// What `cuobjdump --dump-resource-usage` prints.

#include "model/import/formats.h"
#include "model/import/lines.h"
#include "model/import/printed_number.h"

namespace warpfit::importing {
namespace {

/// From "REG:32 STACK:0 SHARED:9216 LOCAL:0 CONSTANT[0]:556 TEXTURE:0 SURFACE:0 SAMPLER:0".
int usageField(const Line& line, std::string_view key, int max)
{
    const std::string_view rest = after(line.text, key).value_or("");
    // Another field always follows, which shows that this one is whole.
    if (!contains(rest, ":"))
        failCutShort(line.number, Text("The line has no whole {} field.", before(key, ":")));
    return readInt(before(withoutSpaces(rest), " "), line.number, max);
}

/// An object from nvcc -dc has yet to be linked for the device, and the linker adds the reserve. Only the options of
/// its PTX say so; that its code is compressed is a hint.
struct ObjectFile {
    bool relocatablePtx = false;
    bool finalPtx = false;
    std::vector<std::pair<std::size_t, bool>> kernels; ///< Each one's record, and whether its code is compressed
};

void settleReserve(ToolReport& report, const std::vector<ObjectFile>& objects)
{
    bool unlinked = false;
    bool inDoubt = false;
    for (const ObjectFile& object : objects) {
        for (const auto& [index, compressed] : object.kernels) {
            Record& record = report.records[index];
            if (object.relocatablePtx && (compressed || !object.finalPtx)) {
                record.reserve = ReserveCounted::Never;
                unlinked = true;
            } else if (compressed && !object.finalPtx && record.architecture) {
                inDoubt |= record.architecture->cc >= ComputeCapability{9, 0};
            }
        }
    }
    if (unlinked)
        report.notes.emplace_back(phrase(
            "Warning: this code is not yet linked for the device, so its figures can leave out called functions and "
            "the shared memory of templates. Run cuobjdump on the linked program."));
    if (inDoubt)
        report.notes.emplace_back(phrase(
            "The file does not show whether this code is linked for the device. If it is an object from nvcc -dc, its "
            "static shared memory is larger than listed: run cuobjdump on the linked program."));
}

} // namespace

std::optional<ToolReport> readCuobjdump(std::string_view text)
{
    if (!contains(text, "Resource usage:") && !(contains(text, "REG:") && contains(text, "SHARED:")))
        return std::nullopt;
    ToolReport report{.format = Text("cuobjdump resource usage")};
    // Only a kernel has a bank of parameters; with separate compilation, device functions are listed too.
    const bool listsParameters = contains(text, "CONSTANT[0]:");
    std::optional<Architecture> architecture;
    std::vector<ObjectFile> objects(1);
    bool sawArchitecture = false;
    bool compressed = false;
    std::string_view function;
    int functionLine = 0;
    const auto requireNoneWaiting = [&] {
        if (functionLine > 0)
            failCutShort(functionLine, Text("No register count follows the kernel \"{}\".", shortened(function)));
    };
    for (Lines lines(text); const auto line = lines.next();) {
        if (const auto name = after(line->text, "arch = ")) {
            architecture = parseArchitecture(*name);
            sawArchitecture = true;
            compressed = false;
        } else if (withoutSpaces(line->text) == "compressed") {
            compressed = true;
        } else if (withoutSpaces(line->text).starts_with("member ")) {
            objects.emplace_back();
        } else if (const auto options = after(line->text, "ptxasOptions =")) {
            const auto flags = split(*options, " ");
            const bool relocatable = std::ranges::count(flags, "--compile-only") + std::ranges::count(flags, "-c") > 0;
            (relocatable ? objects.back().relocatablePtx : objects.back().finalPtx) = true;
        } else if (const auto symbol = after(line->text, "Function ");
                   symbol && !withoutSpaces(*symbol).starts_with(':')) {
            requireNoneWaiting();
            // Not the first colon: c++filt may have been over the name.
            function = withoutSpaces(before(*symbol, "REG:"));
            function.remove_suffix(function.ends_with(':') ? 1 : 0);
            functionLine = line->number;
        }
        if (!contains(line->text, "REG:"))
            continue;
        if (!architecture && sawArchitecture)
            failCutShort(line->number, Text("The kernel's architecture cannot be read."));
        if (hasSpoiltByte(before(*after(line->text, "REG:"), "SAMPLER:")))
            failCutShort(line->number, Text("The list of resources cannot be read."));
        Record record{.name = std::string(function), .architecture = architecture, .reserve = ReserveCounted::From90};
        record.regs = usageField(*line, "REG:", maxStatedRegs);
        record.staticShared = ByteRange::exactly(usageField(*line, "SHARED:", maxStatedBytes));
        if (!listsParameters || contains(line->text, "CONSTANT[0]:")) {
            objects.back().kernels.emplace_back(report.records.size(), compressed);
            report.add(std::move(record));
        } else if (!contains(line->text, "SAMPLER:")) {
            failCutShort(line->number, Text("The list of resources stops early."));
        }
        function = {};
        functionLine = 0;
    }
    requireNoneWaiting();
    settleReserve(report, objects);
    report.notes.emplace_back(phrase("cuobjdump does not report spills; a ptxas -v log does."));
    return report;
}

} // namespace warpfit::importing
