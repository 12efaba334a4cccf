#include "gpu/record/address_space.h"

#include <algorithm>

#include "gpu/model/error.h"

namespace gridlens::record {
namespace {

/// So many get all the room that blame can use. A program with more gets them closer together.
constexpr Word roomy_allocations = 256;
constexpr Word narrow_gap = Word{1} << 24;
/// Memory is searched for pointers, and pairs of small integers must not look like one.
constexpr Word unusual_low_half = 0x9e37'0000;
constexpr std::size_t remembered_frees = 4096;

}  // namespace

Word AddressSpace::place_for(Word bytes) {
    const bool is_roomy = ++placed_ <= roomy_allocations;
    for (int rounds = 0; rounds < 2 && bytes < protocol::highest_address;) {
        const Word address = is_roomy ? round_up(next_, Word{1} << 32) + unusual_low_half : round_up(next_, narrow_gap);
        next_ = address + bytes + (is_roomy ? 2 * rules::program_reach : narrow_gap);
        const auto after = live_.lower_bound(next_);
        if (next_ >= protocol::highest_address) {
            next_ = protocol::lowest_address;
            ++rounds;
        } else if (after == live_.begin() || std::prev(after)->first + std::prev(after)->second.bytes < address) {
            return address;
        }
    }
    throw Error(Problem::OutOfMemory);
}

Allocation& AddressSpace::add(Allocation allocation) {
    Allocation& added = live_.emplace(allocation.address, std::move(allocation)).first->second;
    if (added.operand.memory == Memory::Registered) registered_[added.on_host] = &added;
    if (!added.variable.empty()) variables_[added.variable] = &added;
    used_bytes_ += added.bytes;
    return added;
}

Allocation& AddressSpace::add_variable(const std::string& full_name, const std::string& name, Bytes values) {
    const Word bytes = values.size();
    Allocation variable({Memory::Variable, name}, place_for(bytes), bytes, 0, std::move(values));
    variable.variable = full_name;
    return add(std::move(variable));
}

void AddressSpace::remove(const Allocation& allocation, int line) {
    if (freed_.size() == remembered_frees) freed_.pop_back();
    freed_.push_front({allocation.address, allocation.bytes, allocation.operand, line});
    used_bytes_ -= allocation.bytes;
    registered_.erase(allocation.on_host);
    live_.erase(freed_.front().address);
}

Allocation* AddressSpace::find(Word address) {
    if (!protocol::is_cuda_address(address)) {
        const auto after = registered_.upper_bound(address);
        Allocation* before = after == registered_.begin() ? nullptr : std::prev(after)->second;
        return before != nullptr && address - before->on_host < before->bytes ? before : nullptr;
    }
    const auto after = live_.upper_bound(address);
    Allocation* before = after == live_.begin() ? nullptr : &std::prev(after)->second;
    return before != nullptr && address - before->address <= before->bytes ? before : nullptr;
}

Allocation* AddressSpace::find_near(Word address) {
    Allocation* nearest = find(address);
    if (nearest != nullptr || !protocol::is_cuda_address(address) || find_freed(address) != nullptr) return nearest;
    Word least = placed_ <= roomy_allocations ? rules::program_reach : narrow_gap / 2;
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

Allocation* AddressSpace::find_variable(const std::string& full_name) {
    const auto found = variables_.find(full_name);
    return found == variables_.end() ? nullptr : found->second;
}

const AddressSpace::Freed* AddressSpace::find_freed(Word address) const {
    const auto found =
        std::ranges::find_if(freed_, [&](const Freed& each) { return address - each.address <= each.bytes; });
    return found == freed_.end() ? nullptr : &*found;
}

std::int64_t offset_in(const Allocation& allocation, Word address) {
    return static_cast<std::int64_t>(address -
                                     (protocol::is_cuda_address(address) ? allocation.address : allocation.on_host));
}

}  // namespace gridlens::record
