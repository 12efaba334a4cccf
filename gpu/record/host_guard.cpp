#include "gpu/record/host_guard.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "gpu/model/free_memory.h"

namespace gridlens::record {
namespace {

using protocol::Protection;

Word page_bytes() { return static_cast<Word>(sysconf(_SC_PAGESIZE)); }

/// The part of `range` that fills whole pages, or an empty one at its end.
ByteRange whole_pages(const Allocation& allocation, ByteRange range) {
    // Registered memory shares its last page with the rest of the heap. CUDA's own has that page to itself.
    const bool takes_last_page = range.end == allocation.bytes && allocation.operand.memory != Memory::Registered;
    const Word first = round_up(allocation.on_host + range.first, page_bytes());
    const Word last = allocation.on_host + range.end;
    const Word end = takes_last_page ? last : last - last % page_bytes();
    return first < end ? ByteRange{first - allocation.on_host, end - allocation.on_host}
                       : ByteRange{range.end, range.end};
}

}  // namespace

void HostGuard::raise() {
    for (const auto& [address, by_stream] : runtime_.pending.by_allocation()) {
        Allocation* allocation = runtime_.memory.find(address);
        if (allocation == nullptr || allocation->on_host == 0) continue;
        std::vector<ByteRange> used;
        std::vector<ByteRange> written;
        for (const auto& [stream, accesses] : by_stream) {
            for (const auto& [footprint, step] : accesses) {
                if (footprint.is_shared_with_host) continue;
                used.insert(used.end(), footprint.ranges.begin(), footprint.ranges.end());
                if (footprint.writes) written.insert(written.end(), footprint.ranges.begin(), footprint.ranges.end());
            }
        }
        guard(*allocation, merged(std::move(used)), merged(std::move(written)));
    }
}

void HostGuard::guard(Allocation& allocation, const ByteRanges& used, const ByteRanges& written) {
    ByteRanges unprotected;
    const auto leave_open = [&](ByteRange range) {
        if (range.first == range.end) return;
        if (!unprotected.empty() && range.first - unprotected.back().end > page_bytes())
            keep_copy(allocation, std::exchange(unprotected, {}));
        unprotected.push_back(range);
    };
    for (const ByteRange& range : used) {
        const ByteRange pages = whole_pages(allocation, range);
        leave_open({range.first, pages.first});
        leave_open({pages.end, range.end});
    }
    if (!unprotected.empty()) keep_copy(allocation, std::move(unprotected));
    // The closed pages lie among the read-only ones, and so come second.
    for (const auto& [ranges, protection] :
         {std::pair(&used, Protection::ReadOnly), std::pair(&written, Protection::Closed)}) {
        for (const ByteRange& range : *ranges) {
            const ByteRange pages = whole_pages(allocation, range);
            if (pages.first == pages.end) continue;
            protected_.push_back({allocation.address, pages, protection, allocation.on_host + pages.first});
            runtime_.process.protect(protected_.back().host_address, pages.end - pages.first, protection);
        }
    }
}

void HostGuard::keep_copy(Allocation& allocation, ByteRanges pending) {
    Bytes bytes = checked_bytes(pending.back().end - pending.front().first);
    allocation.read(runtime_.process, {pending.front().first, bytes.size()}, bytes);
    copies_.push_back({allocation.address, std::move(pending), std::move(bytes)});
}

void HostGuard::lower() {
    for (const Pages& pages : std::exchange(protected_, {}))
        if (pages.protection == Protection::ReadOnly)
            runtime_.process.protect(pages.host_address, pages.bytes.end - pages.bytes.first, Protection::Open);
    for (const Copy& copy : std::exchange(copies_, {})) compare(copy);
}

void HostGuard::compare(const Copy& copy) {
    Allocation& allocation = *runtime_.memory.find(copy.allocation);
    const Word start = copy.pending.front().first;
    Bytes now = checked_bytes(copy.bytes.size());
    allocation.read(runtime_.process, {start, now.size()}, now);
    for (const ByteRange& range : copy.pending)
        for (Word at = range.first; at < range.end; ++at)
            if (now[at - start] != copy.bytes[at - start])
                return report(allocation, at, true, {Mistake::HostChangedPending});
}

bool HostGuard::note_fault(Word address) {
    const Allocation* allocation = runtime_.memory.find(address);
    if (allocation == nullptr && protocol::is_cuda_address(address))
        allocation = runtime_.memory.find(address - address % page_bytes());  // the rest of its last page
    if (allocation == nullptr || allocation->on_host == 0) return false;
    const Word offset = std::min<Word>(offset_in(*allocation, address), allocation->bytes - 1);
    std::optional<Protection> met;
    for (const Pages& pages : protected_)
        if (pages.allocation == allocation->address && offset >= pages.bytes.first && offset < pages.bytes.end)
            met = pages.protection;
    // Another thread's call may have opened it since. Registered memory can also be read-only by the program's own
    // doing.
    if (!met)
        return allocation->operand.memory != Memory::Registered || std::exchange(last_retried_, address) != address;
    lower();
    report(*allocation, offset, met == Protection::ReadOnly, {Mistake::HostTouchesPending});
    raise();
    return true;
}

void HostGuard::report(const Allocation& allocation, Word offset, bool host_writes, HostFinding finding) {
    const auto conflict = runtime_.pending.find_conflict({allocation.address, {{offset, offset + 1}}, host_writes}, {});
    // One finding is enough until further work uses this memory.
    runtime_.pending.forget(allocation.address);
    if (!conflict) return;
    finding.where = runtime_.where;
    finding.step = conflict->step;
    runtime_.report_race(std::move(finding), allocation.operand, *conflict);
}

}  // namespace gridlens::record
