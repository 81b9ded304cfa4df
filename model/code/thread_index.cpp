#include "model/code/thread_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace warpfit {
namespace {

std::array<std::int64_t, 3> axesOf(const Dim3& sides)
{
    return {sides.x, sides.y, sides.z};
}

std::string joinedAxes(const Dim3& values, int dimensions, const char* separator)
{
    std::string text = std::to_string(values.x);
    for (int axis = 1; axis < dimensions; ++axis)
        text += separator + std::to_string(axesOf(values)[axis]);
    return text;
}

} // namespace

Dim3 coordinatesOf(std::int64_t number, const Dim3& sides)
{
    return {number % sides.x, number / sides.x % sides.y, number / sides.x / sides.y};
}

int dimensionsOf(const Dim3& sides)
{
    return sides.z > 1 ? 3 : sides.y > 1 ? 2 : 1;
}

std::string sidesText(const Dim3& sides)
{
    return dimensionsOf(sides) == 1 ? formatCount(sides.x) : joinedAxes(sides, dimensionsOf(sides), " × ");
}

std::string coordinatesText(std::int64_t number, const Dim3& sides)
{
    const std::string text = joinedAxes(coordinatesOf(number, sides), dimensionsOf(sides), ", ");
    return dimensionsOf(sides) == 1 ? text : '(' + text + ')';
}

Dim3 reshaped(const Dim3& like, std::int64_t count)
{
    if (dimensionsOf(like) == 1)
        return {count};
    std::int64_t width = std::min(like.x, count);
    while (count % width != 0)
        --width;
    const std::int64_t depth = std::gcd(like.z, count / width);
    return {width, count / width / depth, depth};
}

std::vector<Text> threadIndexWorking(const Dim3& grid, const Dim3& block, std::int64_t blockNumber, int threadNumber)
{
    const auto blockIdx = axesOf(coordinatesOf(blockNumber, grid));
    const Dim3 thread = coordinatesOf(threadNumber, block);
    const int dimensions = std::max(dimensionsOf(grid), dimensionsOf(block));
    std::vector<Text> lines;
    for (int axis = 0; axis < dimensions; ++axis) {
        const std::int64_t side = axesOf(block)[axis];
        const std::int64_t threadIdx = axesOf(thread)[axis];
        lines.push_back(Text::verbatim(
            fmt::format("blockIdx.{0} * blockDim.{0} + threadIdx.{0} = {1} × {2} + {3} = {4}", "xyz"[axis],
                        blockIdx[axis], side, threadIdx, blockIdx[axis] * side + threadIdx)));
    }
    if (dimensionsOf(block) == 2)
        lines.emplace_back(
            phrase("Its number in the block is threadIdx.y * blockDim.x + threadIdx.x = {} × {} + {} = {}."), thread.y,
            block.x, thread.x, threadNumber);
    if (dimensionsOf(block) == 3)
        lines.emplace_back(
            phrase("Its number in the block counts x first, then y, then z: ({} × {} + {}) × {} + {} = {}."), thread.z,
            block.y, thread.y, block.x, thread.x, threadNumber);
    lines.emplace_back(phrase("{0} ÷ 32 = {1}, remainder {2}. So this thread is in warp {1}, lane {2}."), threadNumber,
                       threadNumber / warpSize, threadNumber % warpSize);
    return lines;
}

} // namespace warpfit
