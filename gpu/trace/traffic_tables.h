#pragma once

#include "gpu/trace/engine.h"
#include "gpu/trace/traffic.h"

namespace gridlens {

/// The memory in which one run counts its traffic.
class TrafficTables {
public:
    /// Allocates the tables, and points `setup` and the buffers' regions at them.
    TrafficTables(Engine& engine, const Kernel& kernel, std::span<rules::Region> regions, rules::TraceSetup& setup,
                  bool maps_sectors);

    /// `labels` name the regions.
    [[nodiscard]] Traffic read(const std::vector<KernelVariable>& labels) const;

private:
    const Kernel& kernel_;
    StoragePtr words_;
    std::vector<std::array<StoragePtr, 2>> sector_use_;
};

/// A copy of `setup` that counts traffic in `words`, an array of `traffic_words` words, instead of in its own tables.
rules::TraceSetup counting_in(rules::u64* words, rules::TraceSetup setup);

}  // namespace gridlens
