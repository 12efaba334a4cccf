#pragma once

namespace gridlens::device {

/// How the host and a running kernel talk. NVRTC compiles this file too.
struct HostSignals {
    unsigned cancel;     ///< Set by the host.
    unsigned heartbeat;  ///< Changed by a traced kernel whenever it reads `cancel`, to show that it is alive.
    unsigned gate;       ///< The kernel `wait_for_gate` spins until the timer makes this non-zero.
};

}  // namespace gridlens::device
