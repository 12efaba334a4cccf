#include "gpu/record/stand_in/connection.h"

#include <execinfo.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace gridlens::stand_in {
namespace {

/// All threads share one socket and one file, so only one request can be under way.
std::mutex connection_mutex;

/// Sends or receives a whole message. If gridlens has gone, the program cannot go on and exits.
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

/// The system does the copying, so a bad address is a failure and not a crash.
template <class Transfer>
bool transfer_rows(Transfer transfer, const protocol::HostRows& rows) {
    for (Word row = 0; row < rows.count; ++row)
        if (transfer(protocol::shared_file_descriptor, pointer_to(rows.address + row * rows.pitch), rows.row_bytes,
                     protocol::data_offset + row * rows.row_bytes) != static_cast<ssize_t>(rows.row_bytes))
            return false;
    return true;
}

bool execute(const protocol::ReadMemory& command) { return transfer_rows(pwrite, command.rows); }

bool execute(const protocol::WriteMemory& command) { return transfer_rows(pread, command.rows); }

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

bool execute(const protocol::PrintText& command) {
    std::vector<char> text(command.bytes);
    const ssize_t bytes = pread(protocol::shared_file_descriptor, text.data(), text.size(), protocol::data_offset);
    return bytes >= 0 && std::fwrite(text.data(), 1, bytes, command.to_standard_error ? stderr : stdout) == text.size();
}

bool execute(const protocol::EndCall& command) {
    set_sticky_error(static_cast<cudaError_t>(command.sticky_error));
    return true;
}

/// Not zero while this thread is in a call from code that was built with `--default-stream per-thread`.
thread_local int per_thread_calls = 0;

}  // namespace

protocol::StreamHandle handle_of(cudaStream_t stream) {
    if (stream == nullptr && per_thread_calls == 0) return protocol::legacy_stream;
    if (stream != nullptr && stream != cudaStreamPerThread) return protocol::StreamHandle{address_of(stream)};
    static std::atomic<Word> next{static_cast<Word>(protocol::first_per_thread_stream)};
    thread_local const protocol::StreamHandle own{next++};
    return own;
}

protocol::CallStack capture_call_stack() {
    std::array<void*, std::tuple_size_v<protocol::CallStack>> frames{};
    backtrace(frames.data(), frames.size());
    protocol::CallStack call_stack{};
    std::transform(frames.begin(), frames.end(), call_stack.begin(), address_of);
    return call_stack;
}

Result<protocol::ReplyPayload> send_any(const protocol::AnyRequest& request, const protocol::CallStack& call_stack) {
    protocol::RequestPacket packet{request, call_stack};
    const std::lock_guard<std::mutex> lock(connection_mutex);
    transfer_all(send, &packet, sizeof packet);
    for (;;) {
        protocol::AnyCommand command;
        transfer_all(recv, &command, sizeof command);
        protocol::CommandReply reply;
        command.visit([&](const auto& each) { reply.succeeded = execute(each); });
        if (command.holds<protocol::EndCall>()) {
            const auto end = command.get<protocol::EndCall>();
            return {fail(static_cast<cudaError_t>(end.status)), end.reply};
        }
        transfer_all(send, &reply, sizeof reply);
    }
}

}  // namespace gridlens::stand_in

void gridlens_count_per_thread_call(int change) { gridlens::stand_in::per_thread_calls += change; }

void gridlens_unsupported(const char* name) {
    std::fflush(stdout);
    gridlens::stand_in::send_request(gridlens::protocol::UnsupportedCall{gridlens::stand_in::host_string(name)});
    _exit(EXIT_FAILURE);
}
