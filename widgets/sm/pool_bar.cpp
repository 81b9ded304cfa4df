#include "widgets/sm/pool_bar.h"

#include "model/occupancy/warpgroups.h"
#include "widgets/common/strings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warpfit {

void addPoolBar(SmBars& bars, const Scenario& scenario, const SmContents& contents, double height)
{
    using Kind = SmPiece::Kind;
    const Kernel& kernel = scenario.kernels[contents.kernel];
    const RegisterPool pool = registerPoolOf(kernel, contents.next);
    const QString sums = toQStrings(registerPoolSums(kernel, contents.next)).join(u'\n');
    bars.addSubHeading(toQString(Text("One block, after setmaxnreg")),
                       toQString(Text("({}) × 128 = {}, and it has {}",
                                      fmt::to_string(fmt::join(kernel.warpgroupRegs, " + ")), pool.asked, pool.held)),
                       sums, pool.asked > pool.held);
    const auto held = static_cast<double>(pool.held);
    const SmBar bar = bars.addBar(height, std::max(1.0, held), 1, sums);
    const int mark = scenario.markOf(contents.kernel);
    double taken = 0;
    for (int group = 0; group < countOf(kernel.warpgroupRegs); ++group) {
        const int regs = kernel.warpgroupRegs[group];
        const int amount = regs * warpgroupThreads;
        const bool isGranted = taken + amount <= held;
        const Text tip = Text(
            isGranted
                ? phrase("Warpgroup {}: {} registers × 128 threads = {} registers")
                : phrase("Warpgroup {}: {} registers × 128 threads = {} registers. The pool never has so many free."),
            group, regs, amount);
        bars.add({isGranted ? Kind::Used : Kind::Next,
                  bar.span(taken, amount),
                  toQString(isGranted ? Text("{} × 128", regs) : Text("{} × 128 waits", regs)),
                  toQString(tip),
                  {mark, group, bar.row, 0},
                  1,
                  !isGranted});
        taken += amount;
    }
    if (taken > held)
        bars.add({Kind::Lacking, bar.span(held, taken - held), {}, sums, {mark, -1, bar.row, 1}});
}

} // namespace warpfit
