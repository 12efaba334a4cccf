#pragma once

#include "gpu/device/experiment.h"
#include "gpu/device/schedule.h"
#include "gpu/run/outcome.h"

// Everything that is timed on the card. The kernel runs as compiled, without the probes that catch bad accesses, so a
// launch is measured only after its trace has shown that to be safe. A measurement returns nothing if
// `Outcome::untimed` is set, or if the card is gone.
namespace gridlens {

class Runner;

/// What to put in `Outcome::untimed`, once the launch has its findings. `traced` is the build that was run.
std::optional<UntimedReason> find_why_untimed(Runner& runner, const Outcome& outcome, const Kernel& traced);

/// Times the kernel, and the copies between host and card.
std::optional<Timing> time_launch(Runner& runner, const Outcome& outcome, HostMemory memory,
                                  const std::stop_token& stop = {});
std::optional<Measurement> time_kernel(Runner& runner, const Outcome& outcome, int register_cap = 0,
                                       const std::stop_token& stop = {});
/// Also returns nothing for a grid of more than `most_scheduled_blocks` blocks.
std::optional<Schedule> record_schedule(Runner& runner, const Outcome& outcome);
std::optional<Timeline> record_timeline(Runner& runner, const Outcome& outcome, const std::stop_token& stop = {});
std::optional<ExperimentResults> run_experiment(Runner& runner, Experiment experiment,
                                                const std::stop_token& stop = {});

}  // namespace gridlens
