#pragma once

#include "gpu/model/scenario.h"
#include "gpu/trace/engine.h"

namespace gridlens {

struct CompiledKernel;

/// A scenario whose kernel is compiled and whose arguments are bytes: all that it takes to run it, or to run it again.
struct BoundLaunch {
    Scenario scenario;
    std::shared_ptr<const CompiledKernel> kernel;
    Arguments arguments;

    /// Returns `options`, with looser limits if the launch was recorded from a program and the user has set no stall
    /// limit.
    [[nodiscard]] TraceOptions with_limits(TraceOptions options) const;
    /// What each region of the address map holds, when the launch runs with that build of its kernel.
    [[nodiscard]] std::vector<KernelVariable> regions(const Kernel& build) const;
};

}  // namespace gridlens
