#include "gpu/run/struct_of_arrays.h"

#include <algorithm>

#include "gpu/lower/address_map.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/host_storage.h"

namespace gridlens {
namespace {

/// Structs that have no address yet get one between the address map's last window and a program's allocations.
constexpr std::size_t most_placed_structs = 16;

std::uint64_t address_of_struct(std::size_t number) {
    return rules::window_address(rules::local_window + 1) + number * 2 * rules::program_reach;
}

bool can_split(const Buffer& buffer, const Parameter& pointer, const CompiledKernel& kernel) {
    if (pointer.struct_bytes() != buffer.data->size()) return false;
    std::uint32_t access = kernel.optimised->largest_global_access();
    if (const auto debug_build = kernel.debug_build_if_any())
        access = std::max(access, debug_build->largest_global_access());
    return std::ranges::all_of(pointer.members, [&](const StructMember& member) {
        return member.offset % access == 0 && member.shape.count() <= max_buffer_elements;
    });
}

StoragePtr written_bits_of(const StructMember& member, std::span<const std::byte> bits) {
    Bytes own(divide_rounding_up<std::uint64_t>(member.bytes(), 32) * 4);
    for (std::uint64_t byte = 0; byte < member.bytes(); ++byte) {
        const std::uint64_t in_struct = member.offset + byte;
        own[byte / 8] |= (bits[in_struct / 8] >> in_struct % 8 & std::byte{1}) << byte % 8;
    }
    return storage_of(std::move(own));
}

Buffer buffer_of(const StructMember& member, const Buffer& whole) {
    return {.name = whole.name + "->" + member.name,
            .type = member.type,
            .shape = member.shape,
            .is_const = whole.is_const,
            .data = storage_of(whole.data->read_values<std::byte>(member.offset, member.bytes())),
            .address = whole.address + member.offset,
            .written = whole.written ? written_bits_of(member, whole.written->bytes()) : nullptr,
            .member_of = whole.name,
            .member_offset = member.offset};
}

}  // namespace

void split_structs_of_arrays(Arguments& arguments, const CompiledKernel& kernel) {
    std::vector<Buffer>& buffers = arguments.buffers;
    std::size_t placed = 0;
    for (const Parameter& pointer : kernel.signature) {
        auto place = std::ranges::find(buffers, pointer.name, &Buffer::name);
        if (place == buffers.end() || !can_split(*place, pointer, kernel) || placed == most_placed_structs ||
            buffers.size() + pointer.members.size() > rules::max_regions / 2)
            continue;
        Buffer whole = *place;
        if (whole.address == 0) whole.address = address_of_struct(placed++);
        // A pointer into the struct counts from its first member, which keeps the struct's index.
        for (BoundPointer& bound : arguments.pointers)
            if (std::cmp_greater(bound.buffer, place - buffers.begin())) bound.buffer += pointer.members.size() - 1;
        place = buffers.erase(place);
        for (const StructMember& member : pointer.members) place = buffers.insert(place, buffer_of(member, whole)) + 1;
    }
}

std::optional<BufferTrace> whole_result(const Trace& trace, const Parameter& pointer) {
    Bytes bytes;
    for (const BufferTrace& traced : trace.buffers) {
        if (traced.buffer.name == pointer.name) return traced;
        if (traced.buffer.member_of != pointer.name) continue;
        const Bytes member =
            traced.after->read_values<std::byte>(0, traced.buffer.shape.count() * traced.buffer.type.bytes);
        bytes.insert(bytes.end(), member.begin(), member.end());
    }
    if (bytes.empty()) return std::nullopt;
    BufferTrace whole;
    whole.after = storage_of(std::move(bytes));
    whole.buffer = {pointer.name,
                    pointer.type,
                    {static_cast<std::uint32_t>(whole.after->size() / pointer.type.bytes)},
                    pointer.is_const,
                    whole.after};
    return whole;
}

}  // namespace gridlens
