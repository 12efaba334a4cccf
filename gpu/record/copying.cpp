#include "gpu/record/copying.h"

#include <driver_types.h>

#include <algorithm>

#include "gpu/model/free_memory.h"

namespace gridlens::record {
namespace {

using protocol::Extent;
using protocol::Place;

enum class Wanted { Device, Host, Either };

/// One end of a copy.
class Side {
public:
    Side(Runtime& runtime, const Extent& extent, const Word* values)
        : runtime_(runtime),
          extent_(extent),
          place_{values[0], values[1], values[2], values[3]},
          allocation_(runtime.memory.find_near(place_.address)) {}

    [[nodiscard]] Operand operand() const {
        if (allocation_ != nullptr) return allocation_->operand;
        const AddressSpace::Freed* freed = find_freed();
        return freed != nullptr ? freed->operand : Operand();
    }

    [[nodiscard]] std::optional<HostFinding> mistake(Wanted wanted) const {
        const Memory memory = operand().memory;
        if (const AddressSpace::Freed* freed = find_freed())
            return HostFinding{.mistake = Mistake::CopyOfFreed, .operand = freed->operand, .other_line = freed->line};
        if (place_.address == 0) return bad_address();
        if (wanted == Wanted::Device && memory == Memory::Host) return HostFinding{Mistake::CopyWantsDevice};
        if (wanted == Wanted::Host && (memory == Memory::Device || memory == Memory::Variable))
            return HostFinding{Mistake::CopyWantsHost, operand()};
        if (extent_.row_bytes > place_.pitch && extent_.rows > 1)
            return HostFinding{Mistake::CopyPitch, operand(), extent_.row_bytes, place_.pitch};
        if (span() > room()) return HostFinding{Mistake::CopyTooLong, operand(), span(), room()};
        return std::nullopt;
    }

    [[nodiscard]] HostFinding bad_address() const { return {Mistake::CopyBadAddress, {}, place_.address}; }

    [[nodiscard]] bool is_unset() const {
        for (Word slice = 0; allocation_ != nullptr && slice < extent_.slices; ++slice)
            if (!allocation_->is_unset(rows(slice))) return false;
        return allocation_ != nullptr;
    }

    [[nodiscard]] bool read(Word slice, std::span<std::byte> into) const {
        if (allocation_ == nullptr) return runtime_.process.read(start(slice), into, extent_.rows, place_.pitch);
        allocation_->read(runtime_.process, rows(slice), into);
        return true;
    }

    [[nodiscard]] bool write(Word slice, std::span<const std::byte> from, const Side* source = nullptr) const {
        if (allocation_ == nullptr) return runtime_.process.write(start(slice), from, extent_.rows, place_.pitch);
        allocation_->write(runtime_.process, rows(slice), from);
        if (source != nullptr && source->allocation_ != nullptr)
            allocation_->copy_marks(rows(slice), *source->allocation_, source->rows(slice));
        return true;
    }

    /// Pageable memory has none: the call is done with it when it returns.
    void add_footprint(std::vector<Footprint>& footprints, bool writes) const {
        if (allocation_ == nullptr) return;
        std::vector<ByteRange> ranges;
        for (Word slice = 0; slice < extent_.slices; ++slice)
            for (Word row = 0, first = rows(slice).offset; row < extent_.rows; ++row, first += place_.pitch)
                ranges.push_back({first, first + extent_.row_bytes});
        footprints.push_back({allocation_->address, merged(std::move(ranges)), writes});
    }

private:
    [[nodiscard]] const AddressSpace::Freed* find_freed() const {
        return allocation_ == nullptr && protocol::is_cuda_address(place_.address)
                   ? runtime_.memory.find_freed(place_.address)
                   : nullptr;
    }
    [[nodiscard]] Word start(Word slice) const { return place_.address + slice * place_.slice_pitch; }
    [[nodiscard]] Rows rows(Word slice) const {
        return {static_cast<Word>(offset_in(*allocation_, start(slice))), extent_.row_bytes, extent_.rows,
                place_.pitch};
    }

    /// From its first byte to its last, were no slices to overlap. It saturates, because a size may be a negative
    /// number.
    [[nodiscard]] Word span() const {
        const long double slice = static_cast<long double>(extent_.rows - 1) * place_.pitch + extent_.row_bytes;
        const long double whole = (extent_.slices - 1) * std::max<long double>(place_.slice_pitch, slice) + slice;
        return static_cast<Word>(std::min<long double>(whole, UINT64_MAX));
    }

    [[nodiscard]] Word room() const {
        if (allocation_ == nullptr) return place_.room != 0 ? place_.room : 2 * runtime_.device.info().memory_bytes;
        return allocation_->bytes - std::min<Word>(offset_in(*allocation_, place_.address), allocation_->bytes);
    }

