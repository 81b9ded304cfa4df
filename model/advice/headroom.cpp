#include "model/advice/headroom.h"

namespace warpfit {
namespace {

Text pastCliffText(Knob knob, int blocksPerSm)
{
    const bool isRegisters = knob == Knob::Registers;
    if (blocksPerSm == 0)
        return isRegisters ? Text("One more cannot launch.") : Text("One byte more cannot launch.");
    return Text(isRegisters ? phrase("One more drops to {} per SM.") : phrase("One byte more drops to {} per SM."),
                blocksText(blocksPerSm));
}

} // namespace

Suggestion headroomAdvice(const AdvisedKernel& subject, Knob knob)
{
    const int now = knobValue(subject.kernel, knob);
    int most = now;
    std::optional<int> blocksBeyond;
    for (const CurveStep& step : occupancyCurve(subject.gpu, subject.kernel, knob)) {
        if (step.to < now || blocksBeyond)
            continue;
        if (step.blocksPerSm < subject.now.blocksPerSm)
            blocksBeyond = step.blocksPerSm;
        else
            most = step.to;
    }
    const Text cliff = pastCliffText(knob, blocksBeyond.value_or(0));
    if (most == now)
        return {AdviceTopic::Headroom, Text("At a cliff with {}", knobText(knob, now)), cliff};
    Kernel kernel = subject.kernel;
    setKnob(kernel, knob, most);
    const Text spare = knob == Knob::Registers
                           ? Text::meaning("registers", "{} more than now, at no cost in blocks.", most - now)
                           : Text::meaning("bytes", "{} more than now, at no cost in blocks.", formatBytes(most - now));
    Suggestion suggestion = subject.suggest(AdviceTopic::Headroom, Text("Use up to {}", knobText(knob, most)), kernel);
    suggestion.outcome = Text("{} {}", spare, blocksBeyond ? cliff : Text("That is the most there can be."));
    return suggestion;
}

} // namespace warpfit
