#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

bool is_from_triton(const Module& module);

/// Lets only the lowest of a warp's lanes store, where several would store the same value to the same shared address.
///
/// Triton does that on purpose, for example with a sum that every lane of the warp holds, and it is no race. Lanes
/// whose values differ still all store, and are found to race. A warp of Triton's never diverges, so all lanes can
/// compare.
void drop_repeated_stores(Function& function);

}  // namespace gridlens::ptx
