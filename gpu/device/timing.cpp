#include "gpu/device/timing.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "gpu/model/error.h"

namespace gridlens {

bool is_tie(const Measurement& one, const Measurement& other) {
    constexpr double drift = 0.03;
    const double noise = (one.high - one.low) + (other.high - other.low) + drift * std::min(one.median, other.median);
    return std::abs(one.median - other.median) <= noise;
}

Measurement measure(const std::function<double()>& sample, const std::stop_token& stop) {
    constexpr std::size_t fewest_samples = 3;
    constexpr std::size_t most_samples = 21;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(250);
    std::vector<double> samples;
    while (samples.size() < fewest_samples ||
           (samples.size() < most_samples && std::chrono::steady_clock::now() < deadline)) {
        throw_if_stopped(stop);
        samples.push_back(sample());
    }
    std::ranges::sort(samples);
    const std::size_t last = samples.size() - 1;
    return {(samples[last / 2] + samples[last - last / 2]) / 2, samples[last / 4], samples[last - last / 4],
            static_cast<int>(samples.size())};
}

}  // namespace gridlens
