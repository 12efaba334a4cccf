#pragma once

#include <stop_token>

#include "gpu/model/error.h"
#include "gpu/run/guess.h"

namespace gridlens {

class Runner;

/// `Problem::Slips`, if that is what lies behind a failure to compile.
std::optional<Error> as_slips(const Error& error, const Source& source);

/// The name under which to compile the kernel that is `wanted`; if that is empty, the launched one or the only one.
/// Sets `Guesses::template_arguments` where it had to make those up.
void choose_kernel(Runner& runner, Scenario& scenario, const std::string& wanted, const std::stop_token& stop = {});

/// Fills in what the scenario and `given` leave out: from the text's own host lines first, and then by guessing.
void complete(Runner& runner, Scenario& scenario, GivenShape given, const std::stop_token& stop = {});

/// The scenario for a changed text, or another kernel in it. The same kernel keeps what the user has set; a new one
/// starts afresh.
Scenario after_edit(Runner& runner, const Scenario& before, const Source& source, const std::string& kernel,
                    const std::stop_token& stop = {});

}  // namespace gridlens
