#include "widgets/gpu/timeline_replay.h"

#include "model/scenario/kernel_json.h"
#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/gpu/timeline_painting.h"

#include <algorithm>
#include <cmath>

namespace warpfit {

void drawRecording(QPainter& painter, const QRectF& area, const Scenario& scenario)
{
    const Replay replay = replayOf(scenario, nullptr);
    if (!replay.span)
        return;
    const double em = painter.fontMetrics().height();
    const TimeScale scale{{0, std::max<Nanoseconds>(1, replay.span->toNs)},
                          std::round(area.left() + 9 * em),
                          std::max(1.0, std::round(area.width() - 10 * em))};
    drawLabel(painter, {area.left() + em, area.top() + em / 2, area.width() - 2 * em, em},
              toQString(Text("Recorded in the profile, not simulated: {} in {}",
                             plural(countOf(replay.kernels), "{} kernel", "{} kernels"),
                             formatDuration(replay.span->lengthNs()))),
              theme().text);
    const double top = std::round(area.top() + 3.5 * em);
    drawTimeAxis(painter, scale, top - 2);

    const int streams = countOf(replay.streams);
    const int laneCount = std::clamp(static_cast<int>((area.bottom() - top) / (2 * em)), 1, streams);
    std::vector<LaneSource> sources(laneCount, {LaneSource::Kind::Recorded});
    for (const ReplayedKernel& kernel : replay.kernels)
        sources[std::min(kernel.stream, laneCount - 1)].items.push_back(
            {kernel.recorded, kernel.kernel, kernel.recorded.fromNs});
    for (int lane = 0; lane < laneCount; ++lane) {
        LaneSource& source = sources[lane];
        const bool isShared = lane + 1 == laneCount && streams > laneCount;
        source.kind = isShared ? LaneSource::Kind::SeveralStreams : source.kind;
        source.title =
            toQString(isShared ? plural(streams - lane, "{} stream", "{} streams") : streamText(replay.streams[lane]));
        const QRectF rect(scale.left, top + 2 * em * lane, scale.width, std::round(1.7 * em));
        drawStreamLane(painter, layOutStreamLane(source, scale, rect, em), scenario, em);
    }
}

} // namespace warpfit
