#pragma once

#include "model/base/error.h"
#include "model/gpu/gpu.h"
#include "model/prediction/profile_fit.h"
#include "model/scenario/kernel.h"

#include <map>

namespace warpfit::importing {

/// The sizes that a rounded figure could stand for.
struct ByteRange {
    std::int64_t low = 0;
    std::int64_t high = 0;

    static ByteRange exactly(std::int64_t bytes) { return {bytes, bytes}; }
    bool operator==(const ByteRange&) const = default;
};

/// "sm_90a": the suffix ties code to exactly that capability.
struct Architecture {
    ComputeCapability cc;
    char suffix = 0;

    std::string str() const;
    bool runsOn(ComputeCapability gpu) const;
    auto operator<=>(const Architecture&) const = default;
};

/// Where a tool counts the driver's reserved KiB as part of a kernel's static shared memory.
enum class ReserveCounted : std::uint8_t { Never, OnlyOn90, From90 };

/// A profiler's own occupancy figures, which settle what it rounds or leaves out.
struct ToolLimits {
    std::optional<int> blocks;
    std::optional<int> warps;
    std::optional<int> registers;
    std::optional<int> shared;
    std::optional<int> barriers;
    std::optional<ByteRange> carveoutBytes;
    std::optional<double> waves;
    std::optional<int> sms; ///< From PyTorch's blocks or warps per SM, which divide the grid by it
};

/// A tool's own error about a kernel that asks for too much.
struct Refusal {
    enum Resource : std::uint8_t { StaticShared, DynamicShared, Threads };

    Resource resource = StaticShared;
    int asked = 0;
    int limit = 0;
};

/// One kernel or launch, with just what the file states.
struct Record {
    std::string name;
    std::optional<Architecture> architecture; ///< Compiler output only; a profile has devices
    int device = 0;

    std::optional<Dim3> grid;
    std::optional<Dim3> threads;
    Dim3 cluster;
    std::optional<int> regs;
    std::optional<int> barriers;
    std::optional<ByteRange> staticShared;
    std::optional<ByteRange> dynamicShared;
    ReserveCounted reserve = ReserveCounted::Never;
    int spillBytes = 0;

    int stream = 0;
    std::optional<Nanoseconds> startNs;
    std::optional<Nanoseconds> durationNs;
    int launches = 1; ///< A summary's row stands for several, and has their average duration
    ToolLimits limits;
    std::optional<Refusal> refusal;
    std::optional<ProfileFigures> loads;
    int tmemColumns = 0;
    bool cooperative = false;
    bool dependentLaunch = false;
    int maxThreads = 0;
    std::optional<int> localBytes;
    bool isUnlinked = false; ///< From nvcc -dc, so its figures leave out what the linker adds
};

struct Device {
    std::string name;
    std::optional<ComputeCapability> cc;
    std::optional<int> sms;
    std::optional<int> copyEngines;
    std::optional<double> memoryGbPerS;
    bool isIntegrated = false; ///< Then no tool gives its bandwidth
};

/// What a reader found, before any choice or estimate is made.
struct ToolReport {
    Text format;
    std::vector<Record> records;
    std::map<int, Device> devices;
    bool gpuOnly = false; ///< The format has no kernels
    std::int64_t copies = 0;
    std::vector<Text> notes;
    Text exactSizes; ///< How to make the tool print sizes without rounding
    bool statesSpills = false;
    bool isTriton = false;
    std::set<Architecture> unreadArchitectures; ///< A binary has code for these too, which the chosen GPU cannot run
    bool isPtxasLog = false;

    /// Throws Error past the limit on kernels.
    Record& add(Record record);
};

// The most that a figure can be and still make a scenario that reads back.
constexpr std::int64_t maxStatedThreads = 1'000'000;
constexpr std::int64_t maxStatedBlocks = 1'000'000'000'000'000;
constexpr int maxStatedRegs = 1024;
constexpr int maxStatedCluster = 1024;
constexpr std::int64_t maxStatedBytes = 500'000'000;
constexpr int maxStatedId = std::numeric_limits<int>::max();

/// Throws Error where that many kernels are already the limit.
void requireRoomForKernel(std::size_t kernels);

/// These throw an Error that is placed at the line.
[[noreturn]] void failAt(int line, Text cause, Text fix);
[[noreturn]] void failCutShort(int line, Text cause);

/// Throws Error where a side is not positive or the product is over the limit.
Dim3 checkedDim3(const Dim3& size, std::int64_t maxCount, int line);

/// From "sm_86", "sm_90a" or "86".
std::optional<Architecture> parseArchitecture(std::string_view name);
/// From "8.6", "8,6", or the "9" that a spreadsheet makes of "9.0". Throws Error.
ComputeCapability readCapability(std::string_view figure, int line);

} // namespace warpfit::importing
