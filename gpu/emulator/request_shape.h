#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/trace/owner_runs.h"

namespace gridlens::emulator {

/// Where a request's lanes lie relative to its first, and all that follows from that alone.
///
/// An instruction nearly always makes requests of one shape, at another address each time. So each core remembers the
/// latest shape of each instruction. A request then only has to be compared with it.
class RequestShape {
public:
    /// The lanes that access one address.
    struct SharedAddress {
        std::int32_t distance;
        std::uint32_t lowest_lane, highest_lane, lanes;
    };

    /// Whether a request has this shape. `bases` holds the lanes' addresses without the instruction's constant offset.
    [[nodiscard]] bool fits(const std::uint64_t* bases, Mask lanes, rules::AccessInfo access) const {
        const std::uint64_t start = bases[std::countr_zero(lanes)];
        // The loops have no branches, so that they vectorise.
        std::uint64_t differences = 0;
        for (std::uint32_t lane = 0; lane < warp_size; ++lane)
            differences |= ((bases[lane] - start) & kept_bits_[lane]) ^ wide_distances[lane];
        return differences == 0 && lanes == mask && access.bits == info.bits;
    }

    /// Takes the shape of a request that does not fit.
    void take(const std::uint64_t* bases, Mask lanes, rules::AccessInfo access) {
        mask = lanes;
        info = access;
        measure(bases, bases[std::countr_zero(lanes)]);
    }

    void note_repeat() {
        if (!has_come_twice_) find_shared_addresses();
    }

    /// The cost of such a request, which `compute` is asked for only once for each place in a sector.
    template <class Compute>
    const rules::Counters& cost(rules::MemorySpace space, std::uint32_t in_sector, const Compute& compute) {
        if (std::exchange(space_, space) != space) known_costs_ = 0;
        if ((known_costs_ >> in_sector & 1) == 0) costs_[in_sector] = compute();
        known_costs_ |= 1U << in_sector;
        return costs_[in_sector];
    }

    Mask mask = 0;
    rules::AccessInfo info{};
    bool is_usable = false;  ///< False if the lanes are too far apart, or are not all aligned if the first is.
    PerLane<std::int32_t> distances{};  ///< In bytes from the first active lane's address. Zero for inactive lanes.
    alignas(64) PerLane<std::uint64_t> wide_distances{};
    std::int32_t lowest = 0, highest = 0;
    /// The halves of the warp in which each lane's bytes follow directly on those of the lane before.
    Mask halves_in_a_row = 0;
    bool is_one_row = false;  ///< The same for the whole warp.
    Mask halves_at_one_address = 0;
    /// The distinct addresses, if the shape has come twice and some of its lanes share one. Otherwise empty.
    std::vector<SharedAddress> shared_addresses;

private:
    void measure(const std::uint64_t* bases, std::uint64_t start) {
        constexpr std::uint64_t farthest = 1 << 30;
        std::uint64_t spread = 0;
        std::uint64_t low_bits = 0;
        for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
            kept_bits_[lane] = 0 - static_cast<std::uint64_t>((mask & lane_bits[lane]) != 0);
            const std::uint64_t distance = wide_distances[lane] = (bases[lane] - start) & kept_bits_[lane];
            spread |= distance + farthest;
            low_bits |= distance;
            distances[lane] = static_cast<std::int32_t>(distance);
        }
        is_usable = spread < 2 * farthest && (low_bits & (info.bytes() - 1)) == 0;
        std::int32_t least = 0;
        std::int32_t most = 0;
        for (const std::int32_t distance : distances) {
            least = std::min(least, distance);
            most = std::max(most, distance);
        }
        lowest = least;
        highest = most;
        constexpr std::uint32_t half = warp_size / 2;
        static_assert(half == OwnerRuns::run_length);
        const auto in_step_with = [&](std::uint32_t first, std::uint32_t stride) {
            const std::uint32_t origin = distances[first] - first * stride;
            return mask & lanes_where([&](std::uint32_t lane) {
                       return static_cast<std::uint32_t>(distances[lane]) == origin + lane * stride;
                   });
        };
        const auto halves_with = [&](std::uint32_t stride) {
            return (std::countr_one(in_step_with(0, stride)) >= int{half} ? all_lanes >> half : 0) |
                   (std::countl_one(in_step_with(half, stride)) >= int{half} ? all_lanes << half : 0);
        };
        halves_in_a_row = halves_with(info.bytes());
        halves_at_one_address = halves_in_a_row == all_lanes ? 0 : halves_with(0);
        is_one_row = halves_in_a_row == all_lanes && std::cmp_equal(distances[half], half * info.bytes());

        has_come_twice_ = false;
        shared_addresses.clear();
        known_costs_ = 0;
    }

    void find_shared_addresses() {
        has_come_twice_ = true;
        for (Mask rest = is_one_row ? 0 : mask; rest != 0;) {
            const std::uint32_t first = std::countr_zero(rest);
            const Mask alike =
                rest & lanes_where([&](std::uint32_t lane) { return distances[lane] == distances[first]; });
            shared_addresses.push_back({distances[first], first, warp_size - 1 - std::countl_zero(alike),
                                        static_cast<std::uint32_t>(std::popcount(alike))});
            rest &= ~alike;
        }
        if (std::ssize(shared_addresses) == std::popcount(mask)) shared_addresses.clear();
    }

    alignas(64) PerLane<std::uint64_t> kept_bits_{};  ///< All ones for an active lane.
    bool has_come_twice_ = false;
    rules::MemorySpace space_{};
    std::uint32_t known_costs_ = 0;  ///< A bit for each of `costs_`.
    std::array<rules::Counters, rules::sector_bytes> costs_{};
};

}  // namespace gridlens::emulator
