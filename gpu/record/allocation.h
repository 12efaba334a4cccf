#pragma once

#include <span>

#include "gpu/record/peer.h"
#include "gpu/record/transcript.h"

namespace gridlens::record {

/// Rows of bytes within an allocation.
struct Rows {
    Word offset = 0, row_bytes = 0, count = 1, pitch = 0;
};

/// One allocation or variable of the program's. Device memory is kept here, and what the host can touch stays in the
/// program. Snapshots share its bytes until it next changes.
class Allocation {
public:
    /// `host_address` is zero for device memory. Only a variable has `initial` data.
    Allocation(Operand known_as, Word start, Word size, Word host_address, std::optional<Bytes> initial = {});

    Operand operand;
    const Word address, bytes;
    Word on_host;
    SourceLine where{};
    std::optional<std::size_t> step{};
    std::uint32_t pitch = 0, used = 0;
    std::string variable{};  ///< As `KernelVariable::full_name`.

    [[nodiscard]] bool is_changed() const { return is_changed_ || on_host != 0; }
    [[nodiscard]] bool is_unset(const Rows& rows) const;

    /// `into` and `from` have the rows side by side.
    void read(Peer& process, const Rows& rows, std::span<std::byte> into);
    void write(Peer& process, const Rows& rows, std::span<const std::byte> from);
    /// Makes the rows as set or unset as the ones that they were copied from.
    void copy_marks(const Rows& rows, const Allocation& source, const Rows& source_rows);

    /// Makes a variable a managed one. False if the program has no room for it.
    bool move_to_host(Peer& process);
    Snapshot snapshot(Peer& process);
    /// Takes what a kernel has left, of which only `changed` differs. `written` may be null.
    void take(Peer& process, const Storage& after, const Storage* written, Rows changed);

private:
    Bytes& own_data();

    std::shared_ptr<Bytes> data_, written_;
    bool is_changed_ = false;
};

}  // namespace gridlens::record
