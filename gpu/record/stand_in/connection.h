#pragma once

#include <cuda_runtime_api.h>
#include <utility>

#include "gpu/record/stand_in/commands.h"
#include "gpu/record/stand_in/errors.h"
#include "gpu/record/stand_in/requests.h"

// How the stand-in runtime reaches gridlens. The files of this folder are compiled into the user's program, as C++17.
namespace gridlens::stand_in {

using protocol::Address;
using protocol::Word;

inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }
inline void* pointer_to(Address address) { return reinterpret_cast<void*>(address); }
inline protocol::HostString host_string(const char* text) { return {address_of(text), std::strlen(text)}; }

protocol::StreamHandle handle_of(cudaStream_t stream);
inline protocol::EventHandle handle_of(cudaEvent_t event) { return protocol::EventHandle{address_of(event)}; }

/// gridlens finds the line of a call from this.
protocol::CallStack capture_call_stack();

template <class Reply>
struct Result {
    cudaError_t status;
    Reply reply;
};

/// Sends the request, and carries out commands until gridlens ends the call. A failure also becomes the thread's last
/// error. The handler of SIGSEGV calls this, so it must not allocate on the way to a `HostPageFault`'s reply.
Result<protocol::ReplyPayload> send_any(const protocol::AnyRequest& request, const protocol::CallStack& call_stack);

template <class Request>
Result<typename Request::Reply> send_request(const Request& request,
                                             const protocol::CallStack& call_stack = capture_call_stack()) {
    const Result<protocol::ReplyPayload> result = send_any(request, call_stack);
    return {result.status, result.reply.get<typename Request::Reply>()};
}

/// Fills an output parameter of a runtime call.
template <class T>
cudaError_t set_output(T* output, T value) {
    if (output == nullptr) return fail(cudaErrorInvalidValue);
    *output = std::move(value);
    return cudaSuccess;
}

/// Fills an output parameter with a field of a reply, unless `status` says that the request has failed.
template <class T, class Field>
cudaError_t set_output_from(cudaError_t status, T* output, Field field) {
    if (status != cudaSuccess) return status;
    if constexpr (std::is_pointer_v<T>)
        return set_output(output, reinterpret_cast<T>(static_cast<Address>(field)));
    else
        return set_output(output, static_cast<T>(field));
}

}  // namespace gridlens::stand_in

/// Ends the program, and has gridlens report that it lacks `name`. For each function of NVIDIA's that the linker
/// misses, gridlens adds a stub that calls this.
extern "C" [[noreturn]] void gridlens_unsupported(const char* name);
/// The stubs for `--default-stream per-thread` call this with 1 before the plain function, and with -1 after it.
extern "C" void gridlens_count_per_thread_call(int change);
