#include "app/gui/sweep/sweep_export.h"

#include "app/gui/document/saving.h"
#include "model/base/pause.h"

#include <QIODevice>

#include <ostream>

namespace warpfit {
namespace {

/// Takes whole strings, which is all that the writers give it.
class DeviceOutput : public std::streambuf {
public:
    DeviceOutput(QIODevice& device, std::stop_token stop) : m_device(device), m_stop(std::move(stop)) {}

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override
    {
        return mustStop(m_stop) ? 0 : m_device.write(bytes, count);
    }

private:
    QIODevice& m_device;
    std::stop_token m_stop;
};

} // namespace

Result<Sweep> runSortedSweep(const SweepPlan& plan, const std::vector<SweepOrder>& orders, const std::stop_token& stop)
{
    Result<Sweep> sweep = Sweep::run(plan, stop);
    if (!sweep)
        return sweep;
    const std::vector<SweepColumn> columns = sweepColumns(*sweep);
    std::vector<SweepOrder> usable;
    for (const SweepOrder& order : orders) {
        if (const auto same = std::ranges::find(columns, order.column.key, &SweepColumn::key); same != columns.end())
            usable.push_back({*same, order.descending});
    }
    sortSweep(*sweep, usable);
    return sweep;
}

Result<void> exportSweep(const Sweep& sweep, SweepWriter write, const QString& path, const std::stop_token& stop,
                         const Text::Translate& translate)
{
    return saveAtomically(path, [&](QIODevice& file) {
        DeviceOutput output(file, stop);
        std::ostream out(&output);
        write(out, sweep, translate);
        return out.good();
    });
}

} // namespace warpfit
