#include "model/scenario/program.h"

#include "model/base/limits.h"
#include "model/scenario/kernel_json.h"

namespace warpfit {
namespace {

void listInto(const std::vector<HostStep>& steps, const ListedStep& shared, std::vector<ListedStep>& listing)
{
    constexpr std::int64_t tooMany = limits::hostSteps + 1;
    for (const HostStep& step : steps) {
        const int number = countOf(listing);
        listing.push_back({&step, shared.parent, shared.depth, shared.runs, shared.graph});
        const bool isGraph = step.kind == StepKind::Graph;
        const std::int64_t runs = std::min(tooMany, shared.runs * (isGraph ? 1 : std::min(tooMany, step.repeats)));
        listInto(step.steps, {nullptr, number, shared.depth + 1, runs, isGraph ? number : shared.graph}, listing);
    }
}

/// Appends the step's run, and returns the number of the step after it and all that it holds.
int unrollInto(const std::vector<ListedStep>& listing, int number, std::vector<int>& order)
{
    const HostStep& step = *listing[number].step;
    const std::size_t first = order.size();
    if (step.kind != StepKind::Repeat && listing[number].runs > 0)
        order.push_back(number);
    int next = number + 1;
    for (std::size_t child = 0; child < step.steps.size(); ++child)
        next = unrollInto(listing, next, order);
    const std::size_t length = order.size() - first;
    for (std::int64_t round = 1; length > 0 && round < step.repeats; ++round) {
        for (std::size_t i = 0; i < length; ++i)
            order.push_back(order[first + i]);
    }
    return next;
}

} // namespace

std::vector<ListedStep> listSteps(const HostThread& thread)
{
    std::vector<ListedStep> listing;
    listInto(thread.steps, {}, listing);
    return listing;
}

std::vector<int> unrollSteps(const std::vector<ListedStep>& listing)
{
    std::vector<int> order;
    for (int number = 0; number < countOf(listing);)
        number = unrollInto(listing, number, order);
    return order;
}

std::vector<int> unrollStep(const std::vector<ListedStep>& listing, int number)
{
    std::vector<int> order;
    unrollInto(listing, number, order);
    return order;
}

std::string stepPlace(int thread, const std::vector<ListedStep>& listing, int step)
{
    const int parent = listing[step].parent;
    const std::string outer = parent < 0 ? "host[" + std::to_string(thread) + "]" : stepPlace(thread, listing, parent);
    const bool inGraph = parent >= 0 && listing[parent].step->kind == StepKind::Graph;
    // The first of its siblings is listed straight after their parent.
    return outer + (inGraph ? ".graph[" : ".steps[") + std::to_string(listing[step].step - listing[parent + 1].step) +
           "]";
}

std::map<std::string, int> kernelsByName(const Scenario& scenario)
{
    std::map<std::string, int> kernels;
    for (int index = 0; index < countOf(scenario.kernels); ++index) {
        if (const auto [entry, isNew] = kernels.try_emplace(scenario.kernels[index].name, index); !isNew)
            entry->second = -1;
    }
    return kernels;
}

std::optional<Error> kernelNameError(const std::string& name, const std::map<std::string, int>& kernels)
{
    const auto found = kernels.find(name);
    if (found != kernels.end() && found->second >= 0)
        return std::nullopt;
    if (found != kernels.end())
        return Error{"", Text("Several kernels are named \"{}\".", shortened(name)), Text("Give each its own name.")};
    std::vector<std::string> names;
    names.reserve(kernels.size());
    for (const auto& kernel : kernels)
        names.push_back(kernel.first);
    return Error{"", Text("No kernel is named \"{}\".", shortened(name)),
                 Text("Did you mean \"{}\"?", shortened(nearestWord(name, names)))};
}

int streamOfStep(const HostStep& step, const Kernel* kernel)
{
    return step.stream.value_or(kernel != nullptr ? kernel->stream : 0);
}

Result<void> checkHostProgram(const Scenario& scenario)
{
    if (countOf(scenario.host) > limits::hostThreads)
        return failure({"host", Text("This is over the limit of {} threads.", limits::hostThreads),
                        Text("Use fewer threads."), ErrorCode::OverLimit});
    const std::map<std::string, int> kernels = kernelsByName(scenario);
    std::set<std::string> contexts;
    std::int64_t steps = 0;
    for (int thread = 0; thread < countOf(scenario.host); ++thread) {
        contexts.insert(scenario.host[thread].context);
        const std::vector<ListedStep> listing = listSteps(scenario.host[thread]);
        for (int number = 0; number < countOf(listing); ++number) {
            const HostStep& step = *listing[number].step;
            steps += step.kind == StepKind::Repeat ? 0 : listing[number].runs;
            if (step.kind == StepKind::Push)
                contexts.insert(step.name);
            std::optional<Error> error =
                step.kind == StepKind::Launch ? kernelNameError(step.name, kernels) : std::nullopt;
            if (steps > limits::hostSteps)
                error = {"", Text("With its repeats, the program is over the limit of {} steps.", limits::hostSteps),
                         Text("Repeat less often; a few rounds show the same pattern."), ErrorCode::OverLimit};
            if (error)
                return failure(error->within(stepPlace(thread, listing, number)));
        }
    }
    if (countOf(contexts) > limits::contexts)
        return failure({"host", Text("{} contexts are over the limit of {}.", contexts.size(), limits::contexts),
                        Text("Let threads share a context."), ErrorCode::OverLimit});
    return {};
}

Result<void> checkGraphs(const Scenario& scenario)
{
    for (int thread = 0; thread < countOf(scenario.host); ++thread) {
        const std::vector<ListedStep> listing = listSteps(scenario.host[thread]);
        for (int number = 0; number < countOf(listing); ++number) {
            const HostStep& step = *listing[number].step;
            const bool isCaptured = step.kind == StepKind::Launch || step.kind == StepKind::Record ||
                                    step.kind == StepKind::Wait || step.kind == StepKind::Repeat ||
                                    (step.kind == StepKind::Copy && step.pinned);
            if (listing[number].graph >= 0 && !isCaptured)
                return failure({stepPlace(thread, listing, number),
                                Text("A graph cannot hold this step: {}.", stepText(step)),
                                Text("Move it out. A graph holds launches, pinned copies, events and repeats.")});
        }
    }
    return {};
}

Text threadText(const Scenario& scenario, int thread)
{
    const std::string& name = scenario.host[thread].name;
    return name.empty() ? Text::meaning("on the CPU", "Thread {}", thread + 1) : Text::verbatim(shortened(name));
}

Text contextText(const std::string& name)
{
    return name == primaryContext ? Text("the primary context") : Text("context \"{}\"", shortened(name));
}

Text stepText(const HostStep& step)
{
    const Text stream = streamText(streamOfStep(step));
    const std::string name = shortened(step.name);
    switch (step.kind) {
    case StepKind::Launch:
        return step.stream ? Text("Launch {} in {}", name, stream) : Text("Launch {}", name);
    case StepKind::Copy:
        return Text(step.toDevice ? phrase("Copy {} in, {}, {}") : phrase("Copy {} out, {}, {}"),
                    formatRoundedBytes(step.bytes), step.pinned ? Text("pinned") : Text("pageable"), stream);
    case StepKind::Cpu:
        return Text("CPU work, {}", formatDuration(step.cpuNs));
    case StepKind::Sync:
        return step.stream ? Text("Synchronize {}", stream) : Text("Synchronize the device");
    case StepKind::Record:
        return Text("Record \"{}\" in {}", name, stream);
    case StepKind::Wait:
        return Text("Wait for \"{}\" in {}", name, stream);
    case StepKind::Init:
        return Text("Start up: cudaFree(0)");
    case StepKind::Push:
        return Text("Push {}", contextText(step.name));
    case StepKind::Pop:
        return Text("Pop the context");
    case StepKind::Destroy:
        return Text("Destroy {}", contextText(step.name));
    case StepKind::Graph:
        return Text("Launch a graph");
    case StepKind::Repeat:
        break;
    }
    return plural(step.repeats, "Repeat {} time", "Repeat {} times");
}

const char* cudaCallOf(const HostStep& step)
{
    switch (step.kind) {
    case StepKind::Launch:
        return "cudaLaunchKernel";
    case StepKind::Copy:
        return "cudaMemcpyAsync";
    case StepKind::Sync:
        return step.stream ? "cudaStreamSynchronize" : "cudaDeviceSynchronize";
    case StepKind::Record:
        return "cudaEventRecord";
    case StepKind::Wait:
        return "cudaStreamWaitEvent";
    case StepKind::Init:
        return "cudaFree(0)";
    case StepKind::Push:
        return "cuCtxPushCurrent";
    case StepKind::Pop:
        return "cuCtxPopCurrent";
    case StepKind::Destroy:
        return step.name == primaryContext ? "cuDevicePrimaryCtxReset" : "cuCtxDestroy";
    case StepKind::Graph:
        return "cudaGraphLaunch";
    case StepKind::Cpu:
    case StepKind::Repeat:
        break;
    }
    return "";
}

} // namespace warpfit
