#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstring>
#include <initializer_list>
#include <type_traits>

#include "gpu/record/stand_in/protocol.h"

// The stand-in's way to gridlens. These files are compiled into the user's program, as C++17.
namespace gridlens::stand_in {

using protocol::Call;
using protocol::Word;
using Values = decltype(protocol::Request::values);

template <class T>
Word word(T value) {
    if constexpr (std::is_pointer_v<T>)
        return reinterpret_cast<Word>(value);
    else
        return static_cast<Word>(value);
}

Word word(cudaStream_t stream);

struct Answer {
    cudaError_t status;
    std::array<Word, 4> values;

    /// Stores one of the values, if the call has succeeded.
    template <class T>
    cudaError_t into(T* place, std::size_t index = 0) const;
};

protocol::Callers find_callers();
/// A failure also becomes the thread's last error.
Answer send(Call call, const Values& values, const protocol::Callers& callers = find_callers());

template <class... Values>
Answer ask(Call call, Values... values) {
    return send(call, {word(values)...});
}

/// Makes it the thread's last error, unless it is none.
cudaError_t fail(cudaError_t error);
/// For a call that has nothing to do: success, unless a kernel has faulted.
cudaError_t accept();
cudaError_t last_error(bool clears);
/// For a call that had returned before it was served. The next thread that asks for its last error gets it.
void fail_later(cudaError_t error);

/// Registered memory lies anywhere in the heap, so once there is some, any page may be protected.
inline std::atomic<bool> has_registered_memory{false};

/// Bytes from there to the end of the block that `malloc` or `new[]` gave, or zero if it is in none.
Word room_at(const void* address);

template <class T>
cudaError_t give(T* place, T value) {
    if (place == nullptr) return fail(cudaErrorInvalidValue);
    *place = value;
    return cudaSuccess;
}

template <class T>
cudaError_t Answer::into(T* place, std::size_t index) const {
    if (status != cudaSuccess) return status;
    if constexpr (std::is_pointer_v<T>)
        return give(place, reinterpret_cast<T>(values[index]));
    else
        return give(place, static_cast<T>(values[index]));
}

}  // namespace gridlens::stand_in

/// Ends the program with that name in the message. A stub that calls it stands for each function that is missing.
extern "C" [[noreturn]] void gridlens_lacks(const char* name);
