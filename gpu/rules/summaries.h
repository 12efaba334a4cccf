#pragma once

#ifndef __CUDACC__
#include <cstring>
#endif

#include "gpu/rules/atomics.h"

// Reduces a buffer's owner maps and values to a `BufferSummary`. The engine that holds the maps runs this code, so only
// a few numbers have to be copied from the card.
// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace gridlens::rules {

/// How many cells have some property, and the first and the last of them, counted from the start of the margin.
struct IndexSpan {
    u32 count, first_inverted, last;

    GRIDLENS_RULE void include(u32 cell) {
        ++count;
        first_inverted = first_inverted > ~cell ? first_inverted : ~cell;
        last = last > cell ? last : cell;
    }

    GRIDLENS_RULE void merge_into(IndexSpan& total) const {
        if (count == 0) return;
        atomic_add(total.count, count);
        atomic_max(total.first_inverted, first_inverted);
        atomic_max(total.last, last);
    }
};

/// The number of ways to assign a grid's three axes to a buffer's three axes.
constexpr u32 axis_orders = 6;
constexpr u32 all_axis_orders = (1U << axis_orders) - 1;

/// Which grid axis runs along the buffer's `axis`.
GRIDLENS_RULE u32 grid_axis(u32 order, u32 axis) { return (order / 2 + axis * (1 + order % 2)) % 3; }

struct MapSummary {
    IndexSpan touched, shared, stray;
    u32 max_count;
    /// A bit for each axis order under which some element's position differs from its owner's in the grid.
    u32 refuted_orders;
};

/// Maps a finite float to a word that sorts the same way. No such word is zero, so zero can mean "no value".
GRIDLENS_RULE u32 sortable(float value) {
    u32 bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 31) != 0 ? ~bits : bits | 1U << 31;
}

/// The range of the finite values, as `sortable` words. Both are zero if no value is finite.
struct FloatRange {
    u32 lowest_inverted, highest;
};

struct BufferSummary {
    FloatRange values[2];  ///< Before and after.
    MapSummary maps[2];
    IndexSpan untouched;
    u32 is_written_and_shared;  ///< Whether some written element was touched by a second thread.
};

struct SummaryJob {
    const OwnerCell* cells[2];  ///< From the start of the margin; null where nothing was entered.
    u32 margin, elements;
    u32 shape[3], grid[3], block[3];
    u32 pitch, used;      ///< Of each `pitch` elements, those after the first `used` are padding.
    u32 orders;           ///< A bit for each axis order to test.
    const u8* values[2];  ///< Element 0's first field, before and after; null where no range is wanted.
    u32 element_bytes, field_bytes;
    bool is_float, is_signed;
};

template <class Signed, class Unsigned>
GRIDLENS_RULE float integer_at(const u8* field, bool is_signed) {
    return is_signed ? static_cast<float>(*reinterpret_cast<const Signed*>(field))
                     : static_cast<float>(*reinterpret_cast<const Unsigned*>(field));
}

GRIDLENS_RULE float widen_half(u32 bits) {
    // Shifting lines the fields up with a float's, and the product corrects the exponent's bias.
    const u32 size = (bits & 0x7fff) << 13;
    const u32 moved = (bits & 0x8000) << 16 | ((bits & 0x7c00) == 0x7c00 ? size | 0x7f800000 : size);
    float value = 0;
    memcpy(&value, &moved, sizeof value);
    return value * 0x1p112F;
}

GRIDLENS_RULE float value_at(const SummaryJob& job, const u8* field) {
    if (job.is_float && job.field_bytes == 2) return widen_half(*reinterpret_cast<const unsigned short*>(field));
    if (job.is_float)
        return job.field_bytes == 4 ? *reinterpret_cast<const float*>(field)
                                    : static_cast<float>(*reinterpret_cast<const double*>(field));
    switch (job.field_bytes) {
    case 1: return integer_at<signed char, u8>(field, job.is_signed);
    case 2: return integer_at<short, unsigned short>(field, job.is_signed);
    case 4: return integer_at<int, u32>(field, job.is_signed);
    default: return integer_at<i64, u64>(field, job.is_signed);
    }
}

GRIDLENS_RULE void include_values(const SummaryJob& job, u32 element, BufferSummary& summary) {
    for (u32 version = 0; version < 2; ++version) {
        if (job.values[version] == nullptr) continue;
        const float value = value_at(job, job.values[version] + u64{element} * job.element_bytes);
        if (value * 0 != 0) continue;  // not finite
        const u32 key = sortable(value);
        FloatRange& range = summary.values[version];
        range.lowest_inverted = range.lowest_inverted > ~key ? range.lowest_inverted : ~key;
        range.highest = range.highest > key ? range.highest : key;
    }
}

