#pragma once

#include "model/exercises/dice.h"
#include "model/exercises/sheet_plan.h"

#include <map>

namespace warpfit {

/// Many sets of numbers for one planned exercise, all of one difficulty, grouped by their answers.
class VariantPool {
public:
    /// Not every GPU allows every limit and trap, so it may settle for others. Empty where nothing suits.
    VariantPool(const PlannedExercise& planned, const Dice& dice);

    bool empty() const { return m_byAnswer.empty(); }
    /// Every answer is as likely as any other. Adds to `taken`, and tries not to repeat what is there.
    Exercise pick(Dice dice, std::set<std::uint64_t>& taken) const;
    /// A run of numbers from 0 has the answers about equally often, in an order that the dice choose.
    Exercise numbered(Dice dice, int number) const;

    struct Variant {
        std::uint64_t seed = 0;        ///< Of the dice that draw it
        std::uint64_t fingerprint = 0; ///< Of its question
    };
    using Groups = std::vector<std::vector<Variant>>;

private:
    /// By the rules whose neglect changes the answer.
    std::map<unsigned long, Groups> survey(const Dice& dice) const;
    Exercise drawn(const Variant& variant) const;

    Exercise m_blank;
    SmResource m_limit;
    bool m_trap;
    Groups m_byAnswer;
};

} // namespace warpfit
