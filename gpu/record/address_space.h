#pragma once

#include <deque>

#include "gpu/record/allocation.h"

namespace gridlens::record {

/// The program's allocations, by the addresses that it and its kernels share.
class AddressSpace {
public:
    struct Freed {
        Address address = 0, bytes = 0;
        NamedMemory known_as;
        int line = 0;  ///< Where it was freed.
    };

    /// Chooses an address that is far from the other allocations and has not been used lately, so that a stray or
    /// stale pointer still shows which allocation it came from.
    Word reserve(Word bytes);
    Allocation& add(Allocation allocation);
    /// Adds a variable at a new address, with these initial values.
    /// Lets `find` take the host's own address of an allocation that lies in the program's memory.
    void note_host_address(Allocation& allocation) { registered_[allocation.host_address] = &allocation; }
    Allocation& add_variable(const VariableId& id, const std::string& name, Bytes values);
    void remove(const Allocation& allocation, int line);

    /// Registered memory is also found by the host's address for it. A CUDA address one past the end counts as inside.
    Allocation* find(Address address);
    /// Also finds the allocation of a pointer that has been moved outside it, for example to make indices start at 1.
    Allocation* find_near(Address address);
    Allocation* find_variable(const VariableId& id);
    [[nodiscard]] const Freed* find_freed(Address address) const;

    std::map<Word, Allocation>& all() { return live_; }
    [[nodiscard]] Word used_bytes() const { return used_bytes_; }

private:
    std::map<Word, Allocation> live_;
    std::map<Word, Allocation*> registered_;
    std::map<VariableId, Allocation*> variables_;
    std::deque<Freed> freed_;
    Word next_ = protocol::lowest_address;
    Word placed_ = 0, used_bytes_ = 0;
};

/// How far `address` is from the allocation's start. It may be the host's address or the kernels'.
std::int64_t offset_in(const Allocation& allocation, Address address);

}  // namespace gridlens::record
