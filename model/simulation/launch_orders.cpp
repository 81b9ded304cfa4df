#include "model/simulation/launch_orders.h"

#include "model/scenario/kernel_label.h"

#include <numeric>

namespace warpfit {
namespace {

std::vector<int> kernelsInOrder(const Scenario& scenario)
{
    std::vector<int> order(scenario.kernels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) { return scenario.kernels[index].launchNs; });
    return order;
}

/// Also gives each stream's first kernel.
Scenario launchedInOrder(const Scenario& scenario, const std::vector<int>& streams, std::vector<Text>& names)
{
    constexpr Nanoseconds apartNs = 1000;
    const std::vector<int> kernels = kernelsInOrder(scenario);
    Scenario changed = scenario;
    Nanoseconds launchNs = 0;
    for (const int stream : streams) {
        launchNs += apartNs;
        for (const Nanoseconds firstNs = launchNs; const int index : kernels) {
            Kernel& kernel = changed.kernels[index];
            if (kernel.stream == stream && launchNs == firstNs)
                names.push_back(Text::verbatim(kernelLabel(kernel.name, 32)));
            if (kernel.stream == stream)
                kernel.launchNs = launchNs++;
        }
    }
    return changed;
}

} // namespace

std::vector<int> streamsInOrder(const Scenario& scenario)
{
    std::vector<int> streams;
    std::set<int> seen;
    for (const int index : kernelsInOrder(scenario)) {
        if (seen.insert(scenario.kernels[index].stream).second)
            streams.push_back(scenario.kernels[index].stream);
    }
    return streams;
}

std::vector<std::vector<int>> streamOrders(const std::vector<int>& streams, int mostToPermute)
{
    std::vector<std::vector<int>> orders;
    if (countOf(streams) <= mostToPermute) {
        std::vector<int> order = streams;
        do {
            orders.push_back(order);
            std::ranges::next_permutation(order);
        } while (order != streams);
        return orders;
    }
    for (const int stream : streams) {
        for (const bool toFront : {true, false}) {
            std::vector<int>& order = orders.emplace_back(streams);
            std::erase(order, stream);
            order.insert(toFront ? order.begin() : order.end(), stream);
        }
    }
    return orders;
}

Text OrderTrial::scopeText() const
{
    if (orders < 2)
        return Text("in this launch order");
    if (!triedAll)
        return Text("in any of the {} launch orders that were tried, with each stream first and last", orders);
    return Text(orders == 2 ? phrase("in either launch order") : phrase("in any of the {} launch orders"), orders);
}

Result<OrderTrial> tryLaunchOrders(const Scenario& scenario, const std::stop_token& stop)
{
    return catchError([&] {
        OrderTrial trial{.deadlock = orThrow(simulate(scenario, {.stop = stop})).stall};
        const std::vector<int> streams = streamsInOrder(scenario);
        if (trial.deadlock || !scenario.host.empty() || streams.size() < 2)
            return trial;
        trial.triedAll = countOf(streams) <= mostStreamsInEveryOrder;
        for (const std::vector<int>& order : streamOrders(streams, mostStreamsInEveryOrder)) {
            std::vector<Text> names;
            ++trial.orders;
            trial.deadlock = orThrow(simulate(launchedInOrder(scenario, order, names), {.stop = stop})).stall;
            if (trial.deadlock) {
                trial.order = joinedText(names, phrase("{} → {}"));
                break;
            }
        }
        return trial;
    });
}

} // namespace warpfit
