#pragma once

#include "gpu/model/scenario.h"

namespace gridlens::source {

constexpr std::size_t max_mebibytes = 8;
/// The depth of nesting that the C++ standard recommends every compiler to support.
constexpr int max_nesting = 256;

/// Throws for a text that is too long, or nested too deeply.
void require_within_limits(const Source& source);

}  // namespace gridlens::source
