#pragma once

#include <atomic>

namespace gridlens::stand_in {

/// Registered memory can lie anywhere in the heap. Once there is some, any buffer that the program reads from a file or
/// writes to one may be on a protected page.
inline std::atomic<bool> has_registered_memory{false};

}  // namespace gridlens::stand_in
