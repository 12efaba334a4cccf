// The low-level counterparts of the wrappers in the folder above.
#include "gpu/record/stand_in/file_calls.h"

#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

namespace gridlens::stand_in {

extern "C" {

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
