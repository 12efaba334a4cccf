#pragma once

#include "gpu/device/gpu_engine.h"
#include "gpu/device/timer.h"

namespace gridlens {

/// Everything that exists only while a card is open. It is kept out of `engines.h`, so that few files need the
/// toolkit's headers.
struct CardTools {
    CardTools(std::shared_ptr<device::Card> card, device::EmbeddedCode code)
        : engine(std::move(card), std::move(code)) {}

    device::GpuEngine engine;
    device::Timer timer{engine};
    std::optional<device::LoadedModule> experiments;  ///< Compiled when the first one is run.
};

}  // namespace gridlens
