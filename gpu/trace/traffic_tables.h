#pragma once

#include "gpu/trace/engine.h"
#include "gpu/trace/traffic.h"

namespace gridlens {

/// The memory in which one run counts its traffic.
class TrafficTables {
public:
    /// Points `setup` and the buffers' regions at it.
    TrafficTables(Engine& engine, const Kernel& kernel, std::span<rules::Region> regions, rules::Setup& setup);

    /// `labels` name the regions.
    [[nodiscard]] Traffic read(const std::vector<KernelVariable>& labels) const;

private:
    const Kernel& kernel_;
    StoragePtr words_;
    std::vector<std::array<StoragePtr, 2>> sector_use_;
};

/// The same setup, with other `traffic_words` to count in.
rules::Setup counting_in(rules::u64* words, rules::Setup setup);

}  // namespace gridlens
