#include "gpu/steps/value_links.h"

#include <algorithm>
#include <utility>

#include "gpu/model/error.h"
#include "gpu/replay/log_queries.h"

namespace gridlens::steps {
namespace {

using replay::Edge;
using replay::Event;
using replay::Node;

/// Walks back through the log from a value, until it meets values that the caller knows.
class Walker {
public:
    explicit Walker(const replay::ExecutionLog& log) : log_(log), visits_(log.events.size() * warp_size) {}

    /// Calls `stops_at` once for each node on the way, for at most `budget` nodes. With `first_edges`, the walk
    /// starts at the ends of those edges of `start`. A load from anything but local memory ends its way.
    template <class StopsAt>
    void walk(Node start, std::optional<Edge::Kind> first_edges, std::size_t budget, StopsAt stops_at) {
        ++walk_;
        open_.clear();
        if (start == replay::no_node) return;
        first_edges ? add_inputs(start, *first_edges) : add(start);
        for (std::size_t next = 0; next < std::min(open_.size(), budget); ++next) {
            const Node node = open_[next];
            const Event& event = log_.events[node / warp_size];
            if (!stops_at(node) &&
                (event.kind != Event::Load || log_.place_of(event, node % warp_size).region == rules::local_region))
                add_inputs(node, Edge::Data);
        }
    }

private:
    void add(Node node) {
        if (node != replay::no_node && std::exchange(visits_[node], walk_) != walk_) open_.push_back(node);
    }

    void add_inputs(Node node, Edge::Kind kind) {
        const Event& event = log_.events[node / warp_size];
        for (std::uint32_t index = 0; index < event.edge_count; ++index) {
            const Edge& edge = log_.edges[event.first_edge + index];
            if (edge.kind != kind) continue;
            emulator::for_each_lane(edge.form == Edge::AllLanes ? event.lanes : emulator::lane_bits[node % warp_size],
                                    [&](std::uint32_t lane) { add(follow_edge(log_, event, edge, lane)); });
        }
    }

