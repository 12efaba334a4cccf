#pragma once

#include "gpu/analysis/findings.h"
#include "gpu/model/error.h"
#include "gpu/trace/bound_launch.h"

namespace gridlens {

enum class BuildChoice { Both, Optimised, Debug };

struct RunOptions {
    BuildChoice build = BuildChoice::Optimised;
    TraceOptions trace{};
    bool on_cpu = false;  ///< Use the CPU engine even if there is a card.
    /// Splits elements into the smallest pieces that the kernel accesses, and treats a program's device variables as
    /// buffers too. The trace then says exactly which bytes were touched.
    bool maps_bytes = false;
    /// See `struct_of_arrays.h`. Turn it off to get exactly the scenario's buffers.
    bool splits_structs = true;
};

/// Why a launch has no times.
enum class UntimedReason {
    NoCard,
    HasErrors,
    Unpredictable,
    Prints,
    OtherBuild,
    OtherArchitecture,
    TooManyRegisters,
    NeedsProgram,
    NeedsDriver
};

/// A scenario and what came of running it.
struct Outcome : BoundLaunch {
    std::string kernel_name;
    Signature signature;
    EngineKind engine{};
    BuildChoice build{};
    int architecture = 0;        ///< What it was compiled for.
    std::optional<Trace> trace;  ///< None for an illegal launch, and for a run of the corner blocks.
    std::optional<replay::CornerCheck> corners;
    std::vector<Finding> findings;
    std::optional<Error> debug_build_skipped;  ///< Why `BuildChoice::Both` could not trace the `-G` build.
    std::optional<UntimedReason> untimed;
    std::uint32_t logged_blocks = 0;  ///< How many the findings from the execution log cover.
    /// The buffers that the log shows to be written at indices that come from data, as a list or a histogram is.
    std::set<std::string> scattered_buffers;

    /// Whether the kernel belongs to Thrust or CUB.
    [[nodiscard]] bool is_in_library() const {
        return kernel_name.starts_with("cub::") || kernel_name.starts_with("thrust::");
    }
    /// Whether `finding` might be due to guessed sizes, and not to the kernel.
    [[nodiscard]] bool rests_on_guess(const Finding& finding) const;
};

}  // namespace gridlens
