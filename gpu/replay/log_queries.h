#pragma once

#include "gpu/replay/execution_log.h"

// Questions about an execution log. Each takes one pass over its events.
namespace gridlens::replay {

/// A set of nodes: for each event, a mask of lanes.
class NodeSet {
public:
    explicit NodeSet(const ExecutionLog& log) : lanes_(log.events.size()) {}

    Mask& operator[](std::size_t event) { return lanes_[event]; }
    Mask operator[](std::size_t event) const { return lanes_[event]; }
    void add(Node node) {
        if (node != no_node) lanes_[node / warp_size] |= Mask{1} << node % warp_size;
    }
    [[nodiscard]] bool has(Node node) const {
        return node != no_node && (lanes_[node / warp_size] >> node % warp_size & 1) != 0;
    }

private:
    std::vector<Mask> lanes_;
};

constexpr unsigned every_edge = Edge::Data | Edge::Address | Edge::Condition;

/// Adds the nodes that those lanes of an event were directly made from, by edges of these `Edge::Kind`s.
void add_inputs(const ExecutionLog& log, const Event& event, Mask lanes, unsigned kinds, NodeSet& set);
/// "What went into these?" Adds all that the set's nodes were made from. With `stops_at_bits`, no edge of an
/// `Event::Bits` is followed.
void walk_backwards(const ExecutionLog& log, NodeSet& set, unsigned kinds, bool stops_at_bits = false);
/// "What used these?" Adds all that was made from the set's nodes, as data.
void walk_forwards(const ExecutionLog& log, NodeSet& set);

bool has_address_from_data(const ExecutionLog& log, const Event& access);

/// Whether that region is a buffer or a `__device__` variable, which outlive the launch.
bool is_global_region(const ExecutionLog& log, const BoundLaunch& bound, std::uint64_t region);

/// A load's or a store's buffer, and the first and last element that this lane touches. Nothing for other memory.
struct TouchedElements {
    std::size_t buffer = 0;
    std::int64_t first = 0, last = 0;
};
std::optional<TouchedElements> elements_of(const ExecutionLog& log, const BoundLaunch& bound, const Event& access,
                                           std::uint32_t lane);

}  // namespace gridlens::replay
