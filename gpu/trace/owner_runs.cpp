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

/// Adds the owners of the element at `place` within `run`.
void combine(OwnerCell& cell, const OwnerCell& run, std::uint32_t place) {
    if (run.lowest_inverted == 0) return;
    cell = {std::max(cell.lowest_inverted, run.lowest_inverted - place), std::max(cell.highest, run.highest + place),
            cell.count + run.count};
}

bool has_plain_cells(const OwnerRuns* map, std::uint32_t run, std::uint32_t first_cell) {
    static constexpr std::array<OwnerCell, run_length> empty{};
    return map != nullptr && map->may_have_plain_cell(std::int64_t{run} * run_length) &&
           std::memcmp(map->cells() + first_cell, empty.data(), sizeof empty) != 0;
}

/// Moves a run into the plain cells, which changes nothing for readers.
void spell_out(const OwnerRuns& map, std::uint32_t run, std::uint32_t first_cell) {
    const OwnerCell owners = std::exchange(map.runs()[run], {});
    map.layer().note_plain_cell(std::int64_t{run} * run_length);
    for (std::uint32_t place = 0; place < run_length; ++place) combine(map.cells()[first_cell + place], owners, place);
}

/// Turns a span of runs into the span of their cells, and adds it to `total`.
void add_runs(const rules::IndexSpan& runs, std::uint32_t margin, rules::IndexSpan& total) {
    rules::IndexSpan{runs.count * run_length, ~(margin + ~runs.first_inverted * run_length),
                     margin + (runs.last + 1) * run_length - 1}
        .merge_into(total);
}

/// The elements of a run all have the same properties. So where only the runs hold anything, they are summarised as if
/// they were the cells of a shorter buffer.
void summarise_some_runs(const RunMaps& maps, const rules::SummaryJob& job, Chunks::Run chunk,
                         rules::BufferSummary& total) {
    rules::SummaryJob run_job{};
    run_job.elements = job.elements / run_length;
    for (const rules::u32 direction : {rules::reads, rules::writes})
        if (maps[direction] != nullptr) run_job.cells[direction] = maps[direction]->runs();
    rules::BufferSummary of_cells{};
    rules::BufferSummary of_runs{};
    for (auto run = static_cast<std::uint32_t>(chunk.first); run < chunk.end; ++run) {
        const std::uint32_t first = job.margin + run * run_length;
        if (job.pitch == 0 && !has_plain_cells(maps[0], run, first) && !has_plain_cells(maps[1], run, first)) {
            rules::summarise_cell(run_job, run, of_runs);
            continue;
        }
        for (const OwnerRuns* map : maps)
            if (map != nullptr) spell_out(*map, run, first);
        for (std::uint32_t cell = first; cell < first + run_length; ++cell) rules::summarise_cell(job, cell, of_cells);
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

OwnerRuns::OwnerRuns(StoragePtr cells, StoragePtr runs, std::int64_t margin)
    : Storage(nullptr, cells->size(), false),
      cells_(std::move(cells)),
      runs_(std::move(runs)),
      margin_(margin),
      has_plain_cells_((runs_->size() / sizeof(OwnerCell) * run_length >> RunLayer::stretch_bits) + 1) {}

void OwnerRuns::read(std::size_t offset, std::span<std::byte> into) const {
    const auto run_count = static_cast<std::int64_t>(runs_->size() / sizeof(OwnerCell));
    for (std::size_t done = 0; done < into.size(); done += sizeof(OwnerCell)) {
        const auto index = static_cast<std::int64_t>((offset + done) / sizeof(OwnerCell));
        OwnerCell cell = cells()[index];
        if (const std::int64_t element = index - margin_; element >= 0 && element / run_length < run_count)
            combine(cell, runs()[element / run_length], static_cast<std::uint32_t>(element % run_length));
        std::memcpy(&into[done], &cell, sizeof cell);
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
    for (std::uint32_t cell = job.margin + whole_runs * run_length; cell < job.margin + job.elements + used_margin;
         ++cell)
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
