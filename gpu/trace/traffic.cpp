#include "gpu/trace/traffic.h"

namespace gridlens {

rules::Space space_of(MemoryKind memory) {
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

Cost Traffic::total(rules::Space space, std::optional<rules::Access> access) const {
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

std::optional<double> Traffic::wasted_bytes(std::size_t buffer, Direction direction, std::uint64_t byte) const {
    if (buffer >= sector_use.size()) return std::nullopt;
    const Storage& sectors = *sector_use[buffer][static_cast<int>(direction)];
    const std::uint64_t sector = byte / rules::sector_bytes;
    if (sector >= sectors.size() / sizeof(rules::u64)) return std::nullopt;
    const std::vector<std::uint32_t> halves = sectors.read_values<std::uint32_t>(2 * sector, 2);
    if (halves[0] == 0) return std::nullopt;
    return rules::sector_bytes - static_cast<double>(halves[1]) / halves[0];
}

}  // namespace gridlens
