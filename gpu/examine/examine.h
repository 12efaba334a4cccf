#pragma once

#include <functional>

#include "gpu/device/timing.h"
#include "gpu/diagnosis/awkward_sizes.h"
#include "gpu/diagnosis/cause.h"
#include "gpu/diagnosis/comparison.h"
#include "gpu/examine/guess_trial.h"
#include "gpu/replay/element_inputs.h"
#include "gpu/replay/thread_history.h"
#include "gpu/run/guess.h"
#include "gpu/run/profile.h"

// The one sequence that finds out what a launch does. `check`, `record`, `grade` and the window all go through it, so
// they cannot disagree. A caller that wants to show or use an early result stops after that stage, and goes on later.
namespace gridlens {

namespace steps {
struct BlockRun;
}

enum class Stage {
    Guess,    ///< Compiles the kernel, and guesses what the user left out.
    Run,      ///< Traces the launch, which gives the picture and most findings.
    Check,    ///< Traces the debug build too, and follows its values in the execution log.
    Measure,  ///< Finds the costs that the options ask for.
    Replay,   ///< Replays the threads that touched `TraceOptions::watch`, if that is set, and records the steps.
    Explain,  ///< Looks for causes, compares with the reference, and tries awkward sizes if asked.
};

/// A launch as far as the user has described it.
struct Draft {
    Source source;
    std::string kernel{};  ///< Empty leaves the choice to the text.
    GivenShape shape{};
    /// The scenario from before an edit. The user's settings in it are kept where they still apply.
    std::optional<Scenario> earlier{};
    /// Sets the arguments that the user gave, which can be read only once the kernel's parameters are known.
    std::function<void(Scenario&, const CompiledKernel&)> set_arguments{};
};

struct ExamineOptions {
    RunOptions run{};
    Stage last = Stage::Explain;
    bool profiles = false, times = false, tries_awkward_sizes = false;
    bool follows_values = true;
    std::optional<std::uint32_t> steps_of_block{};
};

/// All that the stages up to `reached` have found.
struct Examination {
    /// Each thread can cost the replay of a whole block, and an element can have a million readers.
    static constexpr std::size_t most_replayed_threads = 256;

    /// After `Stage::Guess` it has only its scenario and signature.
    Outcome outcome;
    Stage reached = Stage::Run;

    Profile profile{};
    std::optional<Timing> timing{};

    std::optional<ElementRef> element{};             ///< The watched element: the one that the user asked about.
    std::vector<replay::ThreadHistory> histories{};  ///< Of the threads that touched it, the writers first.
    /// What went into it, and what it went into. Nothing where that could not be followed.
    std::optional<replay::ElementSet> inputs{}, uses{};
    std::shared_ptr<const steps::BlockRun> steps{};

    std::vector<Cause> causes{};
    std::optional<SizeAssumption> assumption{};
    std::vector<Difference> differences{};
    std::optional<Error> why_not_compared{};  ///< Why the reference could not be used. The rest is still valid.
    std::optional<AwkwardSizes> awkward{};
    std::vector<Cause> awkward_causes{};

    /// Finds the replayed step for an access to the watched element. Null if the replay did not reach it.
    [[nodiscard]] const replay::AccessStep* step_of(const ElementAccess& access) const;
    /// Whether there is an error, a difference from the reference, or with `strict` a warning.
    [[nodiscard]] bool fails(bool strict) const;
};

// These run the stages up to `options.last`. They throw an `Error` if the launch cannot be run at all, and `Cancelled`
// on a stop request.

Examination examine(Runner& runner, const Draft& draft, const ExamineOptions& options,
                    const std::stop_token& stop = {});
/// For a scenario that leaves nothing to guess.
Examination examine(Runner& runner, const Scenario& scenario, const ExamineOptions& options,
                    const std::stop_token& stop = {});
/// Goes on from where an earlier call stopped.
Examination examine(Runner& runner, Examination so_far, const ExamineOptions& options,
                    const std::stop_token& stop = {});

/// For sizes that no memory holds: checks only bounds, and only in the grid's corner blocks.
Examination examine_corners(Runner& runner, const Scenario& scenario, const RunOptions& options,
                            const std::stop_token& stop = {});

/// The first stage alone.
inline Scenario guess_scenario(Runner& runner, const Draft& draft) {
    return examine(runner, draft, {.last = Stage::Guess}).outcome.scenario;
}

}  // namespace gridlens
