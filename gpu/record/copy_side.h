#pragma once

#include <algorithm>

#include "gpu/record/runtime.h"
#include "gpu/record/size_causes.h"

namespace gridlens::record {

enum class ExpectedMemory { Device, Host, Either };

/// The source or the destination of a copy, or an operand of a library call.
class CopySide {
public:
    CopySide(RuntimeState& runtime, const protocol::CopyExtent& extent, const protocol::PitchedPointer& pointer)
        : runtime_(runtime),
          extent_(extent),
          pointer_(pointer),
          allocation_(runtime.memory.find_near(pointer_.address)) {}

    [[nodiscard]] NamedMemory known_as() const {
        if (allocation_ != nullptr) return allocation_->known_as;
        const AddressSpace::Freed* freed = find_freed();
        return freed != nullptr ? freed->known_as : NamedMemory();
    }

    /// Only the matrices of a batch may be interleaved, as when each is a band of columns of one large matrix.
    [[nodiscard]] std::optional<HostFinding> check(ExpectedMemory expected, bool may_interleave = false) const {
        const MemoryType memory = known_as().memory;
        if (const AddressSpace::Freed* freed = find_freed())
            return HostFinding{
                .mistake = HostFindingKind::CopyOfFreed, .operand = freed->known_as, .other_line = freed->line};
        if (pointer_.address == 0) return bad_address();
        if (expected == ExpectedMemory::Device && memory == MemoryType::Host)
            return HostFinding{HostFindingKind::CopyWantsDevice};
        if (expected == ExpectedMemory::Host && (memory == MemoryType::Device || memory == MemoryType::Variable))
            return HostFinding{HostFindingKind::CopyWantsHost, known_as()};
        if (extent_.row_bytes > pointer_.pitch && extent_.rows > 1)
            return HostFinding{HostFindingKind::CopyPitch, known_as(), extent_.row_bytes, pointer_.pitch};
        const Word bytes = span(may_interleave);
        if (bytes <= available_bytes()) return std::nullopt;
        HostFinding finding{HostFindingKind::CopyTooLong, known_as(), bytes, available_bytes()};
        if (allocation_ != nullptr) finding.cause = cause_of_long_copy(runtime_, finding, *allocation_);
        return finding;
    }

    /// Null for pageable memory.
    [[nodiscard]] Allocation* allocation() const { return allocation_; }

    /// Whether it is all of an allocation that the host cannot touch. It must have passed `check`.
    [[nodiscard]] bool is_whole_device_allocation() const {
        return allocation_ != nullptr && allocation_->host_address == 0 && extent_.rows == 1 && extent_.slices == 1 &&
               extent_.row_bytes == allocation_->bytes;
    }

    [[nodiscard]] std::span<const std::byte> device_bytes() const {
        return allocation_ != nullptr ? allocation_->device_bytes(rows(0).offset) : std::span<const std::byte>();
    }

    [[nodiscard]] HostFinding bad_address() const { return {HostFindingKind::CopyBadAddress, {}, pointer_.address}; }

    [[nodiscard]] bool is_unset() const {
        for (Word slice = 0; allocation_ != nullptr && slice < extent_.slices; ++slice)
            if (!allocation_->is_unset(rows(slice))) return false;
        return allocation_ != nullptr;
    }

    [[nodiscard]] bool read(Word slice, std::span<std::byte> into) const {
        if (allocation_ == nullptr) return runtime_.program.read(start(slice), into, extent_.rows, pointer_.pitch);
        allocation_->read(runtime_.program, rows(slice), into);
        return true;
    }

    [[nodiscard]] bool write(Word slice, std::span<const std::byte> from, const CopySide* source = nullptr) const {
        if (allocation_ == nullptr) return runtime_.program.write(start(slice), from, extent_.rows, pointer_.pitch);
        allocation_->write(runtime_.program, rows(slice), from);
        if (source != nullptr && source->allocation_ != nullptr)
            allocation_->copy_written_bits(rows(slice), *source->allocation_, source->rows(slice));
        return true;
    }

    /// Pageable memory gets no footprint, because CUDA is done with it when the call returns.
    void add_footprint(std::vector<Footprint>& footprints, bool writes) const {
        if (allocation_ == nullptr) return;
        std::vector<ByteRange> ranges;
        for (Word slice = 0; slice < extent_.slices; ++slice)
            for (Word row = 0, first = rows(slice).offset; row < extent_.rows; ++row, first += pointer_.pitch)
                ranges.push_back({first, first + extent_.row_bytes});
        footprints.push_back({allocation_->address, ByteSet(merged(std::move(ranges))), writes});
    }

private:
    [[nodiscard]] const AddressSpace::Freed* find_freed() const {
        return allocation_ == nullptr && protocol::is_cuda_address(pointer_.address)
                   ? runtime_.memory.find_freed(pointer_.address)
                   : nullptr;
    }
    [[nodiscard]] Word start(Word slice) const { return pointer_.address + slice * pointer_.slice_pitch; }
    [[nodiscard]] Rows rows(Word slice) const {
        return {static_cast<Word>(offset_in(*allocation_, start(slice))), extent_.row_bytes, extent_.rows,
                pointer_.pitch};
    }

    /// The bytes from the first to the last. It saturates, because the program may have passed a negative number as a
    /// size.
    [[nodiscard]] Word span(bool may_interleave) const {
        const long double slice = static_cast<long double>(extent_.rows - 1) * pointer_.pitch + extent_.row_bytes;
        const long double whole =
            (extent_.slices - 1) * std::max<long double>(pointer_.slice_pitch, may_interleave ? 0 : slice) + slice;
        return static_cast<Word>(std::min<long double>(whole, UINT64_MAX));
    }

    [[nodiscard]] Word available_bytes() const {
        if (allocation_ == nullptr)
            return pointer_.heap_bytes_left != 0 ? pointer_.heap_bytes_left : 2 * runtime_.device.info().memory_bytes;
        return allocation_->bytes - std::min<Word>(offset_in(*allocation_, pointer_.address), allocation_->bytes);
    }

    RuntimeState& runtime_;
    protocol::CopyExtent extent_;
    protocol::PitchedPointer pointer_;
    Allocation* allocation_;
};

}  // namespace gridlens::record