    const replay::ExecutionLog& log_;
    std::vector<std::uint32_t> visits_;  ///< By node: the latest walk that has reached it.
    std::uint32_t walk_ = 0;
    std::vector<Node> open_;
};

template <class Holds>
void list_holders(BlockRun& run, Holds holds) {
    run.holders.clear();
    for (AccessIndex index = 0; index < run.accesses.size(); ++index)
        if (run.accesses[index].node != replay::no_node && holds(run.accesses[index], run.array_of(index)))
            run.holders.emplace_back(run.accesses[index].node, index);
    std::ranges::sort(run.holders);
}

/// Only variables whose values reach memory as data can get a role, so a loop counter has none.
void find_roles(BlockRun& run, Walker& walker) {
    constexpr std::size_t nearby_nodes = 64;
    constexpr int most_samples = 4096;
    replay::NodeSet useful(run.log);
    for (AccessIndex index = 0; index < run.accesses.size(); ++index)
        if (run.accesses[index].writes && run.array_of(index).is_memory()) useful.add(run.accesses[index].node);
    for (std::size_t event = 0; event < run.log.events.size(); ++event)
        if (run.log.events[event].kind == Event::Print) useful[event] = run.log.events[event].lanes;
    replay::walk_backwards(run.log, useful, Edge::Data);
    list_holders(run, [&](const Access& access, const Array& array) {
        return array.kind == Array::Variable && useful.has(access.node);
    });

    // The variable that is handed to a shuffle.
    for (std::uint32_t event = 0; event < run.log.events.size(); ++event) {
        if (run.log.events[event].kind != Event::Shuffle || useful[event] == 0) continue;
        walker.walk(replay::node_of(event, std::countr_zero(useful[event])), Edge::Data, nearby_nodes, [&](Node node) {
            const auto [first, last] =
                std::ranges::equal_range(run.holders, node, {}, &std::pair<Node, AccessIndex>::first);
            // A value is often copied into a parameter, which is the one that the shuffles then change.
            std::optional<std::uint32_t> deepest;
            for (auto holder = first; holder != last; ++holder)
                if (!deepest || run.array_of(holder->second).depth > run.arrays[*deepest].depth)
                    deepest = run.accesses[holder->second].cell.array;
            if (deepest) run.arrays[*deepest].role = Array::Shuffled;
            return deepest.has_value();
        });
    }
    // A variable whose value is made from its own earlier value.
    std::vector<int> samples(run.arrays.size());
    for (const auto& [own_node, index] : run.holders) {
        const Cell cell = run.accesses[index].cell;
        Array& variable = run.arrays[cell.array];
        if (variable.role != Array::Passing || variable.is_counter || ++samples[cell.array] > most_samples) continue;
        walker.walk(own_node, Edge::Data, nearby_nodes, [&](Node node) {
            bool is_drawn = false;
            for (auto holder = run.holder_of(node, index); holder; holder = run.holder_of(node, *holder)) {
                if (run.accesses[*holder].cell == cell && !is_drawn) variable.role = Array::Accumulator;
                is_drawn |= run.array_of(*holder).is_drawn();
            }
            return is_drawn;
        });
    }
}

void add_origin(BlockRun& run, AccessIndex index) {
    Access& read = run.accesses[index];
    const std::span<const AccessIndex> earlier = run.writes_to(read.cell, index);
    const auto origin = std::find_if(earlier.rbegin(), earlier.rend(), [&](AccessIndex write) {
        const Access& other = run.accesses[write];
        return other.offset < read.offset + read.bytes && read.offset < other.offset + other.bytes;
    });
    if (origin != earlier.rend()) run.inputs.push_back({*origin, false});
    read.is_unset = origin == earlier.rend() && !run.array_of(index).initial;
}

}  // namespace

Node follow_edge(const replay::ExecutionLog& log, const Event& event, const Edge& edge, std::uint32_t lane) {
    return edge.form == Edge::SameLane
               ? replay::node_of(edge.target, lane)
               : log.nodes[edge.target + std::popcount(event.lanes & (emulator::lane_bits[lane] - 1))];
}

void link_values(BlockRun& run, const std::stop_token& stop) {
    // An index that is counted up in a loop has a longer history at each turn, so the walks for addresses are short.
    constexpr std::size_t most_data_nodes = 1 << 14;
    constexpr std::size_t most_address_nodes = 128;
    for (AccessIndex index = 0; index < run.accesses.size(); ++index)
        if (run.accesses[index].writes && !run.accesses[index].is_skipped) run.writes.push_back(index);
    std::ranges::stable_sort(run.writes, {}, [&](AccessIndex write) { return run.accesses[write].cell; });
    Walker walker(run.log);
    find_roles(run, walker);
    list_holders(run, [](const Access& access, const Array& array) {
        return array.is_memory() ? !access.writes : array.is_drawn();
    });

    for (AccessIndex index = 0; index < run.accesses.size(); ++index) {
        throw_if_stopped(stop);
        run.first_inputs.push_back(static_cast<std::uint32_t>(run.inputs.size()));
        const Access& access = run.accesses[index];
        const Array& array = run.array_of(index);
        if (!array.is_drawn() || access.is_skipped) continue;
        const auto collect = [&](bool is_address) {
            return [&run, index, is_address](Node node) {
                std::optional<AccessIndex> holder = run.holder_of(node, index);
                const bool is_held = holder.has_value();
                // A wide read is an access for each of its elements, and they all have the same node.
                while (holder) {
                    run.inputs.push_back({*holder, is_address});
                    holder = run.accesses[*holder].writes ? std::nullopt : run.holder_of(node, *holder);
                }
                return is_held;
            };
        };
        if (!access.writes)
            add_origin(run, index);
        else
            walker.walk(access.node, array.is_memory() ? std::optional(Edge::Data) : std::nullopt, most_data_nodes,
                        collect(false));
        for (const Input input : std::span(run.inputs).subspan(run.first_inputs.back()))
            run.accesses[index].is_tainted |=
                run.accesses[input.access].is_unset || run.accesses[input.access].is_tainted;
        if (array.is_memory()) walker.walk(access.node, Edge::Address, most_address_nodes, collect(true));
    }
    run.first_inputs.push_back(static_cast<std::uint32_t>(run.inputs.size()));
}

}  // namespace gridlens::steps
