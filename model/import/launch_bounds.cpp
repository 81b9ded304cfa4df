#include "model/import/launch_bounds.h"

#include "model/scenario/kernel_label.h"

#include <algorithm>

namespace warpfit {
namespace {

bool hasBoundAsThreads(const Kernel& kernel)
{
    return kernel.maxThreads > 0 && kernel.estimated.contains("threads");
}

} // namespace

void settleOnLaunchBound(Kernel& kernel)
{
    if (kernel.maxThreads > 0 && (kernel.missing.erase("threads") > 0 || kernel.threadCount() > kernel.maxThreads)) {
        kernel.threads = {kernel.maxThreads};
        kernel.estimated.insert("threads");
    }
}

Kernel withoutBoundAsThreads(Kernel kernel)
{
    if (hasBoundAsThreads(kernel)) {
        kernel.threads = Kernel().threads;
        kernel.estimated.erase("threads");
        kernel.missing.insert("threads");
    }
    return kernel;
}

Text keptBoundsText(const std::vector<Kernel>& kernels)
{
    const auto first = std::ranges::find_if(kernels, hasBoundAsThreads);
    if (first == kernels.end())
        return {};
    const Text one = Text("Warning: the __launch_bounds__ of {} allow {} and CUDA refuses more, so it keeps that size.",
                          shortKernelName(first->name), plural(first->maxThreads, "{} thread", "{} threads"));
    const auto others = std::count_if(first + 1, kernels.end(), hasBoundAsThreads);
    return others == 0
               ? one
               : Text("{} {}", one,
                      plural(others, "{} other kernel keeps its bound.", "{} other kernels keep their bounds."));
}

} // namespace warpfit
