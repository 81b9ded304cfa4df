#include "model/gpu/gpu_fields.h"

#include "model/base/limits.h"
#include "model/base/text.h"

namespace warpfit {

std::span<const GpuField> gpuFields()
{
    constexpr int mega = kib * kib;
    static constexpr GpuField fields[] = {
        {"sms", phrase("SMs"), &Gpu::sms, 1, limits::sms},
        {"max_warps_per_sm", phrase("Warps per SM"), &Gpu::maxWarpsPerSm, 1, 128},
        {"max_blocks_per_sm", phrase("Blocks per SM"), &Gpu::maxBlocksPerSm, 1, 128},
        {"max_threads_per_block", phrase("Threads per block"), &Gpu::maxThreadsPerBlock, 1, 4096},
        {"sub_partitions", phrase("Sub-partitions per SM"), &Gpu::subPartitions, 1, maxSubPartitions},
        {"barriers_per_sm", phrase("Barriers per SM (0: no limit)"), &Gpu::barriersPerSm, 0, 2048},
        {"regs_per_sm", phrase("Registers per SM"), &Gpu::regsPerSm, 32, mega},
        {"regs_per_block", phrase("Registers per block"), &Gpu::regsPerBlock, 32, mega},
        {"max_regs_per_thread", phrase("Registers per thread"), &Gpu::maxRegsPerThread, 1, 1024},
        {"reg_alloc_unit_per_warp", phrase("Register unit per warp"), &Gpu::regUnitPerWarp, 1, 4096},
        {"launch_check_partitions", phrase("Sub-partitions in the launch check"), &Gpu::launchCheckPartitions, 0,
         maxSubPartitions},
        {"shared_bytes_per_sm", phrase("Shared memory per SM"), &Gpu::sharedBytesPerSm, 1, 16 * mega, true},
        {"shared_bytes_per_block", phrase("Shared memory per block"), &Gpu::sharedBytesPerBlock, 0, 16 * mega, true},
        {"max_optin_shared_bytes_per_block", phrase("Shared memory per block, opted in"),
         &Gpu::optInSharedBytesPerBlock, 0, 16 * mega, true},
        {"reserved_shared_bytes_per_block", phrase("Reserved shared memory per block"), &Gpu::reservedSharedBytes, 0,
         mega, true},
        {"shared_alloc_unit_bytes", phrase("Shared memory unit"), &Gpu::sharedUnitBytes, 1, mega, true},
        {"l1_and_shared_bytes_per_sm", phrase("L1 and shared memory together"), &Gpu::l1AndSharedBytes, 0, 32 * mega,
         true},
        {"max_concurrent_kernels", phrase("Kernels at once"), &Gpu::maxConcurrentKernels, 1, limits::kernels},
        {"max_cluster_size", phrase("Blocks per cluster"), &Gpu::maxClusterSize, 1, 32, false, true},
        {"max_clustered_blocks_per_sm", phrase("Clustered blocks per SM"), &Gpu::maxClusteredBlocksPerSm, 1, 128, false,
         true},
        {"gpc_count", phrase("GPCs"), &Gpu::gpcs, 1, limits::sms, false, true},
        {"async_copy_engines", phrase("Copy engines"), &Gpu::copyEngines, 0, 16},
        {"tmem_columns_per_sm", phrase("Tensor memory columns per SM"), &Gpu::tmemColumnsPerSm, 0, 4096},
    };
    return fields;
}

std::span<const GpuRateField> gpuRateFields()
{
    static constexpr GpuRateField fields[] = {
        {"mem_bandwidth_gb_s", phrase("Memory bandwidth, GB/s"), &Gpu::memoryGbPerS, 1, 1'000'000, false, true},
        {"l2_bandwidth_gb_s", phrase("L2 bandwidth, GB/s"), &Gpu::l2GbPerS, 1, 10'000'000, false, true},
        {"load_ns", phrase("Load latency, ns"), &Gpu::loadNs, 1, 100'000, false, true},
        {"clock_mhz", phrase("Clock, MHz"), &Gpu::clockMhz, 1, 100'000, false, true},
        {"fp32_flops_per_clock", phrase("FP32 FLOPs per SM and clock"), &Gpu::fp32FlopsPerClock, 1, 1'000'000, false,
         true},
        {"fp64_flops_per_clock", phrase("FP64 FLOPs per SM and clock"), &Gpu::fp64FlopsPerClock, 0, 1'000'000, false,
         true},
        {"tf32_flops_per_clock", phrase("TF32 FLOPs per SM and clock"), &Gpu::tf32FlopsPerClock, 0, 1'000'000, false,
         true},
        {"tensor16_flops_per_clock", phrase("16-bit FLOPs per SM and clock"), &Gpu::tensor16FlopsPerClock, 0, 1'000'000,
         false, true},
        {"tensor8_flops_per_clock", phrase("8-bit operations per SM and clock"), &Gpu::tensor8FlopsPerClock, 0,
         1'000'000, false, true},
    };
    return fields;
}

std::span<const GpuListField> gpuListFields()
{
    static constexpr GpuListField fields[] = {
        {"carveouts_kib", phrase("Carve-outs, KiB"), &Gpu::carveoutsKib, 0, 16 * kib},
        {"sm_groups", phrase("SMs in each cluster group"), &Gpu::smGroups, 1, limits::sms},
    };
    return fields;
}

} // namespace warpfit
