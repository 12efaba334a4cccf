#pragma once

#include <array>
#include <span>
#include <string>

#include "gpu/device/host_signals.h"
#include "gpu/lower/kernel.h"
#include "gpu/rules/state.h"

// Guards are the quick way to run a kernel on the card, for a launch that needs no trace. A probe is a call, and makes
// an access hundreds of times slower. A guard is a few instructions in line, which compare the address with the bounds
// of each region and translate it.
//
// Guards record nothing but which regions were stored to. They report no faults either: at the first access that fits
// no region, or at a trap, they give the launch up, and the caller runs it again with probes. So they may give up on a
// right kernel, as they do when a function uses its caller's local array, but they never let a wrong access through.
namespace gridlens::device {

/// The number of bits in `GuardResult::stored_regions`.
constexpr std::size_t most_guarded_regions = 32;

struct GuardedRegion {
    std::uint64_t base = 0;
    std::uint64_t data = 0;  ///< The real address. For a shared array, its offset in the block's shared memory.
    /// An access of 2^n bytes is inside if its offset is less than `offset_limits[n]`.
    std::array<std::uint64_t, 6> offset_limits{};
};

struct GuardResult {
    std::uint32_t has_given_up = 0;
    std::uint32_t stored_regions = 0;  ///< A bit for each of `GuardSetup::regions`.
    std::uint64_t last_host_poll_ns = 0;
};

/// The contents of the module's constant `gridlens_guard_setup`.
struct GuardSetup {
    GuardResult* result = nullptr;
    HostSignals* host = nullptr;
    std::uint32_t first_block = 0, slice_blocks = 0;  ///< As in `ProbeSetup`.
    /// The kernel's variables, then the buffers, then the shared arrays.
    std::array<GuardedRegion, most_guarded_regions> regions{};
};

/// Whether guards can run a launch with that setup. They know neither the heap nor `printf`, and cannot end threads
/// that wait for each other.
bool can_be_guarded(const Kernel& kernel, const rules::TraceSetup& setup);

/// `regions` are all of a run's, and `can_be_guarded` must hold for it.
GuardSetup guard_setup_for(std::span<const rules::Region> regions, const rules::TraceSetup& setup);

/// Prints a lowered kernel as a whole PTX module, with guards for launches that have so many buffers.
std::string with_bounds_guards(const Kernel& kernel, std::size_t buffers);

}  // namespace gridlens::device
