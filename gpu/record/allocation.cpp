#include "gpu/record/allocation.h"

#include <algorithm>
#include <cstring>

#include "gpu/model/free_memory.h"

namespace gridlens::record {
namespace {

/// Always under a new pointer, because an engine keeps its own copy of data for as long as the pointer lives.
Bytes& unshared(std::shared_ptr<Bytes>& bytes) {
    if (bytes.use_count() != 1) require_memory({bytes->size(), bytes->size()});
    bytes = bytes.use_count() == 1 ? std::make_shared<Bytes>(std::move(*bytes)) : std::make_shared<Bytes>(*bytes);
    return *bytes;
}

bool bit(const Bytes& bits, Word index) { return (std::to_integer<unsigned>(bits[index / 8]) >> index % 8 & 1) != 0; }

void put_bit(Bytes& bits, Word index, bool value) {
    const auto mask = static_cast<std::byte>(1U << index % 8);
    bits[index / 8] = value ? bits[index / 8] | mask : bits[index / 8] & ~mask;
}

void set_bits(Bytes& bits, Word first, Word end) {
    for (; first < end && first % 8 != 0; ++first) put_bit(bits, first, true);
    for (; first < end && end % 8 != 0; --end) put_bit(bits, end - 1, true);
    std::memset(bits.data() + first / 8, 0xff, (end - first) / 8);
}

bool all_are(bool value, const Bytes& bits, Word first, Word end) {
    const auto whole = static_cast<std::byte>(value ? 0xff : 0);
    while (first < end) {
        const bool takes_eight = first % 8 == 0 && first + 8 <= end;
        if (takes_eight ? bits[first / 8] != whole : bit(bits, first) != value) return false;
        first += takes_eight ? 8 : 1;
    }
    return true;
}

std::shared_ptr<Bytes> marks(Word bytes, bool are_set) {
    return std::make_shared<Bytes>(
        checked_bytes(divide_rounding_up<Word>(bytes, 32) * 4, static_cast<std::byte>(are_set ? 0xff : 0)));
}

}  // namespace

Allocation::Allocation(Operand known_as, Word start, Word size, Word host_address, std::optional<Bytes> initial)
    : operand(std::move(known_as)), address(start), bytes(size), on_host(host_address) {
    if (initial) {
        initial->resize(size);
        data_ = std::make_shared<Bytes>(std::move(*initial));
    } else if (on_host == 0) {
        // What the host writes by itself is not seen, so only device memory can be known to be unset.
        written_ = marks(size, false);
    }
}

Bytes& Allocation::own_data() {
    if (!data_) data_ = std::make_shared<Bytes>(checked_bytes(bytes));
    is_changed_ = true;
    return unshared(data_);
}

bool Allocation::is_unset(const Rows& rows) const {
    for (Word row = 0; written_ && row < rows.count; ++row)
        if (const Word start = rows.offset + row * rows.pitch;
            !all_are(false, *written_, start, start + rows.row_bytes))
            return false;
    return written_ != nullptr;
}

void Allocation::read(Peer& process, const Rows& rows, std::span<std::byte> into) {
    if (on_host != 0) {
        std::ignore = process.read(on_host + rows.offset, into, rows.count, rows.pitch);
        return;
    }
    if (!data_) std::ranges::fill(into, std::byte{});
    for (Word row = 0; data_ && row < rows.count; ++row)
        std::memcpy(&into[row * rows.row_bytes], data_->data() + rows.offset + row * rows.pitch, rows.row_bytes);
}

void Allocation::write(Peer& process, const Rows& rows, std::span<const std::byte> from) {
    if (on_host != 0) {
        std::ignore = process.write(on_host + rows.offset, from, rows.count, rows.pitch);
        return;
    }
    Bytes& data = own_data();
    if (rows.row_bytes == bytes) written_.reset();
    Bytes* written = written_ ? &unshared(written_) : nullptr;
    for (Word row = 0; row < rows.count; ++row) {
        const Word start = rows.offset + row * rows.pitch;
        std::memcpy(&data[start], &from[row * rows.row_bytes], rows.row_bytes);
        if (written != nullptr) set_bits(*written, start, start + rows.row_bytes);
    }
}

void Allocation::copy_marks(const Rows& rows, const Allocation& source, const Rows& source_rows) {
    if (!source.written_ || operand.memory != Memory::Device || &source == this) return;
    if (!written_) written_ = marks(bytes, true);
    Bytes& written = unshared(written_);
    for (Word row = 0; row < rows.count; ++row) {
        const Word from = source_rows.offset + row * source_rows.pitch;
        if (all_are(true, *source.written_, from, from + rows.row_bytes)) continue;
        for (Word byte = 0; byte < rows.row_bytes; ++byte)
            put_bit(written, rows.offset + row * rows.pitch + byte, bit(*source.written_, from + byte));
    }
}

bool Allocation::move_to_host(Peer& process) {
    if (!process.map(address, bytes) || !process.write_run(address, own_data())) return false;
    operand.memory = Memory::Managed;
    on_host = address;
    return true;
}

Snapshot Allocation::snapshot(Peer& process) {
    if (on_host != 0) {
        auto now = std::make_shared<Bytes>(checked_bytes(bytes));
        read(process, {0, bytes}, *now);
        if (!data_ || *data_ != *now) data_ = std::move(now);
    }
    if (!data_) data_ = std::make_shared<Bytes>(checked_bytes(bytes));
    if (written_ && all_are(true, *written_, 0, bytes)) written_.reset();
    return {address, data_, written_, pitch, used};
}

void Allocation::take(Peer& process, const Storage& after, const Storage* written, Rows changed) {
    const auto part = std::span(own_data()).subspan(changed.offset, changed.row_bytes);
    after.read(changed.offset, part);
    if (on_host != 0) write(process, changed, part);
    if (written != nullptr && written_) written->read(0, unshared(written_));
}

}  // namespace gridlens::record
