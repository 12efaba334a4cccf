#pragma once

#include <stop_token>

#include "gpu/model/scenario.h"

namespace gridlens {

class Runner;

/// A launch with more is too slow to be run just to judge a guess.
constexpr std::uint64_t most_trial_threads = 1 << 18;

/// Sets a size without making it the user's own.
void set_guessed(Scenario& scenario, const std::string& name, std::uint32_t value);
bool is_guessed_size(const Scenario& scenario, const std::string& name);

/// How bad a guess is, from a quick run on small sizes: 0 if it has no findings. Nothing if such a run cannot tell.
std::optional<std::size_t> count_faults(Runner& runner, const Scenario& scenario, const std::stop_token& stop);

/// By buffer name, one more than the highest index that the grid's corner blocks access. Nothing if they take too long,
/// or if they go wrong in a way that no larger buffer would mend.
std::optional<std::map<std::string, std::int64_t>> find_reach(Runner& runner, const Scenario& scenario,
                                                              const std::stop_token& stop);

}  // namespace gridlens
