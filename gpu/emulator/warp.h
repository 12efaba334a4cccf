#pragma once

#include "gpu/emulator/call_stack.h"
#include "gpu/emulator/progress.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

/// Up to 32 threads as a state machine. Lanes at the same place form a path; the earliest path runs first, and paths
/// that meet are merged.
class Warp {
public:
    enum class Status { Finished, Waiting, Yielded };

    Warp(const Program& program, const Execution& execution, Progress& progress, CoreState& core, std::uint32_t index);

    void start(std::uint32_t block, Index3 block_index, rules::u8* shared, rules::BlockState* state);
    /// Runs until no lane can go on, or until it is another warp's turn.
    Status run();

    /// Whether it has spent a whole time slice in loops that poll memory.
    [[nodiscard]] bool is_polling() const;
    [[nodiscard]] Mask live_lanes() const { return live_; }
    [[nodiscard]] Mask lanes_at_barrier() const { return lanes_in(State::AtBarrier); }
    [[nodiscard]] const Exchange& exchange() const { return context_.exchange; }
    void release_barrier(std::uint32_t votes, std::uint32_t threads);
    /// Ends the launch, and blames one of the waiting lanes.
    void report_deadlock() const;

private:
    enum class State { Ready, Yielded, AtBarrier, AtWarpSync };
    struct Path {
        CallFrame* frame;
        std::uint32_t pc;
        Mask lanes;
        State state = State::Ready;
    };

    std::optional<Path> take_next_path();
    void follow(Path path);
    /// Returns whether `path` can go straight on.
    bool transfer(Path& path, const Op& op);
    bool take_step(const Path& path, const Op& op);
    void spend_work(std::uint64_t operations, const Path& path, const Op& op) const;
    void stop(rules::StopReason reason, Mask lanes, const Path& path, const Op& op) const;
    void release_warp_syncs();
    void order_lanes(Mask group, Mask members);
    void wake(State state, Mask lanes);
    [[nodiscard]] Mask lanes_in(State state) const;
    [[nodiscard]] Mask guard_mask(const Op& op) const;

    const Program& program_;
    Progress& progress_;
    std::uint32_t first_thread_, block_threads_;
    Mask all_ = 0, live_ = 0;
    SpecialRegisters special_{};
    Context context_;
    CallStack calls_;
    std::vector<Path> paths_;
    PerLane<std::uint32_t> steps_{};
    std::uint32_t turns_ = 0, branches_ = 0, polling_turns_ = 0;
};

}  // namespace gridlens::emulator
