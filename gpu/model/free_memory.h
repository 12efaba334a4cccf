#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gridlens {

/// An amount of memory that is about to be allocated. Bytes that are reserved but never written take only address
/// space.
struct MemoryNeed {
    std::uint64_t reserved = 0, written = 0;

    MemoryNeed& operator+=(MemoryNeed more) { return *this = {reserved + more.reserved, written + more.written}; }
};

/// Throws `ErrorKind::NotEnoughMemory` if that much is not free. Waiting for an allocation to fail is not enough,
/// because Linux grants more memory than it has, and later kills the program that uses it.
void require_memory(MemoryNeed need);

/// Allocates after checking that the memory is free. Use it wherever the user chooses the size.
std::vector<std::byte> checked_bytes(std::uint64_t size, std::byte value = {});

}  // namespace gridlens
