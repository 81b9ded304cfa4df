#include "model/exercises/variant_pool.h"

#include "model/base/pause.h"
#include "model/exercises/kind_rules.h"

#include <numeric>

// Lecturers mark with the seed long after they print, so any change to the draws here breaks their sheets.

namespace warpfit {
namespace {

constexpr int drawsPerSurvey = 6000;
constexpr int fewestVariants = 40;

std::uint64_t fingerprintOf(const Exercise& exercise, const Dice& gpuDice)
{
    Dice dice = gpuDice.with(static_cast<std::uint64_t>(exercise.kind));
    const auto add = [&](std::int64_t value) { dice = dice.with(static_cast<std::uint64_t>(value)); };
    for (const Kernel* kernel : {&exercise.kernel, &exercise.newcomer}) {
        for (const int value : {kernel->threadCount(), kernel->regs, kernel->sharedBytes(), kernel->barriers})
            add(value);
        add(kernel->grid.value_or(Dim3()).x);
    }
    std::ranges::for_each(exercise.blockSizes, add);
    const ExerciseBranch& branch = exercise.branch;
    for (const int value : {exercise.residentBlocks, branch.bound, branch.ifInstructions, branch.elseInstructions})
        add(value);
    return dice.roll();
}

int variantCount(const VariantPool::Groups& groups)
{
    return std::accumulate(groups.begin(), groups.end(), 0,
                           [](int sum, const auto& group) { return sum + countOf(group); });
}

/// Every answer goes to as many students, so one that few numbers lead to would give them the same question.
void dropRareAnswers(VariantPool::Groups& groups)
{
    const int fewest = variantCount(groups) / countOf(groups) / 10;
    std::erase_if(groups, [&](const auto& group) { return countOf(group) < fewest; });
}

/// One of the traps that leave enough to choose from, or the variants without any.
VariantPool::Groups chooseTrap(const std::map<unsigned long, VariantPool::Groups>& byTrap, bool wantsTrap, Dice dice)
{
    const auto merit = [](const VariantPool::Groups& groups) {
        constexpr int enoughAnswers = 4;
        return std::pair(std::min(variantCount(groups), fewestVariants), std::min(countOf(groups), enoughAnswers));
    };
    std::pair best{0, 0};
    std::vector<const VariantPool::Groups*> finalists;
    for (const bool isWanted : {true, false}) {
        for (const auto& [rules, groups] : byTrap) {
            if (((rules != 0) == wantsTrap) != isWanted)
                continue;
            if (merit(groups) > best)
                finalists = {&groups};
            else if (merit(groups) == best && isWanted)
                finalists.push_back(&groups);
            best = std::max(best, merit(groups));
        }
    }
    return finalists.empty() ? VariantPool::Groups() : *finalists[dice.between(0, countOf(finalists) - 1)];
}

} // namespace

VariantPool::VariantPool(const PlannedExercise& planned, const Dice& dice)
    : m_blank{.gpu = planned.gpu, .kind = planned.kind}, m_limit(planned.limit), m_trap(planned.trap)
{
    // A limit that leaves only one answer, as block slots often do, gives way: that answer could be passed round.
    std::array limits{planned.limit, SmResource::Registers, SmResource::Shared, SmResource::Warps};
    std::rotate(limits.begin() + 1, limits.begin() + dice.with(1).between(1, 3), limits.end());
    SmResource bestLimit = planned.limit;
    for (const SmResource limit : limits) {
        m_limit = limit;
        Groups groups = chooseTrap(survey(dice), m_trap, dice.with(0));
        const bool isEnough = variantCount(groups) >= fewestVariants && groups.size() > 1;
        if (isEnough || variantCount(groups) > variantCount(m_byAnswer)) {
            m_byAnswer = std::move(groups);
            bestLimit = limit;
        }
        if (isEnough)
            break;
    }
    m_limit = bestLimit;
}

std::map<unsigned long, VariantPool::Groups> VariantPool::survey(const Dice& dice) const
{
    mayPause();
    const KindRules& rules = rulesOf(m_blank.kind);
    // A question on divergence names no GPU.
    const Dice gpuDice = Dice(0).withWord(m_blank.kind == ExerciseKind::Divergence ? "" : m_blank.gpu.id);
    std::map<unsigned long, std::map<double, std::vector<Variant>>> found;
    std::set<std::uint64_t> seen;
    Exercise exercise = m_blank;
    Dice seeds = dice;
    for (int draw = 0; draw < drawsPerSurvey; ++draw) {
        const std::uint64_t seed = seeds.roll();
        Dice own(seed);
        rules.draw(exercise, m_limit, m_trap, own);
        if (!rules.suits(exercise, m_limit))
            continue;
        const std::optional<double> answer = rules.answerWithout(exercise, {});
        const std::uint64_t fingerprint = fingerprintOf(exercise, gpuDice);
        if (!answer || !seen.insert(fingerprint).second)
            continue;
        ForgottenRules trap;
        for (int rule = 0; rule < hardwareRules; ++rule)
            trap[rule] = rules.answerWithout(exercise, ForgottenRules().set(rule)) != answer;
        found[trap.to_ulong()][*answer].push_back({seed, fingerprint});
    }
    std::map<unsigned long, Groups> byTrap;
    for (auto& [trap, byAnswer] : found) {
        for (auto& [answer, variants] : byAnswer)
            byTrap[trap].push_back(std::move(variants));
        dropRareAnswers(byTrap[trap]);
    }
    return byTrap;
}

Exercise VariantPool::drawn(const Variant& variant) const
{
    Exercise exercise = m_blank;
    Dice dice(variant.seed);
    rulesOf(exercise.kind).draw(exercise, m_limit, m_trap, dice);
    return exercise;
}

Exercise VariantPool::pick(Dice dice, std::set<std::uint64_t>& taken) const
{
    constexpr int attempts = 200;
    for (int attempt = 1;; ++attempt) {
        const std::vector<Variant>& group = m_byAnswer[dice.between(0, countOf(m_byAnswer) - 1)];
        const Variant& variant = group[dice.between(0, countOf(group) - 1)];
        if (taken.insert(variant.fingerprint).second || attempt == attempts)
            return drawn(variant);
    }
}

Exercise VariantPool::numbered(Dice dice, int number) const
{
    // Students see the number, so it must not tell the answer. Each round has every answer equally often, shuffled.
    constexpr int shortestRound = 10;
    const int answers = countOf(m_byAnswer);
    const int length = (shortestRound + answers - 1) / answers * answers;
    std::vector<int> order(length);
    std::iota(order.begin(), order.end(), number / length * length);
    Dice shuffle = dice.with(number / length);
    for (int last = length - 1; last > 0; --last)
        std::swap(order[last], order[shuffle.between(0, last)]);
    const int place = order[number % length];
    const std::vector<Variant>& group = m_byAnswer[place % answers];
    const std::int64_t member = dice.between(0, drawsPerSurvey);
    return drawn(group[(member + place / answers) % countOf(group)]);
}

} // namespace warpfit
