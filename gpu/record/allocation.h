#pragma once

#include <span>

#include "gpu/record/host_program.h"
#include "gpu/record/transcript.h"

namespace gridlens::record {

/// Rows of bytes within an allocation.
struct Rows {
    Word offset = 0, row_bytes = 0, count = 1, pitch = 0;
};

/// One allocation or variable of the program's. The bytes of device memory are kept here, while memory that the host
/// can touch stays in the program. A snapshot shares the bytes until they next change, so that many launches on the
/// same data cost only one copy. A large result of the GPU engine's stays on the card until the host needs it.
class Allocation {
public:
    /// `host_start` is zero for device memory. Only a variable has `initial` data.
    Allocation(NamedMemory identity, Word start, Word size, Word host_start, std::optional<Bytes> initial = {});

    NamedMemory known_as;
    const Address address, bytes;
    Address host_address;  ///< Zero if the host cannot touch it.
    SourceLine where{};
    std::optional<std::size_t> call_index{};
    std::uint32_t pitch = 0, row_bytes = 0;  ///< Only for memory from `cudaMallocPitch`.
    std::optional<VariableId> variable{};
    /// The warning that its last `cudaMemset` gets if a kernel reads the bytes as wider numbers.
    std::optional<HostFinding> doubtful_fill{};

    /// Whether it may differ from its initial value.
    [[nodiscard]] bool is_changed() const { return is_changed_ || host_address != 0; }
    /// How often a copy has made some of its bytes uninitialised again. Nothing else can.
    [[nodiscard]] std::uint64_t times_unset() const { return times_unset_; }
    /// Whether no byte of the rows has ever been written.
    [[nodiscard]] bool is_unset(const Rows& rows) const;

    /// `into` and `from` have the rows side by side.
    void read(HostProgram& program, const Rows& rows, std::span<std::byte> into);
    void write(HostProgram& program, const Rows& rows, std::span<const std::byte> from);
    /// Makes the bytes of the rows count as written or not, like those that they were copied from.
    void copy_written_bits(const Rows& rows, const Allocation& source, const Rows& source_rows);

    /// `bits` is as `Snapshot::written`.
    void set_written_bits(StoragePtr bits) { written_ = std::move(bits); }

    /// Turns a variable into a managed one, which the host has at `place`. Returns false if it cannot be put there.
    bool move_to_host(HostProgram& program, Address place);
    Snapshot snapshot(HostProgram& program);
    /// Like `snapshot`, but without what the host has written since the last one.
    [[nodiscard]] Snapshot latest_snapshot() const { return {address, data_, written_, pitch, row_bytes}; }
    /// The bytes of device memory from `offset` on, or nothing for other memory or if the host does not have them.
    [[nodiscard]] std::span<const std::byte> device_bytes(Word offset) const;
    /// Like `write` for all of device memory, without copying.
    void replace(StoragePtr all);
    /// Takes over what a kernel has left in `after`, where only `changed` can differ. `written` may be null. All three
    /// count from the allocation's byte `start`.
    void write_back(HostProgram& program, const StoragePtr& after, const StoragePtr& written, Rows changed,
                    Word start = 0);

private:
    std::span<std::byte> own_data();

    StoragePtr data_;
    StoragePtr written_;  ///< A bit for each byte. Null if all count as written.
    std::uint64_t times_unset_ = 0;
    bool is_changed_ = false;
};

}  // namespace gridlens::record
