#include "model/occupancy/warpgroups.h"

#include "model/occupancy/curves.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace warpfit {
namespace {

int nearestSettableRegs(int regs)
{
    return std::clamp(roundUp(regs, setmaxnreg::regUnit), setmaxnreg::fewestRegs, setmaxnreg::mostRegs);
}

bool isSettable(int regs)
{
    return regs == nearestSettableRegs(regs);
}

Text budgetText(const Kernel& kernel)
{
    return Text("warpgroups of {} registers", fmt::to_string(fmt::join(kernel.warpgroupRegs, ", ")));
}

/// More registers at the launch change no warpgroup's code, so they come before a cut.
Text mendPool(const Gpu& gpu, Kernel& kernel, const BlockFootprint& block)
{
    std::vector<int>& budget = kernel.warpgroupRegs;
    Kernel raised{.threads = kernel.threads};
    raised.regs = roundUp(divideUp(std::reduce(budget.begin(), budget.end()), countOf(budget)), setmaxnreg::regUnit);
    raised.regs = std::min(raised.regs, knobRange(gpu, Knob::Registers).max);
    if (raised.regs > kernel.regs && occupancyOf(gpu, raised).launches()) {
        setKnob(kernel, Knob::Registers, raised.regs);
        return Text("{} at the launch", knobText(Knob::Registers, raised.regs));
    }
    // Warpgroups with equal counts run the same code, so they are cut together.
    const auto isShort = [&] { return registerPoolOf(kernel, block).asked > registerPoolOf(kernel, block).held; };
    while (isShort() && std::ranges::max(budget) > setmaxnreg::fewestRegs) {
        const int most = std::ranges::max(budget);
        std::ranges::replace(budget, most, most - setmaxnreg::regUnit);
    }
    return budgetText(kernel);
}

} // namespace

RegisterPool registerPoolOf(const Kernel& kernel, const BlockFootprint& block)
{
    const std::vector<int>& budget = kernel.warpgroupRegs;
    const int regs = block.regsPerWarp / warpSize;
    return {regs, std::ssize(budget) * warpgroupThreads * regs,
            std::reduce(budget.begin(), budget.end(), std::int64_t{0}) * warpgroupThreads};
}

LaunchFault warpgroupFault(const Gpu& gpu, const Kernel& kernel, const BlockFootprint& block)
{
    if (kernel.warpgroupRegs.empty())
        return LaunchFault::None;
    if (gpu.cc < setmaxnreg::since || !std::ranges::all_of(kernel.warpgroupRegs, isSettable))
        return LaunchFault::WarpgroupInstruction;
    if (countOf(kernel.warpgroupRegs) != kernel.threadCount() / warpgroupThreads)
        return LaunchFault::WarpgroupCount;
    // No registers at all stands for a kernel that they do not limit.
    const RegisterPool pool = registerPoolOf(kernel, block);
    return kernel.regs > 0 && pool.asked > pool.held ? LaunchFault::WarpgroupPool : LaunchFault::None;
}

std::vector<Text> registerPoolSums(const Kernel& kernel, const BlockFootprint& block)
{
    const RegisterPool pool = registerPoolOf(kernel, block);
    const std::string terms = fmt::to_string(fmt::join(kernel.warpgroupRegs, " + "));
    return {Text("The block's pool is {} × {} threads = {} registers", pool.regsAtLaunch,
                 countOf(kernel.warpgroupRegs) * warpgroupThreads, pool.held),
            Text(pool.asked > pool.held    ? phrase("Its warpgroups ask for ({0}) × 128 = {1}, which is {2} too many")
                 : pool.asked == pool.held ? phrase("Its warpgroups ask for ({0}) × 128 = {1}, which is all of it")
                                           : phrase("Its warpgroups ask for ({0}) × 128 = {1}, which leaves {2}"),
                 terms, pool.asked, std::abs(pool.asked - pool.held))};
}

Text warpgroupFaultText(const Gpu& gpu, const Kernel& kernel, const Occupancy& occupancy)
{
    if (occupancy.fault == LaunchFault::WarpgroupPool)
        return Text("{}.", joinedText(registerPoolSums(kernel, occupancy.block), phrase("{}. {}")));
    if (occupancy.fault == LaunchFault::WarpgroupCount)
        return Text("A block of {} has {} of 128 threads, but registers are set for {}.",
                    knobText(Knob::Threads, kernel.threadCount()),
                    plural(kernel.threadCount() / warpgroupThreads, "{} whole warpgroup", "{} whole warpgroups"),
                    kernel.warpgroupRegs.size());
    if (gpu.cc < setmaxnreg::since)
        return Text("setmaxnreg needs compute capability 9.0, but this GPU has {}.", gpu.cc.str());
    return Text("A warpgroup sets {} registers, but setmaxnreg takes only multiples of {} from {} to {}.",
                *std::ranges::find_if_not(kernel.warpgroupRegs, isSettable), setmaxnreg::regUnit,
                setmaxnreg::fewestRegs, setmaxnreg::mostRegs);
}

Text mendWarpgroups(const Gpu& gpu, Kernel& kernel, const Occupancy& occupancy)
{
    std::vector<int>& budget = kernel.warpgroupRegs;
    if (occupancy.fault == LaunchFault::WarpgroupPool)
        return mendPool(gpu, kernel, occupancy.block);
    if (gpu.cc < setmaxnreg::since || countOf(budget) * warpgroupThreads > gpu.maxThreadsPerBlock) {
        budget.clear();
        return Text("no setmaxnreg");
    }
    if (occupancy.fault == LaunchFault::WarpgroupCount) {
        setKnob(kernel, Knob::Threads, countOf(budget) * warpgroupThreads);
        return knobText(Knob::Threads, kernel.threadCount());
    }
    std::ranges::transform(budget, budget.begin(), nearestSettableRegs);
    return budgetText(kernel);
}

} // namespace warpfit
