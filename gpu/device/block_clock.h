#pragma once

#include <span>
#include <string>

#include "gpu/analysis/schedule.h"

namespace gridlens::device {

/// A `.const` variable of the rewritten module, which must be given the address of a zeroed `BlockStamp` per block.
constexpr const char* block_log_variable = "gridlens_block_log";

struct BlockStamp {
    std::uint64_t start, end;  ///< Of its first thread and its last warp, in nanoseconds of the card's global timer.
    std::uint64_t sm;
};

/// The compiler's own PTX, in which each block also notes when it starts and ends. No access is touched.
std::string with_block_clock(const std::string& ptx, const std::string& entry);

Schedule read_stamps(std::span<const BlockStamp> stamps, std::uint32_t sms);

}  // namespace gridlens::device
