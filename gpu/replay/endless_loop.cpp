#include "gpu/replay/endless_loop.h"

#include <bit>
#include <deque>

#include "gpu/emulator/observer.h"
#include "gpu/model/error.h"
#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/loops.h"

namespace gridlens::replay {
namespace {

constexpr std::uint32_t replayed_steps = 1U << 16;

/// Thrown to end the replay as soon as a loop repeats that does not poll.
struct EndlessLoop {
    ThreadNumber thread;
    EndlessEvidence evidence;
    std::uint32_t site;
};

/// Brent's cycle detection: the state is saved at iterations 1, 2, 4 and so on, and each iteration is compared with the
/// last saved state. That finds cycles of any length with one saved state per thread and loop.
class RepeatFinder : public emulator::Observer {
public:
    RepeatFinder(const Kernel& kernel, const EarlyStop& stopped) : stopped_(stopped) {
        for (const KernelFunction& function : kernel.functions) {
            for (ptx::Loop& loop : ptx::find_loops(function.code)) {
                // A polling loop repeats its state whenever it waits. That is evidence only if the thread has used up
                // its step budget.
                if (loop.has_hidden_state || (loop.polls_memory && stopped.reason != rules::StepBudget)) continue;
                const ptx::Loop& kept = loops_.emplace_back(std::move(loop));
                heads_[&function.code.body[kept.head]] = &kept;
                for (const std::size_t exit : kept.exits) exits_.emplace(&function.code.body[exit], &kept);
                for (const std::size_t at : kept.body)
                    if (function.code.body[at].opcode == ptx::Opcode::Ret)
                        exits_.emplace(&function.code.body[at], &kept);
            }
        }
    }

    /// Whether a loop that does not poll has gone round for about as long as the replay allows.
    [[nodiscard]] bool has_long_worker() const { return has_long_worker_; }
    [[nodiscard]] const std::optional<EndlessLoop>& waiter() const { return waiter_; }

    void before(const emulator::ExecutionPoint& point) override {
        for (auto [exit, end] = exits_.equal_range(&point.instruction()); exit != end; ++exit)
            emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
                visits_.erase({exit->second, point.thread(lane).number, point.depth()});
            });
        if (const auto head = heads_.find(&point.instruction()); head != heads_.end())
            emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) { visit(*head->second, point, lane); });
    }

private:
    struct Visits {
        std::uint32_t iterations = 0;
        std::vector<std::uint64_t> kept;
    };

    void visit(const ptx::Loop& loop, const emulator::ExecutionPoint& point, std::uint32_t lane) {
        const ThreadNumber thread = point.thread(lane).number;
        if (loop.polls_memory && thread != stopped_.thread) return;
        state_.clear();
        for (const std::size_t index : loop.deciding_registers) state_.push_back(point.register_bits(index, lane));
        Visits& visits = visits_[{&loop, thread, point.depth()}];
        // An ordinary short wait for another warp ends within this many polls.
        constexpr std::uint32_t fewest_polls = 4096;
        if (visits.iterations > (loop.polls_memory ? fewest_polls : 1) && state_ == visits.kept) {
            if (!loop.polls_memory) throw EndlessLoop{thread, EndlessEvidence::Repeats, closing_site(loop, point)};
            if (!waiter_) waiter_ = {thread, EndlessEvidence::WaitsInVain, closing_site(loop, point)};
        }
        has_long_worker_ |= !loop.polls_memory && visits.iterations > replayed_steps / 16;
        if (std::has_single_bit(++visits.iterations)) visits.kept = state_;
    }

    static std::uint32_t closing_site(const ptx::Loop& loop, const emulator::ExecutionPoint& point) {
        const ptx::Function& code = point.function.code;
        for (const std::size_t at : loop.body)
            if (ptx::is_backward_branch(code, at) &&
                code.body[at].operands[0].value == static_cast<std::int64_t>(loop.head))
                return code.body[at].location;
        return 0;
    }

    const EarlyStop& stopped_;
    std::deque<ptx::Loop> loops_;
    std::map<const ptx::Instruction*, const ptx::Loop*> heads_;
    std::multimap<const ptx::Instruction*, const ptx::Loop*> exits_;
    std::map<std::tuple<const ptx::Loop*, ThreadNumber, std::uint32_t>, Visits> visits_;
    std::vector<std::uint64_t> state_;
    std::optional<EndlessLoop> waiter_;
    bool has_long_worker_ = false;
};

}  // namespace

EarlyStop with_endless_loop_evidence(EarlyStop stopped, const std::shared_ptr<const Kernel>& kernel,
                                     const Launch& launch, const Arguments& arguments, const std::stop_token& stop) {
    if (stopped.reason != rules::StepBudget && stopped.reason != rules::WorkBudget &&
        stopped.reason != rules::NoProgress)
        return stopped;
    const TraceOptions brief{.max_steps = replayed_steps, .stall_limit = std::chrono::seconds(2)};
    const auto own_block = static_cast<std::uint32_t>(stopped.thread / launch.block.count());
    try {
        RepeatFinder finder(*kernel, stopped);
        emulator::replay(kernel, launch, arguments, {own_block}, finder, brief, stop);
        // A thread does not wait in vain while another is still at work on what it may be waiting for.
        constexpr std::uint64_t most_threads_asked = 256;
        for (std::uint32_t block = 0;
             finder.waiter() && block < launch.grid.count() && block * launch.block.count() < most_threads_asked;
             ++block)
            if (block != own_block) emulator::replay(kernel, launch, arguments, {block}, finder, brief, stop);
        if (finder.waiter() && !finder.has_long_worker()) throw EndlessLoop(*finder.waiter());
    } catch (const EndlessLoop& found) {
        stopped.thread = found.thread;
        stopped.evidence = found.evidence;
        if (kernel->sites[found.site].line != 0) stopped.where = kernel->sites[found.site];
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction && error.kind() != ErrorKind::NotEnoughMemory) throw;
    }
    return stopped;
}

}  // namespace gridlens::replay
