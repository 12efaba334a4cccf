#include "gpu/record/stand_in/system.h"

#include "gpu/record/stand_in/connection.h"
#include "gpu/record/stand_in/unwrapped.h"
#include "gpu/record/stand_in/windows/handles.h"

namespace gridlens::stand_in {
namespace {

template <class Transfer>
void transfer_all(Transfer transfer, void* start, std::size_t bytes) {
    for (auto* next = static_cast<char*>(start); bytes != 0;) {
        DWORD done = 0;
        if (!transfer(inherited_file<protocol::socket_descriptor>(), next, bytes, &done, nullptr))
            TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
        next += done;
        bytes -= done;
    }
}

template <class Transfer>
bool transfer_at(Transfer transfer, void* start, std::size_t bytes, Word offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    DWORD done = 0;
    return transfer(inherited_file<protocol::shared_file_descriptor>(), start, bytes, &done, &place) && done == bytes;
}

}  // namespace

void send_bytes(const void* start, std::size_t bytes) { transfer_all(WriteFile, const_cast<void*>(start), bytes); }

void receive_bytes(void* start, std::size_t bytes) { transfer_all(ReadFile, start, bytes); }

bool write_shared_file(const void* start, std::size_t bytes, Word offset) {
    return transfer_at(WriteFile, const_cast<void*>(start), bytes, offset);
}

bool read_shared_file(void* start, std::size_t bytes, Word offset) {
    return transfer_at(ReadFile, start, bytes, offset);
}

bool execute(const protocol::MapMemory& command) {
    void* wanted = pointer_to(command.address);
    return VirtualAlloc(wanted, command.bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE) == wanted;
}

bool execute(const protocol::UnmapMemory& command) { return VirtualFree(pointer_to(command.address), 0, MEM_RELEASE); }

bool execute(const protocol::ProtectMemory& command) {
    const DWORD allowed = command.protection == protocol::PageProtection::ReadWrite  ? PAGE_READWRITE
                          : command.protection == protocol::PageProtection::ReadOnly ? PAGE_READONLY
                                                                                     : PAGE_NOACCESS;
    DWORD earlier = 0;
    return VirtualProtect(pointer_to(command.address), command.bytes, allowed, &earlier);
}

protocol::CallStack capture_call_stack() {
    std::array<void*, std::tuple_size_v<protocol::CallStack>> frames{};
    RtlCaptureStackBackTrace(0, frames.size(), frames.data(), nullptr);
    protocol::CallStack call_stack{};
    std::transform(frames.begin(), frames.end(), call_stack.begin(), address_of);
    return call_stack;
}

void* find_in_c_library(const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"msvcrt.dll"), name));
}

// A program that draws is not linked with OpenGL here.
AnyFunction find_opengl_function(const char* /*name*/) { return nullptr; }

}  // namespace gridlens::stand_in
