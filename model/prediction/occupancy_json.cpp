#include "model/prediction/occupancy_json.h"

#include "model/occupancy/summary.h"
#include "model/prediction/prediction_caveats.h"
#include "model/scenario/work_json.h"

#include <nlohmann/json.hpp>

namespace warpfit {

std::vector<Text> loneTimeNotes(const Gpu& gpu, const Kernel& kernel, const Prediction& prediction)
{
    std::vector<Text> notes = predictionCaveats({&gpu, 1}, *kernel.work);
    if (prediction.range)
        notes.emplace_back(
            phrase("The time has a range, because the profile does not show how fast a block is alone."));
    if (!kernel.grid)
        notes.emplace_back(phrase("There is no grid, so the time is for one full wave."));
    return notes;
}

Json occupancyAndTimeToJson(const Gpu& gpu, const Kernel& kernel, const Text::Translate& translate)
{
    Json json = occupancyToJson(gpu, kernel, translate);
    if (!kernel.work)
        return json;
    json.update({{"time_us", nullptr}, {"bound", nullptr}, {"loads", nullptr}});
    const auto prediction = predictAlone(gpu, kernel);
    if (!prediction)
        return json;
    json["time_us"] = microsecondsJson(prediction->timeNs);
    json["bound"] = boundKey(prediction->bound);
    for (const Bound part : sharedParts)
        json["loads"][boundKey(part)] = prediction->loads[part];
    if (prediction->range)
        json["time_range_us"] = timeRangeToJson(*prediction->range);
    for (const Text& note : loneTimeNotes(gpu, kernel, *prediction))
        json["notes"].push_back(note.str(translate));
    return json;
}

} // namespace warpfit
