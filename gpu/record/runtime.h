#pragma once

#include "gpu/model/weak_cache.h"
#include "gpu/record/address_space.h"
#include "gpu/record/device_profile.h"
#include "gpu/record/stand_in/requests.h"
#include "gpu/record/streams.h"
#include "gpu/record/texture_objects.h"
#include "gpu/trace/heap.h"

namespace gridlens::record {

/// What the handler of a request returns.
template <class Request>
struct Response {
    int status = 0;  ///< A `cudaError_t`.
    typename Request::Reply reply{};
};

/// What the CUDA runtime would know of the program. The handlers of all requests work on it.
struct RuntimeState {
    HostProgram& program;
    Transcript& transcript;
    DeviceProfile device;
    ProgramModules modules;
    AddressSpace memory{};
    Streams streams{};
    PendingAccesses pending{};
    TextureObjects textures{};
    std::optional<Buffer> heap{};  ///< Of `malloc` in device code, once a kernel has used it.
    Word heap_limit = usual_heap_limit;
    WeakCache<Storage, std::vector<Address>> addresses_in{};  ///< The allocations that this data points into.
    /// The value of the device library's flags when set. Launches share it, so that they can be recognised as repeats.
    StoragePtr true_flag{};
    std::set<Address>
        seen_by_host{};    ///< The allocations that a copy or a library has read, or that the host can read.
    SourceLine where{};    ///< The line of the call that is being served.
    int sticky_error = 0;  ///< A kernel's fault, once a wait has brought it to light.

    /// The variable that a kernel of that module means by this name.
    [[nodiscard]] VariableId variable_id(protocol::ModuleIndex module, const std::string& full_name) const;
    /// Adds the call to the transcript, and returns its index there.
    std::size_t list_call(RuntimeCall call);
    /// Adds a finding about the call that was listed last.
    void blame_last_call(HostFinding finding);
    /// Lists the call as refused because of `finding`, and returns `status`.
    int refuse(RuntimeCall call, HostFinding finding, int status);
    /// Queues work that has been listed, and reports the earlier work that it races with.
    void enqueue(Streams::Work work, std::vector<Footprint> footprints);
    void report_race(HostFinding finding, const NamedMemory& named, const PendingAccesses::Conflict& other);
    /// Lets the host wait for all work before `clock`. Only now does the program see what those launches printed and
    /// whether they faulted. Returns whether there was any work to wait for.
    bool synchronize(const VectorClock& clock);
};

}  // namespace gridlens::record
