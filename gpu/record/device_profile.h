#pragma once

#include "gpu/run/engine_status.h"

namespace gridlens::record {

/// The device that a program sees: the card, or with the CPU engine a modest one. Either has the architecture that
/// the program is compiled for.
class DeviceProfile {
public:
    DeviceProfile(const EngineStatus& status, const SmLimits& sm, std::size_t most_memory = SIZE_MAX);

    [[nodiscard]] const CardInfo& info() const { return info_; }
    /// `which` is a `cudaDeviceAttr`. Returns nothing for an unknown one.
    [[nodiscard]] std::optional<int> attribute(int which) const;

private:
    std::shared_ptr<device::Card> card_;
    CardInfo info_;
};

}  // namespace gridlens::record
