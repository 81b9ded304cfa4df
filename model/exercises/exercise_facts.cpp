#include "model/exercises/exercise.h"

#include "model/gpu/catalogue.h"

namespace warpfit {

std::vector<std::vector<Text>> gpuFactsTable(const std::vector<Exercise>& exercises)
{
    std::vector<Gpu> gpus;
    for (const Exercise& exercise : exercises) {
        if (exercise.kind != ExerciseKind::Divergence && std::ranges::find(gpus, exercise.gpu) == gpus.end())
            gpus.push_back(exercise.gpu);
    }
    if (gpus.empty())
        return {};
    std::ranges::stable_sort(gpus, {}, &Gpu::cc);
    std::vector<std::vector<Text>> rows;
    const auto addRow = [&](const Text& title, const auto& value) {
        std::vector<Text>& row = rows.emplace_back(1, title);
        for (const Gpu& gpu : gpus)
            row.emplace_back("{}", std::invoke(value, gpu));
    };
    const auto size = [](int Gpu::*bytes) { return [bytes](const Gpu& gpu) { return formatBytes(gpu.*bytes); }; };
    const bool hasFinerRules = !std::ranges::all_of(gpus, &Gpu::textbook);
    addRow(Text("One SM"), gpuTitle);
    if (hasFinerRules)
        addRow(Text("Warp slots (32 threads each)"), &Gpu::maxWarpsPerSm);
    else
        addRow(Text("Threads (a block takes whole warps of 32)"),
               [](const Gpu& gpu) { return gpu.maxWarpsPerSm * warpSize; });
    addRow(Text("Block slots"), &Gpu::maxBlocksPerSm);
    addRow(Text("Registers"), &Gpu::regsPerSm);
    if (hasFinerRules) {
        addRow(Text("Sub-partitions that split them"), &Gpu::subPartitions);
        addRow(Text("A warp gets registers in units of"), &Gpu::regUnitPerWarp);
    }
    addRow(Text("Shared memory"), size(&Gpu::sharedBytesPerSm));
    if (hasFinerRules) {
        addRow(Text("Reserved for each block"), size(&Gpu::reservedSharedBytes));
        addRow(Text("A block gets it in units of"), size(&Gpu::sharedUnitBytes));
    }
    if (std::ranges::any_of(exercises, [](const Exercise& exercise) { return exercise.kernel.barriers > 1; }))
        addRow(Text("Named barriers"),
               [](const Gpu& gpu) { return gpu.barriersPerSm > 0 ? Text("{}", gpu.barriersPerSm) : Text("no limit"); });
    return rows;
}

std::vector<std::pair<Text, Text>> exerciseFacts(const Exercise& exercise)
{
    const std::vector<std::vector<Text>> rows = gpuFactsTable({exercise});
    std::vector<std::pair<Text, Text>> facts;
    for (std::size_t row = 1; row < rows.size(); ++row)
        facts.emplace_back(rows[row][0], rows[row][1]);
    return facts;
}

} // namespace warpfit
