#pragma once

#include <string>

#include "gpu/device/card.h"
#include "gpu/device/instrumenter.h"

namespace gridlens::device {

/// Instruments a kernel, assembles it, and links it with the compiled `probes`. Returns an image for `LoadedModule`.
///
/// The probes are far larger than most kernels, and the kernel changes at every edit. So the probes are compiled once
/// (`embedded_code.h`), and only the kernel goes through the driver's assembler here.
std::string link_with_probes(const Card& card, const Kernel& kernel, Probes which, std::string probes);

}  // namespace gridlens::device
