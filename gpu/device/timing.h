#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace gridlens {

enum class HostMemory { Pageable, Pinned };

/// The median of several samples, in microseconds. `low` and `high` are the quartiles.
struct Measurement {
    double median = 0, low = 0, high = 0;
    int samples = 0;

    bool operator==(const Measurement&) const = default;
};

/// Whether the difference is within the noise: both spreads, and the drift between one measurement and the next.
bool is_tie(const Measurement& one, const Measurement& other);

struct TransferTime {
    std::uint64_t bytes = 0;
    Measurement time;

    [[nodiscard]] double gigabytes_per_second() const {
        return bytes == 0 ? 0 : static_cast<double>(bytes) / time.median / 1e3;
    }
};

struct Timing {
    HostMemory memory{};
    TransferTime upload, download;
    Measurement kernel;

    [[nodiscard]] double transfer_microseconds() const { return upload.time.median + download.time.median; }
    [[nodiscard]] double transfer_share() const {
        return transfer_microseconds() / (transfer_microseconds() + kernel.median);
    }
};

/// Calls `sample`, which returns microseconds, 21 times. It stops after 250 ms if it has at least three samples. Throws
/// `Cancelled`.
Measurement measure(const std::function<double()>& sample, const std::stop_token& stop);

}  // namespace gridlens
