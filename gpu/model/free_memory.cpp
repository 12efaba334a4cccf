#include "gpu/model/free_memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "gpu/model/error.h"

namespace gridlens {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::int64_t>::max();
/// Smaller needs are not worth the time that it takes to look.
constexpr std::uint64_t smallest_checked = 1 << 18;
/// Left for the window, and for telling the user.
constexpr std::uint64_t headroom = 128 << 20;

/// The figure after `key` in one of the kernel's lists of KiB.
std::uint64_t listed_bytes(const char* path, const std::string& key, std::uint64_t otherwise) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(key)) return std::stoull(line.substr(key.size())) * 1024;
    return otherwise;
}

std::uint64_t left_of(std::uint64_t limit, const std::string& own_use) {
    return limit >= unlimited ? unlimited : limit - std::min(limit, listed_bytes("/proc/self/status", own_use, 0));
}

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

void require(std::uint64_t needed, std::uint64_t free) {
    free -= std::min(free, headroom);
    if (needed > free)
        throw Error(Problem::NotEnoughMemory, {std::to_string((needed >> 20) + 1), std::to_string(free >> 20)});
}

}  // namespace

void require_memory(MemoryNeed need) {
    if (need.reserved < smallest_checked) return;
    require(need.reserved, free_addresses());
    require(need.written, free_memory());
}

}  // namespace gridlens
