#pragma once

#include <string>

#include "gpu/device/card.h"

namespace gridlens::device {

/// Assembles an instrumented kernel and joins it with `OwnCode::probes`. The result loads as PTX would.
std::string link_with_probes(const Card& card, std::string ptx, std::string probes);

}  // namespace gridlens::device
