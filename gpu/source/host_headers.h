#pragma once

#include "gpu/expression/tokens.h"

namespace gridlens::source {

/// Whether the token is an `#include` of a well-known header that NVRTC cannot read. What a kernel needs from such a
/// header is built in, or comes from `compile::usual_names`. The less common ones count only if `counts_all`.
bool includes_host_header(const Token& token, bool counts_all);

}  // namespace gridlens::source
