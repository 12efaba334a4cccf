#include "gpu/replay/element_inputs.h"

#include <algorithm>

#include "gpu/replay/log_queries.h"

namespace gridlens::replay {
namespace {

std::uint32_t block_of(const Trace& trace, ThreadNumber thread) {
    return static_cast<std::uint32_t>(thread / trace.launch.block.count());
}

/// The owner map keeps only the lowest and the highest thread, so all blocks between those may be owners too.
void add_owners_blocks(const Trace& trace, ElementRef element, Direction direction, std::set<std::uint32_t>& blocks) {
    const std::optional<Owners> owners = trace.buffers[element.buffer].map(direction).owners(element.index);
    if (!owners) return;
    const std::uint32_t first = block_of(trace, owners->lowest);
    const std::uint32_t last = block_of(trace, owners->highest);
    blocks.insert({first, last});
    for (std::uint32_t block = first; owners->accesses > 2 && block < last; ++block) blocks.insert(block);
}

ElementSet uses_in(const ExecutionLog& log, const BoundLaunch& bound, ElementRef element) {
    NodeSet made(log);
    for (std::uint32_t index = 0; index < log.events.size(); ++index)
        emulator::for_each_lane(log.events[index].original_lanes, [&](std::uint32_t lane) {
            const std::optional<TouchedElements> read = elements_of(log, bound, log.events[index], lane);
            if (read && read->buffer == element.buffer && read->first <= element.index && element.index <= read->last)
                made.add(node_of(index, lane));
        });
    walk_forwards(log, made);
    // A later store to the same place replaces the value.
    std::map<std::pair<std::size_t, std::int64_t>, TouchedElements> results;
    for (std::uint32_t index = 0; index < log.events.size(); ++index) {
        const Event& event = log.events[index];
        emulator::for_each_lane(event.kind == Event::Store ? event.lanes : 0, [&](std::uint32_t lane) {
            const std::optional<TouchedElements> written = elements_of(log, bound, event, lane);
            if (!written) return;
            const std::pair place(written->buffer, std::int64_t{log.place_of(event, lane).offset});
            if (made.has(node_of(index, lane)))
                results[place] = *written;
            else
                results.erase(place);
        });
    }
    ElementSet uses;
    for (const auto& [place, written] : results)
        for (std::int64_t each = written.first; each <= written.last; ++each) uses[written.buffer].insert(each);
    return uses;
}

ElementSet inputs_in(const ExecutionLog& log, const BoundLaunch& bound, ElementRef element) {
    const std::int64_t size = bound.arguments.buffers[element.buffer].type.bytes;
    std::vector<Node> last_stores(size, no_node);  // By byte of the element.
    for (std::uint32_t index = 0; index < log.events.size(); ++index) {
        const Event& event = log.events[index];
        emulator::for_each_lane(event.kind == Event::Store ? event.lanes : 0, [&](std::uint32_t lane) {
            const LoggedPlace place = log.place_of(event, lane);
            if (place.region != log.kernel->buffer_region(element.buffer)) return;
            const std::int64_t start = place.offset - element.index * size;
            for (std::int64_t byte = std::max<std::int64_t>(start, 0); byte < std::min(start + event.bytes, size);
                 ++byte)
                last_stores[byte] = node_of(index, lane);
        });
    }
    ElementSet inputs;
    // A byte that nothing has written keeps its own value, unless it is padding.
    for (const Field& field : bound.arguments.buffers[element.buffer].type.fields)
        if (std::count(last_stores.begin() + field.offset, last_stores.begin() + field.offset + field.bytes, no_node) !=
            0)
            inputs[element.buffer].insert(element.index);
    NodeSet sources(log);
    for (const Node store : last_stores) sources.add(store);
    walk_backwards(log, sources, Edge::Data);
    for (std::size_t index = 0; index < log.events.size(); ++index) {
        emulator::for_each_lane(sources[index] & log.events[index].original_lanes, [&](std::uint32_t lane) {
            if (const std::optional<TouchedElements> read = elements_of(log, bound, log.events[index], lane))
                for (std::int64_t each = read->first; each <= read->last; ++each) inputs[read->buffer].insert(each);
        });
    }
    return inputs;
}

/// Logs `blocks` and asks `query`. An element in its answer may be shared with a block that has not been logged, which
/// wrote it or reads it, so those are added until no more are needed.
template <class Query>
std::optional<ElementSet> follow(const BoundLaunch& bound, const Trace& trace, std::set<std::uint32_t> blocks,
                                 Direction others, Query query, const TraceOptions& options,
                                 const std::stop_token& stop) {
    constexpr std::uint64_t most_instructions = 1 << 24;
    const auto is_definite = [](const Race& race) { return race.idiom == RaceIdiom::None; };
    if (trace.stop || std::ranges::any_of(trace.races, is_definite)) return std::nullopt;
    for (;;) {
        const std::optional<ExecutionLog> log =
            log_blocks(bound, {blocks.begin(), blocks.end()}, most_instructions, options, stop);
        if (!log || log->blocks.size() != blocks.size()) return std::nullopt;
        ElementSet found = query(*log);
        for (const auto& [buffer, indices] : found)
            for (const std::int64_t index : indices)
                if (trace.buffers[buffer].is_written_and_shared)
                    add_owners_blocks(trace, {buffer, index}, others, blocks);
        if (log->blocks.size() == blocks.size()) return found;
    }
}

}  // namespace

std::optional<ElementSet> find_inputs(const BoundLaunch& bound, const Trace& trace, ElementRef element,
                                      const TraceOptions& options, const std::stop_token& stop) {
    std::set<std::uint32_t> blocks;
    add_owners_blocks(trace, element, Direction::Writes, blocks);
    const auto query = [&](const ExecutionLog& log) { return inputs_in(log, bound, element); };
    return follow(bound, trace, std::move(blocks), Direction::Writes, query, options, stop);
}

std::optional<ElementSet> find_uses(const BoundLaunch& bound, const Trace& trace, ElementRef element,
                                    const std::vector<ElementAccess>& accesses, const TraceOptions& options,
                                    const std::stop_token& stop) {
    std::set<std::uint32_t> blocks;
    for (const ElementAccess& access : accesses) blocks.insert(block_of(trace, access.thread));
    if (accesses.size() >= rules::max_watch_records) add_owners_blocks(trace, element, Direction::Reads, blocks);
    const auto query = [&](const ExecutionLog& log) { return uses_in(log, bound, element); };
    return follow(bound, trace, std::move(blocks), Direction::Reads, query, options, stop);
}

}  // namespace gridlens::replay
