#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

/// Withdraws each `gap` that a right kernel of this kind leaves on purpose. The outcome must have a trace.
void drop_needless_gaps(Outcome& outcome);

}  // namespace gridlens
