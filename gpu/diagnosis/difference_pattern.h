#pragma once

#include <functional>

#include "gpu/diagnosis/comparison.h"

namespace gridlens {

/// Whether the kernel's element with the first index equals the reference's element with the second.
using ElementsAgree = std::function<bool(std::int64_t, std::int64_t)>;

/// Sets the difference's `pattern` and `amount`. `wrong` lists the differing elements, ascending.
void find_pattern(Difference& difference, const std::vector<std::int64_t>& wrong, Dim3 shape, Dim3 block,
                  const ElementsAgree& agree);

}  // namespace gridlens
