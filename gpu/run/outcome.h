#pragma once

#include "gpu/analysis/findings.h"
#include "gpu/model/error.h"
#include "gpu/trace/engine.h"

namespace gridlens {

struct CompiledKernel;

enum class BuildChoice { Both, Optimised, AsWritten };

struct RunOptions {
    BuildChoice build = BuildChoice::Optimised;
    TraceOptions trace{};
    bool on_cpu = false;  ///< Also where there is a card.
    /// Cuts elements into the smallest pieces that the kernel accesses, and gives a program's variables maps too. The
    /// maps then say exactly which bytes were touched.
    bool maps_bytes = false;
};

/// Why a launch has no times.
enum class Untimed {
    NoCard,
    HasErrors,
    Unpredictable,
    Prints,
    OtherBuild,
    OtherArchitecture,
    TooManyRegisters,
    NeedsProgram
};

/// A scenario and what came of running it.
struct Outcome {
    Scenario scenario;
    std::shared_ptr<const CompiledKernel> kernel;
    std::string kernel_name;
    Signature signature;
    Arguments arguments;
    EngineKind engine{};
    BuildChoice build{};
    int architecture = 0;        ///< What it was compiled for.
    std::optional<Trace> trace;  ///< None for an illegal launch.
    std::vector<Finding> findings;
    std::optional<Error> as_written_skipped;  ///< Why `BuildChoice::Both` could not trace the `-G` build.
    std::optional<Untimed> untimed;

    /// Whether other sizes than the guessed ones might not show `finding`.
    [[nodiscard]] bool rests_on_guess(const Finding& finding) const;
    /// `options`, with the wider limits of a program's own launch unless the user has set one.
    [[nodiscard]] TraceOptions with_limits(TraceOptions options) const;
};

}  // namespace gridlens
