#pragma once

#include <map>
#include <string>

namespace gridlens::record {

/// For each line of `text` that allocates, the pointer that it allocates into: `d_a` for
/// `cudaMalloc((void**)&d_a, bytes)`. The runtime gets only addresses, and findings read better with the user's names.
std::map<int, std::string> allocated_pointer_names(const std::string& text);

}  // namespace gridlens::record
