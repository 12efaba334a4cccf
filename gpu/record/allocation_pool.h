#pragma once

#include "gpu/record/footprint.h"
#include "gpu/record/runtime.h"
#include "gpu/rules/pieces.h"

namespace gridlens::record {

/// Many allocations as one buffer of a launch, such as the nodes of a tree. `gpu/rules/pieces.h` has the layout.
class AllocationPool {
public:
    /// No allocation is ever placed there. The pieces keep their own addresses, so a kernel never sees this one.
    static constexpr Address address = protocol::highest_address - (Word{1} << 38);

    /// Each allocation comes with its state before the launch.
    explicit AllocationPool(std::vector<std::pair<Allocation*, Snapshot>> members);

    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    /// Gives each allocation what the launch has changed in it.
    void write_back(HostProgram& program, const BufferTrace& result) const;
    /// The footprints in the allocations that make up a footprint in the pool.
    [[nodiscard]] std::vector<Footprint> split(const Footprint& whole) const;

private:
    std::vector<std::pair<Allocation*, Snapshot>> members_;  ///< By address.
    std::vector<rules::Piece> pieces_;
    Snapshot snapshot_;
};

}  // namespace gridlens::record
