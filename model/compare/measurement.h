#pragma once

#include "model/base/json.h"
#include "model/host/host_measurement.h"
#include "model/placement/trace.h"
#include "model/scenario/scenario.h"

#include <memory>

namespace warpfit {

/// What is known of one kernel's launch besides its blocks. A recording may lack any of it.
struct MeasuredLaunch {
    std::optional<Nanoseconds> issuedNs; ///< When the host really launched it, from the first launch
    std::optional<int> driverBlocksPerSm;
    std::optional<int> driverActiveClusters;
    std::vector<std::uint8_t> warpSlots; ///< Each warp's slot, block by block

    bool operator==(const MeasuredLaunch&) const = default;
};

/// A run on a real GPU.
struct Measurement {
    Scenario scenario; ///< As it ran: on the attached GPU, with the registers that the probe really had
    Trace trace;
    std::vector<MeasuredLaunch> launches; ///< One for each kernel
    std::string device;
    std::string driverVersion;
    Nanoseconds timerResolutionNs = 0;   ///< 0 where unknown
    bool disturbed = false;              ///< Another process took the GPU during the run
    std::vector<std::string> notes;      ///< How the run differed from what was asked
    std::optional<HostMeasurement> host; ///< Of a host program
    std::optional<Nanoseconds> inTurnNs; ///< A second run of kernels with work, all in one stream
    /// Where it hung: when its blocks gave up waiting. The trace ends there, and has only those that had started.
    std::optional<Nanoseconds> deadlockNs;
    std::vector<int> driverPartitionSms; ///< What the driver gave each green context

    bool operator==(const Measurement&) const = default;
};

using MeasurementPtr = std::shared_ptr<const Measurement>;

/// Whether the scenario would now run differently from the measured one. Names and captions do not count.
bool isStale(const Measurement& measurement, const Scenario& scenario);

/// "NVIDIA H100 80GB HBM3, CUDA 13.0 driver"
Text deviceText(const Measurement& measurement);

/// The note of a run whose scenario names another GPU than the attached one.
Text otherGpuNote(const Gpu& named, const std::string& device);

/// Its notes, to be shown. A file has them in the language of whoever recorded it. Only otherGpuNote, which shipped
/// recordings have, becomes a sentence that can be translated again.
std::vector<Text> recordingNotes(const Measurement& measurement);

bool hasMeasurement(const Json& json);

/// A trace with "measured". A simulated one is refused, so that it can never pass for a measurement.
Result<Measurement> measurementFromJson(const Json& json);

/// A trace of that scenario. Where the measurement is stale, the scenario that it belongs to goes under "recorded_for".
Json measurementToJson(const Measurement& measurement, const Scenario& scenario);

} // namespace warpfit
