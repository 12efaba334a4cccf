#include "gpu/record/address_space.h"

#include <algorithm>

#include "gpu/model/error.h"

namespace gridlens::record {
namespace {

/// The first allocations lie so far apart that any stray access within `rules::program_reach` is blamed on the right
/// one. The address space has no room for that forever, so later ones lie closer together.
constexpr Word widely_spaced_allocations = 256;
constexpr Word narrow_gap = Word{1} << 24;
/// Memory is searched for pointers, and pairs of small integers must not look like one.
constexpr Word unusual_low_half = 0x9e37'0000;
constexpr std::size_t remembered_frees = 4096;

}  // namespace

Word AddressSpace::reserve(Word bytes) {
    const bool is_widely_spaced = ++placed_ <= widely_spaced_allocations;
    for (int rounds = 0; rounds < 2 && bytes < protocol::highest_address;) {
        const Address address =
            is_widely_spaced ? round_up(next_, Word{1} << 32) + unusual_low_half : round_up(next_, narrow_gap);
        next_ = address + bytes + (is_widely_spaced ? 2 * rules::program_reach : narrow_gap);
        const auto after = live_.lower_bound(next_);
        if (next_ >= protocol::highest_address) {
            next_ = protocol::lowest_address;
            ++rounds;
        } else if (after == live_.begin() || std::prev(after)->first + std::prev(after)->second.bytes < address) {
            return address;
        }
    }
    throw Error(ErrorKind::OutOfMemory);
}

Allocation& AddressSpace::add(Allocation allocation) {
    Allocation& added = live_.emplace(allocation.address, std::move(allocation)).first->second;
    if (added.known_as.memory == MemoryType::Registered) note_host_address(added);
    if (added.variable) variables_[*added.variable] = &added;
    used_bytes_ += added.bytes;
    return added;
}

Allocation& AddressSpace::add_variable(const VariableId& id, const std::string& name, Bytes values) {
    const Word bytes = values.size();
    Allocation variable({MemoryType::Variable, name}, reserve(bytes), bytes, 0, std::move(values));
    variable.variable = id;
    return add(std::move(variable));
}

void AddressSpace::remove(const Allocation& allocation, int line) {
    if (freed_.size() == remembered_frees) freed_.pop_back();
    freed_.push_front({allocation.address, allocation.bytes, allocation.known_as, line});
    used_bytes_ -= allocation.bytes;
    registered_.erase(allocation.host_address);
    live_.erase(freed_.front().address);
}

Allocation* AddressSpace::find(Address address) {
    if (!protocol::is_cuda_address(address)) {
        const auto after = registered_.upper_bound(address);
        Allocation* before = after == registered_.begin() ? nullptr : std::prev(after)->second;
        return before != nullptr && address - before->host_address < before->bytes ? before : nullptr;
    }
    const auto after = live_.upper_bound(address);
    Allocation* before = after == live_.begin() ? nullptr : &std::prev(after)->second;
    return before != nullptr && address - before->address <= before->bytes ? before : nullptr;
}

Allocation* AddressSpace::find_near(Address address) {
    Allocation* nearest = find(address);
    if (nearest != nullptr || !protocol::is_cuda_address(address) || find_freed(address) != nullptr) return nearest;
    Word least = placed_ <= widely_spaced_allocations ? rules::program_reach : narrow_gap / 2;
    const auto consider = [&](Allocation& allocation, Word distance) {
        if (distance < least) nearest = &allocation;
        least = std::min(least, distance);
    };
    const auto after = live_.upper_bound(address);
    if (after != live_.end()) consider(after->second, after->first - address);
    if (after != live_.begin())
        consider(std::prev(after)->second, address - std::prev(after)->first - std::prev(after)->second.bytes);
    return nearest;
}

Allocation* AddressSpace::find_variable(const VariableId& id) {
    const auto found = variables_.find(id);
    return found == variables_.end() ? nullptr : found->second;
}

const AddressSpace::Freed* AddressSpace::find_freed(Address address) const {
    const auto found =
        std::ranges::find_if(freed_, [&](const Freed& each) { return address - each.address <= each.bytes; });
    return found == freed_.end() ? nullptr : &*found;
}

std::int64_t offset_in(const Allocation& allocation, Address address) {
    return static_cast<std::int64_t>(
        address - (protocol::is_cuda_address(address) ? allocation.address : allocation.host_address));
}

}  // namespace gridlens::record
