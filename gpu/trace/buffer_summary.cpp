#include "gpu/trace/buffer_summary.h"

#include <bit>

#include "gpu/rules/summaries.h"
#include "gpu/trace/owner_runs.h"

namespace gridlens {
namespace {

ElementSpan to_elements(const rules::IndexSpan& cells, std::int64_t margin) {
    if (cells.count == 0) return {};
    return {cells.count, std::int64_t{~cells.first_inverted} - margin, std::int64_t{cells.last} - margin};
}

/// Undoes `rules::sortable`.
ValueRange to_values(rules::FloatRange range) {
    const auto value = [](std::uint32_t key) { return std::bit_cast<float>(key >> 31 != 0 ? key & 0x7fffffff : ~key); };
    return range.highest == 0 ? ValueRange{} : ValueRange{value(~range.lowest_inverted), value(range.highest)};
}

void ask_for_ranges(rules::SummaryJob& job, const BufferTrace& traced) {
    const DataType& type = traced.buffer.type;
    if (type.is_colour() || type.fields.empty()) return;
    const Field& field = type.fields.front();
    if (field.offset % field.bytes != 0 || type.bytes % field.bytes != 0) return;  // packed
    job.values[0] = traced.before->address<rules::u8>() + field.offset;
    if (traced.writes.cells) job.values[1] = traced.after->address<rules::u8>() + field.offset;
    job.element_bytes = type.bytes;
    job.field_bytes = field.bytes;
    job.is_float = field.kind == NumberKind::Float;
    job.is_signed = field.kind == NumberKind::Signed;
}

void describe_map(OwnerMap& map, const rules::MapSummary& summary, rules::u32 tested_orders) {
    map.touched = to_elements(summary.touched, map.margin);
    map.shared = to_elements(summary.shared, map.margin);
    map.stray = to_elements(summary.stray, map.margin);
    map.max_accesses = summary.max_count;
    const rules::u32 valid_orders = tested_orders & ~summary.refuted_orders;
    if (valid_orders == 0 || map.touched.count == 0) return;
    std::array<int, 3> axes{};
    for (rules::u32 axis = 0; axis < 3; ++axis)
        axes[axis] = static_cast<int>(rules::grid_axis(std::countr_zero(valid_orders), axis));
    map.grid_axes = axes;
}

rules::SummaryJob job_for(const BufferTrace& traced, const Launch& launch, rules::u32 orders) {
    rules::SummaryJob job{};
    job.margin = static_cast<rules::u32>(traced.reads.margin);
    job.elements = static_cast<rules::u32>(traced.buffer.shape.count());
    job.pitch = traced.buffer.pitch;
    job.used = traced.buffer.used;
    job.orders = orders;
    for (int axis = 0; axis < 3; ++axis) {
        job.shape[axis] = traced.buffer.shape[axis];
        job.grid[axis] = launch.grid[axis];
        job.block[axis] = launch.block[axis];
    }
    return job;
}

void describe_buffer(BufferTrace& traced, const rules::BufferSummary& summary, rules::u32 tested_orders) {
    traced.range_before = to_values(summary.values[0]);
    traced.range_after = to_values(summary.values[traced.writes.cells ? 1 : 0]);
    traced.untouched = to_elements(summary.untouched, traced.reads.margin);
    traced.is_written_and_shared = summary.is_written_and_shared != 0;
    describe_map(traced.reads, summary.maps[rules::reads], tested_orders);
    describe_map(traced.writes, summary.maps[rules::writes], tested_orders);
    if (!traced.writes.cells) traced.after = traced.before;
}

}  // namespace

void summarise_buffers(Engine& engine, std::span<BufferTrace> buffers, const Launch& launch, bool places_idle_threads,
                       const std::stop_token& stop) {
    const rules::u32 orders = places_idle_threads ? rules::all_axis_orders : 0;
    std::vector<rules::SummaryJob> jobs;
    for (const BufferTrace& traced : buffers) {
        rules::SummaryJob& job = jobs.emplace_back(job_for(traced, launch, orders));
        if (traced.reads.cells) job.cells[rules::reads] = traced.reads.cells->address<rules::OwnerCell>();
        if (traced.writes.cells) job.cells[rules::writes] = traced.writes.cells->address<rules::OwnerCell>();
        ask_for_ranges(job, traced);
    }
    const std::vector<rules::BufferSummary> summaries = engine.summarise(jobs, stop);
    for (std::size_t index = 0; index < buffers.size(); ++index)
        describe_buffer(buffers[index], summaries[index], orders);
}

void summarise_buffers_with_runs(std::span<BufferTrace> buffers, const Launch& launch) {
    for (BufferTrace& traced : buffers) describe_buffer(traced, summarise_runs(traced, job_for(traced, launch, 0)), 0);
}

}  // namespace gridlens
