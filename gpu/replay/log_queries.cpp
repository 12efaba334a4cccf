#include "gpu/replay/log_queries.h"

namespace gridlens::replay {

void add_inputs(const ExecutionLog& log, const Event& event, Mask lanes, unsigned kinds, NodeSet& set) {
    for (std::uint32_t index = 0; index < event.edge_count && lanes != 0; ++index) {
        const Edge& edge = log.edges[event.first_edge + index];
        if ((edge.kind & kinds) == 0) continue;
        if (edge.form == Edge::SameLane) {
            set[edge.target] |= lanes;
            continue;
        }
        auto node = log.nodes.begin() + edge.target;
        emulator::for_each_lane(event.lanes, [&](std::uint32_t lane) {
            if (edge.form == Edge::AllLanes || (lanes >> lane & 1) != 0) set.add(*node);
            ++node;
        });
    }
}

void walk_backwards(const ExecutionLog& log, NodeSet& set, unsigned kinds, bool stops_at_bits) {
    for (std::size_t index = log.events.size(); index-- > 0;)
        if (const Event& event = log.events[index]; !stops_at_bits || event.kind != Event::Bits)
            add_inputs(log, event, set[index], kinds, set);
}

void walk_forwards(const ExecutionLog& log, NodeSet& set) {
    for (std::size_t index = 0; index < log.events.size(); ++index) {
        const Event& event = log.events[index];
        for (std::uint32_t each = 0; each < event.edge_count; ++each) {
            const Edge& edge = log.edges[event.first_edge + each];
            if (edge.kind != Edge::Data) continue;
            if (edge.form == Edge::SameLane) {
                set[index] |= set[edge.target] & event.lanes;
                continue;
            }
            auto node = log.nodes.begin() + edge.target;
            emulator::for_each_lane(event.lanes, [&](std::uint32_t lane) {
                if (set.has(*node++)) set[index] |= edge.form == Edge::AllLanes ? event.lanes : Mask{1} << lane;
            });
        }
    }
}

bool has_address_from_data(const ExecutionLog& log, const Event& access) {
    const auto edges = log.edges.begin() + access.first_edge;
    return std::ranges::count(edges, edges + access.edge_count, Edge::Address, &Edge::kind) != 0;
}

bool is_global_region(const ExecutionLog& log, const BoundLaunch& bound, std::uint64_t region) {
    return region >= Kernel::first_global_region && region < log.kernel->buffer_region(bound.arguments.buffers.size());
}

std::optional<TouchedElements> elements_of(const ExecutionLog& log, const BoundLaunch& bound, const Event& access,
                                           std::uint32_t lane) {
    const LoggedPlace place = log.place_of(access, lane);
    const std::size_t buffer = place.region - std::size_t{log.kernel->buffer_region(0)};
    if (buffer >= bound.arguments.buffers.size()) return std::nullopt;
    const std::int64_t size = bound.arguments.buffers[buffer].type.bytes;
    return TouchedElements{buffer, place.offset / size, (place.offset + access.bytes - 1) / size};
}

}  // namespace gridlens::replay
