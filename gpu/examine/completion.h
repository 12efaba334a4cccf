#pragma once

#include <stop_token>

#include "gpu/model/error.h"
#include "gpu/run/guess.h"

namespace gridlens {

class Runner;

/// Fills in what the scenario and `given` leave out: from the text's own host lines first, and then by guessing.
void complete(Runner& runner, Scenario& scenario, GivenShape given, const std::stop_token& stop = {});

/// Returns the scenario to use after the user has edited the text, or chosen another kernel in it. The same kernel
/// keeps the user's settings; a new one starts afresh.
Scenario after_edit(Runner& runner, const Scenario& before, const Source& source, const std::string& kernel,
                    const std::stop_token& stop = {});

}  // namespace gridlens
