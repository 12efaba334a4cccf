#pragma once

#include <cstddef>
#include <string>

#include "gpu/model/architecture.h"

namespace gridlens {

struct CardInfo {
    std::string name;
    int architecture = 0;    ///< 90 for compute capability 9.0.
    int driver_version = 0;  ///< The newest CUDA that the driver runs: 13000 for 13.0.
    int multiprocessors = 0;
    std::size_t memory_bytes = 0, cache_bytes = 0;
    SmLimits sm;
    bool drives_display = false;  ///< The driver then kills any kernel that takes more than a few seconds.
};

}  // namespace gridlens
