#pragma once

#include <vector>

#include "gpu/record/runtime.h"

namespace gridlens::record {

/// Catches host code that uses pinned or managed memory while queued work may still be using it.
///
/// A page whose allocated bytes are all pending is protected: closed if they are all written, and else read-only. The
/// host's first access then faults. A page that is only partly pending must stay open, because the rest of it is the
/// host's to use. Its pending bytes are copied, and compared at the next call, which finds writes but not reads.
class HostGuard {
public:
    explicit HostGuard(Runtime& runtime) : runtime_(runtime) {}

    /// Before a call that waits or reaches the program's memory: opens all pages, and compares the copies.
    void lower();
    /// After it.
    void raise();
    /// Returns whether the address is in memory that the host may use. If so, its page is now open.
    bool note_fault(Word address);

private:
    struct Pages {
        Word allocation = 0;
        ByteRange bytes;  ///< Within it.
        protocol::Protection protection{};
        Word host_address = 0;  ///< Of the first of those bytes.
    };

    struct Copy {
        Word allocation = 0;
        ByteRanges pending;
        Bytes bytes;  ///< From the first pending one to the last.
    };

    void guard(Allocation& allocation, const ByteRanges& used, const ByteRanges& written);
    void keep_copy(Allocation& allocation, ByteRanges pending);
    void compare(const Copy& copy);
    void report(const Allocation& allocation, Word offset, bool host_writes, HostFinding finding);

    Runtime& runtime_;
    std::vector<Pages> protected_;
    std::vector<Copy> copies_;
    Word last_retried_ = 0;
};

}  // namespace gridlens::record
