#pragma once

#include <functional>

#include "gpu/rules/atomics.h"
#include "gpu/trace/trace.h"

namespace gridlens {

namespace rules {
struct SummaryJob;
struct BufferSummary;
}  // namespace rules

class OwnerRuns;

/// One core's way into an `OwnerRuns`. Its pointers are null for a map that has no runs.
struct RunLayer {
    static constexpr std::uint32_t run_length = 16;
    static constexpr int stretch_bits = 12;

    rules::OwnerCell* runs = nullptr;  ///< This starts at element 0.
    /// For each stretch of elements, whether any of its plain cells may be in use. Even reading the others would cost
    /// a page fault.
    std::uint8_t* has_plain_cells = nullptr;
    /// For each run, one more than the index of its group, or zero if it has none.
    std::uint32_t* group_numbers = nullptr;
    rules::OwnerCell* groups = nullptr;
    OwnerRuns* map = nullptr;
    /// The groups that this core has reserved and not yet used. Cores would slow each other on neighbouring ones.
    mutable std::uint32_t next_group = 0, groups_left = 0;
    mutable bool are_groups_used_up = false;

    void note_plain_cell(std::int64_t element) const {
        if (has_plain_cells != nullptr && rules::atomic_load(has_plain_cells[element >> stretch_bits]) == 0)
            rules::atomic_store(has_plain_cells[element >> stretch_bits], std::uint8_t{1});
    }

    /// Where to enter an access to one element of the buffer: in a group if it can have one, and else in `plain`.
    [[nodiscard]] rules::OwnerCell& cell(rules::OwnerCell* plain, std::uint64_t element) const {
        if (map == nullptr) return plain[element];
        std::uint32_t& number = group_numbers[element / run_length];
        if (!are_groups_used_up && rules::atomic_load(number) == 0) add_group(number);
        if (const std::uint64_t found = rules::atomic_load(number); found != 0)
            return groups[(found - 1) * run_length + element % run_length];
        note_plain_cell(static_cast<std::int64_t>(element));
        return plain[element];
    }

private:
    void add_group(std::uint32_t& number) const;
};

/// An owner map in the host's memory that is cheap when consecutive threads access consecutive elements.
///
/// A plain map takes 12 bytes for each element, and getting those pages from the system costs more than running a
/// simple kernel. So this map has three layers, whose pages take no memory until they are written:
///   - A *run* is one `OwnerCell` for 16 elements. It describes the first of them, and each further element has the
///     next higher threads.
///   - A *group* is 16 cells for the elements of one run, for accesses that do not fill it. Groups lie side by side in
///     the order in which they were needed. So the last steps of a reduction, which use a few elements in each block's
///     part of the buffer, touch few pages.
///   - The *plain cells* take the rest: the margins, the slow path's accesses, and all once the groups are used up.
///
/// A cell holds only maxima and a sum, so an element's owners are simply the layers combined, whatever the order of the
/// accesses. `read` does that, and gives the same bytes as a plain map. There is no `address`.
class OwnerRuns : public Storage {
public:
    static constexpr std::uint32_t run_length = RunLayer::run_length;
    using RunCells = std::array<rules::OwnerCell, run_length>;

    /// `cells` is a zeroed plain map with its margins. `allocate` gives zeroed memory for the other layers.
    OwnerRuns(StoragePtr cells, std::int64_t margin, const std::function<StoragePtr(std::size_t)>& allocate);

    /// This starts at the margin.
    [[nodiscard]] rules::OwnerCell* cells() const { return cells_->address<rules::OwnerCell>(); }
    [[nodiscard]] const RunLayer& layer() const { return layer_; }
    /// Whether the run's own cell says all about its elements.
    [[nodiscard]] bool has_only_run(std::uint32_t run) const;
    /// The owners of the run's elements. The last run may reach into the margin, whose cells it then includes.
    [[nodiscard]] RunCells owners_in(std::uint32_t run) const;

    /// Takes only whole cells.
    void read(std::size_t offset, std::span<std::byte> into) const override;

private:
    friend RunLayer;

    [[nodiscard]] const rules::OwnerCell* plain_cells_in(std::uint32_t run) const;

    std::int64_t margin_;
    std::uint32_t run_count_, group_count_;
    std::uint32_t reserved_groups_ = 0;
    StoragePtr cells_, runs_, group_numbers_, groups_;
    std::vector<std::uint8_t> has_plain_cells_;
    RunLayer layer_;
};

/// What `rules::summarise_cell` would find in the combined layers of a buffer's two maps, which must be `OwnerRuns`.
/// `job` has no cells, and asks for neither values nor axis orders.
rules::BufferSummary summarise_runs(const BufferTrace& traced, rules::SummaryJob job);

}  // namespace gridlens
