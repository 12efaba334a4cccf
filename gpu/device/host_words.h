#pragma once

namespace gridlens::device {

/// How the host and a running kernel talk. NVRTC compiles this file too.
struct HostWords {
    unsigned cancel;     ///< Set by the host.
    unsigned heartbeat;  ///< Changed by a traced kernel whenever it looks at `cancel`.
    unsigned gate;       ///< The timer's blocker waits for it to become non-zero.
};

}  // namespace gridlens::device
