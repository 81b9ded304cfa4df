#include "model/import/architecture_choice.h"

#include "model/gpu/catalogue.h"

namespace warpfit::importing {
namespace {

Text architectureList(const std::set<Architecture>& all)
{
    constexpr std::size_t mostListed = 20;
    std::vector<Text> names;
    for (auto next = all.begin(); next != all.end() && names.size() < mostListed; ++next)
        names.push_back(Text::verbatim(next->str()));
    return listText(names);
}

std::pair<Architecture, Text> pickArchitecture(std::set<Architecture> all, const std::set<Architecture>& unread,
                                               const std::optional<Gpu>& gpu)
{
    const Architecture newest = *all.rbegin();
    all.insert(unread.begin(), unread.end());
    const bool several = all.size() > 1;
    if (!gpu)
        return {newest, several ? Text("The file has {}; the newest, {}, is used.", architectureList(all), newest.str())
                                : Text()};
    const auto native = std::find_if(all.rbegin(), all.rend(), [&](const auto& code) { return code.runsOn(gpu->cc); });
    if (native != all.rend())
        return {*native, several ? Text("The file has {}; {} is used, which the {} would run.", architectureList(all),
                                        native->str(), gpu->name)
                                 : Text()};
    const auto older = std::find_if(all.rbegin(), all.rend(), [&](const auto& code) { return code.cc < gpu->cc; });
    const Architecture chosen = older == all.rend() ? newest : *older;
    return {chosen, Text("Warning: the file has {}, and the {} needs {}. The figures of {} are used, but its own code "
                         "may take other registers.",
                         architectureList(all), gpu->name, Architecture{gpu->cc}.str(), chosen.str())};
}

} // namespace

std::optional<Architecture> keepOneArchitecture(ToolReport& report, const std::optional<Gpu>& gpu)
{
    std::set<Architecture> usable;
    std::set<Architecture> tooOld;
    const ComputeCapability oldest = oldestPreset();
    for (const Record& record : report.records) {
        if (record.architecture)
            (record.architecture->cc < oldest ? tooOld : usable).insert(*record.architecture);
    }
    if (usable.empty() && gpu)
        usable = tooOld;
    if (usable.empty() && !tooOld.empty())
        failAt(0,
               Text("The file has only {}, older than any preset; the oldest is {}.", architectureList(tooOld),
                    Architecture{oldest}.str()),
               Text("Compile for a newer architecture, or choose a GPU to stand in (--gpu on the command line)."));
    if (usable.empty())
        return std::nullopt;
    const auto choice = pickArchitecture(usable, report.unreadArchitectures, gpu);
    if (!choice.second.empty())
        report.notes.insert(report.notes.begin(), choice.second);

    // A GPU runs each kernel's newest code of its own generation: an RTX 3090 takes sm_80 where sm_86 is lacking.
    const Architecture chosen = choice.first;
    const auto runs = [&](const Architecture& code) { return code.cc == chosen.cc || code.runsOn(chosen.cc); };
    const auto rankOf = [&](const Record& record) {
        const Architecture code = record.architecture.value_or(chosen);
        return std::tuple(runs(code), code == chosen, code);
    };
    std::map<std::string, decltype(rankOf(Record()))> best;
    for (const Record& record : report.records) {
        auto& rank = best[record.name];
        rank = std::max(rank, rankOf(record));
    }
    std::erase_if(report.records, [&](const Record& record) {
        return !runs(record.architecture.value_or(chosen)) || rankOf(record) != best.at(record.name);
    });
    const auto lost = std::ranges::count_if(best, [](const auto& entry) { return !std::get<0>(entry.second); });
    const auto older = std::ranges::count_if(
        best, [](const auto& entry) { return std::get<0>(entry.second) && !std::get<1>(entry.second); });
    if (older > 0)
        report.notes.emplace_back(
            phrase("Also listed: {} with no code for {}, but with other code that runs on the same GPUs."),
            plural(older, "{} kernel", "{} kernels"), chosen.str());
    if (lost > 0)
        report.notes.emplace_back(phrase("Left out: {} that the file has only for other architectures."),
                                  plural(lost, "{} kernel", "{} kernels"));
    return chosen;
}

} // namespace warpfit::importing
