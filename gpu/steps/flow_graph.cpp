#include "gpu/steps/flow_graph.h"

#include <algorithm>

namespace gridlens::steps {
namespace {

void list_uses(const BlockRun& run, FlowGraph& graph) {
    std::vector<ArrayUse> by_array(run.arrays.size());
    std::vector<std::uint32_t> order;
    for (AccessIndex index = 0; index < run.accesses.size(); ++index) {
        const Access& access = run.accesses[index];
        const Array& array = run.array_of(index);
        if (!array.is_drawn()) continue;
        ArrayUse& use = by_array[access.cell.array];
        use.accesses.push_back(index);
        use.is_written |= access.writes;
        const std::span<const Input> inputs = run.inputs_of(index);
        use.is_input |= !access.writes && array.initial && (inputs.empty() || inputs.front().is_address);
        // Clearing a sum or a bin says nothing about where it belongs.
        if ((!access.writes || !inputs.empty()) && std::ranges::count(order, access.cell.array) == 0)
            order.push_back(access.cell.array);
        for_each_arrow(run, index, [&](Input input) {
            const Cell from = run.accesses[input.access].cell;
            if (from == access.cell) return;
            ArrayLink& link = graph.links[{from.array, access.cell.array}];
            ++link.count;
            link.from_element += (static_cast<double>(from.element) - link.from_element) / link.count;
            link.to_element += (static_cast<double>(access.cell.element) - link.to_element) / link.count;
        });
    }
    for (std::uint32_t array = 0; array < run.arrays.size(); ++array)
        if (!by_array[array].accesses.empty() && std::ranges::count(order, array) == 0) order.push_back(array);
    for (const std::uint32_t array : order) {
        ArrayUse& use = graph.uses.emplace_back(std::move(by_array[array]));
        use.array = array;
        std::set<std::int64_t> elements;
        for (const AccessIndex access : use.accesses) elements.insert(run.accesses[access].cell.element);
        use.elements.assign(elements.begin(), elements.end());
    }
}

/// Only links from an earlier array to a later one count, which breaks every cycle.
void assign_layers(FlowGraph& graph) {
    std::vector<ArrayUse>& uses = graph.uses;
    const auto is_linked = [&](std::size_t from, std::size_t to) {
        return graph.links.contains({uses[from].array, uses[to].array});
    };
    for (std::size_t to = 0; to < uses.size(); ++to) {
        // An array that is written from no other, such as an output of indices, still belongs after the inputs.
        if (uses[to].is_written && !uses[to].is_input) uses[to].layer = 1;
        for (std::size_t from = 0; from < to; ++from)
            if (is_linked(from, to)) uses[to].layer = std::max(uses[to].layer, uses[from].layer + 1);
    }
    for (std::size_t from = uses.size(); from-- > 0;) {
        int first_user = INT32_MAX;
        for (std::size_t to = from + 1; to < uses.size(); ++to)
            if (is_linked(from, to)) first_user = std::min(first_user, uses[to].layer);
        if (first_user != INT32_MAX) uses[from].layer = first_user - 1;
    }
}

std::set<std::uint32_t> reached_from(const FlowGraph& graph, std::uint32_t start) {
    std::set<std::uint32_t> reached;
    for (std::vector<std::uint32_t> open{start}; !open.empty();) {
        const std::uint32_t from = open.back();
        open.pop_back();
        for (const auto& [ends, link] : graph.links)
            if (ends.first == from && reached.insert(ends.second).second) open.push_back(ends.second);
    }
    return reached;
}

/// Whether a write in that line overwrites a value of the row, or is made from one.
bool builds_on(const BlockRun& run, std::uint32_t line, const Row& row) {
    const AccessIndex first = run.accesses_before(line);
    for (AccessIndex index = first; index < run.accesses_before(line + 1); ++index) {
        const Access& write = run.accesses[index];
        if (!write.writes || write.cell.array != row.array) continue;
        const auto is_in_row = [&](Cell cell, AccessIndex count) {
            const std::span<const AccessIndex> writes = run.writes_to(cell, std::min(count, first));
            return cell.array == row.array && !writes.empty() && run.accesses[writes.back()].line >= row.step.begin &&
                   (cell != write.cell || run.accesses[writes.back()].offset >= write.offset);
        };
        if (is_in_row(write.cell, index) || std::ranges::any_of(run.inputs_of(index), [&](Input input) {
                return is_in_row(run.accesses[input.access].cell, input.access + 1);
            }))
            return true;
    }
    return false;
}

/// In a double buffer, each generation writes only one half. Its row then shows only that half, so that the halves
/// stand in the same columns.
void fold_double_buffer(std::vector<Row>& rows, const std::vector<std::pair<std::int64_t, std::int64_t>>& written) {
    std::int64_t half = 0;
    for (const auto& [lowest, highest] : written) half = std::max(half, lowest);
    for (const auto& [lowest, highest] : written)
        if (lowest > written.front().second) half = std::min(half, lowest);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto [lowest, highest] = written[index];
        if (half < 2 || rows[index].array != rows[0].array || lowest / half != highest / half || highest >= 2 * half ||
            (index > 0 && lowest / half == written[index - 1].first / half))
            return;
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        rows[index].first = written[index].first / half * half;
        rows[index].end = rows[index].first + half;
    }
}

RowGroup cut_into_rows(const BlockRun& run, const FlowGraph& graph, const std::set<std::uint32_t>& arrays) {
    RowGroup group;
    std::vector<Row>& rows = group.rows;
    std::vector<std::pair<std::int64_t, std::int64_t>> written;  // By row: the lowest and the highest element.
    for (const ArrayUse& use : graph.uses) {
        if (!arrays.contains(use.array) || !use.is_input) continue;
        rows.push_back({use.array, {}});
        written.emplace_back(use.elements.front(), use.elements.back());
    }
    for (AccessIndex index = 0; index < run.accesses.size(); ++index) {
        const Access& write = run.accesses[index];
        if (!write.writes || !arrays.contains(write.cell.array)) continue;
        const auto continues = [&](const Row& row) {
            if (row.array != write.cell.array || row.step.end == 0) return false;
            return row.step.end == write.line + 1 ||
                   (run.lines[row.step.begin].barriers == run.lines[write.line].barriers &&
                    !builds_on(run, write.line, row));
        };
        const std::int64_t element = write.cell.element;
        if (rows.empty() || !continues(rows.back())) {
            rows.push_back({write.cell.array, {write.line, write.line}});
            written.emplace_back(element, element);
        }
        rows.back().step.end = write.line + 1;
        rows.back().writes.push_back(index);
        written.back() = {std::min(written.back().first, element), std::max(written.back().second, element)};
    }
    for (Row& row : rows)
        if (row.step.end != 0) row.label = label_of(run, row.step);
    if (rows.size() > 2) fold_double_buffer(rows, written);
    return group;
}

}  // namespace

