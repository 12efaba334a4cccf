// A system call that is given a protected page to read or fill does not fault: it just fails with EFAULT. A program
// that wrote a kernel's result to a file without waiting for it would get an error that it never gets on a card, and no
// finding. So these wrappers touch each page of the buffer first, which raises the fault as any host access would.
#include "gpu/record/stand_in/file_calls.h"

#include <cstdio>

#include "gpu/record/stand_in/connection.h"
#include "gpu/record/stand_in/unwrapped.h"

namespace gridlens::stand_in {

void touch_pages(const void* start, std::size_t bytes, bool writes) {
    if (start == nullptr || (!protocol::is_cuda_address(address_of(start)) && !has_registered_memory)) return;
    constexpr Word smallest_page = 4096;
    for (Word at = address_of(start); at < address_of(start) + bytes; at += smallest_page - at % smallest_page) {
        auto* byte = reinterpret_cast<volatile char*>(at);
        const char value = *byte;
        if (writes) *byte = value;
    }
}

extern "C" {

// The linker sends the program's own calls here.
size_t __wrap_fwrite(const void* from, size_t size, size_t count, FILE* file) {
    touch_pages(from, size * count, false);
    return UNWRAPPED(fwrite)(from, size, count, file);
}

size_t __wrap_fread(void* into, size_t size, size_t count, FILE* file) {
    touch_pages(into, size * count, true);
    return UNWRAPPED(fread)(into, size, count, file);
}

}  // extern "C"

}  // namespace gridlens::stand_in
