#include "widgets/gpu/timeline_layout.h"

#include "widgets/common/strings.h"

#include <algorithm>
#include <cmath>

namespace warpfit {
namespace {

using TimelineAction = TimelineButton::Action;

/// The streams that get no lane of their own share a last one.
void chooseLanes(const TimelineContents& contents, int mostLanes, TimelineLayout& layout)
{
    const HostRun& run = *contents.snapshot->simulation.run;
    const int streams = countOf(contents.streams);
    const int lanesEach = contents.replay.kernels.empty() ? 1 : 2;
    const bool allFit = streams == 1 || streams * lanesEach <= mostLanes;
    layout.streamsWithALane = allFit ? streams : std::max(1, (mostLanes - 1) / lanesEach);
    const int others = streams - layout.streamsWithALane;
    LaneSource rest{LaneSource::Kind::SeveralStreams, toQString(plural(others, "{} more stream", "{} more streams"))};
    for (int place = 0; place < streams; ++place) {
        const StreamContents& stream = contents.streams[(place + (allFit ? 0 : contents.firstStream)) % streams];
        if (place >= layout.streamsWithALane) {
            for (const int work : stream.work)
                rest.items.push_back(
                    {{run.work[work].startNs, run.work[work].endNs}, run.work[work].kernel, run.work[work].issuedNs});
            continue;
        }
        layout.sources.push_back(simulatedLane(run, stream));
        if (LaneSource recorded = recordedLane(contents.replay, stream.stream); !recorded.items.empty()) {
            recorded.title = toQString(contents.replay.span ? Text("as recorded") : Text("recorded length"));
            layout.sources.push_back(std::move(recorded));
        }
    }
    if (others > 0)
        layout.sources.push_back(std::move(rest));
}

/// Returns the bottom of what it has laid out.
double layOutLanes(const TimelineContents& contents, const TimeScale& scale, QRectF room, double em,
                   TimelineLayout& layout)
{
    const double mostHeight = 0.42 * room.height();
    chooseLanes(contents, std::max(2, static_cast<int>(mostHeight / em)), layout);
    const double step = std::floor(std::clamp(ratio(mostHeight, layout.sources.size()), em, 1.45 * em));
    double top = room.top();
    for (const LaneSource& source : layout.sources) {
        layout.lanes.push_back(
            layOutStreamLane(source, scale, {scale.left, top, scale.width, step - std::round(step / 9)}, em));
        if (source.kind == LaneSource::Kind::SeveralStreams)
            layout.buttons.push_back({TimelineAction::LaterStreams, {0, top, scale.left, step}});
        top += step;
    }
    if (!contents.showsOccupancy || room.bottom() - top < 6 * em)
        return top + std::round(em / 4);
    layout.occupancyRect = {scale.left, top + std::round(em / 6), scale.width, std::round(1.2 * em)};
    layout.occupancy = occupancySteps(*contents.snapshot, scale, em);
    return layout.occupancyRect.bottom() + std::round(em / 2);
}

/// Takes the pager's room off the top.
std::vector<AlikeSms> unfoldedRows(const TimelineContents& contents, QRectF& room, double em, TimelineLayout& layout)
{
    layout.pagerRect = {room.left(), room.top(), room.width(), std::round(1.2 * em)};
    room.setTop(layout.pagerRect.bottom() + std::round(em / 6));
    const int all = countOf(contents.unfolded);
    const int count = std::clamp(static_cast<int>(room.height() / (2.6 * em)), 1, all);
    layout.firstUnfolded = std::clamp(contents.firstUnfolded, 0, all - count);
    const auto addButton = [&](TimelineAction action, double left, double width) {
        layout.buttons.push_back({action, {left, layout.pagerRect.top(), width, layout.pagerRect.height()}});
    };
    addButton(TimelineAction::Fold, 0, room.left());
    if (layout.firstUnfolded > 0)
        addButton(TimelineAction::EarlierSms, room.right() - 12 * em, 6 * em);
    if (layout.firstUnfolded + count < all)
        addButton(TimelineAction::LaterSms, room.right() - 6 * em, 6 * em);
    std::vector<AlikeSms> rows;
    for (int place = layout.firstUnfolded; place < layout.firstUnfolded + count; ++place)
        rows.push_back({{contents.unfolded[place]}, contents.unfolded[place]});
    return rows;
}

std::vector<AlikeSms> foldedRows(const TraceIndex& index, TimeRange range, double height, double em)
{
    const int mostRows = std::clamp(static_cast<int>(height / (2.9 * em)), 2, 5);
    std::vector<AlikeSms> rows;
    if (index.smCount() <= std::min(mostRows, 4)) {
        for (int sm = 0; sm < index.smCount(); ++sm)
            rows.push_back({{sm}, sm});
        return rows;
    }
    return groupAlikeSms(index, range, mostRows);
}

/// Busy rows are all as tall, so that a warp is too. The idle SMs need only a line.
void layOutRows(const TraceIndex& index, std::vector<AlikeSms> groups, const TimeScale& scale, const QRectF& room,
                double em, TimelineLayout& layout)
{
    const double gap = std::round(em / 3);
    const int idleRows = groups.size() > 1 && groups.back().likeness == Likeness::Idle ? 1 : 0;
    const double idleStep = std::round(1.1 * em) + gap;
    const double busyStep = std::floor((room.height() - idleRows * idleStep) / (countOf(groups) - idleRows));
    double top = room.top();
    for (AlikeSms& group : groups) {
        const double step = idleRows > 0 && group.likeness == Likeness::Idle ? idleStep : busyStep;
        const QRectF rect(room.left(), top, room.width(), std::max(2.0, step - gap));
        const QRectF label(0, top, room.left(), rect.height());
        if (group.sms.size() > 1 && group.likeness != Likeness::Idle)
            layout.buttons.push_back({TimelineAction::Unfold, label, countOf(layout.rows)});
        BlockBars blocks = layOutSmBars(index, group.shown, scale, rect, em);
        layout.rows.push_back({std::move(group), rect, label, std::move(blocks)});
        top += step;
    }
}

} // namespace

const SmRow* TimelineLayout::rowAt(double y) const
{
    const auto found =
        std::ranges::find_if(rows, [&](const SmRow& row) { return y >= row.rect.top() && y <= row.rect.bottom(); });
    return found == rows.end() ? nullptr : &*found;
}

const SmRow* TimelineLayout::rowOfSm(int sm) const
{
    const auto found =
        std::ranges::find_if(rows, [&](const SmRow& row) { return std::ranges::binary_search(row.group.sms, sm); });
    return found == rows.end() ? nullptr : &*found;
}

int TimelineLayout::laneAt(double y) const
{
    const auto found = std::ranges::find_if(
        lanes, [&](const StreamLane& lane) { return y >= lane.rect.top() && y <= lane.rect.bottom(); });
    return found == lanes.end() ? -1 : static_cast<int>(found - lanes.begin());
}

const TimelineButton* TimelineLayout::buttonAt(QPointF point) const
{
    const auto found =
        std::ranges::find_if(buttons, [&](const TimelineButton& button) { return button.rect.contains(point); });
    return found == buttons.end() ? nullptr : &*found;
}

TimelineLayout layOutTimeline(const TimelineContents& contents, const TimeScale& scale, double height, double em)
{
    TimelineLayout layout{.axisBottom = std::round(1.2 * em)};
    if (!contents.index)
        return layout;
    QRectF room(QPointF(scale.left, layout.axisBottom + 2), QPointF(scale.left + scale.width, height));
    if (contents.snapshot && !contents.streams.empty())
        room.setTop(layOutLanes(contents, scale, room, em, layout));
    std::vector<AlikeSms> groups = contents.unfolded.empty()
                                       ? foldedRows(*contents.index, scale.range, room.height(), em)
                                       : unfoldedRows(contents, room, em, layout);
    layOutRows(*contents.index, std::move(groups), scale, room, em, layout);
    return layout;
}

} // namespace warpfit
