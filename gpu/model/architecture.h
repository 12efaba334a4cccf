#pragma once

#include <span>
#include <string>

namespace gridlens {

/// The compute capability to compile for when there is neither an `--arch` option nor a card. The built-in times were
/// measured on this one.
constexpr int default_architecture = 90;

/// The resources that one streaming multiprocessor (SM) shares among its blocks.
struct SmLimits {
    int architecture = 0;  ///< 90 for compute capability 9.0.
    int threads = 0, registers = 0;
    int shared_bytes = 0;
    int reserved_shared_bytes = 0;  ///< What the driver takes for itself in each block.

    bool operator==(const SmLimits&) const = default;

    /// The most shared memory per block that a kernel can opt in to with `cudaFuncSetAttribute`.
    [[nodiscard]] int most_block_shared_bytes() const { return shared_bytes - reserved_shared_bytes; }
    /// The size of the largest block whose threads can each have `thread_registers` registers.
    [[nodiscard]] int most_block_threads(int thread_registers) const;
};

struct Architecture {
    SmLimits limits;
    const char* cards;  ///< Examples of cards with this architecture.
};

/// From the CUDA Programming Guide's table of compute capabilities, which the toolkit does not hold as data.
std::span<const Architecture> known_architectures();

/// Formats 86 as `8.6`.
std::string format_architecture(int architecture);

}  // namespace gridlens
