#pragma once

#include <deque>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/replay/index_checks.h"
#include "gpu/trace/bound_launch.h"

// The trace says who touched each element, but not which value went where. The execution log does. It comes from
// running chosen blocks of the debug build on the CPU engine, whichever engine made the trace.
//
// The log has a timeline (`timeline.h`), and the graph of values that is defined here. An *event* is one instruction of
// one warp, and a *node* is one lane of an event. Edges lead from a node back to the nodes that it was made from,
// through registers, calls, shuffles and every kind of memory. Sets of sources would be far too large: one element of a
// 1024x1024 product has 2,048.
//
// Three things keep the graph small. A copy makes no event, and only hands its node on. A value that comes from no
// memory, such as an index worked out from `threadIdx`, has no node at all. And in most instructions each lane takes
// its input from the same lane of one earlier event, so one edge serves the whole warp.
//
// Edges only lead to earlier events, so a question about the whole log takes one pass over it, backwards or forwards.
namespace gridlens::replay {

using emulator::Mask;

/// An event's index times 32, plus a lane.
using Node = std::uint32_t;
constexpr Node no_node = ~Node{0};

constexpr Node node_of(std::uint32_t event, std::uint32_t lane) { return event * warp_size + lane; }

struct Edge {
    enum Kind : std::uint8_t { Data = 1, Address = 2, Condition = 4 };
    enum Form : std::uint8_t {
        SameLane,  ///< `target` is an event.
        ByLane,    ///< `target` indexes `ExecutionLog::nodes`, which has a node there for each of the event's lanes.
        AllLanes,  ///< As `ByLane`, but each lane depends on all of those nodes, as in a vote.
    };
    std::uint32_t target = 0;
    Kind kind{};
    Form form{};
    std::uint8_t operand = 0;  ///< For arithmetic: the index of the operand that the value came in by.
};

/// Where one lane's access went.
struct LoggedPlace {
    std::int64_t offset : 48;  ///< In bytes.
    std::uint64_t region : 16;
};

struct Event {
    enum Kind : std::uint8_t {
        Compute,
        Bits,  ///< Picks or packs bits, so its result may be defined although an input is not.
        Load,
        Store,   ///< An atomic is a load and a store, for one lane at a time.
        Branch,  ///< Also a barrier that votes.
        Print,
        Shuffle,  ///< Its edge leads to another lane.
        // These two are where an undefined value begins. So is a load from local memory with `original_lanes`.
        UnsetRegister,
        AbsentLane,
    };
    Kind kind{};
    std::uint8_t edge_count = 0;
    std::uint8_t bytes = 0;      ///< Of an access. A vector access is an event for each of its parts.
    bool is_in_library = false;  ///< Its instruction is outside the user's files, and `site` is that of the call.
    Mask lanes = 0;
    Mask original_lanes = 0;        ///< Of a load: those that read what the memory held before the launch.
    ThreadNumber first_thread = 0;  ///< That of lane 0.
    std::uint32_t site = 0;
    std::uint32_t first_edge = 0;
    /// For an access, the first of its lanes' `ExecutionLog::places`. For `AbsentLane`, the lane that was asked for.
    std::uint32_t detail = 0;
};

/// A variable of the user's that was read before it was set.
struct UnsetVariableRead {
    Node node = no_node;
    std::string name;
    int declared_at = 0;
    std::optional<std::int64_t> element{};  ///< Of a local array.
};

struct ExecutionLog {
    static constexpr std::size_t most_bytes = std::size_t{192} << 20;

    std::shared_ptr<const Kernel> kernel;
    std::vector<std::uint32_t> blocks;  ///< Those that were logged to their end, ascending.
    // Deques grow without a second copy of themselves.
    std::deque<Event> events;
    std::deque<Edge> edges;
    std::deque<Node> nodes;
    std::deque<LoggedPlace> places;
    std::vector<UnsetVariableRead> unset_reads;
    IndexChecks index_checks;

    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool has_block(std::uint32_t block) const;
    /// For a lane that takes part in that load or store.
    [[nodiscard]] LoggedPlace place_of(const Event& access, std::uint32_t lane) const;
};

/// The `-G` build, or null if it cannot run this launch.
std::shared_ptr<const Kernel> replayable(const BoundLaunch& bound);

/// Logs these blocks in this order, until `most_instructions` of warps or `ExecutionLog::most_bytes` are spent. Nothing
/// if the debug build cannot run, or if blocks may wait for each other, since a part of such a launch would not end.
std::optional<ExecutionLog> log_blocks(const BoundLaunch& bound, const std::vector<std::uint32_t>& blocks,
                                       std::uint64_t most_instructions, const TraceOptions& options,
                                       const std::stop_token& stop);

/// The same, even if blocks may wait for others. Such a log shows what kinds of access a kernel makes, but its values
/// may not be the launch's.
std::optional<ExecutionLog> log_blocks_alone(const BoundLaunch& bound, const std::vector<std::uint32_t>& blocks,
                                             std::uint64_t most_instructions, const TraceOptions& options,
                                             const std::stop_token& stop);

/// The blocks where mistakes show: the first, the last along each axis and an inner one. For a small launch, all the
/// others follow.
std::vector<std::uint32_t> blocks_worth_logging(const Launch& launch);

}  // namespace gridlens::replay
