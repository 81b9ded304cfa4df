#pragma once

#include "live/record/timed_run.h"

namespace warpfit::live {

class RunNotes;

struct RecordOptions {
    bool warpSlots = false;
    Text::Translate translate; ///< For the notes and refusals, which a recording holds as strings
};

/// Runs scenarios on one GPU, in its primary context. Keep it for a whole batch: opening takes a good part of a
/// second, and compiled probes are reused.
class Recorder {
public:
    explicit Recorder(int deviceOrdinal);

    Device& device() { return m_device; }

    /// The attached GPU as a preset, with its cluster groups measured.
    const Gpu& describe();

    /// What contexts, launches, copies and time slices cost on this machine.
    StatedCosts measureCosts();

    /// An Error is about the scenario: too large or too long. The GPU's own failures are thrown.
    Result<Measurement> record(const Scenario& scenario, const RecordOptions& options = {});

private:
    /// Puts the scenario on the attached GPU, and notes it if that is not the one that it names.
    void retarget(Scenario& scenario, RunNotes& notes);
    Result<void> measure(Measurement& measurement, const RecordOptions& options, RunNotes& notes);
    TimedRun::Pass bestPass(const TimedRun& run, Nanoseconds expectedNs, TimedRun::Options options) const;
    /// A block that works cannot tell another process from a busy neighbour, so one that idles looks for it.
    bool seesAnotherProcess();

    Result<void> measureHost(Measurement& measurement);
    /// Making the first context can only be timed while there is none.
    void closeContext();
    void openContext();

    Device m_device;
    Owned<CUcontext> m_context;
    std::optional<GpuTimer> m_timer;
    Nanoseconds m_timerResolutionNs;
    Gpu m_gpu;
    bool m_groupsMeasured = false;
};

} // namespace warpfit::live
