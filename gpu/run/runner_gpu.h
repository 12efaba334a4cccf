#pragma once

#include "gpu/device/timer.h"
#include "gpu/run/runner.h"

// Apart from `runner.h`, so that its users need none of the toolkit's headers.
namespace gridlens {

struct Runner::Gpu {
    Gpu(std::shared_ptr<device::Card> card, device::OwnCode code) : engine(std::move(card), std::move(code)) {}

    device::GpuEngine engine;
    device::Timer timer{engine};
    std::optional<device::LoadedModule> experiments;
};

}  // namespace gridlens
