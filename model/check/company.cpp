#include "model/check/company.h"

#include "model/advice/residency_advice.h"
#include "model/advice/schedule.h"
#include "model/analysis/wait_words.h"
#include "model/placement/blockage.h"
#include "model/scenario/waiting.h"
#include "model/simulation/launch_orders.h"

namespace warpfit {
namespace {

Text withCure(const Scenario& company, const Text& finding)
{
    const std::vector<Suggestion> advice = residencyAdvice(company);
    return advice.empty() || !advice[0].canBeApplied() ? finding : Text("{} Try this: {}.", finding, advice[0].action);
}

} // namespace

Result<CompanyFinding> findNoDeadlock(const Scenario& company)
{
    // Otherwise the check could not fail.
    if (!anyWaits(company))
        return failure({"", Text("\"no_deadlock\" has nothing to check, since no kernel waits for another."),
                        Text("Give \"waits_for\" to each kernel whose blocks spin until others have started.")});
    if (countOf(company.kernels) > mostKernelsToSchedule)
        return failure({"", Text("This is over the limit of {} kernels whose orders are tried.", mostKernelsToSchedule),
                        Text("Put the kernels that run together into a plan of their own."), ErrorCode::OverLimit});
    return tryLaunchOrders(company).map([&](const OrderTrial& trial) {
        if (!trial.deadlock)
            return CompanyFinding{1, 1,
                                  Text("the simulation does not hang {}, in {}.", trial.scopeText(),
                                       plural(countOf(streamsInOrder(company)), "{} stream", "{} streams"))};
        return CompanyFinding{0, 1,
                              withCure(company, Text(trial.order.empty() ? phrase("hangs. {0}")
                                                                         : phrase("hangs in the launch order {1}. {0}"),
                                                     *trial.deadlock, trial.order))};
    });
}

Result<Text> findHang(const Scenario& company)
{
    return simulate(company).map([&](const Simulation& simulation) {
        return simulation.stall ? withCure(company, Text("hangs. {}", *simulation.stall)) : Text();
    });
}

Result<CompanyFinding> findAllResident(const Scenario& company, int kernel)
{
    return simulate(company).map([&](const Simulation& simulation) {
        const StreamWork& launch = *std::ranges::find(simulation.run->work, kernel, &StreamWork::kernel);
        const auto blocks = static_cast<double>(launch.blockCount);
        const auto wait = std::ranges::find_if(launch.waits, [&](const Wait& each) {
            return each.reason >= WaitReason::Connection || each.time.toNs == launch.endNs;
        });
        if (wait == launch.waits.end() && simulation.stall)
            return CompanyFinding{0, blocks,
                                  withCure(company, Text("all its blocks start, but it hangs. {}", *simulation.stall))};
        if (wait == launch.waits.end())
            return CompanyFinding{
                blocks, blocks,
                plural(launch.blockCount, "its {} block starts at once.", "all {} blocks start at once.")};
        const std::int64_t started = wait->blockage ? wait->blockage->runningBlocks : 0;
        const Text finding = Text("only {} of its {} start at once. {}", started, blocksText(launch.blockCount),
                                  waitText(company, *simulation.run, {&launch, &*wait, wait->time.fromNs}));
        return CompanyFinding{static_cast<double>(started), blocks, withCure(company, finding)};
    });
}

} // namespace warpfit
