#include "gpu/record/copy_server.h"

#include <driver_types.h>

#include <algorithm>

#include "gpu/model/free_memory.h"
#include "gpu/model/host_storage.h"
#include "gpu/record/copy_side.h"
#include "gpu/record/fill_check.h"

namespace gridlens::record {
namespace {

using protocol::CopyExtent;

/// Returns the side whose memory the program turned out not to have, or null. The usual copies need no buffer in
/// between, whose fresh pages would cost more than the copy.
const CopySide* copy_bytes(RuntimeState& runtime, const CopySide& to, const CopySide& from, const CopyExtent& extent) {
    const bool is_linear = extent.rows == 1 && extent.slices == 1;
    if (is_linear && to.allocation() == nullptr && !from.device_bytes().empty())
        return to.write(0, from.device_bytes().first(extent.row_bytes)) ? nullptr : &to;
    if (to.is_whole_device_allocation() && from.is_whole_device_allocation()) {
        if (to.allocation() == from.allocation()) return nullptr;
        to.allocation()->replace(from.allocation()->snapshot(runtime.program).data);
        to.allocation()->copy_written_bits({0, extent.row_bytes}, *from.allocation(), {0, extent.row_bytes});
        return nullptr;
    }
    const StoragePtr staging = allocate_to_overwrite(extent.row_bytes * extent.rows);
    const std::span rows(staging->address(), staging->size());
    for (Word slice = 0; slice < extent.slices; ++slice) {
        if (!from.read(slice, rows)) return &from;
        if (to.is_whole_device_allocation() && (from.allocation() == nullptr || from.allocation()->host_address != 0)) {
            to.allocation()->replace(staging);
            break;
        }
        if (!to.write(slice, rows, &from)) return &to;
    }
    return nullptr;
}

std::pair<ExpectedMemory, ExpectedMemory> expected_by(std::uint32_t kind) {
    if (kind == cudaMemcpyDefault) return {ExpectedMemory::Either, ExpectedMemory::Either};
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    return {to_device ? ExpectedMemory::Device : ExpectedMemory::Host,
            from_device ? ExpectedMemory::Device : ExpectedMemory::Host};
}

bool is_host_memory(MemoryType memory) {
    return memory == MemoryType::Host || memory == MemoryType::Pinned || memory == MemoryType::Registered;
}

int status_of(const HostFinding& finding) {
    return finding.mistake == HostFindingKind::CopyPitch ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
}

}  // namespace

Response<protocol::Memcpy> handle(RuntimeState& runtime, const protocol::Memcpy& request) {
    const CopyExtent& extent = request.extent;
    const CopySide to(runtime, extent, request.to);
    const CopySide from(runtime, extent, request.from);
    const StreamHandle stream = request.stream;
    const RuntimeCall call{
        RuntimeCall::Copy, {}, to.known_as(), from.known_as(), extent.row_bytes * extent.rows * extent.slices};
    if (!runtime.streams.exists(stream)) return {cudaErrorInvalidResourceHandle};
    if (request.kind > cudaMemcpyDefault) return {cudaErrorInvalidMemcpyDirection};
    if (extent.row_bytes == 0 || extent.rows == 0 || extent.slices == 0) return {};
    const auto [to_expected, from_expected] = expected_by(request.kind);
    // If the two pointers are swapped, both sides are wrong. The finding about the device memory is the more helpful
    // one, because that memory has a name.
    std::optional<HostFinding> finding = to.check(to_expected);
    if (const auto other = from.check(from_expected);
        other && (!finding || finding->mistake == HostFindingKind::CopyWantsDevice))
        finding = other;
    if (finding) return {runtime.refuse(call, *finding, status_of(*finding))};

    // A copy into pageable memory blocks, whatever its name, and so does one within the host's memory. One within the
    // device's memory never does.
    const bool is_on_device = call.to.memory == MemoryType::Device && call.from.memory == MemoryType::Device;
    const bool blocks = (!request.is_async && !is_on_device) || call.to.memory == MemoryType::Host ||
                        (is_host_memory(call.to.memory) && is_host_memory(call.from.memory));
    if (blocks) runtime.synchronize(runtime.streams.clock_of(stream));
    if (runtime.sticky_error != 0) return {};
    const bool is_unset = from.is_unset() && call.to.memory != MemoryType::Device;
    if (const CopySide* failed = copy_bytes(runtime, to, from, extent))
        return {runtime.refuse(call, failed->bad_address(), cudaErrorInvalidValue)};
    std::vector<Footprint> footprints;
    to.add_footprint(footprints, true);
    from.add_footprint(footprints, false);
    runtime.enqueue({stream, runtime.list_call(call)}, std::move(footprints));
    if (blocks) runtime.synchronize(runtime.streams.clock_of(stream));
    if (is_unset) runtime.blame_last_call({HostFindingKind::UnsetCopy, call.from});
    return {};
}

Response<protocol::Memset> handle(RuntimeState& runtime, const protocol::Memset& request) {
    const CopyExtent& extent = request.extent;
    const CopySide to(runtime, extent, request.to);
    const RuntimeCall call{RuntimeCall::Set, {}, to.known_as(), {}, extent.row_bytes * extent.rows * extent.slices};
    const StreamHandle stream = request.stream;
    if (!runtime.streams.exists(stream)) return {cudaErrorInvalidResourceHandle};
    if (extent.row_bytes == 0 || extent.rows == 0 || extent.slices == 0) return {};
    if (const auto finding = to.check(ExpectedMemory::Device))
        return {runtime.refuse(call, *finding, cudaErrorInvalidValue)};
    const auto value = static_cast<std::byte>(request.value);
    if (to.is_whole_device_allocation()) {
        to.allocation()->replace(value == std::byte{} ? zeros_on_host(extent.row_bytes)
                                                      : storage_of(checked_bytes(extent.row_bytes, value)));
    } else {
        const Bytes rows = checked_bytes(extent.row_bytes * extent.rows, value);
        for (Word slice = 0; slice < extent.slices; ++slice) std::ignore = to.write(slice, rows);
    }
    std::vector<Footprint> footprints;
    to.add_footprint(footprints, true);
    runtime.enqueue({stream, runtime.list_call(call)}, std::move(footprints));
    check_fill(runtime, *to.allocation(), request.value);
    // Even a plain `cudaMemset` returns at once, unless the host can see the memory.
    if (!request.is_async && call.to.memory != MemoryType::Device && call.to.memory != MemoryType::Variable)
        runtime.synchronize(runtime.streams.clock_of(stream));
    return {};
}

}  // namespace gridlens::record
