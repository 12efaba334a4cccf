#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <functional>

namespace gridlens::test {

/// Times `work` after `warm_ups` untimed turns, and adds the median and the slowest to the mean that is always
/// reported. Returns the median, in milliseconds.
inline double sample(benchmark::State& state, const std::function<void()>& work, std::size_t warm_ups = 1) {
    for (std::size_t turn = 0; turn < warm_ups; ++turn) work();
    std::vector<double> milliseconds;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        work();
        milliseconds.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    if (milliseconds.empty()) return 0;
    std::ranges::sort(milliseconds);
    state.counters["slowest_ms"] = milliseconds.back();
    return state.counters["median_ms"] = milliseconds[milliseconds.size() / 2];
}

template <class... Arguments>
void add_sampled(const std::string& name, int samples, Arguments&&... arguments) {
    benchmark::RegisterBenchmark(name.c_str(), std::forward<Arguments>(arguments)...)
        ->Iterations(samples)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace gridlens::test
