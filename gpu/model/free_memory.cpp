#include "gpu/model/free_memory.h"

#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/model/host_storage.h"
#include "gpu/platform/memory.h"

namespace gridlens {
namespace {

/// Smaller allocations are not worth the time that a check takes.
constexpr std::uint64_t smallest_checked = 1 << 18;
/// Kept free for the user interface, so that it can still report the error.
constexpr std::uint64_t headroom = 128 << 20;

void require(std::uint64_t needed, std::uint64_t (*measure_free)()) {
    const auto usable = [&] { return std::max(measure_free(), headroom) - headroom; };
    if (needed <= usable()) return;
    release_spare_pages();
    if (const std::uint64_t free = usable(); needed > free)
        throw Error(ErrorKind::NotEnoughMemory, {std::to_string((needed >> 20) + 1), std::to_string(free >> 20)});
}

}  // namespace

void require_memory(MemoryNeed need) {
    if (need.reserved < smallest_checked) return;
    require(need.reserved, platform::free_addresses);
    require(need.written, platform::free_memory);
}

std::vector<std::byte> checked_bytes(std::uint64_t size, std::byte value) {
    require_memory({size, size});
    std::vector<std::byte> bytes;
    bytes.reserve(size);
    platform::prefer_huge_pages(bytes.data(), size);
    bytes.resize(size, value);
    return bytes;
}

}  // namespace gridlens
