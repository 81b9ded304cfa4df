#pragma once

#include "model/sweep/sweep_table.h"

#include <QString>

namespace warpfit {

/// Orders whose column the plan no longer has are passed over.
Result<Sweep> runSortedSweep(const SweepPlan& plan, const std::vector<SweepOrder>& orders, const std::stop_token& stop);

using SweepWriter = void (*)(std::ostream&, const Sweep&, const Text::Translate&);

/// Streams the rows, which may come to hundreds of megabytes. An old file stays whole unless all are written.
Result<void> exportSweep(const Sweep& sweep, SweepWriter write, const QString& path, const std::stop_token& stop,
                         const Text::Translate& translate = {});

} // namespace warpfit
