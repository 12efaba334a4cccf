#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace gridlens::platform {

std::size_t page_bytes();
/// All that the machine has.
std::uint64_t installed_memory();
/// How many more bytes this process can write before the system, or its container, runs out.
std::uint64_t free_memory();
/// How many more bytes it can reserve, whether or not it writes them.
std::uint64_t free_addresses();

/// Faulting in a large array 4 KiB at a time takes longer than filling it. Call this before it is first written.
void prefer_huge_pages(void* start, std::size_t bytes);
/// False on a system where that does nothing.
bool has_huge_pages();

/// Zeroed memory for a large array, on huge pages where the system has them. Throws `std::bad_alloc`.
std::shared_ptr<std::byte> map_pages(std::size_t bytes);

}  // namespace gridlens::platform
