#include "live/driver/driver.h"

#include "live/driver/operating_system.h"

#include <cstdlib>

namespace warpfit::live {
namespace {

GpuError explainResult(CUresult result, const Text& report)
{
    switch (result) {
    case CUDA_ERROR_NO_DEVICE:
        return {Text("The NVIDIA driver is installed, but it finds no GPU."),
                Text("Check nvidia-smi and CUDA_VISIBLE_DEVICES; on a cluster, ask for a GPU first.")};
    case CUDA_ERROR_STUB_LIBRARY:
        return {Text("The CUDA library that was found is the Toolkit's stub, not a driver."),
                Text("Take the \"stubs\" folder out of LD_LIBRARY_PATH.")};
    case CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
        return {Text("The NVIDIA driver is too old for this probe: {}.", report), Text("Update the driver.")};
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
        return {Text("The NVIDIA driver's library and its kernel module do not match: {}.", report),
                Text("Restart the machine after a driver update.")};
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
        return {Text("The NVIDIA driver was installed without its PTX compiler."),
                Text("Install libnvidia-ptxjitcompiler, which comes with the driver.")};
    case CUDA_ERROR_OUT_OF_MEMORY:
        return {Text("The GPU is out of memory: {}.", report),
                Text("Close the programs that nvidia-smi lists, or choose another GPU with --device.")};
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
        return {Text("Another process has the GPU to itself: {}.", report),
                Text("Wait for it, or choose another GPU with --device.")};
    case CUDA_ERROR_LAUNCH_TIMEOUT:
        return {Text("The display's watchdog stopped the probe."), Text("Shorten the blocks, or use another GPU.")};
    default:
        return {Text("The GPU failed: {}.", report), Text("Check it with nvidia-smi, and try again.")};
    }
}

} // namespace

DriverLibrary::DriverLibrary()
{
    const char* chosen = std::getenv("WARPFIT_CUDA_LIBRARY");
    const char* name = chosen && *chosen ? chosen : systemDriver();
    m_handle = openLibrary(name);
    if (!m_handle)
        throw GpuError{Text("No NVIDIA driver was found on this machine ({} does not load).", name),
                       Text("Install the driver, or run the probe on a machine that has a GPU.")};
}

void* DriverLibrary::find(const char* symbol) const
{
    return findSymbol(m_handle, symbol);
}

EnglishText DriverLibrary::describe(CUresult result) const
{
    const char* name = nullptr;
    const char* words = nullptr;
    DriverCall<PFN_cuGetErrorName_v6000>(*this, "cuGetErrorName").attempt(result, &name);
    DriverCall<PFN_cuGetErrorString_v6000>(*this, "cuGetErrorString").attempt(result, &words);
    return name && words ? Text("{} ({})", name, words) : Text("error {}", std::to_string(result));
}

void DriverLibrary::fail(const char* symbol, CUresult result) const
{
    throw explainResult(result,
                        find(symbol) ? Text("{} gave {}", symbol, describe(result)) : Text("it has no {}", symbol));
}

} // namespace warpfit::live
