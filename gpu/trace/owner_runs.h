#pragma once

#include "gpu/rules/atomics.h"
#include "gpu/trace/trace.h"

namespace gridlens {

namespace rules {
struct SummaryJob;
struct BufferSummary;
}  // namespace rules

/// What the CPU engine needs of an `OwnerRuns` besides its cells. Both are null for a map that has no runs.
struct RunLayer {
    static constexpr int stretch_bits = 12;

    rules::OwnerCell* runs = nullptr;  ///< This starts at element 0.
    /// For each stretch of elements, whether any of its plain cells may be in use. Even reading the others would cost
    /// a page fault.
    std::uint8_t* has_plain_cells = nullptr;

    void note_plain_cell(std::int64_t element) const {
        if (has_plain_cells != nullptr && rules::atomic_load(has_plain_cells[element >> stretch_bits]) == 0)
            rules::atomic_store(has_plain_cells[element >> stretch_bits], std::uint8_t{1});
    }
};

/// An owner map in the host's memory that is cheap when consecutive threads access consecutive elements.
///
/// A plain map takes 12 bytes for each element, and getting those pages from the system costs more than running a
/// simple kernel. So this map has two layers. A *run* is one `OwnerCell` for 16 elements. It describes the first of
/// them, and each further element has the next higher threads. Accesses that do not fill a run go into the plain
/// *cells*, whose pages take no memory until they are written. A cell holds only maxima and a sum, so an element's
/// owners are simply the two layers combined, whatever the order of the accesses. `read` does that, and gives the same
/// bytes as a plain map. There is no `address`.
class OwnerRuns : public Storage {
public:
    static constexpr std::uint32_t run_length = 16;

    /// `cells` is a zeroed plain map with its margins. `runs` is zeroed too, and has a cell for each started run.
    OwnerRuns(StoragePtr cells, StoragePtr runs, std::int64_t margin);

    /// This starts at the margin.
    [[nodiscard]] rules::OwnerCell* cells() const { return cells_->address<rules::OwnerCell>(); }
    /// This starts at element 0.
    [[nodiscard]] rules::OwnerCell* runs() const { return runs_->address<rules::OwnerCell>(); }
    [[nodiscard]] RunLayer layer() const { return {runs(), has_plain_cells_.data()}; }
    /// Takes any element of the buffer.
    [[nodiscard]] bool may_have_plain_cell(std::int64_t element) const {
        return has_plain_cells_[element >> RunLayer::stretch_bits] != 0;
    }

    /// Takes only whole cells.
    void read(std::size_t offset, std::span<std::byte> into) const override;

private:
    StoragePtr cells_, runs_;
    std::int64_t margin_;
    mutable std::vector<std::uint8_t> has_plain_cells_;
};

/// What `rules::summarise_cell` would find in the combined layers of a buffer's two maps, which must be `OwnerRuns`.
/// `job` has no cells, and asks for neither values nor axis orders.
rules::BufferSummary summarise_runs(const BufferTrace& traced, rules::SummaryJob job);

}  // namespace gridlens
