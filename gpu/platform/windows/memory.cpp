#include "gpu/platform/memory.h"

#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {
namespace {

MEMORYSTATUSEX memory_status() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    return status;
}

}  // namespace

std::size_t page_bytes() { return 4096; }

std::uint64_t installed_memory() { return memory_status().ullTotalPhys; }

std::uint64_t free_memory() { return memory_status().ullAvailPhys; }

// Windows promises no more pages than it could keep in memory and in its page file together.
std::uint64_t free_addresses() { return memory_status().ullAvailPageFile; }

// Huge pages need a privilege that users do not have.
void prefer_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}

bool has_huge_pages() { return false; }

std::shared_ptr<std::byte> map_pages(std::size_t bytes) {
    void* pages = VirtualAlloc(nullptr, std::max<std::size_t>(bytes, 1), MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (pages == nullptr) throw std::bad_alloc();
    return {static_cast<std::byte*>(pages), [](std::byte* start) { VirtualFree(start, 0, MEM_RELEASE); }};
}

}  // namespace gridlens::platform
