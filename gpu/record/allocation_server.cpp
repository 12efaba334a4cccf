#include "gpu/record/allocation_server.h"

#include <driver_types.h>

#include <algorithm>

#include "gpu/model/free_memory.h"
#include "gpu/record/pointer_names.h"

namespace gridlens::record {
namespace {

using protocol::FreeFunction;

constexpr Word pitch_multiple = 512;

bool can_free(FreeFunction function, MemoryType memory) {
    switch (function) {
    case FreeFunction::CudaFree: return memory == MemoryType::Device || memory == MemoryType::Managed;
    case FreeFunction::CudaFreeHost: return memory == MemoryType::Pinned;
    case FreeFunction::CudaHostUnregister: return memory == MemoryType::Registered;
    default: return false;
    }
}

}  // namespace

AllocationServer::AllocationServer(RuntimeState& runtime) : runtime_(runtime) {
    for (const Source& file : runtime.transcript.project.all_files())
        for (const auto& [line, name] : allocated_pointer_names(file.text)) pointer_names_[{file.name, line}] = name;
}

Allocation& AllocationServer::add(MemoryType memory, Word bytes, Word host_address) {
    const SourceLine& where = runtime_.where;
    const NamedMemory known_as{memory, pointer_names_[where], where.line};
    const Word address = runtime_.memory.reserve(bytes);
    const bool is_mapped = memory == MemoryType::Managed || memory == MemoryType::Pinned;
    if (is_mapped && !runtime_.program.map(address, bytes)) throw std::bad_alloc();
    Allocation allocation(known_as, address, bytes, is_mapped ? address : host_address);
    allocation.where = where;
    allocation.call_index = runtime_.list_call({RuntimeCall::Allocate, {}, known_as, {}, bytes});
    return runtime_.memory.add(std::move(allocation));
}

Response<protocol::Malloc> AllocationServer::handle(const protocol::Malloc& request) {
    const MemoryType memory = request.type;
    const Word row_bytes = request.row_bytes;
    const Word rows = request.rows;
    if (row_bytes == 0 || rows == 0) return {};
    const Word capacity = runtime_.device.info().memory_bytes;
    const Word pitch = request.is_pitched && row_bytes <= capacity ? round_up(row_bytes, pitch_multiple) : row_bytes;
    if (pitch > (capacity - std::min(capacity, runtime_.memory.used_bytes())) / rows) {
        runtime_.list_call(
            {RuntimeCall::Allocate, {}, {memory, pointer_names_[runtime_.where]}, {}, pitch * rows, true});
        return {cudaErrorMemoryAllocation};
    }
    Allocation& allocation = add(memory, pitch * rows, 0);
    if (request.is_pitched && pitch <= UINT32_MAX) {
        allocation.pitch = static_cast<std::uint32_t>(pitch);
        allocation.row_bytes = static_cast<std::uint32_t>(row_bytes);
    }
    return {cudaSuccess, {.address = allocation.address, .pitch = pitch}};
}

Response<protocol::HostRegister> AllocationServer::handle(const protocol::HostRegister& request) {
    if (request.address == 0 || request.bytes == 0 || request.bytes > runtime_.device.info().memory_bytes ||
        protocol::is_cuda_address(request.address))
        return {cudaErrorInvalidValue};
    if (runtime_.memory.find(request.address) != nullptr) return {cudaErrorHostMemoryAlreadyRegistered};
    add(MemoryType::Registered, request.bytes, request.address);
    return {};
}

void AllocationServer::release(Allocation& allocation) {
    if (allocation.host_address == allocation.address) runtime_.program.unmap(allocation.address, allocation.bytes);
    runtime_.pending.forget(allocation.address);
    runtime_.memory.remove(allocation, runtime_.where.line);
}

Response<protocol::Free> AllocationServer::handle(const protocol::Free& request) {
    const FreeFunction function = request.function;
    const Address address = request.address;
    if (address == 0) return {};
    Allocation* allocation = runtime_.memory.find(address);
    const int status = function == FreeFunction::HostHeap             ? cudaSuccess
                       : function == FreeFunction::CudaHostUnregister ? cudaErrorHostMemoryNotRegistered
                                                                      : cudaErrorInvalidValue;
    const auto refuse = [&](HostFinding finding) -> Response<protocol::Free> {
        const RuntimeCall call{RuntimeCall::Free, {}, finding.operand};
        return {runtime_.refuse(call, std::move(finding), status)};
    };
    const auto refuse_function = [&](const NamedMemory& named) {
        return refuse({HostFindingKind::FreeOfOtherKind, named, static_cast<Word>(function)});
    };
    if (const AddressSpace::Freed* freed = allocation == nullptr ? runtime_.memory.find_freed(address) : nullptr)
        return refuse({.mistake = HostFindingKind::FreedTwice, .operand = freed->known_as, .other_line = freed->line});
    if (allocation == nullptr) return refuse_function({});
    if (allocation->variable) return refuse_function({MemoryType::Variable, allocation->known_as.name});
    if (!can_free(function, allocation->known_as.memory)) return refuse_function(allocation->known_as);
    if (const Word offset = offset_in(*allocation, address); offset != 0)
        return refuse({HostFindingKind::FreeInside, allocation->known_as, offset});
    // The driver lets all work end before it takes memory back, unless the free is queued too.
    if (!request.is_async) runtime_.synchronize(runtime_.streams.device_clock());
    const std::size_t call_index =
        runtime_.list_call({RuntimeCall::Free, {}, allocation->known_as, {}, allocation->bytes});
    // A queued free counts as a write, because the memory's next owner may write it at once.
    if (request.is_async && runtime_.streams.exists(request.stream))
        runtime_.enqueue({request.stream, call_index},
                         {{allocation->address, ByteSet({{0, allocation->bytes}}), true}});
    release(*allocation);
    return {};
}

Response<protocol::PointerGetAttributes> AllocationServer::handle(const protocol::PointerGetAttributes& request) {
    const Allocation* allocation = runtime_.memory.find(request.address);
    if (allocation == nullptr) return {};
    return {cudaSuccess,
            {.type = allocation->known_as.memory,
             .device_address = allocation->address + offset_in(*allocation, request.address)}};
}

void AllocationServer::free_all() {
    std::vector<Allocation*> live;
    for (auto& [address, allocation] : runtime_.memory.all())
        if (!allocation.variable) live.push_back(&allocation);
    for (Allocation* allocation : live) release(*allocation);
}

void AllocationServer::report_leaks() {
    for (const auto& [address, allocation] : runtime_.memory.all())
        if (!allocation.variable && allocation.known_as.memory != MemoryType::Registered)
            runtime_.transcript.add({.mistake = HostFindingKind::Leak,
                                     .operand = allocation.known_as,
                                     .amount = allocation.bytes,
                                     .where = allocation.where,
                                     .step = allocation.call_index});
}

}  // namespace gridlens::record
