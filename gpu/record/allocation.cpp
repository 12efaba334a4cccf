#include "gpu/record/allocation.h"

#include <algorithm>
#include <cstring>

#include "gpu/model/free_memory.h"
#include "gpu/model/host_storage.h"

namespace gridlens::record {
namespace {

/// A smaller result comes back from the card at once. That costs little, and lets the CPU engine take over if the card
/// fails. A larger one is lost with the card, which ends the recording.
constexpr Word smallest_left_on_card = 16 << 20;

using Bits = std::span<std::byte>;
using ConstBits = std::span<const std::byte>;

bool bit(ConstBits bits, Word index) { return (std::to_integer<unsigned>(bits[index / 8]) >> index % 8 & 1) != 0; }

void put_bit(Bits bits, Word index, bool value) {
    const auto mask = static_cast<std::byte>(1U << index % 8);
    bits[index / 8] = value ? bits[index / 8] | mask : bits[index / 8] & ~mask;
}

void set_bits(Bits bits, Word first, Word end) {
    for (; first < end && first % 8 != 0; ++first) put_bit(bits, first, true);
    for (; first < end && end % 8 != 0; --end) put_bit(bits, end - 1, true);
    std::memset(bits.data() + first / 8, 0xff, (end - first) / 8);
}

bool all_are(bool value, ConstBits bits, Word first, Word end) {
    for (; first < end && first % 8 != 0; ++first)
        if (bit(bits, first) != value) return false;
    for (; first < end && end % 8 != 0; --end)
        if (bit(bits, end - 1) != value) return false;
    const ConstBits whole_bytes = bits.subspan(first / 8, (end - first) / 8);
    return std::ranges::all_of(whole_bytes,
                               [&](std::byte eight) { return eight == static_cast<std::byte>(value ? 0xff : 0); });
}

StoragePtr written_bits(Word bytes, bool are_set) {
    const Word size = divide_rounding_up<Word>(bytes, 32) * 4;
    return are_set ? storage_of(checked_bytes(size, std::byte{0xff})) : zeros_on_host(size);
}

}  // namespace

Allocation::Allocation(NamedMemory identity, Word start, Word size, Word host_start, std::optional<Bytes> initial)
    : known_as(std::move(identity)), address(start), bytes(size), host_address(host_start) {
    if (initial) {
        initial->resize(size);
        data_ = storage_of(std::move(*initial));
    } else if (host_address == 0) {
        // What the host writes by itself is not seen, so only device memory can be known to be unset.
        written_ = written_bits(size, false);
    }
}

std::span<std::byte> Allocation::own_data() {
    if (!data_) data_ = zeros_on_host(bytes);
    is_changed_ = true;
    return make_writable(data_);
}

bool Allocation::is_unset(const Rows& rows) const {
    for (Word row = 0; written_ && row < rows.count; ++row)
        if (const Word start = rows.offset + row * rows.pitch;
            !all_are(false, written_->bytes(), start, start + rows.row_bytes))
            return false;
    return written_ != nullptr;
}

void Allocation::read(HostProgram& program, const Rows& rows, std::span<std::byte> into) {
    if (host_address != 0) {
        if (!program.read(host_address + rows.offset, into, rows.count, rows.pitch))
            std::ranges::fill(into, std::byte{});
        return;
    }
    if (!data_) std::ranges::fill(into, std::byte{});
    // Each read from the card has to wait, so many rows are quicker to fetch with all the rest.
    const StoragePtr data = data_ && rows.count > 1 ? on_host(data_) : data_;
    for (Word row = 0; data && row < rows.count; ++row)
        data->read(rows.offset + row * rows.pitch, into.subspan(row * rows.row_bytes, rows.row_bytes));
}

void Allocation::write(HostProgram& program, const Rows& rows, std::span<const std::byte> from) {
    if (host_address != 0) {
        std::ignore = program.write(host_address + rows.offset, from, rows.count, rows.pitch);
        return;
    }
    if (rows.row_bytes == bytes) replace(allocate_to_overwrite(bytes));
    const std::span data = own_data();
    const Bits written = written_ ? make_writable(written_) : Bits();
    for (Word row = 0; row < rows.count; ++row) {
        const Word start = rows.offset + row * rows.pitch;
        std::memcpy(&data[start], &from[row * rows.row_bytes], rows.row_bytes);
        if (written_) set_bits(written, start, start + rows.row_bytes);
    }
}

void Allocation::copy_written_bits(const Rows& rows, const Allocation& source, const Rows& source_rows) {
    if (!source.written_ || known_as.memory != MemoryType::Device || &source == this) return;
    if (!written_) written_ = written_bits(bytes, true);
    const Bits written = make_writable(written_);
    for (Word row = 0; row < rows.count; ++row) {
        const Word from = source_rows.offset + row * source_rows.pitch;
        if (all_are(true, source.written_->bytes(), from, from + rows.row_bytes)) continue;
        ++times_unset_;
        for (Word byte = 0; byte < rows.row_bytes; ++byte)
            put_bit(written, rows.offset + row * rows.pitch + byte, bit(source.written_->bytes(), from + byte));
    }
}

bool Allocation::move_to_host(HostProgram& program, Address place) {
    if ((place == address && !program.map(address, bytes)) || !program.write_bytes(place, own_data())) return false;
    known_as.memory = MemoryType::Managed;
    host_address = place;
    return true;
}

Snapshot Allocation::snapshot(HostProgram& program) {
    if (host_address != 0) {
        StoragePtr now = allocate_to_overwrite(bytes);
        read(program, {0, bytes}, {now->address(), bytes});
        if (!data_ || std::memcmp(data_->bytes().data(), now->address(), bytes) != 0) data_ = std::move(now);
    }
    if (!data_) data_ = zeros_on_host(bytes);
    if (written_ && all_are(true, written_->bytes(), 0, bytes)) written_.reset();
    return latest_snapshot();
}

std::span<const std::byte> Allocation::device_bytes(Word offset) const {
    return host_address == 0 && data_ && !data_->on_card() ? data_->bytes().subspan(offset)
                                                           : std::span<const std::byte>();
}

void Allocation::replace(StoragePtr all) {
    data_ = std::move(all);
    written_.reset();
    is_changed_ = true;
}

void Allocation::write_back(HostProgram& program, const StoragePtr& after, const StoragePtr& written, Rows changed,
                            Word start) {
    const Rows own{start + changed.offset, changed.row_bytes};
    const bool is_whole = start == 0 && after->size() == bytes;
    if (is_whole && (!after->on_card() || (host_address == 0 && bytes >= smallest_left_on_card))) {
        data_ = after;
        is_changed_ = true;
    } else {
        after->read(changed.offset, own_data().subspan(own.offset, own.row_bytes));
    }
    if (host_address != 0) write(program, own, data_->bytes().subspan(own.offset, own.row_bytes));
    if (!written || !written_) return;
    if (is_whole) {
        written_ = on_host(written);
        return;
    }
    const Bits own_bits = make_writable(written_);
    const ConstBits bits = written->bytes();
    for (Word byte = changed.offset; byte < changed.offset + changed.row_bytes; ++byte)
        put_bit(own_bits, start + byte, bit(bits, byte));
}

}  // namespace gridlens::record
