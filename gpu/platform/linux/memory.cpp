#include "gpu/platform/memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace gridlens::platform {
namespace {

constexpr std::size_t huge_page = 2 << 20;

constexpr std::uint64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// The figure after `key` in one of Linux's lists of KiB.
std::uint64_t listed_bytes(const char* path, const std::string& key, std::uint64_t otherwise) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(key)) return std::stoull(line.substr(key.size())) * 1024;
    return otherwise;
}

std::uint64_t left_of(std::uint64_t limit, const std::string& own_use) {
    return limit >= unlimited ? unlimited : limit - std::min(limit, listed_bytes("/proc/self/status", own_use, 0));
}

}  // namespace

std::size_t page_bytes() { return sysconf(_SC_PAGESIZE); }

std::uint64_t installed_memory() { return sysconf(_SC_PHYS_PAGES) * page_bytes(); }

std::uint64_t free_addresses() {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return left_of(limit.rlim_cur, "VmSize:");
}

std::uint64_t free_memory() {
    // A container's limit does not show in the machine's figure.
    std::uint64_t container = 0;
    if (!(std::ifstream("/sys/fs/cgroup/memory.max") >> container)) container = unlimited;
    return std::min(listed_bytes("/proc/meminfo", "MemAvailable:", unlimited), left_of(container, "VmRSS:"));
}

void prefer_huge_pages(void* start, std::size_t bytes) {
    if (std::align(huge_page, huge_page, start, bytes) != nullptr)
        madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

bool has_huge_pages() { return true; }

std::shared_ptr<std::byte> map_pages(std::size_t bytes) {
    // Huge pages must be aligned, so the mapping has room for one more.
    const std::size_t mapped = (bytes + 2 * huge_page - 1) / huge_page * huge_page;
    void* pages = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    const std::shared_ptr<void> owner(pages, [mapped](void* start) { munmap(start, mapped); });
    if (std::size_t room = mapped; std::align(huge_page, bytes, pages, room) != nullptr) prefer_huge_pages(pages, room);
    return {owner, static_cast<std::byte*>(pages)};
}

}  // namespace gridlens::platform
