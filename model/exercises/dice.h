#pragma once

#include "model/base/numbers.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace warpfit {

/// Random numbers that are the same on every platform (SplitMix64), and cheap to start again from a seed.
/// C++ does not fix the order of a call's arguments or of an operator's sides, so roll once in a statement.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_state(seed) {}

    /// Other dice for each value. These stay as they are.
    Dice with(std::uint64_t value) const { return Dice(Dice(Dice(m_state).roll() ^ value).roll()); }
    Dice withWord(std::string_view word) const
    {
        Dice dice = with(word.size());
        for (const char letter : word)
            dice = dice.with(static_cast<unsigned char>(letter));
        return dice;
    }

    std::uint64_t roll()
    {
        std::uint64_t bits = m_state += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31U);
    }
    /// Ends included. `min`, where `max` is below it.
    int between(int min, int max)
    {
        return min + static_cast<int>(roll() % static_cast<std::uint64_t>(std::max(min, max) - min + 1));
    }
    int pick(std::initializer_list<int> values) { return std::data(values)[between(0, countOf(values) - 1)]; }

private:
    std::uint64_t m_state;
};

} // namespace warpfit
