#pragma once

#include "gpu/record/runtime.h"

namespace gridlens::record {

/// Keeps the program's `__device__`, `__constant__` and `__managed__` variables, each of which is an allocation.
class VariableServer {
public:
    /// Allocates the variables of all modules.
    explicit VariableServer(RuntimeState& runtime);

    Response<protocol::RegisterVariable> handle(const protocol::RegisterVariable& request);
    Response<protocol::GetSymbol> handle(const protocol::GetSymbol& request);
    /// Gives the variables their initial values again.
    void reset();

private:
    void load_module(protocol::ModuleIndex index);

    RuntimeState& runtime_;
    std::map<VariableId, Bytes> initial_values_;
    std::map<Address, Address> device_addresses_;  ///< By the address that host code names the variable with.
};

}  // namespace gridlens::record
