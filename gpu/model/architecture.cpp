#include "gpu/model/architecture.h"

#include <algorithm>
#include <array>

#include "gpu/model/launch.h"

namespace gridlens {

std::span<const Architecture> known_architectures() {
    constexpr int kib = 1024;
    constexpr int registers = 64 * kib;
    static constexpr std::array<Architecture, 13> all{{
        {{61, 2048, registers, 96 * kib, 0}, "GTX 10"},
        {{70, 2048, registers, 96 * kib, 0}, "V100"},
        {{75, 1024, registers, 64 * kib, 0}, "RTX 20, T4"},
        {{80, 2048, registers, 164 * kib, kib}, "A100"},
        {{86, 1536, registers, 100 * kib, kib}, "RTX 30"},
        {{87, 1536, registers, 164 * kib, kib}, "Jetson Orin"},
        {{89, 1536, registers, 100 * kib, kib}, "RTX 40, L4"},
        {{90, 2048, registers, 228 * kib, kib}, "H100, H200"},
        {{100, 2048, registers, 228 * kib, kib}, "B200"},
        {{103, 2048, registers, 228 * kib, kib}, "B300"},
        {{110, 1536, registers, 228 * kib, kib}, "Jetson Thor"},
        {{120, 1536, registers, 100 * kib, kib}, "RTX 50"},
        {{121, 1536, registers, 100 * kib, kib}, "DGX Spark"},
    }};
    return all;
}

int SmLimits::most_block_threads(int thread_registers) const {
    // Registers are allocated in multiples of eight per thread, and each quarter of an SM holds whole warps.
    return std::min(registers / round_up(std::max(thread_registers, 1), 8) / 128 * 128, max_block_threads);
}

std::string format_architecture(int architecture) {
    return std::to_string(architecture / 10) + '.' + std::to_string(architecture % 10);
}

}  // namespace gridlens
