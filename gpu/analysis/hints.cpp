#include "gpu/analysis/hints.h"

namespace gridlens {
namespace {

/// Thresholds for `Cost::excess`. The first lets consecutive elements pass even if they start in the middle of a
/// sector, but catches an access to every second element.
constexpr double uncoalesced_excess = 1.75;
constexpr double conflicted_excess = 1.5;

std::uint64_t count_idle_blocks(const Trace& trace) {
    const std::uint64_t size = trace.launch.block.count();
    if (trace.idle_threads < size || trace.sampled_blocks) return 0;
    const auto words = trace.active_threads->read_values<std::uint32_t>(0, trace.active_threads->size() / 4);
    std::uint64_t idle = 0;
    for (std::uint64_t first = 0; first < trace.launch.threads(); first += size) {
        std::uint64_t thread = first;
        while (thread < first + size && (words[thread / 32] >> thread % 32 & 1) == 0)
            thread += words[thread / 32] == 0 ? 32 - thread % 32 : 1;
        idle += thread >= first + size ? 1 : 0;
    }
    return idle;
}

}  // namespace

std::string_view name_of(HintKind kind) {
    constexpr std::array names{"uncoalesced", "bank-conflict", "partial-warp", "idle-blocks", "spill"};
    return names[static_cast<int>(kind)];
}

std::optional<HintKind> hint_for(const AccessTraffic& access) {
    const rules::MemorySpace space = space_of(access.memory);
    // An atomic's address usually depends on the data, so there is no better pattern to suggest.
    if (access.access == rules::Atomic) return std::nullopt;
    if (space == rules::GlobalSpace && !access.moves_fragment && access.cost.excess() >= uncoalesced_excess)
        return HintKind::Uncoalesced;
    if (space == rules::SharedSpace && access.cost.excess() >= conflicted_excess) return HintKind::BankConflict;
    return std::nullopt;
}

std::vector<Hint> find_hints(const Trace& trace, const Traffic* traffic, const KernelResources* resources) {
    std::vector<Hint> hints;
    if (const std::uint64_t rest = trace.launch.block.count() % warp_size; rest != 0)
        hints.push_back({HintKind::PartialWarp, warp_size - rest});
    if (const std::uint64_t idle = count_idle_blocks(trace); idle != 0) hints.push_back({HintKind::IdleBlocks, idle});
    if (traffic != nullptr)
        for (const AccessTraffic& access : traffic->accesses)
            if (const std::optional<HintKind> kind = hint_for(access))
                hints.push_back({*kind, access.cost.transfers, access});
    if (resources != nullptr && resources->spill_store_bytes != 0)
        hints.push_back({HintKind::Spill, resources->spill_store_bytes});
    return hints;
}

}  // namespace gridlens
