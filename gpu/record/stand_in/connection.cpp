#include "gpu/record/stand_in/connection.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "gpu/record/stand_in/system.h"

namespace gridlens::stand_in {
namespace {

/// All threads share one socket and one file, so only one request can be under way.
std::mutex connection_mutex;

template <class Transfer>
bool transfer_rows(Transfer transfer, const protocol::HostRows& rows) {
    for (Word row = 0; row < rows.count; ++row)
        if (!transfer(pointer_to(rows.address + row * rows.pitch), rows.row_bytes,
                      protocol::data_offset + row * rows.row_bytes))
            return false;
    return true;
}

bool execute(const protocol::ReadMemory& command) { return transfer_rows(write_shared_file, command.rows); }

bool execute(const protocol::WriteMemory& command) { return transfer_rows(read_shared_file, command.rows); }

bool execute(const protocol::PrintText& command) {
    std::vector<char> text(command.bytes);
    return read_shared_file(text.data(), text.size(), protocol::data_offset) &&
           std::fwrite(text.data(), 1, text.size(), command.to_standard_error ? stderr : stdout) == text.size();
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

Result<protocol::ReplyPayload> send_any(const protocol::AnyRequest& request, const protocol::CallStack& call_stack) {
    protocol::RequestPacket packet{request, call_stack};
    const std::lock_guard<std::mutex> lock(connection_mutex);
    send_bytes(&packet, sizeof packet);
    for (;;) {
        protocol::AnyCommand command;
        receive_bytes(&command, sizeof command);
        protocol::CommandReply reply;
        command.visit([&](const auto& each) { reply.succeeded = execute(each); });
        if (command.holds<protocol::EndCall>()) {
            const auto end = command.get<protocol::EndCall>();
            return {fail(static_cast<cudaError_t>(end.status)), end.reply};
        }
        send_bytes(&reply, sizeof reply);
    }
}

}  // namespace gridlens::stand_in

void gridlens_count_per_thread_call(int change) { gridlens::stand_in::per_thread_calls += change; }

void gridlens_unsupported(const char* name) {
    std::fflush(stdout);
    gridlens::stand_in::send_request(gridlens::protocol::UnsupportedCall{gridlens::stand_in::host_string(name)});
    std::_Exit(EXIT_FAILURE);
}
