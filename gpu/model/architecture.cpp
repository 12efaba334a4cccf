#include "gpu/model/architecture.h"

#include <array>

namespace gridlens {

std::span<const Architecture> known_architectures() {
    constexpr int kib = 1024;
    constexpr int registers = 64 * kib;
    static constexpr std::array<Architecture, 9> all{{
        {{61, 2048, registers, 96 * kib, 0}, "GTX 10"},
        {{70, 2048, registers, 96 * kib, 0}, "V100"},
        {{75, 1024, registers, 64 * kib, 0}, "RTX 20, T4"},
        {{80, 2048, registers, 164 * kib, kib}, "A100"},
        {{86, 1536, registers, 100 * kib, kib}, "RTX 30"},
        {{89, 1536, registers, 100 * kib, kib}, "RTX 40, L4"},
        {{90, 2048, registers, 228 * kib, kib}, "H100, H200"},
        {{100, 2048, registers, 228 * kib, kib}, "B200"},
        {{120, 1536, registers, 100 * kib, kib}, "RTX 50"},
    }};
    return all;
}

std::string format_architecture(int architecture) {
    return std::to_string(architecture / 10) + '.' + std::to_string(architecture % 10);
}

}  // namespace gridlens
