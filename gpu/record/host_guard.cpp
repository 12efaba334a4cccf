#include "gpu/record/host_guard.h"

#include <algorithm>
#include <utility>

#include "gpu/model/free_memory.h"
#include "gpu/platform/memory.h"

namespace gridlens::record {
namespace {

using protocol::PageProtection;

using platform::page_bytes;

/// The part of `range` that fills whole pages, or an empty one at its end.
ByteRange whole_pages(const Allocation& allocation, ByteRange range) {
    // Registered memory shares its last page with the rest of the heap. CUDA's own has that page to itself.
    const bool takes_last_page = range.end == allocation.bytes && allocation.known_as.memory != MemoryType::Registered;
    const Word first = round_up(allocation.host_address + range.first, page_bytes());
    const Word last = allocation.host_address + range.end;
    const Word end = takes_last_page ? last : last - last % page_bytes();
    return first < end ? ByteRange{first - allocation.host_address, end - allocation.host_address}
                       : ByteRange{range.end, range.end};
}

}  // namespace

void HostGuard::arm() {
    for (const auto& [address, by_stream] : runtime_.pending.by_allocation()) {
        Allocation* allocation = runtime_.memory.find(address);
        if (allocation == nullptr || allocation->host_address == 0) continue;
        std::vector<ByteRange> used;
        std::vector<ByteRange> written;
        for (const auto& [stream, accesses] : by_stream) {
            for (const auto& [footprint, call_index] : accesses) {
                if (footprint.is_shared_with_host) continue;
                const ByteRanges& ranges = footprint.bytes.ranges();
                used.insert(used.end(), ranges.begin(), ranges.end());
                if (footprint.writes) written.insert(written.end(), ranges.begin(), ranges.end());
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
            save_bytes(allocation, std::exchange(unprotected, {}));
        unprotected.push_back(range);
    };
    for (const ByteRange& range : used) {
        const ByteRange pages = whole_pages(allocation, range);
        leave_open({range.first, pages.first});
        leave_open({pages.end, range.end});
    }
    if (!unprotected.empty()) save_bytes(allocation, std::move(unprotected));
    // The written bytes are among the used ones, so their stricter protection has to come second.
    for (const auto& [ranges, protection] :
         {std::pair(&used, PageProtection::ReadOnly), std::pair(&written, PageProtection::NoAccess)}) {
        for (const ByteRange& range : *ranges) {
            const ByteRange pages = whole_pages(allocation, range);
            if (pages.first == pages.end) continue;
            protected_.push_back({allocation.address, pages, protection, allocation.host_address + pages.first});
            runtime_.program.protect(protected_.back().host_address, pages.end - pages.first, protection);
        }
    }
}

void HostGuard::save_bytes(Allocation& allocation, ByteRanges pending) {
    Bytes bytes = checked_bytes(pending.back().end - pending.front().first);
    allocation.read(runtime_.program, {pending.front().first, bytes.size()}, bytes);
    saved_.push_back({allocation.address, std::move(pending), std::move(bytes)});
}

void HostGuard::disarm() {
    // The inaccessible pages lie within the read-only ranges, so opening those opens all.
    for (const ProtectedPages& pages : std::exchange(protected_, {}))
        if (pages.protection == PageProtection::ReadOnly)
            runtime_.program.protect(pages.host_address, pages.bytes.end - pages.bytes.first,
                                     PageProtection::ReadWrite);
    for (const SavedBytes& saved : std::exchange(saved_, {})) compare(saved);
}

void HostGuard::compare(const SavedBytes& saved) {
    Allocation& allocation = *runtime_.memory.find(saved.allocation);
    const Word start = saved.pending.front().first;
    Bytes now = checked_bytes(saved.bytes.size());
    allocation.read(runtime_.program, {start, now.size()}, now);
    for (const ByteRange& range : saved.pending)
        for (Word at = range.first; at < range.end; ++at)
            if (now[at - start] != saved.bytes[at - start])
                return report(allocation, at, true, {HostFindingKind::HostChangedPending});
}

bool HostGuard::handle_fault(Address address) {
    const Allocation* allocation = runtime_.memory.find(address);
    // The address may be past the end of an allocation, but still on its last page.
    if (allocation == nullptr && protocol::is_cuda_address(address))
        allocation = runtime_.memory.find(address - address % page_bytes());
    if (allocation == nullptr || allocation->host_address == 0) return false;
    const Word offset = std::min<Word>(offset_in(*allocation, address), allocation->bytes - 1);
    std::optional<PageProtection> protection;
    for (const ProtectedPages& pages : protected_)
        if (pages.allocation == allocation->address && offset >= pages.bytes.first && offset < pages.bytes.end)
            protection = pages.protection;
    // Another thread's call may have opened the page since the fault, so the access is tried again. The program may
    // also have protected registered memory itself, so a second fault at the same address there is a real crash.
    if (!protection)
        return allocation->known_as.memory != MemoryType::Registered ||
               std::exchange(last_retried_, address) != address;
    disarm();
    report(*allocation, offset, protection == PageProtection::ReadOnly, {HostFindingKind::HostTouchesPending});
    arm();
    return true;
}

void HostGuard::report(const Allocation& allocation, Word offset, bool host_writes, HostFinding finding) {
    const auto conflict =
        runtime_.pending.find_conflict({allocation.address, ByteSet({{offset, offset + 1}}), host_writes}, {});
    // One finding is enough until further work uses this memory.
    runtime_.pending.forget(allocation.address);
    if (!conflict) return;
    finding.where = runtime_.where;
    finding.step = conflict->call_index;
    runtime_.report_race(std::move(finding), allocation.known_as, *conflict);
}

}  // namespace gridlens::record
