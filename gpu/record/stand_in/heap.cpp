#include "gpu/record/stand_in/heap.h"

#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

struct HeapBlocks {
    std::mutex mutex;
    std::map<Address, Address> ends;  ///< By the address at which the block starts.
};

/// It is never destroyed, because the program's destructors may still free memory.
HeapBlocks& heap_blocks() {
    static auto* all = new HeapBlocks;
    return *all;
}

void* add_block(void* start, std::size_t bytes) {
    const std::lock_guard<std::mutex> lock(heap_blocks().mutex);
    if (start != nullptr) heap_blocks().ends[address_of(start)] = address_of(start) + bytes;
    return start;
}

/// Returns false for CUDA's memory, which is reported to gridlens and must not be passed on to the heap.
bool remove_block(void* start) {
    if (protocol::is_cuda_address(address_of(start))) {
        send_request(protocol::Free{protocol::FreeFunction::HostHeap, address_of(start)});
        return false;
    }
    // Erasing deletes a node of the map, which comes back here through the hook while the mutex is held.
    thread_local bool is_erasing = false;
    if (std::exchange(is_erasing, true)) return true;
    const std::lock_guard<std::mutex> lock(heap_blocks().mutex);
    heap_blocks().ends.erase(address_of(start));
    is_erasing = false;
    return true;
}

}  // namespace

Word heap_bytes_left(const void* pointer) {
    const std::lock_guard<std::mutex> lock(heap_blocks().mutex);
    const auto after = heap_blocks().ends.upper_bound(address_of(pointer));
    if (after == heap_blocks().ends.begin()) return 0;
    const Word end = std::prev(after)->second;
    return address_of(pointer) < end ? end - address_of(pointer) : 0;
}

// A mangled name spells the type of `size_t`.
#ifdef _WIN32
#define WITH_SIZE(name) name##y
#else
#define WITH_SIZE(name) name##m
#endif

extern "C" {

void* __real_malloc(std::size_t bytes);
void* __real_calloc(std::size_t count, std::size_t bytes);
void* __real_realloc(void* start, std::size_t bytes);
void __real_free(void* start);
void* WITH_SIZE(__real__Zna)(std::size_t bytes);
void __real__ZdaPv(void* start);

void* __wrap_malloc(std::size_t bytes) { return add_block(__real_malloc(bytes), bytes); }
void* __wrap_calloc(std::size_t count, std::size_t bytes) {
    return add_block(__real_calloc(count, bytes), count * bytes);
}
void* __wrap_realloc(void* start, std::size_t bytes) {
    return remove_block(start) ? add_block(__real_realloc(start, bytes), bytes) : nullptr;
}
void __wrap_free(void* start) {
    if (remove_block(start)) __real_free(start);
}
void* WITH_SIZE(__wrap__Zna)(std::size_t bytes) { return add_block(WITH_SIZE(__real__Zna)(bytes), bytes); }
void __wrap__ZdaPv(void* start) {
    if (remove_block(start)) __real__ZdaPv(start);
}
void WITH_SIZE(__wrap__ZdaPv)(void* start, std::size_t /*bytes*/) { __wrap__ZdaPv(start); }
// Programs often end `new[]` with a plain `delete`, and get away with it.
void WITH_SIZE(__wrap__ZdlPv)(void* start, std::size_t /*bytes*/) {
    if (remove_block(start)) ::operator delete(start);
}

}  // extern "C"
}  // namespace gridlens::stand_in