const ArrayUse* FlowGraph::use_of(std::uint32_t array) const {
    const auto found = std::ranges::find(uses, array, &ArrayUse::array);
    return found != uses.end() ? &*found : nullptr;
}

bool FlowGraph::suits_rows(const BlockRun& run) const {
    constexpr std::size_t most_rows = 24;
    return !groups.empty() && std::ranges::all_of(groups, [&](const RowGroup& group) {
        return group.rows.size() > 2 && group.rows.size() <= most_rows &&
               std::ranges::all_of(group.rows, [&](const Row& row) {
                   return run.arrays[row.array].shape.rank() == 1 || row.end != INT64_MAX;
               });
    });
}

FlowGraph find_flow(const BlockRun& run) {
    FlowGraph graph;
    list_uses(run, graph);
    assign_layers(graph);
    for (ArrayUse& use : graph.uses) {
        std::set<std::uint32_t> cycle = reached_from(graph, use.array);
        if (use.group || !cycle.contains(use.array) || !use.is_written) continue;
        std::erase_if(cycle, [&](std::uint32_t other) { return !reached_from(graph, other).contains(use.array); });
        // A sum in a register only carries a value from one generation to the next.
        std::erase_if(cycle, [&](std::uint32_t other) { return run.arrays[other].role == Array::Accumulator; });
        if (!cycle.contains(use.array)) continue;
        for (ArrayUse& member : graph.uses)
            if (cycle.contains(member.array)) member.group = graph.groups.size();
        graph.groups.push_back(cut_into_rows(run, graph, cycle));
    }
    return graph;
}

}  // namespace gridlens::steps
