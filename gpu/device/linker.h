#pragma once

#include <string>

#include "gpu/device/card.h"
#include "gpu/device/instrumenter.h"

namespace gridlens::device {

/// Instruments a kernel, assembles it and joins it with the probes' code. The result loads as PTX would.
std::string link_with_probes(const Card& card, const Kernel& kernel, Probes which, std::string probes);

}  // namespace gridlens::device
