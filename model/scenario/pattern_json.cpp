#include "model/scenario/pattern_json.h"

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

const std::vector<std::string>& memoryUseNames()
{
    static const std::vector<std::string> names{"none", "load", "copy"};
    return names;
}

struct PatternCount {
    const char* key;
    int Pattern::*member;
    int min;
    int max;
};

constexpr PatternCount patternCounts[] = {
    {"arithmetic", &Pattern::arithmetic, 0, maxArithmetic},  {"independent", &Pattern::independent, 1, maxIndependent},
    {"branch_lanes", &Pattern::branchLanes, 0, warpSize},    {"warps", &Pattern::warps, 0, maxPatternWarps},
    {"load_cycles", &Pattern::loadCycles, 0, maxLoadCycles},
};

Pattern readPatternName(const JsonField& field)
{
    std::vector<std::string> names;
    for (const NamedPattern& named : namedPatterns())
        names.emplace_back(named.name);
    return namedPatterns()[field.choice(names)].pattern;
}

} // namespace

const std::vector<NamedPattern>& namedPatterns()
{
    static const std::vector<NamedPattern> patterns{
        {"fma", phrase("Dependent FMAs"), {}},
        {"copy", phrase("Copy"), {.memory = MemoryUse::Copy, .arithmetic = 0}},
        {"mixed", phrase("Load, then compute"), {.memory = MemoryUse::Load, .arithmetic = 64}},
        {"barrier", phrase("Load, compute, barrier"), {.memory = MemoryUse::Load, .arithmetic = 64, .barrier = true}},
        {"divergent", phrase("Divergent branch"), {.arithmetic = 4, .branchLanes = 16}},
    };
    return patterns;
}

Pattern readPattern(const JsonField& field)
{
    if (!field.json().is_object())
        return readPatternName(field);
    std::vector<std::string> keys{"base", "memory", "barrier"};
    for (const PatternCount& count : patternCounts)
        keys.emplace_back(count.key);
    field.allowKeys(keys);

    const auto base = field.find("base");
    Pattern pattern = base ? readPatternName(*base) : Pattern();
    if (const auto memory = field.find("memory"))
        pattern.memory = static_cast<MemoryUse>(memory->choice(memoryUseNames()));
    if (const auto barrier = field.find("barrier"))
        pattern.barrier = barrier->boolean();
    for (const PatternCount& count : patternCounts) {
        if (const auto value = field.find(count.key))
            pattern.*count.member = value->smallInteger(count.min, count.max);
    }
    if (pattern.memory == MemoryUse::None && pattern.arithmetic == 0)
        field.fail(Text("With no memory use and no arithmetic, a thread has nothing to do."),
                   Text("Give it at least 1 FMA, or a load."));
    return pattern;
}

Json patternToJson(const Pattern& pattern)
{
    for (const NamedPattern& named : namedPatterns()) {
        if (named.pattern == pattern)
            return named.name;
    }
    Json json{{"memory", memoryUseNames()[static_cast<std::size_t>(pattern.memory)]}};
    for (const PatternCount& count : patternCounts) {
        if (pattern.*count.member != Pattern().*count.member)
            json[count.key] = pattern.*count.member;
    }
    if (pattern.barrier)
        json["barrier"] = true;
    return json;
}

} // namespace warpfit
