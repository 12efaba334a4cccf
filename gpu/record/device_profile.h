#pragma once

#include "gpu/run/engine_status.h"

namespace gridlens::record {

/// The device that a program sees: the card, or with the CPU engine a modest one of compute capability 7.5.
class DeviceProfile {
public:
    explicit DeviceProfile(const EngineStatus& status, std::size_t most_memory = SIZE_MAX);

    [[nodiscard]] const CardInfo& info() const { return info_; }
    /// By its `cudaDeviceAttr`.
    [[nodiscard]] std::optional<int> attribute(int which) const;

private:
    std::shared_ptr<device::Card> card_;
    CardInfo info_;
};

}  // namespace gridlens::record
