#include "model/exercises/hand_arithmetic.h"

namespace warpfit {

HandFootprint footprintWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten)
{
    const auto forgot = [&](Slip slip) { return forgotten[static_cast<std::size_t>(slip)]; };
    const int threads = kernel.threadCount();
    return {ratio(forgot(Slip::NoWarpRounding) ? threads : roundUp(threads, warpSize), warpSize),
            roundUp(kernel.regs * warpSize, forgot(Slip::NoRegisterRounding) ? 1 : gpu.regUnitPerWarp),
            roundUp(kernel.sharedBytes() + (forgot(Slip::NoReservedShared) ? 0 : gpu.reservedSharedBytes),
                    forgot(Slip::NoSharedRounding) ? 1 : gpu.sharedUnitBytes)};
}

std::array<double, smResources.size()> quotientsWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten)
{
    const auto quotient = [](double pool, double perBlock) {
        return pool > 0 && perBlock > 0 ? pool / perBlock : noLimit;
    };
    const auto [warps, regsPerWarp, sharedBytes] = footprintWithout(gpu, kernel, forgotten);
    const int warpsInPartitions = gpu.regsPerSm / gpu.subPartitions / regsPerWarp * gpu.subPartitions;
    const bool onePool = forgotten[static_cast<std::size_t>(Slip::NoSubPartitions)];
    return {gpu.maxWarpsPerSm / warps, static_cast<double>(gpu.maxBlocksPerSm),
            onePool ? gpu.regsPerSm / (regsPerWarp * warps) : warpsInPartitions / warps,
            quotient(gpu.sharedBytesPerSm, sharedBytes), quotient(gpu.barriersPerSm, kernel.barriers)};
}

double quotientWithout(const Gpu& gpu, const Kernel& kernel, ForgottenRules forgotten)
{
    return std::ranges::min(quotientsWithout(gpu, kernel, forgotten));
}

std::vector<Slip> slipsOf(ForgottenRules forgotten)
{
    std::vector<Slip> slips;
    for (int rule = 0; rule < hardwareRules; ++rule) {
        if (forgotten[rule])
            slips.push_back(static_cast<Slip>(rule));
    }
    return slips;
}

Slip slipOfForgetting(SmResource resource)
{
    return static_cast<Slip>(static_cast<int>(Slip::ForgotWarps) + static_cast<int>(resource));
}

} // namespace warpfit
