#pragma once

#include <map>

#include "gpu/emulator/observer.h"
#include "gpu/replay/value_holders.h"

namespace gridlens::replay {

/// Builds an `ExecutionLog` from the instructions that a replay shows it. Blocks must come one after another.
class LogRecorder : public emulator::Observer {
public:
    /// Thrown out of the replay, to end it.
    struct BudgetSpent : std::exception {};

    LogRecorder(const BoundLaunch& bound, ExecutionLog& log, std::uint64_t most_instructions);

    void before(const emulator::ExecutionPoint& point) override;
    void block_ended(std::span<const rules::u8> shared) override;

    // `before` is `reach` and then `follow`. Between the two, an observer that builds on this one can ask which values
    // the warp holds just before the instruction.
    void reach(const emulator::ExecutionPoint& point);
    void follow();
    [[nodiscard]] const LaneNodes& nodes_in_register(std::size_t index) const { return frame_->registers[index]; }
    /// The lanes that have written that register in this call.
    [[nodiscard]] Mask written_lanes(std::size_t index) const { return frame_->written[index]; }
    [[nodiscard]] Node node_in_frame(std::uint32_t lane, std::uint32_t offset);
    /// Gives a node to each lane of that register that has none, so that its value can be followed from here on.
    void start_following(std::size_t register_index);

    [[nodiscard]] std::uint32_t ended_blocks() const { return ended_blocks_; }

private:
    /// The values in a `.param` variable, by their offset and size.
    using ParameterNodes = std::map<std::pair<std::int64_t, std::uint32_t>, LaneNodes>;

    /// One function at one depth of a warp's calls. Lanes that are elsewhere leave it alone, so they can share it.
    struct Frame {
        std::vector<LaneNodes> registers;
        std::vector<Mask> written;  ///< By register: the lanes that have written it in this call.
        std::map<std::size_t, ParameterNodes> parameters;  ///< By variable.
    };

    /// A shuffle or a vote has its result only once all of its lanes have arrived, which may be one after another.
    struct Meeting {
        Mask waiting = 0;
        LaneNodes offered;
        emulator::PerLane<LaneNodes*> results{};
        emulator::PerLane<bool> is_shuffle{};
        emulator::PerLane<std::uint32_t> sites{};
    };

    struct Warp {
        std::map<std::pair<std::uint32_t, const KernelFunction*>, Frame> frames;
        /// By depth: where each lane's call puts its result.
        std::vector<emulator::PerLane<ParameterNodes*>> callers;
        Meeting meeting;
        std::vector<std::uint32_t> local_stores;  ///< The latest ones, among which are `printf`'s arguments.
    };

    Frame& frame_of(std::uint32_t depth, const KernelFunction& function);
    const LaneNodes& read(const ptx::Operand& operand);
    void write(const ptx::Operand& operand, const LaneNodes& nodes);
    /// Adds an edge to the next event, unless none of its lanes has a node.
    void add_edge(Edge::Kind kind, const LaneNodes& from, Mask lanes, bool from_all_lanes = false);
    /// Takes the edges that have been added since the last one.
    std::uint32_t add_event(Event::Kind kind, Mask lanes);
    /// As `add_event`, but without an edge there is no event and no node.
    LaneNodes add_derived(Event::Kind kind, Mask lanes);

    void compute();
    void copy();
    void select();
    void move_parameter();
    void call();
    void return_to_caller();
    void arrive();
    void finish_meeting(Mask released);
    void access_memory();
    LaneNodes load(Mask lanes, std::uint32_t part, std::uint32_t bytes, const LaneNodes& address);
    void store(Mask lanes, std::uint32_t part, std::uint32_t bytes);
    void add_places(Event& event, std::uint32_t part, std::uint32_t bytes);
    Node* nodes_at(std::uint32_t lane, std::uint32_t offset);
    void note_unset_local(std::uint32_t event);

    ExecutionLog& log_;
    IndexChecker index_checker_;
    std::uint64_t instructions_left_;
    std::uint32_t ended_blocks_ = 0;
    std::map<ThreadNumber, Warp> warps_;  ///< By first thread.
    MemoryNodes global_, of_block_;
    std::size_t register_bytes_ = 0, edges_taken_ = 0;

    // Of the instruction that is being logged.
    const emulator::ExecutionPoint* point_ = nullptr;
    Warp* warp_ = nullptr;
    Frame* frame_ = nullptr;
    Mask lanes_ = 0;
    emulator::PerLane<std::uint64_t> addresses_{};
    emulator::PerLane<LoggedPlace> places_{};
};

}  // namespace gridlens::replay
