#include "gpu/record/stand_in/system.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

template <class Transfer>
void transfer_all(Transfer transfer, void* start, std::size_t bytes) {
    for (auto* next = static_cast<char*>(start); bytes != 0;) {
        const ssize_t done = transfer(protocol::socket_descriptor, next, bytes, MSG_NOSIGNAL);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) _exit(EXIT_FAILURE);
        next += done;
        bytes -= done;
    }
}

}  // namespace

void send_bytes(const void* start, std::size_t bytes) { transfer_all(send, const_cast<void*>(start), bytes); }

void receive_bytes(void* start, std::size_t bytes) { transfer_all(recv, start, bytes); }

bool write_shared_file(const void* start, std::size_t bytes, Word offset) {
    return pwrite(protocol::shared_file_descriptor, start, bytes, static_cast<off_t>(offset)) ==
           static_cast<ssize_t>(bytes);
}

bool read_shared_file(void* start, std::size_t bytes, Word offset) {
    return pread(protocol::shared_file_descriptor, start, bytes, static_cast<off_t>(offset)) ==
           static_cast<ssize_t>(bytes);
}

bool execute(const protocol::MapMemory& command) {
    void* wanted = pointer_to(command.address);
    return mmap(wanted, command.bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == wanted;
}

bool execute(const protocol::UnmapMemory& command) { return munmap(pointer_to(command.address), command.bytes) == 0; }

bool execute(const protocol::ProtectMemory& command) {
    const int allowed = command.protection == protocol::PageProtection::ReadWrite  ? PROT_READ | PROT_WRITE
                        : command.protection == protocol::PageProtection::ReadOnly ? PROT_READ
                                                                                   : PROT_NONE;
    return mprotect(pointer_to(command.address), command.bytes, allowed) == 0;
}

protocol::CallStack capture_call_stack() {
    std::array<void*, std::tuple_size_v<protocol::CallStack>> frames{};
    backtrace(frames.data(), frames.size());
    protocol::CallStack call_stack{};
    std::transform(frames.begin(), frames.end(), call_stack.begin(), address_of);
    return call_stack;
}

AnyFunction find_opengl_function(const char* name) {
    const auto find = reinterpret_cast<AnyFunction (*)(const char*)>(dlsym(RTLD_DEFAULT, "glXGetProcAddress"));
    return find != nullptr ? find(name) : reinterpret_cast<AnyFunction>(dlsym(RTLD_DEFAULT, name));
}

}  // namespace gridlens::stand_in