GRIDLENS_RULE u32 orders_refuted_by(const SummaryJob& job, u32 element, u32 owner) {
    const u32 block_threads = job.block[0] * job.block[1] * job.block[2];
    u32 block = owner / block_threads;
    u32 thread = owner % block_threads;
    u32 in_grid[3];
    u32 in_buffer[3];
    for (u32 axis = 0; axis < 3; ++axis) {
        in_grid[axis] = block % job.grid[axis] * job.block[axis] + thread % job.block[axis];
        in_buffer[axis] = element % job.shape[axis];
        block /= job.grid[axis];
        thread /= job.block[axis];
        element /= job.shape[axis];
    }
    u32 refuted = 0;
    for (u32 order = 0; order < axis_orders; ++order)
        for (u32 axis = 0; axis < 3; ++axis)
            if (in_grid[grid_axis(order, axis)] != in_buffer[axis]) refuted |= 1U << order;
    return refuted;
}

GRIDLENS_RULE bool is_written_and_shared(OwnerCell readers, OwnerCell writers) {
    if (writers.lowest_inverted == 0) return false;
    if (~writers.lowest_inverted != writers.highest) return true;
    return readers.lowest_inverted != 0 &&
           (readers.lowest_inverted != writers.lowest_inverted || readers.highest != writers.highest);
}

/// `readers` and `writers` stand for the cells at `index`, so `job.cells` is not used.
GRIDLENS_RULE void summarise_owners(const SummaryJob& job, u32 index, OwnerCell readers, OwnerCell writers,
                                    BufferSummary& summary) {
    const bool inside = index - job.margin < job.elements;
    bool touched = false;
    for (u32 direction = 0; direction < 2; ++direction) {
        const OwnerCell cell = direction == reads ? readers : writers;
        if (cell.lowest_inverted == 0) continue;
        MapSummary& map = summary.maps[direction];
        touched = true;
        if (!inside) {
            map.stray.include(index);
            continue;
        }
        map.touched.include(index);
        map.max_count = map.max_count > cell.count ? map.max_count : cell.count;
        if (~cell.lowest_inverted != cell.highest) {
            map.shared.include(index);
            map.refuted_orders = all_axis_orders;
        } else if ((job.orders & ~map.refuted_orders) != 0) {
            map.refuted_orders |= orders_refuted_by(job, index - job.margin, cell.highest);
        }
    }
    if (!inside) return;
    if (!touched && (job.pitch == 0 || (index - job.margin) % job.pitch < job.used)) summary.untouched.include(index);
    if (is_written_and_shared(readers, writers)) summary.is_written_and_shared = 1;
    include_values(job, index - job.margin, summary);
}

GRIDLENS_RULE void summarise_cell(const SummaryJob& job, u32 index, BufferSummary& summary) {
    summarise_owners(job, index, job.cells[reads] != nullptr ? job.cells[reads][index] : OwnerCell{},
                     job.cells[writes] != nullptr ? job.cells[writes][index] : OwnerCell{}, summary);
}

GRIDLENS_RULE void merge_into(BufferSummary& total, const BufferSummary& part) {
    part.untouched.merge_into(total.untouched);
    if (part.is_written_and_shared != 0) atomic_store(total.is_written_and_shared, 1U);
    for (u32 version = 0; version < 2; ++version) {
        const FloatRange& from = part.values[version];
        FloatRange& to = total.values[version];
        if (from.lowest_inverted > atomic_load(to.lowest_inverted))
            atomic_max(to.lowest_inverted, from.lowest_inverted);
        if (from.highest > atomic_load(to.highest)) atomic_max(to.highest, from.highest);
    }
    for (u32 direction = 0; direction < 2; ++direction) {
        const MapSummary& from = part.maps[direction];
        MapSummary& to = total.maps[direction];
        from.touched.merge_into(to.touched);
        from.shared.merge_into(to.shared);
        from.stray.merge_into(to.stray);
        if (from.max_count > atomic_load(to.max_count)) atomic_max(to.max_count, from.max_count);
        if ((from.refuted_orders & ~atomic_load(to.refuted_orders)) != 0)
            set_bits(to.refuted_orders, from.refuted_orders);
    }
}

}  // namespace gridlens::rules
// NOLINTEND(modernize-avoid-c-arrays)
