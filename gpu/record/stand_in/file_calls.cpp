// A system call that is given a protected page to read or fill does not fault: it just fails with EFAULT. A program
// that wrote a kernel's result to a file without waiting for it would get an error that it never gets on a card, and no
// finding. So these wrappers touch each page of the buffer first, which raises the fault as any host access would.
#include "gpu/record/stand_in/file_calls.h"

#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstdio>

#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

void touch_pages(const void* start, std::size_t bytes, bool writes) {
    if (start == nullptr || (!protocol::is_cuda_address(address_of(start)) && !has_registered_memory)) return;
    constexpr Word smallest_page = 4096;
    for (Word at = address_of(start); at < address_of(start) + bytes; at += smallest_page - at % smallest_page) {
        auto* byte = reinterpret_cast<volatile char*>(at);
        const char value = *byte;
        if (writes) *byte = value;
    }
}

}  // namespace

extern "C" {

// The linker sends the program's own calls here.
size_t __real_fwrite(const void* from, size_t size, size_t count, FILE* file);
size_t __real_fread(void* into, size_t size, size_t count, FILE* file);

size_t __wrap_fwrite(const void* from, size_t size, size_t count, FILE* file) {
    touch_pages(from, size * count, false);
    return __real_fwrite(from, size, count, file);
}

size_t __wrap_fread(void* into, size_t size, size_t count, FILE* file) {
    touch_pages(into, size * count, true);
    return __real_fread(into, size, count, file);
}

// These take the place of the C library's own, also for the C++ library's streams.
[[gnu::weak]] ssize_t gridlens_write(int file, const void* from, size_t bytes) __asm__("write");
[[gnu::weak]] ssize_t gridlens_writev(int file, const iovec* parts, int count) __asm__("writev");
[[gnu::weak]] ssize_t gridlens_read(int file, void* into, size_t bytes) __asm__("read");
[[gnu::weak]] ssize_t gridlens_readv(int file, const iovec* parts, int count) __asm__("readv");
[[gnu::weak]] ssize_t gridlens_pwrite(int file, const void* from, size_t bytes, off_t at) __asm__("pwrite");
[[gnu::weak]] ssize_t gridlens_pread(int file, void* into, size_t bytes, off_t at) __asm__("pread");

ssize_t gridlens_write(int file, const void* from, size_t bytes) {
    touch_pages(from, bytes, false);
    return syscall(SYS_write, file, from, bytes);
}

ssize_t gridlens_writev(int file, const iovec* parts, int count) {
    for (int part = 0; part < count; ++part) touch_pages(parts[part].iov_base, parts[part].iov_len, false);
    return syscall(SYS_writev, file, parts, count);
}

ssize_t gridlens_read(int file, void* into, size_t bytes) {
    touch_pages(into, bytes, true);
    return syscall(SYS_read, file, into, bytes);
}

ssize_t gridlens_readv(int file, const iovec* parts, int count) {
    for (int part = 0; part < count; ++part) touch_pages(parts[part].iov_base, parts[part].iov_len, true);
    return syscall(SYS_readv, file, parts, count);
}

ssize_t gridlens_pwrite(int file, const void* from, size_t bytes, off_t at) {
    touch_pages(from, bytes, false);
    return syscall(SYS_pwrite64, file, from, bytes, at);
}

ssize_t gridlens_pread(int file, void* into, size_t bytes, off_t at) {
    touch_pages(into, bytes, true);
    return syscall(SYS_pread64, file, into, bytes, at);
}

}  // extern "C"

}  // namespace gridlens::stand_in
