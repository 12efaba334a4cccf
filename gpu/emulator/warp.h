#pragma once

#include <tuple>

#include "gpu/emulator/call_stack.h"
#include "gpu/emulator/progress.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

/// Interprets up to 32 threads together, and models how they diverge and reconverge.
///
/// Which lanes execute an instruction together decides what a request costs and what `__activemask` returns, so it
/// should match the card. Lanes at the same operation of the same call form a path, and a branch on which they disagree
/// splits the path. The warp always runs the ready path that is deepest in calls and, among those, earliest in the
/// code. It stops that path when it reaches or passes another, and merges paths that stand at the same operation. The
/// decoder puts a join after all its branches, and a loop's exits after its body
/// (`ptx::blocks_in_reconvergence_order`). So lanes that are ahead wait for the others just where the card's would, and
/// no reconvergence stack is needed.
///
/// A lane that spins on a lock could starve the lane that holds it. So in a kernel that can spin, a looping path yields
/// at the end of each time slice.
class Warp {
public:
    /// A warp is `Sleeping` if lanes wait at one of the device library's barriers, and none has yielded.
    enum class Status { Finished, Waiting, Sleeping, Yielded };

    Warp(const DecodedKernel& kernel_code, const Execution& execution, Progress& progress, CoreState& core,
         std::uint32_t index);

    void start(std::uint32_t block, Index3 block_index, rules::u8* shared, rules::BlockState* state);
    /// Runs until no lane can go on, or until it is another warp's turn.
    Status run();

    // These four let a block run in `Lockstep`.
    /// The order of paths, as a value: the lowest runs first.
    using Position = std::tuple<std::uint32_t, std::uint32_t, const DecodedFunction*, std::uint32_t>;
    /// Nothing if no lane can go on.
    [[nodiscard]] std::optional<Position> next_position() const;
    void run_one_instruction();
    /// Makes that thread yield, if it is one of this warp's.
    void hold_back(ThreadNumber thread);
    /// Gives the lanes that have yielded or sleep their next turn, and returns what the warp was doing.
    Status end_turn();

    /// Whether the warp's latest loop iterations, a time slice's worth, were all in loops that poll memory.
    [[nodiscard]] bool is_polling() const;
    [[nodiscard]] Mask live_lanes() const { return live_; }
    [[nodiscard]] Mask lanes_at_barrier() const { return lanes_in(State::AtBarrier); }
    [[nodiscard]] const LaneExchange& exchange() const { return context_.exchange; }
    void release_barrier(std::uint32_t votes, std::uint32_t threads);
    /// Ends the launch, and blames one of the waiting lanes.
    void report_deadlock() const;

private:
    enum class State { Ready, Yielded, Sleeping, AtBarrier, AtWarpSync };
    struct Path {
        CallFrame* frame;
        std::uint32_t pc;
        Mask lanes;
        State state = State::Ready;
    };

    std::optional<Path> take_next_path();
    template <bool OneInstruction>
    void run_path(Path path);
    /// Carries out the control flow of `op`. Returns whether `path` can go on without another path being chosen first.
    bool apply_flow(Path& path, const Op& op);
    bool take_step(const Path& path, const Op& op);
    void spend_work(std::uint64_t operations, const Path& path, const Op& op) const;
    void stop(rules::StopReason reason, Mask lanes, const Path& path, const Op& op) const;
    void release_warp_syncs();
    void order_lanes(Mask group, Mask members);
    void wake(State state, Mask lanes);
    [[nodiscard]] Mask lanes_in(State state) const;
    [[nodiscard]] Mask guard_mask(const Op& op) const;

    const DecodedKernel& kernel_code_;
    Progress& progress_;
    std::uint32_t first_thread_, block_threads_;
    Mask all_ = 0, live_ = 0;
    SpecialRegisters special_{};
    WarpContext context_;
    CallStack calls_;
    std::vector<Path> paths_;
    PerLane<std::uint32_t> steps_{};
    std::uint32_t steps_taken_ = 0, branches_ = 0, polling_iterations_ = 0;
};

}  // namespace gridlens::emulator
