#include "app/gui/lessons/lesson_thumbnail.h"

#include "model/analysis/snapshot.h"
#include "model/host/host_run.h"
#include "model/occupancy/occupancy.h"
#include "model/warps/warp_schedule.h"
#include "widgets/common/strings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace warpfit {
namespace {

using TileKind = Thumbnail::Tile::Kind;
using ThumbnailMaker = Thumbnail (*)(const LessonStep&, const std::stop_token&);

/// From `from` to `to` across, in one of so many rows.
QRectF stripOfRow(int row, int rows, double from, double to)
{
    return {from, 1.0 * row / rows, to - from, 0.88 / rows};
}

Thumbnail thumbnailOfThreads(const LessonStep& step, const std::stop_token& /*stop*/)
{
    const int threads = step.scenario.kernels[step.kernel].threadCount();
    const int warps = std::min(4, divideUp(threads, warpSize));
    Thumbnail picture;
    for (int warp = 0; warp < warps; ++warp) {
        picture.rowNames << toQString(Text("warp {}", warp));
        for (int lane = 0; lane < warpSize; ++lane)
            picture.tiles.push_back({stripOfRow(warp, warps, 1.0 * lane / warpSize, (lane + 1.0) / warpSize),
                                     warp * warpSize + lane < threads ? TileKind::Kernel : TileKind::Free,
                                     step.kernel});
    }
    return picture;
}

Thumbnail thumbnailOfSm(const LessonStep& step, const std::stop_token& /*stop*/)
{
    const Gpu& gpu = step.scenario.gpu;
    const Occupancy occupancy = occupancyOf(gpu, step.scenario.kernels[step.kernel]);
    const BlockFootprint& block = occupancy.block;
    Thumbnail picture{toQStrings({Text("warp slots"), Text("registers"), Text("shared memory"), Text("block slots")})};
    int row = 0;
    for (const double share :
         {ratio(block.warps, gpu.maxWarpsPerSm), ratio(block.warps * block.regsPerWarp, gpu.regsPerSm),
          ratio(block.sharedBytes, gpu.sharedBytesPerSm), ratio(1, gpu.maxBlocksPerSm)}) {
        for (int number = 0; number < occupancy.blocksPerSm && share > 0; ++number)
            picture.tiles.push_back(
                {stripOfRow(row, 4, number * share, (number + 1) * share), TileKind::Kernel, step.kernel});
        if (occupancy.blocksPerSm * share < 1)
            picture.tiles.push_back({stripOfRow(row, 4, occupancy.blocksPerSm * share, 1)});
        ++row;
    }
    return picture;
}

/// The blocks that fit, stacked, as the registers per thread grow.
Thumbnail thumbnailOfCliffs(const LessonStep& step, const std::stop_token& /*stop*/)
{
    constexpr int columns = 14;
    Kernel kernel = step.scenario.kernels[step.kernel];
    std::vector<int> blocks;
    for (kernel.regs = 24; countOf(blocks) < columns; kernel.regs += 8)
        blocks.push_back(occupancyOf(step.scenario.gpu, kernel).blocksPerSm);
    const int most = std::ranges::max(blocks);
    Thumbnail picture;
    for (int column = 0; column < columns; ++column) {
        for (int level = 0; level < most; ++level)
            picture.tiles.push_back({{1.0 * column / columns, 1 - (level + 1.0) / most, 1.0 / columns, 1.0 / most},
                                     level < blocks[column] ? TileKind::Kernel : TileKind::Free,
                                     step.kernel});
    }
    return picture;
}

Thumbnail thumbnailOfWarps(const LessonStep& step, const std::stop_token& /*stop*/)
{
    const Gpu& gpu = step.scenario.gpu;
    const WarpWorkload workload = workloadOf(gpu, step.scenario.kernels[step.kernel]);
    Thumbnail picture;
    if (workload.warps == 0)
        return picture;
    const WarpSchedule schedule(workload);
    const int rows = std::min(4, workload.warps);
    const int cycles = std::min(24, schedule.cycles());
    for (int warp = 0; warp < rows; ++warp) {
        picture.rowNames << toQString(Text("warp {}", warp));
        for (int cycle = 0; cycle < cycles; ++cycle)
            picture.tiles.push_back(
                {stripOfRow(warp, rows, 1.0 * cycle / cycles, (cycle + 1.0) / cycles),
                 schedule.stateAt(warp, cycle) == WarpState::Issued ? TileKind::Kernel : TileKind::Waiting,
                 step.kernel});
    }
    return picture;
}

Thumbnail thumbnailOfChip(const LessonStep& step, const std::stop_token& stop)
{
    const Snapshot snapshot(step.scenario, 0, stop);
    const Nanoseconds timeNs = step.cursorNs.value_or(bestMomentOf(snapshot, step.kernel).timeNs);
    const int sms = snapshot.index.smCount();
    const int rows = std::max(1, static_cast<int>(std::sqrt(sms / 4.0)));
    const int columns = divideUp(sms, rows);
    Thumbnail picture{{toQString(plural(sms, "{} SM", "{} SMs"))}};
    for (int sm = 0; sm < sms; ++sm) {
        const std::vector<BlockRef> blocks = snapshot.index.blocksAt(sm, timeNs);
        const int row = sm / columns;
        picture.tiles.push_back({{1.0 * (sm % columns) / columns, 1.0 * row / rows, 1.0 / columns, 1.0 / rows},
                                 blocks.empty() ? TileKind::Free : TileKind::Kernel,
                                 blocks.empty() ? 0 : blocks.back().kernel});
    }
    return picture;
}

Thumbnail thumbnailOfTimeline(const LessonStep& step, const std::stop_token& stop)
{
    constexpr int mostBlocksInALane = 200;
    const Snapshot snapshot(step.scenario, 0, stop);
    const TraceIndex& index = snapshot.index;
    // The first SM, the last, and one that works until the end.
    std::set<int> sms{0, index.smCount() - 1};
    int latest = 0;
    while (latest + 1 < index.smCount() && index.blocksAt(latest, index.endNs() - 1).empty())
        ++latest;
    sms.insert(sms.contains(latest) ? index.smCount() / 2 : latest);
    Thumbnail picture;
    for (const int sm : sms) {
        const QRectF strip = stripOfRow(countOf(picture.rowNames), countOf(sms), 0, 1);
        picture.rowNames << toQString(Text("SM {}", sm));
        picture.tiles.push_back({strip});
        const double height = strip.height() / index.mostLanes();
        for (int number = 0; const Lane& lane : index.lanes(sm)) {
            for (int at = 0; at < std::min(countOf(lane.blocks), mostBlocksInALane); ++at) {
                const BlockRun& run = index.block(lane.blocks[at]);
                picture.tiles.push_back({{ratio(run.startNs, index.endNs()), strip.top() + number * height,
                                          ratio(run.endNs - run.startNs, index.endNs()), height},
                                         TileKind::Kernel,
                                         lane.blocks[at].kernel});
            }
            ++number;
        }
    }
    return picture;
}

/// A kernel stands still while another context has the GPU.
std::vector<TimeRange> turnsOfWork(const HostRun& run, const StreamWork& work)
{
    if (work.kind == WorkKind::Copy || run.slices.empty())
        return {{work.startNs, work.endNs}};
    std::vector<TimeRange> turns;
    for (const TimeSlice& slice : run.slices) {
        const TimeRange turn{std::max(slice.time.fromNs, work.startNs), std::min(slice.time.toNs, work.endNs)};
        if (slice.context == work.context && turn.fromNs < turn.toNs)
            turns.push_back(turn);
    }
    return turns;
}

Thumbnail thumbnailOfStreams(const LessonStep& step, const std::stop_token& stop)
{
    constexpr int mostRows = 4;
    const Snapshot snapshot(step.scenario, 0, stop);
    Thumbnail picture;
    if (!snapshot.simulation.run)
        return picture;
    std::map<std::pair<int, int>, std::vector<const StreamWork*>> streams;
    Nanoseconds fromNs = never;
    for (const StreamWork& work : snapshot.simulation.run->work) {
        if ((work.kind == WorkKind::Kernel || work.kind == WorkKind::Copy) && work.endNs != never) {
            streams[{work.context, work.stream}].push_back(&work);
            fromNs = std::min(fromNs, work.startNs);
        }
    }
    const auto across = [&](Nanoseconds timeNs) {
        return ratio(timeNs - fromNs, snapshot.simulation.makespanNs - fromNs);
    };
    const int rows = std::min(mostRows, countOf(streams));
    for (int row = 0; const auto& [key, works] : streams) {
        if (row == rows)
            break;
        picture.rowNames << toQString(key.second == defaultStream ? Text("default stream")
                                                                  : Text("stream {}", key.second));
        picture.tiles.push_back({stripOfRow(row, rows, 0, 1)});
        for (const StreamWork* work : works) {
            const TileKind kind = work->kind == WorkKind::Copy ? TileKind::Copy : TileKind::Kernel;
            for (const TimeRange time : turnsOfWork(*snapshot.simulation.run, *work))
                picture.tiles.push_back(
                    {stripOfRow(row, rows, across(time.fromNs), across(time.toNs)), kind, std::max(0, work->kernel)});
        }
        ++row;
    }
    return picture;
}

ThumbnailMaker thumbnailMakerFor(const LessonStep& step)
{
    static const std::map<std::string, ThumbnailMaker> makers{
        {"threads", thumbnailOfThreads}, {"curves", thumbnailOfCliffs}, {"warps", thumbnailOfWarps},
        {"gpu", thumbnailOfTimeline},    {"live", thumbnailOfTimeline}, {"host", thumbnailOfStreams}};
    if (step.point == "chip-map" || step.point == "run-summary")
        return thumbnailOfChip;
    const auto maker = makers.find(step.view);
    return maker == makers.end() ? thumbnailOfSm : maker->second;
}

} // namespace

Thumbnail thumbnailOf(const Lesson& lesson, const std::stop_token& stop)
{
    // The first kind of picture that the lesson comes back to is what it is about.
    std::vector<const LessonStep*> alike;
    for (const LessonStep& first : lesson.steps) {
        alike.clear();
        for (const LessonStep& step : lesson.steps) {
            if (thumbnailMakerFor(step) == thumbnailMakerFor(first))
                alike.push_back(&step);
        }
        if (alike.size() > 1)
            break;
    }
    if (alike.empty())
        return {};
    const LessonStep& step = *alike[(alike.size() - 1) / 2];
    return thumbnailMakerFor(step)(step, stop);
}

} // namespace warpfit
