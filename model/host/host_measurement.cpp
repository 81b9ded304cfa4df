#include "model/host/host_measurement.h"

#include <nlohmann/json.hpp>

namespace warpfit {

HostMeasurement readHostMeasurement(const JsonField& object, int threadCount)
{
    const Text fix = Text("Record the trace again.");
    object.allowKeys({"makespan_us", "thread_end_us"});
    HostMeasurement measurement{object.require("makespan_us", fix).microseconds()};
    for (const JsonField& item : object.require("thread_end_us", fix).items())
        measurement.threadEndNs.push_back(item.microseconds());
    if (countOf(measurement.threadEndNs) != threadCount)
        object.fail(Text::counted(countOf(measurement.threadEndNs), "There is {} end for {}.",
                                  "There are {} ends for {}.", measurement.threadEndNs.size(),
                                  plural(threadCount, "{} thread", "{} threads")),
                    fix);
    return measurement;
}

Json hostMeasurementToJson(const HostMeasurement& measurement)
{
    Json ends = Json::array();
    std::ranges::transform(measurement.threadEndNs, std::back_inserter(ends), microsecondsJson);
    return {{"makespan_us", microsecondsJson(measurement.makespanNs)}, {"thread_end_us", ends}};
}

} // namespace warpfit
