#pragma once

#include <cstddef>
#include <functional>

namespace gridlens {

/// Calls `work` on this thread and, at the same time, on up to `helpers` others. When all have returned, it throws what
/// one of them threw. The other threads are kept for the next call, because starting one can take a millisecond.
void run_with_helpers(std::size_t helpers, const std::function<void()>& work);

}  // namespace gridlens
