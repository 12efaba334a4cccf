#pragma once

#include <span>
#include <string>

namespace gridlens {

/// What one SM has to share among its blocks.
struct SmLimits {
    int architecture = 0;  ///< 90 for compute capability 9.0.
    int threads = 0, registers = 0;
    int shared_bytes = 0;
    int reserved_shared_bytes = 0;  ///< The driver's own, in each block.

    bool operator==(const SmLimits&) const = default;
};

struct Architecture {
    SmLimits limits;
    const char* cards;  ///< Some that have it.
};

/// From the CUDA Programming Guide's table of compute capabilities, which the toolkit does not hold as data.
std::span<const Architecture> known_architectures();

/// 86 as `8.6`.
std::string format_architecture(int architecture);

}  // namespace gridlens
