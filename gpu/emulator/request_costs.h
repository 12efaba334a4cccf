#pragma once

#include <memory>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/rules/traffic.h"

namespace gridlens::emulator {

/// One core's cache of what requests cost. Most of a kernel's requests repeat a few address patterns, shifted by a
/// whole number of sectors, and such a shift does not change the cost.
class RequestCosts {
public:
    /// All that the cost depends on.
    struct Pattern {
        PerLane<std::int32_t> distances{};  ///< From the start of the first lane's sector.
        Mask lanes = 0;
        std::uint32_t info = 0;
        rules::MemorySpace space{};
    };
    struct Entry {
        Pattern pattern;
        rules::Counters cost{};
        rules::Sectors sectors{};  ///< As if the first lane's sector lay at `origin`.
    };

    static constexpr rules::u64 origin = rules::u64{1} << 32;

    const Entry& of(const Pattern& pattern) {
        std::uint32_t sum = pattern.lanes + pattern.info + pattern.space;
        for (std::uint32_t lane = 0; lane < warp_size; ++lane)
            sum += static_cast<std::uint32_t>(pattern.distances[lane]) * (2 * lane * lane + 1);
        std::unique_ptr<Entry>& entry = entries_[sum * 0x9e3779b1U >> (32 - entry_bits)];
        if (!entry || !is_same(entry->pattern, pattern)) compute_cost(pattern, entry);
        return *entry;
    }

private:
    static constexpr int entry_bits = 9;

    static bool is_same(const Pattern& one, const Pattern& other) {
        std::int32_t differences = 0;
        for (std::uint32_t lane = 0; lane < warp_size; ++lane)
            differences |= one.distances[lane] ^ other.distances[lane];
        return differences == 0 && one.lanes == other.lanes && one.info == other.info && one.space == other.space;
    }

    static void compute_cost(const Pattern& pattern, std::unique_ptr<Entry>& entry) {
        if (!entry) entry = std::make_unique<Entry>();
        PerLane<rules::u64> addresses;
        for (std::uint32_t lane = 0; lane < warp_size; ++lane) addresses[lane] = origin + pattern.distances[lane];
        entry->pattern = pattern;
        entry->sectors.pieces.count = entry->sectors.pieces.highest = 0;
        entry->cost = rules::cost_of(pattern.space, addresses.data(), pattern.lanes, {pattern.info}, entry->sectors);
    }

    std::array<std::unique_ptr<Entry>, 1U << entry_bits> entries_;
};

}  // namespace gridlens::emulator
