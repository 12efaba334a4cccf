#pragma once

#include "gpu/device/experiment.h"
#include "gpu/device/loaded_module.h"

namespace gridlens::device {

/// Chases pointers through each space, with the kernels of `experiments.cu`.
ExperimentResults measure_latencies(Card& card, const LoadedModule& module, const std::stop_token& stop);

}  // namespace gridlens::device
