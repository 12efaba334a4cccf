#pragma once

#include <string>

#include "gpu/device/card.h"
#include "gpu/trace/kernel.h"

namespace gridlens::device {

/// Instruments a kernel, assembles it and joins it with `OwnCode::probes`. The result loads as PTX would.
std::string link_with_probes(const Card& card, const Kernel& kernel, std::string probes);

}  // namespace gridlens::device
