#include "gpu/trace/traffic.h"

namespace gridlens {

rules::MemorySpace space_of(MemoryKind memory) {
    if (is_shared(memory)) return rules::SharedSpace;
    if (memory == MemoryKind::Constant) return rules::ConstantSpace;
    return memory == MemoryKind::Local ? rules::LocalSpace : rules::GlobalSpace;
}

Cost& Cost::operator+=(const rules::Counters& more) {
    requests += more.requests;
    lanes += more.lanes;
    transfers += more.transfers;
    fewest_transfers += more.fewest_transfers;
    used_bytes += more.used_bytes;
    return *this;
}

bool Cost::operator==(const Cost& other) const {
    return requests == other.requests && lanes == other.lanes && transfers == other.transfers &&
           fewest_transfers == other.fewest_transfers && used_bytes == other.used_bytes;
}

Cost Traffic::total(rules::MemorySpace space, std::optional<rules::Access> access) const {
    Cost sum{};
    for (const AccessTraffic& each : accesses)
        if (space_of(each.memory) == space && each.access == access.value_or(each.access)) sum += each.cost;
    return sum;
}

Cost Traffic::total(const std::string& buffer, Direction direction) const {
    Cost sum{};
    for (const AccessTraffic& each : accesses)
        if (each.memory == MemoryKind::Buffer && each.name == buffer &&
            (each.access >> static_cast<int>(direction) & 1) != 0)
            sum += each.cost;
    return sum;
}

std::vector<std::optional<double>> Traffic::wasted_bytes(std::size_t buffer, Direction direction,
                                                         const Patch& sectors) const {
    struct Use {
        std::uint32_t requests, bytes;
    };
    std::vector<std::optional<double>> wasted(sectors.count());
    if (buffer >= sector_use.size()) return wasted;
    std::vector<Use> uses(sectors.count());
    sector_use[buffer][static_cast<int>(direction)]->read_patch(sectors, sizeof(Use),
                                                                std::as_writable_bytes(std::span(uses)));
    for (std::size_t index = 0; index < uses.size(); ++index)
        if (const Use& use = uses[index]; use.requests != 0)
            wasted[index] = rules::sector_bytes - static_cast<double>(use.bytes) / use.requests;
    return wasted;
}

}  // namespace gridlens
