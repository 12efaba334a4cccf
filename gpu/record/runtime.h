#pragma once

#include "gpu/record/address_space.h"
#include "gpu/record/device_profile.h"
#include "gpu/record/streams.h"

namespace gridlens::record {

using Values = decltype(protocol::Request::values);

/// What a call returns.
struct Answer {
    int status = 0;  ///< A `cudaError_t`.
    std::array<Word, 4> values{};
};

/// What the CUDA runtime would know of the program. The code that serves each family of calls works on it.
struct Runtime {
    Peer& process;
    Transcript& transcript;
    DeviceProfile device;
    AddressSpace memory{};
    Streams streams{};
    PendingAccesses pending{};
    SourceLine where{};      ///< Of the call that is being served.
    int lasting_status = 0;  ///< A kernel's fault, once a wait has brought it to light.

    /// Lists the call, and returns its place.
    std::size_t list(Step step);
    /// Blames the call that was listed last.
    void blame(HostFinding finding);
    /// Both of those, for a call that fails with `status`.
    Answer refuse(Step step, HostFinding finding, int status);
    /// Queues work that has been listed, and reports the earlier work that it races with.
    void queue(Streams::Work work, std::vector<Footprint> footprints);
    void report_race(HostFinding finding, const Operand& operand, const PendingAccesses::Conflict& other);
    /// Lets out what the launches before that point printed. True if there was any work to wait for.
    bool wait(protocol::Handle kind, Word handle);
};

}  // namespace gridlens::record
