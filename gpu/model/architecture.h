#pragma once

#include <span>
#include <string>

namespace gridlens {

/// What is compiled for where neither `--arch` nor a card says. It is that of the built-in times.
constexpr int default_architecture = 90;

/// What one SM has to share among its blocks.
struct SmLimits {
    int architecture = 0;  ///< 90 for compute capability 9.0.
    int threads = 0, registers = 0;
    int shared_bytes = 0;
    int reserved_shared_bytes = 0;  ///< The driver's own, in each block.

    bool operator==(const SmLimits&) const = default;

    /// The most that a kernel can opt in to, with `cudaFuncSetAttribute`.
    [[nodiscard]] int most_block_shared_bytes() const { return shared_bytes - reserved_shared_bytes; }
    /// The largest block whose threads can have that many registers each.
    [[nodiscard]] int most_block_threads(int thread_registers) const;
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
