#pragma once

#include <functional>
#include <stop_token>

#include "gpu/record/invocation.h"
#include "gpu/record/transcript.h"

namespace gridlens {
class Runner;
}

namespace gridlens::record {

constexpr std::size_t usual_data_budget = std::size_t{1} << 30;

struct Options {
    Invocation invocation{};
    RunOptions run{};
    std::size_t data_budget = usual_data_budget;  ///< In bytes, for `Step::scenario`.
    /// Called on the recording thread, first when the program has been built and then now and then.
    std::function<void(const Transcript&)> on_progress{};
};

/// Builds a program and runs it, with its kernels on the runner's engine. It throws only while building: a stop, a
/// crash or a missing call after that ends the transcript.
Transcript record_program(Runner& runner, const Source& source, const Options& options,
                          const std::stop_token& stop = {});

}  // namespace gridlens::record
