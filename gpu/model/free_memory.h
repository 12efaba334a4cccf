#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gridlens {

/// Memory that is about to be asked for. What is reserved but never written takes only addresses.
struct MemoryNeed {
    std::uint64_t reserved = 0, written = 0;

    MemoryNeed& operator+=(MemoryNeed more) { return *this = {reserved + more.reserved, written + more.written}; }
};

/// Throws `Problem::NotEnoughMemory`. Linux grants more than it has, and kills the program that uses it.
void require_memory(MemoryNeed need);

/// For a size that the user has chosen.
inline std::vector<std::byte> checked_bytes(std::uint64_t size, std::byte value = {}) {
    require_memory({size, size});
    std::vector<std::byte> bytes(size, value);
    return bytes;
}

}  // namespace gridlens
