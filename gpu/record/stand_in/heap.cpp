#include "gpu/record/stand_in/heap.h"

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <thread>

#include "gpu/record/stand_in/connection.h"
#include "gpu/record/stand_in/unwrapped.h"

// Where the C++ library is linked statically, its own calls of `malloc` come to the hooks too. So nothing here may
// allocate in the usual way, as `new`, `thread_local` and even `std::mutex` can.
namespace gridlens::stand_in {
namespace {

template <class T>
struct UnhookedAllocator {
    using value_type = T;

    UnhookedAllocator() = default;
    template <class Other>
    explicit UnhookedAllocator(const UnhookedAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) {
        void* start = UNWRAPPED(malloc)(count * sizeof(T));
        if (start == nullptr) std::abort();
        return static_cast<T*>(start);
    }
    void deallocate(T* start, std::size_t /*count*/) { UNWRAPPED(free)(start); }
};

class SpinLock {
public:
    void lock() {
        while (is_held_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    void unlock() { is_held_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> is_held_{false};
};

SpinLock heap_lock;

using BlockEnds = std::map<Address, Address, std::less<>, UnhookedAllocator<std::pair<const Address, Address>>>;

/// By the address at which the block starts. Hold `heap_lock` for this. The map is never destroyed, because the
/// program's destructors may still free memory.
BlockEnds& block_ends() {
    static BlockEnds* all = nullptr;
    if (all == nullptr) all = new (UnhookedAllocator<BlockEnds>().allocate(1)) BlockEnds;
    return *all;
}

void* add_block(void* start, std::size_t bytes) {
    const std::lock_guard<SpinLock> lock(heap_lock);
    if (start != nullptr) block_ends()[address_of(start)] = address_of(start) + bytes;
    return start;
}

/// Returns false for CUDA's memory, which is reported to gridlens and must not be passed on to the heap.
bool remove_block(void* start) {
    if (protocol::is_cuda_address(address_of(start))) {
        send_request(protocol::Free{protocol::FreeFunction::HostHeap, address_of(start)});
        return false;
    }
    const std::lock_guard<SpinLock> lock(heap_lock);
    block_ends().erase(address_of(start));
    return true;
}

}  // namespace

Word heap_bytes_left(const void* pointer) {
    const std::lock_guard<SpinLock> lock(heap_lock);
    const auto after = block_ends().upper_bound(address_of(pointer));
    if (after == block_ends().begin()) return 0;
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

void* WITH_SIZE(__real__Zna)(std::size_t bytes);
void __real__ZdaPv(void* start);

void* __wrap_malloc(std::size_t bytes) { return add_block(UNWRAPPED(malloc)(bytes), bytes); }
void* __wrap_calloc(std::size_t count, std::size_t bytes) {
    return add_block(UNWRAPPED(calloc)(count, bytes), count * bytes);
}
void* __wrap_realloc(void* start, std::size_t bytes) {
    return remove_block(start) ? add_block(UNWRAPPED(realloc)(start, bytes), bytes) : nullptr;
}
void __wrap_free(void* start) {
    if (remove_block(start)) UNWRAPPED(free)(start);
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
