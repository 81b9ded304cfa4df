#include "widgets/glossary/glossary_entries.h"

namespace warpfit {
namespace {

std::vector<TermWords> basicTerms()
{
    return {
        {"thread", Text::meaning("term", "Thread"),
         // Translators: "spellings" are the words that link to a term, with | between them. The English ones always do.
         // Put ! before a longer word that holds one of them but means something else.
         Text::meaning("spellings", "thread|threadIdx"),
         Text("A thread runs your code once, on its own part of the data."),
         Text("A GPU runs many thousands of threads at the same time. They all run the same kernel. Each thread has a "
              "different number, threadIdx, and uses it to find its own element."),
         "int i = blockIdx.x * blockDim.x + threadIdx.x;\nc[i] = a[i] + b[i];"},
        {"block",
         Text::meaning("term", "Block"),
         Text::meaning("spellings", "block|thread block|blockIdx|blockDim"),
         Text("A block is a group of up to 1,024 threads that can work together."),
         Text(
             "You choose the size of a block when you launch a kernel. The GPU puts the whole block on one SM, and the "
             "block stays there until its last thread ends. Its threads can exchange data through shared memory."),
         "add<<<blocks, 256>>>(a, b, c);  // %1",
         {Text::meaning("code comment", "256 threads per block")}},
        {"register",
         Text::meaning("term", "Register"),
         Text::meaning("spellings", "register|regs|register file"),
         Text("A register holds one 32-bit value for one thread. It is the fastest memory of the GPU."),
         Text("The compiler keeps a thread's local variables in registers, and decides how many each thread needs. An "
              "SM "
              "has 65,536 registers for all its threads. So if each thread needs more, fewer blocks fit."),
         "nvcc -Xptxas -v add.cu  # %1",
         {Text::meaning("code comment", "prints \"Used 32 registers\"")}},
        {"warp", Text::meaning("term", "Warp"), Text::meaning("spellings", "warp"),
         Text("A warp is a group of 32 threads that run each instruction together."),
         Text("The GPU cuts every block into warps. A block of 80 threads needs 3 warps, and half of the last one is "
              "empty. So choose a block size that is a multiple of 32."),
         "int warp = threadIdx.x / warpSize;"},
        {"grid",
         Text::meaning("term", "Grid"),
         Text::meaning("spellings", "grid|gridDim"),
         Text("The grid is all the blocks of one kernel launch."),
         Text("A grid may have many more blocks than the GPU can hold at once. The other blocks wait until there is "
              "room. A grid with too few blocks leaves some SMs with nothing to do."),
         "int blocks = (n + 255) / 256;  // %1\nadd<<<blocks, 256>>>(a, b, c);",
         {Text::meaning("code comment", "enough for n elements")}},
        {"kernel", Text::meaning("term", "Kernel and launch"),
         Text::meaning("spellings", "kernel|launch|launches|__global__"),
         Text("A kernel is a function that runs on the GPU. To launch it is to ask the GPU to run it."),
         Text("A launch gives the size of the grid and the size of a block. The CPU goes on at once, and does not wait "
              "for the kernel to end. In Warpfit, each kernel has its own letter and colour."),
         "__global__ void add(float* a, float* b, float* c);\nadd<<<blocks, threads, sharedBytes, stream>>>(a, b, c);"},
        {"sm", Text::meaning("term", "SM (streaming multiprocessor)"),
         Text::meaning("spellings", "SM|streaming multiprocessor"),
         Text("An SM is one of the processors inside a GPU. Blocks run on SMs."),
         Text("An A100 has 108 SMs. One SM can hold several blocks at once. Each block takes some of its warp slots, "
              "registers and shared memory, and one block slot. When one of these four runs out, no more blocks fit."),
         "cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);"},
        {"shared-memory",
         Text::meaning("term", "Shared memory"),
         Text::meaning("spellings", "shared memory|shared-memory|smem|__shared__"),
         Text("Shared memory is a small, fast memory that all threads of one block can use."),
         Text("It lies inside the SM, and each block gets its own piece. So if each block asks for more, fewer blocks "
              "fit. The static part has its size written in the code. The dynamic part gets its size at the launch."),
         "__shared__ float tile[32][32];     // %1\nextern __shared__ float buffer[];  // %2",
         {Text::meaning("code comment", "static: 4 KiB"), Text::meaning("code comment", "dynamic")}},
        {"lane", Text::meaning("term", "Lane and divergence"),
         Text::meaning("spellings", "lane|divergence|divergent|diverge"),
         Text("A lane is the place of one thread in its warp, from 0 to 31."),
         Text("If the threads of a warp take different sides of an if, the warp runs both sides, one after the other. "
              "This is called divergence. On each side, the other lanes do nothing."),
         "int lane = threadIdx.x % 32;\nif (lane < 8) f(); else g();"},
    };
}

std::vector<TermWords> insideAnSmTerms()
{
    return {
        {"occupancy", Text::meaning("term", "Occupancy"), Text::meaning("spellings", "occupancy|theoretical occupancy"),
         Text("Occupancy tells how full an SM is: the warps on it, divided by the most that it can hold."),
         Text("With more warps, the SM has other work to do while some of them wait. So more occupancy helps a kernel "
              "that is limited by latency. Many fast kernels need far less than 100%."),
         "cudaOccupancyMaxActiveBlocksPerMultiprocessor(\n    &blocksPerSm, kernel, threads, sharedBytes);"},
        {"warp-slot", Text::meaning("term", "Warp slot"), Text::meaning("spellings", "warp slot|resident warp"),
         Text("A warp slot is the room for one warp on an SM."),
         Text("An SM of an A100 has 64 warp slots, which is 2,048 threads. A block of 256 threads takes 8 of them. A "
              "warp that has a slot is called resident, even while it waits.")},
        {"block-slot", Text::meaning("term", "Block slot"), Text::meaning("spellings", "block slot"),
         Text("A block slot is the room for one block on an SM, however small the block is."),
         Text("An SM of an A100 has 32 block slots. Blocks of 32 threads use up all of these while half of the warp "
              "slots are still free. Larger blocks solve this.")},
        {"cliff", Text::meaning("term", "Cliff"), Text::meaning("spellings", "cliff"),
         Text("A cliff is a value where a very small increase makes fewer blocks fit on an SM."),
         Text("Only whole blocks fit. On an A100, 8 blocks of 256 threads fit with 32 registers per thread, but only 6 "
              "fit with 33. The marks under the sliders show where the cliffs are.")},
        {"sub-partition", Text::meaning("term", "Sub-partition"), Text::meaning("spellings", "sub-partition"),
         Text("A sub-partition is one part of an SM. Most SMs have four."),
         Text("Each has its own warp scheduler, warp slots and registers. A warp must take all its registers from one "
              "sub-partition. So the registers that are left over in different sub-partitions cannot be added together "
              "for another warp.")},
        {"reserve", Text::meaning("term", "Reserved shared memory"), Text::meaning("spellings", "reserve|reserved"),
         Text("CUDA keeps 1 KiB of shared memory in each block for its own use."),
         Text("This happens from compute capability 8.0 on. A block that asks for 48 KiB really takes 49 KiB. Because "
              "of "
              "this, one block fewer may fit than you expect."),
         "cudaDeviceGetAttribute(&bytes,\n    cudaDevAttrReservedSharedMemoryPerBlock, 0);"},
        {"carve-out", Text::meaning("term", "Carve-out"), Text::meaning("spellings", "carve-out|carveout"),
         Text("The carve-out is the part of an SM's fast memory that is used as shared memory."),
         Text("The rest is the L1 cache. The driver chooses the size for each kernel, and you can give it a hint. A "
              "kernel that needs a larger carve-out may have to wait until the SM is empty."),
         "cudaFuncSetAttribute(kernel,\n    cudaFuncAttributePreferredSharedMemoryCarveout, 100);"},
        {"spill",
         Text::meaning("term", "Spill"),
         Text::meaning("spellings", "spill|spilled|spilling|__launch_bounds__"),
         Text("A spill is a variable that the compiler keeps in slower memory, because the thread has too few "
              "registers."),
         Text("You can tell the compiler to use fewer registers, so that more blocks fit. If this causes spills, the "
              "kernel may become slower. Measure both versions."),
         "__global__ void __launch_bounds__(256, 4) gemm();\n// %1",
         {Text::meaning("code comment", "4 blocks of 256 threads must fit on an SM")}},
        {"barrier", Text::meaning("term", "Barrier"), Text::meaning("spellings", "barrier|__syncthreads"),
         Text("A barrier is a line of code where each thread waits until its whole block has arrived."),
         Text("Use one between writing shared memory and reading what other threads wrote. While one block waits, the "
              "SM "
              "can run the warps of another block."),
         "tile[threadIdx.x] = a[i];\n__syncthreads();"},
        {"compute-capability",
         Text::meaning("term", "Compute capability"),
         Text::meaning("spellings", "compute capability|architecture"),
         Text("The compute capability is the version number of a GPU's design, such as 8.0."),
         Text("GPUs with the same number have the same limits in each SM. They may have different numbers of SMs."),
         "nvcc -arch=sm_80 add.cu  # %1",
         {Text::meaning("code comment", "for compute capability 8.0")}},
    };
}

std::vector<TermWords> wholeGpuTerms()
{
    return {
        {"wave", Text::meaning("term", "Wave"), Text::meaning("spellings", "wave"),
         Text("A wave is as many blocks as the whole GPU can hold at once."),
         Text("With 108 SMs and 3 blocks per SM, a wave is 324 blocks, and a grid of 648 blocks is 2 waves. The GPU "
              "does "
              "not wait for a whole wave to end: when one block ends, the next one takes its place.")},
        {"tail", Text::meaning("term", "Tail"), Text::meaning("spellings", "tail"),
         Text("The tail is a last wave that fills only a part of the GPU."),
         Text("If the blocks are limited by latency, the tail takes as long as a full wave. If they are limited by "
              "bandwidth or arithmetic, they run faster on an emptier GPU, and the tail is short.")},
        {"block-scheduler", Text::meaning("term", "Block scheduler"),
         Text::meaning("spellings", "block scheduler|placement"),
         Text("The block scheduler is the part of the GPU that chooses an SM for each block."),
         Text("It takes the waiting blocks in order. If the next block fits on no SM, the blocks behind it wait too, "
              "even if they are small enough.")},
        {"stream", Text::meaning("term", "Stream"), Text::meaning("spellings", "stream|non-blocking"),
         Text("A stream is a queue of kernels and copies that run one after another."),
         Text("Kernels in different streams may run at the same time, if the SMs have room for both. This saves time "
              "only if one uses a part of the GPU that the other leaves idle. A non-blocking stream does not wait for "
              "the default stream."),
         "cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);\ncopy<<<blocks, threads, 0, s>>>(from, to);"},
        {"default-stream",
         Text::meaning("term", "Default stream"),
         Text::meaning("spellings", "default stream"),
         Text("The default stream is the stream that a launch uses if it names none."),
         Text("Its work waits for the earlier work of all other streams, and their later work waits for it. Only "
              "non-blocking streams are free of this rule."),
         "add<<<blocks, threads>>>(a, b, c);  // %1",
         {Text::meaning("code comment", "no stream is named")}},
        {"priority", Text::meaning("term", "Priority"), Text::meaning("spellings", "priority|priorities"),
         Text("The priority of a stream decides whose waiting blocks get the next free room."),
         Text("A lower number goes first. Blocks that are already running are not stopped."),
         "cudaStreamCreateWithPriority(&s, cudaStreamNonBlocking, -1);"},
        {"connection", Text::meaning("term", "Connection (hardware queue)"),
         Text::meaning("spellings", "connection|hardware queue|CUDA_DEVICE_MAX_CONNECTIONS"),
         Text("A connection is one of the queues that carry the work of all streams to the GPU."),
         Text("There are 8, unless you ask for more. With more streams than that, some must share a connection. A "
              "kernel "
              "can then wait behind a kernel of another stream, even while the GPU is nearly empty."),
         "export CUDA_DEVICE_MAX_CONNECTIONS=32"},
        {"cluster", Text::meaning("term", "Cluster"), Text::meaning("spellings", "cluster|GPC"),
         Text("A cluster is a group of blocks that start together and can read each other's shared memory."),
         Text("Clusters need compute capability 9.0 or later. All blocks of a cluster must fit in one GPC, which is a "
              "group of neighbouring SMs. So some SMs may stay empty."),
         "__global__ void __cluster_dims__(4, 1, 1) gemm();"},
        {"utilization", Text::meaning("term", "GPU busy (utilization)"),
         Text::meaning("spellings", "GPU busy|utilization|nvidia-smi"),
         Text("GPU busy is the share of the time in which any kernel is running."),
         Text("This is the figure that nvidia-smi calls utilization. It does not tell how much of the GPU is used: one "
              "thread on one SM gives 100%."),
         "nvidia-smi --query-gpu=utilization.gpu --format=csv"},
        {"sms-active", Text::meaning("term", "SMs active"), Text::meaning("spellings", "SMs active|active SM"),
         Text("SMs active is the share of the time in which an SM holds a block, on average over all SMs."),
         Text("A low figure means that the grid is too small, the tail is long, or the GPU waits for the CPU.")},
        {"achieved-occupancy", Text::meaning("term", "Achieved occupancy"),
         Text::meaning("spellings", "achieved occupancy"),
         Text("Achieved occupancy is the average occupancy during a run."),
         Text("NVIDIA's profiler, Nsight Compute, counts an SM only while it holds a block. Warpfit also gives the "
              "figure over all SMs, in which an idle SM counts as 0%."),
         "ncu --section Occupancy ./program"},
    };
}

std::vector<TermWords> speedTerms()
{
    return {
        {"bound", Text::meaning("term", "Limited by (bound)"),
         Text::meaning("spellings", "limited by|bound|bottleneck"),
         Text("A kernel is limited by the thing that it runs out of first."),
         Text("For the blocks per SM, this is warp slots, block slots, registers or shared memory. For the time, it is "
              "the busiest part of the GPU: a kernel that is limited by DRAM is called memory-bound. If no part is "
              "busy, "
              "the limit is latency.")},
        {"latency", Text::meaning("term", "Latency"), Text::meaning("spellings", "latency|latencies|stall|stalled"),
         Text("Latency is the time from asking for a result until it arrives."),
         Text("An FMA takes a few cycles, and a load from DRAM takes hundreds. A warp that waits for a result is "
              "stalled. The SM hides this time by running other warps, if it has enough of them.")},
        {"bandwidth", Text::meaning("term", "Bandwidth"), Text::meaning("spellings", "bandwidth"),
         Text("Bandwidth is the number of bytes that a memory can move each second."),
         Text("All SMs share the bandwidth of DRAM and of the L2 cache. When it is all used, more blocks do not help: "
              "each block only gets a smaller share.")},
        {"dram", Text::meaning("term", "DRAM (global memory)"), Text::meaning("spellings", "DRAM|global memory|HBM"),
         Text("DRAM is the large main memory of the GPU. CUDA calls it global memory."),
         Text("Every thread can read and write it. It is the slowest memory of the GPU, so a fast kernel reads each "
              "byte "
              "from it as few times as possible."),
         "cudaMalloc(&a, n * sizeof(float));"},
        {"cache", Text::meaning("term", "Cache (L1 and L2)"),
         Text::meaning("spellings", "cache|L1|L2|L1 cache|L2 cache"),
         Text("A cache keeps a copy of data that was used lately, so that it is faster to read again."),
         Text(
             "Each SM has its own small L1 cache. All SMs share the larger L2 cache. Data that is in neither must come "
             "from DRAM.")},
        {"fma", Text::meaning("term", "FMA and FLOP"),
         Text::meaning("spellings", "FMA|FLOP|multiply-add|FP32|FP64|arithmetic unit"),
         Text("An FMA (fused multiply-add) is one instruction that computes a × b + c."),
         Text(
             "It counts as two FLOPs, or floating-point operations. The SM has FP32 units for float and FP64 units for "
             "double."),
         "sum = fmaf(a, b, sum);"},
        {"tensor-core", Text::meaning("term", "Tensor core"),
         Text::meaning("spellings", "tensor core|TF32|TF32 tensor|16-bit tensor|8-bit tensor"),
         Text("A tensor core is a unit in an SM that multiplies two small matrices in one instruction."),
         Text("It does the work of many FMAs at once. It is fastest with short number formats, of 16 or 8 bits."),
         "nvcuda::wmma::mma_sync(d, a, b, c);"},
        {"warp-scheduler", Text::meaning("term", "Warp scheduler"),
         Text::meaning("spellings", "scheduler|warp scheduler|issue slot|instruction issue"),
         Text("In each cycle, a warp scheduler picks one warp that is ready, and starts its next instruction."),
         Text("To start an instruction is called to issue it. Each sub-partition has one scheduler. If none of its "
              "warps "
              "is ready, the issue slot of that cycle stays empty.")},
        {"cycle", Text::meaning("term", "Cycle"), Text::meaning("spellings", "cycle"),
         Text("A cycle is one tick of the GPU's clock."),
         Text("At 1.4 GHz there are 1,400 cycles in one microsecond (µs)."), "long long start = clock64();"},
        {"work", Text::meaning("term", "Work per block"), Text::meaning("spellings", "work per block|block time"),
         Text("The work of a block is the arithmetic that it does and the bytes that it moves."),
         Text(
             "If you give the work, Warpfit predicts how long a block takes. A block is then slower when it must share "
             "the GPU. With a fixed block time, a block always takes the time that you type.")},
    };
}

std::vector<TermWords> hostTerms()
{
    return {
        {"host", Text::meaning("term", "Host and device"), Text::meaning("spellings", "host|device|CPU"),
         Text("The host is the CPU with its memory. The device is the GPU with its memory."),
         Text("The host program copies data to the device, launches kernels, and copies the results back. If it does "
              "this too slowly, the GPU has nothing to do."),
         "cudaMemcpy(onGpu, onCpu, bytes, cudaMemcpyHostToDevice);"},
        {"cpu-thread", Text::meaning("term", "CPU thread"), Text::meaning("spellings", "CPU thread|host thread"),
         Text("A CPU thread runs the host program, which gives work to the GPU."),
         Text("It is not one of a kernel's threads. A program may have several CPU threads, and each can launch "
              "kernels."),
         "std::thread second(launchMyKernels);"},
        {"synchronize",
         Text::meaning("term", "Synchronize"),
         Text::meaning("spellings", "synchronize|synchronization|sync"),
         Text("To synchronize is to make the CPU wait until the GPU has finished its work."),
         Text("The GPU is then idle until the CPU launches something new. So synchronize only when the CPU needs a "
              "result."),
         "cudaStreamSynchronize(s);  // %1\ncudaDeviceSynchronize();   // %2",
         {Text::meaning("code comment", "waits for one stream"),
          Text::meaning("code comment", "waits for all of them")}},
        {"copy-engine", Text::meaning("term", "Copy engine"), Text::meaning("spellings", "copy engine"),
         Text("A copy engine moves data between the host and the device, without using the SMs."),
         Text("A copy can run at the same time as a kernel, if they are in different streams and the copy uses pinned "
              "memory."),
         "cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, s);"},
        {"pinned", Text::meaning("term", "Pinned and pageable memory"),
         Text::meaning("spellings", "pinned|pageable|pinned memory"),
         Text("Pinned memory is host memory that stays in one place, so that the GPU can copy it directly."),
         Text("Ordinary memory, from malloc or new, is called pageable. The driver must first copy it to a pinned "
              "buffer. This is slower, and the CPU has to wait."),
         "cudaMallocHost(&data, bytes);"},
        {"event", Text::meaning("term", "Event"), Text::meaning("spellings", "event"),
         Text("An event is a mark in one stream that another stream can wait for."),
         Text("It puts the work of two streams in order, and the CPU does not have to wait."),
         "cudaEventRecord(done, first);\ncudaStreamWaitEvent(second, done);"},
        {"context",
         Text::meaning("term", "Context"),
         Text::meaning("spellings", "context|time slice"),
         Text("A context holds everything that one program has on the GPU: its memory, code and streams."),
         Text(
             "Normally all CPU threads of a program share one, the primary context. Kernels of different contexts take "
             "turns on the GPU. Each turn is called a time slice."),
         "cudaSetDevice(0);  // %1",
         {Text::meaning("code comment", "uses the primary context of GPU 0")}},
    };
}

std::vector<TermWords> sharingTerms()
{
    return {
        {"deadlock", Text::meaning("term", "Deadlock"), Text::meaning("spellings", "deadlock|persistent kernel"),
         Text("In a deadlock, blocks wait for other blocks that can never start."),
         Text("A block keeps its place on an SM while it waits. If the blocks that it waits for need that place, "
              "nothing "
              "moves again. This is a risk for persistent kernels, whose blocks stay on the GPU and talk to each "
              "other."),
         "atomicAdd(&arrived, 1);\nwhile (atomicAdd(&arrived, 0) < gridDim.x) {}"},
        {"cooperative", Text::meaning("term", "Cooperative launch"), Text::meaning("spellings", "cooperative"),
         Text("A cooperative launch starts all blocks of its grid at the same time."),
         Text("So its blocks can safely wait for each other. It waits until the whole grid fits, and CUDA refuses a "
              "grid "
              "that is larger than one wave."),
         "cudaLaunchCooperativeKernel(solve, blocks, threads, arguments);"},
        {"partition", Text::meaning("term", "Partition"), Text::meaning("spellings", "green context|MPS|MIG"),
         Text("A partition is a part of the GPU's SMs that some kernels are kept to."),
         Text("Green contexts divide the SMs within one program. An MPS share limits a whole program. Both still share "
              "the L2 cache and DRAM. A MIG slice has its own memory too, so Warpfit lists it as a GPU."),
         "cuDevSmResourceSplitByCount(&part, &count, &all, &rest, 0, 24);"},
        {"graph", Text::meaning("term", "Graph"), Text::meaning("spellings", "graph"),
         Text("A graph is a recorded list of launches that one call starts."),
         Text("The CPU then makes one call instead of many, and the gaps between the kernels are shorter. This matters "
              "where each kernel takes only a few microseconds."),
         "cudaGraphLaunch(graph, stream);"},
        {"dependent-launch",
         Text::meaning("term", "Dependent launch"),
         Text::meaning("spellings", "dependent launch"),
         Text("With dependent launch, a kernel's blocks get their places before the kernel ahead of it ends."),
         Text("They wait there for its results, and go on almost at once when it ends. It needs compute capability "
              "9.0."),
         "cudaTriggerProgrammaticLaunchCompletion();  // %1\ncudaGridDependencySynchronize();            // %2",
         {Text::meaning("code comment", "in the first kernel"), Text::meaning("code comment", "in the second")}},
        {"warpgroup", Text::meaning("term", "Warpgroup"), Text::meaning("spellings", "warpgroup|setmaxnreg"),
         Text("A warpgroup is four warps of one block, or 128 threads."),
         Text("With setmaxnreg, one warpgroup gives registers back and the others take them. The block never gets more "
              "than it had at its launch. A warpgroup that asks for too many waits for ever."),
         "asm volatile(\"setmaxnreg.inc.sync.aligned.u32 232;\");"},
    };
}

std::vector<TermWords> programTerms()
{
    return {
        {"scenario", Text::meaning("term", "Scenario"), Text::meaning("spellings", "scenario"),
         Text("A scenario is what you work on in Warpfit: one GPU and the kernels that run on it."),
         Text("You can save it as a small JSON file, and give that file to someone else."),
         R"({"gpu": "a100", "kernels": [{"threads": 256, "regs": 64}]})"},
        {"simulated", Text::meaning("term", "Simulated and measured"),
         Text::meaning("spellings", "simulated|simulation|predicted|measured|recording|probe"),
         Text("A simulated or predicted figure is computed by Warpfit. A measured figure comes from a real GPU."),
         Text("To measure, Warpfit runs a probe: a test kernel that takes the same room on an SM as yours. A recording "
              "is a saved measurement, which you can look at without a GPU.")},
        {"kib", Text::meaning("term", "KiB, MiB and GiB"), Text::meaning("spellings", "KiB|MiB|GiB"),
         Text("1 KiB is 1,024 bytes. 1 MiB is 1,024 KiB, and 1 GiB is 1,024 MiB."),
         Text("NVIDIA's documents write KB for the same size. A float takes 4 bytes, so 1 KiB holds 256 of them.")},
    };
}

} // namespace

std::vector<TopicWords> glossaryWords()
{
    return {{Text("Start here"), basicTerms()},       {Text("What fits on an SM"), insideAnSmTerms()},
            {Text("The whole GPU"), wholeGpuTerms()}, {Text("What makes a kernel slow"), speedTerms()},
            {Text("The CPU's side"), hostTerms()},    {Text("Sharing a GPU"), sharingTerms()},
            {Text("In Warpfit"), programTerms()}};
}

} // namespace warpfit
