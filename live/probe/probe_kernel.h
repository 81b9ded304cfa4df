#pragma once

#include "live/probe/workbench.h"

namespace warpfit::live {

/// A stand-in for one kernel, loaded into the current context with that kernel's resources and attributes.
class ProbeKernel {
public:
    /// It does the kernel's `work` on the bench, which must outlive it. With no bench it only idles.
    ProbeKernel(Device& device, const Kernel& kernel, Workbench* bench = nullptr);

    /// What the compiler really gave it.
    int regs() const { return m_kernel.regs; }
    int staticSharedBytes() const { return m_kernel.staticSharedBytes; }

    /// The driver's own predictions. The second is for kernels with clusters, in that stream's partition.
    int driverBlocksPerSm() const;
    std::optional<int> driverActiveClusters(CUstream stream = nullptr) const;

    /// Returns why the driver refused, or nothing. A null stream is the legacy default stream.
    std::optional<EnglishText> launch(const Dim3& grid, CUstream stream, ProbeArguments arguments) const;
    /// The same without a flush, which a stream that is being captured forbids.
    std::optional<EnglishText> enqueue(const Dim3& grid, CUstream stream, ProbeArguments arguments) const;

private:
    std::optional<EnglishText> issue(const Dim3& grid, CUstream stream, ProbeArguments arguments) const;
    void fitWaits();
    /// Nothing on success. Throws where the GPU, and not the kernel, is at fault.
    std::optional<EnglishText> refusalOf(const char* symbol, CUresult result) const;
    void setAttribute(CUfunction_attribute attribute, int value);
    using Attributes = std::array<CUlaunchAttribute, 3>;
    CUlaunchConfig launchConfig(const Dim3& grid, CUstream stream, Attributes& attributes) const;

    const Device* m_device;
    Kernel m_kernel;
    Function m_function;
    std::optional<EnglishText> m_refusal; ///< Set where it cannot even be made
    Workbench* m_bench;
    std::optional<WorkRecipe> m_recipe;
    std::uint32_t m_waitNs = 0; ///< In each of the recipe's steps
};

/// Reads %globaltimer on the GPU, in the current context.
class GpuTimer {
public:
    explicit GpuTimer(Device& device);

    struct Reading {
        Nanoseconds nowNs = 0;
        Nanoseconds resolutionNs = 0;
    };
    /// Waits for all of the context's work.
    Reading read() const;

private:
    const Device* m_device;
    Function m_function;
    Owned<CUdeviceptr> m_result;
};

} // namespace warpfit::live
