#pragma once

#include <functional>

namespace gridlens::platform {

/// How many cores this process may use.
unsigned available_cores();

bool is_standard_error_a_terminal();
/// Makes the standard streams carry UTF-8 and terminal codes, with no change to line ends.
void prepare_standard_streams();

/// From now on Ctrl+C, a termination or a hang-up calls `handler`, on a thread of its own. If that returns true, the
/// process then ends as it would have without it.
void handle_interrupts(std::function<bool()> handler);

}  // namespace gridlens::platform
