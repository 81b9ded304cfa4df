#include "model/check/diff_report.h"

#include "model/gpu/catalogue.h"
#include <span>

namespace warpfit {
namespace {

struct DiffColumn {
    Text heading;
    /// Empty where the file does not state it.
    std::string (*figure)(const BuiltKernel& built);
};

std::string ifStated(const BuiltKernel& built, const char* key, const std::string& figure)
{
    return built.kernel.missing.contains(key) ? "" : figure;
}

std::vector<DiffColumn> diffColumns()
{
    using Built = const BuiltKernel&;
    return {
        {Text("threads"), [](Built one) { return ifStated(one, "threads", formatCount(one.kernel.threadCount())); }},
        {Text("registers"), [](Built one) { return ifStated(one, "regs", formatCount(one.kernel.regs)); }},
        {Text("spills"), [](Built one) { return one.spillBytes ? formatBytes(*one.spillBytes) : ""; }},
        {Text::meaning("memory", "local"),
         [](Built one) { return one.kernel.localBytes ? formatBytes(*one.kernel.localBytes) : ""; }},
        {Text::meaning("memory", "shared"),
         [](Built one) { return ifStated(one, "static_smem", formatBytes(one.kernel.sharedBytes())); }},
        {Text("blocks per SM"), [](Built one) { return formatCount(one.occupancy.blocksPerSm); }},
        {Text("measured time"), [](Built one) { return one.timeNs ? formatDuration(*one.timeNs) : ""; }},
    };
}

Text changeCell(const KernelChange& change, const DiffColumn& column)
{
    const std::string was = column.figure(change.before ? *change.before : *change.after);
    const std::string is = column.figure(change.after ? *change.after : *change.before);
    return was == is ? Text::verbatim(is) : Text("{} → {}", was.empty() ? "?" : was, is.empty() ? "?" : is);
}

Text verdictWord(ChangeVerdict verdict)
{
    const std::array words{Text("WORSE"), Text("better"), Text::meaning("a kernel in a diff", "changed"),
                           Text::meaning("a kernel in a diff", "new"), Text::meaning("a kernel in a diff", "gone")};
    return words.at(static_cast<std::size_t>(verdict));
}

Text diffHeadline(const BuildDiff& diff)
{
    std::vector<Text> counts;
    const auto add = [&](int count, const char* pattern) {
        if (count > 0)
            counts.emplace_back(pattern, count);
    };
    add(diff.count(ChangeVerdict::Better), phrase("{} better"));
    add(diff.count(ChangeVerdict::Changed), phrase("{} changed"));
    add(diff.count(ChangeVerdict::Added), phrase("{} new"));
    add(diff.count(ChangeVerdict::Removed), phrase("{} gone"));
    add(diff.unchanged, phrase("{} unchanged"));
    const int worse = diff.count(ChangeVerdict::Worse);
    const Text verdict =
        worse == 0 ? Text("No kernel is worse") : plural(worse, "{} kernel is worse", "{} kernels are worse");
    const Text headline = Text::meaning("a verdict on a GPU", "{} on {}", verdict, gpuTitle(diff.gpu));
    return counts.empty() ? headline : Text("{} ({})", headline, joinedText(counts, phrase("{}, {}")));
}

} // namespace

Report diffReport(const BuildDiff& diff, int mostKernels)
{
    Report report{diffHeadline(diff), {ReportHeading{2, diffHeadline(diff)}}};
    const std::span shown = std::span(diff.changes).first(std::min(countOf(diff.changes), mostKernels));
    const DistinctNames& names = diff.names;

    std::vector<DiffColumn> columns = diffColumns();
    std::erase_if(columns, [&](const DiffColumn& column) {
        return std::ranges::all_of(shown,
                                   [&](const KernelChange& change) { return changeCell(change, column).empty(); });
    });
    ReportTable table{{Text(), Text("kernel")}};
    for (const DiffColumn& column : columns)
        table.headings.push_back(column.heading);
    for (const KernelChange& change : shown) {
        ReportRow row{{{verdictWord(change.verdict)}, {Text::verbatim(names.of(change.kernel()))}},
                      change.verdict == ChangeVerdict::Worse};
        for (const DiffColumn& column : columns)
            row.cells.push_back({changeCell(change, column)});
        table.rows.push_back(std::move(row));
    }
    if (!shown.empty())
        report.parts.emplace_back(std::move(table));
    if (shown.size() < diff.changes.size())
        report.parts.emplace_back(
            ReportParagraph{Text("These are the first {} of {} changes.", shown.size(), diff.changes.size())});
    for (const KernelChange& change : shown) {
        if (!change.reasons.empty())
            report.parts.emplace_back(ReportParagraph{
                Text("{}: {}", names.of(change.kernel()), joinedText(change.reasons, phrase("{} {}")))});
    }
    for (const Text& note : diff.notes)
        report.parts.emplace_back(ReportParagraph{note});
    return report;
}

} // namespace warpfit
