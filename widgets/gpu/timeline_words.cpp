#include "widgets/gpu/timeline_words.h"

#include "model/scenario/kernel_label.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <algorithm>

namespace warpfit {
namespace {

/// "0–3, 8, 10–11"
std::string smListWords(const std::vector<int>& sms)
{
    std::string words;
    for (std::size_t from = 0, to = 1; from < sms.size(); from = to++) {
        while (to < sms.size() && sms[to] == sms[to - 1] + 1)
            ++to;
        words += (from > 0 ? ", " : "") + std::to_string(sms[from]);
        if (to - from > 1)
            words += "–" + std::to_string(sms[to - 1]);
    }
    return shortened(words, 100);
}

Text smGroupText(const AlikeSms& group)
{
    if (group.likeness == Likeness::Idle)
        return Text("No block runs here in the time that is shown.\nSMs: {}", smListWords(group.sms));
    if (group.sms.size() == 1)
        return Text("The height of this row is all the warp slots of SM {}. A double click opens the SM.", group.shown);
    const Text likeness =
        group.likeness == Likeness::Same
            ? Text("Each of the others runs as many blocks, of the same kernels at the same times.")
        : group.likeness == Likeness::Similar
            ? Text("The others do nearly the same, but their blocks differ a little in number or in time.")
            : Text("The others do different things. There is no room here for a row for each.");
    return Text("This row shows SM {}. {}\nSMs: {}\nClick to see them one by one.", group.shown, likeness,
                smListWords(group.sms));
}

Text laneItemText(const TimelineContents& contents, const LaneItem& item)
{
    if (item.kernel < 0)
        return Text("A copy runs from {} to {}", formatDuration(item.time.fromNs), formatDuration(item.time.toNs));
    const std::string name = kernelLabel(contents.snapshot->scenario.kernels[item.kernel].name);
    if (item.isStuck)
        return Text(item.time.lengthNs() > 0 ? phrase("{}: launched at {}, waits for ever from {}")
                                             : phrase("{}: launched at {}, never starts"),
                    name, formatDuration(item.issuedNs), formatDuration(item.time.fromNs));
    if (item.beginNs > item.time.fromNs)
        return Text("{}: launched at {}, holds its places until {}, and then runs until {}", name,
                    formatDuration(item.issuedNs), formatDuration(item.beginNs), formatDuration(item.time.toNs));
    const std::vector<ReplayedKernel>& replayed = contents.replay.kernels;
    const auto kernel = std::ranges::lower_bound(replayed, item.kernel, {}, &ReplayedKernel::kernel);
    if (kernel == replayed.end() || kernel->kernel != item.kernel)
        return Text("{}: launched at {}, runs from {} to {}", name, formatDuration(item.issuedNs),
                    formatDuration(item.time.fromNs), formatDuration(item.time.toNs));
    return Text(kernel->hasStart
                    ? phrase("{}\nRecorded: {}\nSimulated: {}")
                    : phrase("{}\nRecorded: {}, with no start time; drawn from the simulated start\nSimulated: {}"),
                name, recordedTimeText(*kernel), simulatedTimeText(*kernel));
}

Text streamLaneText(const TimelineContents& contents, const LaneSource& source, const TimeScale& scale, double x)
{
    if (const LaneItem* item = x < scale.left ? nullptr : laneItemAt(source, scale, x))
        return laneItemText(contents, *item);
    if (source.kind == LaneSource::Kind::Recorded)
        return replayText(contents.snapshot->scenario, contents.replay);
    if (source.kind == LaneSource::Kind::SeveralStreams)
        return Text("These streams share a lane. Click its label to give the next ones a lane each.");
    return Text::verbatim(source.title.toStdString());
}

Text occupancyAtText(const TraceIndex& index, Nanoseconds timeNs)
{
    std::int64_t warps = 0;
    for (int sm = 0; sm < index.smCount(); ++sm) {
        for (const BlockRef ref : index.blocksAt(sm, timeNs))
            warps += index.warpsPerBlock(ref.kernel);
    }
    const int capacity = index.smCount() * index.scenario().gpu.maxWarpsPerSm;
    return Text("At {}: {} of the GPU's {} warp slots are in use ({})", formatDuration(timeNs), warps, capacity,
                formatPercent(ratio(warps, capacity)));
}

QString blocksOnSmWords(const TraceIndex& index, const SmRow& row, Nanoseconds timeNs, QPointF point)
{
    constexpr int mostLines = 8;
    const BlockBar* bar = row.blocks.barAt(point);
    std::vector<BlockRef> blocks = index.blocksAt(row.group.shown, timeNs);
    QStringList lines{
        toQString(Text("SM {} at {}: {}", row.group.shown, formatDuration(timeNs), blocksText(countOf(blocks))))};
    if (bar != nullptr && bar->count == 1)
        blocks = {bar->block};
    blocks.resize(std::min(mostLines, countOf(blocks)));
    for (const BlockRef ref : blocks)
        lines << toQString(Text(index.beginNs(ref) == index.block(ref).startNs ? phrase("{0}, block {1}: {2} to {3}")
                                : index.beginNs(ref) == index.block(ref).endNs
                                    ? phrase("{0}, block {1}: placed at {2}, waits for ever")
                                    : phrase("{0}, block {1}: placed at {2}, runs from {4} to {3}"),
                                kernelLabel(index.scenario().kernels[ref.kernel].name),
                                std::to_string(index.numberInGrid(ref)), formatDuration(index.block(ref).startNs),
                                formatDuration(index.block(ref).endNs), formatDuration(index.beginNs(ref))));
    if (bar != nullptr && bar->isPart)
        lines << toQString(Text("It is drawn in parts, because its warp slots are not side by side."));
    if (const ThinBlocks* run = bar == nullptr ? row.blocks.runAt(point) : nullptr)
        lines << toQString(plural(run->count, "This area is {} block, which is too thin to draw. Zoom in to see it.",
                                  "This area is {} blocks, which are too thin to draw one by one."));
    return lines.join(u'\n');
}

} // namespace

Text smRowTitle(const AlikeSms& group)
{
    const int count = countOf(group.sms);
    if (count == 1 && group.likeness == Likeness::Idle)
        return Text("SM {} is idle", group.shown);
    if (count == 1)
        return group.endsLast ? Text("SM {}\nends last", group.shown) : Text("SM {}", group.shown);
    switch (group.likeness) {
    case Likeness::Same:
        return Text::counted(count, "{} SM\nlike SM {}", "{} SMs\nlike SM {}", count, group.shown);
    case Likeness::Similar:
        return Text::counted(count, "{} SM\nroughly like SM {}", "{} SMs\nroughly like SM {}", count, group.shown);
    case Likeness::Mixed:
        return Text::counted(count, "{} varied SM\nonly SM {} shown", "{} varied SMs\nonly SM {} shown", count,
                             group.shown);
    case Likeness::Idle:
        break;
    }
    return plural(count, "{} idle SM", "{} idle SMs");
}

QStringList blockCountLabels(const Scenario& scenario, int kernel, std::int64_t count, int kernelCount)
{
    if (kernel == briefKernels)
        return toQStrings({Text::meaning("blocks of several kernels", "{} of {}", blocksText(count),
                                         plural(kernelCount, "{} kernel", "{} kernels")),
                           blocksText(count)});
    const std::string letter = kernelLetter(scenario.markOf(kernel)).toStdString();
    return toQStrings({Text::meaning("blocks of a kernel", "{} of {}", blocksText(count), letter),
                       Text("{} × {}", count, letter), Text::verbatim(letter)});
}

QString describeTimelineAt(const TimelineContents& contents, const TimelineLayout& layout, const TimeScale& scale,
                           QPointF point)
{
    const bool isOnALabel = point.x() < scale.left;
    if (const int lane = layout.laneAt(point.y()); lane >= 0)
        return toQString(streamLaneText(contents, layout.sources[lane], scale, point.x()));
    if (layout.occupancyRect.contains(point))
        return toQString(occupancyAtText(*contents.index, scale.timeAt(point.x())));
    const SmRow* row = layout.rowAt(point.y());
    if (row == nullptr)
        return {};
    return isOnALabel || row->group.likeness == Likeness::Idle
               ? toQString(smGroupText(row->group))
               : blocksOnSmWords(*contents.index, *row, scale.timeAt(point.x()), point);
}

} // namespace warpfit
