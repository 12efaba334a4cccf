#pragma once

#include "gpu/device/experiment.h"
#include "gpu/device/loaded_module.h"

namespace gridlens::device {

/// `module` holds `experiments.cu`. Throws `Cancelled`.
ExperimentResults run_experiment(const std::shared_ptr<Card>& card, const LoadedModule& module, Experiment experiment,
                                 const std::stop_token& stop);

}  // namespace gridlens::device
