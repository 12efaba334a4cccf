#include "gpu/record/variable_server.h"

#include <driver_types.h>

#include "gpu/compile/names.h"
#include "gpu/model/free_memory.h"

namespace gridlens::record {

VariableServer::VariableServer(RuntimeState& runtime) : runtime_(runtime) {
    for (protocol::ModuleIndex index = 0; index < runtime.modules.size(); ++index) load_module(index);
}

void VariableServer::load_module(protocol::ModuleIndex index) {
    const ptx::Module& module = runtime_.modules[index]->ptx;
    // All variables get their addresses first, because one's initial value can be another's address. The string
    // literals share one allocation.
    std::map<const ptx::Variable*, Word> addresses;
    std::map<const ptx::Variable*, Word> text_offsets;
    Bytes texts;
    for (const ptx::Variable& variable : module.variables) {
        if (ptx::is_literal(variable)) {
            text_offsets[&variable] = texts.size();
            texts.insert(texts.end(), variable.initial.begin(), variable.initial.end());
            texts.resize(text_offsets[&variable] + variable.bytes);
        } else if (variable.space != ptx::Space::Shared && !variable.is_extern && variable.bytes != 0 &&
                   variable.bytes <= runtime_.device.info().memory_bytes) {
            addresses[&variable] = runtime_.memory.reserve(variable.bytes);
        }
    }
    const Word texts_address =
        texts.empty() ? 0 : runtime_.memory.add_variable({index, "$texts"}, "texts", texts).address;
    for (const auto& [variable, offset] : text_offsets) addresses[variable] = texts_address + offset;
    for (const ptx::Variable& variable : module.variables) {
        if (ptx::is_literal(variable) || !addresses.contains(&variable)) continue;
        const VariableId id{index, compile::full_name(variable.name)};
        const Bytes& initial = initial_values_[id] =
            module.initial_bytes(variable, [&](const ptx::Variable& target) { return addresses[&target]; });
        Allocation allocation({MemoryType::Variable, compile::variable_name(variable.name)}, addresses[&variable],
                              variable.bytes, 0, initial);
        allocation.variable = id;
        // Writing marks it as changed, so that launches take this value. The initial value that is compiled into a
        // kernel holds addresses that are good only within one launch.
        if (!variable.relocations.empty()) allocation.write(runtime_.program, {0, initial.size()}, initial);
        runtime_.memory.add(std::move(allocation));
    }
}

Response<protocol::RegisterVariable> VariableServer::handle(const protocol::RegisterVariable& request) {
    if (request.module >= runtime_.modules.size()) return {cudaErrorInvalidResourceHandle};
    const std::string symbol = runtime_.program.read_string(request.mangled_name);
    const VariableId id{request.module, compile::full_name(symbol)};
    const Word bytes = request.bytes;
    if (bytes == 0 || bytes > runtime_.device.info().memory_bytes) return {cudaErrorMemoryAllocation};
    // The optimiser drops a variable that no kernel uses, but the host may still copy to and from it.
    Allocation* variable = runtime_.memory.find_variable(id);
    if (variable == nullptr)
        variable = &runtime_.memory.add_variable(id, compile::variable_name(symbol), checked_bytes(bytes));
    const Word address = variable->address;
    // clang has no managed variables. Its host code uses the placeholder, which must then hold the value.
    const ptx::Variable* declared = runtime_.modules[request.module]->ptx.variable(symbol);
    const bool is_in_placeholder = !request.is_managed && declared != nullptr && declared->is_managed;
    if ((request.is_managed || is_in_placeholder) &&
        !variable->move_to_host(runtime_.program, is_in_placeholder ? request.host_variable : address))
        return {cudaErrorMemoryAllocation};
    if (is_in_placeholder) runtime_.memory.note_host_address(*variable);
    // Host code names a managed variable by its real address, and any other by a placeholder.
    device_addresses_[request.is_managed ? address : request.host_variable] = address;
    return {cudaSuccess, {address}};
}

Response<protocol::GetSymbol> VariableServer::handle(const protocol::GetSymbol& request) {
    if (const auto found = device_addresses_.find(request.host_variable); found != device_addresses_.end())
        return {cudaSuccess, {.address = found->second, .bytes = runtime_.memory.find(found->second)->bytes}};
    if (!request.is_for_copy) return {cudaErrorInvalidSymbol};
    return {runtime_.refuse({RuntimeCall::Copy}, {HostFindingKind::NotAVariable}, cudaErrorInvalidSymbol)};
}

void VariableServer::reset() {
    for (auto& [address, allocation] : runtime_.memory.all()) {
        if (!allocation.variable || !allocation.is_changed()) continue;
        Bytes initial = initial_values_[*allocation.variable];
        initial.resize(allocation.bytes);
        allocation.write(runtime_.program, {0, initial.size()}, initial);
    }
}

}  // namespace gridlens::record
