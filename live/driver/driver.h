#pragma once

#include "live/gpu_error.h"

#include <cudaTypedefs.h>

namespace warpfit::live {

/// CUDA 10.0, the first with nanosleep.
constexpr int oldestDriverVersion = 10'000;

/// NVIDIA's driver library. It stays loaded, because the driver's own threads outlive us.
class DriverLibrary {
public:
    /// Loads the library that WARPFIT_CUDA_LIBRARY names, or else the system's. Throws GpuError.
    DriverLibrary();

    /// Null where the driver is too old to have it.
    void* find(const char* symbol) const;
    /// "CUDA_ERROR_INVALID_VALUE (invalid argument)"
    EnglishText describe(CUresult result) const;
    /// Throws the GpuError that explains the result.
    [[noreturn]] void fail(const char* symbol, CUresult result) const;

private:
    void* m_handle;
};

template <typename Pointer>
class DriverCall;

template <typename... Parameters>
class DriverCall<CUresult(CUDAAPI*)(Parameters...)> {
public:
    DriverCall(const DriverLibrary& library, const char* symbol)
        : m_library(library), m_symbol(symbol), m_function(reinterpret_cast<Function>(library.find(symbol)))
    {
    }

    /// Throws GpuError unless the call succeeds.
    void operator()(Parameters... arguments) const { check(attempt(arguments...)); }
    CUresult attempt(Parameters... arguments) const
    {
        return m_function ? m_function(arguments...) : CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER;
    }
    void check(CUresult result) const
    {
        if (result != CUDA_SUCCESS)
            m_library.fail(m_symbol, result);
    }

private:
    using Function = CUresult(CUDAAPI*)(Parameters...);

    DriverLibrary m_library;
    const char* m_symbol;
    Function m_function;
};

/// The driver's calls. cuda.h maps each name to its newest version, which an older driver lacks, so each line here
/// pairs an exported symbol with the type of exactly that version. All but the two that take a CUlaunchConfig exist in
/// CUDA 10.0.
struct Driver {
    DriverLibrary library;

    DriverCall<PFN_cuInit_v2000> init{library, "cuInit"};
    DriverCall<PFN_cuDriverGetVersion_v2020> driverGetVersion{library, "cuDriverGetVersion"};
    DriverCall<PFN_cuDeviceGetCount_v2000> deviceGetCount{library, "cuDeviceGetCount"};
    DriverCall<PFN_cuDeviceGet_v2000> deviceGet{library, "cuDeviceGet"};
    DriverCall<PFN_cuDeviceGetName_v2000> deviceGetName{library, "cuDeviceGetName"};
    DriverCall<PFN_cuDeviceGetAttribute_v2000> deviceGetAttribute{library, "cuDeviceGetAttribute"};

    DriverCall<PFN_cuDevicePrimaryCtxRetain_v7000> primaryCtxRetain{library, "cuDevicePrimaryCtxRetain"};
    // The first version's type is private to NVIDIA's headers; the second has the same.
    DriverCall<PFN_cuDevicePrimaryCtxRelease_v11000> primaryCtxRelease{library, "cuDevicePrimaryCtxRelease"};
    DriverCall<PFN_cuCtxCreate_v3020> ctxCreate{library, "cuCtxCreate_v2"};
    DriverCall<PFN_cuCtxDestroy_v4000> ctxDestroy{library, "cuCtxDestroy_v2"};
    DriverCall<PFN_cuCtxSetCurrent_v4000> ctxSetCurrent{library, "cuCtxSetCurrent"};
    DriverCall<PFN_cuCtxSynchronize_v2000> ctxSynchronize{library, "cuCtxSynchronize"};
    DriverCall<PFN_cuCtxGetStreamPriorityRange_v5050> ctxGetStreamPriorityRange{library, "cuCtxGetStreamPriorityRange"};

    DriverCall<PFN_cuLinkCreate_v6050> linkCreate{library, "cuLinkCreate_v2"};
    DriverCall<PFN_cuLinkAddData_v6050> linkAddData{library, "cuLinkAddData_v2"};
    DriverCall<PFN_cuLinkComplete_v5050> linkComplete{library, "cuLinkComplete"};
    DriverCall<PFN_cuLinkDestroy_v5050> linkDestroy{library, "cuLinkDestroy"};
    DriverCall<PFN_cuModuleLoadData_v2000> moduleLoadData{library, "cuModuleLoadData"};
    DriverCall<PFN_cuModuleUnload_v2000> moduleUnload{library, "cuModuleUnload"};
    DriverCall<PFN_cuModuleGetFunction_v2000> moduleGetFunction{library, "cuModuleGetFunction"};
    DriverCall<PFN_cuFuncGetAttribute_v2020> funcGetAttribute{library, "cuFuncGetAttribute"};
    DriverCall<PFN_cuFuncSetAttribute_v9000> funcSetAttribute{library, "cuFuncSetAttribute"};

    DriverCall<PFN_cuMemAlloc_v3020> memAlloc{library, "cuMemAlloc_v2"};
    DriverCall<PFN_cuMemFree_v3020> memFree{library, "cuMemFree_v2"};
    DriverCall<PFN_cuMemGetInfo_v3020> memGetInfo{library, "cuMemGetInfo_v2"};
    DriverCall<PFN_cuMemsetD8_v3020> memsetD8{library, "cuMemsetD8_v2"};
    DriverCall<PFN_cuMemcpyHtoD_v3020> memcpyHtoD{library, "cuMemcpyHtoD_v2"};
    DriverCall<PFN_cuMemcpyDtoH_v3020> memcpyDtoH{library, "cuMemcpyDtoH_v2"};

    DriverCall<PFN_cuStreamCreateWithPriority_v5050> streamCreateWithPriority{library, "cuStreamCreateWithPriority"};
    DriverCall<PFN_cuStreamDestroy_v4000> streamDestroy{library, "cuStreamDestroy_v2"};
    DriverCall<PFN_cuStreamQuery_v2000> streamQuery{library, "cuStreamQuery"};

    DriverCall<PFN_cuLaunchKernel_v4000> launchKernel{library, "cuLaunchKernel"};
    DriverCall<PFN_cuLaunchCooperativeKernel_v9000> launchCooperativeKernel{library, "cuLaunchCooperativeKernel"};
    DriverCall<PFN_cuLaunchKernelEx_v11060> launchKernelEx{library, "cuLaunchKernelEx"};
    DriverCall<PFN_cuOccupancyMaxActiveBlocksPerMultiprocessor_v6050> maxActiveBlocks{
        library, "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
    DriverCall<PFN_cuOccupancyMaxActiveClusters_v11070> maxActiveClusters{library, "cuOccupancyMaxActiveClusters"};
};

} // namespace warpfit::live
