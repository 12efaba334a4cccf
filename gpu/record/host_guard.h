#pragma once

#include <vector>

#include "gpu/record/runtime.h"

namespace gridlens::record {

/// Catches host code that uses pinned or managed memory while queued work may still be using it.
///
/// Such memory lives in the program, whose plain loads and stores gridlens does not see, and its host code is compiled
/// as it would be anywhere else. So the guard uses page protection, which costs nothing until the host does touch the
/// memory. A page whose allocated bytes are all pending is made inaccessible if the work writes them all, and otherwise
/// read-only. The host's first conflicting access then faults, the stand-in passes the fault on with its call stack,
/// and the guard reports the race at that line and opens the page. A page that is only partly pending has to stay open,
/// because the rest of it is the host's to use. Its pending bytes are saved instead, and compared when the guard is
/// next disarmed. That finds writes but not reads, and it knows only the line of the call that follows them.
class HostGuard {
public:
    explicit HostGuard(RuntimeState& runtime) : runtime_(runtime) {}

    /// Opens all pages and compares the saved bytes, before a call that waits or reaches the program's memory.
    void disarm();
    /// Guards whatever is pending now.
    void arm();
    /// Returns whether the address is in memory that the host may use. If so, its page is now open.
    bool handle_fault(Address address);

private:
    struct ProtectedPages {
        Address allocation = 0;
        ByteRange bytes;  ///< As offsets in the allocation.
        protocol::PageProtection protection{};
        Address host_address = 0;  ///< Of the first of those bytes.
    };

    struct SavedBytes {
        Address allocation = 0;
        ByteRanges pending;
        Bytes bytes;  ///< From the first pending byte to the last.
    };

    void guard(Allocation& allocation, const ByteRanges& used, const ByteRanges& written);
    void save_bytes(Allocation& allocation, ByteRanges pending);
    void compare(const SavedBytes& saved);
    void report(const Allocation& allocation, Word offset, bool host_writes, HostFinding finding);

    RuntimeState& runtime_;
    std::vector<ProtectedPages> protected_;
    std::vector<SavedBytes> saved_;
    Address last_retried_ = 0;
};

}  // namespace gridlens::record
