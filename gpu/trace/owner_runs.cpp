#include "gpu/trace/owner_runs.h"

#include <cstring>
#include <utility>

#include "gpu/platform/system.h"
#include "gpu/rules/summaries.h"
#include "gpu/trace/chunks.h"

namespace gridlens {
namespace {

using rules::OwnerCell;
using RunMaps = std::array<const OwnerRuns*, 2>;

constexpr std::uint32_t run_length = OwnerRuns::run_length;

/// There are groups for only an eighth of the runs. If more need one, plain cells take hardly more pages.
constexpr std::uint32_t runs_per_group = 8;

void combine(OwnerCell& cell, const OwnerCell& more) {
    cell = {std::max(cell.lowest_inverted, more.lowest_inverted), std::max(cell.highest, more.highest),
            cell.count + more.count};
}

/// Summarises the elements of a run one by one.
void summarise_elements(const RunMaps& maps, const rules::SummaryJob& job, std::uint32_t run,
                        rules::BufferSummary& summary) {
    const auto owners = [&](const OwnerRuns* map) {
        return map != nullptr ? map->owners_in(run) : OwnerRuns::RunCells();
    };
    const OwnerRuns::RunCells readers = owners(maps[rules::reads]);
    const OwnerRuns::RunCells writers = owners(maps[rules::writes]);
    for (std::uint32_t place = 0; place < run_length; ++place)
        rules::summarise_owners(job, job.margin + run * run_length + place, readers[place], writers[place], summary);
}

/// Turns a span of runs into the span of their cells, and adds it to `total`.
void add_runs(const rules::IndexSpan& runs, std::uint32_t margin, rules::IndexSpan& total) {
    rules::IndexSpan{runs.count * run_length, ~(margin + ~runs.first_inverted * run_length),
                     margin + (runs.last + 1) * run_length - 1}
        .merge_into(total);
}

/// The elements of a run all have the same properties. So where only the runs hold anything, they are summarised as if
/// they were the cells of a shorter buffer.
[[gnu::flatten]] void summarise_some_runs(const RunMaps& maps, const rules::SummaryJob& job, Chunks::Run chunk,
                                          rules::BufferSummary& total) {
    rules::SummaryJob run_job{};
    run_job.elements = job.elements / run_length;
    for (const rules::u32 direction : {rules::reads, rules::writes})
        if (maps[direction] != nullptr) run_job.cells[direction] = maps[direction]->layer().runs;
    rules::BufferSummary of_cells{};
    rules::BufferSummary of_runs{};
    for (auto run = static_cast<std::uint32_t>(chunk.first); run < chunk.end; ++run) {
        const auto has_only_run = [run](const OwnerRuns* map) { return map == nullptr || map->has_only_run(run); };
        if (job.pitch == 0 && has_only_run(maps[0]) && has_only_run(maps[1]))
            rules::summarise_cell(run_job, run, of_runs);
        else
            summarise_elements(maps, job, run, of_cells);
    }
    add_runs(std::exchange(of_runs.untouched, {}), job.margin, total.untouched);
    for (const rules::u32 direction : {rules::reads, rules::writes}) {
        add_runs(std::exchange(of_runs.maps[direction].touched, {}), job.margin, total.maps[direction].touched);
        add_runs(std::exchange(of_runs.maps[direction].shared, {}), job.margin, total.maps[direction].shared);
    }
    rules::merge_into(total, of_runs);
    rules::merge_into(total, of_cells);
}

}  // namespace

void RunLayer::add_group(std::uint32_t& number) const {
    if (constexpr std::uint32_t reserved_at_once = 16; groups_left == 0) {
        next_group = rules::atomic_add(map->reserved_groups_, reserved_at_once);
        are_groups_used_up = next_group >= map->group_count_;
        if (are_groups_used_up) return;
        groups_left = std::min(reserved_at_once, map->group_count_ - next_group);
    }
    // If another core was quicker, this group stays for the next run.
    if (!rules::claim(number, next_group + 1)) return;
    ++next_group;
    --groups_left;
}

OwnerRuns::OwnerRuns(StoragePtr cells, std::int64_t margin, const std::function<StoragePtr(std::size_t)>& allocate)
    : Storage(nullptr, cells->size(), false),
      margin_(margin),
      run_count_((cells->size() / sizeof(OwnerCell) - 2 * margin) / run_length + 1),
      group_count_(divide_rounding_up(run_count_, runs_per_group)),
      cells_(std::move(cells)),
      runs_(allocate(run_count_ * sizeof(OwnerCell))),
      group_numbers_(allocate(run_count_ * sizeof(std::uint32_t))),
      groups_(allocate(group_count_ * sizeof(RunCells))),
      has_plain_cells_((std::size_t{run_count_} * run_length >> RunLayer::stretch_bits) + 1),
      layer_{runs_->address<OwnerCell>(), has_plain_cells_.data(), group_numbers_->address<std::uint32_t>(),
             groups_->address<OwnerCell>(), this} {}

/// Null if they cannot be in use.
const OwnerCell* OwnerRuns::plain_cells_in(std::uint32_t run) const {
    const std::int64_t first = std::int64_t{run} * run_length;
    // Nothing notes the cells of the margin, into which the last runs may reach.
    const bool may_be_used = has_plain_cells_[first >> RunLayer::stretch_bits] != 0 || run + 2 >= run_count_;
    return may_be_used ? cells() + margin_ + first : nullptr;
}

bool OwnerRuns::has_only_run(std::uint32_t run) const {
    static constexpr RunCells empty{};
    const OwnerCell* plain = plain_cells_in(run);
    return layer_.group_numbers[run] == 0 && (plain == nullptr || std::memcmp(plain, empty.data(), sizeof empty) == 0);
}

OwnerRuns::RunCells OwnerRuns::owners_in(std::uint32_t run) const {
    RunCells owners{};
    if (const OwnerCell* plain = plain_cells_in(run)) std::copy_n(plain, run_length, owners.begin());
    if (const OwnerCell whole = layer_.runs[run]; whole.lowest_inverted != 0)
        for (std::uint32_t place = 0; place < run_length; ++place)
            combine(owners[place], {whole.lowest_inverted - place, whole.highest + place, whole.count});
    if (const std::size_t number = layer_.group_numbers[run]; number != 0)
        for (std::uint32_t place = 0; place < run_length; ++place)
            combine(owners[place], layer_.groups[(number - 1) * run_length + place]);
    return owners;
}

void OwnerRuns::read(std::size_t offset, std::span<std::byte> into) const {
    for (std::size_t done = 0; done < into.size();) {
        const auto index = static_cast<std::int64_t>((offset + done) / sizeof(OwnerCell));
        const std::int64_t element = index - margin_;
        RunCells owners;
        std::span<const OwnerCell> next(cells() + index, 1);
        if (element >= 0 && element / run_length < run_count_) {
            owners = owners_in(static_cast<std::uint32_t>(element / run_length));
            next = std::span(owners).subspan(element % run_length);
        }
        const std::size_t bytes = std::min(next.size_bytes(), into.size() - done);
        std::memcpy(&into[done], next.data(), bytes);
        done += bytes;
    }
}

rules::BufferSummary summarise_runs(const BufferTrace& traced, rules::SummaryJob job) {
    const RunMaps maps{static_cast<const OwnerRuns*>(traced.reads.cells.get()),
                       static_cast<const OwnerRuns*>(traced.writes.cells.get())};
    for (const rules::u32 direction : {rules::reads, rules::writes})
        if (maps[direction] != nullptr) job.cells[direction] = maps[direction]->cells();
    const std::uint32_t whole_runs = job.elements / run_length;
    rules::BufferSummary total{};
    // The margins are large, and only an access out of bounds puts anything there.
    const std::uint32_t used_margin =
        traced.reads.out_of_bounds_threads != 0 || traced.writes.out_of_bounds_threads != 0 ? job.margin : 0;
    for (std::uint32_t cell = job.margin - used_margin; cell < job.margin; ++cell)
        rules::summarise_cell(job, cell, total);
    // The last run also has the buffer's partial element, if it ends in one. That counts as lying in the margin.
    summarise_elements(maps, job, whole_runs, total);
    for (std::uint32_t cell = job.margin + (whole_runs + 1) * run_length;
         cell < job.margin + job.elements + used_margin; ++cell)
        rules::summarise_cell(job, cell, total);
    constexpr std::uint64_t runs_per_chunk = 1 << 14;
    Chunks chunks(whole_runs, runs_per_chunk);
    chunks.share(platform::available_cores(), [&] {
        for (Chunks::Run chunk = chunks.take(); !chunk.empty(); chunk = chunks.take())
            summarise_some_runs(maps, job, chunk, total);
    });
    return total;
}

}  // namespace gridlens
