#include "model/analysis/chip_sections.h"

#include "model/placement/chip.h"

#include <map>

namespace warpfit {
namespace {

/// By SM. MPS shares can overlap, so it may be in several; one in none gets the number after the last.
std::vector<std::vector<int>> partitionsOfSms(const Chip& chip)
{
    std::vector<std::vector<int>> owners(chip.gpu.sms);
    for (int partition = 0; partition < countOf(chip.partitions); ++partition) {
        for (const std::vector<int>& group : chip.partitionGroups[partition]) {
            for (const int sm : group)
                owners[sm].push_back(partition);
        }
    }
    std::ranges::replace(owners, std::vector<int>(), std::vector{countOf(chip.partitions)});
    return owners;
}

Text sectionName(const std::vector<Partition>& partitions, const std::vector<int>& owners)
{
    if (owners[0] == countOf(partitions))
        return partitions.empty() ? Text() : Text("no partition");
    std::vector<Text> names;
    names.reserve(owners.size());
    for (const int owner : owners)
        names.push_back(Text::verbatim(shortened(partitions[owner].name, 24)));
    return joinedText(names, phrase("{} + {}"));
}

} // namespace

int ChipSection::smCount() const
{
    int count = 0;
    for (const std::vector<int>& group : groups)
        count += countOf(group);
    return count;
}

std::vector<ChipSection> chipSections(const Scenario& scenario, bool inClusterGroups)
{
    const Chip chip(scenario.gpu, scenario.partitions);
    const std::vector<std::vector<int>> owners = partitionsOfSms(chip);
    std::map<std::vector<int>, std::map<int, std::vector<int>>> sms; // By owners and group
    for (int group = 0; group < countOf(chip.groups); ++group) {
        for (const int sm : chip.groups[group])
            sms[owners[sm]][inClusterGroups ? group : 0].push_back(sm);
    }
    std::vector<ChipSection> sections;
    for (auto& [owner, groups] : sms) {
        ChipSection& section = sections.emplace_back(ChipSection{sectionName(scenario.partitions, owner)});
        for (auto& group : groups)
            std::ranges::sort(section.groups.emplace_back(std::move(group.second)));
    }
    return sections;
}

} // namespace warpfit
