#pragma once

#include <array>
#include <optional>

#include "gpu/compile/resources.h"
#include "gpu/model/architecture.h"
#include "gpu/model/launch.h"

namespace gridlens {

enum class SmResource { Warps, Blocks, Registers, SharedMemory, Barriers };
inline constexpr std::array sm_resources{SmResource::Warps, SmResource::Blocks, SmResource::Registers,
                                         SmResource::SharedMemory, SmResource::Barriers};

/// How many of a launch's blocks fit on one SM at once.
struct Occupancy {
    SmLimits sm;
    std::uint32_t blocks = 0;  ///< Zero if not even one fits.
    std::uint32_t block_threads = 0;
    /// For each `SmResource`, how many blocks that resource alone would allow. Empty if the kernel does not use it.
    std::array<std::optional<std::uint32_t>, sm_resources.size()> allowed{};
    std::uint32_t block_registers = 0, block_shared_bytes = 0;  ///< Rounded up as the SM hands them out.

    [[nodiscard]] std::uint32_t block_warps() const { return divide_rounding_up(block_threads, warp_size); }
    [[nodiscard]] std::uint32_t warps() const { return blocks * block_warps(); }
    [[nodiscard]] std::uint32_t most_warps() const { return sm.threads / warp_size; }
    [[nodiscard]] double share() const { return static_cast<double>(warps()) / most_warps(); }
    [[nodiscard]] bool is_limited_by(SmResource resource) const {
        return allowed[static_cast<int>(resource)] == blocks;
    }
    /// The first resource that limits the number of blocks.
    [[nodiscard]] SmResource limit() const;
};

/// Uses the toolkit's occupancy calculator. Returns nothing for an architecture that the calculator does not know.
std::optional<Occupancy> find_occupancy(const SmLimits& sm, const KernelResources& resources, const Launch& launch);

std::string_view name_of(SmResource resource);

}  // namespace gridlens
