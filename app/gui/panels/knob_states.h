#pragma once

#include "model/occupancy/curves.h"
#include "model/scenario/scenario.h"
#include "widgets/controls/knob_control.h"

namespace warpfit {

// What each slider shows for a kernel: its range, its value, and the stretches between its cliffs.

KnobState resourceKnobState(const Gpu& gpu, const Kernel& kernel, Knob knob);
/// 0 stands for one full wave, and the stretches are waves.
KnobState gridKnobState(const Gpu& gpu, const Kernel& kernel);
KnobState staticSharedKnobState(const Gpu& gpu, const Kernel& kernel);
KnobState barriersKnobState(const Gpu& gpu, const Kernel& kernel);
/// -1 stands for the driver's choice.
KnobState carveoutKnobState(const Gpu& gpu, const Kernel& kernel);
KnobState clusterKnobState(const Gpu& gpu, const Kernel& kernel);
KnobState tensorMemoryKnobState(const Gpu& gpu, const Kernel& kernel);
/// SMs, up to what the other partitions leave; or an MPS share's percent.
KnobState partitionKnobState(const Scenario& scenario, int partition);

/// For a knob whose value an import did not state. Most titles are shortened, to leave room for the remark.
QString assumedLabel(const std::string& key, const QString& title);

} // namespace warpfit
