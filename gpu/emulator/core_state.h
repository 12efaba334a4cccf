#pragma once

#include "gpu/emulator/deferred_reads.h"
#include "gpu/emulator/request_costs.h"

namespace gridlens::emulator {

/// What all warps on one core share.
struct CoreState {
    RequestCosts costs;
    DeferredReads deferred_reads;
};

}  // namespace gridlens::emulator
