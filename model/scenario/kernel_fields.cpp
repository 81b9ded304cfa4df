#include "model/scenario/kernel_fields.h"

#include "model/base/limits.h"

#include <algorithm>
#include <cassert>

namespace warpfit {

std::span<const KernelField> kernelFields()
{
    using Role = KernelField::Role;
    using Kind = KernelField::Kind;
    using enum KernelField::Trait;
    constexpr std::int64_t largestGrid = std::numeric_limits<std::int64_t>::max() - (1LL << 40);
    constexpr int billion = 1'000'000'000;
    static constexpr KernelField fields[] = {
        {"name", phrase("the name"), &Kernel::name, Role::Label, Kind::Name, 0, 0, phrase("The kernel's name")},
        {"grid", phrase("the grid"), &Kernel::grid, Role::Launch, Kind::Shape, 1, largestGrid,
         phrase("Blocks: a count, or sides such as 64x64"), Suppliable, phrase("one full wave")},
        {"threads", phrase("the block size"), &Kernel::threads, Role::Resource, Kind::Shape, 1, billion,
         phrase("Threads per block: a count, or sides such as 16x16"), Required | Suppliable},
        {"regs", phrase("the register count"), &Kernel::regs, Role::Resource, Kind::Count, 0, 65'536,
         phrase("Registers per thread"), Compiled | Suppliable},
        {"static_smem", phrase("the static shared memory"), &Kernel::staticSharedBytes, Role::Resource, Kind::Size, 0,
         billion, phrase("Static shared memory per block, such as 8192 or 8K"), Compiled | Suppliable},
        {"dynamic_smem", phrase("the shared memory"), &Kernel::dynamicSharedBytes, Role::Resource, Kind::Size, 0,
         billion, phrase("Dynamic shared memory per block"), Suppliable},
        {"barriers", phrase("the barrier count"), &Kernel::barriers, Role::Launch, Kind::Count, 0, maxBarriersPerBlock,
         phrase("Named barriers used, 0 to 16")},
        {"carveout", phrase("the carve-out"), &Kernel::carveoutPercent, Role::Launch, Kind::Percent, 0, 100,
         phrase("Preferred shared-memory carve-out"), 0, phrase("the driver chooses")},
        {"cluster", phrase("the cluster size"), &Kernel::cluster, Role::Launch, Kind::Shape, 1, 65'536,
         phrase("Blocks per cluster: a count, or sides such as 2x2")},
        {"cooperative", phrase("the cooperative launch"), &Kernel::cooperative, Role::Launch, Kind::Switch, 0, 0,
         phrase("The whole grid must fit at once")},
        {"warpgroup_regs", phrase("the warpgroups' registers"), &Kernel::warpgroupRegs, Role::Launch, Kind::Counts, 0,
         65'536, phrase("Registers per thread that each warpgroup sets with setmaxnreg, such as 40,232,232")},
        {"tmem_columns", phrase("the tensor memory"), &Kernel::tmemColumns, Role::Launch, Kind::Count, 0, 65'536,
         phrase("Columns of tensor memory per block")},
        {"stream", phrase("the stream"), &Kernel::stream, Role::Timing, Kind::Stream, 0,
         std::numeric_limits<int>::max(), phrase("A stream's number, or default"), Unbounded},
        {"priority", phrase("the priority"), &Kernel::priority, Role::Timing, Kind::Count, -1000, 1000,
         phrase("The stream's priority; lower runs first"), Unbounded},
        {"launch_us", phrase("the launch time"), &Kernel::launchNs, Role::Timing, Kind::Time, 0, limits::statedTimeNs,
         phrase("When the host issues it")},
        {"block_us", phrase("the block time"), &Kernel::blockNs, Role::Timing, Kind::Times, 1, limits::statedTimeNs,
         phrase("How long a block runs"), Suppliable},
        {"waits_for", phrase("what it waits for"), &Kernel::waitsFor, Role::Timing, Kind::Names, 0, 0,
         phrase("Kernels whose blocks must all start before its own go on")},
        {"dependent_launch", phrase("the dependent launch"), &Kernel::dependentLaunch, Role::Timing, Kind::Switch, 0, 0,
         phrase("Its blocks are placed before the kernel ahead of it ends")},
        {"trigger_us", phrase("the trigger"), &Kernel::triggerNs, Role::Timing, Kind::Time, 0, limits::statedTimeNs,
         phrase("How far into its time a block lets a dependent launch be placed"), 0, phrase("at its end")},
        {"partition", phrase("the partition"), &Kernel::partition, Role::Timing, Kind::Name, 0, 0,
         phrase("The name of one of a scenario's partitions")},
        {"work", phrase("the work"), &Kernel::work, Role::Work, Kind::Work, 0, 0,
         phrase("What one block does, as JSON, such as {\"flops\": 1e6, \"dram_bytes\": \"64K\"}")},
        {"pattern", phrase("the pattern"), &Kernel::pattern, Role::Warps, Kind::Pattern, 0, 0,
         phrase("What threads execute: fma, copy, mixed, barrier, divergent or a JSON object")},
        {"target", phrase("the target"), &Kernel::target, Role::Build, Kind::Target, 0, 0,
         phrase("What it is compiled for: sm_90a and the like allow over 48K of static shared memory")},
        {"spill_bytes", phrase("the spills"), &Kernel::spillBytes, Role::Import, Kind::Size, 0, billion, "", Compiled},
        {"local_bytes", phrase("the local memory"), &Kernel::localBytes, Role::Import, Kind::Size, 0, billion},
        {"max_threads", phrase("the launch bound"), &Kernel::maxThreads, Role::Import, Kind::Count, 0, billion},
        {"recorded_us", phrase("the recorded times"), &Kernel::recorded, Role::Import, Kind::TimeRange,
         -limits::statedTimeNs, 2 * limits::statedTimeNs},
        {"mark", phrase("the letter"), &Kernel::mark, Role::Import, Kind::Count, 0, limits::kernels},
        {"missing", phrase("the missing keys"), &Kernel::missing, Role::Import, Kind::Keys},
        {"estimated", phrase("the estimated keys"), &Kernel::estimated, Role::Import, Kind::Keys},
    };
    return fields;
}

const std::vector<KernelField>& kernelFieldsByRole()
{
    static const std::vector<KernelField> sorted = [] {
        std::vector<KernelField> fields(kernelFields().begin(), kernelFields().end());
        std::ranges::stable_sort(fields, {}, &KernelField::role);
        return fields;
    }();
    return sorted;
}

const KernelField* findKernelField(std::string_view key)
{
    const auto fields = kernelFields();
    const auto found = std::ranges::find(fields, key, &KernelField::key);
    return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> kernelKeysWhere(const std::function<bool(const KernelField&)>& test)
{
    std::vector<std::string> keys;
    for (const KernelField& field : kernelFields()) {
        if (test(field))
            keys.emplace_back(field.key);
    }
    return keys;
}

std::vector<std::string> kernelKeysOf(KernelField::Role role)
{
    return kernelKeysWhere([role](const KernelField& field) { return field.role == role; });
}

TypedAs typedKindOf(std::string_view key)
{
    const KernelField* field = findKernelField(key);
    switch (field != nullptr ? field->kind : KernelField::Kind::Count) {
    case KernelField::Kind::Shape:
        return TypedAs::Shape;
    case KernelField::Kind::Size:
        return TypedAs::Size;
    case KernelField::Kind::Time:
        return TypedAs::Time;
    case KernelField::Kind::Times:
        return TypedAs::Times;
    case KernelField::Kind::Counts:
        return TypedAs::Counts;
    default:
        return TypedAs::Number;
    }
}

bool KernelField::differs(const Kernel& a, const Kernel& b) const
{
    return std::visit([&](auto held) { return a.*held != b.*held; }, member);
}

void KernelField::copy(const Kernel& from, Kernel& to) const
{
    std::visit([&](auto held) { to.*held = from.*held; }, member);
}

void KernelField::setCount(Kernel& kernel, const Dim3& value) const
{
    assert(kind == Kind::Count || kind == Kind::Percent || kind == Kind::Size || kind == Kind::Shape);
    std::visit(
        [&]<typename Value>(Value Kernel::*held) {
            if constexpr (std::is_convertible_v<Dim3, Value>)
                kernel.*held = value;
            else if constexpr (std::is_same_v<int, Value> || std::is_same_v<std::optional<int>, Value>)
                kernel.*held = static_cast<int>(value.x);
        },
        member);
}

} // namespace warpfit
