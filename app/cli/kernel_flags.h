#pragma once

#include "app/cli/commands.h"

#include <map>

namespace warpfit::cli {

/// --gpu, and a flag for each kernel key. The values go through the file reader, so both check the same things.
class KernelFlags {
public:
    void addTo(CLI::App& command, const Console& console);
    /// Only --gpu and the keys that a tool's output can lack, and none that the command already has.
    void addSuppliableTo(CLI::App& command);

    /// For a flag that was not given.
    void setDefault(const std::string& key, const std::string& value) { m_values.try_emplace(key, value); }
    bool given(const std::string& key) const { return m_values.contains(key); }
    bool anyGiven() const { return !m_values.empty(); }

    /// Nothing where --gpu was not given.
    Result<std::optional<Gpu>> gpu() const;
    /// An imported kernel with the values that its file does not state. Adds the keys of those to `used`.
    Result<Kernel> supply(const Kernel& kernel, std::set<std::string>& used) const;
    std::vector<std::string> givenKeys() const;

    /// A scenario of the one kernel. An error's place is the flag.
    Result<Scenario> scenario() const;

private:
    CLI::Option* add(CLI::App& command, const std::string& key, const char* valueName, const std::string& help);

    std::map<std::string, std::string> m_values;
};

/// "--static-smem" for "static_smem"
std::string flagOfKey(std::string key);

/// For a command that takes every kernel key as a flag, but whose answer does not depend on these.
void noteUnusedTiming(Console& console, const CLI::App& command);
void noteUnusedPattern(Console& console, const CLI::App& command);

/// The values of a --gpu that may be repeated: names between commas, all, or a JSON object.
Result<std::vector<Gpu>> gpusOfFlag(const std::vector<std::string>& values);

} // namespace warpfit::cli
