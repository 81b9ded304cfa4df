#include "widgets/lessons/thread_cells.h"

#include "model/code/thread_index.h"

#include <algorithm>

namespace warpfit {
namespace {

/// Room for "warp 15" in Chinese too.
constexpr double warpLabelEms = 3.8;

constexpr int mostWarpsDrawn = 32;

QRectF cellIn(const QRectF& area, int index, int columns, int rows, double gap)
{
    const double width = (area.width() + gap) / columns;
    const double height = (area.height() + gap) / rows;
    const int row = index / columns;
    return {area.left() + (index % columns) * width, area.top() + row * height, width - gap, height - gap};
}

BlockCells warpStrips(const QRectF& area, int warps, int chosenWarp, double em)
{
    const int first = chosenWarp / mostWarpsDrawn * mostWarpsDrawn;
    const int shown = std::min(warps - first, mostWarpsDrawn);
    const int columns = shown > 16 ? 4 : shown > 4 ? 2 : 1;
    const double labelWidth = (columns > 2 ? 1.3 : warpLabelEms) * em;
    BlockCells cells;
    for (int index = 0; index < shown; ++index) {
        const QRectF row = cellIn(area, index, columns, std::max(3, divideUp(shown, columns)), 0.25 * em);
        cells.warpLabels.push_back({{row.topLeft(), QSizeF(labelWidth, row.height())}, first + index});
        for (int lane = 0; lane < warpSize; ++lane)
            cells.threads.push_back(
                {cellIn(row.adjusted(labelWidth, 0, 0, 0), lane, warpSize, 1, 1), (first + index) * warpSize + lane});
    }
    return cells;
}

} // namespace

std::vector<NumberedCell> gridCells(const QRectF& area, const Dim3& grid, std::int64_t chosen, double em)
{
    constexpr std::int64_t columns = blocksInARow;
    const double gap = 0.3 * em;
    std::vector<NumberedCell> cells;
    // The last place of a page stands for the rest.
    const auto addPage = [&](std::int64_t start, std::int64_t length, std::int64_t at, std::int64_t places, int offset,
                             int rows) {
        const std::int64_t perPage = length > places ? places - 1 : places;
        const std::int64_t first = at / perPage * perPage;
        for (int place = 0; place < std::min(places, length - first); ++place)
            cells.push_back(
                {cellIn(area, offset + place, columns, rows, gap), start + first + place, place == perPage});
    };
    if (dimensionsOf(grid) == 1) {
        addPage(0, grid.x, chosen, 2 * columns, 0, grid.x > columns ? 2 : 1);
        return cells;
    }
    const std::int64_t allRows = grid.y * grid.z;
    const auto rows = static_cast<int>(std::min<std::int64_t>(allRows, 3));
    const std::int64_t top = std::clamp<std::int64_t>(chosen / grid.x - 1, 0, allRows - rows);
    for (int row = 0; row < rows; ++row)
        addPage((top + row) * grid.x, grid.x, chosen % grid.x, columns, static_cast<int>(row * columns), rows);
    return cells;
}

BlockCells blockCells(const QRectF& area, const Dim3& block, int chosenWarp, double em)
{
    const auto threads = static_cast<int>(block.count());
    const auto columns = static_cast<int>(block.x);
    const int rows = threads / columns;
    const double labelWidth = warpLabelEms * em;
    const QSizeF cell(std::min(2.8 * em, (area.width() - labelWidth) / columns),
                      std::min(1.6 * em, area.height() / rows));
    if (dimensionsOf(block) == 1 || std::min(cell.width(), cell.height()) < 0.2 * em)
        return warpStrips(area, divideUp(threads, warpSize), chosenWarp, em);
    const QRectF matrix(area.left() + labelWidth, area.top(), cell.width() * columns, cell.height() * rows);
    BlockCells cells{.hasRows = true};
    for (int thread = 0; thread < threads; ++thread) {
        const QRectF rect = cellIn(matrix, thread, columns, rows, 1);
        cells.threads.push_back({rect, thread});
        // A row that holds several warps is named after its first.
        if (thread % warpSize == 0 && (thread == 0 || thread / columns != (thread - warpSize) / columns))
            cells.warpLabels.push_back({{area.left(), rect.top(), labelWidth,
                                         cell.height() * std::clamp(warpSize / columns, 1, rows - thread / columns)},
                                        thread / warpSize});
    }
    return cells;
}

std::vector<NumberedCell> laneCells(const QRectF& area, int warp, double em)
{
    std::vector<NumberedCell> cells;
    for (int lane = 0; lane < warpSize; ++lane)
        cells.push_back({cellIn(area, lane, warpSize / 2, 2, 0.18 * em), warp * warpSize + lane});
    return cells;
}

} // namespace warpfit
