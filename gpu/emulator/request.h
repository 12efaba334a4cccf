#pragma once

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/decoder.h"

namespace gridlens::emulator {

/// The real address of each lane's access. For a skipped access, it points at zeros that must only be read.
struct LaneAddresses {
    std::uintptr_t start = 0;
    const std::uint64_t* distances = nullptr;  ///< From `start`. They are those of the request's shape, or `own`.
    PerLane<std::uint64_t> own;
    /// Halves of the warp that can be read in one go. A row counts only in memory that no other core can store to.
    Mask halves_in_a_row = 0, halves_at_one_address = 0;

    rules::u8* operator[](std::uint32_t lane) const { return std::bit_cast<rules::u8*>(start + distances[lane]); }
};

/// Emits an access whose generic address is slot 0 plus `Op::offset`; `values` become the slots after it.
Op& emit_access(Decoder& decoder, const MemoryAccess& access, Handler handler, const std::vector<Slot>& values);

/// `make_request` without its shortest way.
Mask make_any_request(const Op& op, WarpContext& context, Mask mask, LaneAddresses& targets);

/// The shortest way, for a loop that walks through an input. Returns true if the request is a load that only makes its
/// streak longer. All else that it would record, the streak's previous request has recorded.
inline bool lengthen_streak(const Op& op, WarpContext& context, Mask mask, LaneAddresses& targets) {
    RequestStreaks::Streak& streak = context.core->streaks.of(op);
    RequestStreaks::Request& last = streak.last;
    if (streak.plain_data == nullptr || streak.length < 2 || (mask & ~context.marked_active) != 0) return false;
    const RequestShape& shape = streak.shape;
    const rules::Region& region = context.setup->regions[last.region];
    const std::uint64_t* bases = context.lanes<std::uint64_t>(op.slots[0]);
    const auto step = static_cast<rules::i64>(streak.step);
    const rules::i64 offset = last.offset + step;
    if (bases[std::countr_zero(mask)] + op.offset != last.address + streak.step ||
        context.threads[0].number != last.first_thread + streak.thread_step ||
        rules::site_in(*context.frame, op.site) != last.site || region.data != streak.plain_data ||
        offset + shape.lowest < 0 || std::cmp_greater(offset + shape.highest + shape.info.bytes(), region.bytes) ||
        !shape.fits(bases, mask, {op.index}))
        return false;
    last.address += streak.step;
    last.offset = offset;
    last.first_thread += streak.thread_step;
    ++streak.length;
    targets.start = reinterpret_cast<std::uintptr_t>(region.data + offset);
    targets.distances = shape.wide_distances.data();
    targets.halves_in_a_row = shape.halves_in_a_row;
    targets.halves_at_one_address = shape.halves_at_one_address;
    // The processor does not foresee a walk down a column by itself.
    __builtin_prefetch(std::bit_cast<const void*>(targets.start + 2 * streak.step));
    return true;
}

/// Checks, records and counts one warp's access. Returns the lanes whose access is not skipped.
inline Mask make_request(const Op& op, WarpContext& context, Mask mask, LaneAddresses& targets) {
    return lengthen_streak(op, context, mask, targets) ? mask : make_any_request(op, context, mask, targets);
}

}  // namespace gridlens::emulator
