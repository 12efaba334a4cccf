#pragma once

#include "gpu/compile/resources.h"
#include "gpu/trace/traffic.h"

namespace gridlens {

enum class HintKind { Uncoalesced, BankConflict, PartialWarp, IdleBlocks, Spill };

/// Something that is correct, but slower than it could be.
struct Hint {
    HintKind kind{};
    /// Depending on `kind`: sectors, wavefronts, unused lanes per block, idle blocks or spilled bytes.
    std::uint64_t count = 0;
    AccessTraffic access{};  ///< For `Uncoalesced` and `BankConflict`.
};

std::string_view name_of(HintKind kind);

/// Returns the hint that an access's traffic calls for, if any.
std::optional<HintKind> hint_for(const AccessTraffic& access);

/// Hints about the launch's shape come first. `traffic` and `resources` may be null.
std::vector<Hint> find_hints(const Trace& trace, const Traffic* traffic, const KernelResources* resources);

}  // namespace gridlens
