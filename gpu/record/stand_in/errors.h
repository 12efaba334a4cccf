#pragma once

#include <driver_types.h>

// The errors that the runtime remembers between calls.
namespace gridlens::stand_in {

/// Makes `error` the thread's last error, unless it is `cudaSuccess`, and returns it.
cudaError_t fail(cudaError_t error);

/// For a call that had already returned when gridlens refused it. The next thread to ask for its last error gets it.
void fail_later(cudaError_t error);

/// Notes a kernel's fault, which calls return from then on. `cudaSuccess` clears it.
void set_sticky_error(cudaError_t error);

/// The status of a call that has nothing to ask of gridlens: success, unless a kernel has faulted.
cudaError_t succeed_unless_faulted();

}  // namespace gridlens::stand_in
