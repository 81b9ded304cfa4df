#include "model/scenario/scenario_check.h"

#include "model/base/limits.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_fields.h"
#include "model/gpu/textbook.h"
#include "model/scenario/costs.h"
#include "model/scenario/kernel_fields.h"
#include "model/scenario/partition_sizes.h"
#include "model/scenario/program.h"
#include "model/scenario/statable_costs.h"
#include "model/scenario/waiting.h"
#include "model/scenario/work_fields.h"

#include <fmt/format.h>

#include <cmath>

namespace warpfit {
namespace {

/// Deeper repeats could overflow the stack of whatever walks them.
constexpr int deepestRepeat = 200;

/// A value's key and range. Each check throws Error, and builds no text until then.
struct Bounds {
    std::string_view key;
    std::int64_t min = 0;
    std::int64_t max = 0;
    const char* fix = phrase("Give a whole number from {} to {}.");

    [[noreturn]] void refuse(const std::string& value, Text cure) const
    {
        throw Error{std::string(key), Text("{} does not fit here.", value), std::move(cure)};
    }

    void check(std::int64_t value) const
    {
        if (value < min || value > max)
            refuse(std::to_string(value), Text(fix, min, max));
    }
    void check(const Dim3& size) const
    {
        if (size.y == 1 && size.z == 1)
            check(size.x);
        else if (size.x < 1 || size.y < 1 || size.z < 1 || size.x > max / size.y / size.z)
            refuse(fmt::format("[{},{},{}]", size.x, size.y, size.z),
                   Text("Give sides from 1 up, whose product is at most {}.", max));
    }
    void check(const std::vector<Nanoseconds>& timesNs) const
    {
        if (timesNs.empty())
            refuse("[]", Text("Give at least one time."));
        for (const Nanoseconds timeNs : timesNs)
            check(timeNs);
    }
    void check(const std::vector<int>& counts) const
    {
        for (const int count : counts)
            check(count);
    }
    void check(TimeRange range) const
    {
        check(range.fromNs);
        Bounds{key, range.fromNs, max, fix}.check(range.toNs);
    }
    template <typename Value>
    requires(!std::is_same_v<Value, BlockWork>) void check(const std::optional<Value>& value) const
    {
        if (value)
            check(*value);
    }
};

constexpr const char* timeFix = phrase("Give a time from {} to {} nanoseconds.");

void requireNumber(const std::string& place, double value, double min, double max)
{
    if (std::isnan(value) || value < min || value > max)
        Bounds{place}.refuse(fmt::format("{}", value),
                             Text("Give a number from {} to {}.", formatDecimal(min, 6), formatDecimal(max, 6)));
}

/// Runs the check, and puts "outer." before the place of its error. `outer` is called only then.
template <typename Outer, typename Check>
void checkUnder(const Outer& outer, const Check& check)
{
    try {
        check();
    } catch (Error& error) {
        error.place = std::string(outer()) + (error.place.empty() ? "" : ".") + error.place;
        throw;
    }
}

template <typename Item, typename Check>
void checkEach(const char* key, const std::vector<Item>& items, const Check& check)
{
    for (std::size_t index = 0; index < items.size(); ++index)
        checkUnder([&] { return fmt::format("{}[{}]", key, index); }, [&] { check(items[index]); });
}

void requireSoundWork(const BlockWork& work)
{
    const auto requireNumbers = [](const auto& owner, const auto& numbers) {
        for (const auto& number : numbers)
            requireNumber(number.key, owner.*number.member, number.min, number.max);
    };
    requireNumbers(work, workCounts);
    Bounds{"unit", 0, countOf(mathUnitKeys) - 1}.check(static_cast<int>(work.unit));
    Bounds{"latency_us", 0, limits::statedTimeNs, timeFix}.check(work.latencyNs);
    if (!work.profile)
        return;
    checkUnder([] { return "profile"; },
               [&] {
                   requireNumbers(*work.profile, profiledNumbers);
                   Bounds{"latency_range_us", 0, limits::statedTimeNs, timeFix}.check(work.profile->latencyRange);
               });
}

/// Every preset has them; a GPU built in code may not.
void requireRates(const Gpu& gpu)
{
    for (const GpuRateField& field : gpuRateFields()) {
        if (gpu.*field.member < field.min)
            throw Error{std::string("gpu.") + field.key, Text("A kernel states its work, and the GPU lacks this rate."),
                        Text("Give it, or start from a preset.")};
    }
}

void requireSoundKernel(const Kernel& kernel)
{
    if (kernel.work)
        checkUnder([] { return "work"; }, [&] { requireSoundWork(*kernel.work); });
    for (const KernelField& field : kernelFields()) {
        if (field.is(KernelField::Unbounded) || field.kind == KernelField::Kind::Switch)
            continue;
        Bounds bounds{field.key, field.min, field.max};
        if (field.kind == KernelField::Kind::Time || field.kind == KernelField::Kind::Times)
            bounds.fix = timeFix;
        std::visit(
            [&](auto held) {
                if constexpr (requires { bounds.check(kernel.*held); })
                    bounds.check(kernel.*held);
            },
            field.member);
    }
}

void requireSoundGpu(const Gpu& gpu)
{
    for (const GpuField& field : gpuFields()) {
        if (gpu.*field.member != 0 || !field.mayBeUnset)
            Bounds{field.key, field.min, field.max}.check(gpu.*field.member);
    }
    for (const GpuRateField& field : gpuRateFields()) {
        if (gpu.*field.member != 0 || !field.mayBeUnset)
            requireNumber(field.key, gpu.*field.member, field.min, field.max);
    }
    for (const GpuListField& field : gpuListFields()) {
        if (countOf(gpu.*field.member) > field.max)
            throw Error{field.key, Text("This list is too long."), Text("Give at most {} numbers.", field.max)};
        checkEach(field.key, gpu.*field.member, [&](int value) { Bounds{"", field.min, field.max}.check(value); });
    }
    if (gpu.maxClusterSize > 1 && gpu.maxClusteredBlocksPerSm == 0)
        throw Error{"max_clustered_blocks_per_sm", Text("The GPU has clusters, but no SM can hold their blocks."),
                    Text("Give at least 1.")};
    if (gpu.textbook && gpu != withTextbook(gpu, true))
        throw Error{"textbook", Text("A textbook's GPU has no sub-partitions, rounding, reserve or carve-outs."),
                    Text("Make it with withTextbook().")};
    if (!std::ranges::is_sorted(gpu.carveoutsKib))
        throw Error{"carveouts_kib", Text("The carve-outs are out of order."), Text("Put the smallest first.")};
    // A preset that was only given another SM count keeps its groups, and smGroupSizes passes over them.
    if (!gpu.smGroups.empty() && smGroupSizes(gpu) != gpu.smGroups &&
        std::ranges::count(gpuCatalogue(), gpu.smGroups, &Gpu::smGroups) == 0)
        throw Error{"sm_groups", Text("The groups do not add up to the {} SMs.", gpu.sms),
                    Text("Give sizes that do, or none.")};
}

void requireSoundCosts(const Scenario& scenario)
{
    if (scenario.costs.empty())
        return;
    const std::vector<CostFigure> figures = statableCosts(scenario.gpu);
    for (const auto& [key, value] : scenario.costs) {
        const auto figure = std::ranges::find(figures, key, &CostFigure::key);
        if (figure == figures.end()) {
            std::vector<std::string> keys;
            std::ranges::transform(figures, std::back_inserter(keys), &CostFigure::key);
            throw Error{"costs", Text("Unknown key \"{}\".", shortened(key)),
                        Text("Did you mean \"{}\"?", nearestWord(key, keys))};
        }
        requireNumber("costs." + key, value, figure->min, figure->max);
    }
}

void requireSoundSteps(const std::vector<HostStep>& steps, int depth)
{
    checkEach("steps", steps, [depth](const HostStep& step) {
        if (step.kind > StepKind::Graph)
            throw Error{"", Text("This step does not say what it does."), Text("Give it one of StepKind's values.")};
        if ((step.kind != StepKind::Repeat && step.repeats > 1) || (!step.holdsSteps() && !step.steps.empty()))
            throw Error{"", Text("Only a repeat has a count and steps of its own."), Text("Put a repeat around it.")};
        if (depth > deepestRepeat)
            throw Error{"", Text("Repeats are nested over {} deep.", deepestRepeat), Text("Join some of them."),
                        ErrorCode::OverLimit};
        Bounds{"repeat", 0, never}.check(step.repeats);
        if (step.kind == StepKind::Copy)
            Bounds{"bytes", 0, limits::copyBytes}.check(step.bytes);
        if (step.kind == StepKind::Cpu)
            Bounds{"cpu_us", 0, limits::statedTimeNs, timeFix}.check(step.cpuNs);
        requireSoundSteps(step.steps, depth + 1);
    });
}

template <typename Check>
Result<void> resultOfCheck(const Check& check)
{
    try {
        check();
    } catch (Error& error) {
        return failure(std::move(error));
    }
    return {};
}

} // namespace

Result<void> checkScenario(const Scenario& scenario)
{
    return resultOfCheck([&] {
        orThrow(checkGpu(scenario.gpu));
        checkEach("kernels", scenario.kernels, requireSoundKernel);
        if (std::ranges::any_of(scenario.kernels, [](const Kernel& kernel) { return kernel.work.has_value(); }))
            requireRates(scenario.gpu);
        Bounds{"connections", 1, maxConnections}.check(scenario.connections);
        requireSoundCosts(scenario);
        checkEach("host", scenario.host, [](const HostThread& thread) { requireSoundSteps(thread.steps, 0); });
        if (!scenario.host.empty())
            orThrow(checkHostProgram(scenario).and_then([&] { return checkGraphs(scenario); }));
        orThrow(checkWaits(scenario));
        orThrow(checkPartitions(scenario));
    });
}

Result<void> checkGpu(const Gpu& gpu)
{
    return resultOfCheck([&] { checkUnder([] { return "gpu"; }, [&] { requireSoundGpu(gpu); }); });
}

Result<void> checkKernel(const Kernel& kernel)
{
    return resultOfCheck([&] { requireSoundKernel(kernel); });
}

} // namespace warpfit
