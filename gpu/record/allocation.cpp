#include "gpu/record/allocation.h"

#include <algorithm>
#include <cstring>

#include "gpu/model/free_memory.h"

namespace gridlens::record {
namespace {

/// Makes the bytes safe to change. They get a new pointer even if nothing shares them, because an engine keeps its own
/// copy of data for as long as the pointer lives.
Bytes& unshared(std::shared_ptr<Bytes>& bytes) {
    bytes = std::make_shared<Bytes>(bytes.use_count() == 1 ? std::move(*bytes) : checked_copy(*bytes));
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
    for (; first < end && first % 8 != 0; ++first)
        if (bit(bits, first) != value) return false;
    for (; first < end && end % 8 != 0; --end)
        if (bit(bits, end - 1) != value) return false;
    const std::span<const std::byte> whole_bytes = std::span(bits).subspan(first / 8, (end - first) / 8);
    return std::ranges::all_of(whole_bytes,
                               [&](std::byte eight) { return eight == static_cast<std::byte>(value ? 0xff : 0); });
}

std::shared_ptr<Bytes> written_bits(Word bytes, bool are_set) {
    return std::make_shared<Bytes>(
        checked_bytes(divide_rounding_up<Word>(bytes, 32) * 4, static_cast<std::byte>(are_set ? 0xff : 0)));
}

}  // namespace

Allocation::Allocation(NamedMemory identity, Word start, Word size, Word host_start, std::optional<Bytes> initial)
    : known_as(std::move(identity)), address(start), bytes(size), host_address(host_start) {
    if (initial) {
        initial->resize(size);
        data_ = std::make_shared<Bytes>(std::move(*initial));
    } else if (host_address == 0) {
        // What the host writes by itself is not seen, so only device memory can be known to be unset.
        written_ = written_bits(size, false);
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

void Allocation::read(HostProgram& program, const Rows& rows, std::span<std::byte> into) {
    if (host_address != 0) {
        std::ignore = program.read(host_address + rows.offset, into, rows.count, rows.pitch);
        return;
    }
    if (!data_) std::ranges::fill(into, std::byte{});
    for (Word row = 0; data_ && row < rows.count; ++row)
        std::memcpy(&into[row * rows.row_bytes], data_->data() + rows.offset + row * rows.pitch, rows.row_bytes);
}

void Allocation::write(HostProgram& program, const Rows& rows, std::span<const std::byte> from) {
    if (host_address != 0) {
        std::ignore = program.write(host_address + rows.offset, from, rows.count, rows.pitch);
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

void Allocation::copy_written_bits(const Rows& rows, const Allocation& source, const Rows& source_rows) {
    if (!source.written_ || known_as.memory != MemoryType::Device || &source == this) return;
    if (!written_) written_ = written_bits(bytes, true);
    Bytes& written = unshared(written_);
    for (Word row = 0; row < rows.count; ++row) {
        const Word from = source_rows.offset + row * source_rows.pitch;
        if (all_are(true, *source.written_, from, from + rows.row_bytes)) continue;
        for (Word byte = 0; byte < rows.row_bytes; ++byte)
            put_bit(written, rows.offset + row * rows.pitch + byte, bit(*source.written_, from + byte));
    }
}

bool Allocation::move_to_host(HostProgram& program) {
    if (!program.map(address, bytes) || !program.write_bytes(address, own_data())) return false;
    known_as.memory = MemoryType::Managed;
    host_address = address;
    return true;
}

Snapshot Allocation::snapshot(HostProgram& program) {
    if (host_address != 0) {
        auto now = std::make_shared<Bytes>(checked_bytes(bytes));
        read(program, {0, bytes}, *now);
        if (!data_ || *data_ != *now) data_ = std::move(now);
    }
    if (!data_) data_ = std::make_shared<Bytes>(checked_bytes(bytes));
    if (written_ && all_are(true, *written_, 0, bytes)) written_.reset();
    return latest_snapshot();
}

std::span<const std::byte> Allocation::device_bytes(Word offset) const {
    return host_address == 0 && data_ ? std::span(*data_).subspan(offset) : std::span<const std::byte>();
}

void Allocation::replace(Bytes all) {
    data_ = std::make_shared<Bytes>(std::move(all));
    written_.reset();
    is_changed_ = true;
}

void Allocation::write_back(HostProgram& program, const Storage& after, const Storage* written, Rows changed,
                            Word start) {
    const Rows own{start + changed.offset, changed.row_bytes};
    if (const std::shared_ptr<const Bytes> whole = after.as_vector(); whole && whole->size() == bytes) {
        // The cast is safe, because `unshared` changes bytes only once nothing else has them.
        data_ = std::const_pointer_cast<Bytes>(whole);
        is_changed_ = true;
    } else {
        after.read(changed.offset, std::span(own_data()).subspan(own.offset, own.row_bytes));
    }
    if (host_address != 0) write(program, own, std::span(*data_).subspan(own.offset, own.row_bytes));
    if (written == nullptr || !written_) return;
    Bytes& own_bits = unshared(written_);
    if (start == 0 && after.size() >= bytes) return written->read(0, own_bits);
    const Bytes bits = written->read_values<std::byte>(0, written->size());
    for (Word byte = changed.offset; byte < changed.offset + changed.row_bytes; ++byte)
        put_bit(own_bits, start + byte, bit(bits, byte));
}

}  // namespace gridlens::record
