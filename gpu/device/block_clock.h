#pragma once

#include <span>
#include <string>

#include "gpu/device/schedule.h"

namespace gridlens::device {

/// A `.const` variable of the rewritten module. Before a launch, it must be set to the address of a zeroed array with a
/// `BlockStamp` for each block.
constexpr const char* block_log_variable = "gridlens_block_log";

struct BlockStamp {
    /// When its first thread began and its last warp ended, in nanoseconds of the card's global timer.
    std::uint64_t start, end;
    std::uint64_t sm;
};

/// Adds code to the compiler's PTX by which each block records its SM and its start and end times. The kernel's
/// accesses get no probes, so the schedule stays close to the real one.
std::string with_block_clock(const std::string& ptx, const std::string& entry);

Schedule read_stamps(std::span<const BlockStamp> stamps, std::uint32_t sms);

}  // namespace gridlens::device
