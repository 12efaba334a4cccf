#pragma once

#include <atomic>
#include <cstddef>

namespace gridlens::stand_in {

/// Registered memory can lie anywhere in the heap. Once there is some, any buffer that the program reads from a file or
/// writes to one may be on a protected page.
inline std::atomic<bool> has_registered_memory{false};

/// Raises the fault that a host access to these bytes would raise.
void touch_pages(const void* start, std::size_t bytes, bool writes);

}  // namespace gridlens::stand_in
