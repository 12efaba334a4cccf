#pragma once

#include "gpu/compile/resources.h"
#include "gpu/trace/traffic.h"

namespace gridlens {

enum class HintKind { Uncoalesced, BankConflict, PartialWarp, IdleBlocks, Spill };

/// Something that is right, but slower than it could be.
struct Hint {
    HintKind kind{};
    /// Sectors, wavefronts, empty lanes of a block, idle blocks or spilled bytes, by the kind.
    std::uint64_t count = 0;
    AccessTraffic access{};  ///< For the first two kinds.
};

std::string_view name_of(HintKind kind);

/// The hint that these requests earn, if any.
std::optional<HintKind> judge(const AccessTraffic& access);

/// Those of the launch's shape come first. `traffic` and `resources` may be null.
std::vector<Hint> find_hints(const Trace& trace, const Traffic* traffic, const Resources* resources);

}  // namespace gridlens
