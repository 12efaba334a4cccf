#pragma once

#include "gpu/record/runtime.h"

namespace gridlens::record {

/// Serves the calls that allocate, register and free memory.
class AllocationServer {
public:
    explicit AllocationServer(RuntimeState& runtime);

    Response<protocol::Malloc> handle(const protocol::Malloc& request);
    Response<protocol::HostRegister> handle(const protocol::HostRegister& request);
    Response<protocol::Free> handle(const protocol::Free& request);
    Response<protocol::PointerGetAttributes> handle(const protocol::PointerGetAttributes& request);
    /// Variables are not freed.
    void free_all();
    void report_leaks();

private:
    Allocation& add(MemoryType memory, Word bytes, Word host_address);
    void release(Allocation& allocation);

    RuntimeState& runtime_;
    std::map<SourceLine, std::string> pointer_names_;
};

}  // namespace gridlens::record
