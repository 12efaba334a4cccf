#pragma once

#include <functional>
#include <stop_token>

#include "gpu/record/invocation.h"
#include "gpu/record/project.h"
#include "gpu/record/transcript.h"

namespace gridlens {
class Runner;
}

namespace gridlens::record {

constexpr std::size_t usual_data_budget = std::size_t{1} << 30;

struct RecorderOptions {
    Invocation invocation{};
    RunOptions run{};
    std::size_t data_budget = usual_data_budget;  ///< In bytes, for `RuntimeCall::scenario`.
    bool checks_all = false;                      ///< Traces every block of a launch, however long that takes.
    /// Called on the recording thread, first when the program has been built and then now and then.
    std::function<void(const Transcript&)> on_progress{};
    /// Called before each launch, with its line and its number from 1. What it returns is kept until the launch is
    /// over.
    std::function<std::shared_ptr<void>(const SourceLine&, std::size_t)> on_launch{};
};

/// The compute capability to run a program for, if the user has not chosen one. That is what a built program was
/// compiled for, and otherwise the runner's own. But from 9.0 on, Thrust makes bulk copies, which neither engine runs.
/// So a program that uses it gets 8.0.
int usual_architecture(Runner& runner, const Project& project);

/// Builds a program and runs it, with its kernels on the runner's engine. It throws only while building: a stop, a
/// crash or a missing call after that ends the transcript.
Transcript record_program(Runner& runner, const Project& project, const RecorderOptions& options,
                          const std::stop_token& stop = {});

}  // namespace gridlens::record