    Runtime& runtime_;
    Extent extent_;
    Place place_;
    Allocation* allocation_;
};

std::pair<Wanted, Wanted> wanted_by(Word kind) {
    if (kind == cudaMemcpyDefault) return {Wanted::Either, Wanted::Either};
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    return {to_device ? Wanted::Device : Wanted::Host, from_device ? Wanted::Device : Wanted::Host};
}

bool is_hosts(Memory memory) {
    return memory == Memory::Host || memory == Memory::Pinned || memory == Memory::Registered;
}

int status_of(const HostFinding& finding) {
    return finding.mistake == Mistake::CopyPitch ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
}

}  // namespace

Answer copy(Runtime& runtime, const Values& values) {
    const Extent extent{values[0], values[1], values[2]};
    const Side to(runtime, extent, &values[3]);
    const Side from(runtime, extent, &values[7]);
    const Word kind = values[11];
    const Word stream = values[12];
    const Step step{Step::Copy, {}, to.operand(), from.operand(), extent.row_bytes * extent.rows * extent.slices};
    if (!runtime.streams.has(protocol::Handle::Stream, stream)) return {cudaErrorInvalidResourceHandle};
    if (kind > cudaMemcpyDefault) return {cudaErrorInvalidMemcpyDirection};
    if (extent.row_bytes == 0 || extent.rows == 0 || extent.slices == 0) return {};
    const auto [to_wanted, from_wanted] = wanted_by(kind);
    // That device memory stands for the host's says more than the reverse, since it has a name.
    std::optional<HostFinding> mistake = to.mistake(to_wanted);
    if (const auto other = from.mistake(from_wanted);
        other && (!mistake || mistake->mistake == Mistake::CopyWantsDevice))
        mistake = other;
    if (mistake) return runtime.refuse(step, *mistake, status_of(*mistake));

    // A copy into pageable memory blocks, whatever its name, and so does one within the host's memory. One within the
    // device's memory never does.
    const bool is_on_device = step.to.memory == Memory::Device && step.from.memory == Memory::Device;
    const bool blocks = (values[13] != 0 && !is_on_device) || step.to.memory == Memory::Host ||
                        (is_hosts(step.to.memory) && is_hosts(step.from.memory));
    if (blocks) runtime.wait(protocol::Handle::Stream, stream);
    if (runtime.lasting_status != 0) return {};
    const bool is_unset = from.is_unset() && step.to.memory != Memory::Device;
    Bytes rows = checked_bytes(extent.row_bytes * extent.rows);
    for (Word slice = 0; slice < extent.slices; ++slice) {
        if (!from.read(slice, rows)) return runtime.refuse(step, from.bad_address(), cudaErrorInvalidValue);
        if (!to.write(slice, rows, &from)) return runtime.refuse(step, to.bad_address(), cudaErrorInvalidValue);
    }
    std::vector<Footprint> footprints;
    to.add_footprint(footprints, true);
    from.add_footprint(footprints, false);
    runtime.queue({stream, runtime.list(step)}, std::move(footprints));
    if (blocks) runtime.wait(protocol::Handle::Stream, stream);
    if (is_unset) runtime.blame({Mistake::UnsetCopy, step.from});
    return {};
}

Answer set(Runtime& runtime, const Values& values) {
    const Extent extent{values[0], values[1], values[2]};
    const Side to(runtime, extent, &values[3]);
    const Step step{Step::Set, {}, to.operand(), {}, extent.row_bytes * extent.rows * extent.slices};
    const Word stream = values[8];
    if (!runtime.streams.has(protocol::Handle::Stream, stream)) return {cudaErrorInvalidResourceHandle};
    if (extent.row_bytes == 0 || extent.rows == 0 || extent.slices == 0) return {};
    if (const auto mistake = to.mistake(Wanted::Device)) return runtime.refuse(step, *mistake, cudaErrorInvalidValue);
    const Bytes rows = checked_bytes(extent.row_bytes * extent.rows, static_cast<std::byte>(values[7]));
    for (Word slice = 0; slice < extent.slices; ++slice) std::ignore = to.write(slice, rows);
    std::vector<Footprint> footprints;
    to.add_footprint(footprints, true);
    runtime.queue({stream, runtime.list(step)}, std::move(footprints));
    // Even a plain `cudaMemset` returns at once, unless the host can see the memory.
    if (values[9] != 0 && step.to.memory != Memory::Device && step.to.memory != Memory::Variable)
        runtime.wait(protocol::Handle::Stream, stream);
    return {};
}

}  // namespace gridlens::record
