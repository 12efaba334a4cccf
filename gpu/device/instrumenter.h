#pragma once

#include <string>

#include "gpu/lower/kernel.h"

namespace gridlens::device {

constexpr const char* instrumented_entry = "gridlens_function_0";

/// Which set of probes a kernel calls: the set in `probes.cu`, or the one in `counting_probes.cu`.
enum class Probes { Checking, Counting };

/// Prints a lowered kernel as PTX, with calls to probes added.
///
/// A probe is one of the device functions `gridlens_*`, which apply the rules of `gpu/rules` on the card. The kernel
/// computes with virtual addresses, so each access first passes its address to `gridlens_access`, and then uses the
/// real address that the probe returns. An invalid access is thereby redirected or skipped, and cannot harm the card's
/// context. Probes at backward branches and calls count steps, so that any kernel can be stopped. Others mark barriers,
/// `printf`, traps, and the start and end of a thread. For counting, one more marks each basic block.
///
/// The probes are written in CUDA C++ and linked in afterwards, so the generated PTX holds only the calls.
std::string instrument(const Kernel& kernel, Probes probes);

}  // namespace gridlens::device
