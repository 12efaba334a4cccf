#pragma once

#include <stop_token>

#include "gpu/model/error.h"
#include "gpu/model/scenario.h"

namespace gridlens {

class Runner;

/// If characters from pasting (see `gpu/source/paste_errors.h`) explain a failure to compile, returns an
/// `ErrorKind::PasteErrors` to report in place of `error`.
std::optional<Error> as_paste_errors(const Error& error, const Source& source);

/// Sets `scenario.kernel` to a name that selects the kernel `wanted`. An empty `wanted` means the kernel that the text
/// launches, or else its only one. Sets `Guesses::template_arguments` if those had to be guessed.
void resolve_kernel_name(Runner& runner, Scenario& scenario, const std::string& wanted,
                         const std::stop_token& stop = {});

}  // namespace gridlens
