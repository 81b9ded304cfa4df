#include "model/simulation/notes.h"

#include "model/gpu/catalogue.h"
#include "model/gpu/textbook.h"
#include "model/occupancy/summary.h"
#include "model/placement/demand.h"
#include "model/placement/kernel_gpus.h"
#include "model/scenario/kernel_json.h"
#include "model/simulation/time_notes.h"
#include "model/simulation/unused_keys.h"

namespace warpfit {

std::vector<Text> unmeasuredNotes(const Scenario& scenario)
{
    std::vector<Text> notes{scenario.gpu.isMigSlice ? migSliceNote() : Text(), unmeasuredPartitionsNote(scenario)};
    if (const auto user = std::ranges::max_element(scenario.kernels, {}, &Kernel::tmemColumns);
        user != scenario.kernels.end())
        notes.push_back(tensorMemoryNote(scenario.gpu, *user));
    std::erase_if(notes, [](const Text& note) { return note.empty(); });
    return notes;
}

std::vector<Text> simulationNotes(const Scenario& scenario, const Simulation& simulation)
{
    std::vector<Text> notes = unusedKeyNotes(scenario);
    if (scenario.gpu.textbook)
        notes.push_back(textbookNote(scenario.gpu));
    if (scenario.gpu.unverified.contains("sms"))
        notes.emplace_back(phrase("The count of {} SMs is assumed."), scenario.gpu.sms);
    if (!scenario.partitions.empty())
        notes.push_back(partitionSizesText(scenario));
    std::ranges::move(unmeasuredNotes(scenario), std::back_inserter(notes));
    for (const Kernel& kernel : scenario.kernels) {
        for (const Text& note : {assumedDefaultsText(kernel), residencyNote(scenario.gpu, kernel)}) {
            if (!note.empty())
                notes.emplace_back(phrase("{}: {}"), shortened(kernel.name), note);
        }
    }
    std::ranges::move(timeNotes(scenario, simulation), std::back_inserter(notes));
    return notes;
}

Text utilizationText(const Simulation& simulation)
{
    return Text("GPU busy {} · SMs active {} · achieved occupancy {} on active SMs (as in Nsight Compute), {} over all "
                "SMs",
                formatPercent(simulation.gpuBusy), formatPercent(simulation.smActive),
                formatPercent(simulation.activeSmOccupancy()), formatPercent(simulation.achievedOccupancy));
}

} // namespace warpfit
