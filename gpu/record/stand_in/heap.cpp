#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "gpu/record/stand_in/link.h"

// The linker sends the program's own `malloc` and `new[]` here, so that a copy past a block's end is caught before it
// does harm.
namespace gridlens::stand_in {
namespace {

struct Blocks {
    std::mutex mutex;
    std::map<Word, Word> ends;  ///< By start.
};

/// Never destroyed, because the program's destructors may still free.
Blocks& blocks() {
    static auto* all = new Blocks;
    return *all;
}

void* note(void* start, std::size_t bytes) {
    const std::lock_guard<std::mutex> lock(blocks().mutex);
    if (start != nullptr) blocks().ends[word(start)] = word(start) + bytes;
    return start;
}

/// False for CUDA's memory, which the heap must not be given.
bool forget(void* start) {
    if (protocol::is_cuda_address(word(start))) {
        ask(Call::Free, protocol::Release::Heap, start);
        return false;
    }
    // Erasing deletes a node, and so comes back here.
    thread_local bool is_erasing = false;
    if (std::exchange(is_erasing, true)) return true;
    const std::lock_guard<std::mutex> lock(blocks().mutex);
    blocks().ends.erase(word(start));
    is_erasing = false;
    return true;
}

}  // namespace

Word room_at(const void* address) {
    const std::lock_guard<std::mutex> lock(blocks().mutex);
    const auto after = blocks().ends.upper_bound(word(address));
    if (after == blocks().ends.begin()) return 0;
    const Word end = std::prev(after)->second;
    return word(address) < end ? end - word(address) : 0;
}

extern "C" {

void* __real_malloc(std::size_t bytes);
void* __real_calloc(std::size_t count, std::size_t bytes);
void* __real_realloc(void* start, std::size_t bytes);
void __real_free(void* start);
void* __real__Znam(std::size_t bytes);
void __real__ZdaPv(void* start);

void* __wrap_malloc(std::size_t bytes) { return note(__real_malloc(bytes), bytes); }
void* __wrap_calloc(std::size_t count, std::size_t bytes) { return note(__real_calloc(count, bytes), count * bytes); }
void* __wrap_realloc(void* start, std::size_t bytes) {
    return forget(start) ? note(__real_realloc(start, bytes), bytes) : nullptr;
}
void __wrap_free(void* start) {
    if (forget(start)) __real_free(start);
}
void* __wrap__Znam(std::size_t bytes) { return note(__real__Znam(bytes), bytes); }
void __wrap__ZdaPv(void* start) {
    if (forget(start)) __real__ZdaPv(start);
}
void __wrap__ZdaPvm(void* start, std::size_t /*bytes*/) { __wrap__ZdaPv(start); }
// Programs often end `new[]` with a plain `delete`, and get away with it.
void __wrap__ZdlPvm(void* start, std::size_t /*bytes*/) {
    if (forget(start)) ::operator delete(start);
}

}  // extern "C"
}  // namespace gridlens::stand_in
