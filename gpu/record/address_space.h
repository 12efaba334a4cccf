#pragma once

#include <deque>

#include "gpu/record/allocation.h"

namespace gridlens::record {

/// The program's allocations, by the addresses that it and its kernels share.
class AddressSpace {
public:
    struct Freed {
        Word address = 0, bytes = 0;
        Operand operand;
        int line = 0;
    };

    /// A free place, far from the others and not used lately, so that a stray or stale pointer tells where it is from.
    Word place_for(Word bytes);
    Allocation& add(Allocation allocation);
    /// At a free place, with these first values.
    Allocation& add_variable(const std::string& full_name, const std::string& name, Bytes values);
    void remove(const Allocation& allocation, int line);

    /// Also by the host's own address of registered memory. One past the end counts as inside.
    Allocation* find(Word address);
    /// For a pointer that has been moved outside its allocation, as to make indices start at 1.
    Allocation* find_near(Word address);
    Allocation* find_variable(const std::string& full_name);
    [[nodiscard]] const Freed* find_freed(Word address) const;

    std::map<Word, Allocation>& all() { return live_; }
    [[nodiscard]] Word used_bytes() const { return used_bytes_; }

private:
    std::map<Word, Allocation> live_;
    std::map<Word, Allocation*> registered_;
    std::map<std::string, Allocation*> variables_;
    std::deque<Freed> freed_;
    Word next_ = protocol::lowest_address;
    Word placed_ = 0, used_bytes_ = 0;
};

/// Of `address` from the allocation's start, by whichever of its two addresses that is near.
std::int64_t offset_in(const Allocation& allocation, Word address);

}  // namespace gridlens::record
