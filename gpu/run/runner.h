#pragma once

#include "gpu/run/argument_binder.h"
#include "gpu/run/kernel_cache.h"
#include "gpu/run/outcome.h"

namespace gridlens {

/// Runs a complete scenario once: it compiles, binds the arguments, traces, and lists the findings. It also owns the
/// parts that are worth keeping from one run to the next. Only one thread may use it at a time.
///
/// To find out everything about a user's launch, call `examine`, which makes several such runs.
class Runner {
public:
    Runner(EngineChoice choice, PictureMaker make_picture);

    /// An outcome that has only its scenario and its compiled kernel so far.
    Outcome prepare(const Scenario& scenario, const std::stop_token& stop = {});
    Outcome run(const Scenario& scenario, const RunOptions& options = {}, const std::stop_token& stop = {});
    /// Traces the `-G` build too, and adds the errors that it shows. Does nothing if the outcome has an error already.
    void add_debug_build_errors(Outcome& outcome, RunOptions options, const std::stop_token& stop = {});

    compile::Compiler& compiler() { return compiler_; }
    Engines& engines() { return engines_; }
    TargetSelector& target() { return target_; }
    KernelCache& kernels() { return kernels_; }
    ArgumentBinder& binder() { return binder_; }

private:
    /// It may make the heap in the outcome's arguments larger.
    Trace trace(const std::shared_ptr<const Kernel>& kernel, Outcome& outcome, const RunOptions& options,
                const std::stop_token& stop);

    compile::Compiler compiler_;
    Engines engines_;
    TargetSelector target_{compiler_, engines_};
    KernelCache kernels_{compiler_, target_, engines_};
    ArgumentBinder binder_;
};

}  // namespace gridlens
